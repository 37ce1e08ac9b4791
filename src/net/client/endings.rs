//! The ways in which a match ends and a player parts from the host, and the words for them.

use crate::language::{tr, word};
use crate::net::lines::Junk;
use crate::net::message::{ByeReason, version};
use crate::source::Error;
use crate::versus::{Foul, Offence, Terms};

/// Why a match is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// It has a verdict.
    Decided,
    /// Its bots have locked as many pieces as they may with no round being won.
    PieceLimit,
    Foul(Foul),
    /// The host has stopped it, or has parted from this player.
    Abandoned,
}

impl Ending {
    /// Why the match has no result, unless it has one.
    pub fn describe(self, terms: &Terms) -> Option<String> {
        Some(match self {
            Self::Decided => return None,
            Self::PieceLimit => tr!("match-piece-limit"),
            Self::Abandoned => tr!("match-abandoned"),
            Self::Foul(Foul { seat, offence }) => describe_foul(&terms.seats[seat].name, offence),
        })
    }
}

fn describe_foul(name: &str, offence: Offence) -> String {
    match offence {
        Offence::WrongHash => tr!("match-foul-wrong-hash", name = name),
        Offence::FalseAttack => tr!("match-foul-false-attack", name = name),
        Offence::MissedAttack => tr!("match-foul-missed-attack", name = name),
        Offence::WrongEnd => tr!("match-foul-wrong-end", name = name),
        Offence::Flood => tr!("match-foul-flood", name = name),
        Offence::Disagreement => tr!("match-foul-disagreement", name = name),
    }
}

/// Why a player is no longer with the host.
#[derive(Clone, Debug)]
pub(crate) enum Disconnection {
    Left,
    /// The connection could not be made, for this reason.
    Unreachable(String),
    WrongCode,
    /// The host has this version.
    OtherVersion(String),
    SentAway(ByeReason),
    /// The connection has closed without a word.
    Cut,
    HostSilent,
    /// The host talks, but its match does not move.
    Standstill,
    HostJunk,
    /// The host's rules cannot be played here, or an outside bot has failed.
    Failed(Error),
}

impl From<Junk> for Disconnection {
    fn from(_: Junk) -> Self {
        Self::HostJunk
    }
}

impl From<Error> for Disconnection {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl Disconnection {
    pub fn describe(&self) -> String {
        match self {
            Self::Left => word("match-bye", ByeReason::Left.name()),
            Self::Unreachable(cause) => tr!("match-unreachable", cause = cause),
            Self::WrongCode => tr!("match-wrong-code"),
            Self::OtherVersion(theirs) => {
                tr!("match-other-version", theirs = theirs, ours = version())
            }
            Self::SentAway(reason) => word("match-bye", reason.name()),
            Self::Cut => tr!("match-cut"),
            Self::HostSilent => tr!("match-host-silent"),
            Self::Standstill => tr!("match-standstill"),
            Self::HostJunk => tr!("match-host-junk"),
            Self::Failed(_) => tr!("match-cannot-play"),
        }
    }
}

/// Tells the others why a player has forfeited.
pub(super) fn describe_forfeit(name: &str, reason: ByeReason) -> String {
    match reason {
        ByeReason::Silent => tr!("match-forfeit-silent", name = name),
        ByeReason::TooSlow => tr!("match-forfeit-slow", name = name),
        ByeReason::TooFast => tr!("match-forfeit-fast", name = name),
        ByeReason::Junk | ByeReason::Flood => tr!("match-forfeit-junk", name = name),
        _ => tr!("match-forfeit-left", name = name),
    }
}

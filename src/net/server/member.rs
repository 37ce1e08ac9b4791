//! A player who has been let in, as the server knows them.

use std::time::Duration;

use crate::bot::Player;
use crate::language::tr;
use crate::net::limits::{MAX_GUEST_LINE_BYTES, MESSAGE_BURST, MESSAGES_A_SECOND};
use crate::net::lines::LineReader;
use crate::net::message::{ByeReason, PlayerInfo};
use crate::net::peer::LinkId;
use crate::ruleset::Ruleset;
use crate::source::{Origin, Source};
use crate::versus::Seat;

pub(super) struct Member {
    /// `None` once they have gone. They keep their seat until the match is over.
    pub link: Option<LinkId>,
    pub reader: LineReader,
    pub seat: Seat,
    pub player: Player,
    pub can_hurry: bool,
    pub is_ready: bool,
    /// Whether they wait for the next round.
    pub is_prepared: bool,
    /// Whether the match is over for them.
    pub is_done: bool,
    pub last_heard: Duration,
    pub round_trip: Duration,
    /// When their messages so far would all have been sent, at the most that is allowed a second.
    paid_until: Duration,
}

impl Member {
    /// Checks a profile, and gives it a name that none of the `others` has.
    pub fn new(
        link: LinkId,
        profile: &PlayerInfo,
        rules: &Ruleset,
        others: &[Self],
        now: Duration,
    ) -> Result<Self, ByeReason> {
        let player = profile.player.parse().map_err(|_| ByeReason::Junk)?;
        let handling = Source::new("", &profile.handling, Origin::Sealed).table();
        let handling = handling.map_err(|_| ByeReason::BadHandling)?;
        // Rules that fix their handling check none of it, and it is sent on as we write it, which
        // can be far longer than it came.
        if handling.to_string().len() > MAX_GUEST_LINE_BYTES {
            return Err(ByeReason::BadHandling);
        }
        let with_handling = rules.with_handling("", &handling);
        with_handling.map_err(|_| ByeReason::BadHandling)?;
        Ok(Self {
            link: Some(link),
            reader: LineReader::new(MAX_GUEST_LINE_BYTES),
            seat: unique_seat(profile.name.trim(), player, others).with_handling(handling),
            player,
            can_hurry: profile.can_hurry,
            is_ready: false,
            is_prepared: false,
            is_done: false,
            last_heard: now,
            round_trip: Duration::ZERO,
            paid_until: now,
        })
    }

    /// Counts a message against the limit on their rate.
    pub fn charge(&mut self, now: Duration) -> Result<(), ByeReason> {
        let cost = Duration::from_secs(1) / MESSAGES_A_SECOND;
        self.paid_until = self.paid_until.max(now) + cost;
        let is_within_limit = self.paid_until <= now + cost * MESSAGE_BURST;
        is_within_limit.then_some(()).ok_or(ByeReason::Flood)
    }

    /// Rounds in a hurry can be very short, so each starts with a clean slate.
    pub fn begin_round(&mut self) {
        self.is_prepared = false;
        self.paid_until = Duration::ZERO;
    }
}

fn unique_seat(name: &str, player: Player, others: &[Member]) -> Seat {
    let name = match (name, player) {
        ("", Player::Keys) => tr!("match-player-number", number = others.len() + 1),
        ("", _) => Player::names(&[player]).concat(),
        _ => name.to_owned(),
    };
    let mut seat = Seat::new(&name);
    let mut number = 1;
    while others.iter().any(|other| other.seat.name == seat.name) {
        number += 1;
        // It goes first, since the end of a long name is cut off.
        seat = Seat::new(&format!("({number}) {name}"));
    }
    seat
}

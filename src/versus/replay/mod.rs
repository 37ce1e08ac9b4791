//! A match's replay. After the two lines that any replay starts with come a [`SeatsLine`], and then
//! each board's stretches of play. Arrivals are in the logs, so each board can be played alone.

mod audit;
mod playback;
mod read;
mod recount;
#[cfg(test)]
mod tests;
mod write;

use serde::{Deserialize, Serialize};

pub(crate) use playback::MatchPlayback;
pub(crate) use read::read_wins;
pub(super) use write::MatchEncoder;

use super::round::{Verdict, standing};
use super::terms::Terms;
use crate::game::{Replay, Stretch};

/// The third line.
#[derive(Serialize, Deserialize)]
struct SeatsLine {
    seats: Vec<SeatFields>,
    wins: u32,
    lag: u64,
}

#[derive(Serialize, Deserialize)]
struct SeatFields {
    name: String,
    /// Its keys of `[handling]`, as TOML.
    handling: String,
}

/// Each line after that.
#[derive(Serialize, Deserialize)]
struct BoardLine {
    round: usize,
    seat: usize,
    play: Stretch,
    /// On a board's last line, whether its player left while the game was going.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    forfeit: bool,
}

/// A recorded match. It names no other file, and is safe to take from a stranger.
pub(crate) struct MatchReplay {
    pub terms: Terms,
    /// There is at least one.
    rounds: Vec<RoundReplay>,
}

/// One round of it.
struct RoundReplay {
    boards: Vec<Replay>,
    forfeits: Vec<bool>,
}

impl RoundReplay {
    /// Its length. If the recording was cut off, that is as far as every board is known.
    fn frames(&self) -> u64 {
        let cut_off = self.boards.iter().filter(|board| !board.is_whole());
        let known = cut_off.map(Replay::frames).min();
        let longest = self.boards.iter().map(Replay::frames).max();
        known.or(longest).unwrap_or(0)
    }

    /// How it ended, unless it was left or cut off before that.
    fn verdict(&self) -> Option<Verdict> {
        let status_of = |seat: usize| {
            let status = self.boards[seat].ending()?.status;
            Some(standing(status, self.forfeits[seat]))
        };
        let statuses: Option<Vec<_>> = (0..self.boards.len()).map(status_of).collect();
        Verdict::of_round(&statuses?)
    }
}

impl MatchReplay {
    /// The verdict of each round that was played out, which is all but perhaps the last.
    pub fn round_verdicts(&self) -> Vec<Verdict> {
        self.rounds.iter().map_while(RoundReplay::verdict).collect()
    }

    /// How many rounds each seat won.
    pub fn wins_by_seat(&self) -> Vec<u32> {
        self.terms.wins_by_seat(&self.round_verdicts())
    }

    /// How the match ended, unless it was left or cut off before that.
    pub fn verdict(&self) -> Option<Verdict> {
        let last = self.rounds.last()?;
        last.verdict()?;
        self.terms.verdict(&self.round_verdicts(), &last.forfeits)
    }
}

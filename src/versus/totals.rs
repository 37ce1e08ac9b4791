//! The totals and rates by which players compare their play in a match.

use std::ops::AddAssign;

use crate::figures::rates::milliseconds_played;
use crate::game::Game;

/// What a seat has done over any number of games, and the rates that players compare.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Totals {
    pub pieces: i64,
    pub milliseconds: u64,
    /// The rows that it has attacked with, before cancelling.
    pub attack: i64,
    pub garbage_cleared: i64,
}

impl Totals {
    pub fn of(game: &Game) -> Self {
        let totals = game.attack_totals();
        Self {
            pieces: game.pieces(),
            milliseconds: milliseconds_played(game),
            attack: totals.attack,
            garbage_cleared: totals.garbage_cleared,
        }
    }

    fn per_second(self, count: i64) -> f64 {
        match self.milliseconds {
            0 => 0.0,
            milliseconds => 1000.0 * count as f64 / milliseconds as f64,
        }
    }

    pub fn pieces_per_second(self) -> f64 {
        self.per_second(self.pieces)
    }

    pub fn attack_per_minute(self) -> f64 {
        60.0 * self.per_second(self.attack)
    }

    /// The rows of attack and of garbage cleared in 100 seconds.
    pub fn versus_score(self) -> f64 {
        100.0 * self.per_second(self.attack + self.garbage_cleared)
    }
}

impl AddAssign for Totals {
    fn add_assign(&mut self, other: Self) {
        self.pieces += other.pieces;
        self.milliseconds += other.milliseconds;
        self.attack += other.attack;
        self.garbage_cleared += other.garbage_cleared;
    }
}

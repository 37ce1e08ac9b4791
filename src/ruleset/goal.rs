//! `[goal]`: what wins a game.

use super::number::Positive;
use super::section::section;
use super::time::TimeSpan;
use crate::source::choice;

section! {
    /// What wins. The first one reached does. A layer's goal replaces the inherited one whole.
    Goal {
        /// Lines cleared.
        lines: Option<Positive> = null,
        /// Time played.
        time: Option<TimeSpan> = null,
        /// Points.
        score: Option<Positive> = null,
        /// The level reached.
        level: Option<Positive> = null,
        /// Pieces locked.
        pieces: Option<Positive> = null,
    }
}

impl Goal {
    /// Each goal but that of time, with its counter.
    pub fn counts(&self) -> impl Iterator<Item = (Counter, i64)> {
        let goals = [
            (Counter::Lines, self.lines),
            (Counter::Score, self.score),
            (Counter::Level, self.level),
            (Counter::Pieces, self.pieces),
        ];
        goals
            .into_iter()
            .filter_map(|(counter, goal)| Some((counter, goal?.0)))
    }
}

choice! {
    /// A figure that every game keeps.
    #[non_exhaustive]
    pub enum Counter as "counter" {
        /// Points.
        Score = "score",
        /// The level.
        Level = "level",
        /// Lines cleared.
        Lines = "lines",
        /// Time played.
        Time = "time",
        /// Pieces locked.
        Pieces = "pieces",
    }
}

//! How strong the built-in bot is as an opponent.

use std::fmt;

use super::eval::Eval;

/// From 1, the weakest, to [`Level::STRONGEST`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Level(u8);

impl Level {
    pub const STRONGEST: Self = Self(10);
    /// The level of a seat that names none.
    pub const USUAL: Self = Self(5);

    pub fn new(number: u8) -> Option<Self> {
        let is_level = (1..=Self::STRONGEST.0).contains(&number);
        is_level.then_some(Self(number))
    }

    fn index(self) -> usize {
        usize::from(self.0) - 1
    }

    /// The pace that it keeps to. Each level is 22% faster than the last.
    pub(super) fn pieces_per_minute(self) -> u32 {
        [30, 37, 45, 55, 67, 81, 99, 121, 148, 180][self.index()]
    }

    /// The frames from one of its presses to the next, while gravity leaves it the time.
    pub(super) fn frames_per_press(self) -> u32 {
        [14, 12, 10, 8, 6, 5, 4, 3, 2, 1][self.index()]
    }

    pub(super) fn skill(self) -> Skill {
        let (depth, beam_width, ambition, carelessness) = [
            (1, 1, 0, 2600),
            (1, 1, 20, 1600),
            (2, 3, 35, 900),
            (2, 4, 50, 500),
            (3, 4, 65, 400),
            (3, 6, 80, 300),
            (4, 8, 90, 200),
            (5, 12, 100, 100),
            (6, 20, 100, 0),
            (6, 30, 100, 0),
        ][self.index()];
        Skill {
            depth,
            beam_width,
            ambition,
            carelessness,
        }
    }
}

/// How well the bot chooses where rules have attack.
#[derive(Clone, Copy, Debug)]
pub(super) struct Skill {
    /// The most pieces that it looks ahead, the one in play included.
    pub depth: usize,
    /// The most sequences of moves that it follows.
    pub beam_width: usize,
    /// How much it cares for attack, in percent. At 0 it plays only to last.
    pub ambition: Eval,
    /// The most by which it misjudges a move.
    pub carelessness: Eval,
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

//! A board's log as it travels: a few frames at a time, with a check on where they lead.

use std::fmt;

use crate::engine::{Button, Input};
use crate::game::Game;
use crate::ruleset::Ruleset;
use crate::source::Digest;

/// The presses and releases that a log may have at once, and those that each second adds.
const INPUT_BURST: u64 = 1000;
const INPUTS_A_SECOND: u64 = 500;

/// The most presses and releases that a log of so many frames may have.
pub(super) fn max_inputs(rules: &Ruleset, frames: u64) -> u64 {
    let milliseconds = rules.tuning.timing.frame_rate.milliseconds(frames);
    INPUT_BURST + INPUTS_A_SECOND * milliseconds / 1000
}

/// One thing that a board has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// It ran so many frames, and at least one.
    Frames(u8),
    Input(Input),
    /// It took in an attack, of which so many rows were left after crossing.
    Receive {
        rows: u16,
        from: u8,
    },
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Frames(count) => write!(f, "{count}"),
            Self::Input(Input::Press(button)) => write!(f, "+{button}"),
            Self::Input(Input::Release(button)) => write!(f, "-{button}"),
            Self::Input(Input::Act(button)) => write!(f, "!{button}"),
            Self::Receive { rows, from } => write!(f, "^{rows}@{from}"),
        }
    }
}

impl Step {
    /// Reads the word that a step displays as.
    pub fn parse(word: &str) -> Option<Self> {
        let (sign, rest) = word.split_at_checked(1)?;
        let button = || Button::ALL.iter().copied().find(|it| it.name() == rest);
        Some(match sign {
            "+" => Self::Input(Input::Press(button()?)),
            "-" => Self::Input(Input::Release(button()?)),
            "!" => Self::Input(Input::Act(button()?)),
            "^" => {
                let (rows, from) = rest.split_once('@')?;
                Self::Receive {
                    rows: rows.parse().ok()?,
                    from: from.parse().ok()?,
                }
            }
            _ => Self::Frames(word.parse().ok().filter(|&count| count > 0)?),
        })
    }
}

/// The steps of one board since its last segment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Segment {
    pub steps: Vec<Step>,
    /// A hash of the steps, and of the game's state after them.
    pub check: u32,
    /// Whether the game is then over.
    pub is_last: bool,
}

impl Segment {
    /// The most steps in one.
    pub const MAX_STEPS: usize = 200;

    /// The segment of the steps that have just brought a game to where it is.
    pub(super) fn new(steps: Vec<Step>, game: &Game, is_last: bool) -> Self {
        Self {
            check: hash_steps(&steps) ^ hash_state(game),
            steps,
            is_last,
        }
    }

    pub fn frames(&self) -> u64 {
        let frames_of = |step: &Step| match *step {
            Step::Frames(count) => u64::from(count),
            _ => 0,
        };
        self.steps.iter().map(frames_of).sum()
    }

    pub(super) fn inputs(&self) -> u64 {
        let is_input = |step: &&Step| matches!(step, Step::Input(_));
        self.steps.iter().filter(is_input).count() as u64
    }

    /// What [`hash_state`] must give after these steps.
    pub(super) fn expected_state(&self) -> u32 {
        self.check ^ hash_steps(&self.steps)
    }
}

pub(super) fn hash_state(game: &Game) -> u32 {
    (game.state_hash() >> 32) as u32
}

/// The steps are hashed too, since an altered one need not show in the state at once.
fn hash_steps(steps: &[Step]) -> u32 {
    let mut digest = Digest::new();
    for step in steps {
        digest.text(&step.to_string());
    }
    (digest.finish() >> 32) as u32
}

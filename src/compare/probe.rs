//! One short game to play under two rulesets: a position and some steps.

use std::collections::BTreeMap;

use crate::engine::{PlacedPiece, Pos, Pose, Queue, Setup, WrittenPiece};
use crate::ruleset::{Int, MAX_COUNT};
use crate::scenario::Step;

/// A scenario's case without its rules and its `expect`, in a form that is easy to vary.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Probe {
    pub seed: u64,
    pub level: Option<i64>,
    pub lines: i64,
    pub score: i64,
    /// How many pieces in a row have cleared something.
    pub clear_streak: i64,
    /// Whether the last clear was difficult.
    pub back_to_back: bool,
    /// The letter of each filled cell.
    pub board: BTreeMap<Pos, char>,
    /// The name and the pose of a piece that is already in play.
    pub piece: Option<(String, Pose)>,
    pub queue: Vec<String>,
    pub hold: Option<String>,
    pub steps: Vec<Step>,
}

impl Probe {
    /// The starting position, on a board of this width.
    pub fn setup(&self, width: i32) -> Setup {
        let count = |count: i64| Int(count.clamp(0, MAX_COUNT));
        let unless_zero = |value: i64| (value > 0).then(|| count(value));
        let place = |(name, pose): &(String, Pose)| PlacedPiece {
            name: name.clone(),
            state: pose.state,
            at: Some([Int(pose.x.into()), Int(pose.y.into())]),
            cells: None,
        };
        let written = |name: &String| WrittenPiece::Plain(name.clone());
        let queue = self.queue.iter().map(written);
        Setup {
            seed: self.seed,
            level: self.level.map(count),
            lines: unless_zero(self.lines),
            score: unless_zero(self.score),
            board: (!self.board.is_empty()).then(|| self.grid(width)),
            piece: self.piece.as_ref().map(place),
            queue: (!self.queue.is_empty()).then(|| Queue::Names(queue.collect())),
            hold: self.hold.as_ref().map(written),
            streak: unless_zero(self.clear_streak),
            back_to_back: self.back_to_back.then_some(true),
            ..Setup::default()
        }
    }

    /// The board as a scenario writes it, with the top row first.
    fn grid(&self, width: i32) -> String {
        let height = self.board.keys().map(|&(_, y)| y + 1).max().unwrap_or(0);
        let mut rows = vec![vec!['.'; width as usize]; height as usize];
        for (&(x, y), &letter) in &self.board {
            if x < width {
                rows[y as usize][x as usize] = letter;
            }
        }
        let mut grid = String::new();
        for row in rows.iter().rev() {
            grid.extend(row);
            grid.push('\n');
        }
        grid
    }

    /// The same position, with other steps.
    pub fn with_steps(&self, steps: Vec<Step>) -> Self {
        Self {
            steps,
            board: self.board.clone(),
            piece: self.piece.clone(),
            queue: self.queue.clone(),
            hold: self.hold.clone(),
            ..*self
        }
    }
}

/// A step's action or buttons, for another number of times or frames.
pub(super) fn with_length(step: &Step, length: u64) -> Step {
    match step {
        Step::Act(button, _) => Step::Act(*button, length),
        Step::Keys(buttons, _) => Step::Keys(buttons.clone(), length),
        _ => step.clone(),
    }
}

/// The same steps, with each run of one action or one set of buttons made into one step.
pub(super) fn joined(steps: &[Step]) -> Vec<Step> {
    let is_repeat = |a: &Step, b: &Step| {
        !matches!(a, Step::Receive(_)) && with_length(a, 0) == with_length(b, 0)
    };
    let join = |run: &[Step]| with_length(&run[0], run.iter().map(Step::length).sum());
    steps.chunk_by(is_repeat).map(join).collect()
}

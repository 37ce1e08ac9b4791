//! Finds where a piece can still get to when it falls between presses.

use super::predictor::{Landing, PlanStep, Predictor};
use crate::engine::Piece;
use crate::ruleset::{Spin, Turn};
use crate::search::{Placement, PoseSet, WorkMeter};

/// A breadth-first search under gravity: each pose that the piece can be brought to, by the fewest
/// steps. If the predictor's allowance runs out, the poses that take the most steps are left out.
pub(super) struct TimedSearch<'a> {
    predictor: Predictor<'a>,
    nodes: Vec<TimedNode>,
    seen: PoseSet,
    /// How many nodes have had their steps tried.
    expanded_count: usize,
}

/// The piece as it is after some steps, when the next press is due.
struct TimedNode {
    piece: Piece,
    /// Whether it has not yet locked.
    in_play: bool,
    /// Where a drop from here ends.
    landing: Landing,
    /// The index of the node before this one, and the step from there.
    parent: Option<(usize, PlanStep)>,
}

impl<'a> TimedSearch<'a> {
    pub fn new(predictor: Predictor<'a>, start: &Piece) -> Self {
        let mut seen = PoseSet::new(predictor.board);
        seen.insert(start.pose, Spin::None);
        predictor
            .allowance
            .spend(predictor.board.rows().len() as u64);
        let mut nodes = Vec::with_capacity(64);
        nodes.push(TimedNode {
            piece: start.clone(),
            in_play: true,
            landing: predictor.landing(start),
            parent: None,
        });
        Self {
            predictor,
            nodes,
            seen,
            expanded_count: 0,
        }
    }

    /// Where the piece can lock, each pose once.
    pub fn placements(self) -> impl Iterator<Item = Placement> {
        let mut seen = PoseSet::new(self.predictor.board);
        self.all_landings()
            .filter(move |it| seen.insert(it.pose, Spin::None))
    }

    /// Where the piece can lock, each pose once for each spin that it can earn there.
    pub fn placements_with_spins(self) -> impl Iterator<Item = Placement> {
        let mut seen = PoseSet::new(self.predictor.board);
        self.all_landings()
            .filter(move |it| seen.insert(it.pose, it.spin))
    }

    /// Where a drop from each pose that can be reached ends. Many end in the same place.
    fn all_landings(mut self) -> impl Iterator<Item = Placement> {
        while self.expand_next() {}
        let kind = self.nodes[0].piece.kind();
        let landings = self.nodes.into_iter().map(|node| node.landing);
        landings.map(move |Landing { pose, spin }| Placement { kind, pose, spin })
    }

    /// The fewest steps after which a drop gives a landing that `is_wanted` accepts.
    pub fn route(mut self, is_wanted: impl Fn(Landing) -> bool) -> Option<Vec<PlanStep>> {
        let mut index = 0;
        loop {
            while index == self.nodes.len() {
                if !self.expand_next() {
                    return None;
                }
            }
            if is_wanted(self.nodes[index].landing) {
                return Some(self.steps_to(index));
            }
            index += 1;
        }
    }

    /// Adds the poses that one step leads to from the next node. Returns `false` if there is no
    /// such node, or no allowance for it.
    fn expand_next(&mut self) -> bool {
        let predictor = self.predictor;
        let index = self.expanded_count;
        if index == self.nodes.len() || predictor.allowance.is_used_up() {
            return false;
        }
        self.expanded_count += 1;
        if !self.nodes[index].in_play {
            return true;
        }
        let steps = [
            PlanStep::Turn(Turn::Cw),
            PlanStep::Turn(Turn::Ccw),
            PlanStep::Turn(Turn::Half),
            PlanStep::Shift(-1),
            PlanStep::Shift(1),
            PlanStep::Lower(self.nodes[index].landing.pose.y),
        ];
        for step in steps {
            let mut piece = self.nodes[index].piece.clone();
            if let Some(in_play) = predictor.take_step(&mut piece, step)
                && self.seen.insert(piece.pose, predictor.spin(&piece))
            {
                self.nodes.push(TimedNode {
                    landing: predictor.landing(&piece),
                    piece,
                    in_play,
                    parent: Some((index, step)),
                });
            }
        }
        true
    }

    /// The steps from the start to a node.
    fn steps_to(&self, mut index: usize) -> Vec<PlanStep> {
        let mut steps = Vec::new();
        while let Some((parent, step)) = self.nodes[index].parent {
            steps.push(step);
            index = parent;
        }
        steps.reverse();
        steps
    }
}

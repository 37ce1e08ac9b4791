//! Finds the fewest key presses to a placement, by a breadth-first search of single positions.

use super::{
    Placement, PoseSet, SearchStart, WorkMeter, allowed_turns, canonical_state, turn_work,
};
use crate::engine::{Bitboard, Button, Mover, Pose};
use crate::ruleset::{DropRule, Ruleset, Spin, SpinRule, Tuning};

/// One press on the way to a placement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Move {
    /// A tap of left, right, a turn, or a drop that does not lock.
    Tap(Button),
    /// Left, right or soft drop, held until the piece can go no further.
    Held(Button),
    /// Soft drop, let go after so many rows.
    SoftDrop(i32),
    /// Gravity takes the piece down so many rows, where no button can. It counts as a press.
    Fall(i32),
}

/// As in `cw`, `left to wall` or `soft_drop 3`.
impl std::fmt::Display for Move {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Tap(button) => write!(f, "{button}"),
            Self::Held(button @ Button::SoftDrop) => write!(f, "{button} to stack"),
            Self::Held(button) => write!(f, "{button} to wall"),
            Self::SoftDrop(rows) => write!(f, "{} {rows}", Button::SoftDrop),
            Self::Fall(rows) => write!(f, "fall {rows}"),
        }
    }
}

/// A move, and where it leaves the piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RouteStep {
    pub action: Move,
    pub pose: Pose,
}

/// A position that the search has reached.
#[derive(Clone, Copy)]
struct RouteNode {
    pose: Pose,
    limited_kicks: u8,
    /// The spin if the piece locked here.
    spin: Spin,
    /// The index of the node before this one, and the move from there.
    parent: Option<(usize, Move)>,
}

/// A breadth-first search from one start, which goes only as far as the routes asked of it need.
pub(crate) struct RouteFinder<'a> {
    mover: Mover<'a>,
    tuning: &'a Tuning,
    spin_rule: SpinRule,
    meter: &'a dyn WorkMeter,
    /// The work that the meter has yet to be told of.
    work: u64,
    /// The positions reached, in order of presses. Among equals those that made no drop come first,
    /// as they are easier to play.
    nodes: Vec<RouteNode>,
    /// How many nodes have had their shifts and turns tried.
    steered_count: usize,
    /// How many nodes have had their drops tried.
    dropped_count: usize,
    /// The end of the nodes being expanded. Those after it take one more press.
    round_end: usize,
    /// The positions reached, for each count of limited kicks.
    seen: Vec<PoseSet>,
}

impl<'a> RouteFinder<'a> {
    pub fn new(
        rules: &'a Ruleset,
        board: &'a Bitboard,
        start: SearchStart,
        meter: &'a dyn WorkMeter,
    ) -> Self {
        let mover = Mover {
            board,
            piece: &rules.geometry[start.kind],
        };
        let tuning = &*rules.tuning;
        let mut finder = Self {
            mover,
            tuning,
            spin_rule: rules.spin_rule(start.kind),
            meter,
            work: 0,
            nodes: Vec::new(),
            steered_count: 0,
            dropped_count: 0,
            round_end: 0,
            seen: Vec::new(),
        };
        if mover.fits(start.pose) {
            finder.add_if_new(RouteNode {
                pose: start.pose,
                limited_kicks: start.limited_kicks,
                spin: Spin::None,
                parent: None,
            });
        }
        finder
    }

    /// The fewest presses after which a straight drop ends on `target`, with at least its spin.
    /// `None` if there are none, or the meter stops the search first.
    pub fn route_to(&mut self, target: Placement) -> Option<Vec<RouteStep>> {
        let goal = Pose {
            state: canonical_state(self.mover.piece, target.pose.state),
            ..target.pose
        };
        let mut index = 0;
        loop {
            let node = self.node_at(index)?;
            if node.pose.x == goal.x && node.spin >= target.spin && self.landing(node.pose) == goal
            {
                return Some(self.steps_to(index));
            }
            index += 1;
        }
    }

    /// The presses of [`Self::route_to`], without where each leaves the piece.
    pub fn moves_to(&mut self, target: Placement) -> Option<Vec<Move>> {
        let steps = self.route_to(target)?;
        Some(steps.iter().map(|step| step.action).collect())
    }

    /// The node at `index`, searching only as far as it takes to find it.
    fn node_at(&mut self, index: usize) -> Option<RouteNode> {
        while index >= self.nodes.len() {
            if self.steered_count < self.round_end {
                self.expand_steering(self.steered_count);
                self.steered_count += 1;
            } else if self.dropped_count < self.round_end {
                self.expand_drops(self.dropped_count);
                self.dropped_count += 1;
            } else if self.round_end < self.nodes.len() {
                self.round_end = self.nodes.len();
            } else {
                return None;
            }
            if !self.meter.spend(std::mem::take(&mut self.work)) {
                return None;
            }
        }
        Some(self.nodes[index])
    }

    /// Adds the positions that one press of left, right or a turn leads to from a node.
    fn expand_steering(&mut self, index: usize) {
        let mover = self.mover;
        let from = self.nodes[index];
        for (button, dx) in [(Button::Left, -1), (Button::Right, 1)] {
            let room = (1..)
                .take_while(|columns| mover.fits(from.pose.moved(dx * columns, 0)))
                .count() as i32;
            self.work += 1 + room as u64;
            if room > 0 {
                self.add_translation(index, Move::Tap(button), dx, 0);
                self.add_translation(index, Move::Held(button), dx * room, 0);
            }
        }
        for &turn in allowed_turns(self.tuning.rotation.half_turn) {
            let turned = mover.turn(from.pose, turn, from.limited_kicks);
            let rule = mover.piece.turn(from.pose.state, turn);
            self.work += turn_work(&rule.kicks, turned.map(|(_, kick)| kick));
            let Some((pose, kick)) = turned else {
                continue;
            };
            let spin = if mover.rests(pose) {
                mover.spin(pose, self.spin_rule, kick)
            } else {
                Spin::None
            };
            self.add_if_new(RouteNode {
                pose,
                limited_kicks: from.limited_kicks + u8::from(kick.limit.is_some()),
                spin,
                parent: Some((index, Move::Tap(Button::for_turn(turn)))),
            });
        }
    }

    /// Adds the positions straight below a node, the lowest first.
    fn expand_drops(&mut self, index: usize) {
        let room = self.mover.room_below(self.nodes[index].pose, i32::MAX);
        self.work += 1 + room as u64;
        for rows in (1..=room).rev() {
            let lands = rows == room;
            let action = match lowering_button(self.tuning, lands) {
                Some(Button::SoftDrop) if lands => Move::Held(Button::SoftDrop),
                Some(Button::SoftDrop) => Move::SoftDrop(rows),
                Some(button) => Move::Tap(button),
                None => Move::Fall(rows),
            };
            self.add_translation(index, action, 0, -rows);
        }
    }

    /// Adds the position that `action` leads to by moving a node's piece without turning it.
    fn add_translation(&mut self, index: usize, action: Move, dx: i32, dy: i32) {
        let from = self.nodes[index];
        self.add_if_new(RouteNode {
            pose: from.pose.moved(dx, dy),
            spin: Spin::None,
            parent: Some((index, action)),
            ..from
        });
    }

    fn add_if_new(&mut self, node: RouteNode) {
        let limited_kicks = usize::from(node.limited_kicks);
        while self.seen.len() <= limited_kicks {
            self.seen.push(PoseSet::new(self.mover.board));
        }
        self.work += 1;
        if self.seen[limited_kicks].insert(node.pose, node.spin) {
            self.meter.visit();
            self.nodes.push(node);
        }
    }

    /// Where a straight drop ends, in the canonical state as a placement is.
    fn landing(&self, pose: Pose) -> Pose {
        let y = pose.y - self.mover.room_below(pose, i32::MAX);
        Pose {
            x: pose.x,
            y,
            state: canonical_state(self.mover.piece, pose.state),
        }
    }

    /// The steps from the start to a node.
    fn steps_to(&self, mut index: usize) -> Vec<RouteStep> {
        let mut steps = Vec::new();
        while let Some((parent, action)) = self.nodes[index].parent {
            let pose = self.nodes[index].pose;
            steps.push(RouteStep { action, pose });
            index = parent;
        }
        steps.reverse();
        steps
    }
}

/// The button that lowers a piece and leaves it in play: to the stack if it `lands`, or else part
/// of the way. If there is none, only gravity can do that.
pub(crate) fn lowering_button(tuning: &Tuning, lands: bool) -> Option<Button> {
    let drops = &tuning.drops;
    if lands && drops.sonic == DropRule::Move {
        Some(Button::SonicDrop)
    } else if lands && drops.hard == DropRule::Move {
        Some(Button::HardDrop)
    } else if drops.soft == DropRule::Move || (drops.soft == DropRule::Lock && !lands) {
        Some(Button::SoftDrop)
    } else {
        None
    }
}

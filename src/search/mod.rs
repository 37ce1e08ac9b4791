//! Every placement that the loaded shapes and kicks allow, and the keys to get there.
//!
//! The search is geometry only. A piece may shift, turn and move down a row, any number of times in
//! any order; gravity, the lock delay and scripts play no part.

mod route;

use std::sync::Arc;

pub use route::Move;
pub(crate) use route::Step;
use route::Walk;

use crate::engine::{Bitboard, Mover, Piece, Pose};
use crate::ruleset::{Kind, PieceRule, Ruleset, Spin, State, Turn};

/// A piece as the search finds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Start {
    pub kind: Kind,
    pub pose: Pose,
    /// How many kicks with a limit it has made.
    pub limited_kicks: u8,
}

impl Start {
    /// A piece that has made no kick yet.
    pub fn new(kind: Kind, pose: Pose) -> Self {
        Self { kind, pose, limited_kicks: 0 }
    }
}

impl From<&Piece> for Start {
    fn from(piece: &Piece) -> Self {
        Self { kind: piece.dealt.kind, pose: piece.pose, limited_kicks: piece.limited_kicks }
    }
}

/// Somewhere a piece can come to rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Placement {
    /// Of the states that fill the same cells, the first.
    pub pose: Pose,
    /// The best verdict with which the piece can get there.
    pub spin: Spin,
}

/// The search for one ruleset. It keeps what it works out about each piece, so make one and reuse it.
#[derive(Clone, Debug)]
pub(crate) struct Search {
    rules: Ruleset,
}

impl Search {
    pub fn new(rules: &Ruleset) -> Self {
        Self { rules: rules.clone() }
    }

    /// Starts afresh if a script has changed the rules since the last call.
    pub fn follow(&mut self, rules: &Ruleset) {
        if !Arc::ptr_eq(&self.rules.tuning, &rules.tuning) {
            *self = Self::new(rules);
        }
    }

    /// Replaces `found` with one placement for each set of cells on which the piece can rest. A piece
    /// that does not fit where it starts has none.
    pub fn placements(&self, board: &Bitboard, start: Start, found: &mut Vec<Placement>) {
        found.clear();
        found.extend(self.walk(board, start).endings());
        found.sort_by_key(|found| (found.pose, std::cmp::Reverse(found.spin)));
        found.dedup_by_key(|found| found.pose);
    }

    /// The fewest presses after which the piece, dropped straight down, fills the cells of `target`
    /// with at least its verdict. That last drop is not among them.
    pub fn route(&self, board: &Bitboard, start: Start, target: Placement) -> Option<Vec<Step>> {
        self.walk(board, start).route_to(target)
    }

    fn walk<'a>(&'a self, board: &'a Bitboard, start: Start) -> Walk<'a> {
        Walk::new(Mover { board, piece: &self.rules.geometry[start.kind] }, &self.rules.tuning, start)
    }
}

/// The turns that have a button.
fn turns(half_turn: bool) -> &'static [Turn] {
    &[Turn::Cw, Turn::Ccw, Turn::Half][..2 + usize::from(half_turn)]
}

/// The first state with the same cells as this one.
fn twin(piece: &PieceRule, state: State) -> State {
    let same = |other: &State| piece.shape(*other).rows == piece.shape(state).rows;
    State::ALL.iter().copied().find(same).unwrap_or(state)
}

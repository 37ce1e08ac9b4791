//! Decides when the search may skip the open air, and start from every straight drop onto the
//! stack.

use super::{allowed_turns, kick_displacement};
use crate::ruleset::{Geometry, PieceRule, State, Turn};

/// The room that one piece needs above the stack to come down in any state and column.
#[derive(Clone, Copy, Debug)]
pub(super) struct Clearance {
    /// The furthest that one turn moves the piece down.
    max_turn_drop: i32,
    /// How far it sinks while it turns clockwise through all its states.
    descent: i32,
    /// The highest row from which it can make those turns without meeting the ceiling.
    max_start_row: i32,
}

impl Clearance {
    /// Measures a piece, or returns `None` if the open air cannot be skipped for it.
    ///
    /// The first kick of each clockwise turn must be sure to work somewhere in open air. The piece
    /// must also have no limited kicks, as with those it matters how it got somewhere.
    pub fn new(piece: &PieceRule, geometry: &Geometry, half_turn: bool) -> Option<Self> {
        let states = &State::ALL[..piece.states.len()];
        let mut max_turn_drop = 0;
        for &from in states {
            for &turn in allowed_turns(half_turn) {
                let rule = piece.turn(from, turn);
                for kick in &rule.kicks {
                    let (_, dy) = kick_displacement(rule, kick);
                    max_turn_drop = max_turn_drop.max(-dy);
                }
            }
        }

        let max_x = |state| geometry.width - piece.shape(state).width;
        let mut descent = 0;
        let mut ascent = 0;
        for mut state in states.iter().copied() {
            let mut y = 0;
            for _ in 1..states.len() {
                let rule = piece.turn(state, Turn::Cw);
                let first_kick = rule.kicks.first().filter(|kick| kick.is_unconditional())?;
                let (dx, dy) = kick_displacement(rule, first_kick);
                // The columns from which the piece is between the walls before and after the turn.
                let leftmost = 0.max(-dx);
                let rightmost = max_x(state).min(max_x(rule.to) - dx);
                if leftmost > rightmost {
                    return None;
                }
                state = rule.to;
                y += dy;
                descent = descent.max(-y);
                ascent = ascent.max(y);
            }
        }
        (piece.highest_limit() == 0).then_some(Self {
            max_turn_drop,
            descent,
            max_start_row: geometry.rows - ascent,
        })
    }

    /// How many rows to search for a piece that starts in row `start_y`, or `None` if it has too
    /// little room above the stack.
    ///
    /// Whatever fits in the stack's top row can drop there, so a turn finds somewhere new only if
    /// it ends two rows down. A spin, though, can end on the very top.
    pub fn window_rows(self, stack_height: i32, start_y: i32, wants_spins: bool) -> Option<i32> {
        let margin = if wants_spins {
            self.max_turn_drop
        } else {
            (self.max_turn_drop - 2).max(0)
        };
        let top = stack_height + margin;
        (top + self.descent <= start_y.min(self.max_start_row)).then_some(top + 1)
    }
}

//! Finds the places in a stack into which a piece could be turned for a full spin.
//!
//! It knows no pattern. It looks under overhangs for where one of the piece's own shapes would be
//! stuck, and asks the rules whether that would be a spin and whether a kick leads there.

use super::stack::{Surface, columns_of, neighbours};
use crate::bot::predictor::Predictor;
use crate::engine::{Bitboard, Mover, Pose, World};
use crate::ruleset::{PieceKind, Shape, Spin, SpinRule, State};
use crate::search::{WorkMeter, allowed_turns, kick_displacement, turn_work};

/// Where a piece would make a full spin.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub kind: PieceKind,
    pub pose: Pose,
    /// The rows that it would clear as the stack is now. There may be none.
    pub lines: usize,
}

/// A kind of piece that can make a full spin.
pub(super) struct Spinner {
    pub kind: PieceKind,
    rule: SpinRule,
}

impl Spinner {
    /// `None` if the rules give this kind no full spins.
    pub fn new(kind: PieceKind, world: &World) -> Option<Self> {
        let rule = world.rules.spin_rule(kind);
        (rule.corners || rule.immobile == Spin::Full).then_some(Self { kind, rule })
    }

    /// Its slot that clears the most rows, if it has any.
    pub fn best_slot(
        &self,
        board: &Bitboard,
        surface: &Surface,
        predictor: Predictor,
    ) -> Option<Slot> {
        let piece = &predictor.world.rules.geometry[self.kind];
        let mover = Mover { board, piece };
        let mut best: Option<Slot> = None;
        let roofed = &surface.roofed_rows;
        for (&state, shape) in State::ALL.iter().zip(&piece.states) {
            let rows = (roofed.start - shape.height + 1).max(0)..roofed.end;
            predictor.allowance.spend(rows.len() as u64 + 2);
            let mut fits_below = columns_that_fit(board, shape, rows.start - 1);
            let mut fits = columns_that_fit(board, shape, rows.start);
            for y in rows {
                let fits_above = columns_that_fit(board, shape, y + 1);
                let stuck = fits & !(fits_below | fits_above | neighbours(fits));
                for x in columns_of(stuck) {
                    let pose = Pose { x, y, state };
                    let lines = lines_filled(mover, pose);
                    if best.is_none_or(|best| lines > best.lines)
                        && self.may_be_full_spin(mover, pose)
                        && self.can_spin_into(mover, pose, surface, predictor)
                    {
                        let kind = self.kind;
                        best = Some(Slot { kind, pose, lines });
                    }
                }
                fits_below = fits;
                fits = fits_above;
            }
        }
        best
    }

    /// Whether the piece would make a full spin here by the best of kicks.
    fn may_be_full_spin(&self, mover: Mover, pose: Pose) -> bool {
        mover.judge_spin(pose, self.rule, Some(Spin::Full)).spin == Spin::Full
    }

    /// Whether a turn leads here, as a full spin, from a pose that a drop and at most one shift reach.
    fn can_spin_into(
        &self,
        mover: Mover,
        pose: Pose,
        surface: &Surface,
        predictor: Predictor,
    ) -> bool {
        let is_open =
            |pose: Pose| mover.fits(pose) && !surface.covers(mover.piece.shape(pose.state), pose);
        let turns = allowed_turns(predictor.world.tuning().rotation.half_turn);
        for &state in &State::ALL[..mover.piece.states.len()] {
            for &turn in turns {
                let rule = mover.piece.turn(state, turn);
                if rule.to != pose.state {
                    continue;
                }
                for kick in &rule.kicks {
                    let (dx, dy) = kick_displacement(rule, kick);
                    let from = Pose {
                        state,
                        ..pose.moved(-dx, -dy)
                    };
                    predictor.allowance.spend(1);
                    if !mover.fits(from) || ![0, -1, 1].iter().any(|&dx| is_open(from.moved(dx, 0)))
                    {
                        continue;
                    }
                    let turned = mover.turn(from, turn, 0);
                    predictor
                        .allowance
                        .spend(turn_work(&rule.kicks, turned.map(|(_, kick)| kick)));
                    if let Some((to, kick_taken)) = turned
                        && to == pose
                        && mover.spin(pose, self.rule, kick_taken) == Spin::Full
                    {
                        return true;
                    }
                }
            }
        }
        false
    }
}

/// A bit for each x at which a shape fits with its bottom in row `y`.
fn columns_that_fit(board: &Bitboard, shape: &Shape, y: i32) -> u64 {
    let Some(rows) = board.rows().get(y as usize..) else {
        return 0;
    };
    let mut fits = board.full_row() >> (shape.width - 1);
    for &(dx, dy) in &shape.cells {
        fits &= !(rows.get(dy as usize).unwrap_or(&0) >> dx);
    }
    fits
}

/// How many rows the piece would fill if it locked here.
fn lines_filled(mover: Mover, pose: Pose) -> usize {
    let shape = mover.piece.shape(pose.state);
    let rows = mover.board.rows().iter().skip(pose.y as usize);
    rows.zip(&shape.rows[..shape.height as usize])
        .filter(|&(row, &cells)| row | u64::from(cells) << pose.x == mover.board.full_row())
        .count()
}

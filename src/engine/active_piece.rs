//! Moving the piece in play: shifts, moves down, and the moves that scripts cause.

use super::button::Button;
use super::controls::Side;
use super::event::Happening;
use super::hooks::{Hook, HookArgs, Hooks};
use super::motion::{Mover, Pose};
use super::piece::Piece;
use super::stepper::Stepper;
use super::world::World;
use crate::ruleset::Spin;

impl<H: Hooks> Stepper<'_, H> {
    /// Makes the player's shift of one column, by a press or as a repeat. Returns whether the piece
    /// moved.
    #[inline]
    pub(super) fn shift(&mut self, side: Side, is_repeat: bool) -> bool {
        if self
            .world
            .piece
            .as_ref()
            .is_some_and(|piece| piece.has_shifted)
        {
            self.world.fall_between_shifts(is_repeat);
        }
        let moved = self.world.shift(side.dx());
        if moved {
            self.after_shift_or_turn(Hook::Move);
        } else if self.has_hook(Hook::Refuse) {
            self.refuse(side.button());
        }
        moved
    }

    /// Calls `on_refuse` for a shift or a turn that did not fit. The hook may move the piece itself.
    #[inline(never)]
    pub(super) fn refuse(&mut self, button: Button) {
        self.hooks.notify(self.world, HookArgs::Refuse(button));
        self.lock_if_out_of_resets();
    }

    /// Calls a move's hook, and then locks the piece if that was its last move.
    #[inline(always)]
    pub(super) fn after_shift_or_turn(&mut self, hook: Hook) {
        self.call_piece_hook(hook);
        self.lock_if_out_of_resets();
    }

    /// Handles what a hook has asked for, and then locks a piece that rests with no resets left.
    #[inline(always)]
    fn lock_if_out_of_resets(&mut self) {
        self.advance();
        if self.world.in_control()
            && self.world.has_gravity
            && let Some((piece, physics)) = self.world.piece_and_physics()
            && physics.locks_after_move(piece)
        {
            self.world.auto_lock();
            self.advance();
        }
    }
}

impl World {
    /// Moves the piece `dx` columns right, if it fits there. Returns whether it moved.
    #[inline]
    pub fn shift(&mut self, dx: i32) -> bool {
        let Some((piece, physics)) = self.piece_and_physics() else {
            return false;
        };
        let moved = physics.shift(piece, dx);
        if moved {
            self.emit_with(|| Happening::Shift { by: dx });
        }
        moved
    }

    /// Moves the piece down by as many of `rows` as fit. Returns how many that was.
    pub fn move_down(&mut self, rows: i32) -> i32 {
        self.piece_and_physics()
            .map_or(0, |(piece, physics)| physics.move_down(piece, rows))
    }

    /// Puts the piece at any pose, if it fits there. Returns whether it does.
    pub fn place_piece(&mut self, pose: Pose) -> bool {
        let Some(piece) = &mut self.piece else {
            return false;
        };
        let mover = Mover {
            board: self.board.bits(),
            piece: &self.rules.geometry[piece.kind()],
        };
        let fits = mover.fits(pose);
        if fits {
            let state = mover.piece.wrap(pose.state);
            piece.move_to(Pose { state, ..pose }, &self.rules.tuning.lock);
        }
        fits
    }

    /// Lifts the piece out of any cells that now overlap it, after the board has changed. A piece
    /// that appeared inside the stack stays there, and is free once those cells have gone.
    pub fn lift_piece_clear(&mut self) {
        let Some(piece) = &mut self.piece else { return };
        let mover = Mover {
            board: self.board.bits(),
            piece: &self.rules.geometry[piece.kind()],
        };
        piece.known_to_rest = None;
        let max_lift = if piece.overlaps_stack {
            0
        } else {
            self.rules.geometry.rows
        };
        match (0..=max_lift).find(|&rows| mover.fits(piece.pose.moved(0, rows))) {
            Some(0) => piece.overlaps_stack = false,
            Some(rows) if self.rules.revision.lift_cancels_spin() => {
                piece.move_to(piece.pose.moved(0, rows), &self.rules.tuning.lock);
            }
            // This is no move of the player's, so a turn that came before it still counts.
            Some(rows) => piece.pose.y += rows,
            None => {}
        }
    }

    /// Whether there is a piece in play that cannot move down.
    #[inline(always)]
    pub fn piece_rests(&self) -> bool {
        match &self.piece {
            Some(piece) => self.physics(piece.kind()).rests(piece),
            None => false,
        }
    }

    /// The spin that a piece would score if it locked where it is.
    pub fn spin(&self, piece: &Piece) -> Spin {
        self.physics(piece.kind()).judge_spin(piece).spin
    }
}

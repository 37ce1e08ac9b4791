//! How the piece in play comes down: gravity, and the player's soft, hard and sonic drops.

use super::button::Button;
use super::event::{DropKind, Happening};
use super::hooks::Hooks;
use super::physics::{Fall, LockTest};
use super::stage::Stage;
use super::stepper::Stepper;
use super::world::World;
use crate::ruleset::{DropRule, Speed};

/// A number of rows that takes a piece to the stack on any board.
const ALL_THE_WAY: i32 = Speed::INSTANT.rows as i32;

impl<H: Hooks> Stepper<'_, H> {
    /// Handles a press of soft drop, which moves the piece at once. That row is taken from what the
    /// first frame would give, so the speed of a held soft drop stays exact.
    pub(super) fn begin_soft_drop(&mut self) {
        let world = &mut *self.world;
        if world.tuning().drops.soft == DropRule::Off {
            return;
        }
        let timing = &world.level_timing;
        let speed = timing.soft_drop.unwrap_or(timing.gravity);
        let rows = if speed == Speed::INSTANT {
            ALL_THE_WAY
        } else {
            1
        };
        world.drop_by(DropKind::Soft, rows);
        if let Some(piece) = &mut world.piece {
            piece.soft_drop_progress = -(speed.rows.min(speed.frames) as i64);
        }
        self.advance();
    }
}

impl World {
    /// Makes a hard or a sonic drop, and locks the piece if the drop's rule says so.
    pub(super) fn drop_to_stack(&mut self, kind: DropKind, rule: DropRule) {
        if rule != DropRule::Off {
            self.drop_by(kind, ALL_THE_WAY);
        }
        if rule == DropRule::Lock {
            self.stage = Stage::Locking;
        }
    }

    /// Drops the piece by up to `rows` for the player, which scores and resets gravity's progress.
    /// Only a hard drop is reported if the piece does not move.
    pub(super) fn drop_by(&mut self, kind: DropKind, rows: i32) {
        let rows = match self.piece_and_physics() {
            Some((piece, physics)) => physics.drop_by(piece, rows),
            None => 0,
        };
        if rows == 0 && kind != DropKind::Hard {
            return;
        }
        let scoring = &self.tuning().scoring;
        let points_per_row = match kind {
            DropKind::Soft => scoring.soft_drop,
            DropKind::Hard => scoring.hard_drop,
            DropKind::Sonic => scoring.sonic_drop,
        };
        let points = points_per_row.0 * i64::from(rows);
        self.add_score(points);
        // These points may have met the goal, which is checked only between stages.
        self.requests.pending |= self.tuning().goal.score.is_some();
        self.emit_with(|| Happening::Drop { kind, rows, points });
    }

    /// Lets the piece come down between two shifts of one frame: by gravity at 20G, and by a held
    /// soft drop of that speed if the player has asked for that.
    #[inline(never)]
    pub(super) fn fall_between_shifts(&mut self, is_repeat: bool) {
        if self.gravity_override.is_some() {
            return;
        }
        if let Some((piece, physics)) = self.piece_and_physics() {
            physics.fall_before_shift(piece, is_repeat);
        }
        let is_soft_dropping = self.tuning().drops.soft != DropRule::Off
            && self.held_buttons().contains(Button::SoftDrop);
        if self.tuning().handling.drop_between_shifts
            && is_soft_dropping
            && self
                .level_timing
                .soft_drop
                .is_some_and(Speed::is_at_least_20g)
        {
            self.drop_by(DropKind::Soft, ALL_THE_WAY);
        }
    }

    /// Runs the gravity and lock phases of a frame. Both skip the frame on which a piece appears.
    #[inline(always)]
    pub(super) fn fall_and_lock(&mut self) {
        let Some(piece) = &self.piece else { return };
        if !self.in_control() || piece.spawn_frame == self.frame {
            return;
        }
        let soft_drop = if self.held_buttons().contains(Button::SoftDrop) {
            self.tuning().drops.soft
        } else {
            DropRule::Off
        };
        if !self.has_gravity {
            return self.fall_and_lock_without_gravity(soft_drop);
        }
        let soft_fall = match soft_drop {
            DropRule::Off => None,
            DropRule::Move | DropRule::Lock => self.fall_by_soft_drop(),
        };
        let pull = self.gravity_override;
        let Some((piece, physics)) = self.piece_and_physics() else {
            return;
        };
        let fall = match soft_fall {
            Some(fall) => fall,
            None => physics.fall(piece, pull),
        };
        match physics.test_lock(piece, fall) {
            LockTest::Airborne => {}
            _ if soft_drop == DropRule::Lock => self.stage = Stage::Locking,
            LockTest::Resting => {}
            LockTest::Due => self.auto_lock(),
        }
    }

    /// With gravity off, only a held `soft_drop` moves the piece, by its own speed or by a script's
    /// pull. Where no drop locks, it also stands in for gravity on the stack, or else the piece
    /// could never be placed.
    #[inline(never)]
    fn fall_and_lock_without_gravity(&mut self, soft_drop: DropRule) {
        if soft_drop == DropRule::Off {
            return;
        }
        let drops = &self.tuning().drops;
        let has_drop_that_locks = [drops.hard, drops.sonic].contains(&DropRule::Lock);
        let soft_fall = self.fall_by_soft_drop();
        let pull = self.gravity_override.unwrap_or(self.piece_rests().into());
        let Some((piece, physics)) = self.piece_and_physics() else {
            return;
        };
        let fall = soft_fall.unwrap_or_else(|| physics.fall(piece, Some(pull)));
        match physics.test_lock(piece, fall) {
            LockTest::Airborne => {}
            _ if soft_drop == DropRule::Lock => self.stage = Stage::Locking,
            LockTest::Due if !has_drop_that_locks => self.stage = Stage::Locking,
            LockTest::Resting | LockTest::Due => {}
        }
    }

    /// Moves the piece down by one frame of a held soft drop. Returns `None` if gravity is to act
    /// in its place: where that is as fast, under a script's pull, and on the stack.
    #[inline(always)]
    fn fall_by_soft_drop(&mut self) -> Option<Fall> {
        let speed = self.level_timing.soft_drop?;
        if self.gravity_override.is_some() || self.piece_rests() {
            return None;
        }
        let piece = self.piece.as_mut()?;
        let progress = piece.soft_drop_progress + speed.rows as i64;
        if progress.unsigned_abs() < speed.frames {
            // This spares a division, which is slow.
            piece.soft_drop_progress = progress;
            return Some(Fall::NotDue);
        }
        piece.soft_drop_progress = progress % speed.frames as i64;
        let rows = (progress / speed.frames as i64) as i32;
        if rows <= 0 {
            return Some(Fall::NotDue);
        }
        self.drop_by(DropKind::Soft, rows);
        Some(Fall::Moved)
    }
}

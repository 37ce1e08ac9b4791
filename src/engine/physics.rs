//! What becomes of a piece as it appears, moves, falls and rests.
//!
//! These rules are pure: they read a bitboard and change only the piece that they are given. The
//! world applies them to the piece in play, and the bot to copies of it, so the two cannot differ.

use super::bitboard::Bitboard;
use super::button::Buttons;
use super::event::Refusal;
use super::level_timing::LevelTiming;
use super::motion::{Mover, Pose};
use super::piece::Piece;
use super::spin::{SpinReason, SpinVerdict};
use crate::ruleset::{
    FRAME, Kick, Lean, Lock, LockWhen, PieceKind, PieceRule, Reset, Ruleset, SpawnRow, Speed, Spin,
    SpinRule, State, Turn,
};

/// What gravity, or a held soft drop, did on one frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fall {
    /// It was not yet time to fall a row.
    NotDue,
    Moved,
    /// The piece fell, but the stack stopped it with a row still due.
    CutShort,
    /// It was time to fall, but the piece could not.
    Blocked,
}

/// What the lock test found at the end of a frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LockTest {
    Airborne,
    /// The piece rests, and has time left.
    Resting,
    /// The piece rests, and must lock.
    Due,
}

/// Where a piece appears, before `spawn.drop` and any initial turn.
#[inline]
pub(crate) fn spawn_pose(rules: &Ruleset, piece: &PieceRule) -> Pose {
    let geometry = &rules.geometry;
    let spawn = &rules.tuning.spawn;
    let shape = &piece.states[0];
    let centred_x = (geometry.width - shape.width + i32::from(spawn.lean == Lean::Right)) / 2;
    let mut default_y = geometry.height + spawn.raise.0 as i32;
    if spawn.row == SpawnRow::Inside {
        default_y -= shape.height;
    }
    default_y = default_y.min(geometry.rows - shape.height).max(0);
    let (x, y) = piece.spawn.unwrap_or((centred_x, default_y));
    Pose {
        x,
        y,
        state: State::Spawn,
    }
}

/// The rules for one kind of piece, on one board and at one level.
#[derive(Clone, Copy)]
pub(crate) struct Physics<'a> {
    pub mover: Mover<'a>,
    rules: &'a Ruleset,
    timing: &'a LevelTiming,
}

impl<'a> Physics<'a> {
    #[inline(always)]
    pub(super) fn new(
        rules: &'a Ruleset,
        timing: &'a LevelTiming,
        board: &'a Bitboard,
        kind: PieceKind,
    ) -> Self {
        let piece = &rules.geometry[kind];
        Self {
            mover: Mover { board, piece },
            rules,
            timing,
        }
    }

    /// Where a piece appears, before `spawn.drop` and any initial turn.
    pub fn spawn_pose(&self) -> Pose {
        spawn_pose(self.rules, self.mover.piece)
    }

    /// Applies `spawn.drop` to a piece that has just appeared.
    pub fn drop_at_spawn(&self, piece: &mut Piece) {
        self.move_down(piece, self.rules.tuning.spawn.drop.0 as i32);
    }

    /// Applies `spawn.gravity` to a piece that has appeared on this `frame`. Before frame 1 no time
    /// has passed, so there a piece falls only the whole rows, and keeps no fraction unless the
    /// rules say so.
    pub fn fall_at_spawn(&self, piece: &mut Piece, pull: Option<i32>, frame: u64) {
        if !self.rules.tuning.spawn.gravity {
            return;
        }
        self.fall(piece, pull);
        if frame == 0 && !self.rules.tuning.spawn.first_keeps_fraction {
            piece.gravity_progress = 0;
        }
    }

    /// Moves the piece `dx` columns right, if it fits there. Returns whether it moved.
    #[inline(always)]
    pub fn shift(&self, piece: &mut Piece, dx: i32) -> bool {
        let pose = piece.pose.moved(dx, 0);
        let fits = self.mover.fits(pose);
        if fits {
            piece.shift_to(pose, self.lock(), self.has_landed(piece));
        }
        fits
    }

    /// At 20G, lets a piece that has been shifted on this frame fall before it is shifted again, so
    /// that it cannot pass over a gap. Taps may still steer a piece that has yet to land.
    #[inline]
    pub fn fall_before_shift(&self, piece: &mut Piece, is_repeat: bool) {
        let gravity = self.timing.gravity;
        if piece.has_shifted
            && (is_repeat || piece.landed)
            && gravity.is_at_least_20g()
            && !self.rules.revision.shifts_skip_gaps_at_20g()
        {
            self.move_down(piece, (gravity.rows / gravity.frames) as i32);
        }
    }

    /// The kicks that the piece's table lists for a turn.
    #[inline(always)]
    pub fn kicks(&self, piece: &Piece, turn: Turn) -> &'a [Kick] {
        &self.mover.piece.turn(piece.pose.state, turn).kicks
    }

    /// Turns the piece by the first of these kicks that works while the `held` buttons are down,
    /// and returns that kick. `on_refusal` is called for each kick before it.
    #[inline(always)]
    pub fn turn<'k>(
        &self,
        piece: &mut Piece,
        turn: Turn,
        kicks: &'k [Kick],
        held: Buttons,
        on_refusal: impl FnMut(&Kick, Refusal),
    ) -> Option<&'k Kick> {
        let attempt = piece.attempt(turn, held);
        let (pose, kick) = self.mover.try_kicks(attempt, kicks, on_refusal)?;
        piece.turn_to(pose, (turn, *kick), self.lock(), self.has_landed(piece));
        Some(kick)
    }

    /// Moves the piece down by as many of `rows` as fit. Returns how many that was.
    #[inline(always)]
    pub fn move_down(&self, piece: &mut Piece, rows: i32) -> i32 {
        let rows = self.mover.room_below(piece.pose, rows);
        if rows > 0 {
            let lock = self.lock();
            piece.move_to(piece.pose.moved(0, -rows), lock);
            if lock.reset_by_falling && lock.reset != Reset::Never {
                piece.lock_timer = 0;
            }
        }
        rows
    }

    /// Like [`Self::move_down`], for a drop by the player, which starts gravity's row afresh.
    #[inline(always)]
    pub fn drop_by(&self, piece: &mut Piece, rows: i32) -> i32 {
        let rows = self.move_down(piece, rows);
        if rows > 0 {
            piece.gravity_progress = 0;
        }
        rows
    }

    /// Applies one frame of gravity, or in its place a script's `pull` of so many rows.
    #[inline(always)]
    pub fn fall(&self, piece: &mut Piece, pull: Option<i32>) -> Fall {
        let rows = rows_due(&mut piece.gravity_progress, self.timing.gravity, pull);
        if rows <= 0 {
            return Fall::NotDue;
        }
        match self.move_down(piece, rows) {
            0 => Fall::Blocked,
            fallen if fallen < rows => Fall::CutShort,
            _ => Fall::Moved,
        }
    }

    /// Whether the piece cannot move down.
    #[inline(always)]
    pub fn rests(&self, piece: &Piece) -> bool {
        match piece.known_to_rest {
            Some(rests) => rests,
            None => self.mover.rests(piece.pose),
        }
    }

    /// Whether the piece rests, or has since it reached its lowest row. This does not trust
    /// `known_to_rest`, since a script may change the board and move the piece in one call.
    #[inline(always)]
    pub fn has_landed(&self, piece: &Piece) -> bool {
        piece.landed || self.mover.rests(piece.pose)
    }

    /// Runs the lock delay for the frame on which the piece made this `fall`.
    ///
    /// The frame on which a piece first lands uses none of its lock delay, unless the rules count
    /// it. Landing again after a kick does, or kicking up on every frame would hold the lock off
    /// for ever.
    #[inline(always)]
    pub fn test_lock(&self, piece: &mut Piece, fall: Fall) -> LockTest {
        let rests = self.rests(piece);
        piece.known_to_rest = Some(rests);
        piece.has_shifted = false;
        if !rests {
            return LockTest::Airborne;
        }
        let is_free_landing = match fall {
            Fall::Moved => true,
            Fall::CutShort => !self.lock().count_landing,
            Fall::NotDue | Fall::Blocked => false,
        };
        if piece.landed || !is_free_landing {
            piece.lock_timer += FRAME;
        }
        piece.landed = true;
        let is_due = match self.lock().when {
            LockWhen::Delay => {
                piece.lock_timer >= self.timing.lock_delay || self.is_out_of_resets(piece)
            }
            LockWhen::FailedFall => fall == Fall::Blocked,
        };
        if is_due {
            LockTest::Due
        } else {
            LockTest::Resting
        }
    }

    /// Whether a piece that has just been shifted or turned locks without waiting for the frame.
    #[inline(always)]
    pub fn locks_after_move(&self, piece: &Piece) -> bool {
        self.is_out_of_resets(piece) && self.rests(piece)
    }

    /// How many more moves restart the lock delay, or `None` if under these rules moves never do.
    #[inline]
    pub fn resets_left(&self, piece: &Piece) -> Option<i64> {
        let lock = self.lock();
        let moves_reset = lock.when == LockWhen::Delay && lock.reset == Reset::Move;
        moves_reset.then(|| piece.resets_used.left(lock))
    }

    #[inline]
    fn is_out_of_resets(&self, piece: &Piece) -> bool {
        self.resets_left(piece) == Some(0)
    }

    #[inline]
    fn lock(&self) -> &'a Lock {
        &self.rules.tuning.lock
    }

    /// The spin that the piece would score if it locked where it is, and why.
    #[inline]
    pub fn judge_spin(&self, piece: &Piece) -> SpinVerdict {
        if let Some(spin) = piece.declared_spin {
            let reason = SpinReason::Declared;
            return SpinVerdict { spin, reason };
        }
        let rule = self.rules.spin_rule(piece.kind());
        let reason = match piece.last_turn {
            _ if rule == SpinRule::default() => SpinReason::NotListed,
            None => SpinReason::NoTurn,
            Some((_, kick)) => return self.mover.judge_spin(piece.pose, rule, kick.spin),
        };
        SpinVerdict {
            spin: Spin::None,
            reason,
        }
    }
}

/// Adds one frame of gravity to `progress`, and takes out and returns the whole rows.
///
/// A script's `pull` replaces that number of rows. Under a pull of 0, progress stops one frame
/// short of a row, so the piece falls just one row when the script lets it go.
#[inline(always)]
fn rows_due(progress: &mut u64, gravity: Speed, pull: Option<i32>) -> i32 {
    let total = *progress + gravity.rows;
    let (rows, remainder) = match pull {
        None if total < gravity.frames => (0, total),
        None => ((total / gravity.frames) as i32, total % gravity.frames),
        Some(0) => (0, total.min(gravity.frames.saturating_sub(gravity.rows))),
        Some(rows) => (rows, 0),
    };
    *progress = remainder;
    rows
}

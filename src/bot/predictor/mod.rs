//! Predicts what becomes of a piece as time passes.
//!
//! The search knows only geometry; this adds gravity and the lock, by the engine's own [`Physics`].
//! It leaves scripts out, and only estimates how long a button must be kept down, so the bot checks
//! its route against the real piece before each press.

use super::allowance::Allowance;
use super::{PressRate, USUAL_FRAMES_PER_PRESS};
use crate::engine::{Bitboard, Button, Buttons, LockTest, Mover, Physics, Piece, Pose, World};
use crate::ruleset::{FRAME, PieceKind, Spin, Turn};
use crate::search::{Move, RouteStep, Search, WorkMeter, lowering_button, turn_work};

/// The most frames that the bot waits for auto-repeat. If it takes longer, the bot taps instead.
const MAX_REPEAT_FRAMES: i64 = 60;
/// The work of any step, apart from its kicks, its rows and its frames.
const STEP_WORK: u64 = 6;

/// One movement of the piece in a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PlanStep {
    /// Sideways by one column: -1 is left.
    Shift(i32),
    /// Sideways as far as auto-repeat takes it: -1 is left.
    Slide(i32),
    Turn(Turn),
    /// Down to this row, without locking.
    Lower(i32),
}

impl From<RouteStep> for PlanStep {
    fn from(RouteStep { action, pose }: RouteStep) -> Self {
        match action {
            Move::Tap(Button::Left) => Self::Shift(-1),
            Move::Tap(Button::Right) => Self::Shift(1),
            Move::Held(Button::Left) => Self::Slide(-1),
            Move::Held(Button::Right) => Self::Slide(1),
            Move::Tap(Button::Cw) => Self::Turn(Turn::Cw),
            Move::Tap(Button::Ccw) => Self::Turn(Turn::Ccw),
            Move::Tap(Button::Half) => Self::Turn(Turn::Half),
            _ => Self::Lower(pose.y),
        }
    }
}

/// Where a dropped piece locks, and the spin that it earns there.
#[derive(Clone, Copy)]
pub(super) struct Landing {
    pub pose: Pose,
    pub spin: Spin,
}

/// Moves copies of a piece under the game's current rules, at the rate at which the bot presses.
#[derive(Clone, Copy)]
pub(super) struct Predictor<'a> {
    pub world: &'a World,
    pub search: &'a Search,
    /// The world's board, or one that the bot is looking ahead to.
    pub board: &'a Bitboard,
    pub frames_per_press: u64,
    /// Counts the work of each prediction. It is for the searches to stop when that runs out.
    pub allowance: Allowance<'a>,
}

impl<'a> Predictor<'a> {
    pub fn new(
        world: &'a World,
        search: &'a Search,
        press_rate: PressRate,
        allowance: Allowance<'a>,
    ) -> Self {
        let mut predictor = Self {
            world,
            search,
            board: world.board.bits(),
            frames_per_press: 0,
            allowance,
        };
        let can_press_between_frames = world.tuning().input.sampled.is_none();
        predictor.frames_per_press = match press_rate {
            PressRate::Fixed(frames) => frames.into(),
            PressRate::Instant if predictor.is_gravity_fast() && can_press_between_frames => 0,
            PressRate::Instant => predictor.relaxed_frames(USUAL_FRAMES_PER_PRESS),
            PressRate::Relaxed(most) => predictor.relaxed_frames(most),
        };
        predictor
    }

    /// This predictor, with one of so many equal `parts` of what is left of its allowance.
    pub fn with_share(self, parts: u64) -> Self {
        Self {
            allowance: self.allowance.share(parts),
            ..self
        }
    }

    /// The frames for a press, up to `most`, at which four presses are made in each row.
    fn relaxed_frames(self, most: u32) -> u64 {
        (self.frames_per_row() / 4).clamp(1, most.into())
    }

    fn frames_per_row(self) -> u64 {
        let gravity = self.world.level_timing.gravity;
        gravity.frames.checked_div(gravity.rows).unwrap_or(u64::MAX)
    }

    /// Whether a piece falls so far between presses that geometry alone says little of where it
    /// can go.
    pub fn is_gravity_fast(self) -> bool {
        self.frames_per_row() < 3 * self.frames_per_press.max(1)
    }

    pub fn mover(self, kind: PieceKind) -> Mover<'a> {
        self.physics(kind).mover
    }

    fn physics(self, kind: PieceKind) -> Physics<'a> {
        self.world.physics_on(self.board, kind)
    }

    /// A new piece as it will be at the bot's first press, or `None` if it has no room to appear.
    pub fn spawn(self, kind: PieceKind) -> Option<Piece> {
        let physics = self.physics(kind);
        let pose = physics.spawn_pose();
        if !physics.mover.fits(pose) {
            return None;
        }
        let mut piece = Piece::new(kind.into(), pose, self.world.frame);
        physics.drop_at_spawn(&mut piece);
        physics.fall_at_spawn(&mut piece, None, self.world.frame);
        self.wait(&physics, &mut piece, self.frames_per_press);
        Some(piece)
    }

    /// Takes a step and waits until the next press is due. Returns whether the piece is then still
    /// in play, or `None` if the step cannot be taken.
    pub fn take_step(self, piece: &mut Piece, step: PlanStep) -> Option<bool> {
        let physics = self.physics(piece.kind());
        self.allowance.spend(STEP_WORK);
        match step {
            PlanStep::Shift(dx) => {
                physics.fall_before_shift(piece, false);
                if !physics.shift(piece, dx) {
                    return None;
                }
            }
            PlanStep::Slide(dx) => self.slide(&physics, piece, dx)?,
            PlanStep::Turn(Turn::Half) if !self.world.tuning().rotation.half_turn => return None,
            PlanStep::Turn(turn) => {
                let kicks = physics.kicks(piece, turn);
                let kick = physics.turn(piece, turn, kicks, Buttons::default(), |_, _| ());
                self.allowance.spend(turn_work(kicks, kick));
                kick?;
            }
            PlanStep::Lower(y) if y >= piece.pose.y => return Some(true),
            PlanStep::Lower(y) => {
                self.lower(&physics, piece, y)?;
                return Some(self.wait(&physics, piece, self.frames_per_press));
            }
        }
        let is_locked = physics.locks_after_move(piece);
        Some(!is_locked && self.wait(&physics, piece, self.frames_per_press))
    }

    /// Shifts the piece as far as auto-repeat takes it. Returns `None` if that takes too long.
    fn slide(self, physics: &Physics, piece: &mut Piece, dx: i32) -> Option<()> {
        let timing = &self.world.level_timing;
        let mut delay = timing.das;
        while physics.shift(piece, dx) {
            let frames = delay / FRAME;
            if frames > MAX_REPEAT_FRAMES
                || physics.locks_after_move(piece)
                || !self.wait(physics, piece, frames as u64)
            {
                return None;
            }
            delay = timing.arr;
            physics.fall_before_shift(piece, true);
        }
        Some(())
    }

    /// Brings the piece down to row `y`. Returns `None` if nothing can.
    fn lower(self, physics: &Physics, piece: &mut Piece, y: i32) -> Option<()> {
        let rows = piece.pose.y - y;
        let can_fall = self.world.level_timing.gravity.rows > 0
            || button_to_row(self.world, piece, y).is_some();
        self.allowance.spend(rows as u64 / 2);
        (can_fall && physics.drop_by(piece, rows) == rows).then_some(())
    }

    /// Applies so many frames of gravity and lock delay. Returns whether the piece is then still in
    /// play.
    fn wait(self, physics: &Physics, piece: &mut Piece, frames: u64) -> bool {
        self.allowance.spend(frames);
        for _ in 0..frames {
            let fall = physics.fall(piece, None);
            if physics.test_lock(piece, fall) == LockTest::Due {
                return false;
            }
        }
        true
    }

    /// The spin that the piece would earn if it were dropped now.
    pub fn spin(self, piece: &Piece) -> Spin {
        let physics = self.physics(piece.kind());
        // A drop that moves the piece makes its last movement something other than a turn.
        if piece.last_turn.is_some() && physics.rests(piece) {
            physics.judge_spin(piece).spin
        } else {
            Spin::None
        }
    }

    /// Where the piece would lock if it were dropped now.
    pub fn landing(self, piece: &Piece) -> Landing {
        let mover = self.mover(piece.kind());
        let rows = mover.room_below(piece.pose, piece.pose.y);
        self.allowance.spend(rows as u64 / 2);
        Landing {
            pose: piece.pose.moved(0, -rows),
            spin: self.spin(piece),
        }
    }

    /// Where these steps and a drop would lead, if they can all be taken before the piece locks.
    pub fn landing_after(self, piece: &Piece, steps: &[PlanStep]) -> Option<Landing> {
        let mut piece = piece.clone();
        let mut in_play = true;
        for &step in steps {
            if !in_play {
                return None;
            }
            in_play = self.take_step(&mut piece, step)?;
        }
        Some(self.landing(&piece))
    }
}

/// The button that brings the piece down to row `y` and leaves it in play. If there is none, only
/// gravity can do that.
pub(super) fn button_to_row(world: &World, piece: &Piece, y: i32) -> Option<Button> {
    let lands = world.mover(piece.kind()).rests(Pose { y, ..piece.pose });
    let button = lowering_button(world.tuning(), lands);
    let timing = &world.level_timing;
    let speed = timing.soft_drop.unwrap_or(timing.gravity);
    let arrives_next_frame = speed.rows.div_ceil(speed.frames) >= (piece.pose.y - y) as u64;
    if button.is_some() || arrives_next_frame {
        button
    } else {
        // A soft drop that would lock the piece on the stack can still bring it most of the way.
        lowering_button(world.tuning(), false)
    }
}

#[cfg(test)]
mod tests;

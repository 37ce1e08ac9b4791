//! A piece in the queue, and the piece in play.

use std::sync::Arc;

use super::button::Buttons;
use super::motion::{Pose, TurnAttempt};
use crate::ruleset::{CellType, Kick, Lock, PieceKind, Reset, Shape, Spin, Ticks, Turn};

/// A piece apart from any position, as it is in the queue or the hold slot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PieceSpec {
    pub kind: PieceKind,
    /// Its own cells, in its shape's order, in place of its kind's.
    pub custom_cells: Option<Arc<[Arc<CellType>]>>,
}

impl From<PieceKind> for PieceSpec {
    fn from(kind: PieceKind) -> Self {
        Self {
            kind,
            custom_cells: None,
        }
    }
}

impl PieceSpec {
    /// What each cell of one of its shapes is made of.
    pub fn cell_types<'a>(&'a self, shape: &'a Shape) -> impl Iterator<Item = &'a Arc<CellType>> {
        let custom_cells = self.custom_cells.as_deref().unwrap_or_default();
        shape
            .cell_types
            .iter()
            .enumerate()
            .map(|(index, cell_type)| custom_cells.get(index).unwrap_or(cell_type))
    }

    /// The character of each cell of one of its shapes.
    pub fn letters(&self, shape: &Shape) -> String {
        self.cell_types(shape)
            .map(|cell_type| cell_type.letter)
            .collect()
    }
}

/// How many moves of each kind have restarted a piece's lock delay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ResetsUsed {
    pub shifts: i64,
    pub turns: i64,
}

impl ResetsUsed {
    /// How many are left of whichever budget is nearest to being spent.
    #[inline]
    pub fn left(self, lock: &Lock) -> i64 {
        let shared = lock.resets.0;
        let left = match (lock.shift_resets, lock.turn_resets) {
            (None, None) => shared - self.shifts - self.turns,
            (shifts, turns) => {
                let shifts_left = shifts.map_or(shared, |budget| budget.0) - self.shifts;
                let turns_left = turns.map_or(shared, |budget| budget.0) - self.turns;
                shifts_left.min(turns_left)
            }
        };
        left.max(0)
    }
}

/// The piece in play.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub spec: PieceSpec,
    pub pose: Pose,
    /// The frame on which it appeared. Neither gravity nor the lock delay counts that frame.
    pub spawn_frame: u64,
    /// Its last movement, if that was a turn.
    pub last_turn: Option<(Turn, Kick)>,
    /// The spin that a script has said it makes, until it next moves.
    pub declared_spin: Option<Spin>,
    /// Whether it has been shifted since gravity last acted.
    pub has_shifted: bool,
    /// How many kicks with a limit it has made.
    pub limited_kicks: u8,
    /// Whether it appeared inside the stack, as some rules allow, and has not yet got free.
    pub overlaps_stack: bool,
    /// How many buttons have been pressed while it has been in play.
    pub presses: u32,
    /// Gravity's progress towards the next row. Each frame adds the speed's `rows`, and a whole row
    /// is the speed's `frames`.
    pub gravity_progress: u64,
    /// Like `gravity_progress`, for soft drop. A press moves its first row in advance, so this can
    /// be negative.
    pub soft_drop_progress: i64,
    /// How much of the lock delay has passed.
    pub lock_timer: Ticks,
    pub resets_used: ResetsUsed,
    /// Whether it has rested since it reached its lowest row, so that moves now use up resets.
    pub landed: bool,
    /// Whether it rested at the last lock test. `None` if it or the board may have changed since.
    pub known_to_rest: Option<bool>,
    /// The lowest row that it has reached.
    lowest_y: i32,
}

impl Piece {
    pub fn new(spec: PieceSpec, pose: Pose, spawn_frame: u64) -> Self {
        Self {
            spec,
            pose,
            spawn_frame,
            last_turn: None,
            declared_spin: None,
            has_shifted: false,
            limited_kicks: 0,
            overlaps_stack: false,
            presses: 0,
            gravity_progress: 0,
            soft_drop_progress: 0,
            lock_timer: 0,
            resets_used: ResetsUsed::default(),
            landed: false,
            known_to_rest: None,
            lowest_y: pose.y,
        }
    }

    pub fn kind(&self) -> PieceKind {
        self.spec.kind
    }

    /// A turn from where it is, with these buttons down.
    #[inline]
    pub fn attempt(&self, turn: Turn, held: Buttons) -> TurnAttempt {
        TurnAttempt {
            from: self.pose,
            turn,
            limited_kicks: self.limited_kicks,
            held,
        }
    }

    /// Counts a kick that it has made, if that has a limit.
    pub(super) fn count_kick(&mut self, kick: &Kick) {
        if kick.limit.is_some() {
            self.limited_kicks = self.limited_kicks.saturating_add(1);
        }
    }

    /// Moves the piece to a pose that the caller knows to fit. Only a new lowest row restarts the
    /// lock delay, so that kicking up and falling back cannot put off the lock for ever.
    #[inline]
    pub(super) fn move_to(&mut self, pose: Pose, lock: &Lock) {
        self.pose = pose;
        self.last_turn = None;
        self.declared_spin = None;
        self.overlaps_stack = false;
        self.known_to_rest = None;
        if pose.y < self.lowest_y {
            self.lowest_y = pose.y;
            self.landed = false;
            if lock.refill_resets {
                self.resets_used = ResetsUsed::default();
            }
            if lock.reset != Reset::Never && !lock.reset_by_falling {
                self.lock_timer = 0;
            }
        }
    }

    /// Moves the piece by a shift.
    #[inline]
    pub(super) fn shift_to(&mut self, pose: Pose, lock: &Lock, has_landed: bool) {
        self.resets_used.shifts += i64::from(self.restart_lock_delay(lock, has_landed));
        self.move_to(pose, lock);
        self.has_shifted = true;
    }

    /// Moves the piece by a turn with a kick.
    #[inline]
    pub(super) fn turn_to(&mut self, pose: Pose, by: (Turn, Kick), lock: &Lock, has_landed: bool) {
        self.resets_used.turns += i64::from(self.restart_lock_delay(lock, has_landed));
        self.move_to(pose, lock);
        self.count_kick(&by.1);
        self.last_turn = Some(by);
    }

    /// Restarts the lock delay for a shift or a turn, if moves do that and the piece has landed.
    /// Returns whether it did, which uses up a reset.
    #[inline]
    fn restart_lock_delay(&mut self, lock: &Lock, has_landed: bool) -> bool {
        self.landed = has_landed;
        let restarts = lock.reset == Reset::Move && has_landed;
        if restarts {
            self.lock_timer = 0;
        }
        restarts
    }
}

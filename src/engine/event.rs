//! The events that say what happened in a game, and why.
//!
//! Sound, effects, reports and the debug overlay all read this one stream.

use std::sync::Arc;

use serde::Serialize;

use super::outcome::Loss;
use super::remark::{Remark, Remarks, TimedRemark};
use crate::ruleset::{Spin, State, Turn};
use crate::source::choice;

/// Something that happened on a frame, or between it and the next.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Event {
    /// Frames count from 1; what happens before the first is on frame 0.
    pub frame: u64,
    /// What happened.
    #[serde(flatten)]
    pub what: Happening,
}

/// The kinds of event. Cells are `(x, y)`, sorted by x and then by y.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum Happening {
    /// A piece appeared, with its least x and y `at` this place.
    #[non_exhaustive]
    Spawn {
        piece: Arc<str>,
        state: State,
        at: (i32, i32),
    },
    /// A piece went into the hold slot.
    #[non_exhaustive]
    Hold { piece: Arc<str> },
    /// The piece moved one column: -1 is left.
    #[non_exhaustive]
    Shift { by: i32 },
    /// One of a turn's kicks was tried and refused.
    #[non_exhaustive]
    KickRefused {
        turn: Turn,
        kick: (i32, i32),
        why: Refusal,
    },
    /// A turn was made with this kick or, with none, refused.
    #[non_exhaustive]
    Turn {
        turn: Turn,
        from: State,
        to: State,
        kick: Option<(i32, i32)>,
    },
    /// The player dropped the piece some rows.
    #[non_exhaustive]
    Drop {
        kind: DropKind,
        rows: i32,
        points: i64,
    },
    /// A piece locked on these cells, as they were before the clear.
    #[non_exhaustive]
    Lock {
        piece: Arc<str>,
        cells: Vec<(i32, i32)>,
        spin: Spin,
        lines: usize,
    },
    /// These cells began to clear, among them these whole rows. `chain` counts steps from 1,
    /// `combo` the consecutive clearing pieces before this one.
    #[non_exhaustive]
    Clear {
        lines: usize,
        rows: Vec<i32>,
        cells: Vec<(i32, i32)>,
        spin: Spin,
        chain: u32,
        combo: i64,
        back_to_back: bool,
        perfect: bool,
    },
    /// A lock or a clear scored. The parts add up to the points.
    #[non_exhaustive]
    Score { points: i64, parts: Vec<ScorePart> },
    /// Lines raised the level.
    #[non_exhaustive]
    LevelUp { level: i64 },
    /// A packet of so many rows attacked. Those that it did not spend on cancelling were `sent`.
    #[non_exhaustive]
    Attack { rows: i64, sent: i64 },
    /// An attack arrived, and began to wait. In a match it came `from` this seat.
    #[non_exhaustive]
    Receive { rows: i64, from: Option<u8> },
    /// Rows rose from the floor.
    #[non_exhaustive]
    Garbage { rows: usize },
    /// A script cancelled a loss.
    #[non_exhaustive]
    Rescue { reason: Loss },
    /// A script went back to a checkpoint.
    Restore,
    /// A script asked for a sound.
    #[non_exhaustive]
    Sound { sound: Sound },
    /// A script printed, with control characters escaped.
    #[non_exhaustive]
    Print { script: String, text: String },
    /// The game was won.
    Win,
    /// The game was lost.
    #[non_exhaustive]
    Loss { reason: Loss },
}

/// Why a kick was not taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Refusal {
    /// This cell, wall or floor was in the way.
    Blocked((i32, i32)),
    /// This cell, in the pivot's column, was the first in the way of the plain turn.
    Center((i32, i32)),
    /// The piece was not resting.
    NotResting,
    /// The piece touched nothing at its sides.
    NotTouching,
    /// The piece had made its limit of such kicks.
    Limit,
    /// The condition of this name, from the kick's `when`, did not hold.
    Needs(&'static str),
    /// The condition of this name, from the kick's `unless`, held.
    BarredBy(&'static str),
}

/// One term of a score: some points, and what they were for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ScorePart {
    /// `clear`, `spin`, `mini`, `back_to_back`, `combo`, `perfect_clear` or `script`.
    pub name: &'static str,
    /// The points, with every multiplier applied.
    pub points: i64,
}

choice! {
    /// Which drop button.
    #[non_exhaustive]
    pub enum DropKind as "drop" {
        /// Soft drop.
        Soft = "soft",
        /// Hard drop.
        Hard = "hard",
        /// Sonic drop.
        Sonic = "sonic",
    }
}

choice! {
    /// The sounds that the game makes, and that scripts can ask for.
    #[non_exhaustive]
    #[allow(missing_docs, reason = "the names say it")]
    pub enum Sound as "sound" {
        Move = "move",
        Turn = "turn",
        Hold = "hold",
        Drop = "drop",
        Lock = "lock",
        Single = "single",
        Double = "double",
        Triple = "triple",
        Quad = "quad",
        Spin = "spin",
        Combo = "combo",
        PerfectClear = "perfect_clear",
        LevelUp = "level_up",
        Garbage = "garbage",
        Warning = "warning",
        Win = "win",
        Loss = "loss",
        Attack = "attack",
        Incoming = "incoming",
    }
}

/// The events since the last input or frame began. They are no part of a game's state, so a clone
/// is empty.
#[derive(Debug, Default)]
pub(crate) struct Events {
    list: Vec<Event>,
    /// `None` unless the game is being explained.
    remarks: Option<Box<Remarks>>,
}

impl Events {
    pub fn with_capacity(capacity: usize) -> Self {
        Self {
            list: Vec::with_capacity(capacity),
            remarks: None,
        }
    }

    /// A copy that, unlike a clone, has the same events.
    pub fn copy(&self) -> Self {
        Self {
            list: self.list.clone(),
            remarks: None,
        }
    }

    pub fn push(&mut self, frame: u64, what: Happening) {
        self.list.push(Event { frame, what });
    }

    /// Like [`Self::push`], but makes the event only once there is known to be room. It is then
    /// written in place: copying a value that has only just been written stalls the processor.
    #[inline(always)]
    pub fn push_with(&mut self, frame: u64, make: impl FnOnce() -> Happening) {
        if self.list.len() < self.list.capacity() {
            let what = make();
            self.list.push(Event { frame, what });
        } else {
            self.push(frame, make());
        }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.list.clear();
    }

    pub fn as_slice(&self) -> &[Event] {
        &self.list
    }

    /// Has remarks made from now on.
    pub fn start_remarks(&mut self) {
        self.remarks = Some(Box::default());
    }

    #[inline]
    pub fn wants_remarks(&self) -> bool {
        self.remarks
            .as_ref()
            .is_some_and(|remarks| !remarks.is_full())
    }

    /// Records a remark after the events so far, once [`Self::wants_remarks`] has said so.
    pub fn remark(&mut self, frame: u64, remark: Remark) {
        if let Some(remarks) = &mut self.remarks {
            let event_count = self.list.len();
            remarks.push(TimedRemark {
                frame,
                event_count,
                remark,
            });
        }
    }

    /// Takes the remarks that belong among these events.
    pub fn take_remarks(&mut self) -> Vec<TimedRemark> {
        match &mut self.remarks {
            Some(remarks) => std::mem::take(&mut remarks.untaken),
            None => Vec::new(),
        }
    }

    /// Fills in the `lines` of the latest lock event, if there is one.
    pub fn set_last_lock_lines(&mut self, cleared: usize) {
        for event in self.list.iter_mut().rev() {
            if let Happening::Lock { lines, .. } = &mut event.what {
                *lines = cleared;
                return;
            }
        }
    }
}

impl Clone for Events {
    fn clone(&self) -> Self {
        Self::default()
    }
}

//! The speeds and delays at the current level.

use crate::ruleset::{FRAME, Speed, Ticks, TimeSpan, Tuning};

/// The rules' curves, evaluated for one level so that no frame has to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LevelTiming {
    pub gravity: Speed,
    /// The speed of a held soft drop, if that is faster than gravity.
    pub soft_drop: Option<Speed>,
    pub lock_delay: Ticks,
    pub entry_delay: Ticks,
    pub clear_delay: Ticks,
    pub after_clear_delay: Ticks,
    /// Delayed auto shift: the time from a press of left or right to its first repeat.
    pub das: Ticks,
    /// Auto-repeat rate: the time between repeats.
    pub arr: Ticks,
    /// How long repeats pause after a turn or a spawn.
    pub das_cut: Ticks,
    /// How long hard drop is ignored after a piece locks by itself.
    pub drop_guard: Ticks,
    /// How long hard drop is ignored after the piece that follows a lock appears.
    pub spawn_guard: Ticks,
    /// How long an attack waits before it may rise.
    pub garbage_delay: Ticks,
    /// The frame that ends a timed game.
    pub last_frame: Option<u64>,
}

impl LevelTiming {
    pub fn new(tuning: &Tuning, level: i64) -> Self {
        let timing = &tuning.timing;
        let handling = &tuning.handling;
        let ticks = |duration: TimeSpan| duration.ticks(timing.frame_rate);
        let gravity = timing.gravity.at(level).speed(timing.frame_rate);
        let soft_drop = handling.soft_drop.speed(gravity, timing.frame_rate);
        let after_clear_delay = timing
            .after_clear_delay
            .as_ref()
            .unwrap_or(&timing.entry_delay);
        Self {
            gravity,
            soft_drop: soft_drop.is_faster_than(gravity).then_some(soft_drop),
            lock_delay: ticks(timing.lock_delay.at(level)),
            entry_delay: ticks(timing.entry_delay.at(level)),
            clear_delay: ticks(timing.clear_delay.at(level)),
            after_clear_delay: ticks(after_clear_delay.at(level)),
            das: ticks(handling.das.at(level)),
            arr: ticks(handling.arr.at(level)),
            das_cut: ticks(handling.das_cut),
            drop_guard: ticks(handling.drop_guard),
            spawn_guard: ticks(handling.spawn_guard),
            garbage_delay: ticks(tuning.garbage.delay),
            last_frame: tuning
                .goal
                .time
                .map(|time| (ticks(time) as u64).div_ceil(FRAME as u64)),
        }
    }

    /// Sets the speeds to what they would be at a gravity of 0.
    pub(super) fn remove_gravity(&mut self, tuning: &Tuning) {
        self.gravity = Speed { rows: 0, frames: 1 };
        let frame_rate = tuning.timing.frame_rate;
        let soft_drop = tuning.handling.soft_drop.speed(self.gravity, frame_rate);
        self.soft_drop = soft_drop.is_faster_than(self.gravity).then_some(soft_drop);
    }

    /// The value of a key that is a duration, such as `timing.lock_delay`. `None` for any other
    /// key, and for a `goal.time` that is not set.
    pub fn duration(&self, key: &str) -> Option<Ticks> {
        Some(match key {
            "timing.lock_delay" => self.lock_delay,
            "timing.entry_delay" => self.entry_delay,
            "timing.clear_delay" => self.clear_delay,
            "timing.after_clear_delay" => self.after_clear_delay,
            "handling.das" => self.das,
            "handling.arr" => self.arr,
            "handling.das_cut" => self.das_cut,
            "handling.drop_guard" => self.drop_guard,
            "handling.spawn_guard" => self.spawn_guard,
            "garbage.delay" => self.garbage_delay,
            "goal.time" => self.last_frame? as Ticks * FRAME,
            _ => return None,
        })
    }
}

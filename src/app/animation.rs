//! Times the effects of a screen on which games are played.

use std::time::Duration;

/// The time between pictures while something is animated and no frame runs.
const ANIMATION_INTERVAL: Duration = Duration::from_millis(16);

/// When the effects were last advanced. While frames run, the effects move with them.
pub(super) struct AnimationClock {
    last_advanced: Duration,
}

impl AnimationClock {
    pub fn new(now: Duration) -> Self {
        Self { last_advanced: now }
    }

    pub fn elapsed(&self, now: Duration) -> Duration {
        now - self.last_advanced
    }

    /// Whether effects that move with no frames running need another picture.
    pub fn is_due(&self, now: Duration) -> bool {
        self.elapsed(now) >= ANIMATION_INTERVAL
    }

    /// Returns how far to advance the effects, and counts from now.
    pub fn take_elapsed(&mut self, now: Duration) -> Duration {
        let elapsed = self.elapsed(now);
        self.last_advanced = now;
        elapsed
    }
}

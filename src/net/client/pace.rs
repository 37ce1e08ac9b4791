//! When one's own board runs a frame, and when the referee does.

use std::time::Duration;

use crate::net::limits::COUNTDOWN;
use crate::versus::{OwnBoard, Referee};

/// In a hurry, the segments by which a board may lead the referee, beyond those of a round trip.
const HURRIED_LEAD: u64 = 3;
/// The segments that the referee may have in hand, and still play at the clock's pace. Logs come in
/// bursts, and this lets the others' boards move evenly.
const SMOOTHED_SEGMENTS: u64 = 2;

pub(in crate::net) struct Pace {
    pub is_hurried: bool,
    pub round_trip: Duration,
    frame_time: Duration,
    next_own_frame: Duration,
    next_referee_frame: Duration,
}

impl Pace {
    pub fn new(frame_rate: f64, is_hurried: bool) -> Self {
        Self {
            is_hurried,
            round_trip: Duration::ZERO,
            frame_time: Duration::from_secs_f64(frame_rate.recip()),
            next_own_frame: Duration::ZERO,
            next_referee_frame: Duration::ZERO,
        }
    }

    /// Starts a countdown, and returns when it ends. It is shorter by the time that the host's word
    /// took to come, so that all start together.
    pub fn count_down(&mut self, now: Duration) -> Duration {
        if self.is_hurried {
            return now;
        }
        let until = now + COUNTDOWN - (self.round_trip / 2).min(COUNTDOWN / 2);
        self.next_own_frame = until + self.frame_time;
        until
    }

    pub fn next_own_frame(&self) -> Duration {
        self.next_own_frame
    }

    /// Whether the board is as far ahead of the referee as it may be.
    pub fn must_wait(&self, own: &OwnBoard, referee: &Referee) -> bool {
        let mut max_lead = referee.the_match.terms().lag;
        if self.is_hurried {
            let round_trip_frames = self.round_trip.div_duration_f64(self.frame_time) as u64;
            max_lead = max_lead.min(HURRIED_LEAD * own.segment_frames() + round_trip_frames);
        }
        own.game().frame() >= referee.the_match.frame() + max_lead
    }

    /// Lets time pass for a board that must wait, so that it does not race to make that up.
    pub fn wait(&mut self, now: Duration) {
        self.next_own_frame = self.next_own_frame.max(now);
    }

    pub fn is_own_frame_due(&self, now: Duration) -> bool {
        self.is_hurried || self.next_own_frame <= now
    }

    pub fn count_own_frame(&mut self) {
        self.next_own_frame += self.frame_time;
    }

    /// Whether the referee is to begin a frame that it has in hand. If so, that frame is counted.
    pub fn take_referee_frame(&mut self, own: &OwnBoard, referee: &Referee, now: Duration) -> bool {
        if self.is_hurried || referee.frames_in_hand() > SMOOTHED_SEGMENTS * own.segment_frames() {
            return true;
        }
        let is_due = self.next_referee_frame <= now;
        if is_due {
            // A little quicker than the clock, so that frames in hand are used up.
            let earliest = now.saturating_sub(self.frame_time / 2);
            let interval = self.frame_time * 15 / 16;
            self.next_referee_frame = self.next_referee_frame.max(earliest) + interval;
        }
        is_due
    }
}

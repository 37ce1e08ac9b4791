//! Holds the logs of a round to the clock and to each other.
//!
//! A slow clock gives a player time to think, and holds up everyone's attacks. But rules that are
//! slow for all are nobody's fault. So a log is late only against a frame that another has reached.

use std::time::Duration;

use crate::net::limits::{
    COUNTDOWN, MAX_TIME_AHEAD, MAX_TIME_BEHIND, SEGMENT_BURST, SEGMENTS_A_FRAME,
};
use crate::net::message::ByeReason;
use crate::ruleset::Ruleset;
use crate::versus::{Segment, max_lag};

#[derive(Clone)]
struct LogProgress {
    frames: u64,
    /// How many more segments it may have with no frame in them.
    spare_segments: u64,
    /// Whether more of it is to come.
    is_open: bool,
    /// A frame that it must reach, and by when.
    due: Option<(u64, Duration)>,
}

pub(super) struct Timekeeper {
    logs: Vec<LogProgress>,
    /// When the countdown began, unless the round is in a hurry.
    start: Option<Duration>,
    frame_rate: f64,
    lag: u64,
}

impl Timekeeper {
    pub fn new(rules: &Ruleset, seat_count: usize, start: Option<Duration>) -> Self {
        let log = LogProgress {
            frames: 0,
            spare_segments: SEGMENT_BURST,
            is_open: true,
            due: None,
        };
        Self {
            logs: vec![log; seat_count],
            start,
            frame_rate: rules.frame_rate(),
            lag: max_lag(rules),
        }
    }

    pub fn close(&mut self, seat: usize) {
        self.logs[seat].is_open = false;
    }

    /// The frames that the clock allows by this time, counting from the countdown's start.
    fn frames_by(&self, time: Duration) -> u64 {
        let frames_since = |start| time.saturating_sub(start).as_secs_f64() * self.frame_rate;
        self.start.map_or(u64::MAX, |it| frames_since(it) as u64)
    }

    fn shortest_open(&self) -> u64 {
        let open = self.logs.iter().filter(|log| log.is_open);
        open.map(|log| log.frames).min().unwrap_or(0)
    }

    /// Counts more of a log, unless no honest player could have sent it.
    pub fn add(&mut self, seat: usize, segment: &Segment, now: Duration) -> Result<(), ByeReason> {
        let frames = self.logs[seat].frames + segment.frames();
        if !self.logs[seat].is_open {
            return Err(ByeReason::Junk);
        }
        let by_clock = self.frames_by(now + MAX_TIME_AHEAD);
        if frames > by_clock.min(self.shortest_open() + self.lag) {
            return Err(ByeReason::TooFast);
        }
        let log = &mut self.logs[seat];
        let earned = SEGMENTS_A_FRAME * segment.frames();
        let allowed = SEGMENT_BURST.min(log.spare_segments + earned);
        log.spare_segments = allowed.checked_sub(1).ok_or(ByeReason::Flood)?;
        log.frames = frames;
        log.is_open = !segment.is_last;
        Ok(())
    }

    /// The seats whose logs hold up the round, and have had their time to catch up.
    pub fn late_seats(&mut self, now: Duration) -> Vec<usize> {
        let shortest = self.shortest_open();
        let longest = self.logs.iter().map(|log| log.frames).max().unwrap_or(0);
        // Even logs that are level must go on.
        let expected = longest.max(shortest + 1);
        let expected = expected.min(self.frames_by(now.saturating_sub(COUNTDOWN)));
        let mut late = Vec::new();
        for (seat, log) in self.logs.iter_mut().enumerate() {
            // In a hurry a board may lead by only a round trip, so one that leads may have had to stop.
            if self.start.is_none() && log.frames > shortest {
                log.due = None;
                continue;
            }
            log.due.take_if(|&mut (frame, _)| log.frames >= frame);
            match log.due {
                Some((_, time)) if log.is_open && log.frames == shortest && now >= time => {
                    late.push(seat);
                }
                None if log.frames < expected => log.due = Some((expected, now + MAX_TIME_BEHIND)),
                _ => {}
            }
        }
        late
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::versus::Step;

    #[test]
    fn in_a_hurry_a_log_is_late_only_once_it_has_been_the_shortest_for_its_whole_time() {
        let mut timekeeper = Timekeeper::new(&Ruleset::built_in("guideline").unwrap(), 3, None);
        let mut late_after = |seat, frames, seconds| {
            let now = Duration::from_secs(seconds);
            let segment = Segment {
                steps: vec![Step::Frames(frames)],
                check: 0,
                is_last: false,
            };
            timekeeper.add(seat, &segment, now).unwrap();
            timekeeper.late_seats(now)
        };
        // Both guests wait for the host, and the farther one has been let run further.
        late_after(1, 12, 0);
        late_after(2, 24, 0);
        late_after(2, 1, 1);
        assert_eq!(late_after(0, 12, 7), [0; 0]);
        assert_eq!(late_after(0, 20, 11), [0; 0]);
        assert_eq!(late_after(0, 1, 12), [1]);
    }
}

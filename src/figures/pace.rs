//! How many pieces locked in each interval of a game.

/// The most intervals. A longer game has longer ones.
const MAX_INTERVALS: usize = 40;
const SHORTEST_INTERVAL_MILLISECONDS: u64 = 2000;

#[derive(Clone)]
pub(super) struct Pace {
    /// The locks in each interval, up to that of the latest.
    locks: Vec<u64>,
    interval_milliseconds: u64,
}

impl Default for Pace {
    fn default() -> Self {
        Self {
            locks: Vec::new(),
            interval_milliseconds: SHORTEST_INTERVAL_MILLISECONDS,
        }
    }
}

impl Pace {
    pub fn count_lock(&mut self, milliseconds: u64) {
        let interval = self.reach(milliseconds);
        self.locks[interval] += 1;
    }

    /// Makes room for the interval that holds this time, and returns its index.
    fn reach(&mut self, milliseconds: u64) -> usize {
        while milliseconds / self.interval_milliseconds >= MAX_INTERVALS as u64 {
            self.locks = self.locks.chunks(2).map(|pair| pair.iter().sum()).collect();
            self.interval_milliseconds *= 2;
        }
        let interval = (milliseconds / self.interval_milliseconds) as usize;
        self.locks.resize(self.locks.len().max(interval + 1), 0);
        interval
    }

    /// The pieces a second in each interval of a game that has lasted so long. What is left over at
    /// the end goes with the last whole interval, since a short one would show any lock as a spike.
    pub fn pieces_per_second(&self, milliseconds: u64) -> Vec<f64> {
        let mut pace = self.clone();
        let whole_intervals = pace.reach(milliseconds);
        let Some(last) = whole_intervals.checked_sub(1) else {
            return Vec::new();
        };
        let rate = |locks: u64, milliseconds: u64| 1000.0 * locks as f64 / milliseconds as f64;
        let (earlier, rest) = pace.locks.split_at(last);
        let mut rates: Vec<_> = earlier
            .iter()
            .map(|&locks| rate(locks, pace.interval_milliseconds))
            .collect();
        let rest_milliseconds = milliseconds - last as u64 * pace.interval_milliseconds;
        rates.push(rate(rest.iter().sum(), rest_milliseconds));
        rates
    }
}

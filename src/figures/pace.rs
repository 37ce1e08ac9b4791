//! How many pieces locked in each stretch of a game.

/// The most stretches. A longer game has longer ones.
const MAX_STRETCHES: usize = 40;
const SHORTEST_STRETCH_MILLISECONDS: u64 = 2000;

#[derive(Clone)]
pub(super) struct Pace {
    /// The locks in each stretch, up to that of the latest.
    locks: Vec<u64>,
    stretch_milliseconds: u64,
}

impl Default for Pace {
    fn default() -> Self {
        Self {
            locks: Vec::new(),
            stretch_milliseconds: SHORTEST_STRETCH_MILLISECONDS,
        }
    }
}

impl Pace {
    pub fn count_lock(&mut self, milliseconds: u64) {
        let stretch = self.reach(milliseconds);
        self.locks[stretch] += 1;
    }

    /// Makes room for the stretch that holds this time, and returns its index.
    fn reach(&mut self, milliseconds: u64) -> usize {
        while milliseconds / self.stretch_milliseconds >= MAX_STRETCHES as u64 {
            self.locks = self.locks.chunks(2).map(|pair| pair.iter().sum()).collect();
            self.stretch_milliseconds *= 2;
        }
        let stretch = (milliseconds / self.stretch_milliseconds) as usize;
        self.locks.resize(self.locks.len().max(stretch + 1), 0);
        stretch
    }

    /// The pieces a second in each stretch of a game that has lasted so long. What is left over at
    /// the end goes with the last whole stretch, since a short one would show any lock as a spike.
    pub fn pieces_per_second(&self, milliseconds: u64) -> Vec<f64> {
        let mut pace = self.clone();
        let whole_stretches = pace.reach(milliseconds);
        let Some(last) = whole_stretches.checked_sub(1) else {
            return Vec::new();
        };
        let rate = |locks: u64, milliseconds: u64| 1000.0 * locks as f64 / milliseconds as f64;
        let (earlier, rest) = pace.locks.split_at(last);
        let mut rates: Vec<_> = earlier
            .iter()
            .map(|&locks| rate(locks, pace.stretch_milliseconds))
            .collect();
        let rest_milliseconds = milliseconds - last as u64 * pace.stretch_milliseconds;
        rates.push(rate(rest.iter().sum(), rest_milliseconds));
        rates
    }
}

//! The player's best game on the rules in play, for splits to be taken against.
//!
//! It is played again from its replay, on a thread of its own, so any record with a replay serves.

use std::sync::{Arc, OnceLock, Weak};
use std::thread;

use crate::app::store::Store;
use crate::figures::{Course, Split, Tally, Trace};
use crate::game::{GameResult, Playback, Replay};
use crate::source::with_deep_stack;

/// Where the thread leaves the trace, or `None` if there is no best game to be had.
type Slot = OnceLock<Option<Trace>>;

/// Once this is dropped, its thread gives up.
pub(super) struct BestRun(Arc<Slot>);

impl BestRun {
    /// Starts looking for the best game with this fingerprint.
    pub fn find(store: &Store, fingerprint: u64) -> Self {
        let slot = Arc::new(Slot::new());
        let store = store.clone();
        let wanted = Arc::downgrade(&slot);
        let work = move || {
            let trace = with_deep_stack(|| trace_best(&store, fingerprint, &wanted));
            if let Some(slot) = wanted.upgrade() {
                slot.set(trace).ok();
            }
        };
        thread::Builder::new().spawn(work).ok();
        Self(slot)
    }

    /// How a game compares with the best, once that has been found.
    pub fn split_of(&self, tally: &Tally) -> Option<Split> {
        self.0.get()?.as_ref()?.split_of(tally)
    }

    #[cfg(test)]
    pub fn wait(&self) {
        self.0.wait();
    }
}

/// Plays the best record's replay. One that does not come to the record's result is of no use.
fn trace_best(store: &Store, fingerprint: u64, wanted: &Weak<Slot>) -> Option<Trace> {
    let records = store.records().ok()?;
    let best = records.contest(fingerprint)?.records.first()?;
    let replay = Replay::load(store.replay_path(best)?).ok()?;
    let mut playback = Playback::new(replay).ok()?;
    let course = Course::to_chase(&best.result, playback.game().rules());
    let mut trace = Trace::new(course, playback.game());
    let mut tally = Tally::new(playback.game());
    while wanted.strong_count() > 0 && playback.advance(u64::MAX) {
        tally.observe(playback.game());
        trace.extend(&tally);
    }
    (GameResult::of(playback.game()) == best.result).then_some(trace)
}

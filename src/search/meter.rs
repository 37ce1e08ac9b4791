//! Counts the work of a search, so that its caller can cut it short.
//!
//! Most searches take microseconds. But the board is searched again for each count of limited
//! kicks, so the largest boards and kick tables can make one take many seconds.

use crate::ruleset::Kick;

/// Is told of a search's work as it goes.
pub(crate) trait WorkMeter {
    /// Counts some work, in units of about one collision test. Returns whether the search may go
    /// on; if not, it soon ends with what it has found so far.
    fn spend(&self, work: u64) -> bool;

    /// Is told of each new position that the search for a route reaches.
    fn visit(&self) {}
}

/// Lets every search finish.
pub(crate) struct Unlimited;

impl WorkMeter for Unlimited {
    fn spend(&self, _: u64) -> bool {
        true
    }
}

/// The work of a turn that took one of its kicks, or none: a test for each kick that it tried.
pub(crate) fn turn_work(kicks: &[Kick], taken: Option<&Kick>) -> u64 {
    let is_refused = |kick: &&Kick| !taken.is_some_and(|taken| std::ptr::eq(taken, *kick));
    1 + kicks.iter().take_while(is_refused).count() as u64
}

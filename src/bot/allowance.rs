//! Bounds how long the bot thinks, by counting its work. A clock would make its games differ.

use std::cell::Cell;

use crate::search::WorkMeter;

/// The work that the bot may do for one piece, over all its plans, in a [`WorkMeter`]'s units. The
/// shipped games need a small part of it.
const WORK_PER_PIECE: u64 = 6_000_000;

/// A limit on a count of work. Its copies and its shares all add to the same count.
#[derive(Clone, Copy)]
pub(super) struct Allowance<'a> {
    spent: &'a Cell<u64>,
    limit: u64,
}

impl<'a> Allowance<'a> {
    /// The whole allowance for a piece, on which so much has been `spent`.
    pub fn for_piece(spent: &'a Cell<u64>) -> Self {
        Self {
            spent,
            limit: WORK_PER_PIECE,
        }
    }

    /// One of so many equal `parts` of what is left. A task that may not finish gets a share, so
    /// that there is some left for what follows it.
    pub fn share(self, parts: u64) -> Self {
        let spent = self.spent.get();
        Self {
            limit: spent + self.limit.saturating_sub(spent) / parts,
            ..self
        }
    }

    /// The work that has been done for the piece so far.
    pub fn spent(self) -> u64 {
        self.spent.get()
    }

    pub fn is_used_up(self) -> bool {
        self.spent.get() >= self.limit
    }

    /// Whether too little of a piece's allowance is left to make another plan.
    pub fn is_low(self) -> bool {
        self.limit.saturating_sub(self.spent.get()) < WORK_PER_PIECE / 16
    }
}

impl WorkMeter for Allowance<'_> {
    #[inline]
    fn spend(&self, work: u64) -> bool {
        self.spent.set(self.spent.get() + work);
        !self.is_used_up()
    }
}

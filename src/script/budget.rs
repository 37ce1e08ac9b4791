//! How much work scripts may do before the game must get on with its frame.
//!
//! Rhai's own count misses work done in callbacks, so this one is kept beside it. Hooks never nest
//! and never change threads, which lets one meter for each thread serve every script.

use std::cell::Cell;

/// Operations for all scripts together, in one frame, one input or one drawing of the HUD.
pub(super) const OPERATIONS: u64 = 500_000;

thread_local! {
    static SPENT: Cell<u64> = const { Cell::new(0) };
}

pub(super) fn renew() {
    SPENT.set(0);
}

/// Counts work, native work too, in operations.
pub(super) fn charge(operations: u64) {
    SPENT.set(SPENT.get().saturating_add(operations));
}

/// Why the script must stop, if it must.
pub(super) fn exceeded() -> Option<String> {
    (SPENT.get() > OPERATIONS).then(|| format!("it used up the budget of {OPERATIONS} operations a frame"))
}

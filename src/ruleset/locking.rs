//! `[lock]`, `[clears]` and `[top_out]`: what happens when a piece comes to rest.

use super::number::Count;
use super::section::section;
use crate::source::choice;

choice! {
    /// What locks a resting piece.
    pub(crate) enum LockWhen as "lock rule" {
        /// The lock delay running out.
        Delay = "delay",
        /// Gravity failing to move it.
        FailedFall = "failed_fall",
    }
}

choice! {
    /// What restarts the lock delay.
    pub(crate) enum Reset as "reset rule" {
        /// A shift or a turn, and reaching a new lowest row.
        Move = "move",
        /// Reaching a new lowest row.
        Step = "step",
        /// Nothing.
        Never = "never",
    }
}

section! {
    /// When a piece locks.
    Lock {
        /// What locks a resting piece.
        when: LockWhen = "delay",
        /// What restarts the lock delay.
        reset: Reset = "move",
        /// How many moves may restart it, counted from when the piece first rests and afresh at each
        /// new lowest row. With all spent, the piece locks as soon as it rests.
        resets: Count = 15,
        /// How many shifts may restart it, counted apart from `resets`. With all spent, the piece
        /// locks as soon as it rests.
        shift_resets: Option<Count> = null,
        /// The same for turns.
        turn_resets: Option<Count> = null,
        /// Whether a new lowest row gives back the resets that have been spent.
        refill_resets: bool = true,
        /// Whether every fall restarts the lock delay, in place of reaching a new lowest row. A turn that
        /// only reaches lower then does not.
        reset_by_falling: bool = false,
        /// Whether the frame on which a piece lands uses lock delay if gravity had a row left over.
        count_landing: bool = false,
    }
}

choice! {
    /// How the stack closes up after a clear.
    pub(crate) enum Collapse as "collapse style" {
        /// Rows that the clear emptied go, and those above move down.
        Rows = "rows",
        /// Nothing moves.
        None = "none",
        /// Each cell falls as far as it can.
        Cells = "cells",
        /// Touching cells that came from one piece fall together.
        Linked = "linked",
        /// All touching cells fall together.
        Sticky = "sticky",
    }
}

section! {
    /// What a clear does to the stack. Clears repeat as a chain until nothing more goes.
    Clears {
        /// Whether a full row clears. If not, only scripts find clears, and modes about rows refuse
        /// the game.
        full_rows: bool = true,
        /// How the stack closes up.
        collapse: Collapse = "rows",
    }
}

choice! {
    /// Whether locking above the visible rows loses.
    pub(crate) enum LockOut as "lock-out rule" {
        /// It does not.
        Off = "off",
        /// If every cell is above them.
        Whole = "whole",
        /// If any cell is.
        Partial = "partial",
    }
}

section! {
    /// How the game is lost. Locking inside the stack always loses.
    TopOut {
        /// Whether a new piece that overlaps the stack loses at once. If not, it may get free.
        block_out: bool = true,
        /// Whether locking above the visible rows loses.
        lock_out: LockOut = "off",
        /// Whether garbage that pushes cells past the last hidden row loses. If not, they vanish.
        push_out: bool = true,
        /// Whether a clear saves the game: the piece that made it cannot lock out, and the next one
        /// is lifted until it fits.
        clutch: bool = false,
    }
}

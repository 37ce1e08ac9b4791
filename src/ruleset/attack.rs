//! `[attack]` and `[garbage]`: what a clear sends to an opponent, and how it rises there.

use super::board::MAX_ROWS;
use super::list::List;
use super::number::{Count, Decimal, Int, Positive};
use super::scoring::Points;
use super::section::section;
use super::time::TimeSpan;
use crate::source::choice;

choice! {
    /// How the rows for a perfect clear go with those for the clear itself.
    pub(crate) enum PerfectAttack as "way to pay" {
        /// In their place.
        Instead = "instead",
        /// In the same packet.
        Added = "added",
        /// In a packet of their own, after them.
        Separate = "separate",
    }
}

choice! {
    /// Which of several opponents an attack goes to.
    pub(crate) enum Target as "target" {
        /// The one who has been sent the fewest rows.
        Even = "even",
        /// The one whose stack and waiting garbage reach highest.
        Highest = "highest",
        /// The one who last attacked this player, and until then as for `even`.
        Attacker = "attacker",
    }
}

section! {
    /// The rows that clears send to an opponent. Rules with this section are played as a match. The
    /// last entry of a list also serves for any more.
    Attack {
        /// For 1, 2, 3 ... lines.
        clears: Points = [],
        /// For a full spin with 1, 2, 3 ... lines, in place of `clears`. Unlike `scoring.spins`, it
        /// has no entry for 0 lines. With more lines than are listed, it sends at least what `clears` gives.
        spins: Points = [],
        /// The same for a mini spin.
        minis: Points = [],
        /// Added for a difficult clear that follows another.
        back_to_back: Count = 0,
        /// Added at combo 0, 1, 2 ...
        combo: Points = [],
        /// The sum so far is multiplied by 1 plus this for each step of the combo.
        combo_factor: Decimal = 0,
        /// The least that this product is at combo 0, 1, 2 ...
        combo_least: List<Decimal, 129> = [],
        /// Added after all factors, when a spin or a clear of `scoring.difficult_lines` or more
        /// removes garbage.
        garbage_clear: Count = 0,
        /// For emptying the board.
        perfect_clear: Option<Count> = null,
        /// How that goes with the rows for the clear itself.
        perfect_pays: PerfectAttack = "added",
        /// Whether a perfect clear of any lines is difficult, for the score too.
        perfect_is_difficult: bool = false,
        /// A run of at least so many back-to-backs sends a row for each when a clear breaks it.
        surge: Option<Positive> = null,
        /// How many packets those rows are split into.
        surge_packets: Int<1, 16> = 1,
        /// The time from which all attack grows.
        margin: Option<TimeSpan> = null,
        /// After `margin`, the factor on attack rises by 1 in this time.
        margin_step: TimeSpan = "1min",
        /// Which of several opponents an attack goes to.
        target: Target = "even",
    }
}

choice! {
    /// When rising garbage gets a new column for its holes.
    pub(crate) enum NewHole as "hole rule" {
        /// For each packet.
        Packet = "packet",
        /// Each time that garbage rises.
        Rise = "rise",
    }
}

section! {
    /// The attacks that arrive. They wait in a queue, and rise when a piece has locked and its clears
    /// are over.
    Garbage {
        /// How long a packet waits before it may rise.
        delay: TimeSpan = 0,
        /// The most rows that rise after one piece.
        cap: Int<0, MAX_ROWS> = 128,
        /// Whether the player's attack first cancels what is waiting, row for row.
        cancel: bool = true,
        /// Whether nothing rises after a piece that clears.
        clears_block: bool = false,
        /// During a game's first so many pieces, each row of attack cancels two, provided that at
        /// least as many rows are waiting as the player has sent.
        opener: Count = 0,
        /// When the holes get a new random column, which may be the same again.
        new_hole: NewHole = "packet",
        /// The chance in percent that any other row gets one too.
        messiness: Int<0, 100> = 0,
    }
}

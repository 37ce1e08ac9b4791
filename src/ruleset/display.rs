//! `[display]`: what the player is shown.

use super::goal::Counter;
use super::list::List;
use super::section::section;
use crate::source::choice;

choice! {
    /// A figure that is worked out from a game's events, to inform its player.
    pub(crate) enum Figure as "figure" {
        /// The level, where `counters` leaves it out.
        Level = "level",
        /// The lines still to clear for the goal.
        LinesLeft = "lines_left",
        /// A countdown to the goal's time.
        TimeLeft = "time_left",
        /// Pieces locked in a second.
        PiecesPerSecond = "pieces_per_second",
        /// Buttons pressed for each piece.
        KeysPerPiece = "keys_per_piece",
        /// The pieces that took more presses than their place needs.
        Finesse = "finesse",
        /// Rows of attack in a minute.
        AttackPerMinute = "attack_per_minute",
        /// The clears in a row.
        Combo = "combo",
        /// The difficult clears in a row.
        BackToBack = "back_to_back",
        /// The share of the lines that went four or more at a time.
        QuadRate = "quad_rate",
        /// The pieces since the last of the longest kind.
        Drought = "drought",
        /// The lines since the last clear of four or more.
        Burn = "burn",
        /// How many of each piece have come.
        PieceCounts = "piece_counts",
        /// The time that each section took.
        Sections = "sections",
    }
}

section! {
    /// What the player is shown.
    DisplayKeys {
        /// Whether the piece's landing place is shown.
        ghost: bool = true,
        /// Whether the touching cells of one piece are drawn as one shape.
        joined: bool = false,
        /// Whether only the outline of the stack is drawn; with `joined`, that of each piece in it.
        outline: bool = false,
        /// The figures beside the board, in order.
        counters: List<Counter, 5> = ["score", "level", "lines", "time"],
        /// What ranks records: the least `time` among wins, or the most of any other. Without it, time
        /// if the goal is lines or score, and otherwise score. A figure that a script names comes
        /// before it.
        rank: Option<Counter> = null,
    }
}

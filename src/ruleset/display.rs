//! `[display]`: what the player is shown.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::{Table, Value};

use super::cell_type::Color;
use super::goal::Counter;
use super::list::List;
use super::merge::{lookup, remove};
use super::number::Positive;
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
        /// The clears in a row, after the first.
        Combo = "combo",
        /// The difficult clears in a row, after the first.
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

/// The colours of some cells, each by a string of their letters.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(title = "palette"))]
pub(crate) struct Palette(
    #[cfg_attr(test, schemars(with = "BTreeMap<String, String>"))] BTreeMap<String, Color>,
);

impl Palette {
    pub fn color_of(&self, letter: char) -> Option<Color> {
        let mut colors = self.0.iter();
        colors.find_map(|(letters, &color)| letters.contains(letter).then_some(color))
    }
}

impl DisplayKeys {
    pub fn palette_at(&self, level: i64) -> Option<&Palette> {
        let index = level.checked_rem_euclid(self.palettes.len() as i64)?;
        self.palettes.get(index as usize)
    }
}

/// Takes the palettes out of `inherited` if a later layer colours a piece, or a cell that they name.
/// They would hide the colours that its author chose.
pub(super) fn drop_overruled_palettes(inherited: &mut Table, layer: &Table) {
    const PATH: &[&str] = &["display", "palettes"];
    let Some(palettes) = lookup(inherited, PATH).and_then(Value::as_array) else {
        return;
    };
    let is_in_palettes = |letter: &String| {
        let tables = palettes.iter().filter_map(Value::as_table);
        let mut keys = tables.flat_map(Table::keys);
        keys.any(|letters| letters.contains(letter.as_str()))
    };
    let colored = |section: &str| {
        let entries = layer.get(section).and_then(Value::as_table);
        let entries = entries.into_iter().flatten();
        entries.filter_map(|(name, keys)| keys.get("color").map(|_| name))
    };
    if colored("pieces").next().is_some() || colored("cells").any(is_in_palettes) {
        remove(inherited, PATH);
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
        /// The label of the scripts' stat that the results lead with, in place of what ranks the game.
        lead: Option<String> = null,
        /// The live figures beside the board, in order. A player can add to them or hide them.
        figures: List<Figure, 14> = [],
        /// The counter by which `sections` divides a game.
        section_counter: Counter = "lines",
        /// How much of that counter each section takes. Time is in seconds.
        section_length: Positive = 10,
        /// Colours for level 0, level 1 and so on, which then start again. Each is a table from
        /// cells' letters to their colour, as in `{ JS = "blue", LZ = "cyan" }`.
        palettes: List<Palette, 256> = [],
    }
}

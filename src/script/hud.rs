//! What scripts add to the screen. It holds no pixels, so it shows in text reports too.

use std::collections::BTreeMap;

use crate::ruleset::Color;
use crate::source::choice;

/// What the scripts' `draw` hooks asked for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hud {
    /// Labels and values, in order.
    pub stats: Vec<(String, String)>,
    /// Bars, in order.
    pub meters: Vec<Meter>,
    /// Lines of text over the board.
    pub banners: Vec<String>,
    /// Lines of text over the board that only the window shows, in place of its own praise.
    pub notices: Vec<String>,
    /// Outlines on places of the board, by `(x, y)`.
    pub marks: BTreeMap<(i32, i32), Color>,
    /// Locked cells that are less than 100% opaque, by `(x, y)`.
    pub opacities: BTreeMap<(i32, i32), u8>,
    /// What is drawn over places of the board, by `(x, y)`.
    pub cells: BTreeMap<(i32, i32), HudCell>,
    /// Lines across the board, in order.
    pub lines: Vec<HudLine>,
    /// The opacities, in percent, that whole elements have been given.
    pub element_opacities: BTreeMap<HudElement, u8>,
    /// The opacities, in percent, that single previews have been given. The next piece is 0.
    pub preview_opacities: BTreeMap<usize, u8>,
    /// The elements whose cells are drawn plainly in one colour.
    pub plain_elements: BTreeMap<HudElement, Color>,
    /// Locked cells that are drawn plainly in one colour, by `(x, y)`.
    pub plain_cells: BTreeMap<(i32, i32), Color>,
    /// Locked cells that are drawn joined, by `(x, y)`. Those with the same number go together.
    pub joined_cells: BTreeMap<(i32, i32), usize>,
}

choice! {
    /// Something on the screen that a script can hide or fade as a whole.
    #[derive(PartialOrd, Ord)]
    #[non_exhaustive]
    pub enum HudElement as "element" {
        /// The piece in play.
        Piece = "piece",
        /// Its ghost.
        Ghost = "ghost",
        /// The pieces to come.
        Previews = "previews",
        /// The held piece.
        Hold = "hold",
        /// The locked cells.
        Stack = "stack",
        /// The board's walls, floor, background and grid.
        Well = "well",
    }
}

/// A colour, a short text or both, over one place of the board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HudCell {
    /// What fills the place, if anything does.
    pub color: Option<Color>,
    /// The colour's own opacity, in percent. It does not affect the text.
    pub alpha: u8,
    /// What is written in the middle. It may be empty.
    pub text: String,
    /// The opacity of the colour and the text together, in percent.
    pub opacity: u8,
}

/// A straight line on the board. Its ends are in hundredths of a cell, from the lower left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HudLine {
    /// The `(x, y)` of one end.
    pub from: (i32, i32),
    /// The `(x, y)` of the other.
    pub to: (i32, i32),
    /// Its colour.
    pub color: Color,
    /// The colour's own opacity, in percent.
    pub alpha: u8,
}

/// A bar that fills.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Meter {
    /// What it measures.
    pub label: String,
    /// From 0 to `max`.
    pub value: i64,
    /// At least 1.
    pub max: i64,
    /// The script's choice, if it made one.
    pub color: Option<Color>,
    /// The colour's own opacity, in percent.
    pub alpha: u8,
}

impl Hud {
    /// An element's opacity, from 0 to 100.
    pub fn opacity(&self, element: HudElement) -> u8 {
        self.element_opacities.get(&element).copied().unwrap_or(100)
    }

    /// The opacity of one preview, with that of all the previews taken into account.
    pub(crate) fn preview_opacity(&self, index: usize) -> u8 {
        let own = self.preview_opacities.get(&index).copied().unwrap_or(100);
        scale_opacity(own, self.opacity(HudElement::Previews))
    }

    /// How much of a place is covered by a colour drawn over it, in percent.
    pub(crate) fn cover(&self, pos: (i32, i32)) -> u8 {
        self.cells.get(&pos).map_or(0, HudCell::color_opacity)
    }
}

impl HudElement {
    /// Those that have cells of their own. The ghost has the piece's.
    pub(crate) const WITH_CELLS: [Self; 4] = [Self::Piece, Self::Previews, Self::Hold, Self::Stack];
}

impl HudCell {
    /// The opacity at which the colour is drawn, in percent; 0 if there is none.
    pub fn color_opacity(&self) -> u8 {
        match self.color {
            Some(_) => scale_opacity(self.alpha, self.opacity),
            None => 0,
        }
    }
}

impl HudLine {
    /// How many of a line's units make the side of a cell.
    pub const UNITS_PER_CELL: i32 = 100;
}

/// The product of two opacities in percent. It is rounded up, so that only 0 hides anything.
pub(crate) fn scale_opacity(opacity: u8, by: u8) -> u8 {
    (u32::from(opacity) * u32::from(by)).div_ceil(100) as u8
}

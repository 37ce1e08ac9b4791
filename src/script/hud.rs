//! What scripts add to the screen. It holds no pixels, so it shows in text reports too.

use std::collections::BTreeMap;

use crate::ruleset::Color;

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
    /// Outlines on places of the board, by `(x, y)`.
    pub marks: BTreeMap<(i32, i32), Color>,
    /// Locked cells that are less than 100% opaque, by `(x, y)`.
    pub opacities: BTreeMap<(i32, i32), u8>,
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
}

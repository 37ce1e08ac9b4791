//! Draws a [`View`](crate::View) as text or as pixels, without a window.

mod arena;
mod backdrop;
mod canvas;
mod chart;
mod effects;
mod effects_draw;
mod figures;
mod font;
mod format_counter;
mod hud_shapes;
#[cfg(test)]
mod hud_tests;
mod layout;
mod loss_text;
mod mark;
mod match_draw;
mod match_effects;
mod paint;
mod painter;
mod rect;
mod scene;
mod sheet;
mod side_panels;
mod silhouette;
mod sprite;
mod surface;
#[cfg(test)]
mod tests;
pub(crate) mod text;
mod text_hud;
mod text_layout;
mod theme;
mod tiles;
mod visibility;
mod well;

pub(crate) use arena::{MAX_FULL_BOARDS, lay_out_match};
pub use canvas::Canvas;
pub(crate) use chart::Chart;
pub use effects::Effects;
pub(crate) use figures::{FigureSheet, FigureText};
pub(crate) use font::{Face, FallbackFont};
pub(crate) use format_counter::format_counter;
pub(crate) use layout::{Layout, Unit};
pub(crate) use loss_text::loss_text;
pub use match_effects::MatchEffects;
pub use painter::Painter;
pub(crate) use rect::Rect;
pub(crate) use sheet::draw_sheet;
pub(crate) use text_layout::TextStyle;
pub(crate) use theme::Theme;
pub(crate) use well::danger_level;

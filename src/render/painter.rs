//! The [`Painter`]: a canvas, a theme, and the caches that last from one frame to the next.

use std::sync::Arc;

use foldhash::HashMap;

use super::backdrop::BackdropBoard;
use super::canvas::Canvas;
use super::effects::Effects;
use super::font::{Face, FallbackFont, Fonts};
use super::layout::Layout;
use super::paint::from_percent;
use super::rect::Rect;
use super::scene::Scene;
use super::sprite::{CellStyle, Sprite};
use super::text_layout::TextStyle;
use super::theme::{Finish, Pattern, Theme};
use super::visibility;
use crate::game::{PieceView, Tile, View};
use crate::script::HudElement;
use crate::source::Error;

/// Draws games as pixels, without a window. Keep one for many frames: the first is the slow one.
///
/// ```
/// use tetris::{Game, Painter, Ruleset};
///
/// let mut game = Game::new(&Ruleset::built_in("guideline")?, 7)?;
/// let mut png = Vec::new();
/// Painter::new(480, 360).draw(&game.view()).write_png(&mut png)?;
/// assert!(png.starts_with(b"\x89PNG"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Painter {
    /// What has been drawn for the next picture.
    pub(crate) scene: Scene,
    /// The last picture that was finished.
    picture: Canvas,
    /// Whether motion is reduced, so that nothing flashes and nothing moves but the game.
    pub(crate) reduced_motion: bool,
    /// Every line of text that has been drawn, for tests to read and clear.
    #[cfg(test)]
    pub(crate) drawn_text: Vec<String>,
    pub(super) theme: Theme,
    /// Whether wells have grid lines.
    pub(super) has_grid: bool,
    pub(super) fonts: Fonts,
    sprites: HashMap<CellStyle, Arc<Sprite>>,
    /// The games that the backdrop was drawn for, unless the size or the theme has changed since.
    pub(super) backdrop_boards: Option<Vec<BackdropBoard>>,
}

impl Painter {
    /// Cells with a smaller side than this, in pixels, have no grid lines between them.
    pub(super) const MIN_CELL_FOR_GRID_LINES: i32 = 5;

    /// A painter of pictures of this size, from 1 to 16,384 pixels either way.
    pub fn new(width: usize, height: usize) -> Self {
        let bounds = Scene::bounds_for(width, height);
        Self {
            scene: Scene::new(bounds),
            picture: Canvas::new(bounds),
            reduced_motion: false,
            #[cfg(test)]
            drawn_text: Vec::new(),
            theme: Theme::default(),
            has_grid: true,
            fonts: Fonts::new(),
            sprites: HashMap::default(),
            backdrop_boards: None,
        }
    }

    /// Draws in the built-in theme of this name.
    pub fn with_theme(mut self, name: &str) -> Result<Self, Error> {
        self.set_theme(&Theme::load(name, None)?);
        Ok(self)
    }

    /// Draws the board, with the previews, counters and HUD beside it.
    pub fn draw(&mut self, view: &View) -> &Canvas {
        self.draw_with(view, &Effects::default())
    }

    /// Like [`draw`](Self::draw), with flashes, trails and callouts.
    pub fn draw_with(&mut self, view: &View, effects: &Effects) -> &Canvas {
        self.draw_in(self.scene.bounds(), view, effects);
        self.finish()
    }

    /// Paints what has been drawn, and returns whether the picture has changed.
    pub(crate) fn paint_changes(&mut self) -> bool {
        self.scene.paint_changes(&mut self.picture)
    }

    /// The picture as it was last painted.
    pub(crate) fn picture(&self) -> &Canvas {
        &self.picture
    }

    /// Paints what has been drawn, and returns the picture.
    pub(crate) fn finish(&mut self) -> &Canvas {
        self.paint_changes();
        &self.picture
    }

    /// Like [`Self::draw_with`], with the game in a part of the picture. Returns where its parts are.
    pub(crate) fn draw_in(&mut self, bounds: Rect, view: &View, effects: &Effects) -> Layout {
        let layout = Layout::new(bounds, view);
        self.draw_backdrop(&[BackdropBoard::new(layout, view)]);
        self.draw_caption(&layout, view);
        self.draw_game(&layout, view, effects);
        layout
    }

    /// Draws all of a game that is not in the backdrop, but for its caption.
    pub(super) fn draw_game(&mut self, layout: &Layout, view: &View, effects: &Effects) {
        let well_opacity = visibility::of_element(view, HudElement::Well);
        if well_opacity < 1.0 {
            self.draw_empty_well(layout, well_opacity);
        }
        self.draw_effects_beneath(layout, view, effects);
        self.draw_well(layout, view);
        self.draw_garbage_meter(layout, view);
        if !layout.is_compact {
            self.draw_side_panels(layout, view);
        }
        self.draw_effects_above(layout, view, effects);
        self.draw_banners(layout, view);
    }

    /// Draws a board with nothing beside it, as large as fits in `rect`.
    pub(crate) fn board(&mut self, rect: Rect, view: &View) {
        let layout = Layout::new(self.scene.bounds(), view).with_well_in(rect, view);
        self.draw_empty_well(&layout, visibility::of_element(view, HudElement::Well));
        self.draw_well(&layout, view);
    }

    /// Starts a picture that is not of a game, with only the theme's background.
    pub(crate) fn clear(&mut self) {
        self.draw_backdrop(&[]);
    }

    /// Resizes the canvas, and returns whether its size changed.
    pub fn resize(&mut self, width: usize, height: usize) -> bool {
        let bounds = Scene::bounds_for(width, height);
        let changed = bounds != self.scene.bounds();
        if changed {
            self.scene = Scene::new(bounds);
            self.picture = Canvas::new(bounds);
            self.backdrop_boards = None;
            self.sprites.clear();
        }
        changed
    }

    pub(crate) fn theme(&self) -> &Theme {
        &self.theme
    }

    pub(crate) fn set_theme(&mut self, theme: &Theme) {
        if self.theme != *theme {
            self.theme = theme.clone();
            self.backdrop_boards = None;
        }
    }

    pub(crate) fn set_grid(&mut self, has_grid: bool) {
        if self.has_grid != has_grid {
            self.has_grid = has_grid;
            self.backdrop_boards = None;
        }
    }

    /// Whether any text so far would have looked better with a fallback font.
    pub(crate) fn has_drawn_bitmap_glyph(&self) -> bool {
        self.fonts.has_used_bitmap
    }

    pub(crate) fn set_fallback_font(&mut self, font: FallbackFont) {
        self.fonts.set_fallback(font);
        self.backdrop_boards = None;
    }

    /// Draws a cell to fill a square, but for a hairline between it and any that it is not joined
    /// to. `opacity` is used in place of the tile's own.
    pub(crate) fn draw_cell(&mut self, square: Rect, tile: &Tile, opacity: f32) {
        let style = self.cell_style(square, tile);
        self.draw_cell_in_style(square, tile.letter, style, opacity);
    }

    /// How a tile looks in this theme.
    pub(super) fn cell_style(&self, square: Rect, tile: &Tile) -> CellStyle {
        let size = Self::inside_grid_lines(square).w;
        let (color, pattern) = if tile.plain {
            (tile.color, Pattern::None)
        } else if tile.outline {
            (self.theme.text, Pattern::None)
        } else {
            self.theme.color_and_pattern(tile.letter, tile.color)
        };
        CellStyle {
            size: size.max(1),
            color,
            finish: if tile.plain {
                Finish::Flat
            } else {
                self.theme.finish
            },
            pattern,
            fixed: tile.fixed,
            joins: tile.joins,
            gap: square.w - size,
            outline: tile.outline,
        }
    }

    pub(super) fn draw_cell_in_style(
        &mut self,
        square: Rect,
        letter: char,
        style: CellStyle,
        opacity: f32,
    ) {
        /// The cache needs a limit, since scripts can give every cell a colour of its own.
        const MAX_SPRITES: usize = 512;
        if opacity <= 0.0 {
            return;
        }
        if self.sprites.len() > MAX_SPRITES {
            self.sprites.clear();
        }
        let square = Self::inside_grid_lines(square);
        let sprite = self
            .sprites
            .entry(style)
            .or_insert_with(|| Arc::new(Sprite::new(style)));
        sprite.draw(&mut self.scene, square.x, square.y, opacity);
        if style.pattern == Pattern::Letter && square.w >= 9 {
            let paint = style.pattern_color().alpha(0.7 * opacity);
            let text_style = TextStyle::new(Face::Bold, square.w * 2 / 3, paint).centered();
            self.draw_text(square, letter.encode_utf8(&mut [0; 4]), text_style);
        }
    }

    /// A cell's square without the grid lines along its top and left edges.
    pub(super) fn inside_grid_lines(square: Rect) -> Rect {
        let line = i32::from(square.w >= Self::MIN_CELL_FOR_GRID_LINES);
        Rect::new(
            square.x + line,
            square.y + line,
            square.w - line,
            square.h - line,
        )
    }

    /// Draws a piece in the middle of `rect`, with cells as large as fit, up to `max_cell_size`.
    pub(crate) fn draw_piece(
        &mut self,
        rect: Rect,
        piece: &PieceView,
        max_cell_size: i32,
        opacity: f32,
    ) {
        let xs = piece.tiles.iter().map(|tile| tile.x);
        let ys = piece.tiles.iter().map(|tile| tile.y);
        let min_x = xs.clone().min().unwrap_or(0);
        let min_y = ys.clone().min().unwrap_or(0);
        let columns = xs.max().unwrap_or(0) - min_x + 1;
        let rows = ys.max().unwrap_or(0) - min_y + 1;
        let size = max_cell_size
            .min(rect.w / columns)
            .min(rect.h / rows)
            .max(1);
        let rect = rect.centered(columns * size, rows * size);
        for tile in &piece.tiles {
            let x = rect.x + (tile.x - min_x) * size;
            let y = rect.bottom() - (tile.y - min_y + 1) * size;
            let opacity = opacity * from_percent(tile.opacity);
            self.draw_cell(Rect::new(x, y, size, size), tile, opacity);
        }
    }

    /// Draws an empty panel: a rounded rectangle with a faint border.
    pub(crate) fn draw_panel(&mut self, rect: Rect, radius: i32) {
        let border = self.theme.frame.alpha(0.18);
        self.scene.fill_rounded(rect, radius, self.theme.panel);
        self.scene.stroke_rounded(rect, radius, 1, border);
    }
}

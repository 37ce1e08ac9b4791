//! Draws the board: its walls, stack, ghost and piece, and the scripts' banners.

use super::paint::from_percent;
use super::theme::Pattern;
use super::{Face, Layout, Painter, Rect, TextStyle, visibility};
use crate::engine::Status;
use crate::game::{Tile, View};
use crate::ruleset::Color;
use crate::script::HudElement;

const GHOST_OPACITY: f32 = 0.3;

impl Painter {
    /// Draws the walls and all that is between them, over an empty well.
    pub(super) fn draw_well(&mut self, layout: &Layout, view: &View) {
        self.draw_walls(layout, view);
        for tile in &view.stack {
            if tile.opacity > 0 {
                self.draw_locked_tile(layout, view, tile);
            }
        }
        if let Some(piece) = &view.piece {
            if let Some(rows_below) = view.ghost
                && rows_below > 0
            {
                let opacity = GHOST_OPACITY * visibility::of_element(view, HudElement::Ghost);
                for tile in &piece.tiles {
                    let ghost = Tile {
                        y: tile.y - rows_below,
                        ..*tile
                    };
                    self.draw_tile(layout, view, &ghost, opacity * from_percent(tile.alpha));
                }
            }
            for tile in &piece.tiles {
                self.draw_tile(layout, view, tile, from_percent(tile.opacity));
            }
        }
        self.draw_hud_shapes(layout, view);
    }

    /// Draws a tile at its place. The theme's sign gives way to a script's text there, since
    /// neither could be read on top of the other.
    fn draw_tile(&mut self, layout: &Layout, view: &View, tile: &Tile, opacity: f32) {
        let square = layout.cell_rect(tile.x, tile.y);
        let mut style = self.cell_style(square, tile);
        if let Some(cell) = view.hud.cells.get(&(tile.x, tile.y))
            && !cell.text.is_empty()
        {
            style.pattern = Pattern::None;
        }
        self.draw_cell_in_style(square, tile.letter, style, opacity);
    }

    /// Draws the walls and the floor, in a colour that shows a high stack, a win or a loss.
    fn draw_walls(&mut self, layout: &Layout, view: &View) {
        let well = layout.well;
        let thickness = layout.wall_thickness;
        let danger = danger_level(view);
        let color = match view.status {
            Status::Playing => self.theme.frame.mix(self.theme.danger, 2.0 * danger),
            Status::Won => self.theme.win,
            Status::Lost | Status::Error => self.theme.danger,
        };
        let opacity = visibility::of_element(view, HudElement::Well);
        let paint = color.alpha(opacity);
        if danger > 0.0 && view.status == Status::Playing {
            let top_quarter = Rect {
                h: well.h / 4,
                ..well
            };
            self.scene
                .fill_gradient(top_quarter, self.theme.danger, 0.4 * danger * opacity, 0.0);
        }
        for x in [well.x - thickness, well.right() + 1] {
            let wall = Rect::new(x, well.y, thickness, well.h + 1);
            self.scene
                .fill_gradient(wall, paint, 0.35 + 0.65 * danger, 1.0);
        }
        let floor = Rect::new(
            well.x - thickness,
            well.bottom() + 1,
            well.w + 2 * thickness + 1,
            thickness,
        );
        self.scene.fill(floor, paint);
    }

    /// Draws a cell of the stack, greyed out if the game is lost.
    fn draw_locked_tile(&mut self, layout: &Layout, view: &View, tile: &Tile) {
        let opacity = from_percent(tile.opacity);
        if tile.clearing
            && let Some(progress) = view.clearing
        {
            self.draw_clearing_tile(layout, tile, progress);
        } else if view.status == Status::Lost {
            let greyed = Tile {
                color: tile.color.mix(Color::GREY, 0.75),
                ..*tile
            };
            self.draw_tile(layout, view, &greyed, 0.6 * opacity);
        } else {
            self.draw_tile(layout, view, tile, opacity);
        }
    }

    /// Draws a cell during the clear delay: a flash that shrinks or, with reduced motion, the cell
    /// dimmed.
    fn draw_clearing_tile(&mut self, layout: &Layout, tile: &Tile, progress: f32) {
        let square = layout.cell_rect(tile.x, tile.y);
        let opacity = from_percent(tile.opacity);
        if self.reduced_motion {
            self.draw_cell(square, tile, 0.45 * opacity);
            return;
        }
        let shrink = (layout.cell_size as f32 * 0.45 * progress * progress) as i32;
        let flash = Self::inside_grid_lines(square).inset(shrink, shrink);
        let paint = self.theme.text.alpha((1.0 - 0.6 * progress) * opacity);
        self.scene.fill_rounded(flash, layout.cell_size / 8, paint);
    }

    /// Draws the scripts' banners across the well, one under another.
    pub(super) fn draw_banners(&mut self, layout: &Layout, view: &View) {
        let Layout { unit, well, .. } = *layout;
        let banners = &view.hud.banners;
        let available_height = well.h.max(unit.pixels(14.0)) * 5 / 6;
        let height = unit
            .pixels(1.3)
            .min(available_height / banners.len().max(1) as i32);
        let max_width = (well.w - unit.pixels(0.4)).max(unit.pixels(9.0));
        let style = TextStyle::new(Face::Bold, height / 2, self.theme.text).centered();
        let fill = self.theme.panel.alpha(0.88);
        let border = self.theme.accent.alpha(0.6);
        for (index, banner) in (0..).zip(banners) {
            let line = Rect {
                y: well.y + well.h / 6 + index * height,
                h: height,
                ..well
            };
            let width = (self.text_width(banner, style) + height).min(max_width);
            let panel = line.centered(width, height * 9 / 10);
            self.scene.fill_rounded(panel, height / 4, fill);
            self.scene.stroke_rounded(panel, height / 4, 1, border);
            self.draw_text(panel.inset(height / 4, 0), banner, style);
        }
    }
}

/// How near the visible stack is to the top: 0 until it fills three quarters of the well, rising
/// to 1 when it fills all of it.
pub(crate) fn danger_level(view: &View) -> f32 {
    let visible = view
        .stack
        .iter()
        .filter(|tile| tile.opacity > 0 && !tile.clearing && !tile.fixed)
        .filter(|tile| view.hud.cover((tile.x, tile.y)) < 100);
    let height = visible.map(|tile| tile.y + 1).max().unwrap_or(0);
    (4.0 * height as f32 / view.height as f32 - 3.0).clamp(0.0, 1.0)
}

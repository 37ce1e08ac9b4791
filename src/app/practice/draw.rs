//! Draws the game, what lies over its board, and the line under it that says what is going on.

use super::hint::Hint;
use super::tools::{Tool, ToolKeys};
use super::{Practice, panel};
use crate::app::figures::Figures;
use crate::app::screen::Context;
use crate::app::{presentation, ui};
use crate::engine::{Pos, Status};
use crate::game::{Tile, View};
use crate::language::tr;
use crate::render::{Face, Layout, Painter, Rect, TextStyle, loss_text};
use crate::ruleset::Color;

/// The opacity of a piece that is only shown, by a hint or a fumen's page.
const SHOWN_PIECE_OPACITY: f32 = 0.45;

impl Practice {
    pub(super) fn draw_screen(&mut self, painter: &mut Painter, context: &Context) {
        let unit = ui::unit(painter);
        let keys = ToolKeys::new(&context.settings);
        let window = painter.scene.bounds();
        let mut area = window.centered(window.w.min(unit.pixels(44.0)), unit.pixels(25.0));
        let panel = area.cut_right(unit.pixels(panel::WIDTH + 0.6));
        let status_line = area
            .cut_bottom(unit.pixels(1.2))
            .moved(0, -unit.pixels(0.2));

        let view = View::clone(&self.editor.session.view());
        let view = presentation::for_player(view, self.editor.game().rules(), context);
        self.name.clone_from(&view.name);
        painter.reduced_motion = context.settings.reduced_motion;
        let layout = painter.draw_in(area, &view, &self.effects);
        self.layout = Some(layout);
        let figures = Figures {
            game: self.editor.game(),
            view: &view,
            tally: &self.editor.session.tally,
        };
        painter.draw_figures(
            area,
            &layout,
            &view,
            &figures.sheet(None, &context.settings),
        );
        self.draw_page_piece(painter, &layout);
        self.draw_hint(painter, &layout);
        self.draw_pointer(painter, &layout);

        // A notice is drawn in the same place.
        if context.notice.is_none() {
            let (status, color) = self.status(&view, &keys, context);
            let style = TextStyle::new(Face::Regular, unit.pixels(0.56), color).centered();
            painter.draw_text(status_line.inset(unit.pixels(0.3), 0), &status, style);
        }
        self.draw_panel(
            painter,
            panel.inset(unit.pixels(0.3), unit.pixels(0.3)),
            &keys,
        );
        if let Some(prompt) = &mut self.prompt {
            prompt.draw(painter, &self.editor.game().world);
        }
    }

    /// A tile as it looks at this level, if the rules' colours change with that.
    pub(super) fn in_level_color(&self, mut tile: Tile) -> Tile {
        let game = self.editor.game();
        if let Some(palette) = game.rules().tuning.display.palette_at(game.level()) {
            presentation::recolor(std::slice::from_mut(&mut tile), palette);
        }
        tile
    }

    /// Draws a faint cell with a border.
    fn draw_shown_tile(&self, painter: &mut Painter, layout: &Layout, tile: Tile, border: Color) {
        let square = layout.cell_rect(tile.x, tile.y);
        painter.draw_cell(square, &self.in_level_color(tile), SHOWN_PIECE_OPACITY);
        outline(painter, square, border);
    }

    fn draw_page_piece(&self, painter: &mut Painter, layout: &Layout) {
        let world = &self.editor.game().world;
        let page = self.editor.history.page();
        let Some(piece) = page.and_then(|page| page.piece(world)) else {
            return;
        };
        let geometry = &world.rules.geometry;
        let cell_type = match geometry.cell_type(piece.letter) {
            Ok(cell_type) => cell_type,
            Err(_) => geometry.plain_cell_type(),
        };
        let border = painter.theme().text;
        for place in piece.cells {
            self.draw_shown_tile(painter, layout, Tile::new(place, cell_type), border);
        }
    }

    fn hint(&self) -> Option<&Hint> {
        self.adviser.as_ref().map(|adviser| &adviser.hint)
    }

    fn draw_hint(&self, painter: &mut Painter, layout: &Layout) {
        let Some(Hint::Place { tiles, holds }) = self.hint() else {
            return;
        };
        let color = painter.theme().win;
        for &tile in tiles {
            self.draw_shown_tile(painter, layout, tile, color);
        }
        if *holds && let Some(hold) = layout.hold {
            let radius = layout.unit.pixels(0.3);
            let thickness = layout.unit.pixels(0.12);
            painter.scene.stroke_rounded(hold, radius, thickness, color);
        }
    }

    /// Marks the place that a click would paint.
    fn draw_pointer(&self, painter: &mut Painter, layout: &Layout) {
        if let Some((x, y)) = self
            .pointer
            .and_then(|pointer| self.place_on_board(pointer))
        {
            let color = painter.theme().muted;
            outline(painter, layout.cell_rect(x, y), color);
        }
    }

    /// The place at a pixel, as though the board went on for ever.
    pub(super) fn place_at(&self, (x, y): (i32, i32)) -> Option<Pos> {
        let Layout {
            well, cell_size, ..
        } = self.layout?;
        let column = (x - well.x).div_euclid(cell_size);
        let row = (well.bottom() - 1 - y).div_euclid(cell_size);
        Some((column, row))
    }

    /// The place at a pixel, if that is on the board. The hidden rows count.
    pub(super) fn place_on_board(&self, pixel: (i32, i32)) -> Option<Pos> {
        let board = self.editor.game().world.board.bits();
        self.place_at(pixel).filter(|&(x, y)| board.contains(x, y))
    }

    /// The one thing that the player most needs to know, and its colour.
    fn status(&self, view: &View, keys: &ToolKeys, context: &Context) -> (String, Color) {
        let theme = &context.theme;
        let undo = keys.label(Tool::Undo);
        let retry = keys.label(Tool::Retry);
        match (view.status, &view.loss, self.hint()) {
            (Status::Won, ..) => (tr!("practice-won", undo = undo, retry = retry), theme.win),
            (_, Some(loss), _) => {
                let reason = loss_text(loss);
                let text = tr!("practice-lost", reason = reason, undo = undo, retry = retry);
                (text, theme.danger)
            }
            (Status::Error, ..) => (tr!("practice-failed", undo = undo), theme.danger),
            (.., Some(Hint::Place { holds: true, .. })) => (tr!("practice-hint-hold"), theme.win),
            (.., Some(Hint::Thinking)) => (tr!("practice-hint-thinking"), theme.muted),
            (.., Some(Hint::Nothing)) if self.editor.game().world.in_control() => {
                (tr!("practice-hint-none"), theme.muted)
            }
            _ if self.editor.has_gravity() && self.editor.is_waiting() => {
                (tr!("practice-waiting"), theme.accent)
            }
            _ => (tr!("practice-mouse"), theme.muted),
        }
    }
}

fn outline(painter: &mut Painter, square: Rect, color: Color) {
    let thickness = (square.w / 12).max(1);
    let square = Rect::new(square.x + 1, square.y + 1, square.w - 1, square.h - 1);
    painter
        .scene
        .stroke_rounded(square, square.w / 8, thickness, color);
}

//! Draws what scripts put over the board: cells, marks and lines.

use super::paint::{Paint, from_percent};
use super::{Face, Layout, Painter, Rect, TextStyle};
use crate::game::View;
use crate::ruleset::Color;
use crate::script::{HudCell, HudLine};

impl Painter {
    pub(super) fn draw_hud_shapes(&mut self, layout: &Layout, view: &View) {
        let area = layout.board_area(view);
        for (&(x, y), cell) in &view.hud.cells {
            let square = layout.cell_rect(x, y);
            if square.y >= area.y {
                self.draw_hud_cell(square, cell);
            }
        }
        for (&(x, y), &color) in &view.hud.marks {
            let square = Self::inside_grid_lines(layout.cell_rect(x, y));
            let radius = layout.cell_size / 8;
            let thickness = (layout.cell_size / 12).max(1);
            self.scene.stroke_rounded(square, radius, thickness, color);
        }
        for line in &view.hud.lines {
            self.draw_hud_line(layout, area, line);
        }
    }

    /// Fills a whole square, so that nothing shows round the edge of an opaque colour, and writes
    /// its text in black or white, whichever shows on what is now there.
    fn draw_hud_cell(&mut self, square: Rect, cell: &HudCell) {
        let inside = Self::inside_grid_lines(square);
        if let Some(color) = cell.color {
            let opacity = from_percent(cell.color_opacity());
            let grid_color = color.mix(Color::BLACK, 0.25);
            let mut grid_lines = square;
            let top_line = grid_lines.cut_top(square.h - inside.h);
            let left_line = grid_lines.cut_left(square.w - inside.w);
            self.scene.fill(top_line, grid_color.alpha(opacity));
            self.scene.fill(left_line, grid_color.alpha(opacity));
            self.scene.fill(inside, color.alpha(opacity));
        }
        if !cell.text.is_empty() {
            let color = self.scene.color_in(inside).contrasting();
            let paint = color.alpha(from_percent(cell.opacity));
            self.draw_cell_text(inside.inset(inside.w / 16, 0), &cell.text, paint);
        }
    }

    /// Writes text as large as fits. It may be smaller than other text, since in so little room an
    /// ellipsis would leave nothing of it.
    fn draw_cell_text(&mut self, rect: Rect, text: &str, paint: Paint) {
        const MIN_SIZE: i32 = 6;
        let style_at = |size| TextStyle::new(Face::Bold, size, paint).centered();
        let full_size = rect.h * 3 / 4;
        let full_width = self.text_width(text, style_at(full_size)).max(1);
        let fitting_size = (full_size * rect.w / full_width).max(MIN_SIZE);
        self.draw_text(rect, text, style_at(full_size.min(fitting_size)));
    }

    fn draw_hud_line(&mut self, layout: &Layout, area: Rect, line: &HudLine) {
        let scale = layout.cell_size as f32 / HudLine::UNITS_PER_CELL as f32;
        // The extra half puts a corner in the middle of the grid lines that meet there.
        let left = layout.well.x as f32 + 0.5;
        let floor = layout.well.bottom() as f32 + 0.5;
        let ends =
            [line.from, line.to].map(|(x, y)| (left + x as f32 * scale, floor - y as f32 * scale));
        let thickness = (layout.cell_size as f32 / 10.0).max(1.0);
        let paint = line.color.alpha(from_percent(line.alpha));
        self.scene.stroke_line(ends, thickness, paint, area);
    }
}

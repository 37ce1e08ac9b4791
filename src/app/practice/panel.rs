//! The panel beside the board: the palette, a button for each tool, and the fumen's page.

use super::Practice;
use super::tools::{Tool, ToolKeys};
use crate::app::ui;
use crate::game::Tile;
use crate::language::{tr, word};
use crate::render::{Face, Painter, Rect, TextStyle};
use crate::source::printable;

/// The panel's width, in units.
pub(super) const WIDTH: f32 = 10.4;
const ROW_HEIGHT: f32 = 1.12;
/// The tools that have a row each, in their groups.
const GROUPS: [&[Tool]; 4] = [
    &[Tool::Queue, Tool::Hold, Tool::Clear],
    &[Tool::Undo, Tool::Redo, Tool::Retry, Tool::NewGame],
    &[Tool::Gravity, Tool::Hint],
    &[Tool::Paste, Tool::Copy, Tool::Save],
];

/// Something in the panel that the mouse works.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Target {
    Tool(Tool),
    /// A cell of the palette, by its index.
    Swatch(usize),
    Comment,
}

/// How a button looks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Look {
    Plain,
    UnderPointer,
    /// It turns something on and off, and that is on.
    On,
    Disabled,
}

/// Draws a button with its label at the left and its key at the right.
pub(super) fn draw_button(painter: &mut Painter, rect: Rect, label: &str, key: &str, look: Look) {
    let unit = ui::unit(painter);
    let theme = painter.theme().clone();
    let (background, text_color) = match look {
        Look::Plain => (theme.frame.alpha(0.1), theme.text.alpha(1.0)),
        Look::UnderPointer => (theme.frame.alpha(0.25), theme.text.alpha(1.0)),
        Look::On => (theme.accent.alpha(0.3), theme.text.alpha(1.0)),
        Look::Disabled => (theme.frame.alpha(0.04), theme.muted.alpha(0.6)),
    };
    let button = rect.inset(0, unit.pixels(0.05));
    painter
        .scene
        .fill_rounded(button, unit.pixels(0.24), background);
    let mut inside = button.inset(unit.pixels(0.15), unit.pixels(0.12));
    if !key.is_empty() {
        let style = TextStyle::new(Face::Bold, unit.pixels(0.48), text_color).centered();
        let width = painter.text_width(key, style) + unit.pixels(0.4);
        let keycap = inside.cut_right(width.max(unit.pixels(1.1)).min(inside.w / 2));
        let keycap_color = theme.frame.alpha(0.16);
        painter
            .scene
            .fill_rounded(keycap, unit.pixels(0.18), keycap_color);
        painter.draw_text(keycap, key, style);
    }
    let style = TextStyle::new(Face::Regular, unit.pixels(0.58), text_color);
    painter.draw_text(inside.inset(unit.pixels(0.2), 0), label, style);
}

impl Practice {
    /// Draws the panel, and notes where its targets are.
    pub(super) fn draw_panel(&mut self, painter: &mut Painter, rect: Rect, keys: &ToolKeys) {
        let unit = ui::unit(painter);
        let row_height = unit.pixels(ROW_HEIGHT);
        let gap = unit.pixels(0.25);
        self.targets.clear();
        painter.draw_panel(rect, unit.pixels(0.4));
        let mut area = rect.inset(unit.pixels(0.35), unit.pixels(0.3));

        let mut header = area.cut_top(row_height);
        self.draw_tool(
            painter,
            header.cut_right(unit.pixels(5.2)),
            Tool::Leave,
            keys,
        );
        let style = TextStyle::new(Face::Bold, unit.pixels(0.72), painter.theme().text);
        painter.draw_text(header.inset(gap, 0), &tr!("practice-name"), style);
        area.cut_top(gap);
        self.draw_palette(painter, area.cut_top(unit.pixels(2.0)));
        self.draw_tool(painter, area.cut_top(row_height), Tool::NextCell, keys);
        for group in GROUPS {
            for &tool in group {
                self.draw_tool(painter, area.cut_top(row_height), tool, keys);
            }
            area.cut_top(gap);
        }
        self.draw_page(painter, area, keys);
    }

    fn draw_tool(&mut self, painter: &mut Painter, rect: Rect, tool: Tool, keys: &ToolKeys) {
        let is_on = match tool {
            Tool::Gravity => self.editor.has_gravity(),
            Tool::Hint => self.adviser.is_some(),
            _ => false,
        };
        let look = if !self.can_use(tool) {
            Look::Disabled
        } else if is_on {
            Look::On
        } else if self.pointer.is_some_and(|pointer| rect.contains(pointer)) {
            Look::UnderPointer
        } else {
            Look::Plain
        };
        let label = if is_on {
            word("practice-on", tool.name())
        } else {
            word("practice-tool", tool.name())
        };
        draw_button(painter, rect, &label, &keys.label(tool), look);
        self.targets.push((rect, Target::Tool(tool)));
    }

    /// Draws the cells to paint with, as large as fit.
    fn draw_palette(&mut self, painter: &mut Painter, rect: Rect) {
        let theme = painter.theme().clone();
        let count = self.brush.palette.len() as i32;
        let fits = |size: &i32| (rect.w / size) * (rect.h / size) >= count;
        let size = (1..=rect.h).rfind(fits).unwrap_or(1);
        let count_over = |divisor: i32| (count + divisor - 1) / divisor;
        let rows = count_over((rect.w / size).max(1));
        // The rows are made as nearly equal as they can be.
        let columns = count_over(rows);
        let grid = rect.centered(columns * size, rows * size);
        for (index, tile) in self.brush.palette.iter().enumerate() {
            let x = grid.x + index as i32 % columns * size;
            let y = grid.y + index as i32 / columns * size;
            let slot = Rect::new(x, y, size, size);
            let square = slot.inset(size / 7, size / 7);
            match tile {
                Some(tile) => self.draw_swatch(painter, square, *tile),
                None => {
                    painter.scene.stroke_rounded(square, 0, 1, theme.muted);
                    let style = TextStyle::new(Face::Regular, square.h * 3 / 4, theme.muted);
                    painter.draw_text(square, "×", style.centered());
                }
            }
            if index == self.brush.selected {
                let thickness = (size / 12).max(1);
                painter
                    .scene
                    .stroke_rounded(slot, size / 6, thickness, theme.text);
            }
            self.targets.push((slot, Target::Swatch(index)));
        }
    }

    /// Draws a cell of the palette, with its letter if another has the same colour.
    fn draw_swatch(&self, painter: &mut Painter, square: Rect, tile: Tile) {
        let tile = self.in_level_color(tile);
        painter.draw_cell(square, &tile, 1.0);
        let mut others = self.brush.palette.iter().flatten();
        let looks_alike = |other: &Tile| {
            other.letter != tile.letter && self.in_level_color(*other).color == tile.color
        };
        if others.any(looks_alike) {
            let style = TextStyle::new(Face::Bold, square.h * 2 / 3, painter.theme().well);
            painter.draw_text(square, &tile.letter.to_string(), style.centered());
        }
    }

    /// Draws the buttons that turn a fumen's pages, and the open page's comment.
    fn draw_page(&mut self, painter: &mut Painter, mut area: Rect, keys: &ToolKeys) {
        let Some(page) = self.editor.history.page().cloned() else {
            return;
        };
        let unit = ui::unit(painter);
        let theme = painter.theme().clone();
        if page.pages.len() > 1 {
            let mut row = area.cut_top(unit.pixels(ROW_HEIGHT));
            let width = unit.pixels(2.7);
            self.draw_tool(painter, row.cut_left(width), Tool::PreviousPage, keys);
            self.draw_tool(painter, row.cut_right(width), Tool::NextPage, keys);
            let number = tr!(
                "practice-page",
                page = page.index + 1,
                pages = page.pages.len()
            );
            let style = TextStyle::new(Face::Bold, unit.pixels(0.54), theme.text).centered();
            painter.draw_text(row, &number, style);
        }
        let area = area.inset(unit.pixels(0.2), unit.pixels(0.1));
        let style = TextStyle::new(Face::Regular, unit.pixels(0.54), theme.text);
        let paragraphs: Vec<_> = page.comment().lines().map(printable).collect();
        let comment = paragraphs.join("\n");
        let lines = painter.wrap(&comment, area.w, style);
        let room = (area.h / style.line_height()) as usize;
        self.comment_scroll = self.comment_scroll.min(lines.len().saturating_sub(room));
        painter.draw_paragraph(area, &lines[self.comment_scroll..].join("\n"), style);
        self.targets.push((area, Target::Comment));
    }
}

//! Drawing the menu.

use super::catalog::{CatalogEntry, Selection};
use super::{Column, LINKS, Menu, RotationOption};
use crate::app::ui::{self, ListWidget, Row, RowKind};
use crate::engine::Pose;
use crate::game::{PieceView, Tile};
use crate::render::{Face, Painter, Rect, TextStyle};
use crate::ruleset::{CellType, Color, Ruleset, State};

const LIST_HINTS: &[(&str, &str)] = &[
    ("↑ ↓", "choose"),
    ("← →", "change"),
    ("Tab", "next list"),
    ("Enter", "play"),
];
const OPTION_HINTS: &[(&str, &str)] = &[
    ("← →", "change, or type a value"),
    ("Tab", "next list"),
    ("Enter", "play"),
];

/// The program's name, drawn in the theme's cells. Each letter picks one of `LOGO_COLORS`.
const LOGO: [&str; 5] = [
    "ZZZ.LLL.OOO.SS..I.TTT",
    ".Z..L....O..S.S.I.T..",
    ".Z..LL...O..SS..I.TTT",
    ".Z..L....O..S.S.I...T",
    ".Z..LLL..O..S.S.I.TTT",
];
const LOGO_COLORS: [(char, Color); 6] = [
    ('Z', Color(0xf0, 0x4a, 0x5e)),
    ('L', Color(0xf7, 0x93, 0x2e)),
    ('O', Color(0xf5, 0xd1, 0x30)),
    ('S', Color(0x52, 0xd0, 0x5c)),
    ('I', Color(0x35, 0xcd, 0xee)),
    ('T', Color(0xb0, 0x5c, 0xe6)),
];

impl Menu {
    pub(super) fn draw_page(&mut self, painter: &mut Painter) {
        let hints = if self.focused_option().is_some() {
            OPTION_HINTS
        } else {
            LIST_HINTS
        };
        let (mut header, mut body) = ui::page(painter, "", hints);
        let unit = ui::unit(painter);
        draw_logo(
            painter,
            header.moved(0, -unit.pixels(0.15)),
            unit.pixels(0.42),
        );
        let links = header.cut_right(unit.pixels(4.2) * LINKS.len() as i32);
        let links = links.centered(links.w, ListWidget::row_height(unit));
        self.draw_list(painter, links, Column::Links);
        for (column, heading) in [(Column::Rulesets, "GAME"), (Column::Modes, "MODE")] {
            let inside = ui::section(painter, body.cut_left(unit.pixels(7.6)), heading);
            self.draw_list(painter, inside, column);
            body.cut_left(unit.pixels(0.4));
        }
        let has_room_for_demo = body.w > unit.pixels(23.0);
        if has_room_for_demo && let Some(Ok(demo)) = &self.preview {
            let column = body.cut_right(body.w * 2 / 5);
            let board = column.inset(unit.pixels(0.3), 0).moved(unit.pixels(0.3), 0);
            painter.board(board, &demo.view);
        }
        painter.draw_panel(body, unit.pixels(0.4));
        self.draw_details(painter, body.inset(unit.pixels(0.8), unit.pixels(0.6)));
    }

    fn draw_list(&mut self, painter: &mut Painter, rect: Rect, column: Column) {
        let rows = self.rows(column);
        let has_focus = self.focus == column;
        self.lists[column as usize].draw(painter, rect, ui::unit(painter), &rows, has_focus);
    }

    pub(super) fn rows(&self, column: Column) -> Vec<Row> {
        match column {
            Column::Rulesets => self.ruleset_rows(),
            Column::Modes => self.mode_rows(),
            Column::Options => self.option_rows(),
            Column::Links => LINKS
                .iter()
                .map(|link| Row::new(RowKind::Button, link.label, ""))
                .collect(),
        }
    }

    fn ruleset_rows(&self) -> Vec<Row> {
        let mut rows = Vec::new();
        for (ruleset, entry) in self.catalog.rulesets.iter().enumerate() {
            let selection = Selection {
                ruleset,
                mode: None,
            };
            let row = if !entry.is_readable() || self.catalog.is_unplayable(selection) {
                broken_row(entry)
            } else {
                Row::new(RowKind::Plain, &entry.title.name, "")
            };
            rows.push(row);
        }
        rows
    }

    /// The modes, with those that do not go with the selected ruleset disabled.
    fn mode_rows(&self) -> Vec<Row> {
        let mut rows = vec![Row::new(RowKind::Plain, "Standard", "")];
        for (mode, entry) in self.catalog.modes.iter().enumerate() {
            let selection = Selection {
                mode: Some(mode),
                ..self.selection()
            };
            let row = if !entry.is_readable() {
                broken_row(entry)
            } else if self.catalog.is_unplayable(selection) {
                Row::new(RowKind::Disabled, &entry.title.name, "")
            } else {
                Row::new(RowKind::Plain, &entry.title.name, "")
            };
            rows.push(row);
        }
        rows
    }

    fn option_rows(&self) -> Vec<Row> {
        let play = match self.preview {
            Some(Ok(_)) => Row::new(RowKind::Button, "▶  Play", "Enter"),
            _ => Row::new(RowKind::Disabled, "Cannot be played", ""),
        };
        let mut rows = vec![play, Row::new(RowKind::Button, "Practice", "")];
        if self.is_match {
            for (label, value) in self.match_options.rows() {
                rows.push(Row::new(RowKind::Adjustable, label, value));
            }
        }
        for option in &self.options {
            rows.push(Row::new(RowKind::Adjustable, &option.label, &option.text));
        }
        if self.offers_rotation {
            let text = self.rotation.text();
            rows.push(Row::new(RowKind::Adjustable, RotationOption::LABEL, text));
        }
        rows
    }

    /// Draws the panel about the selected game: its titles, its pieces or its error, and its
    /// options.
    fn draw_details(&mut self, painter: &mut Painter, mut area: Rect) {
        let unit = ui::unit(painter);
        let visible_rows = self.row_count(Column::Options).clamp(2, 6) as i32;
        let options = area.cut_bottom(visible_rows * ListWidget::row_height(unit));
        self.draw_list(painter, options, Column::Options);
        area.cut_bottom(unit.pixels(0.4));
        self.draw_titles(painter, &mut area);
        match &self.preview {
            Some(Ok(demo)) => draw_rules(painter, area, &demo.rules),
            Some(Err(error)) => ui::error(painter, area, error),
            None => {}
        }
    }

    /// Draws the name and description of the selected ruleset, rotation system and mode, and cuts
    /// the space that they take from the top of `area`.
    fn draw_titles(&self, painter: &mut Painter, area: &mut Rect) {
        let unit = ui::unit(painter);
        let theme = painter.theme();
        let ruleset_style = TextStyle::new(Face::Display, unit.pixels(1.2), theme.text);
        let mode_style = TextStyle::new(Face::Display, unit.pixels(0.85), theme.accent);
        let about_style = TextStyle::new(Face::Regular, unit.pixels(0.56), theme.muted);

        let selection = self.selection();
        let ruleset = self.catalog.rulesets.get(selection.ruleset);
        let mode = selection.mode.map(|index| &self.catalog.modes[index]);
        let rotation = self.rotation.chosen();
        let about_lines = if mode.is_some() || rotation.is_some() {
            2
        } else {
            4
        };
        for (title, style) in [
            (ruleset.map(|entry| &entry.title), ruleset_style),
            (rotation.map(|system| &system.title), mode_style),
            (mode.map(|entry| &entry.title), mode_style),
        ] {
            let Some(title) = title else { continue };
            painter.draw_text(area.cut_top(style.line_height()), &title.name, style);
            let about = Rect {
                h: about_lines * about_style.line_height(),
                ..*area
            };
            let used_height = painter.draw_paragraph(about, &title.about, about_style);
            area.cut_top(used_height + unit.pixels(0.4));
        }
    }
}

fn broken_row(entry: &CatalogEntry) -> Row {
    Row::new(RowKind::Error, &entry.title.name, "broken")
}

fn draw_logo(painter: &mut Painter, rect: Rect, cell_size: i32) {
    let top = rect.centered(rect.w, cell_size * LOGO.len() as i32).y;
    let top_left_cell = Rect::new(rect.x, top, cell_size, cell_size);
    for (y, row) in (0..).zip(LOGO) {
        for (x, letter) in (0..).zip(row.chars()) {
            if let Some(&(_, color)) = LOGO_COLORS.iter().find(|(key, _)| *key == letter) {
                let tile = Tile::new((x, y), &CellType::plain(letter, color));
                let cell = top_left_cell.moved(x * cell_size, y * cell_size);
                painter.draw_cell(cell, &tile, 1.0);
            }
        }
    }
}

/// Draws a ruleset's pieces, above a summary of its rules.
fn draw_rules(painter: &mut Painter, mut area: Rect, rules: &Ruleset) {
    let unit = ui::unit(painter);
    let theme = painter.theme();
    let style = TextStyle::new(Face::Regular, unit.pixels(0.5), theme.muted).centered();
    let background = theme.frame.alpha(0.05);
    painter.draw_text(area.cut_bottom(unit.pixels(1.0)), &summarize(rules), style);
    painter
        .canvas
        .fill_rounded(area, unit.pixels(0.3), background);
    draw_pieces(
        painter,
        area.inset(unit.pixels(0.3), unit.pixels(0.3)),
        rules,
    );
}

/// The main facts about a ruleset in one line, as in `10 × 20  ·  5 next  ·  hold`.
fn summarize(rules: &Ruleset) -> String {
    let mut facts = vec![
        format!("{} × {}", rules.geometry.width, rules.geometry.height),
        format!("{} next", rules.tuning.queue.previews.0),
    ];
    if rules.tuning.hold.enabled {
        facts.push("hold".to_owned());
    }
    if rules.tuning.handling.fixed {
        facts.push("its own handling".to_owned());
    }
    facts.join("  ·  ")
}

/// Draws the pieces that the randomiser deals, in whichever grid shows them largest.
fn draw_pieces(painter: &mut Painter, rect: Rect, rules: &Ruleset) {
    const SPAWN_POSE: Pose = Pose {
        x: 0,
        y: 0,
        state: State::Spawn,
    };
    let geometry = &rules.geometry;
    let dealt = &rules.tuning.randomizer_rules.pieces;
    let kinds: Vec<_> = geometry
        .kinds()
        .filter(|kind| dealt.is_empty() || dealt.contains(kind))
        .collect();
    let mut widest = 1;
    let mut tallest = 1;
    for &kind in &kinds {
        let shape = &geometry[kind].states[0];
        widest = shape.width.max(widest);
        tallest = shape.height.max(tallest);
    }

    let max_cell_size = ui::unit(painter).pixels(0.7);
    let rows_for = |columns: usize| kinds.len().div_ceil(columns);
    let cell_size_for = |columns: usize| {
        let slot = rect.slot(0, columns, rows_for(columns));
        (slot.w / (widest + 1))
            .min(slot.h / (tallest + 1))
            .min(max_cell_size)
    };
    let best_columns = (1..=kinds.len())
        .max_by_key(|&columns| cell_size_for(columns))
        .unwrap_or(1);
    // Keep the number of rows, but even out their lengths.
    let columns = kinds.len().div_ceil(rows_for(best_columns));
    let rows = rows_for(columns);
    let cell_size = cell_size_for(columns);

    let grid_height = rect.h.min(rows as i32 * cell_size * (tallest + 2));
    let grid = rect.centered(rect.w, grid_height);
    for (row, row_kinds) in kinds.chunks(columns).enumerate() {
        let line = grid.slot(row, 1, rows);
        let line = line.centered(line.w * row_kinds.len() as i32 / columns as i32, line.h);
        for (index, &kind) in row_kinds.iter().enumerate() {
            let piece = PieceView::new(geometry, &kind.into(), SPAWN_POSE);
            painter.draw_piece(line.slot(index, row_kinds.len(), 1), &piece, cell_size, 1.0);
        }
    }
}

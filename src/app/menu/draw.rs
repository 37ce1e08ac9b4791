//! Drawing the menu's page and its lists.

use super::catalog::{CatalogEntry, Selection};
use super::chosen::Problem;
use super::listing::Line;
use super::{Column, LINKS, Menu};
use crate::app::screen::Context;
use crate::app::ui::{self, ListWidget, Row, RowKind};
use crate::app::{presentation, wording};
use crate::game::Tile;
use crate::language::tr;
use crate::render::{Painter, Rect};
use crate::ruleset::{CellType, Color};
use crate::source::printable;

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
    pub(super) fn draw_page(&mut self, painter: &mut Painter, context: &Context) {
        let hints = self.hints();
        let hints: Vec<_> = hints.iter().map(|(key, does)| (*key, &**does)).collect();
        let (mut header, mut body) = ui::page(painter, "", &hints);
        let unit = ui::unit(painter);
        draw_logo(
            painter,
            header.moved(0, -unit.pixels(0.15)),
            unit.pixels(0.42),
        );
        let links = header.cut_right(unit.pixels(4.2) * LINKS.len() as i32);
        let links = links.centered(links.w, ListWidget::row_height(unit));
        self.draw_list(painter, links, Column::Links, context);
        for (column, heading) in [
            (Column::Rulesets, tr!("menu-games")),
            (Column::Modes, tr!("menu-modes")),
        ] {
            let inside = ui::section(painter, body.cut_left(unit.pixels(7.6)), &heading);
            self.draw_list(painter, inside, column, context);
            body.cut_left(unit.pixels(0.4));
        }
        let has_room_for_demo = body.w > unit.pixels(23.0) && self.shown_error().is_none();
        let demo = self.chosen.as_ref().and_then(|chosen| chosen.demo.as_ref());
        if has_room_for_demo && let Some(demo) = demo {
            let column = body.cut_right(body.w * 2 / 5);
            let board = column.inset(unit.pixels(0.3), 0).moved(unit.pixels(0.3), 0);
            let view = presentation::for_player(demo.view.clone(), &demo.rules, context);
            painter.board(board, &view);
        }
        painter.draw_panel(body, unit.pixels(0.4));
        let inside = body.inset(unit.pixels(0.8), unit.pixels(0.6));
        self.draw_details(painter, inside, context);
    }

    /// Each key that is of use now, with what it does.
    fn hints(&self) -> Vec<(&'static str, String)> {
        let mut hints = if self.focused_option().is_some() {
            vec![
                ("← →", tr!("menu-hint-adjust")),
                ("Delete", tr!("menu-hint-reset")),
            ]
        } else {
            vec![
                ("↑ ↓", tr!("menu-hint-choose")),
                ("← →", tr!("menu-hint-change")),
            ]
        };
        hints.push(("Tab", tr!("menu-hint-next")));
        hints.extend(match self.problem() {
            _ if self.focus == Column::Links => Some(("Enter", tr!("menu-hint-open"))),
            Some(Problem::Rules(_)) => Some(("F3", tr!("menu-hint-details"))),
            Some(Problem::Option(_)) => None,
            None if self.is_on_practice() => Some(("Enter", tr!("menu-hint-practice"))),
            None => Some(("Enter", tr!("menu-hint-play"))),
        });
        hints
    }

    pub(super) fn draw_list(
        &mut self,
        painter: &mut Painter,
        rect: Rect,
        column: Column,
        context: &Context,
    ) {
        let rows = self.rows(column, context);
        let has_focus = self.focus == column;
        self.lists[column as usize].draw(painter, rect, ui::unit(painter), &rows, has_focus);
    }

    pub(super) fn rows(&self, column: Column, context: &Context) -> Vec<Row> {
        let row_of_line = |line: &Line| match line {
            Line::Heading(Some(group)) => {
                let group = wording::translate_stored(&printable(group), context);
                Row::new(RowKind::Heading, group, "")
            }
            Line::Heading(None) => Row::new(RowKind::Heading, tr!("menu-ungrouped"), ""),
            Line::NoMode => Row::new(RowKind::Plain, tr!("menu-no-mode"), ""),
            Line::Entry(index) if column == Column::Modes => self.mode_row(*index, context),
            Line::Entry(index) => self.ruleset_row(*index, context),
        };
        match column {
            Column::Rulesets | Column::Modes => {
                self.lines(column).iter().map(row_of_line).collect()
            }
            Column::Options => self.option_rows(context),
            Column::Links => LINKS
                .iter()
                .map(|link| Row::new(RowKind::Button, (link.label)(), ""))
                .collect(),
        }
    }

    fn ruleset_row(&self, ruleset: usize, context: &Context) -> Row {
        let entry = &self.catalog.rulesets[ruleset];
        let selection = Selection {
            ruleset,
            mode: None,
        };
        if !entry.is_readable() || self.catalog.is_unplayable(selection) {
            return broken_row(entry, context);
        }
        Row::new(RowKind::Plain, entry.name(context), "")
    }

    /// A mode that does not go with the selected ruleset is disabled.
    fn mode_row(&self, mode: usize, context: &Context) -> Row {
        let entry = &self.catalog.modes[mode];
        let selection = Selection {
            mode: Some(mode),
            ..self.selection()
        };
        if !entry.is_readable() {
            broken_row(entry, context)
        } else if self.catalog.is_unplayable(selection) {
            Row::new(RowKind::Disabled, entry.name(context), "")
        } else {
            Row::new(RowKind::Plain, entry.name(context), "")
        }
    }

    fn option_rows(&self, context: &Context) -> Vec<Row> {
        let (kind, shortcut) = match self.problem() {
            None => (RowKind::Button, "Enter"),
            Some(_) => (RowKind::Disabled, ""),
        };
        let mut rows = vec![
            Row::new(kind, tr!("menu-play"), shortcut),
            Row::new(kind, tr!("menu-practice"), ""),
        ];
        if let Some(chosen) = &self.chosen {
            rows.extend(chosen.options.rows(context));
        }
        rows
    }
}

fn broken_row(entry: &CatalogEntry, context: &Context) -> Row {
    Row::new(RowKind::Error, entry.name(context), tr!("menu-broken"))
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

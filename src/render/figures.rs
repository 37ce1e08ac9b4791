//! Draws a game's live figures: under the previews or, where the window is wide enough, in columns
//! of their own.

use super::side_panels::METER_HEIGHT;
use super::{Face, Layout, Painter, Rect, TextStyle, Unit};
use crate::game::{PieceView, View};
use crate::ruleset::Color;

// Sizes in units.
const LEADING_HEIGHT: f32 = 2.1;
const LINE_HEIGHT: f32 = 0.85;
const GROUP_GAP: f32 = 0.4;
const COLUMN_GAP: f32 = 0.6;
const MIN_COLUMN_WIDTH: f32 = 3.95;
const MAX_COLUMN_WIDTH: f32 = 6.0;

/// One figure, as it is shown.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FigureText {
    pub label: String,
    pub value: String,
    /// Whether the value is good news or bad, if it is either.
    pub is_good: Option<bool>,
}

/// All of a game's figures.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct FigureSheet {
    /// Those that are drawn large.
    pub leading: Vec<FigureText>,
    /// Those that take a line each.
    pub others: Vec<FigureText>,
    /// The heading of the section times, and a line for each.
    pub sections: Option<(String, Vec<FigureText>)>,
    pub piece_counts: Vec<(PieceView, u64)>,
}

/// Some figures that stay together in one column.
#[derive(Clone, Copy)]
enum Group<'a> {
    Leading(&'a [FigureText]),
    Lines(&'a [FigureText]),
    Table(&'a str, &'a [FigureText]),
    Pieces(&'a [(PieceView, u64)]),
}

impl Group<'_> {
    /// In units.
    fn height(self) -> f32 {
        match self {
            Self::Leading(figures) => LEADING_HEIGHT * figures.len() as f32,
            Self::Lines(figures) => LINE_HEIGHT * figures.len() as f32,
            Self::Table(_, figures) => LINE_HEIGHT * (figures.len() + 1) as f32,
            Self::Pieces(counts) => 1.5 * LINE_HEIGHT * counts.len() as f32,
        }
    }
}

fn total_height(groups: &[Group]) -> f32 {
    groups.iter().map(|group| group.height() + GROUP_GAP).sum()
}

impl FigureSheet {
    /// The groups of single figures, and those of tables. None is empty.
    fn groups(&self) -> [Vec<Group<'_>>; 2] {
        let mut singles = vec![Group::Leading(&self.leading), Group::Lines(&self.others)];
        let mut tables = vec![Group::Pieces(&self.piece_counts)];
        if let Some((heading, sections)) = &self.sections {
            tables.push(Group::Table(heading, sections));
        }
        singles.retain(|group| group.height() > 0.0);
        tables.retain(|group| group.height() > 0.0);
        [singles, tables]
    }
}

impl Painter {
    /// Draws the figures of the game that has this layout. They keep within `bounds`.
    pub(crate) fn draw_figures(
        &mut self,
        bounds: Rect,
        layout: &Layout,
        view: &View,
        sheet: &FigureSheet,
    ) {
        if layout.is_compact {
            return;
        }
        let unit = layout.unit;
        let mut under_previews = layout.meters;
        under_previews.cut_bottom(unit.pixels(METER_HEIGHT * view.hud.meters.len() as f32));
        let [mut singles, tables] = sheet.groups();
        let Some([outer_left, outer_right]) = outer_columns(bounds, layout) else {
            singles.extend(tables);
            return self.draw_groups(under_previews, unit, &singles);
        };
        self.draw_groups(outer_left, unit, &tables);
        let fits =
            |groups: &[Group]| unit.pixels(total_height(groups) - GROUP_GAP) <= under_previews.h;
        let fitting = (0..=singles.len()).rfind(|&count| fits(&singles[..count]));
        let (near, far) = singles.split_at(fitting.unwrap_or(0));
        self.draw_groups(under_previews, unit, near);
        self.draw_groups(outer_right, unit, far);
    }

    /// Draws groups from the top of a column, all made smaller if they would not fit.
    fn draw_groups(&mut self, mut column: Rect, unit: Unit, groups: &[Group]) {
        let needed = unit.pixels(total_height(groups) - GROUP_GAP);
        let unit = unit.scaled((column.h as f32 / needed as f32).min(1.0));
        for &group in groups {
            let mut area = column.cut_top(unit.pixels(group.height()));
            column.cut_top(unit.pixels(GROUP_GAP));
            match group {
                Group::Leading(figures) => self.draw_leading_figures(area, unit, figures),
                Group::Lines(figures) => self.draw_figure_lines(area, unit, figures),
                Group::Table(heading, figures) => {
                    let line = area.cut_top(unit.pixels(LINE_HEIGHT));
                    self.draw_figure_heading(line, unit, heading);
                    self.draw_figure_lines(area, unit, figures);
                }
                Group::Pieces(counts) => self.draw_piece_counts(area, unit, counts),
            }
        }
    }

    fn draw_figure_heading(&mut self, line: Rect, unit: Unit, heading: &str) {
        let style = TextStyle::new(Face::Bold, unit.pixels(0.44), self.theme.muted).spaced();
        self.draw_text(line, &heading.to_uppercase(), style);
    }

    fn draw_leading_figures(&mut self, area: Rect, unit: Unit, figures: &[FigureText]) {
        for (index, figure) in figures.iter().enumerate() {
            let mut slot = area.slot(index, 1, figures.len());
            self.draw_figure_heading(slot.cut_top(unit.pixels(0.7)), unit, &figure.label);
            let style = TextStyle::new(Face::Display, unit.pixels(1.15), self.color_of(figure));
            self.draw_running_figure(slot, &figure.value, style);
        }
    }

    fn draw_figure_lines(&mut self, area: Rect, unit: Unit, figures: &[FigureText]) {
        let label_style = TextStyle::new(Face::Regular, unit.pixels(0.5), self.theme.muted);
        for (index, figure) in figures.iter().enumerate() {
            let mut line = area.slot(index, 1, figures.len());
            let style = TextStyle::new(Face::Bold, unit.pixels(0.56), self.color_of(figure));
            let width = self.text_width(&figure.value, style).min(line.w * 2 / 3);
            self.draw_running_figure(line.cut_right(width), &figure.value, style);
            line.cut_right(unit.pixels(0.1));
            self.draw_text(line, &figure.label, label_style);
        }
    }

    fn draw_piece_counts(&mut self, area: Rect, unit: Unit, counts: &[(PieceView, u64)]) {
        let style = TextStyle::new(Face::Bold, unit.pixels(0.62), self.theme.text).right_aligned();
        for (index, (piece, count)) in counts.iter().enumerate() {
            let mut line = area.slot(index, 1, counts.len());
            let picture = line.cut_left(line.w / 2).inset(0, line.h / 10);
            self.draw_piece(picture, piece, unit.pixels(0.5), 1.0);
            line.cut_right(line.w / 4);
            self.draw_text(line, &count.to_string(), style);
        }
    }

    fn color_of(&self, figure: &FigureText) -> Color {
        match figure.is_good {
            Some(true) => self.theme.win,
            Some(false) => self.theme.danger,
            None => self.theme.text,
        }
    }
}

/// The columns to the left and right of all that a layout has, if `bounds` has room for them.
fn outer_columns(bounds: Rect, layout: &Layout) -> Option<[Rect; 2]> {
    let unit = layout.unit;
    let gap = unit.pixels(COLUMN_GAP);
    let inner = layout.meters;
    let room = bounds.right() - inner.right() - gap - unit.pixels(0.45);
    if room < unit.pixels(MIN_COLUMN_WIDTH) {
        return None;
    }
    let width = room.min(unit.pixels(MAX_COLUMN_WIDTH));
    let top = layout.next.unwrap_or(inner).y;
    let column = |x| Rect::new(x, top, width, inner.bottom() - top);
    Some([
        column(layout.counters.x - gap - width),
        column(inner.right() + gap),
    ])
}

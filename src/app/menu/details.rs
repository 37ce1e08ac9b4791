//! Drawing the panel about the selected game.

use super::chosen::{ChosenGame, Problem};
use super::pieces::draw_rules;
use super::{Column, Menu};
use crate::app::screen::Context;
use crate::app::ui::{self, ListWidget};
use crate::app::wording;
use crate::language::tr;
use crate::render::{Face, Painter, Rect, TextStyle};
use crate::source::Error;

/// The buttons and options scroll if there are more.
const MAX_VISIBLE_ROWS: usize = 7;
const HELP_LINES: i32 = 2;

impl Menu {
    /// Draws the game's titles, its pieces or its problem, the player's best, and its options.
    pub(super) fn draw_details(
        &mut self,
        painter: &mut Painter,
        mut area: Rect,
        context: &Context,
    ) {
        let unit = ui::unit(painter);
        let help_style = TextStyle::new(Face::Regular, unit.pixels(0.5), painter.theme().muted);
        let help = area.cut_bottom(HELP_LINES * help_style.line_height());
        painter.draw_paragraph(help.inset(unit.pixels(0.45), 0), &self.help(), help_style);
        area.cut_bottom(unit.pixels(0.15));

        let visible_rows = self.row_count(Column::Options).min(MAX_VISIBLE_ROWS) as i32;
        let options = area.cut_bottom(visible_rows * ListWidget::row_height(unit));
        self.draw_list(painter, options, Column::Options, context);
        area.cut_bottom(unit.pixels(0.2));

        let Some(chosen) = &self.chosen else { return };
        if let Some(error) = self.shown_error() {
            return ui::error(painter, area, error);
        }
        if let Some(problem) = &chosen.problem {
            draw_problem(painter, &mut area, problem);
        } else if chosen.options.lineup().is_none() {
            draw_best(painter, area.cut_bottom(unit.pixels(1.1)), chosen, context);
        }
        self.draw_titles(painter, &mut area, chosen, context);
        if let Some(demo) = &chosen.demo {
            draw_rules(painter, area, &demo.rules);
        }
    }

    /// The error whose details the player has asked for.
    pub(super) fn shown_error(&self) -> Option<&Error> {
        match self.problem() {
            Some(Problem::Rules(error)) if self.shows_details => Some(error),
            _ => None,
        }
    }

    /// A line about the row that has the focus.
    fn help(&self) -> String {
        if self.is_on_practice() {
            return tr!("menu-help-practice");
        }
        let help = || self.chosen.as_ref()?.options.help(self.focused_option()?);
        help().unwrap_or_default().to_owned()
    }

    /// Draws the name and description of the selected ruleset, rotation system and mode, and cuts
    /// the space that they take from the top of `area`.
    fn draw_titles(
        &self,
        painter: &mut Painter,
        area: &mut Rect,
        chosen: &ChosenGame,
        context: &Context,
    ) {
        let unit = ui::unit(painter);
        let theme = painter.theme();
        let ruleset_style = TextStyle::new(Face::Display, unit.pixels(1.2), theme.text);
        let mode_style = TextStyle::new(Face::Display, unit.pixels(0.85), theme.accent);
        let about_style = TextStyle::new(Face::Regular, unit.pixels(0.56), theme.muted);
        let gap = unit.pixels(0.3);

        let mut entries: Vec<_> = self.catalog.entries(chosen.selection).collect();
        if let Some(system) = chosen.options.rotation(&self.catalog.rotation_systems) {
            entries.insert(1, system);
        }
        let mut names_height = ruleset_style.line_height() + gap;
        names_height += (entries.len() as i32 - 1) * (mode_style.line_height() + gap);
        let mut spare_lines = (area.h - names_height).max(0) / about_style.line_height();
        // The last description says what the game is about, so it has first call on the room.
        let mut abouts = Vec::new();
        for entry in entries.iter().rev() {
            let about = chosen.describe(entry, context);
            let wanted_lines = painter.wrap(&about, area.w, about_style).len() as i32;
            let lines = wanted_lines.min(spare_lines).min(4);
            spare_lines -= lines;
            abouts.insert(0, (about, lines));
        }
        for (index, (entry, (about, lines))) in entries.iter().zip(abouts).enumerate() {
            let style = if index == 0 {
                ruleset_style
            } else {
                mode_style
            };
            let name = entry.name(context);
            painter.draw_text(area.cut_top(style.line_height()), &name, style);
            let paragraph = area.cut_top(lines * about_style.line_height());
            painter.draw_paragraph(paragraph, &about, about_style);
            area.cut_top(gap);
        }
    }
}

/// Draws the sentence about a problem, and cuts the space that it takes from the foot of `area`.
fn draw_problem(painter: &mut Painter, area: &mut Rect, problem: &Problem) {
    const MAX_LINES: usize = 4;
    let unit = ui::unit(painter);
    let style = TextStyle::new(Face::Bold, unit.pixels(0.56), painter.theme().danger);
    let padding = unit.pixels(0.45);
    let sentence = problem.sentence();
    let lines = painter.wrap(&sentence, area.w - 2 * padding, style).len();
    let paragraph = area.cut_bottom(lines.min(MAX_LINES) as i32 * style.line_height());
    painter.draw_paragraph(paragraph.inset(padding, 0), &sentence, style);
    area.cut_bottom(unit.pixels(0.3));
}

fn draw_best(painter: &mut Painter, line: Rect, chosen: &ChosenGame, context: &Context) {
    let unit = ui::unit(painter);
    let theme = painter.theme();
    let label_style = TextStyle::new(Face::Regular, unit.pixels(0.54), theme.muted);
    let value_style = TextStyle::new(Face::Bold, unit.pixels(0.7), theme.win).right_aligned();
    let mut line = line.inset(unit.pixels(0.45), 0);
    let Some(best) = &chosen.best else {
        return painter.draw_text(line, &tr!("menu-no-best"), label_style);
    };
    let figure = wording::translate_stored(&best.label, context);
    let value = wording::translate_stored(&best.value, context);
    painter.draw_text(line.cut_right(line.w / 2), &value, value_style);
    painter.draw_text(line, &tr!("menu-best", figure = figure), label_style);
}

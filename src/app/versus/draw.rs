//! Draws what lies over a match's boards: the countdown, the pause dialog and the results.

use std::time::Duration;

use super::MatchScreen;
use crate::app::play::choices::Choice;
use crate::app::play::clock::Phase;
use crate::app::play::draw::countdown;
use crate::app::play::draw::pause::has_effect;
use crate::app::play::draw::results::draw_banner;
use crate::app::screen::Context;
use crate::app::store::Action;
use crate::app::ui::{self, ListWidget};
use crate::engine::Button;
use crate::game::Game;
use crate::render::{Face, Layout, Painter, Rect, TextStyle, Unit, lay_out_match};
use crate::scenario::pluralize;
use crate::versus::Verdict;

/// The height of a line of a table, in units.
const LINE_HEIGHT: f32 = 0.85;

/// One line of a table: a label, and then a value for each column.
type Line = Vec<String>;

impl MatchScreen {
    pub(super) fn draw_over_boards(&mut self, painter: &mut Painter, context: &Context) {
        match self.table.clock.phase {
            Phase::Countdown { until } => self.draw_countdown(painter, until, context),
            Phase::Paused => self.draw_pause(painter, context),
            Phase::Over { .. } if self.is_finished => self.draw_results(painter, context),
            Phase::Over { .. } if self.table.contest.round_verdict() == Some(Verdict::Draw) => {
                draw_plaque(painter, painter.canvas.bounds(), ui::unit(painter), "DRAW");
            }
            Phase::Running { .. } | Phase::Over { .. } => {}
        }
    }

    /// Draws the countdown in each well that is watched, with the round over it.
    fn draw_countdown(&self, painter: &mut Painter, until: Duration, context: &Context) {
        let Some(view) = &self.view else { return };
        let label = format!("ROUND {}  ·  FIRST TO {}", view.round + 1, view.wins_needed);
        let layouts = lay_out_match(painter.canvas.bounds(), view);
        for (seat, Layout { well, unit, .. }) in layouts.into_iter().enumerate() {
            if self.is_followed(seat) {
                countdown::draw(painter, well, unit, until, context);
                draw_plaque(painter, well.moved(0, -unit.pixels(3.8)), unit, &label);
            }
        }
        countdown::draw_pause_hint(painter, context);
    }

    fn draw_pause(&mut self, painter: &mut Painter, context: &Context) {
        let unit = ui::unit(painter);
        let lines = self.key_lines(context);
        let people = self.table.people().count() as f32;
        let width = (7.0 + 4.0 * people).clamp(11.0, 32.0);
        let mut area = ui::dialog(painter, width, 7.8 + LINE_HEIGHT * lines.len() as f32);
        let title = if self.is_untouched() {
            "READY?"
        } else {
            "PAUSED"
        };
        let style = TextStyle::new(Face::Display, unit.pixels(1.3), painter.theme().text);
        painter.draw_text(area.cut_top(unit.pixels(2.2)), title, style.centered());
        let choices_area = area.cut_top(3 * ListWidget::row_height(unit) + unit.pixels(0.5));
        self.draw_choices(painter, choices_area, context);
        draw_table(painter, area, &lines);
    }

    /// A heading of the people's names, and a line for each button that does something. There are
    /// no lines without people.
    fn key_lines(&self, context: &Context) -> Vec<Line> {
        let contest = &self.table.contest;
        let people = self.table.people();
        let Some(first) = people.clone().next() else {
            return Vec::new();
        };
        let mut heading = vec![String::new()];
        heading.extend(people.map(|seat| contest.terms().seats[seat].name.clone()));
        let mut lines = vec![heading];
        let game = &contest.games()[first];
        for &button in Button::ALL.iter().filter(|&&it| has_effect(it, game)) {
            let action = Action::Game(button);
            let profiles = self.table.controllers.iter().filter_map(|it| it.profile());
            let mut line = vec![action.label()];
            line.extend(profiles.map(|it| context.settings.keys_of(it).labels(action, 2)));
            lines.push(line);
        }
        lines
    }

    fn draw_results(&mut self, painter: &mut Painter, context: &Context) {
        let unit = ui::unit(painter);
        let contest = &self.table.contest;
        let error = contest.games().iter().find_map(Game::fatal_error);
        let lines = self.figure_lines();
        let mut area = match error {
            Some(_) => ui::dialog(painter, 26.0, 16.2),
            None => ui::dialog(painter, 22.0, 9.4 + LINE_HEIGHT * lines.len() as f32),
        };
        let winner = contest.verdict().and_then(Verdict::winner);
        let has_no_people = self.table.people().next().is_none();
        let is_win = winner.is_some_and(|seat| has_no_people || self.is_followed(seat));
        let headline = self.describe_verdict().to_uppercase();
        let rounds = format!("after {}", pluralize(contest.round_index() + 1, "round"));
        let banner = area.cut_top(unit.pixels(3.2));
        draw_banner(painter, banner, &headline, &rounds, is_win);
        area.cut_top(unit.pixels(0.5));
        let choices_area =
            area.cut_bottom(self.choices().len() as i32 * ListWidget::row_height(unit));
        match error {
            Some(error) => ui::error(painter, area, error),
            None => draw_table(painter, area, &lines),
        }
        self.draw_choices(painter, choices_area, context);
    }

    /// A heading, and each seat's figures over the match. The most wins come first.
    fn figure_lines(&self) -> Vec<Line> {
        let contest = &self.table.contest;
        let wins = contest.wins();
        let figures = contest.figures();
        let mut seats: Vec<_> = (0..wins.len()).collect();
        seats.sort_by_key(|&seat| std::cmp::Reverse(wins[seat]));
        let heading = ["", "Wins", "Pieces/s", "Attack/min", "VS"];
        let mut lines = vec![heading.map(str::to_owned).to_vec()];
        for seat in seats {
            lines.push(vec![
                contest.terms().seats[seat].name.clone(),
                wins[seat].to_string(),
                format!("{:.2}", figures[seat].pieces_per_second()),
                format!("{:.1}", figures[seat].attack_per_minute()),
                format!("{:.1}", figures[seat].versus_score()),
            ]);
        }
        lines
    }

    fn draw_choices(&mut self, painter: &mut Painter, rect: Rect, context: &Context) {
        let to_row = |&choice: &Choice| {
            let mut row = choice.row(context);
            match choice {
                Choice::Resume if self.is_untouched() => row.label = "Play".into(),
                Choice::Retry => row.label = "New match".into(),
                _ => {}
            }
            row
        };
        let rows: Vec<_> = self.choices().iter().map(to_row).collect();
        self.choice_list.draw(painter, rect, &rows);
    }
}

/// Draws a few words on a panel, in the middle of `area`.
fn draw_plaque(painter: &mut Painter, area: Rect, unit: Unit, text: &str) {
    let style = TextStyle::new(Face::Bold, unit.pixels(0.62), painter.theme().text).centered();
    let width = painter.text_width(text, style) + unit.pixels(1.2);
    let panel = area.centered(width, unit.pixels(1.4));
    painter.draw_panel(panel, unit.pixels(0.35));
    painter.draw_text(panel, text, style);
}

/// Draws a table whose first line is its heading.
fn draw_table(painter: &mut Painter, mut area: Rect, lines: &[Line]) {
    let unit = ui::unit(painter);
    let theme = painter.theme().clone();
    let plain = TextStyle::new(Face::Regular, unit.pixels(0.52), theme.muted);
    let bold = TextStyle::new(Face::Bold, unit.pixels(0.52), theme.text);
    for (index, line) in lines.iter().enumerate() {
        let Some((label, values)) = line.split_first() else {
            continue;
        };
        let row = area.cut_top(unit.pixels(LINE_HEIGHT));
        let mut row = row.inset(unit.pixels(0.45), 0);
        painter.draw_text(row.cut_left(unit.pixels(5.0)), label, plain);
        let style = if index == 0 { plain } else { bold };
        for (column, value) in values.iter().enumerate() {
            let cell = row.slot(column, values.len(), 1);
            painter.draw_text(cell, value, style.right_aligned());
        }
    }
}

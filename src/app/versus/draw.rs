//! Draws what lies over a match's boards: the pause dialog and the results.

use super::MatchScreen;
use super::results::{LINE_HEIGHT, Line, MatchExtras, draw_results, draw_table};
use crate::app::play::buttons::has_effect;
use crate::app::play::choices::Choice;
use crate::app::play::clock::Phase;
use crate::app::play::draw::countdown;
use crate::app::screen::Context;
use crate::app::store::Action;
use crate::app::ui::{self, ListWidget, Row};
use crate::engine::Button;
use crate::language::tr;
use crate::render::{Face, Painter, TextStyle};

impl MatchScreen {
    pub(super) fn draw_over_boards(&mut self, painter: &mut Painter, context: &Context) {
        match self.table.clock.phase {
            Phase::Countdown { .. } => countdown::draw_pause_hint(painter, context),
            Phase::Paused => self.draw_pause(painter, context),
            Phase::Over { .. } if self.is_finished => {
                let rows = self.choice_rows(context);
                let the_match = &self.table.the_match;
                let extras = MatchExtras {
                    reason: None,
                    error: the_match.fatal_error(),
                    is_win: self.boards.is_win(the_match),
                    choice_count: rows.len(),
                };
                let area = draw_results(painter, &the_match.results(), extras);
                self.choice_list.draw(painter, area, &rows);
            }
            Phase::Running { .. } | Phase::Over { .. } => {}
        }
    }

    fn draw_pause(&mut self, painter: &mut Painter, context: &Context) {
        let unit = ui::unit(painter);
        let lines = self.key_lines(context);
        let people = self.table.people().count() as f32;
        let width = (7.0 + 4.0 * people).clamp(11.0, 32.0);
        let mut area = ui::dialog(painter, width, 8.95 + LINE_HEIGHT * lines.len() as f32);
        let title = if self.table.the_match.is_untouched() {
            tr!("match-ready-question")
        } else {
            tr!("play-paused")
        };
        let style = TextStyle::new(Face::Display, unit.pixels(1.3), painter.theme().text);
        painter.draw_text(area.cut_top(unit.pixels(2.2)), &title, style.centered());
        let rows = self.choice_rows(context);
        let choices_height = rows.len() as i32 * ListWidget::row_height(unit);
        let choices_area = area.cut_top(choices_height + unit.pixels(0.5));
        self.choice_list.draw(painter, choices_area, &rows);
        draw_table(painter, area, &lines);
    }

    /// A heading of the people's names, and a line for each button that does something. There are
    /// no lines without people.
    fn key_lines(&self, context: &Context) -> Vec<Line> {
        let the_match = &self.table.the_match;
        let people = self.table.people();
        let Some(first) = people.clone().next() else {
            return Vec::new();
        };
        let mut heading = vec![String::new()];
        heading.extend(people.map(|seat| the_match.terms().seats[seat].name.clone()));
        let mut lines = vec![heading];
        let game = &the_match.games()[first];
        for &button in Button::ALL.iter().filter(|&&it| has_effect(it, game)) {
            let action = Action::Game(button);
            let profiles = self.table.controllers.iter().filter_map(|it| it.profile());
            let mut line = vec![action.label()];
            line.extend(profiles.map(|it| context.settings.keys_of(it).labels(action, 2)));
            lines.push(line);
        }
        lines
    }

    fn choice_rows(&self, context: &Context) -> Vec<Row> {
        let to_row = |&choice: &Choice| {
            let mut row = choice.row(context);
            match choice {
                Choice::Resume if self.table.the_match.is_untouched() => {
                    row.label = tr!("match-play")
                }
                Choice::Retry => row.label = tr!("match-new"),
                _ => {}
            }
            row
        };
        self.choices().iter().map(to_row).collect()
    }
}

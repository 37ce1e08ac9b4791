//! Draws the pause dialog, with its table of the game's keys.

use crate::app::play::Play;
use crate::app::play::buttons::has_effect;
use crate::app::screen::Context;
use crate::app::store::Action;
use crate::app::ui::{self, ListWidget};
use crate::engine::Button;
use crate::game::Game;
use crate::language::tr;
use crate::render::{Face, Painter, TextStyle};

impl Play {
    pub(super) fn draw_pause(&mut self, painter: &mut Painter, context: &Context) {
        let unit = ui::unit(painter);
        let key_rows = key_rows(&self.session.game, context);
        let mut area = ui::dialog(painter, 12.0, 8.95 + 0.8 * key_rows.len() as f32);
        let theme = painter.theme().clone();

        let title_style = TextStyle::new(Face::Display, unit.pixels(1.3), theme.text).centered();
        painter.draw_text(
            area.cut_top(unit.pixels(2.2)),
            &tr!("play-paused"),
            title_style,
        );

        let choices_area = area.cut_top(4 * ListWidget::row_height(unit) + unit.pixels(0.5));
        self.draw_choices(painter, choices_area, context);

        let label_style = TextStyle::new(Face::Regular, unit.pixels(0.5), theme.muted);
        let keys_style = TextStyle::new(Face::Bold, unit.pixels(0.5), theme.text).right_aligned();
        for (label, keys) in key_rows {
            let mut line = area.cut_top(unit.pixels(0.8)).inset(unit.pixels(0.45), 0);
            painter.draw_text(line.cut_left(line.w / 2), &label, label_style);
            painter.draw_text(line, &keys, keys_style);
        }
    }
}

/// The rows of the table of keys: each button that does something in this game, with its first two
/// keys, and then the workbench's keys.
fn key_rows(game: &Game, context: &Context) -> Vec<(String, String)> {
    let mut rows = Vec::new();
    for &button in Button::ALL {
        if has_effect(button, game) {
            let action = Action::Game(button);
            rows.push((action.label(), context.settings.keys.labels(action, 2)));
        }
    }
    rows.push((tr!("play-workbench-keys"), "F3, F4, F6".to_owned()));
    rows
}

//! The dialog that asks whether a replay is really to be deleted.

use crate::app::screen::Context;
use crate::app::signal::{Nav, Signal};
use crate::app::ui::{self, ListEvent, ListWidget, Row, RowKind};
use crate::language::tr;
use crate::render::{Face, Painter, TextStyle};

use super::summary::Summary;

/// The row that deletes. The other keeps, and is the one that Enter alone chooses.
const DELETE_ROW: usize = 1;

pub(super) struct DeleteDialog {
    /// The replay's row of the list.
    row: Row,
    /// Whether a record names the replay.
    is_of_record: bool,
    choices: ListWidget,
}

impl DeleteDialog {
    pub fn new(replay: &Summary, context: &Context) -> Self {
        let contests = context
            .store
            .records()
            .map(|it| it.contests)
            .unwrap_or_default();
        let mut records = contests.iter().flat_map(|contest| &contest.records);
        Self {
            row: replay.row.clone(),
            is_of_record: records.any(|record| record.replay_name() == replay.path.file_name()),
            choices: ListWidget::default(),
        }
    }

    /// Whether to delete, once the player has answered.
    pub fn answer(&mut self, signal: Signal) -> Option<bool> {
        match self.choices.signal(signal, 2) {
            Some(ListEvent::Confirmed | ListEvent::Clicked) => {
                Some(self.choices.selected == DELETE_ROW)
            }
            _ if signal.nav() == Some(Nav::Back) => Some(false),
            _ => None,
        }
    }

    pub fn draw(&mut self, painter: &mut Painter) {
        let unit = ui::unit(painter);
        let theme = painter.theme().clone();
        let mut area = ui::dialog(painter, 20.0, 9.4);
        let warning = if self.is_of_record {
            tr!("replays-delete-record")
        } else {
            tr!("replays-delete-for-good")
        };
        let lines = [
            (
                &tr!("replays-delete-question"),
                Face::Display,
                1.1,
                theme.text,
            ),
            (&self.row.label, Face::Bold, 0.6, theme.accent),
            (&self.row.value, Face::Regular, 0.54, theme.muted),
            (&warning, Face::Regular, 0.54, theme.danger),
        ];
        for (text, face, size, color) in lines {
            let style = TextStyle::new(face, unit.pixels(size), color).centered();
            painter.draw_text(area.cut_top(unit.pixels(size + 0.6)), text, style);
        }
        let rows = [
            Row::new(RowKind::Button, tr!("replays-keep"), "Esc"),
            Row::new(RowKind::Button, tr!("replays-delete"), ""),
        ];
        let choices_area = area.cut_bottom(2 * ListWidget::row_height(unit));
        self.choices.draw(painter, choices_area, unit, &rows, true);
    }
}

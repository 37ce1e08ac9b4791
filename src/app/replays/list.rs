//! The screen that lists the recorded games, to filter, watch or delete.

use std::collections::{BTreeSet, VecDeque};
use std::path::PathBuf;
use std::time::Duration;

use super::Viewer;
use super::delete::DeleteDialog;
use super::summary::Summary;
use crate::app::screen::{Context, Screen, Transition};
use crate::app::signal::{Nav, Signal, Switch};
use crate::app::ui::{self, BackButton, ListEvent, ListWidget, Row, RowKind};
use crate::app::window::Key;
use crate::language::tr;
use crate::render::{Face, Painter, TextStyle};
use crate::source::printable;

const MAX_FILTER_CHARS: usize = 40;

#[derive(Default)]
pub(crate) struct ReplayList {
    /// The age and path of each file that has yet to be read, the newest first.
    unread: VecDeque<(Duration, PathBuf)>,
    replays: Vec<Summary>,
    /// The only game whose replays are listed, if there is one.
    game_filter: Option<String>,
    /// What the player has typed, which each listed replay mentions.
    text_filter: String,
    /// The indices of the replays that pass both filters.
    listed: Vec<usize>,
    list: ListWidget,
    /// The row that shows the filter by game, for the mouse.
    game_row: ListWidget,
    delete_dialog: Option<DeleteDialog>,
    exit: BackButton,
}

impl ReplayList {
    /// Opens the screen on the replays that are in the store.
    pub fn open(context: &mut Context) -> Transition {
        Transition::Open(Box::new(Self {
            unread: context.store.replays().into(),
            ..Self::default()
        }))
    }

    fn selected(&self) -> Option<&Summary> {
        Some(&self.replays[*self.listed.get(self.list.selected)?])
    }

    fn apply_filters(&mut self) {
        self.listed.clear();
        self.list_from(0);
        self.list.selected = self.list.selected.min(self.listed.len().saturating_sub(1));
    }

    /// Lists the replays from this index on that pass both filters.
    fn list_from(&mut self, first: usize) {
        let text = self.text_filter.to_lowercase();
        let passes = |&index: &usize| {
            let replay = &self.replays[index];
            replay.mentions(&text)
                && (self.game_filter.is_none() || replay.game == self.game_filter)
        };
        self.listed
            .extend((first..self.replays.len()).filter(passes));
    }

    /// Changes a filter, and goes to the top of the new list.
    fn filter(&mut self, change: impl FnOnce(&mut Self)) {
        change(self);
        self.list.selected = 0;
        self.apply_filters();
    }

    /// Goes to the next game (1) or the last (-1), and by way of all games round the ends.
    fn step_game_filter(&mut self, step: i32) {
        let games: BTreeSet<_> = self
            .replays
            .iter()
            .map(|replay| &replay.game)
            .chain([&None])
            .collect();
        let games = Vec::from_iter(games);
        let next = ui::neighbour(&games, |game| **game == self.game_filter, step);
        self.game_filter = (*next).clone();
    }

    fn delete_selected(&mut self, context: &mut Context) {
        let Some(&index) = self.listed.get(self.list.selected) else {
            return;
        };
        let deleted = context.store.delete_replay(&self.replays[index].path);
        if context.or_report(deleted).is_some() {
            self.replays.remove(index);
            self.apply_filters();
        }
    }

    /// Handles a signal that the list has no use for.
    fn handle_other_signal(&mut self, signal: Signal, context: &Context) -> Transition {
        const BACKSPACE: Switch = Switch::Key(Key::Backspace);
        match (signal, signal.nav()) {
            (_, Some(Nav::Back)) if !self.text_filter.is_empty() => {
                self.filter(|it| it.text_filter.clear())
            }
            _ if self.exit.is_activated_by(signal) => return Transition::Back,
            (_, Some(Nav::Left)) => self.filter(|it| it.step_game_filter(-1)),
            (_, Some(Nav::Right)) => self.filter(|it| it.step_game_filter(1)),
            (Signal::Down(Switch::Key(Key::Delete)) | Signal::RightClick(..), _) => {
                self.delete_dialog = self
                    .selected()
                    .map(|replay| DeleteDialog::new(replay, context));
            }
            (Signal::Down(BACKSPACE) | Signal::Repeat(BACKSPACE), _) => {
                self.filter(|it| _ = it.text_filter.pop());
            }
            (Signal::Typed(character), _)
                if character != ' ' && self.text_filter.chars().count() < MAX_FILTER_CHARS =>
            {
                self.filter(|it| it.text_filter.push(character));
            }
            _ => {}
        }
        Transition::Stay
    }
}

impl Screen for ReplayList {
    fn title(&self) -> String {
        let subject = match self.selected() {
            _ if self.delete_dialog.is_some() => tr!("replays-delete-question"),
            Some(replay) => replay.row.label.clone(),
            None => tr!("replays-none"),
        };
        format!("{} - {subject}", tr!("replays-title").to_lowercase())
    }

    fn signal(&mut self, signal: Signal, context: &mut Context) -> Transition {
        if let Some(dialog) = &mut self.delete_dialog {
            if let Some(is_confirmed) = dialog.answer(signal) {
                self.delete_dialog = None;
                if is_confirmed {
                    self.delete_selected(context);
                }
            }
            return Transition::Stay;
        }
        if let Some(ListEvent::Sideways(step)) = self.game_row.handle_mouse(signal, 1) {
            self.filter(|it| it.step_game_filter(step));
            return Transition::Stay;
        }
        // A right click chooses a row as a left one does, and then offers to delete it.
        if let Signal::RightClick(x, y) = signal
            && self
                .list
                .handle_mouse(Signal::Click(x, y), self.listed.len())
                .is_none()
        {
            return Transition::Stay;
        }
        match (self.list.signal(signal, self.listed.len()), self.selected()) {
            (Some(ListEvent::Confirmed | ListEvent::Clicked), Some(replay)) => {
                Viewer::open(&replay.path, context)
            }
            _ => self.handle_other_signal(signal, context),
        }
    }

    fn tick(&mut self, context: &mut Context) {
        if self.unread.is_empty() {
            return;
        }
        let deadline = context.slice.start();
        let first_new = self.replays.len();
        while let Some((age, path)) = self.unread.pop_front() {
            self.replays.push(Summary::read(age, path, context));
            if deadline.has_passed() {
                break;
            }
        }
        self.list_from(first_new);
        context.redraw = true;
    }

    fn draw(&mut self, painter: &mut Painter, _: &Context) {
        let unit = ui::unit(painter);
        let hints: [(&str, &str); 5] = [
            ("Enter", &tr!("hint-watch")),
            ("← →", &tr!("replays-hint-game")),
            ("A–Z", &tr!("replays-hint-search")),
            ("Delete", &tr!("replays-hint-delete")),
            ("Esc", &tr!("hint-back")),
        ];
        let (mut header, mut body) = ui::page(painter, &tr!("replays-title"), &hints);
        self.exit.draw(painter, &mut header);
        if self.replays.is_empty() {
            return ui::empty_state(painter, body, &tr!("replays-empty"));
        }
        if let Some(replay) = self.selected() {
            let path = printable(&replay.path.display().to_string());
            let style = TextStyle::new(Face::Regular, unit.pixels(0.5), painter.theme().muted);
            painter.draw_text(
                header.inset(unit.pixels(0.4), 0),
                &path,
                style.right_aligned(),
            );
        }

        let search = match self.text_filter.as_str() {
            "" => tr!("replays-type-to-search"),
            text => tr!("replays-search", text = text),
        };
        let game = self
            .game_filter
            .clone()
            .unwrap_or_else(|| tr!("replays-all-games"));
        let filter_row = [Row::new(RowKind::Adjustable, search, game)];
        let filter_line = body.cut_top(ListWidget::row_height(unit));
        self.game_row
            .draw(painter, filter_line, unit, &filter_row, false);
        body.cut_top(unit.pixels(0.2));

        let total = self.replays.len() + self.unread.len();
        let heading = tr!("replays-heading", listed = self.listed.len(), total = total);
        let list_area = ui::section(painter, body, &heading);
        let row_at = |row: usize| self.replays[self.listed[row]].row.clone();
        self.list
            .draw_long(painter, list_area, unit, (self.listed.len(), &row_at), true);
        if let Some(dialog) = &mut self.delete_dialog {
            dialog.draw(painter);
        }
    }
}

//! What the keys and the mouse do in the menu.

use super::listing::skip_heading;
use super::option::Edit;
use super::{Column, LINKS, Menu};
use crate::app::screen::{Context, Transition};
use crate::app::signal::{Nav, Signal, Switch};
use crate::app::ui::ListEvent;
use crate::app::window::Key;

impl Menu {
    pub(super) fn handle(&mut self, signal: Signal, context: &mut Context) -> Transition {
        if self.needs_options(signal) && !self.is_selection_loaded() {
            self.load_selection(context);
        }
        let option_before = self.focused_option();
        let transition = match self.send_to_lists(signal) {
            Some(event) => self.handle_list_event(event, context),
            None => {
                self.handle_unused_signal(signal);
                Transition::Stay
            }
        };
        if self.focused_option() != option_before
            && let Some(chosen) = &mut self.chosen
        {
            chosen.options.stop_typing();
        }
        transition
    }

    /// Whether a signal might act on the options, which must then be those of the selection. Only
    /// running up and down the rulesets or the modes is sure not to.
    fn needs_options(&self, signal: Signal) -> bool {
        let is_browsing = matches!(self.focus, Column::Rulesets | Column::Modes)
            && matches!(signal.nav(), Some(Nav::Up | Nav::Down));
        !is_browsing && !matches!(signal, Signal::Up(_))
    }

    /// Passes a signal to every list. The first that responds gets the focus, which therefore
    /// follows a click or the wheel.
    fn send_to_lists(&mut self, signal: Signal) -> Option<ListEvent> {
        let mut response = None;
        for column in Column::ALL {
            let event = self.send_to_list(column, signal);
            if response.is_none() {
                response = event.map(|event| (column, event));
            }
        }
        let (column, event) = response?;
        self.focus = column;
        Some(event)
    }

    /// Passes a signal to one list, and keeps its selection off the headings.
    fn send_to_list(&mut self, column: Column, signal: Signal) -> Option<ListEvent> {
        let row_count = self.row_count(column);
        let list = &mut self.lists[column as usize];
        let from = list.selected;
        let event = if column == self.focus {
            list.signal(signal, row_count)
        } else {
            list.handle_mouse(signal, row_count)
        };
        let to = list.selected;
        // A click on a heading chooses the first row under it, from wherever it came.
        let start = if event == Some(ListEvent::Clicked) {
            to
        } else {
            from
        };
        let row = skip_heading(self.lines(column), start, to);
        self.lists[column as usize].selected = row.unwrap_or(from);
        row.and(event)
    }

    fn handle_list_event(&mut self, event: ListEvent, context: &mut Context) -> Transition {
        let is_on_option = self.focused_option().is_some();
        match (event, self.focus) {
            (ListEvent::Confirmed | ListEvent::Clicked, Column::Links) => {
                self.refresh(context);
                let link = &LINKS[self.selected_row(Column::Links)];
                return (link.follow)(self, context);
            }
            (ListEvent::Confirmed, _) => return self.play(context),
            (ListEvent::Clicked, Column::Options) if !is_on_option => return self.play(context),
            (ListEvent::Sideways(direction), _) if is_on_option => {
                self.edit_option(Edit::Step(direction));
            }
            (ListEvent::Sideways(direction), column) => self.focus = column.neighbour(direction),
            (ListEvent::Moved | ListEvent::Clicked, _) => {}
        }
        Transition::Stay
    }

    /// Handles a signal that no list responded to: typing into an option, or moving the focus.
    fn handle_unused_signal(&mut self, signal: Signal) {
        const BACKSPACE: Switch = Switch::Key(Key::Backspace);
        match (signal, signal.nav()) {
            (Signal::Typed(character), _) if character != ' ' && !character.is_control() => {
                self.edit_option(Edit::Type(character));
            }
            (Signal::Down(BACKSPACE) | Signal::Repeat(BACKSPACE), _) => {
                self.edit_option(Edit::Erase);
            }
            (Signal::Down(Switch::Key(Key::Delete)), _) => self.edit_option(Edit::Reset),
            (Signal::Down(Switch::Key(Key::F3)), _) => self.shows_details = !self.shows_details,
            (_, Some(Nav::Next)) => self.focus = self.focus.next(),
            (Signal::Down(_), Some(Nav::Up)) => self.focus = Column::Links,
            (_, Some(Nav::Down)) if self.focus == Column::Links => self.focus = Column::Rulesets,
            (_, Some(Nav::Back)) => self.focus = Column::Rulesets,
            _ => {}
        }
    }

    /// Changes the option that has the focus, if one has.
    fn edit_option(&mut self, edit: Edit) {
        if let Some(index) = self.focused_option()
            && let Some(chosen) = &mut self.chosen
        {
            chosen.options.edit(index, edit);
            chosen.is_outdated = true;
            let game = self.catalog.id_of(chosen.selection);
            self.memory
                .set_options(&game, chosen.options.changed_values());
        }
    }
}

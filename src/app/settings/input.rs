//! What the keys and the mouse do on the settings screen.

use super::keys::{self, KeysRow};
use super::setting::Setting;
use super::trial::TrialBoard;
use super::{Activity, Entry, SettingsPage, Tab};
use crate::app::screen::{Context, Transition};
use crate::app::signal::{Nav, Signal, Switch};
use crate::app::store::Action;
use crate::app::ui::{ListEvent, ListWidget};
use crate::app::window::Key;
use crate::language::tr;

const MAX_TYPED_CHARS: usize = 6;

impl SettingsPage {
    /// Passes a signal to whatever the keyboard is being used for.
    pub(super) fn handle_signal(&mut self, signal: Signal, context: &mut Context) -> Transition {
        match std::mem::replace(&mut self.activity, Activity::Choosing) {
            Activity::Choosing if self.back_button.is_activated_by(signal) => {
                return Transition::Back;
            }
            Activity::Choosing => self.choose(signal, context),
            Activity::Rebinding(action) => {
                if !keys::rebind(action, signal, self.profile, &mut context.settings) {
                    self.activity = Activity::Rebinding(action);
                }
            }
            Activity::Typing(typed) => self.type_into(typed, signal, context),
            Activity::Trying => self.play(signal, context),
        }
        Transition::Stay
    }

    fn show_tab(&mut self, tab: Tab) {
        self.tab = tab;
        self.list = ListWidget::default();
    }

    /// Handles a signal while the player is moving about the lists.
    fn choose(&mut self, signal: Signal, context: &mut Context) {
        let row_count = self.tab.entries().len();
        let tab_index = self.tab as usize;
        self.tab_bar.selected = tab_index;
        if self.tab_bar.handle_mouse(signal, Tab::ALL.len()).is_some() {
            return self.show_tab(Tab::ALL[self.tab_bar.selected]);
        }
        if let Some(pick) = self.list.signal(signal, row_count) {
            return self.handle_pick(pick, context);
        }
        match (signal, signal.nav()) {
            (Signal::Down(Switch::Key(Key::Backspace | Key::Delete)), _) => self.reset_row(context),
            (Signal::Typed(character), _) if self.takes(character) => {
                self.activity = Activity::Typing(character.into());
            }
            (Signal::Click(x, y), _) if self.board_area.contains((x, y)) => self.try_board(context),
            (_, Some(Nav::Next)) => self.show_tab(Tab::ALL[(tab_index + 1) % Tab::ALL.len()]),
            (_, Some(Nav::Down)) if tab_index + 1 < Tab::ALL.len() => {
                self.show_tab(Tab::ALL[tab_index + 1])
            }
            (_, Some(Nav::Up)) if tab_index > 0 => {
                self.show_tab(Tab::ALL[tab_index - 1]);
                self.list.selected = self.tab.entries().len() - 1;
            }
            _ => {}
        }
    }

    fn handle_pick(&mut self, pick: ListEvent, context: &mut Context) {
        use ListEvent::{Clicked, Confirmed, Sideways};
        match (self.selected_entry(), pick) {
            (Entry::Setting(Setting::Handling(_)), Confirmed) => self.try_board(context),
            (Entry::Setting(setting), Confirmed) => setting.adjust(1, self.subject(), context),
            (Entry::Setting(setting), Sideways(step)) => {
                setting.adjust(step, self.subject(), context)
            }
            (Entry::Keys(KeysRow::Profile), Confirmed) => {
                self.profile = keys::next_profile(self.profile, 1)
            }
            (Entry::Keys(KeysRow::Profile), Sideways(step)) => {
                self.profile = keys::next_profile(self.profile, step);
            }
            (Entry::Keys(_), Sideways(1)) => self.show_tab(Tab::Handling),
            (Entry::Keys(KeysRow::Action(action)), Confirmed | Clicked) => {
                self.activity = Activity::Rebinding(action);
            }
            (Entry::Keys(KeysRow::Restore), Confirmed | Clicked) => {
                keys::restore(self.profile, &mut context.settings);
            }
            _ => {}
        }
    }

    /// Puts the selected setting back to its default, or unbinds the selected action.
    fn reset_row(&self, context: &mut Context) {
        match self.selected_entry() {
            Entry::Setting(setting) => setting.reset(self.profile, context),
            Entry::Keys(KeysRow::Action(action)) => {
                keys::unbind(action, self.profile, &mut context.settings)
            }
            Entry::Keys(_) => {}
        }
    }

    /// Whether a character can be typed into the selected row.
    fn takes(&self, character: char) -> bool {
        matches!(self.selected_entry(), Entry::Setting(Setting::Handling(key)) if key.takes(character))
    }

    /// Handles a signal while a value is being typed. Enter sets it, and so does moving away.
    fn type_into(&mut self, mut typed: String, signal: Signal, context: &mut Context) {
        const BACKSPACE: Switch = Switch::Key(Key::Backspace);
        match (signal, signal.nav()) {
            (_, Some(Nav::Back)) => return,
            (_, Some(Nav::Confirm)) => return self.set_typed(&typed, context),
            (_, Some(_)) | (Signal::Click(..) | Signal::Scroll(_), _) => {
                self.set_typed(&typed, context);
                return self.choose(signal, context);
            }
            (Signal::Typed(character), _)
                if self.takes(character) && typed.len() < MAX_TYPED_CHARS =>
            {
                typed.push(character);
            }
            (Signal::Down(BACKSPACE) | Signal::Repeat(BACKSPACE), _) => {
                typed.pop();
            }
            _ => {}
        }
        self.activity = Activity::Typing(typed);
    }

    fn set_typed(&self, typed: &str, context: &mut Context) {
        let Entry::Setting(Setting::Handling(key)) = self.selected_entry() else {
            return;
        };
        match key.parse(typed) {
            Some(value) => {
                let handling = context.settings.handling_of_mut(self.profile);
                handling.insert(key.name.to_owned(), value);
            }
            None if typed.is_empty() => {}
            None => context.notify(tr!("settings-bad-value", typed = typed)),
        }
    }

    /// Gives the keys to a fresh board, which has the handling as it is now.
    fn try_board(&mut self, context: &mut Context) {
        self.board = context.or_report(TrialBoard::new(&self.rules, self.profile, context));
        if self.board.is_some() {
            self.activity = Activity::Trying;
        }
    }

    /// Handles a signal while the keys play on the board.
    fn play(&mut self, signal: Signal, context: &mut Context) {
        let is_leaving = matches!(
            signal,
            Signal::Down(Switch::Key(Key::Escape)) | Signal::Click(..) | Signal::Blur
        ) || signal.triggers(Action::Pause, &context.settings);
        if let Some(board) = self.board.as_mut().filter(|_| !is_leaving) {
            board.signal(signal, context);
            self.activity = Activity::Trying;
        }
    }
}

//! The settings screen: keys, handling, looks, sound and figures. A change takes effect at once.

mod draw;
mod handling;
mod keys;
mod setting;
#[cfg(test)]
mod tests;
mod trial;

use std::time::Duration;

use keys::KeysRow;
use setting::{Setting, Subject};
use trial::TrialBoard;

use super::screen::{Context, Screen, Transition};
use super::signal::{Nav, Signal, Switch};
use super::store::{Action, Profile, Settings};
use super::ui::{BackButton, ListEvent, ListWidget};
use crate::app::window::Key;
use crate::engine::Sound;
use crate::language::tr;
use crate::render::{Painter, Rect};
use crate::ruleset::{Recipe, Ruleset};
use crate::source::Library;

/// How long saving waits after a change, so that holding an arrow key writes the file only once.
const SAVE_DELAY: Duration = Duration::from_millis(500);
const MAX_TYPED_CHARS: usize = 6;

/// One of the screen's lists, of which one shows at a time.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Keys,
    Handling,
    LooksAndSound,
    Figures,
}

impl Tab {
    const ALL: [Self; 4] = [
        Self::Keys,
        Self::Handling,
        Self::LooksAndSound,
        Self::Figures,
    ];

    fn label(self) -> String {
        match self {
            Self::Keys => tr!("settings-keys"),
            Self::Handling => tr!("settings-handling"),
            Self::LooksAndSound => tr!("settings-looks-and-sound"),
            Self::Figures => tr!("settings-figures"),
        }
    }

    fn entries(self) -> Vec<Entry> {
        let settings = match self {
            Self::Keys => return KeysRow::all().map(Entry::Keys).collect(),
            Self::Handling => Setting::handling(),
            Self::LooksAndSound => Setting::looks_and_sound(),
            Self::Figures => Setting::figures(),
        };
        settings.into_iter().map(Entry::Setting).collect()
    }
}

/// One row of a list.
#[derive(Clone, Copy)]
enum Entry {
    Keys(KeysRow),
    Setting(Setting),
}

/// What the keyboard is being used for.
enum Activity {
    Choosing,
    /// The next key will be bound to this action.
    Rebinding(Action),
    /// This much of the selected row's value has been typed.
    Typing(String),
    /// The keys play on the board.
    Trying,
}

pub(crate) struct SettingsPage {
    /// Whose keys and handling are shown.
    profile: Profile,
    /// The rules that the board plays by, and whose handling shows where the player has set none.
    rules: Ruleset,
    activity: Activity,
    tab: Tab,
    /// The row of tabs, for the mouse.
    tab_bar: ListWidget,
    list: ListWidget,
    back_button: BackButton,
    /// `None` if no game starts on the rules.
    board: Option<TrialBoard>,
    /// Where the board was last drawn.
    board_area: Rect,
    /// The settings as of the last save, or else as the page found them.
    saved: Settings,
    /// When to save, if anything has changed.
    save_at: Option<Duration>,
}

impl SettingsPage {
    /// Opens at the keys.
    pub fn open(context: &mut Context) -> Transition {
        Self::open_at(Tab::Keys, None, context)
    }

    /// Opens at the handling, to be tried on these rules unless they fix their own.
    pub fn open_for_game(rules: Ruleset, context: &mut Context) -> Transition {
        if rules.tuning.handling.fixed {
            context.notify(tr!("settings-handling-is-fixed"));
            return Self::open_at(Tab::Handling, None, context);
        }
        Self::open_at(Tab::Handling, Some(rules), context)
    }

    /// Without `rules`, it uses the default game as it is built in.
    fn open_at(tab: Tab, rules: Option<Ruleset>, context: &mut Context) -> Transition {
        let default_game = Recipe {
            library: Library::default(),
            ..Recipe::new(Recipe::DEFAULT_RULESET)
        };
        let Some(rules) = rules.or_else(|| context.or_report(default_game.load())) else {
            return Transition::Stay;
        };
        Transition::Open(Box::new(Self {
            profile: Profile::Alone,
            board: TrialBoard::new(&rules, Profile::Alone, context).ok(),
            rules,
            activity: Activity::Choosing,
            tab,
            tab_bar: ListWidget::horizontal(),
            list: ListWidget::default(),
            back_button: BackButton::default(),
            board_area: Rect::default(),
            saved: context.settings.clone(),
            save_at: None,
        }))
    }

    fn subject(&self) -> Subject<'_> {
        Subject {
            profile: self.profile,
            rules: &self.rules,
        }
    }

    fn selected_entry(&self) -> Entry {
        self.tab.entries()[self.list.selected]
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

    /// Saves what has changed. If that fails, it is tried again with the next change, and on leaving.
    fn save_if_changed(&mut self, context: &mut Context) {
        self.save_at = None;
        if self.saved == context.settings {
            return;
        }
        let result = context.store.save_settings(&self.saved, &context.settings);
        if context.or_report(result).is_some() {
            self.saved = context.settings.clone();
        }
    }
}

impl Screen for SettingsPage {
    fn title(&self) -> String {
        let subject = match (&self.activity, self.selected_entry()) {
            (Activity::Rebinding(action), _) => {
                tr!("settings-title-press", action = action.label())
            }
            (Activity::Trying, _) => tr!("settings-title-trying"),
            (_, Entry::Keys(row)) => row.label(),
            (_, Entry::Setting(setting)) => setting.label(),
        };
        format!("{} - {subject}", tr!("settings-title").to_lowercase())
    }

    fn signal(&mut self, signal: Signal, context: &mut Context) -> Transition {
        let before = context.settings.clone();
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
        if context.settings != before {
            self.save_at = Some(context.now + SAVE_DELAY);
        }
        let volume = context.settings.effective_volume();
        if volume != before.effective_volume() {
            context.speaker.play(Sound::Single, volume);
        }
        Transition::Stay
    }

    fn tick(&mut self, context: &mut Context) {
        if let (Activity::Trying, Some(board)) = (&self.activity, &mut self.board) {
            board.tick(context);
        }
        if self.save_at.is_some_and(|time| time <= context.now) {
            self.save_if_changed(context);
        }
    }

    fn draw(&mut self, painter: &mut Painter, context: &Context) {
        self.draw_page(painter, context);
    }

    fn is_urgent(&self) -> bool {
        matches!(self.activity, Activity::Trying)
    }

    fn close(&mut self, context: &mut Context) {
        self.save_if_changed(context);
    }
}

//! The settings screen: keys, handling, looks, sound and figures. A change takes effect at once.

mod draw;
mod handling;
mod input;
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
use super::signal::Signal;
use super::store::{Action, Profile, Settings};
use super::ui::{BackButton, ListWidget};
use crate::engine::Sound;
use crate::language::tr;
use crate::render::{Painter, Rect};
use crate::ruleset::{Recipe, Ruleset};
use crate::source::Library;

/// How long saving waits after a change, so that holding an arrow key writes the file only once.
const SAVE_DELAY: Duration = Duration::from_millis(500);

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
        Self::open_at(Tab::Keys, None, Profile::Alone, context)
    }

    /// Opens at a player's handling, to be tried on these rules unless they fix their own.
    pub fn open_for_game(rules: Ruleset, profile: Profile, context: &mut Context) -> Transition {
        if rules.tuning.handling.fixed {
            context.notify(tr!("settings-handling-is-fixed"));
            return Self::open_at(Tab::Handling, None, profile, context);
        }
        Self::open_at(Tab::Handling, Some(rules), profile, context)
    }

    /// Without `rules`, it uses the default game as it is built in.
    fn open_at(
        tab: Tab,
        rules: Option<Ruleset>,
        profile: Profile,
        context: &mut Context,
    ) -> Transition {
        let default_game = Recipe {
            library: Library::default(),
            ..Recipe::new(Recipe::DEFAULT_RULESET)
        };
        let Some(rules) = rules.or_else(|| context.or_report(default_game.load())) else {
            return Transition::Stay;
        };
        Transition::Open(Box::new(Self {
            profile,
            board: TrialBoard::new(&rules, profile, context).ok(),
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
        let transition = self.handle_signal(signal, context);
        if context.settings != before {
            self.save_at = Some(context.now + SAVE_DELAY);
        }
        // The program may be ended from outside, with no chance to close its screens.
        if signal == Signal::Blur && self.save_at.is_some() {
            self.save_if_changed(context);
        }
        let volume = context.settings.effective_volume();
        if volume != before.effective_volume() {
            context.speaker.play(Sound::Single, volume);
        }
        transition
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

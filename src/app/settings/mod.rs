//! The settings screen: keys, handling, looks and sound. A change takes effect at once.

mod draw;
mod setting;

use std::time::Duration;

use minifb::Key;
use setting::Setting;

use super::screen::{Context, Screen, Transition};
use super::signal::{Signal, Switch};
use super::store::{Action, Bindings, Profile, Settings};
use super::ui::{BackButton, ListEvent, ListGroup};
use crate::engine::Sound;
use crate::render::Painter;
use crate::versus::MAX_SEATS;

/// How long saving waits after a change, so that holding an arrow key writes the file only once.
const SAVE_DELAY: Duration = Duration::from_millis(500);

// The indices of the lists, in the order that Tab visits them.
/// It holds the [`BindingRow`]s.
const BINDING_LIST: usize = 0;
const HANDLING_LIST: usize = 1;
const LOOKS_AND_SOUND_LIST: usize = 2;

/// The settings in each list. The list of bindings has none.
const SETTINGS_BY_LIST: [&[Setting]; 3] = [&[], setting::HANDLING, setting::LOOKS_AND_SOUND];

#[derive(Clone, Copy, PartialEq, Eq)]
enum BindingRow {
    Action(Action),
    /// It restores the default bindings.
    Restore,
    /// It chooses whose keys and handling are shown.
    Profile,
}

impl BindingRow {
    fn all() -> impl Iterator<Item = Self> {
        let actions = Action::all().map(Self::Action);
        actions.chain([Self::Restore, Self::Profile])
    }

    fn label(self) -> String {
        match self {
            Self::Action(action) => action.label(),
            Self::Restore => "Restore the usual keys".into(),
            Self::Profile => "Whose".into(),
        }
    }
}

pub(crate) struct SettingsPage {
    /// Whose keys and handling are shown.
    profile: Profile,
    lists: ListGroup<3>,
    back_button: BackButton,
    /// The action that the next key will be bound to, while the page is asking for one.
    rebinding: Option<Action>,
    /// The settings as of the last save, or else as the page found them.
    saved: Settings,
    /// When to save, if anything has changed.
    save_at: Option<Duration>,
}

impl SettingsPage {
    pub fn open(context: &mut Context) -> Transition {
        Transition::Open(Box::new(Self {
            profile: Profile::Alone,
            lists: ListGroup::default(),
            back_button: BackButton::default(),
            rebinding: None,
            saved: context.settings.clone(),
            save_at: None,
        }))
    }

    fn focused_binding(&self) -> Option<BindingRow> {
        if self.lists.focus != BINDING_LIST {
            return None;
        }
        BindingRow::all().nth(self.lists.selected_row(BINDING_LIST))
    }

    fn focused_setting(&self) -> Option<Setting> {
        let list = self.lists.focus;
        let row = self.lists.selected_row(list);
        SETTINGS_BY_LIST[list].get(row).copied()
    }

    /// Handles a signal while the page is asking for a key, which it binds to `action` or unbinds.
    /// Escape cancels, unless the action is pause, to which it can be bound.
    fn rebind(&mut self, action: Action, signal: Signal, settings: &mut Settings) {
        match signal {
            Signal::Down(Switch::Key(Key::Unknown)) => return,
            Signal::Down(Switch::Key(Key::Escape)) if action != Action::Pause => {}
            Signal::Down(Switch::Key(key)) => {
                settings.keys_of_mut(self.profile).toggle(action, key)
            }
            Signal::Down(Switch::Pad(pad, _)) => settings.gamepad.toggle(action, pad),
            Signal::Click(..) | Signal::Blur => {}
            _ => return,
        }
        self.rebinding = None;
    }

    /// Passes a signal to the lists, and acts on the row that then has the focus.
    fn send_to_lists(&mut self, signal: Signal, context: &mut Context) {
        let row_counts = [
            BindingRow::all().count(),
            setting::HANDLING.len(),
            setting::LOOKS_AND_SOUND.len(),
        ];
        let is_delete = matches!(
            signal,
            Signal::Down(Switch::Key(Key::Backspace | Key::Delete))
        );
        if let Some(pick) = self.lists.signal(signal, row_counts) {
            self.handle_pick(pick, context);
        } else if is_delete {
            self.reset_focused_row(context);
        } else {
            self.lists.move_between_lists(signal, row_counts);
        }
    }

    fn handle_pick(&mut self, pick: ListEvent, context: &mut Context) {
        if let Some(setting) = self.focused_setting() {
            match pick {
                ListEvent::Sideways(step) => setting.adjust(step, self.profile, context),
                ListEvent::Confirmed => setting.adjust(1, self.profile, context),
                ListEvent::Moved | ListEvent::Clicked => {}
            }
            return;
        }
        let is_chosen = matches!(pick, ListEvent::Confirmed | ListEvent::Clicked);
        match (self.focused_binding(), pick) {
            (Some(BindingRow::Profile), ListEvent::Sideways(step)) => self.change_profile(step),
            (Some(BindingRow::Profile), ListEvent::Confirmed) => self.change_profile(1),
            (_, ListEvent::Sideways(1)) => self.lists.focus = HANDLING_LIST,
            (Some(BindingRow::Action(action)), _) if is_chosen => self.rebinding = Some(action),
            (Some(BindingRow::Restore), _) if is_chosen => self.restore_keys(&mut context.settings),
            _ => {}
        }
    }

    /// Goes to the next profile (1) or the last (-1), and round at the ends.
    fn change_profile(&mut self, step: i32) {
        let position = match self.profile {
            Profile::Alone => 0,
            Profile::Player(player) => player as i32 + 1,
        };
        self.profile = match (position + step).rem_euclid(MAX_SEATS as i32 + 1) {
            0 => Profile::Alone,
            number => Profile::Player(number as usize - 1),
        };
    }

    fn restore_keys(&self, settings: &mut Settings) {
        match self.profile {
            Profile::Alone => {
                settings.keys = Bindings::default();
                settings.gamepad = Bindings::default();
            }
            Profile::Player(player) => {
                *settings.keys_of_mut(self.profile) = Bindings::for_player(player);
            }
        }
    }

    /// Puts the focused setting back to its default, or unbinds the focused action's keys.
    fn reset_focused_row(&self, context: &mut Context) {
        if let Some(setting) = self.focused_setting() {
            setting.reset(self.profile, context);
        } else if let Some(BindingRow::Action(action)) = self.focused_binding() {
            context.settings.keys_of_mut(self.profile).clear(action);
        }
    }

    fn save_if_changed(&mut self, context: &mut Context) {
        if self.save_at.is_none() {
            return;
        }
        self.save_at = None;
        let result = context.store.save_settings(&self.saved, &context.settings);
        if context.or_report(result).is_some() {
            self.saved = context.settings.clone();
        }
    }
}

impl Screen for SettingsPage {
    fn title(&self) -> String {
        if let Some(action) = self.rebinding {
            return format!("settings - press a key for {}", action.label());
        }
        let setting_label = self
            .focused_setting()
            .map(|setting| setting.label.to_owned());
        let label = setting_label.or(self.focused_binding().map(BindingRow::label));
        let label = label.unwrap_or_default();
        format!("settings - {label}")
    }

    fn signal(&mut self, signal: Signal, context: &mut Context) -> Transition {
        let before = context.settings.clone();
        if let Some(action) = self.rebinding {
            self.rebind(action, signal, &mut context.settings);
        } else if self.back_button.is_activated_by(signal) {
            return Transition::Back;
        } else {
            self.send_to_lists(signal, context);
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
        if self.save_at.is_some_and(|time| time <= context.now) {
            self.save_if_changed(context);
        }
    }

    fn draw(&mut self, painter: &mut Painter, context: &Context) {
        self.draw_page(painter, &context.settings);
        if let Some(action) = self.rebinding {
            draw::draw_key_prompt(painter, action, self.profile, &context.settings);
        }
    }

    fn close(&mut self, context: &mut Context) {
        self.save_if_changed(context);
    }
}

//! The rows of the list of keys: what each shows, and what choosing one does.

use crate::app::signal::{Signal, Switch};
use crate::app::store::{Action, Bindings, Control, Profile, Settings};
use crate::app::ui::{Row, RowKind};
use crate::app::window::Key;
use crate::language::tr;
use crate::versus::MAX_SEATS;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum KeysRow {
    Action(Action),
    /// It restores the default bindings.
    Restore,
    /// It chooses whose keys and handling are shown.
    Profile,
}

impl KeysRow {
    pub fn all() -> impl Iterator<Item = Self> {
        let actions = Action::all().map(Self::Action);
        actions.chain([Self::Restore, Self::Profile])
    }

    pub fn label(self) -> String {
        match self {
            Self::Action(action) => action.label(),
            Self::Restore => tr!("settings-restore-keys"),
            Self::Profile => tr!("settings-whose"),
        }
    }

    pub fn help(self) -> String {
        match self {
            Self::Action(_) => tr!("settings-keys-help"),
            Self::Restore => tr!("settings-restore-keys-help"),
            Self::Profile => tr!("settings-whose-help"),
        }
    }

    pub fn to_row(self, profile: Profile, settings: &Settings) -> Row {
        let (kind, value) = match self {
            Self::Action(action) => {
                let kind = match describe_conflict(action, profile, settings) {
                    Some(_) => RowKind::Error,
                    None => RowKind::Plain,
                };
                (kind, describe_bindings(action, profile, settings))
            }
            Self::Restore => (RowKind::Button, String::new()),
            Self::Profile => (RowKind::Adjustable, profile_label(profile)),
        };
        Row::new(kind, self.label(), value)
    }
}

pub(super) fn profile_label(profile: Profile) -> String {
    match profile {
        Profile::Alone => tr!("settings-one-player"),
        Profile::Player(player) => tr!("settings-player", number = player + 1),
    }
}

/// The next profile (1) or the last (-1), going round at the ends.
pub(super) fn next_profile(profile: Profile, step: i32) -> Profile {
    let position = match profile {
        Profile::Alone => 0,
        Profile::Player(player) => player as i32 + 1,
    };
    match (position + step).rem_euclid(MAX_SEATS as i32 + 1) {
        0 => Profile::Alone,
        number => Profile::Player(number as usize - 1),
    }
}

/// Takes a signal as the answer to the question of which key to bind to `action`, or to unbind.
/// Escape cancels, unless the action is pause, to which it can be bound. Returns whether the
/// question has been answered.
pub(super) fn rebind(
    action: Action,
    signal: Signal,
    profile: Profile,
    settings: &mut Settings,
) -> bool {
    match signal {
        Signal::Down(Switch::Key(Key::Unknown)) => return false,
        Signal::Down(Switch::Key(Key::Escape)) if action != Action::Pause => {}
        Signal::Down(Switch::Key(key)) => settings.keys_of_mut(profile).toggle(action, key),
        Signal::Down(Switch::Pad(pad, _)) => settings.gamepad.toggle(action, pad),
        Signal::Click(..) | Signal::Blur => {}
        _ => return false,
    }
    true
}

/// Unbinds an action's keys. All players share the gamepad's bindings, so only one who plays alone
/// loses those too.
pub(super) fn unbind(action: Action, profile: Profile, settings: &mut Settings) {
    settings.keys_of_mut(profile).clear(action);
    if profile == Profile::Alone && cfg!(feature = "gamepad") {
        settings.gamepad.clear(action);
    }
}

pub(super) fn restore(profile: Profile, settings: &mut Settings) {
    match profile {
        Profile::Alone => {
            settings.keys = Bindings::default();
            settings.gamepad = Bindings::default();
        }
        Profile::Player(player) => *settings.keys_of_mut(profile) = Bindings::for_player(player),
    }
}

/// Lists the controls that are bound to an action. Gamepad buttons are listed only in a build that
/// supports them.
pub(super) fn describe_bindings(action: Action, profile: Profile, settings: &Settings) -> String {
    let keys = settings.keys_of(profile).controls(action);
    let mut labels: Vec<_> = keys.map(Control::label).collect();
    if cfg!(feature = "gamepad") {
        labels.extend(settings.gamepad.controls(action).map(Control::label));
    }
    if labels.is_empty() {
        tr!("settings-no-key")
    } else {
        labels.join("  ·  ")
    }
}

/// A warning about the first control that this action shares with another, if there is one.
pub(super) fn describe_conflict(
    action: Action,
    profile: Profile,
    settings: &Settings,
) -> Option<String> {
    if let Profile::Player(player) = profile {
        for key in settings.keys_of(profile).controls(action) {
            let has_key = |&other: &usize| {
                let mut actions = settings.keys_of(Profile::Player(other)).actions(key);
                other != player && actions.next().is_some()
            };
            if let Some(other) = (0..MAX_SEATS).find(has_key) {
                return Some(tr!(
                    "settings-key-of-other",
                    key = key.label(),
                    number = other + 1
                ));
            }
        }
    }
    let key_conflicts = settings
        .keys_of(profile)
        .conflicts(action)
        .map(|(key, other)| (key.label(), other));
    let pad_conflicts = settings
        .gamepad
        .conflicts(action)
        .map(|(pad, other)| (pad.label(), other));
    let (control, other) = key_conflicts.chain(pad_conflicts).next()?;
    Some(tr!(
        "settings-key-does-both",
        key = control,
        action = other.label()
    ))
}

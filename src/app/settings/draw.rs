//! Drawing the settings screen.

use super::{
    BINDING_LIST, BindingRow, HANDLING_LIST, LOOKS_AND_SOUND_LIST, SETTINGS_BY_LIST, SettingsPage,
};
use crate::app::store::{Action, Control, Profile, Settings};
use crate::app::ui::{self, ListWidget, Row, RowKind};
use crate::render::{Face, Painter, Rect, TextStyle};
use crate::versus::MAX_SEATS;

const PROFILE_HELP: &str =
    "When people share the keyboard in a match, each has their own keys and handling";

const BINDING_HINTS: &[(&str, &str)] = &[
    ("Enter", "add or remove a key"),
    ("Delete", "clear"),
    ("Tab", "next list"),
    ("Esc", "back"),
];
const SETTING_HINTS: &[(&str, &str)] = &[
    ("← →", "change"),
    ("Delete", "reset"),
    ("Tab", "next list"),
    ("Esc", "back"),
];

impl SettingsPage {
    pub(super) fn draw_page(&mut self, painter: &mut Painter, settings: &Settings) {
        let is_on_profile = self.focused_binding() == Some(BindingRow::Profile);
        let hints = if self.focused_setting().is_some() || is_on_profile {
            SETTING_HINTS
        } else {
            BINDING_HINTS
        };
        let (mut header, mut body) = ui::page(painter, "Settings", hints);
        self.back_button.draw(painter, &mut header);
        let unit = ui::unit(painter);
        self.draw_help(painter, header.inset(unit.pixels(0.4), 0), settings);

        let inside = ui::section(painter, body.cut_left(body.w / 2), &self.heading("KEYS"));
        let rows = binding_rows(self.profile, settings);
        self.lists.draw(BINDING_LIST, painter, inside, &rows);

        body.cut_left(unit.pixels(0.4));
        let handling_rows = SETTINGS_BY_LIST[HANDLING_LIST].len() as i32;
        let handling =
            body.cut_top(handling_rows * ListWidget::row_height(unit) + unit.pixels(2.4));
        body.cut_top(unit.pixels(0.4));
        for (list, rect, heading) in [
            (HANDLING_LIST, handling, &*self.heading("HANDLING")),
            (LOOKS_AND_SOUND_LIST, body, "LOOKS AND SOUND"),
        ] {
            let inside = ui::section(painter, rect, heading);
            let rows = setting_rows(list, self.profile, settings);
            self.lists.draw(list, painter, inside, &rows);
        }
    }

    /// The heading of a list that shows one profile's settings.
    fn heading(&self, subject: &str) -> String {
        match self.profile {
            Profile::Alone => subject.to_owned(),
            Profile::Player(player) => format!("{subject} OF PLAYER {}", player + 1),
        }
    }

    /// Draws a line about the focused row: a setting's help, or a warning of a conflicting binding.
    fn draw_help(&self, painter: &mut Painter, rect: Rect, settings: &Settings) {
        let unit = ui::unit(painter);
        let theme = painter.theme();
        let (help, conflict) = match self.focused_binding() {
            Some(BindingRow::Action(action)) => {
                ("", describe_conflict(action, self.profile, settings))
            }
            Some(BindingRow::Profile) => (PROFILE_HELP, None),
            _ => (
                self.focused_setting().map_or("", |setting| setting.help),
                None,
            ),
        };
        let (text, color) = match &conflict {
            Some(warning) => (warning.as_str(), theme.danger),
            None => (help, theme.muted),
        };
        let style = TextStyle::new(Face::Regular, unit.pixels(0.56), color).right_aligned();
        painter.draw_text(rect, text, style);
    }
}

fn binding_rows(profile: Profile, settings: &Settings) -> Vec<Row> {
    let to_row = |row: BindingRow| {
        let (kind, value) = match (row, profile) {
            (BindingRow::Action(action), _) => {
                let kind = match describe_conflict(action, profile, settings) {
                    Some(_) => RowKind::Error,
                    None => RowKind::Plain,
                };
                (kind, describe_bindings(action, profile, settings))
            }
            (BindingRow::Restore, _) => (RowKind::Button, String::new()),
            (BindingRow::Profile, Profile::Alone) => (RowKind::Adjustable, "one player".into()),
            (BindingRow::Profile, Profile::Player(player)) => {
                (RowKind::Adjustable, format!("player {}", player + 1))
            }
        };
        Row::new(kind, row.label(), value)
    };
    BindingRow::all().map(to_row).collect()
}

fn setting_rows(list: usize, profile: Profile, settings: &Settings) -> Vec<Row> {
    let mut rows = Vec::new();
    for setting in SETTINGS_BY_LIST[list] {
        let value = setting.format_value(profile, settings);
        rows.push(Row::new(RowKind::Adjustable, setting.label, value));
    }
    rows
}

/// Lists the controls that are bound to an action. Gamepad buttons are listed only in a build that
/// supports them.
fn describe_bindings(action: Action, profile: Profile, settings: &Settings) -> String {
    let keys = settings.keys_of(profile).controls(action);
    let mut labels: Vec<_> = keys.map(Control::label).collect();
    if cfg!(feature = "gamepad") {
        labels.extend(settings.gamepad.controls(action).map(Control::label));
    }
    if labels.is_empty() {
        "none".to_owned()
    } else {
        labels.join("  ·  ")
    }
}

/// A warning about the first control that this action shares with another, if there is one.
fn describe_conflict(action: Action, profile: Profile, settings: &Settings) -> Option<String> {
    if let Profile::Player(player) = profile {
        for key in settings.keys_of(profile).controls(action) {
            let has_key = |&other: &usize| {
                let mut actions = settings.keys_of(Profile::Player(other)).actions(key);
                other != player && actions.next().is_some()
            };
            if let Some(other) = (0..MAX_SEATS).find(has_key) {
                return Some(format!(
                    "{} is also a key of player {}",
                    key.label(),
                    other + 1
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
    Some(format!(
        "{control} is also bound to “{}”, and will do both",
        other.label()
    ))
}

/// Draws the dialog that asks for a key to bind to `action`.
pub(super) fn draw_key_prompt(
    painter: &mut Painter,
    action: Action,
    profile: Profile,
    settings: &Settings,
) {
    let unit = ui::unit(painter);
    let theme = painter.theme().clone();
    let mut area = ui::dialog(painter, 17.0, 7.4);
    let bindings = describe_bindings(action, profile, settings);
    let cancel = if action == Action::Pause {
        "Click"
    } else {
        "Esc"
    };
    let help = format!("A key that is listed is removed. {cancel} cancels.");

    let mut draw_line = |text: &str, face, size: f32, color| {
        let style = TextStyle::new(face, unit.pixels(size), color).centered();
        painter.draw_text(area.cut_top(unit.pixels(size + 0.75)), text, style);
    };
    draw_line("Press a key for", Face::Regular, 0.6, theme.muted);
    draw_line(&action.label(), Face::Display, 1.3, theme.text);
    draw_line(&bindings, Face::Bold, 0.6, theme.accent);
    draw_line(&help, Face::Regular, 0.5, theme.muted);
}

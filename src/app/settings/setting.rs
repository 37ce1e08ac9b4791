//! The settings that are adjusted with the left and right arrows.

use super::handling::{HANDLING_KEYS, HandlingKey};
use crate::app::figures;
use crate::app::screen::Context;
use crate::app::store::{Profile, Settings};
use crate::app::ui::neighbour;
use crate::app::wording::on_or_off;
use crate::language::{Language, Offer, tr, word};
use crate::render::Theme;
use crate::ruleset::{Figure, Ruleset};
use crate::source::printable;

/// One adjustable row of the settings screen.
#[derive(Clone, Copy)]
pub(super) enum Setting {
    Handling(HandlingKey),
    Figure(Figure),
    Switch(Switch),
    Language,
    Theme,
    Volume,
}

/// A setting that is either on or off.
#[derive(Clone, Copy)]
pub(super) enum Switch {
    Ghost,
    Grid,
    ReducedMotion,
    Mute,
    Splits,
}

/// Whose settings are meant, and the rules whose handling stands where they have set none.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub profile: Profile,
    pub rules: &'a Ruleset,
}

impl Switch {
    fn name(self) -> &'static str {
        match self {
            Self::Ghost => "ghost",
            Self::Grid => "grid",
            Self::ReducedMotion => "reduced_motion",
            Self::Mute => "mute",
            Self::Splits => "splits",
        }
    }

    fn is_on(self, settings: &Settings) -> bool {
        match self {
            Self::Ghost => settings.ghost,
            Self::Grid => settings.grid,
            Self::ReducedMotion => settings.reduced_motion,
            Self::Mute => settings.mute,
            Self::Splits => settings.splits,
        }
    }

    fn set(self, is_on: bool, settings: &mut Settings) {
        match self {
            Self::Ghost => settings.ghost = is_on,
            Self::Grid => settings.grid = is_on,
            Self::ReducedMotion => settings.reduced_motion = is_on,
            Self::Mute => settings.mute = is_on,
            Self::Splits => settings.splits = is_on,
        }
    }
}

impl Subject<'_> {
    /// The value in force: the player's, or else the rules'.
    pub fn value_of(self, key: HandlingKey, settings: &Settings) -> toml::Value {
        let own = settings.handling_of(self.profile).get(key.name).cloned();
        own.unwrap_or_else(|| key.value_in(self.rules))
    }
}

impl Setting {
    pub fn handling() -> Vec<Self> {
        HANDLING_KEYS.map(Self::Handling).into()
    }

    pub fn looks_and_sound() -> Vec<Self> {
        vec![
            Self::Theme,
            Self::Switch(Switch::ReducedMotion),
            Self::Volume,
            Self::Switch(Switch::Mute),
            Self::Switch(Switch::Ghost),
            Self::Switch(Switch::Grid),
            Self::Language,
        ]
    }

    pub fn figures() -> Vec<Self> {
        let figures = Figure::ALL.iter().copied().map(Self::Figure);
        [Self::Switch(Switch::Splits)]
            .into_iter()
            .chain(figures)
            .collect()
    }

    /// Its key in the settings file.
    fn name(self) -> &'static str {
        match self {
            Self::Handling(key) => key.name,
            Self::Figure(figure) => figure.name(),
            Self::Switch(switch) => switch.name(),
            Self::Language => "language",
            Self::Theme => "theme",
            Self::Volume => "volume",
        }
    }

    pub fn label(self) -> String {
        match self {
            Self::Figure(figure) => figures::label(figure),
            _ => word("setting", self.name()),
        }
    }

    pub fn help(self) -> String {
        word("help", self.name())
    }

    /// The current value, as the screen shows it.
    pub fn format_value(self, subject: Subject, settings: &Settings) -> String {
        match self {
            Self::Handling(key) => {
                let value = key.format(&subject.value_of(key, settings), subject.rules);
                if settings.handling_of(subject.profile).contains_key(key.name) {
                    value
                } else {
                    tr!("settings-from-rules", value = value)
                }
            }
            Self::Figure(figure) => match settings.figures.get(&figure) {
                Some(true) => tr!("settings-always"),
                Some(false) => tr!("settings-never"),
                None => tr!("settings-as-the-rules"),
            },
            Self::Switch(switch) => on_or_off(switch.is_on(settings)),
            Self::Language if settings.language.is_none() => tr!("settings-system-language"),
            Self::Language => Language::current().name(),
            Self::Theme => theme_label(&theme_name(settings)),
            Self::Volume => format!("{}%", settings.volume),
        }
    }

    /// Moves the value one step to the left (-1) or right (1).
    pub fn adjust(self, direction: i32, subject: Subject, context: &mut Context) {
        let settings = &mut context.settings;
        let user_folder = context.library.user.as_deref();
        match self {
            Self::Handling(key) => {
                let next = key.step(&subject.value_of(key, settings), direction, subject.rules);
                let handling = settings.handling_of_mut(subject.profile);
                handling.insert(key.name.to_owned(), next);
            }
            Self::Figure(figure) => {
                let choices = [None, Some(true), Some(false)];
                let current = settings.figures.get(&figure).copied();
                match *neighbour(&choices, |&it| it == current, direction) {
                    Some(is_shown) => settings.figures.insert(figure, is_shown),
                    None => settings.figures.remove(&figure),
                };
            }
            Self::Switch(switch) => switch.set(!switch.is_on(settings), settings),
            Self::Language => {
                let offers = Offer::all(user_folder);
                let current = settings
                    .language
                    .as_ref()
                    .and_then(|tag| Offer::named(&offers, tag).ok());
                let choices: Vec<_> = [None].into_iter().chain(offers.iter().map(Some)).collect();
                let next = neighbour(&choices, |&offer| offer == current, direction);
                settings.language = next.map(|offer| offer.tag.to_string());
                context.load_language();
            }
            Self::Theme => {
                let names = Theme::names(user_folder);
                let current = theme_name(settings);
                let next = neighbour(
                    &names,
                    |name| name.eq_ignore_ascii_case(&current),
                    direction,
                );
                settings.theme = Some(next.clone());
                context.load_theme();
            }
            Self::Volume => {
                let step = 5 * direction as i8;
                settings.volume = settings.volume.saturating_add_signed(step).min(100);
            }
        }
    }

    /// Puts the value back to its default.
    pub fn reset(self, profile: Profile, context: &mut Context) {
        let settings = &mut context.settings;
        let defaults = Settings::default();
        match self {
            Self::Handling(key) => {
                settings.handling_of_mut(profile).remove(key.name);
            }
            Self::Figure(figure) => {
                settings.figures.remove(&figure);
            }
            Self::Switch(switch) => switch.set(switch.is_on(&defaults), settings),
            Self::Language => {
                settings.language = None;
                context.load_language();
            }
            Self::Theme => {
                settings.theme = None;
                context.load_theme();
            }
            Self::Volume => settings.volume = defaults.volume,
        }
    }
}

fn theme_name(settings: &Settings) -> String {
    let default = || Theme::names(None).remove(0);
    settings.theme.clone().unwrap_or_else(default)
}

/// A built-in theme's name in the player's language, or a user's theme's own.
fn theme_label(name: &str) -> String {
    let is_built_in = Theme::names(None).iter().any(|other| other == name);
    if is_built_in {
        word("theme", name)
    } else {
        printable(name)
    }
}

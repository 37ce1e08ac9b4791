//! The player's settings, and the file that they may also edit by hand.

use std::collections::HashMap;
use std::path::Path;

use serde::Deserialize;
use toml::{Table, Value};
use toml_edit::{DocumentMut, Item, TableLike};

use super::bindings::Bindings;
use super::controls::Pad;
use super::disk;
use super::players::PlayerSettings;
use crate::app::window::Key;
use crate::ruleset::{Figure, Handling, Int, Ruleset};
use crate::source::{
    Error, Fault, MAX_RULES_MIB, Origin, Source, TomlPath, Within, decode, decode_versioned,
};

const VERSION: i64 = 2;
/// The keys that version 1 lacks, at the top of the file and in `[handling]`. Each is written only
/// once the player has changed it, and settings with none of them are written as that version.
const VERSION_2_KEYS: [&str; 8] = [
    "language",
    "ghost",
    "grid",
    "splits",
    "figures",
    "players",
    "spawn_guard",
    "drop_between_shifts",
];

/// The text that a new file starts from. Saving fills in the values.
const TEMPLATE: &str = "\
# Your settings for tetris. Edit them here or in the game, which keeps your comments.
version = 1

# Whatever is set here replaces a ruleset's own handling, as in das = \"120ms\" or \
soft_drop = \"instant\".
[handling]
";

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Settings {
    pub keys: Bindings<Key>,
    pub gamepad: Bindings<Pad>,
    /// The keys of a ruleset's `[handling]` that the player has set, and no others.
    pub handling: Table,
    /// One for each person that a match can seat.
    pub(super) players: Vec<PlayerSettings>,
    /// The name of a theme, or `None` for the default one.
    pub theme: Option<String>,
    /// The tag of a language, or `None` for the system's.
    pub language: Option<String>,
    /// From 0 to 100.
    pub volume: u8,
    pub mute: bool,
    /// Turns off flashes, and all movement but the game's own.
    pub reduced_motion: bool,
    /// Whether the ghost is drawn where the rules have one.
    pub ghost: bool,
    /// Whether the well has grid lines.
    pub grid: bool,
    /// Whether a game says how far it is ahead of the best one, or behind.
    pub splits: bool,
    /// The figures that the player always shows, or always hides. The rules decide on the rest.
    pub figures: HashMap<Figure, bool>,
}

/// The contents of `settings.toml`, before they are checked and the defaults are filled in.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct SettingsFile {
    #[serde(rename = "version")]
    _version: Option<i64>,
    theme: Option<String>,
    language: Option<String>,
    volume: Option<Int<0, 100>>,
    mute: bool,
    reduced_motion: bool,
    ghost: Option<bool>,
    grid: Option<bool>,
    splits: Option<bool>,
    figures: Table,
    handling: Table,
    keys: Table,
    gamepad: Table,
    players: Table,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            keys: Bindings::default(),
            gamepad: Bindings::default(),
            handling: Table::new(),
            players: PlayerSettings::all_usual(),
            theme: None,
            language: None,
            volume: 70,
            mute: false,
            reduced_motion: false,
            ghost: true,
            grid: true,
            splits: true,
            figures: HashMap::new(),
        }
    }
}

impl Settings {
    /// Reads the file. If there is no such file, it returns the defaults.
    pub fn load(path: &Path) -> Result<Self, Error> {
        match disk::read(path, MAX_RULES_MIB)? {
            Some(file) => Self::parse(&file),
            None => Ok(Self::default()),
        }
    }

    fn parse(file: &Source) -> Result<Self, Error> {
        Self::from_table(file.table()?).map_err(|fault| TomlPath::from(file.clone()).locate(fault))
    }

    fn from_table(table: Table) -> Result<Self, Fault> {
        let file: SettingsFile = decode_versioned(table, VERSION)?;
        check_handling(&file.handling).within("handling")?;
        let Self {
            keys,
            gamepad,
            volume: default_volume,
            ..
        } = Self::default();
        Ok(Self {
            keys: keys.with_overrides(&file.keys).within("keys")?,
            gamepad: gamepad.with_overrides(&file.gamepad).within("gamepad")?,
            handling: file.handling,
            players: PlayerSettings::read_all(&file.players).within("players")?,
            theme: file.theme,
            volume: file.volume.map_or(default_volume, |volume| volume.0 as u8),
            mute: file.mute,
            reduced_motion: file.reduced_motion,
            language: file.language,
            ghost: file.ghost.unwrap_or(true),
            grid: file.grid.unwrap_or(true),
            splits: file.splits.unwrap_or(true),
            figures: read_figures(file.figures).within("figures")?,
        })
    }

    fn to_table(&self) -> Table {
        let mut table = Table::new();
        let mut put = |key: &str, value: Value| table.insert(key.to_owned(), value);
        put("version", 1.into());
        if let Some(theme) = &self.theme {
            put("theme", theme.as_str().into());
        }
        if let Some(language) = &self.language {
            put("language", language.as_str().into());
        }
        put("volume", self.volume.into());
        put("mute", self.mute.into());
        put("reduced_motion", self.reduced_motion.into());
        for (key, is_shown) in [
            ("ghost", self.ghost),
            ("grid", self.grid),
            ("splits", self.splits),
        ] {
            if !is_shown {
                put(key, false.into());
            }
        }
        put("handling", self.handling.clone().into());
        put("keys", self.keys.to_table().into());
        put("gamepad", self.gamepad.to_table().into());
        let players = PlayerSettings::to_table(&self.players);
        for (key, section) in [("figures", self.figures_table()), ("players", players)] {
            if !section.is_empty() {
                put(key, section.into());
            }
        }
        let is_set = |key: &&str| table.contains_key(*key) || self.handling.contains_key(*key);
        if VERSION_2_KEYS.iter().any(is_set) {
            table["version"] = VERSION.into();
        }
        table
    }

    fn figures_table(&self) -> Table {
        let to_entry = |figure: &Figure| {
            let &is_shown = self.figures.get(figure)?;
            Some((figure.name().to_owned(), is_shown.into()))
        };
        Figure::ALL.iter().filter_map(to_entry).collect()
    }

    /// Writes what differs from `before`. Comments stay, and so does whatever an editor or another
    /// game has changed meanwhile.
    pub fn save(&self, before: &Self, path: &Path) -> Result<(), Error> {
        disk::update(path, MAX_RULES_MIB, |file| {
            let file = match file {
                Some(file) if !file.table()?.is_empty() => file,
                Some(file) => new_file(&file.text),
                None => new_file(""),
            };
            // A file with a mistake in it is reported, and left as it is.
            Self::parse(&file)?;
            let mut document: DocumentMut = file
                .text
                .parse()
                .map_err(|cause: toml_edit::TomlError| Error::new(cause.message()))?;
            write_changes(
                document.as_table_mut(),
                &before.to_table(),
                &self.to_table(),
            );
            Ok((document.to_string(), ()))
        })
    }

    /// The volume, or 0 while muted.
    pub fn effective_volume(&self) -> u8 {
        if self.mute { 0 } else { self.volume }
    }

    /// Returns the rules with the player's handling on top, unless the rules fix their own.
    pub fn apply_handling(&self, rules: &Ruleset) -> Result<Ruleset, Error> {
        rules.with_handling("settings.toml", &self.handling)
    }
}

/// The file to start from if there is none, or only one with these comments and no keys.
fn new_file(comments: &str) -> Source {
    let text = format!("{}\n{TEMPLATE}", comments.trim());
    Source::new("", text.trim_start(), Origin::BuiltIn)
}

/// Reads `[figures]`.
fn read_figures(table: Table) -> Result<HashMap<Figure, bool>, Fault> {
    let mut figures = HashMap::new();
    for (name, is_shown) in table {
        let figure = Figure::named(&name).map_err(Fault::in_key).within(&name)?;
        figures.insert(figure, decode(is_shown).within(&name)?);
    }
    Ok(figures)
}

/// Checks that the player's `[handling]` is valid for a ruleset, and does not set `fixed`.
pub(crate) fn check_handling(handling: &Table) -> Result<(), Fault> {
    if handling.contains_key("fixed") {
        return Err(Fault::new("only a ruleset can fix the handling")
            .in_key()
            .within("fixed"));
    }
    decode::<Handling>(handling.clone().into())?;
    Ok(())
}

/// Writes the values of `after` that differ from `before`, or that the file lacks, and removes the
/// keys that only `before` has.
fn write_changes(file: &mut dyn TableLike, before: &Table, after: &Table) {
    for key in before.keys().filter(|key| !after.contains_key(*key)) {
        file.remove(key);
    }
    for (key, value) in after {
        let item = file.entry(&key_as_written(file, key)).or_insert(Item::None);
        if let Value::Table(table) = value {
            let empty = Table::new();
            let table_before = before.get(key).and_then(Value::as_table).unwrap_or(&empty);
            // A new table gets no heading until it has keys of its own.
            let mut new_table = toml_edit::Table::new();
            new_table.set_implicit(true);
            if let Some(section) = item.or_insert(new_table.into()).as_table_like_mut() {
                write_changes(section, table_before, table);
            }
        } else if item.is_none() || before.get(key) != Some(value) {
            replace_value(item, value);
        }
    }
}

/// A key in the upper and lower case that the file gives it, or unchanged if the file lacks it.
fn key_as_written(file: &dyn TableLike, key: &str) -> String {
    let mut keys = file.iter().map(|(written, _)| written);
    let written = keys.find(|written| written.eq_ignore_ascii_case(key));
    written.unwrap_or(key).to_owned()
}

/// Sets an item's value, and keeps the spaces and the comment around it.
fn replace_value(item: &mut Item, value: &Value) {
    let Ok(mut new) = value.to_string().parse::<toml_edit::Value>() else {
        return;
    };
    let decor = item.as_value().map(|old| old.decor().clone());
    *new.decor_mut() = decor.unwrap_or_default();
    *item = new.into();
}

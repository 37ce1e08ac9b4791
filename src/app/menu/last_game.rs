//! `menu.toml`: the game that was last chosen, and the options that each game was left with.
//!
//! It is only a convenience, so a damaged one is reported and then replaced.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::{Table, Value};

use super::option::to_text;
use crate::app::store::{Store, disk};
use crate::source::{Error, MAX_RULES_MIB, Source, TomlPath, decode_versioned};

const FILE_NAME: &str = "menu.toml";
const VERSION: i64 = 1;

/// The text of each option that differs from its default, by the option's id.
pub(super) type OptionValues = BTreeMap<String, String>;

/// A ruleset and perhaps a mode, by the ids of their files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct GameId {
    pub ruleset: String,
    pub mode: Option<String>,
}

impl GameId {
    /// Its key under `[options]`. No id has a slash, since each is a file's name.
    fn key(&self) -> String {
        match &self.mode {
            Some(mode) => format!("{}/{mode}", self.ruleset),
            None => self.ruleset.clone(),
        }
    }
}

/// The contents of the file.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct MenuFile {
    #[serde(rename = "version")]
    _version: Option<i64>,
    ruleset: Option<String>,
    mode: Option<String>,
    options: BTreeMap<String, Table>,
}

/// What the menu remembers.
#[derive(Default)]
pub(super) struct Memory {
    last_game: Option<GameId>,
    /// By each game's key.
    options: BTreeMap<String, OptionValues>,
    /// The keys of the games whose options have changed since the file was last written.
    unsaved: Vec<String>,
}

impl Memory {
    /// With no file, or no folder to have one in, nothing is remembered.
    pub fn load(store: &Store) -> Result<Self, Error> {
        let Ok(path) = store.path(FILE_NAME) else {
            return Ok(Self::default());
        };
        match disk::read(&path, MAX_RULES_MIB)? {
            Some(file) => Self::parse(&file),
            None => Ok(Self::default()),
        }
    }

    fn parse(file: &Source) -> Result<Self, Error> {
        let keys = file.table()?;
        let MenuFile {
            ruleset,
            mode,
            options,
            ..
        } = decode_versioned(keys, VERSION)
            .map_err(|fault| TomlPath::from(file.clone()).locate(fault))?;
        let to_texts = |values: Table| {
            let values = values.into_iter();
            values.map(|(id, value)| (id, to_text(&value))).collect()
        };
        let options = options.into_iter();
        Ok(Self {
            last_game: ruleset.map(|ruleset| GameId { ruleset, mode }),
            options: options
                .map(|(game, values)| (game, to_texts(values)))
                .collect(),
            unsaved: Vec::new(),
        })
    }

    fn to_keys(&self) -> Table {
        let mut keys = Table::from_iter([("version".into(), VERSION.into())]);
        if let Some(game) = self.last_game.clone() {
            keys.insert("ruleset".into(), game.ruleset.into());
            keys.extend(game.mode.map(|mode| ("mode".into(), mode.into())));
        }
        let mut options = self.options.clone();
        options.retain(|_, values| !values.is_empty());
        keys.insert("options".into(), options.into());
        keys
    }

    pub fn last_game(&self) -> Option<&GameId> {
        self.last_game.as_ref()
    }

    pub fn options(&self, game: &GameId) -> OptionValues {
        self.options.get(&game.key()).cloned().unwrap_or_default()
    }

    pub fn set_options(&mut self, game: &GameId, values: OptionValues) {
        let key = game.key();
        if !self.unsaved.contains(&key) {
            self.unsaved.push(key.clone());
        }
        self.options.insert(key, values);
    }

    /// Takes the game that the menu opens on for the last one, so that nothing is written until
    /// the player chooses another.
    pub fn start_at(&mut self, game: GameId) {
        self.last_game = Some(game);
    }

    /// Writes this as the last game, if anything has changed. Other games keep the options that the
    /// file has for them now, since a second window may have set those.
    pub fn save(&mut self, game: GameId, store: &Store) -> Result<(), Error> {
        if self.last_game.as_ref() == Some(&game) && self.unsaved.is_empty() {
            return Ok(());
        }
        self.last_game = Some(game);
        let unsaved = std::mem::take(&mut self.unsaved);
        let path = store.path(FILE_NAME)?;
        // A file that is not even text would otherwise stay in the way for good.
        if disk::read(&path, MAX_RULES_MIB).is_err() {
            std::fs::remove_file(&path).ok();
        }
        disk::update(&path, MAX_RULES_MIB, |file| {
            if let Some(file) = file.as_ref().filter(|file| is_newer(file)) {
                return Ok((file.text.to_string(), ()));
            }
            let stored = file.and_then(|file| Self::parse(&file).ok());
            let mut stored = stored.unwrap_or_default();
            stored.last_game.clone_from(&self.last_game);
            for key in unsaved {
                stored
                    .options
                    .insert(key.clone(), self.options[&key].clone());
            }
            Ok((stored.to_keys().to_string(), ()))
        })
    }
}

/// Whether a later release wrote this file, and should find it as it left it.
fn is_newer(file: &Source) -> bool {
    let version_of = |keys: Table| keys.get("version").and_then(Value::as_integer);
    file.table()
        .is_ok_and(|keys| version_of(keys) > Some(VERSION))
}

//! `menu.toml`: the game that was last chosen, and the options that each game was left with.
//!
//! It is only a convenience, so whatever in it cannot be understood is passed over in silence.

use std::collections::BTreeMap;

use toml::{Table, Value};

use super::option::to_text;
use crate::app::store::{Store, disk};
use crate::source::{Error, MAX_RULES_MIB, Source};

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
    pub fn load(store: &Store) -> Self {
        let path = store.path(FILE_NAME);
        let file = path.and_then(|path| disk::read(&path, MAX_RULES_MIB));
        let keys = keys_of(file.ok().flatten());
        if is_newer(&keys) {
            return Self::default();
        }
        Self::from_keys(&keys)
    }

    fn from_keys(keys: &Table) -> Self {
        let text = |key| Some(keys.get(key)?.as_str()?.to_owned());
        let mut options = BTreeMap::new();
        for (game, values) in entries(keys.get("options")) {
            let values = entries(Some(values)).map(|(id, value)| (id.clone(), to_text(value)));
            options.insert(game.clone(), values.collect());
        }
        Self {
            last_game: text("ruleset").map(|ruleset| GameId {
                ruleset,
                mode: text("mode"),
            }),
            options,
            unsaved: Vec::new(),
        }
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
            let keys = keys_of(file.clone());
            if let Some(file) = file.filter(|_| is_newer(&keys)) {
                return Ok((file.text.to_string(), ()));
            }
            let mut stored = Self::from_keys(&keys);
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

/// A file's keys, or none if it is missing or is not TOML.
fn keys_of(file: Option<Source>) -> Table {
    let keys = file.and_then(|file| file.table().ok());
    keys.unwrap_or_default()
}

/// Whether a later release wrote these keys, and should find them as it left them.
fn is_newer(keys: &Table) -> bool {
    keys.get("version").and_then(Value::as_integer) > Some(VERSION)
}

fn entries(table: Option<&Value>) -> impl Iterator<Item = (&String, &Value)> {
    table.and_then(Value::as_table).into_iter().flatten()
}

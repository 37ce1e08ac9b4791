//! Every key that a ruleset file may hold.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::attack::{Attack, Garbage};
use super::board::{BoardKeys, Spawn};
use super::cell_type::CellKeys;
use super::display::DisplayKeys;
use super::goal::Goal;
use super::handling::Handling;
use super::input::InputKeys;
use super::kick_table::KickTable;
use super::list::List;
use super::locking::{Clears, Lock, TopOut};
use super::menu::MenuKeys;
use super::moves::{Drops, Hold, Rotation};
use super::piece::PieceKeys;
use super::queue::QueueKeys;
use super::scoring::{Scoring, Spins};
#[cfg(test)]
use super::section::schema;
use super::timing::{Levels, Timing};
use super::translations::TranslationKeys;

/// A ruleset or a mode for `tetris`.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct RulesetKeys {
    /// The name in the menu; the file's own name without it.
    pub name: Option<String>,
    /// One line for the menu.
    pub about: Option<String>,
    /// Files whose rules apply first, in order, each once.
    pub extends: Option<FileNames>,
    /// Scripts to run, after those inherited.
    pub scripts: Option<ScriptEntries>,
    /// Inherited scripts not to run.
    pub drop_scripts: Option<FileNames>,
    pub board: BoardKeys,
    /// The pieces, by name.
    pub pieces: IndexMap<String, PieceKeys>,
    /// Kick tables, by name. A layer's table replaces the inherited one whole.
    pub kicks: BTreeMap<String, KickTable>,
    /// Further characters for shapes, boards and results.
    pub cells: BTreeMap<String, CellKeys>,
    pub spawn: Spawn,
    pub queue: QueueKeys,
    pub hold: Hold,
    pub rotation: Rotation,
    pub drops: Drops,
    pub timing: Timing,
    pub handling: Handling,
    pub input: InputKeys,
    pub lock: Lock,
    pub clears: Clears,
    pub top_out: TopOut,
    pub spins: Spins,
    pub scoring: Scoring,
    pub attack: Attack,
    pub garbage: Garbage,
    pub levels: Levels,
    pub goal: Goal,
    pub display: DisplayKeys,
    /// For each script, by its name without `.rhai`, values that replace those in its `PARAMS`.
    #[cfg_attr(
        test,
        schemars(with = "BTreeMap<String, BTreeMap<String, serde_json::Value>>")
    )]
    pub params: BTreeMap<String, toml::Table>,
    pub menu: MenuKeys,
    /// For each language, by a tag such as `zh`, the translations of the names, descriptions and
    /// labels of this file and its scripts.
    pub translations: TranslationKeys,
}

/// The value of `extends` or `drop_scripts`.
pub(crate) type FileNames = List<String, 64>;
/// The value of `scripts`.
pub(crate) type ScriptEntries = List<ScriptEntry, MAX_SCRIPTS>;
pub(crate) const MAX_SCRIPTS: usize = 16;

/// A script's file name, or the script itself, as `tetris show` and replays write it.
#[derive(Clone, Debug)]
pub(crate) enum ScriptEntry {
    File(String),
    Inline(InlineScript),
}

/// A script whose text is written in the ruleset or the scenario itself.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct InlineScript {
    pub name: String,
    pub text: String,
}

impl<'de> Deserialize<'de> for ScriptEntry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ScriptEntryVisitor)
    }
}

struct ScriptEntryVisitor;

impl<'de> Visitor<'de> for ScriptEntryVisitor {
    type Value = ScriptEntry;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a script's file name, or a table of `name` and `text`")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<ScriptEntry, E> {
        Ok(ScriptEntry::File(name.to_owned()))
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<ScriptEntry, A::Error> {
        InlineScript::deserialize(MapAccessDeserializer::new(table)).map(ScriptEntry::Inline)
    }
}

#[cfg(test)]
schema!(ScriptEntry, "script", {
    "type": ["string", "object"],
    "properties": {
        "name": { "description": "The name of a script written in place.", "type": "string" },
        "text": { "description": "Its Rhai.", "type": "string" }
    },
    "additionalProperties": false
});

//! Merges layers of TOML into one checked [`Ruleset`].
//!
//! Scripts and their params are carried along, but not interpreted.

mod attack;
mod board;
mod cell_type;
mod condition;
mod curve;
mod display;
mod file;
mod geometry;
mod goal;
mod gravity;
mod grid;
mod handling;
mod input;
mod key_checks;
mod kick_table;
mod kicks;
mod layers;
mod lint;
mod list;
mod locking;
mod menu;
mod merge;
mod misplaced_key;
mod moves;
mod notation;
mod number;
mod part;
mod piece;
mod queue;
mod recipe;
#[cfg(test)]
mod reference;
mod revision;
mod same_play;
#[cfg(test)]
mod schema;
mod scoring;
mod section;
mod shape;
mod shape_keys;
mod template;
mod tetromino;
mod time;
mod timing;
mod title;
mod translations;
mod tuning;
mod variant;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use toml::{Table, Value};

pub(crate) use attack::{Attack, Garbage, NewHole, PerfectAttack, Target};
pub(crate) use board::{Lean, MAX_ROWS, SpawnRow};
pub use cell_type::Color;
pub(crate) use cell_type::{CellType, ColorWithAlpha};
pub(crate) use condition::Condition;
pub(crate) use display::{Figure, Palette};
pub(crate) use file::{MAX_SCRIPTS, RulesetKeys, ScriptEntries};
pub(crate) use geometry::Geometry;
pub use geometry::PieceKind;
pub use goal::Counter;
pub(crate) use gravity::Speed;
pub(crate) use grid::Grid;
pub(crate) use handling::{Handling, Initial, Opposite};
pub(crate) use input::{Charge, Delay, InputStep};
pub(crate) use kicks::{Kick, TurnRule};
pub use kicks::{State, Turn};
use layers::Layers;
pub(crate) use layers::ScriptRef;
pub(crate) use list::{List, read_items};
pub(crate) use locking::{Collapse, Lock, LockOut, LockWhen, Reset};
pub(crate) use menu::MenuKeys;
pub(crate) use merge::replaces_whole;
pub(crate) use moves::DropRule;
pub(crate) use number::{Count, Decimal, Int, MAX_COUNT};
pub(crate) use part::Part;
pub(crate) use piece::PieceRule;
pub(crate) use queue::{MAX_PREVIEWS, RandomizerKind, RandomizerRules};
pub use recipe::Recipe;
pub(crate) use recipe::{BaseRules, SetLayer};
pub(crate) use revision::Revision;
pub(crate) use same_play::{SAME_PLAY, SamePlay};
pub use scoring::Spin;
pub(crate) use scoring::{Multiplier, Points, Scoring, SpinRule};
use section::Section;
pub(crate) use shape::{Corner, MAX_SPAN, Shape};
pub(crate) use shape_keys::ShapeKeys;
pub(crate) use time::{FRAME, MAX_HOURS, Ticks, TimeSpan};
pub(crate) use title::Title;
pub(crate) use translations::{Phrases, Translations};
pub(crate) use tuning::Tuning;
pub(crate) use variant::PieceForm;

use crate::source::{
    Error, Fault, Library, MAX_RULES_MIB, Origin, Source, check_readable_size, decode, did_you_mean,
};

/// The JSON Schema of a ruleset file, for editors. A test generates it from the types.
pub(crate) const JSON_SCHEMA: &str = include_str!("../../docs/ruleset.schema.json");

/// The checked rules of one game. Cheap to clone, and can be shared between threads.
///
/// ```
/// let rules = tetris::Ruleset::load("guideline.toml")?;
/// assert_eq!(rules.name(), "Guideline");
/// # Ok::<(), tetris::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Ruleset {
    pub(crate) geometry: Arc<Geometry>,
    pub(crate) tuning: Arc<Tuning>,
    /// The current one, unless these are the rules of an older replay.
    pub(crate) revision: Revision,
    source: Arc<RulesetSource>,
}

/// The rules as their authors wrote them.
#[derive(Debug)]
struct RulesetSource {
    title: Title,
    /// The title's description, with the values that these rules have.
    about: String,
    layers: Layers,
    /// All the layers merged into one table.
    merged: Table,
    /// The `[params.NAME]` tables, by script name.
    params: BTreeMap<String, Table>,
}

impl Ruleset {
    /// Loads a ruleset by name or path. [`Recipe`] adds a mode, scripts and settings.
    pub fn load(name: &str) -> Result<Self, Error> {
        Recipe::new(name).load()
    }

    /// Loads a shipped ruleset, whatever files there are of its name. See [`Recipe::built_in`].
    pub fn built_in(name: &str) -> Result<Self, Error> {
        Recipe::built_in(name).load()
    }

    /// Loads what [`Self::to_toml`] wrote. The text is untrusted, so it may name no other file.
    pub(crate) fn sealed(name: &str, text: &str) -> Result<Self, Error> {
        let base = BaseRules::Text(Source::new(name, text, Origin::Sealed));
        Recipe::from_base(base, Library::default()).load()
    }

    /// Merges the layers and checks the result.
    fn new(title: Title, layers: Layers) -> Result<Self, Error> {
        let merged = layers.merged();
        let locate = |fault| layers.locate(fault);
        let keys: RulesetKeys = decode(merged.clone().into())
            .map_err(misplaced_key::add_help)
            .map_err(locate)?;
        let geometry = Geometry::new(&keys).map_err(locate)?;
        let mut tuning = Tuning::new(&keys, &geometry).map_err(locate)?;
        tuning.has_attack = merged.contains_key("attack");
        if tuning.has_attack && !tuning.clears.full_rows {
            let reason = "garbage needs rows that clear";
            let fault = Fault::new(format!("`[attack]` cannot work on these rules: {reason}"));
            return Err(locate(fault.in_key().within("attack")).refusal(reason));
        }
        check_params_have_scripts(&keys.params, &layers.scripts).map_err(locate)?;
        let source = RulesetSource {
            about: title.description(&layers, &merged),
            title,
            layers,
            merged,
            params: keys.params,
        };
        Ok(Self {
            geometry: geometry.into(),
            tuning: tuning.into(),
            revision: Revision::CURRENT,
            source: source.into(),
        })
    }

    /// The same rules with one more layer, such as a player's handling.
    pub(crate) fn with(&self, set: &SetLayer) -> Result<Self, Error> {
        let mut layers = self.source.layers.clone();
        layers.add(set.to_layer()?, &Library::default())?;
        Ok(Self {
            revision: self.revision,
            ..Self::new(self.source.title.clone(), layers)?
        })
    }

    /// The same rules with a player's keys of `[handling]` on top, unless they fix their own.
    /// Errors in those keys carry `name`.
    pub(crate) fn with_handling(&self, name: &str, handling: &Table) -> Result<Self, Error> {
        if self.tuning.handling.fixed || handling.is_empty() {
            return Ok(self.clone());
        }
        let table = Table::from_iter([("handling".to_owned(), handling.clone().into())]);
        let source = Source::new(name, &table.to_string(), Origin::Sealed);
        self.with(&SetLayer::Table(table, source.into()))
    }

    /// The ruleset's name, with those of any parts and the mode after it.
    pub fn name(&self) -> &str {
        &self.source.title.name
    }

    /// Whether clears attack, so that these rules are meant for a match.
    pub fn has_attack(&self) -> bool {
        self.tuning.has_attack
    }

    /// One line that describes the game.
    pub fn about(&self) -> &str {
        &self.source.about
    }

    /// The description of one of the files of these rules, with the values that they have.
    pub(crate) fn describe(&self, title: &Title) -> String {
        title.description(&self.source.layers, &self.source.merged)
    }

    /// The translations in all the files of these rules.
    pub(crate) fn translations(&self) -> &Translations {
        &self.source.layers.translations
    }

    /// The piece of this name.
    pub fn piece(&self, name: &str) -> Result<PieceKind, Error> {
        Ok(self.geometry.kind_named(name)?)
    }

    /// Every piece that the rules declare, with its name, in the order written.
    pub fn pieces(&self) -> impl Iterator<Item = (PieceKind, &str)> {
        let with_name = |kind| (kind, &*self.geometry[kind].name);
        self.geometry.kinds().map(with_name)
    }

    /// Frames a second.
    pub fn frame_rate(&self) -> f64 {
        self.tuning.timing.frame_rate.per_second()
    }

    /// The resolved rules, scripts included, as TOML that loads by itself.
    pub fn to_toml(&self) -> String {
        self.to_table().to_string()
    }

    /// [`Self::to_toml`] for a file. It fails if the file would be too large to load.
    pub(crate) fn to_file_text(&self) -> Result<String, Error> {
        let text = self.to_toml();
        let what = "one file with these rules and their scripts";
        check_readable_size(what, &text, MAX_RULES_MIB)?;
        Ok(text)
    }

    /// The table that [`Self::to_toml`] prints.
    pub(crate) fn to_table(&self) -> Table {
        let entry = |key: &str, text: &str| (key.to_owned(), Value::from(text));
        let mut table =
            Table::from_iter([entry("name", self.name()), entry("about", self.about())]);
        for (key, value) in &self.source.merged {
            table.entry(key).or_insert_with(|| value.clone());
        }
        let inline_script = |script: &Source| {
            Table::from_iter([
                entry("name", &format!("{}.rhai", script.stem())),
                entry("text", &script.text),
            ])
        };
        if !self.scripts().is_empty() {
            let scripts: Vec<_> = self.scripts().iter().map(inline_script).collect();
            table.insert("scripts".into(), scripts.into());
        }
        table
    }

    /// The value of a key such as `timing.gravity` as loaded, or else its default. It is `false` if
    /// the key has neither.
    pub(crate) fn value(&self, path: &str) -> Result<Value, Fault> {
        let keys: Vec<_> = path.split('.').collect();
        let default = match keys[..] {
            ["board", key] => board::BoardKeys::default_of(key),
            [section, key] => Tuning::default_of(section, key),
            _ => None,
        };
        match (merge::lookup(&self.source.merged, &keys), default) {
            (Some(value), _) => Ok(value.clone()),
            (None, Some(default)) => Ok(Value::try_from(default).unwrap_or(false.into())),
            (None, None) => Err(Fault::new(format!("unknown key `{path}`"))),
        }
    }

    /// How spins are judged for a kind of piece.
    #[inline]
    pub(crate) fn spin_rule(&self, kind: PieceKind) -> SpinRule {
        self.tuning.spin_rules[self.geometry.base_of(kind).index()]
    }

    pub(crate) fn scripts(&self) -> &[Source] {
        &self.source.layers.scripts
    }

    /// The `[params.NAME]` table for a script.
    pub(crate) fn params(&self, script: &Source) -> Option<&Table> {
        self.source.params.get(script.stem())
    }

    /// The files on disk that these rules were read from.
    pub(crate) fn paths(&self) -> impl Iterator<Item = &Path> {
        let files = &self.source.layers.files;
        files.iter().chain(self.scripts()).filter_map(Source::path)
    }

    /// Every ruleset, part and mode that these rules were read from, built-ins included.
    pub(crate) fn files(&self) -> &[Source] {
        &self.source.layers.files
    }

    /// The file, or other text, that has the last word on the key at this path.
    pub(crate) fn source_of(&self, path: &[String]) -> Option<&Source> {
        self.source.layers.source_of(path)
    }

    /// Points a fault at the file and line that wrote the key on its path.
    pub(crate) fn locate(&self, fault: Fault) -> Error {
        self.source.layers.locate(fault)
    }

    /// Whether the pieces are the seven tetrominoes, and no others.
    pub(crate) fn has_the_seven_tetrominoes(&self) -> bool {
        tetromino::has_the_seven(&self.source.merged)
    }

    /// The counter that ranks records, unless a script names a figure of its own.
    pub(crate) fn rank(&self) -> Counter {
        let goal = &self.tuning.goal;
        let is_race = goal.lines.is_some() || goal.score.is_some();
        let default = if is_race {
            Counter::Time
        } else {
            Counter::Score
        };
        self.tuning.display.rank.unwrap_or(default)
    }
}

/// Checks that each `[params.NAME]` table is for a script that runs.
fn check_params_have_scripts(
    params: &BTreeMap<String, Table>,
    scripts: &[Source],
) -> Result<(), Fault> {
    for name in params.keys() {
        if !scripts.iter().any(|script| script.stem() == name) {
            let message = format!("no script `{name}` runs to take these params");
            let help = did_you_mean(name, scripts.iter().map(Source::stem));
            let fault = Fault::new(message).help(help).in_key();
            return Err(fault.within(name).within("params"));
        }
    }
    Ok(())
}

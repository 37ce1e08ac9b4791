//! Reads a scenario's cases, each with the file's top-level keys as its defaults.

use std::sync::Arc;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use toml::Table;

use super::expect::{Expect, expects_among};
use super::overrides::Overrides;
use super::step::{Step, StepItem};
use super::{expect_form, fumen};
use crate::engine::{PlacedPiece, Queue, Setup, WrittenPiece};
use crate::ruleset::{
    BaseRules, Count, Geometry, Int, List, Recipe, ScriptEntries, ScriptRef, SetLayer,
    replaces_whole,
};
use crate::source::{Error, Fault, FileRef, Source, TomlPath, Within, decode, printable};

/// The most `expect`s among the steps of one case.
const MAX_STEP_EXPECTS: usize = 10_000;

/// The keys of a case, or of the top level.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
struct CaseKeys {
    name: Option<String>,
    ruleset: Option<String>,
    with: Option<List<String, 16>>,
    mode: Option<String>,
    scripts: Option<ScriptEntries>,
    set: Option<Table>,
    seed: Option<Seed>,
    board: Option<String>,
    board_pieces: Option<String>,
    queue: Option<Queue>,
    piece: Option<PlacedPiece>,
    hold: Option<WrittenPiece>,
    score: Option<Count>,
    level: Option<Count>,
    lines: Option<Count>,
    streak: Option<Count>,
    back_to_back: Option<bool>,
    gravity: Option<bool>,
    this: Option<serde_json::Map<String, serde_json::Value>>,
    steps: Option<List<StepItem, { usize::MAX }>>,
    expect: Option<Table>,
    #[serde(default)]
    case: Vec<CaseKeys>,
}

impl CaseKeys {
    /// Decodes a whole file. A ruleset given by mistake gets an error of its own.
    fn read(file: Table) -> Result<Self, Fault> {
        for key in ["extends", "pieces"] {
            if file.contains_key(key) {
                let message =
                    format!("`{key}` belongs in a ruleset, but a scenario is wanted here");
                let help = "a scenario names its rules with `ruleset = ...`; \
                            to play a ruleset, use --ruleset";
                return Err(Fault::new(message).help(help).in_key().within(key));
            }
        }
        decode(file.into())
    }
}

/// The larger half of the seeds do not fit TOML's integers, and are written in quotes.
#[derive(Clone, Copy, Debug)]
struct Seed(u64);

impl<'de> Deserialize<'de> for Seed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let digits = crate::source::Scalar::read_word(deserializer, "a whole number")?;
        let refuse = |_| {
            D::Error::custom(format!(
                "`{digits}` is not a seed; write from 0 to {}",
                u64::MAX
            ))
        };
        digits.parse().map(Self).map_err(refuse)
    }
}

/// The keys of a case or of the top level, and where in the file they were written.
#[derive(Debug)]
struct LocatedKeys {
    keys: CaseKeys,
    path: TomlPath,
}

impl LocatedKeys {
    /// Fails if an `expect` has a key that no result could have.
    fn new(keys: CaseKeys, path: TomlPath) -> Result<Self, Error> {
        let steps = keys.steps.as_deref().unwrap_or_default();
        if let Some(expect) = expects_among(steps).nth(MAX_STEP_EXPECTS) {
            let message = format!("this is over the limit of {MAX_STEP_EXPECTS} `expect`s");
            return Err(path.locate(expect.blame(Fault::new(message))));
        }
        for expect in expects_among(steps).chain(keys.expect.as_ref().map(Expect::at_end)) {
            expect_form::check(expect.table).map_err(|fault| path.locate(expect.blame(fault)))?;
        }
        Ok(Self { keys, path })
    }
}

/// One game to play: its rules, its starting position, its steps and what it expects.
#[derive(Debug)]
pub(super) struct Case {
    /// Cases that take the file's name share one copy of it.
    pub name: Arc<str>,
    /// The case's `[[case]]` table. A file with no such table is one case, with no keys of its own.
    own: Option<LocatedKeys>,
    /// The file's top-level keys.
    defaults: Arc<LocatedKeys>,
    overrides: Arc<Overrides>,
}

impl Case {
    /// Reads every case of a scenario file. There is always at least one.
    pub fn read_all(source: &Source, overrides: Overrides) -> Result<Vec<Self>, Error> {
        let root = TomlPath::from(source.clone());
        let mut top_level = CaseKeys::read(source.table()?).map_err(|fault| root.locate(fault))?;
        let case_tables = std::mem::take(&mut top_level.case);
        let defaults = Arc::new(LocatedKeys::new(top_level, root)?);
        let overrides = Arc::new(overrides);
        let default_name = defaults.keys.name.as_deref();
        if case_tables.is_empty() {
            return Ok(vec![Self {
                name: printable(default_name.unwrap_or(source.stem())).into(),
                own: None,
                defaults,
                overrides,
            }]);
        }

        let shared_name: Option<Arc<str>> = default_name.map(|name| printable(name).into());
        let mut cases = Vec::with_capacity(case_tables.len());
        for (index, keys) in case_tables.into_iter().enumerate() {
            let path = defaults.path.join("case").join(index);
            if !keys.case.is_empty() {
                let fault = Fault::new("a case cannot hold cases");
                return Err(path.locate(fault.in_key().within("case")));
            }
            let name = match (&keys.name, &shared_name) {
                (Some(name), _) => printable(name).into(),
                (None, Some(name)) => name.clone(),
                (None, None) => format!("case {}", index + 1).into(),
            };
            cases.push(Self {
                name,
                own: Some(LocatedKeys::new(keys, path)?),
                defaults: defaults.clone(),
                overrides: overrides.clone(),
            });
        }
        Ok(cases)
    }

    /// The scenario that it is in.
    pub fn file(&self) -> &Source {
        &self.defaults.path.source
    }

    /// Whether `--case` with this name picks it.
    pub fn is_named(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name.trim())
    }

    /// Whether any flag changes its keys.
    pub fn is_overridden(&self) -> bool {
        *self.overrides != Overrides::default()
    }

    /// A key's value, the case's own or else the file's, and the path of the table that holds it.
    fn find<T>(&self, key: impl Fn(&CaseKeys) -> &Option<T>) -> Option<(&T, &TomlPath)> {
        let mut tables = self.own.iter().chain([&*self.defaults]);
        tables.find_map(|table| {
            let value = key(&table.keys).as_ref()?;
            Some((value, &table.path))
        })
    }

    /// A key's value, the case's own or else the file's.
    fn get<T>(&self, key: impl Fn(&CaseKeys) -> &Option<T>) -> Option<&T> {
        self.find(key).map(|(value, _)| value)
    }

    /// The path of the table that gives a key its value.
    fn table_of<'a, T: 'a>(
        &'a self,
        key: impl Fn(&CaseKeys) -> &Option<T>,
    ) -> Option<&'a TomlPath> {
        self.find(key).map(|(_, path)| path)
    }

    /// Turns a fault whose path starts with one of the case's keys into an error that points into
    /// the file.
    pub fn locate(&self, fault: Fault) -> Error {
        self.table_at_fault(&fault).locate(fault)
    }

    /// The table, the case's own or the file's, from which a fault's path starts.
    pub fn table_at_fault(&self, fault: &Fault) -> &TomlPath {
        let table = match fault.path.first().map(String::as_str) {
            Some("board") => self.table_of(|keys| &keys.board),
            Some("board_pieces") => self.table_of(|keys| &keys.board_pieces),
            Some("queue") => self.table_of(|keys| &keys.queue),
            Some("piece") => self.table_of(|keys| &keys.piece),
            Some("hold") => self.table_of(|keys| &keys.hold),
            Some("this") => self.table_of(|keys| &keys.this),
            Some("steps") => self.table_of(|keys| &keys.steps),
            Some("expect") => self.table_of(|keys| &keys.expect),
            _ => None,
        };
        let innermost = self.own.as_ref().unwrap_or(&self.defaults);
        table.unwrap_or(&innermost.path)
    }

    /// The recipe for the case's rules, with the command line's overrides applied.
    pub fn recipe(&self) -> Result<Recipe, Error> {
        let overrides = &self.overrides;
        let ruleset = match &overrides.ruleset {
            Some(name) => Some(FileRef::typed(name)),
            None => self.file_named_by("ruleset", |keys| &keys.ruleset),
        };
        let Some(ruleset) = ruleset else {
            let help = r#"add `ruleset = "guideline.toml"` at the top"#;
            return Err(self.locate(Fault::new("this scenario names no ruleset").help(help)));
        };
        let mut recipe = Recipe::from_base(BaseRules::Named(ruleset), overrides.library());
        recipe.mode = match &overrides.mode {
            Some(name) => Some(FileRef::typed(name)),
            None => self.file_named_by("mode", |keys| &keys.mode),
        };
        recipe.parts = self.parts();
        recipe.scripts = self.scripts();
        recipe.sets = self.set_layers();
        for part in &overrides.parts {
            recipe = recipe.with(part);
        }
        for script in &overrides.scripts {
            recipe = recipe.script(script);
        }
        for assignment in &overrides.sets {
            recipe = recipe.set(assignment);
        }
        Ok(recipe)
    }

    /// The file that a key names, if the case or the top level has that key.
    fn file_named_by(
        &self,
        key_name: &str,
        key: impl Fn(&CaseKeys) -> &Option<String>,
    ) -> Option<FileRef> {
        let (name, table) = self.find(key)?;
        Some(file_ref_at(name, table.join(key_name)))
    }

    /// The files that `with` lists.
    fn parts(&self) -> Vec<FileRef> {
        let Some((names, table)) = self.find(|keys| &keys.with) else {
            return Vec::new();
        };
        names
            .iter()
            .enumerate()
            .map(|(index, name)| file_ref_at(name, table.join("with").join(index)))
            .collect()
    }

    /// The scripts that `scripts` names or writes in place.
    fn scripts(&self) -> Vec<ScriptRef> {
        let Some((entries, table)) = self.find(|keys| &keys.scripts) else {
            return Vec::new();
        };
        entries
            .iter()
            .enumerate()
            .map(|(index, entry)| ScriptRef::new(entry, table.join("scripts").join(index)))
            .collect()
    }

    /// The file's `set`, then the case's. They are two layers so that a fault is blamed on the
    /// right one.
    fn set_layers(&self) -> Vec<SetLayer> {
        let tables = [&*self.defaults].into_iter().chain(&self.own);
        tables.filter_map(|table| self.set_layer(table)).collect()
    }

    /// One table's `set` as a layer.
    ///
    /// A case's `set` merges with the file's key by key, but a layer replaces some tables whole. So
    /// the layer repeats the file's settings in each table that it replaces.
    fn set_layer(&self, table: &LocatedKeys) -> Option<SetLayer> {
        let own = table.keys.set.as_ref()?;
        let replaced: Vec<_> = own.keys().filter_map(|key| replaced_table(key)).collect();
        let is_replaced =
            |key: &str| replaced_table(key).is_some_and(|parent| replaced.contains(&parent));
        let inherited = self.defaults.keys.set.iter().flatten();
        let settings = inherited
            .filter(|(key, _)| is_replaced(key))
            .chain(own)
            .map(|(key, value)| (key.clone(), value.clone()))
            .collect();
        Some(SetLayer::Table(settings, table.path.join("set")))
    }

    /// A cache key that is equal for cases of one file that play by the same rules.
    pub fn rules_key(&self) -> String {
        let own_keys = self.own.as_ref().map(|own| &own.keys);
        let rules = own_keys.map(|keys| {
            (
                &keys.ruleset,
                &keys.with,
                &keys.mode,
                &keys.scripts,
                &keys.set,
            )
        });
        format!("{rules:?}")
    }

    /// The seed, position and counters that the case's game starts with.
    pub fn setup(&self, geometry: &Geometry) -> Result<Setup, Fault> {
        let board = match self.get(|keys| &keys.board) {
            Some(board) => Some(fumen::to_grid(board, geometry).within("board")?),
            None => None,
        };
        let case_seed = self.get(|keys| &keys.seed).map(|seed| seed.0);
        let level = match self.overrides.level {
            Some(level) => Some(Int(level.into())),
            None => self.get(|keys| &keys.level).copied(),
        };
        Ok(Setup {
            seed: self.overrides.seed.or(case_seed).unwrap_or(0),
            level,
            board,
            board_pieces: self.get(|keys| &keys.board_pieces).cloned(),
            queue: self.get(|keys| &keys.queue).cloned(),
            piece: self.get(|keys| &keys.piece).cloned(),
            hold: self.get(|keys| &keys.hold).cloned(),
            score: self.get(|keys| &keys.score).copied(),
            lines: self.get(|keys| &keys.lines).copied(),
            streak: self.get(|keys| &keys.streak).copied(),
            back_to_back: self.get(|keys| &keys.back_to_back).copied(),
            gravity: self.get(|keys| &keys.gravity).copied(),
            this: self.get(|keys| &keys.this).cloned(),
        })
    }

    /// Whether the case sets out a board or a piece to start from. One that has `gravity`, as all
    /// do that the practice board saves, is about where its steps lead.
    pub fn sets_out_position(&self) -> bool {
        let has_board = self.get(|keys| &keys.board).is_some();
        let has_piece = self.get(|keys| &keys.piece).is_some();
        (has_board || has_piece) && self.get(|keys| &keys.gravity).is_none()
    }

    /// The quiz in the fumen that is the case's `board`, unless the case has a `queue` of its own.
    pub fn unused_quiz(&self) -> Option<String> {
        if self.get(|keys| &keys.queue).is_some() {
            return None;
        }
        fumen::quiz_in(self.get(|keys| &keys.board)?)
    }

    /// All that `steps` lists.
    pub fn step_items(&self) -> &[StepItem] {
        self.get(|keys| &keys.steps).map_or(&[], |steps| steps)
    }

    /// The steps to play, without the `expect`s among them.
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.step_items().iter().filter_map(StepItem::step)
    }

    /// What is expected at the end, if anything is.
    pub fn final_expect(&self) -> Option<Expect<'_>> {
        self.get(|keys| &keys.expect).map(Expect::at_end)
    }

    /// Every `expect`, in order.
    pub fn expects(&self) -> impl Iterator<Item = Expect<'_>> {
        expects_among(self.step_items()).chain(self.final_expect())
    }
}

/// A reference to the file `name`, as written at `path`.
fn file_ref_at(name: &str, path: TomlPath) -> FileRef {
    FileRef {
        name: name.to_owned(),
        place: Some(path),
    }
}

/// The parent of a dotted key, if it is a table that a layer replaces whole.
fn replaced_table(key: &str) -> Option<&str> {
    let (parent, _) = key.rsplit_once('.')?;
    let path: Vec<_> = parent.split('.').collect();
    replaces_whole(&path).then_some(parent)
}

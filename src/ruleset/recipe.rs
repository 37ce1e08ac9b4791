//! Lists the files and settings that make up a ruleset, and loads them.

use toml::{Table, Value};

use super::layers::{Layer, Layers, ScriptRef};
use super::merge::expand_dotted_keys;
use super::{Part, Ruleset, Title};
use crate::source::{Error, Fault, FileKind, FileRef, Library, Origin, Source, TomlPath};

/// A ruleset with parts, a mode, scripts and settings on top, as the command line would give them.
///
/// ```
/// let rules = tetris::Recipe::built_in("guideline").mode("sprint").set("goal.lines=20").load()?;
/// assert_eq!(rules.name(), "Guideline / Sprint");
/// # Ok::<(), tetris::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Recipe {
    pub(crate) library: Library,
    pub(crate) ruleset: BaseRules,
    pub(crate) parts: Vec<FileRef>,
    pub(crate) mode: Option<FileRef>,
    pub(crate) scripts: Vec<ScriptRef>,
    pub(crate) sets: Vec<SetLayer>,
}

/// The ruleset that a recipe starts from: a file to look for, or its text.
#[derive(Clone, Debug)]
pub(crate) enum BaseRules {
    Named(FileRef),
    Text(Source),
}

/// Settings that are applied on top of the files.
#[derive(Clone, Debug)]
pub(crate) enum SetLayer {
    /// `KEY=VALUE`, as `--set` takes it.
    Typed(String),
    /// A table whose keys may be dotted, such as a scenario's `set`.
    Table(Table, TomlPath),
}

impl Recipe {
    /// The game that is played when none is named.
    pub(crate) const DEFAULT_RULESET: &str = "guideline";

    /// Starts from a ruleset's name or path. It is looked for in the working directory, then in the
    /// user's own folder, then among the built-ins.
    pub fn new(ruleset: impl Into<String>) -> Self {
        Self::from_base(
            BaseRules::Named(FileRef::typed(ruleset)),
            Library::with_user_folder(),
        )
    }

    /// Starts from a shipped ruleset. Whatever else it names must be shipped too: nothing is read
    /// from the working directory or the user's folder, so the rules are the same on every machine.
    ///
    /// ```
    /// let rules = tetris::Recipe::built_in("guideline").mode("versus").load()?;
    /// assert!(rules.has_attack());
    /// # Ok::<(), tetris::Error>(())
    /// ```
    pub fn built_in(ruleset: impl Into<String>) -> Self {
        Self::from_base(
            BaseRules::Named(FileRef::typed(ruleset)),
            Library::built_in_only(),
        )
    }

    /// Starts from a ruleset's text. Errors in it carry `name`.
    pub fn from_toml(name: &str, text: &str) -> Self {
        Self::from_base(
            BaseRules::Text(Source::new(name, text, Origin::Typed)),
            Library::default(),
        )
    }

    pub(crate) fn from_base(ruleset: BaseRules, library: Library) -> Self {
        Self {
            library,
            ruleset,
            parts: Vec::new(),
            mode: None,
            scripts: Vec::new(),
            sets: Vec::new(),
        }
    }

    /// Lays a part on the ruleset, under any mode, like `--with`. A rotation system takes the place
    /// of the game's own.
    ///
    /// ```
    /// let rules = tetris::Recipe::built_in("tgm").with("srs").mode("sprint").load()?;
    /// assert_eq!(rules.name(), "TGM / SRS / Sprint");
    /// # Ok::<(), tetris::Error>(())
    /// ```
    pub fn with(mut self, part: impl Into<String>) -> Self {
        self.parts.push(FileRef::typed(part));
        self
    }

    /// Lays a mode on top, like `--mode`.
    pub fn mode(mut self, mode: impl Into<String>) -> Self {
        self.mode = Some(FileRef::typed(mode));
        self
    }

    /// Adds a script, like `--script`.
    pub fn script(mut self, script: impl Into<String>) -> Self {
        self.scripts.push(ScriptRef::File(FileRef::typed(script)));
        self
    }

    /// Sets a key, like `--set`: `KEY=VALUE`, where the value is TOML or else a string.
    pub fn set(mut self, assignment: impl Into<String>) -> Self {
        self.sets.push(SetLayer::Typed(assignment.into()));
        self
    }

    /// Reads and checks the rules. Scripts are compiled when a game starts.
    pub fn load(&self) -> Result<Ruleset, Error> {
        let library = &self.library;
        let mut layers = Layers::default();
        let base = match &self.ruleset {
            BaseRules::Named(file_ref) => library.find(FileKind::Ruleset, file_ref)?,
            BaseRules::Text(source) => source.clone(),
        };
        let mut title = Title::of(&base)?;
        layers.add_file(base.clone(), library)?;
        for file_ref in &self.parts {
            let part = Part::read(library.find(FileKind::Part, file_ref)?, library)?;
            title = title.with_part(&part.title);
            part.add_to(&mut layers, &base, file_ref, library)?;
        }
        if let Some(file_ref) = &self.mode {
            let mode = library.find(FileKind::Mode, file_ref)?;
            title = title.with_mode(Title::of(&mode)?);
            layers.add_file(mode, library)?;
        }
        for script in &self.scripts {
            layers.add_script(script, library)?;
        }
        let mut typed_goal = Table::new();
        for set in &self.sets {
            let mut layer = set.to_layer()?;
            // A layer's goal replaces the one before it, but all of `--set` counts as one layer. So
            // each `--set` of a goal also carries the goal keys of those before it.
            if let SetLayer::Typed(_) = set
                && let Some(Value::Table(goal)) = layer.table.get_mut("goal")
            {
                typed_goal.extend(std::mem::take(goal));
                goal.clone_from(&typed_goal);
            }
            title = title.with_setting(&layer.table);
            layers.add(layer, library)?;
        }
        Ruleset::new(title, layers)
    }

    /// Guesses whether a file is meant as a whole game: it or what it extends gives a piece its
    /// shape, or it takes every piece away. Any other file goes on top of a game.
    pub(crate) fn is_whole_game(&self, file: &Source) -> Result<bool, Error> {
        let mut layers = Layers::default();
        if let Err(error) = layers.add_file(file.clone(), &self.library) {
            // A mode can fail to load by itself, if it drops a script of the game below it.
            if file.table()?.contains_key("drop_scripts") {
                return Ok(false);
            }
            return Err(error);
        }
        Ok(layers.layers.iter().any(defines_pieces))
    }
}

/// Whether a layer gives a piece its shape, or takes every piece away.
fn defines_pieces(layer: &Layer) -> bool {
    match layer.table.get("pieces") {
        None => false,
        Some(Value::Table(pieces)) => {
            pieces.is_empty() || pieces.values().any(|piece| piece.get("shape").is_some())
        }
        Some(_) => true,
    }
}

impl SetLayer {
    pub(crate) fn to_layer(&self) -> Result<Layer, Error> {
        match self {
            Self::Table(table, place) => Ok(Layer::new(expand_dotted_keys(table), place.clone())),
            Self::Typed(assignment) => {
                let source = Source::new("--set", &assignment_to_toml(assignment)?, Origin::Typed);
                Ok(Layer::new(source.table()?, source.into()))
            }
        }
    }
}

/// Turns `KEY=VALUE` into a line of TOML, quoting the key or the value if it is not valid TOML.
fn assignment_to_toml(assignment: &str) -> Result<String, Error> {
    let (key, value) = assignment.split_once('=').ok_or_else(|| {
        Fault::new(format!("`--set {assignment}` has no value"))
            .help("write KEY=VALUE, as in timing.gravity=20G")
    })?;
    let is_one_entry = |line: String| {
        Source::new("", &line, Origin::Typed)
            .table()
            .is_ok_and(|table| table.len() == 1)
    };
    let quote = |text: &str| Value::from(text.trim()).to_string();
    let key = if is_one_entry(format!("{key} = 0")) {
        key.trim().to_owned()
    } else {
        key.split('.').map(quote).collect::<Vec<_>>().join(".")
    };
    let value = if is_one_entry(format!("key = {}", value.trim())) {
        value.trim().to_owned()
    } else {
        quote(value)
    };
    Ok(format!("{key} = {value}"))
}

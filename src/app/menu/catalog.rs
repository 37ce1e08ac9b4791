//! The rulesets and modes on offer, and which of them go together.

use std::collections::HashMap;

use super::last_game::GameId;
use super::listing::{Line, lines_of};
use super::worker::Worker;
use crate::app::screen::Context;
use crate::app::wording;
use crate::game::Game;
use crate::ruleset::{BaseRules, Part, Recipe, Title};
use crate::source::{Error, FileKind, FileRef, Library, Origin, Source};

/// A ruleset, a mode or a rotation system, as the menu lists it.
pub(super) struct CatalogEntry {
    /// Its file's name, without the extension.
    pub id: String,
    pub title: Title,
    /// Its file, or the reason that the file cannot be read.
    file: Result<Source, Error>,
}

/// A ruleset and perhaps a mode, by their indices in the catalogue.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Selection {
    pub ruleset: usize,
    pub mode: Option<usize>,
}

#[derive(Default)]
pub(super) struct Catalog {
    library: Library,
    pub rulesets: Vec<CatalogEntry>,
    pub modes: Vec<CatalogEntry>,
    pub rotation_systems: Vec<CatalogEntry>,
    pub ruleset_lines: Vec<Line>,
    pub mode_lines: Vec<Line>,
    /// For each selection that has been checked, whether its game starts.
    playable: HashMap<Selection, bool>,
    /// Tries selections in the background, once there has been one to try.
    checker: Option<Worker<Check, Verdict>>,
}

/// A selection to try.
struct Check {
    selection: Selection,
    recipe: Result<Recipe, Error>,
}

/// Whether a selection's game starts.
struct Verdict {
    selection: Selection,
    is_playable: bool,
}

impl Check {
    fn run(self) -> Verdict {
        let game = self.recipe.and_then(|recipe| Game::new(&recipe.load()?, 0));
        Verdict {
            selection: self.selection,
            is_playable: game.and_then(unless_failed).is_ok(),
        }
    }
}

/// A game that has just started, or the error of a script that has already ended it.
pub(super) fn unless_failed(game: Game) -> Result<Game, Error> {
    match game.error() {
        Some(error) => Err(error.clone()),
        None => Ok(game),
    }
}

impl CatalogEntry {
    fn read_all(library: &Library, kind: FileKind) -> Vec<Self> {
        let ids = library.list(kind).into_iter();
        ids.map(|id| Self::read(library, kind, id)).collect()
    }

    /// Reads one file. If that fails, its id serves as its name.
    fn read(library: &Library, kind: FileKind, id: String) -> Self {
        let titled = library
            .find_listed(kind, &id)
            .and_then(|file| Ok((Title::of(&file)?, file)));
        let (mut title, file) = match titled {
            Ok((title, file)) => (title, Ok(file)),
            Err(error) => {
                let nothing = Source::new(&format!("{id}.toml"), "", Origin::Typed);
                (Title::untitled(&nothing), Err(error))
            }
        };
        // A user's file that takes a built-in's place takes its place in the list too.
        if title.menu.group.is_none()
            && let Ok(built_in) = Library::default().find_listed(kind, &id)
            && let Ok(Title { menu, .. }) = Title::of(&built_in)
        {
            title.menu.group = menu.group;
            title.menu.order = title.menu.order.or(menu.order);
        }
        Self { id, title, file }
    }

    /// Reads the rotation systems among the built-in parts and the user's.
    fn read_rotation_systems(library: &Library) -> Vec<Self> {
        let mut systems = Vec::new();
        for id in library.list(FileKind::Part) {
            if let Ok(part) = Part::read_listed(&id, library)
                && part.is_rotation_system()
            {
                systems.push(Self {
                    id,
                    title: part.title,
                    file: Ok(part.file),
                });
            }
        }
        systems.sort_by_key(Self::order);
        systems
    }

    /// Its name in the player's language.
    pub fn name(&self, context: &Context) -> String {
        wording::translate_stored(&self.title.name, context)
    }

    pub fn group(&self) -> Option<&str> {
        let group = self.title.menu.group.as_deref()?.trim();
        Some(group).filter(|group| !group.is_empty())
    }

    pub fn order(&self) -> i64 {
        self.title.menu.order.map_or(i64::MAX, |order| order.0)
    }

    pub fn is_readable(&self) -> bool {
        self.file.is_ok()
    }

    /// A reference that resolves to exactly its file, whatever the working directory holds.
    pub fn file_ref(&self) -> Result<FileRef, Error> {
        Ok(FileRef::to(&self.file.clone()?))
    }
}

impl Catalog {
    pub fn read(library: &Library) -> Self {
        let rulesets = CatalogEntry::read_all(library, FileKind::Ruleset);
        let modes = CatalogEntry::read_all(library, FileKind::Mode);
        Self {
            library: library.clone(),
            ruleset_lines: lines_of(&rulesets),
            mode_lines: [vec![Line::NoMode], lines_of(&modes)].concat(),
            rulesets,
            modes,
            rotation_systems: CatalogEntry::read_rotation_systems(library),
            playable: HashMap::new(),
            checker: None,
        }
    }

    /// A selection's ruleset, and then any mode.
    pub fn entries(&self, selection: Selection) -> impl Iterator<Item = &CatalogEntry> {
        let mode = selection.mode.map(|index| &self.modes[index]);
        [&self.rulesets[selection.ruleset]].into_iter().chain(mode)
    }

    pub fn id_of(&self, selection: Selection) -> GameId {
        GameId {
            ruleset: self.rulesets[selection.ruleset].id.clone(),
            mode: selection.mode.map(|index| self.modes[index].id.clone()),
        }
    }

    /// The rows of a game's ruleset and mode. A file that is gone gives way to the default.
    pub fn rows_of(&self, game: Option<&GameId>) -> (usize, usize) {
        let ruleset_row = |id| row_of(&self.ruleset_lines, &self.rulesets, id);
        let ruleset = game.and_then(|game| ruleset_row(&game.ruleset));
        let ruleset = ruleset.or_else(|| ruleset_row(Recipe::DEFAULT_RULESET));
        let mode = game.and_then(|game| row_of(&self.mode_lines, &self.modes, game.mode.as_ref()?));
        (ruleset.unwrap_or(0), mode.unwrap_or(0))
    }

    pub fn recipe(&self, selection: Selection) -> Result<Recipe, Error> {
        let base = BaseRules::Named(self.rulesets[selection.ruleset].file_ref()?);
        let mode = selection.mode.map(|index| self.modes[index].file_ref());
        Ok(Recipe {
            mode: mode.transpose()?,
            ..Recipe::from_base(base, self.library.clone())
        })
    }

    /// Remembers whether a selection's game has just started. That overrules any earlier answer,
    /// since the files may have been mended.
    pub fn set_playable(&mut self, selection: Selection, is_playable: bool) {
        self.playable.insert(selection, is_playable);
    }

    /// Whether a selection has been checked, and did not start.
    pub fn is_unplayable(&self, selection: Selection) -> bool {
        self.playable.get(&selection) == Some(&false)
    }

    /// Takes the background thread's verdict if it has come, and hands it the next selection to
    /// try. Returns whether an unplayable one was found.
    pub fn check_next(&mut self, ruleset: usize) -> bool {
        let mut checker = match self.checker.take() {
            Some(checker) => checker,
            None => Worker::spawn(|| Check::run),
        };
        let mut found_unplayable = false;
        if let Some(verdict) = checker.take_reply() {
            let entry = self.playable.entry(verdict.selection);
            found_unplayable = !*entry.or_insert(verdict.is_playable);
        }
        if !checker.is_busy()
            && let Some(selection) = self.first_unchecked(ruleset)
        {
            let recipe = self.recipe(selection);
            checker.submit(Check { selection, recipe });
        }
        self.checker = Some(checker);
        found_unplayable
    }

    /// The first selection with no verdict among those that the lists show: this ruleset with each
    /// mode, and then each ruleset alone.
    fn first_unchecked(&self, ruleset: usize) -> Option<Selection> {
        let with_each_mode = (0..self.modes.len()).map(|mode| Selection {
            ruleset,
            mode: Some(mode),
        });
        let each_ruleset = (0..self.rulesets.len()).map(|ruleset| Selection {
            ruleset,
            mode: None,
        });
        with_each_mode
            .chain(each_ruleset)
            .find(|selection| !self.playable.contains_key(selection))
    }
}

fn row_of(lines: &[Line], entries: &[CatalogEntry], id: &str) -> Option<usize> {
    let is_wanted = |line: &Line| line.entry().is_some_and(|index| entries[index].id == id);
    lines.iter().position(is_wanted)
}

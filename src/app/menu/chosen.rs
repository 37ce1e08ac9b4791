//! The selected game: its options, its demo, and the player's best or why it cannot be played.

use super::catalog::{Catalog, CatalogEntry, Selection, unless_failed};
use super::demo::Demo;
use super::last_game::OptionValues;
use super::options::Options;
use crate::app::headline::Headline;
use crate::app::play::Launch;
use crate::app::screen::Context;
use crate::app::store::Records;
use crate::app::wording;
use crate::game::Game;
use crate::source::Error;

/// Why the selected game cannot be played.
pub(super) enum Problem {
    /// A sentence about an option's text.
    Option(String),
    Rules(Error),
}

impl Problem {
    pub fn sentence(&self) -> String {
        match self {
            Self::Option(sentence) => sentence.clone(),
            Self::Rules(error) => wording::plain_sentence(error),
        }
    }
}

pub(super) struct ChosenGame {
    pub selection: Selection,
    /// The names of its ruleset, rotation system and mode, in the player's language.
    pub name: String,
    pub options: Options,
    /// The game as it last started. It stays in view while an option is being typed.
    pub demo: Option<Demo>,
    pub problem: Option<Problem>,
    /// The best result under exactly these options.
    pub best: Option<Headline>,
    /// Whether an option has changed since the game was last started.
    pub is_outdated: bool,
}

/// What a game is started from, and its best is looked up in.
#[derive(Clone, Copy)]
pub(super) struct Sources<'a> {
    pub catalog: &'a Catalog,
    pub records: Option<&'a Records>,
    pub context: &'a Context,
}

impl ChosenGame {
    /// Starts a selection's game to find its options, and gives them the remembered values.
    pub fn load(selection: Selection, remembered: &OptionValues, sources: Sources) -> Self {
        let Sources {
            catalog, context, ..
        } = sources;
        let mut chosen = Self {
            selection,
            name: String::new(),
            options: Options::default(),
            demo: None,
            problem: None,
            best: None,
            is_outdated: false,
        };
        let game = chosen.start(catalog, context);
        if let Ok(game) = &game {
            let titles: Vec<_> = catalog.entries(selection).map(|it| &it.title).collect();
            chosen.options = Options::of(game, &titles, &catalog.rotation_systems, context);
            chosen.options.restore(remembered);
        }
        if chosen.options.changed_values().is_empty() {
            chosen.show(game, sources);
        } else {
            chosen.restart(sources);
        }
        chosen
    }

    /// Whether the game starts with no option changed. Only one that does has any.
    pub fn works_by_default(&self) -> bool {
        self.options.len() > 0
    }

    /// What to launch: the game with its options as they are set.
    pub fn launch(&self, catalog: &Catalog) -> Result<Launch, Problem> {
        if let Some(sentence) = self.options.complaint() {
            return Err(Problem::Option(sentence));
        }
        let recipe = catalog.recipe(self.selection);
        let systems = &catalog.rotation_systems;
        let launch = recipe.and_then(|recipe| self.options.launch(recipe, systems));
        launch.map_err(Problem::Rules)
    }

    pub fn start(&self, catalog: &Catalog, context: &Context) -> Result<Game, Problem> {
        let game = self.launch(catalog)?.start(context);
        game.and_then(unless_failed).map_err(Problem::Rules)
    }

    /// Starts the game again, with the options as they now are.
    pub fn restart(&mut self, sources: Sources) {
        let game = self.start(sources.catalog, sources.context);
        self.show(game, sources);
    }

    fn show(&mut self, game: Result<Game, Problem>, sources: Sources) {
        self.is_outdated = false;
        self.best = None;
        if let Ok(game) = &game {
            self.name = wording::translate(game.rules().name(), game.rules(), sources.context);
            self.best = sources.records.and_then(|records| best_of(game, records));
            self.demo = Some(Demo::new(game, sources.context.now));
        }
        self.problem = game.err();
    }

    /// The description of one of its files, with the values that its options have.
    pub fn describe(&self, entry: &CatalogEntry, context: &Context) -> String {
        match &self.demo {
            Some(Demo { rules, .. }) => {
                wording::translate(&rules.describe(&entry.title), rules, context)
            }
            None => wording::translate_stored(&entry.title.about, context),
        }
    }
}

fn best_of(game: &Game, records: &Records) -> Option<Headline> {
    if records.contests.is_empty() {
        return None;
    }
    let contest = records.contest(game.fingerprint())?;
    Some(Headline::of(&contest.records.first()?.result, contest.rank))
}

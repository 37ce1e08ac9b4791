//! The options of the selected game, and what they do to it.

use toml::{Table, Value};

use super::catalog::CatalogEntry;
use super::last_game::OptionValues;
use super::option::{Edit, GameOption};
use crate::app::play::Launch;
use crate::app::screen::Context;
use crate::app::ui::{Row, RowKind};
use crate::app::versus::Lineup;
use crate::app::wording;
use crate::bot::{Level, Player};
use crate::ruleset::{Counter, Recipe};
use crate::source::Error;

/// What an option changes.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Target {
    /// How many bots a match has. With none, the opponent is a second person.
    Bots,
    BotLevel,
    Wins,
    StartLevel,
    FixedLevel,
    Goal(Counter),
    Endless,
    Param {
        script: String,
        name: String,
        is_text: bool,
    },
    /// Its value is the id of a rotation system, or empty for the game's own.
    Rotation,
}

impl Target {
    /// The name that its value is remembered under.
    fn id(&self) -> String {
        match self {
            Self::Bots => "bots".into(),
            Self::BotLevel => "bot_level".into(),
            Self::Wins => "wins".into(),
            Self::StartLevel => "start_level".into(),
            Self::FixedLevel => "fixed_level".into(),
            Self::Goal(counter) => format!("goal.{counter}"),
            Self::Endless => "endless".into(),
            Self::Param { script, name, .. } => format!("params.{script}.{name}"),
            Self::Rotation => "rotation".into(),
        }
    }
}

/// A game's options, in the order of the menu.
#[derive(Default)]
pub(super) struct Options {
    pub(super) entries: Vec<(Target, GameOption)>,
    /// The game's whole `[goal]`, since a setting of one of its keys would replace it.
    pub(super) goal: Table,
}

impl Options {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn help(&self, index: usize) -> Option<&str> {
        let (_, option) = self.entries.get(index)?;
        Some(&option.help)
    }

    /// An option's value, if the game has that option and the value is valid.
    fn value(&self, wanted: &Target) -> Option<String> {
        let (_, option) = self.entries.iter().find(|(target, _)| target == wanted)?;
        option.value().ok()
    }

    fn number(&self, target: &Target) -> Option<u32> {
        self.value(target)?.parse().ok()
    }

    /// Whether another option's value leaves this one with nothing to do.
    fn is_idle(&self, target: &Target) -> bool {
        match target {
            Target::BotLevel => self.number(&Target::Bots) == Some(0),
            Target::Goal(_) => self.value(&Target::Endless).is_some_and(|it| it == "true"),
            _ => false,
        }
    }

    fn active(&self) -> impl Iterator<Item = &(Target, GameOption)> {
        let entries = self.entries.iter();
        entries.filter(|(target, _)| !self.is_idle(target))
    }

    pub fn rows(&self, context: &Context) -> impl Iterator<Item = Row> {
        self.entries.iter().map(|(target, option)| {
            let value = option.shown_value();
            if self.is_idle(target) {
                Row::new(RowKind::Disabled, &option.label, "")
            } else if option.shows_default_text() {
                let value = wording::translate_stored(value, context);
                Row::new(RowKind::Adjustable, &option.label, value)
            } else {
                Row::new(RowKind::Adjustable, &option.label, value)
            }
        })
    }

    pub fn edit(&mut self, index: usize, edit: Edit) {
        if (self.entries.get(index)).is_some_and(|(target, _)| !self.is_idle(target)) {
            self.entries[index].1.edit(edit);
        }
    }

    pub fn stop_typing(&mut self) {
        for (_, option) in &mut self.entries {
            option.stop_typing();
        }
    }

    /// A sentence about the first option whose text is no value that it takes.
    pub fn complaint(&self) -> Option<String> {
        self.active().find_map(|(_, option)| option.value().err())
    }

    /// The values to remember: those that the player has changed.
    pub fn changed_values(&self) -> OptionValues {
        let entries = self.entries.iter();
        entries
            .filter_map(|(target, option)| Some((target.id(), option.changed_value()?)))
            .collect()
    }

    pub fn restore(&mut self, values: &OptionValues) {
        for (target, option) in &mut self.entries {
            if let Some(value) = values.get(&target.id()) {
                option.restore(value);
            }
        }
    }

    /// The chosen one of these rotation systems, unless the game keeps its own.
    pub fn rotation<'a>(&self, systems: &'a [CatalogEntry]) -> Option<&'a CatalogEntry> {
        let id = self.value(&Target::Rotation)?;
        systems.iter().find(|system| system.id == id)
    }

    /// Who plays, if the game is a match.
    pub fn lineup(&self) -> Option<Lineup> {
        let bots = self.number(&Target::Bots)? as usize;
        let level = self.value(&Target::BotLevel);
        let level = level.and_then(|level| Level::new(level.parse().ok()?));
        let mut players = vec![Player::Keys];
        match bots {
            0 => players.push(Player::Keys),
            _ => players.resize(1 + bots, Player::BuiltIn(level.unwrap_or(Level::USUAL))),
        }
        Some(Lineup {
            players,
            wins_needed: self.number(&Target::Wins)?,
        })
    }

    /// Makes a launch of a recipe. Only the changed options are set, so that an untouched game
    /// shares its records with the same game from the command line.
    pub fn launch(&self, mut recipe: Recipe, systems: &[CatalogEntry]) -> Result<Launch, Error> {
        if let Some(system) = self.rotation(systems) {
            recipe.parts.push(system.file_ref()?);
        }
        let mut level = None;
        let mut goal = self.goal.clone();
        for (target, option) in self.active() {
            let Some(value) = option.changed_value() else {
                continue;
            };
            match target {
                Target::StartLevel => level = value.parse().ok(),
                Target::FixedLevel => {
                    recipe = recipe.set("levels={ lines_per_level = false, first_rise = false }");
                }
                Target::Goal(counter) => {
                    let number = value.parse::<i64>().map(Value::from);
                    goal.insert(counter.to_string(), number.unwrap_or(value.into()));
                }
                Target::Endless => goal.clear(),
                Target::Param {
                    script,
                    name,
                    is_text,
                } => {
                    let value = if *is_text { quote(&value) } else { value };
                    let key = format!("params.{}.{}", quote(script), quote(name));
                    recipe = recipe.set(format!("{key}={value}"));
                }
                Target::Bots | Target::BotLevel | Target::Wins | Target::Rotation => {}
            }
        }
        if goal != self.goal {
            recipe = recipe.set(format!("goal={}", Value::from(goal)));
        }
        Ok(Launch {
            recipe,
            level,
            seed: None,
        })
    }
}

fn quote(text: &str) -> String {
    Value::from(text).to_string()
}

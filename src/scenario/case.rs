//! Reading a scenario's cases, each with the file's top-level keys as its defaults.

use std::sync::Arc;

use serde::Deserialize;
use toml::Table;

use super::step::Step;
use crate::engine::{PlacedPiece, Queue, Setup};
use crate::ruleset::{Base, Count, List, Recipe, Set};
use crate::source::{Error, Fault, Library, Mention, Place, Source, printable};

/// The keys of a case, or of the top level.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
struct Keys {
    name: Option<String>,
    ruleset: Option<String>,
    mode: Option<String>,
    scripts: Option<List<String, 16>>,
    set: Option<Table>,
    seed: Option<u64>,
    board: Option<String>,
    queue: Option<Queue>,
    piece: Option<PlacedPiece>,
    hold: Option<String>,
    score: Option<Count>,
    level: Option<Count>,
    lines: Option<Count>,
    steps: Option<List<Step, { usize::MAX }>>,
    expect: Option<Table>,
    #[serde(default)]
    case: Vec<Keys>,
}

/// Keys and where they were written.
#[derive(Debug)]
struct Written {
    keys: Keys,
    place: Place,
}

#[derive(Debug)]
pub(crate) struct Case {
    pub name: String,
    own: Option<Written>,
    top: Arc<Written>,
}

impl Case {
    pub fn all_in(source: &Source) -> Result<Vec<Self>, Error> {
        let mut keys: Keys = source.parse()?;
        let cases = std::mem::take(&mut keys.case);
        let top = Arc::new(Written { keys, place: source.clone().into() });
        let name = |keys: &Keys| keys.name.as_deref().or(top.keys.name.as_deref()).map(printable);
        if cases.is_empty() {
            let name = name(&top.keys).unwrap_or_else(|| printable(source.stem()));
            return Ok(vec![Self { name, own: None, top }]);
        }
        let read = |(index, keys): (usize, Keys)| {
            let place = top.place.join("case").join(index);
            if !keys.case.is_empty() {
                return Err(place.blame(Fault::new("a case cannot hold cases").in_key().within("case")));
            }
            let name = name(&keys).unwrap_or_else(|| format!("case {}", index + 1));
            Ok(Self { name, own: Some(Written { keys, place }), top: top.clone() })
        };
        cases.into_iter().enumerate().map(read).collect()
    }

    /// A key's value, the case's own or else the file's, and the table that holds it.
    fn find<T>(&self, key: impl Fn(&Keys) -> &Option<T>) -> Option<(&T, &Place)> {
        self.own
            .iter()
            .chain([&*self.top])
            .find_map(|written| Some((key(&written.keys).as_ref()?, &written.place)))
    }

    fn get<T: Clone>(&self, key: impl Fn(&Keys) -> &Option<T>) -> Option<T> {
        self.find(key).map(|(value, _)| value.clone())
    }

    /// Points at a fault whose path starts with one of the case's keys.
    pub fn blame(&self, fault: Fault) -> Error {
        let found = match fault.path.first().map(String::as_str) {
            Some("board") => self.find(|keys| &keys.board).map(|found| found.1),
            Some("queue") => self.find(|keys| &keys.queue).map(|found| found.1),
            Some("piece") => self.find(|keys| &keys.piece).map(|found| found.1),
            Some("hold") => self.find(|keys| &keys.hold).map(|found| found.1),
            Some("steps") => self.find(|keys| &keys.steps).map(|found| found.1),
            Some("expect") => self.find(|keys| &keys.expect).map(|found| found.1),
            _ => None,
        };
        found.unwrap_or(&self.own.as_ref().unwrap_or(&self.top).place).blame(fault)
    }

    pub fn recipe(&self) -> Result<Recipe, Error> {
        let mention = |name: &String, place: Place| Mention { name: name.clone(), place: Some(place) };
        let (ruleset, place) = self.find(|keys| &keys.ruleset).ok_or_else(|| {
            self.blame(
                Fault::new("this scenario names no ruleset")
                    .help(r#"add `ruleset = "guideline.toml"` at the top"#),
            )
        })?;
        let mut recipe =
            Recipe::from_base(Base::Named(mention(ruleset, place.join("ruleset"))), Library::default());
        recipe.mode = self.find(|keys| &keys.mode).map(|(mode, place)| mention(mode, place.join("mode")));
        if let Some((scripts, place)) = self.find(|keys| &keys.scripts) {
            let scripts = scripts.iter().enumerate();
            recipe.scripts =
                scripts.map(|(index, name)| mention(name, place.join("scripts").join(index))).collect();
        }
        let sets = [&*self.top].into_iter().chain(&self.own);
        recipe.sets = sets
            .filter_map(|written| Some(Set::Table(written.keys.set.clone()?, written.place.join("set"))))
            .collect();
        Ok(recipe)
    }

    /// Equal for cases of one file that play by the same rules.
    pub fn rules_key(&self) -> String {
        format!(
            "{:?}",
            self.own.as_ref().map(|Written { keys, .. }| (
                &keys.ruleset,
                &keys.mode,
                &keys.scripts,
                &keys.set
            ))
        )
    }

    pub fn setup(&self) -> Setup {
        Setup {
            seed: self.get(|keys| &keys.seed).unwrap_or(0),
            level: self.get(|keys| &keys.level),
            board: self.get(|keys| &keys.board),
            queue: self.get(|keys| &keys.queue),
            piece: self.get(|keys| &keys.piece),
            hold: self.get(|keys| &keys.hold),
            score: self.get(|keys| &keys.score),
            lines: self.get(|keys| &keys.lines),
        }
    }

    pub fn steps(&self) -> &[Step] {
        self.find(|keys| &keys.steps).map_or(&[], |(steps, _)| steps)
    }

    pub fn expect(&self) -> Option<&Table> {
        self.find(|keys| &keys.expect).map(|(expect, _)| expect)
    }
}

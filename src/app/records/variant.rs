//! Says what a table of records is for: its goal, and how its rules differ from the usual ones.
//!
//! A table stores only a name and a fingerprint. The rules come from one of its records' replays or,
//! with none left, from the game of that name if that still has the fingerprint.

use toml::{Table, Value};

use crate::app::screen::Context;
use crate::app::store::Contest;
use crate::app::{goal, wording};
use crate::engine::Setup;
use crate::game::{Game, read_opening};
use crate::language::tr;
use crate::ruleset::{BaseRules, Recipe, Ruleset, Title};
use crate::script::Param;
use crate::source::{FileKind, FileRef, Library, Source, printable, shorten};

/// The most changes that are listed.
const MAX_CHANGES: usize = 4;
const MAX_VALUE_BYTES: usize = 24;

#[derive(Default)]
pub(super) struct Variant {
    /// As in "40 lines".
    pub goal: Option<String>,
    /// As in "timing.gravity = 20G".
    pub changes: Vec<String>,
}

impl Variant {
    pub fn of(contest: &Contest, context: &Context) -> Self {
        let usual = usual_rules(&contest.name, &context.library);
        let usual = usual.and_then(|rules| start(&rules, contest));
        let replayed = replayed_rules(contest, context).and_then(|rules| start(&rules, contest));
        let is_of_contest = |game: &&Game| contest.fingerprint() == Some(game.fingerprint());
        let Some(played) = replayed.as_ref().or(usual.as_ref().filter(is_of_contest)) else {
            let is_changed = usual.is_some() && !contest.has_older_rules();
            return Self {
                goal: None,
                changes: Vec::from_iter(is_changed.then(|| tr!("records-changed-rules"))),
            };
        };
        let mut changes = Vec::new();
        if let Some(usual) = usual.as_ref().filter(|_| !contest.has_older_rules()) {
            if contest.start_level != usual.rules().tuning.levels.start.0 {
                changes.push(tr!("records-from-level", level = contest.start_level));
            }
            if !is_of_contest(&usual) {
                changes.extend(changed_params(played, usual, context));
                changes.extend(changed_keys(played, usual));
            }
            changes.truncate(MAX_CHANGES);
        }
        Self {
            goal: goal::describe_all(&played.view_without_hud().goals),
            changes,
        }
    }

    /// The goal and then the changes.
    pub fn parts(&self) -> impl Iterator<Item = &str> {
        self.goal.iter().chain(&self.changes).map(String::as_str)
    }
}

/// The rules in the first of a table's replays that is still there.
fn replayed_rules(contest: &Contest, context: &Context) -> Option<Ruleset> {
    contest.records.iter().find_map(|record| {
        let file = Source::read_appended(&context.store.replay_path(record)?).ok()?;
        let (rules, ..) = read_opening(&file).ok()?;
        Some(rules)
    })
}

/// A game on these rules at the contest's start level.
fn start(rules: &Ruleset, contest: &Contest) -> Option<Game> {
    let level = contest.start_level.try_into().ok()?;
    Game::start(rules, &Setup::new(0).level(level)).ok()
}

/// The params whose values are not the usual ones, by their labels in the menu.
fn changed_params(played: &Game, usual: &Game, context: &Context) -> Vec<String> {
    let usual = usual.scripts().noted_params();
    let is_usual = |param: &Param| {
        let is_same = |other: &Param| {
            (&other.script, &other.name, &other.value) == (&param.script, &param.name, &param.value)
        };
        usual.iter().any(is_same)
    };
    let translate = |text: &str| wording::translate(text, played.rules(), context);
    let describe = |param: &Param| {
        let value = match &param.value {
            Value::Boolean(is_on) => wording::on_or_off(*is_on),
            Value::String(text) => translate(param.note.name_of(text)),
            other => translate(param.note.name_of(&other.to_string())),
        };
        let value = shorten(&printable(&value), MAX_VALUE_BYTES);
        format!("{} {value}", translate(&param.note.label))
    };
    let params = played.scripts().noted_params();
    let changed = params.iter().filter(|param| !is_usual(param));
    changed.map(describe).collect()
}

/// The game that the menu would make of a name such as "Guideline / Sprint".
fn usual_rules(name: &str, library: &Library) -> Option<Ruleset> {
    let find = |kind, title: &str| -> Option<FileRef> {
        let mut files = library
            .list(kind)
            .into_iter()
            .filter_map(|id| library.find_listed(kind, &id).ok());
        let file = files.find(|file| Title::of(file).is_ok_and(|it| it.name == title))?;
        Some(FileRef::to(&file))
    };
    let mut titles = name.split(" / ");
    let base = BaseRules::Named(find(FileKind::Ruleset, titles.next()?)?);
    let mut recipe = Recipe::from_base(base, library.clone());
    for title in titles {
        match find(FileKind::Mode, title) {
            Some(mode) => recipe.mode = Some(mode),
            None => recipe.parts.push(find(FileKind::Part, title)?),
        }
    }
    recipe.load().ok()
}

/// The keys whose values are not the usual ones, as in "hold.enabled = false". The goal and the
/// start level are said in other words.
fn changed_keys(played: &Game, usual: &Game) -> Vec<String> {
    let [played_keys, usual_keys] = [played, usual].map(Game::keys_that_decide_play);
    let mut paths = Vec::new();
    find_differences("", &played_keys, &usual_keys, &mut paths);
    paths.retain(|path| !path.starts_with("goal"));
    let describe = |path: &String| {
        let text = match played.rules().value(path) {
            Ok(Value::String(text)) => shorten(&text, MAX_VALUE_BYTES),
            Ok(Value::Array(_) | Value::Table(_)) | Err(_) => "…".to_owned(),
            Ok(value) => value.to_string(),
        };
        format!("{} = {text}", printable(path))
    };
    paths.iter().map(describe).collect()
}

/// Adds the path of each key that two tables do not have alike. Their own paths are `prefix`.
fn find_differences(prefix: &str, left: &Table, right: &Table, paths: &mut Vec<String>) {
    let no_keys = Value::Table(Table::new());
    let only_right = right.keys().filter(|key| !left.contains_key(*key));
    for key in left.keys().chain(only_right) {
        match [left, right].map(|table| table.get(key).unwrap_or(&no_keys)) {
            [Value::Table(left), Value::Table(right)] => {
                find_differences(&format!("{prefix}{key}."), left, right, paths);
            }
            [left, right] if left != right => paths.push(format!("{prefix}{key}")),
            _ => {}
        }
    }
}

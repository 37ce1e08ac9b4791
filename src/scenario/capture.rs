//! Writes a game that has been played as a scenario that plays it again.

use std::path::Path;

use serde_json::{Value as Json, json};
use toml::{Table, Value};

use super::edit_step::EditStep;
use super::matching::to_toml;
use super::opening_edits::fold_into_setup;
use super::overrides::Overrides;
use super::step::Step;
use super::{Scenario, result};
use crate::engine::{Arrival, Board, Button, Entry, Input, Setup, World};
use crate::game::Game;
use crate::ruleset::{BaseRules, Recipe, Ruleset, ScriptRef, replaces_whole};
use crate::source::{Error, FileKind, FileRef, MAX_FILE_MIB, Origin, Source, check_readable_size};

/// A played game as the text of a scenario file.
pub(crate) struct Capture {
    pub scenario: String,
    /// The text of the game's rules, if the scenario cannot get them by naming existing files.
    pub rules: Option<String>,
}

impl Capture {
    /// Captures a game as a scenario to be saved in the working directory.
    ///
    /// The scenario names the files of `recipe` if they give the game's own rules, so that it goes
    /// on testing them as they change. If not, it names `rules_file`.
    pub fn of(game: &mut Game, recipe: &Recipe, rules_file: &str) -> Result<Self, Error> {
        let (header, rules) = match rules_header(recipe, game.rules()) {
            Some(header) => (header, None),
            None => {
                let header = Table::from_iter([("ruleset".into(), rules_file.into())]);
                (header, Some(game.rules().to_file_text()?))
            }
        };
        let (setup, first_entry) = fold_into_setup(game).unwrap_or((game.setup().clone(), 0));
        let steps: String = log_to_steps(game, first_entry)
            .iter()
            .map(|step| format!("    {},\n", Value::from(step.to_string())))
            .collect();
        let scenario = format!(
            "{}{}steps = [\n{steps}]\n\n[expect]\n{}",
            format_inline(&header),
            format_inline(&setup_table(&setup)),
            format_inline(&expect_table(game))
        );
        check_readable_size("the scenario", &scenario, MAX_FILE_MIB)?;
        Ok(Self { scenario, rules })
    }
}

/// Formats a table as TOML with one line for each key, even a key that holds a table.
fn format_inline(table: &Table) -> String {
    table
        .iter()
        .map(|(key, value)| format!("{key} = {value}\n"))
        .collect()
}

/// The `ruleset`, `with`, `mode`, `scripts` and `set` keys that give a scenario exactly these rules,
/// if any do.
pub(crate) fn rules_header(recipe: &Recipe, rules: &Ruleset) -> Option<Table> {
    let mut header = recipe_files(recipe)?;
    let wanted = rules.to_table();
    let mut set = Table::new();
    collect_differences(&load_header_rules(&header)?, &wanted, &[], &mut set);
    // Scripts that have changed since the game began cannot be put back by a setting.
    if set.contains_key("scripts") {
        return None;
    }
    // A file's description follows the keys that it quotes, and needs no setting of its own.
    if let Some(describer) = rules.source_of(&["about".to_owned()])
        && rules
            .files()
            .iter()
            .any(|file| file.is_same_file(describer))
    {
        set.retain(|key, _| key != "about");
    }
    if !set.is_empty() {
        header.insert("set".into(), set.into());
    }
    (load_header_rules(&header)? == wanted).then_some(header)
}

/// The `ruleset`, `with`, `mode` and `scripts` keys that name a recipe's files, if all are found.
fn recipe_files(recipe: &Recipe) -> Option<Table> {
    let resolve = |kind, file_ref: &FileRef| {
        let source = recipe.library.find(kind, file_ref).ok()?;
        source_name(&source)
    };
    let mut header = Table::new();
    let ruleset = match &recipe.ruleset {
        BaseRules::Named(file_ref) => resolve(FileKind::Ruleset, file_ref)?,
        BaseRules::Text(source) => source_name(source)?,
    };
    header.insert("ruleset".into(), ruleset);
    if let Some(mode) = &recipe.mode {
        header.insert("mode".into(), resolve(FileKind::Mode, mode)?);
    }
    let mut parts = Vec::new();
    for part in &recipe.parts {
        parts.push(resolve(FileKind::Part, part)?);
    }
    let mut scripts = Vec::new();
    for script in &recipe.scripts {
        scripts.push(match script {
            ScriptRef::File(file_ref) => resolve(FileKind::Script, file_ref)?,
            ScriptRef::Inline(script, _) => {
                to_toml(&json!({ "name": script.name, "text": script.text }))
            }
        });
    }
    for (key, list) in [("with", parts), ("scripts", scripts)] {
        if !list.is_empty() {
            header.insert(key.into(), list.into());
        }
    }
    Some(header)
}

/// How a scenario names a file: by its path or, if it is not on disk, by its file name alone.
fn source_name(source: &Source) -> Option<Value> {
    let file_name = Path::new(&*source.name).file_name().map(Path::new);
    let path = source.path().or(file_name)?;
    path.to_str().map(Value::from)
}

/// Loads the rules that a scenario with these keys would play by.
fn load_header_rules(header: &Table) -> Option<Table> {
    let source = Source::new("", &format_inline(header), Origin::Typed);
    let scenario = Scenario::new(&source, Overrides::default()).ok()?;
    let recipe = scenario.recipe().ok()?;
    let rules = recipe.load().ok()?;
    Some(rules.to_table())
}

/// Adds to `set` the dotted keys that turn `from` into `to`, which are the tables at `parent`.
/// A key that `to` lacks is set to `false`.
fn collect_differences(from: &Table, to: &Table, parent: &[&str], set: &mut Table) {
    let removed_keys = from.keys().filter(|key| !to.contains_key(*key));
    for key in to.keys().chain(removed_keys) {
        let old = from.get(key);
        let new = to.get(key);
        if old == new {
            continue;
        }
        let path = [parent, &[key]].concat();
        if let Some(Value::Table(new)) = new
            && !replaces_whole(&path)
        {
            let empty = Table::new();
            let old = old.and_then(Value::as_table).unwrap_or(&empty);
            collect_differences(old, new, &path, set);
        } else {
            set.insert(path.join("."), new.cloned().unwrap_or(false.into()));
        }
    }
}

/// The keys that give a scenario a seed and a starting position.
fn setup_table(setup: &Setup) -> Table {
    let Json::Object(fields) = json!(setup) else {
        return Table::new();
    };
    let convert = |value: &Json| {
        // TOML's integers hold only half of the seeds, so the rest are written as strings.
        if value.is_u64() && !value.is_i64() {
            value.to_string().into()
        } else {
            to_toml(value)
        }
    };
    fields
        .iter()
        .map(|(key, value)| (key.clone(), convert(value)))
        .collect()
}

/// The `expect` table that the scenario will meet.
///
/// A run finishes any clear in progress, so this does too, and then puts the game back as it was.
fn expect_table(game: &mut Game) -> Table {
    let snapshot = game.snapshot();
    game.finish_clear();
    let view = game.view();
    let mut fields = result::state_fields(game, &view);
    let grid = readable_grid(&game.world);
    game.restore(&snapshot);

    fields.retain(|key, value| match key.as_str() {
        "stats" | "meters" => value.as_object().is_some_and(|entries| !entries.is_empty()),
        "banners" | "drawn" | "error" | "board" | "this" | "tags" => false,
        "streak" | "attack" | "sent" | "pending" => *value != 0,
        "back_to_back" => *value == true,
        "reason" | "rank" => !value.is_null(),
        "unranked" => view.unranked,
        "milliseconds" => game.world.clock.has_stopped(),
        _ => true,
    });
    fields.extend(grid.map(|grid| ("board".into(), grid.into())));
    fields
        .iter()
        .map(|(key, value)| (key.clone(), to_toml(value)))
        .collect()
}

/// The board as a grid, unless that would be read as another board or not at all. A script can make
/// cells whose letters the rules do not declare.
fn readable_grid(world: &World) -> Option<String> {
    let grid = world.board.to_grid();
    let read_back = Board::from_grid(&grid, &world.rules.geometry, 0).ok()?;
    (read_back.to_grid() == grid).then_some(grid)
}

/// Converts a game's log, from the entry of this index on, to steps that last until its last frame.
///
/// Each input gets a step of its own, which lasts until the next entry, so that entries within one
/// frame keep their order.
fn log_to_steps(game: &Game, first_entry: usize) -> Vec<Step> {
    let log = game.log();
    let frame_of = |index| log.get(index).map_or(game.frame(), |(frame, _)| frame);
    let mut steps = Vec::new();
    let initial_wait = frame_of(first_entry);
    if initial_wait > 0 {
        steps.push(Step::Keys(Vec::new(), initial_wait));
    }
    let mut down: Vec<Button> = Vec::new();
    let mut edits = Vec::new();
    for ((start, entry), next) in log.iter_from(first_entry).zip(first_entry + 1..) {
        let end = frame_of(next);
        match entry {
            Entry::Input(Input::Press(button)) if !down.contains(&button) => down.push(button),
            Entry::Input(Input::Press(_)) => {}
            Entry::Input(Input::Release(button)) => down.retain(|&held| held != button),
            Entry::Input(Input::Act(button)) => steps.push(Step::Act(button, 1)),
            Entry::Receive(Arrival { rows: 0, .. }) => {}
            Entry::Receive(arrival) => steps.push(Step::Receive(arrival)),
            Entry::Edit(edit) => {
                edits.push(edit);
                if end > start || !matches!(log.get(next), Some((_, Entry::Edit(_)))) {
                    let edit_steps = EditStep::from_edits(&edits, &game.rules().geometry);
                    steps.extend(edit_steps.into_iter().map(Step::Edit));
                    edits.clear();
                }
            }
        }
        let changes_keys = matches!(entry, Entry::Input(Input::Press(_) | Input::Release(_)));
        if end > start || changes_keys {
            steps.push(Step::Keys(down.clone(), end - start));
        }
    }
    steps
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_from_a_scenario_is_saved_with_all_of_its_setup_and_its_script() {
        let text = r#"
            ruleset = "guideline"
            scripts = [{ name = "bonus", text = """
                fn on_start(game) { this.points = 0; }
                fn on_lock(game, piece) { game.score += this.points; }""" }]
            this.bonus.points = 1000
            board = "JJJ....LLL"
            board_pieces = "aaa....bbb"
            streak = 2
            back_to_back = true
            piece = { name = "I", at = [3, 0], cells = "T..." }
            hold = { name = "O", cells = "S..." }
            queue = ["T", { name = "L", cells = "Z..." }]
            steps = ["hard_drop", "receive 2 5", "hold", "hard_drop", "receive 1"]
        "#;
        let scenario = Scenario::from_toml("s", text).unwrap();
        let mut game = scenario.starting_game(Some(5)).unwrap();
        let capture = Capture::of(&mut game, &scenario.recipe().unwrap(), "rules.toml").unwrap();
        assert_eq!(capture.rules, None);
        let saved = Scenario::from_toml("s", &capture.scenario).unwrap();
        assert_eq!(saved.starting_game(None).unwrap().setup(), game.setup());
        assert_eq!(saved.report().unwrap(), scenario.report().unwrap());
    }
}

//! Every ruleset key has an effect: each has a trial in which changing it changes behaviour.

use std::collections::BTreeSet;

use tetris::{Color, Counter, Game, Recipe, Scenario, Setup};
use toml::{Table, Value};

use crate::support::{read_project_file, rust_files, set_all};

/// The trial for each key. The top of `keys.toml` describes their form.
fn trials() -> Table {
    include_str!("keys.toml").parse().unwrap()
}

/// The keys are taken from the reference, which a unit test keeps in step with the ruleset's types.
#[test]
fn every_key_has_a_trial() {
    let reference = read_project_file("docs/ruleset-keys.md");
    let keys: BTreeSet<_> = reference
        .lines()
        .filter_map(|line| line.strip_prefix("| `")?.split('`').next())
        .collect();
    let trials = trials();
    assert_eq!(keys, trials.keys().map(String::as_str).collect());
}

#[test]
fn changing_a_key_changes_the_game() {
    let code: String = rust_files("").into_iter().map(|(_, text)| text).collect();
    let mut failures = Vec::new();
    for (key, trial) in trials() {
        let Value::Table(mut trial) = trial else {
            panic!("{key} is not a table")
        };
        if let Some(test) = trial.get("test").and_then(Value::as_str) {
            if !code.contains(&format!("fn {test}()")) {
                failures.push(format!("{key}: no test `{test}`"));
            }
            continue;
        }
        let change = trial.remove("with").unwrap();
        let last_segment = key.rsplit('.').next().unwrap();
        assert!(
            change.to_string().contains(last_segment),
            "{key} changes another key"
        );
        trial.entry("ruleset").or_insert("guideline".into());

        // Without the change the expectation must be unmet. That error starts with the scenario's
        // name, which tells it from a failure to load.
        match run_trial(&trial) {
            Err(error) if error.message().starts_with("trial: ") => {}
            other => failures.push(format!("{key}: without the change, {other:?}")),
        }

        let changed_case = Table::from_iter([("set".into(), change)]);
        trial.insert("case".into(), vec![changed_case].into());
        if let Err(error) = run_trial(&trial) {
            failures.push(format!("{key}: {}", error.message()));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// Runs a trial as a scenario named `trial`.
fn run_trial(trial: &Table) -> Result<String, tetris::Error> {
    Scenario::from_toml("trial", &format!("name = \"trial\"\n{trial}"))?.report()
}

#[test]
fn the_view_shows_what_the_rules_ask_for() {
    let view_with = |assignments: &[&str]| {
        let base = Recipe::built_in("guideline").set("cells.g.tag=gem");
        let rules = set_all(base, assignments).load().unwrap();
        let setup = Setup::new(0).queue("O").board("g.........");
        Game::start(&rules, &setup).unwrap().view()
    };
    let default = view_with(&[]);
    assert_eq!(default.ghost, Some(19));
    assert_eq!(default.counters.len(), 4);
    assert_eq!(
        default.piece.unwrap().tiles[0].color,
        Color(0xf5, 0xd1, 0x30)
    );

    let changed = view_with(&[
        "display.ghost=false",
        "display.counters=pieces",
        "pieces.O.color=RED",
        "cells.g.color=#00F",
    ]);
    assert_eq!(changed.ghost, None);
    assert_eq!(changed.counters, [Counter::Pieces]);
    assert_eq!(changed.piece.unwrap().tiles[0].color, Color(255, 0, 0));
    assert_eq!(changed.stack[0].color, Color(0, 0, 255));
}

#[test]
fn holes_change_column_as_often_as_the_rules_say() {
    // Of 100 games with two packets of five rows: how often the hole moves within a packet, of 800
    // chances, and between the two, of 100.
    let count_moves = |assignments: &[&str]| {
        let rules = set_all(Recipe::built_in("guideline"), assignments);
        let rules = rules.load().unwrap();
        let mut within = 0;
        let mut between = 0;
        for seed in 0..100 {
            let mut game = Game::new(&rules, seed).unwrap();
            game.receive(5, None).unwrap();
            game.receive(5, None).unwrap();
            game.press(tetris::Button::HardDrop);
            let stack = game.view().stack;
            let is_filled = |x, y| stack.iter().any(|tile| (tile.x, tile.y) == (x, y));
            let hole = |y| (0..10).find(|&x| !is_filled(x, y));
            for y in (1..10).filter(|&y| hole(y) != hole(y - 1)) {
                between += i32::from(y == 5);
                within += i32::from(y != 5);
            }
        }
        (within, between)
    };
    // A new column is the same again one time in ten.
    assert!(matches!(count_moves(&[]), (0, 80..=98)));
    assert_eq!(count_moves(&["garbage.new_hole=rise"]), (0, 0));
    let messy = count_moves(&["garbage.new_hole=rise", "garbage.messiness=30"]);
    assert!(matches!(messy, (180..=250, 15..=40)), "{messy:?}");
}

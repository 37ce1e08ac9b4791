//! What a scenario can set up and expect, and what is said when it gets that wrong.

use serde_json::{Value, json};
use tetris::{Button, Game, Playback, Recipe, Replay, Scenario, Setup};

use crate::scenario_commands::ONE_DROP;
use crate::support::{TempFolder, assert_snapshot};

const COUNTER: &str =
    "scripts = [{ name = 'count', text = 'fn on_start(game) { this.locks = 0; }' }]";

/// The error of each scenario, which is one O with these further keys.
fn errors_of(cases: &[&str]) -> String {
    let error_of = |keys: &&str| {
        let text = format!("ruleset = 'guideline'\nqueue = 'O'\n{COUNTER}\n[[case]]\n{keys}");
        let report = Scenario::from_toml("s.toml", &text).and_then(|scenario| scenario.report());
        format!("{}\n\n", report.expect_err(keys))
    };
    cases.iter().map(error_of).collect()
}

#[test]
fn each_unmet_expectation_says_where_and_how() {
    let errors = errors_of(&[
        "steps = [{ expect.pieces = 1 }, 'hard_drop']",
        "steps = ['left', { expect.frame = 0 }, 'hard_drop', { expect.board = '....OO....' }]",
        "steps = ['hard_drop', { expect.never = [{ event = 'lock' }] }]",
        "steps = ['wait 2', 'hard_drop']\nexpect.never = [{ event = 'clear' }, { rows = { min = 19 } }]",
        "steps = ['cw', 'left x5', 'ccw']\nqueue = 'T'\nexpect.never = [{ event = 'kick_refused' }]",
        "steps = ['hard_drop']\nexpect.score = { min = 39 }",
        "steps = ['hard_drop']\nexpect.score = { max = 37 }",
        "expect.score = { mn = 0 }",
        "expect.score = { min = 1, max = 0 }",
        "expect.this.count.locks = 1",
        "expect.this.count.lock = 0",
        "expect.tags.bomb = [[0, 0]]",
        "steps = ['hard_drop']\nexpect.events = [{ event = 'lock', lnes = 0 }]",
        "steps = ['hard_drop']\nexpect.events = [{ event = 'locks' }]",
    ]);
    assert_snapshot("expect-unmet", &errors);
}

#[test]
fn a_setup_or_an_expect_that_makes_no_sense_is_refused() {
    let errors = errors_of(&[
        "piece = { name = 'T', cells = 'II' }",
        "queue = ['I', { name = 'T', cells = '..?.' }]",
        "board = '#.........'\nboard_pieces = 'aa........'",
        "this.locks = 1",
        "this.count.lock = 1",
        "this.count.locks = [0.5]",
        "this.count = 1",
        "steps = [{ score = 1 }]",
        "steps = ['left', { expect.scor = 1 }]",
        "steps = ['left', { expect.board = '#' }]",
        "expect.never = [{ event = 'claer' }]",
        "expect.never = [{ event = 'clear', spn = 'full' }]",
        "expect.never = [{ spin = 'ful' }]",
        "expect.never = [{ lines = { least = 2 } }]",
        "expect.never = 'clear'",
    ]);
    assert_snapshot("expect-refused", &errors);
}

#[test]
fn an_expect_among_the_steps_leaves_the_report_as_it_was() {
    let report = |steps: &str| {
        let text = format!("ruleset = 'nes'\nboard = '###....###'\nqueue = 'I'\nsteps = {steps}");
        Scenario::from_toml("s", &text).unwrap().report().unwrap()
    };
    assert_eq!(
        report(
            "[{ expect.lines = 0 }, 'keys soft_drop 45', { expect = { lines = 1, piece = false } }, 'left']"
        ),
        report("['keys soft_drop 45', 'left']")
    );
}

#[test]
fn what_asserts_nothing_passes_with_a_warning() {
    let folder = TempFolder::with(&[
        ("bare.toml", ONE_DROP),
        (
            "empty.toml",
            &format!("{ONE_DROP}expect.events = []\n[[case]]\n[[case]]"),
        ),
        (
            "midway.toml",
            "ruleset = 'guideline'\nsteps = [{ expect.score = 0 }]",
        ),
    ]);
    for command in ["test", "check"] {
        let run = |file| {
            let output = folder.run(&[command, file]);
            assert_eq!(output.status, 0);
            output.stderr
        };
        assert!(run("bare.toml").starts_with("warning: `bare` asserts nothing"));
        let warnings = run("empty.toml");
        assert!(warnings.starts_with("warning: an empty `events` asserts nothing"));
        assert_eq!(warnings.matches("warning:").count(), 1);
        assert_eq!(run("midway.toml"), "");
    }
}

#[test]
fn check_warns_of_an_event_that_cannot_happen() {
    let text = format!("{ONE_DROP}expect.events = [{{ event = 'drop', row = 19 }}]");
    let output = TempFolder::with(&[("s.toml", &text)]).run(&["check", "s.toml"]);
    assert_eq!(output.status, 0);
    assert!(
        output.stderr.starts_with("warning: unknown field `row`"),
        "{output:?}"
    );
}

#[test]
fn a_replay_keeps_each_kind_of_setup_and_only_then_has_a_newer_version() {
    let rules = Recipe::built_in("guideline")
        .mode("cascade")
        .load()
        .unwrap();
    let record = |key: &str, value: Value| {
        let mut setup =
            json!({ "seed": 1, "board": "##........\n#.........\n###....###", "queue": ["I"] });
        setup[key] = value;
        let setup: Setup = serde_json::from_value(setup).unwrap();
        let mut game = Game::start(&rules, &setup).unwrap();
        for button in [Button::HardDrop, Button::Hold, Button::HardDrop] {
            game.press(button);
            game.release(button);
            for _ in 0..30 {
                game.step();
            }
        }
        let text = Replay::record(&game).unwrap();
        let mut playback = Playback::new(Replay::parse("r", &text).unwrap()).unwrap();
        assert_eq!(playback.first_difference(), None, "{key}");
        let header: Value = serde_json::from_str(text.lines().next().unwrap()).unwrap();
        header["version"].clone()
    };
    let painted = json!({ "name": "T", "cells": "SZ.." });
    assert_eq!(record("hold", json!("T")), 1);
    assert_eq!(record("piece", json!({ "name": "T" })), 1);
    assert_eq!(record("hold", painted.clone()), 2);
    assert_eq!(record("piece", painted.clone()), 2);
    assert_eq!(record("queue", json!([painted])), 2);
    assert_eq!(
        record("board_pieces", json!(".a........\n..........\n..........")),
        2
    );
    assert_eq!(record("streak", json!(5)), 2);
    assert_eq!(record("back_to_back", json!(true)), 2);
    assert_eq!(record("this", json!({ "cascade": { "best": 7 } })), 2);
}

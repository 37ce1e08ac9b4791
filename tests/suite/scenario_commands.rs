//! The commands that play scenarios: `tetris test` and `tetris run`.

use serde_json::json;

use crate::support::{TempFolder, assert_snapshot, read_project_file};

/// A scenario that drops one O.
pub const ONE_DROP: &str = "ruleset = 'guideline'\nqueue = 'OITSZJ'\nsteps = ['hard_drop']\n";

#[test]
fn test_says_how_each_kind_of_expectation_is_unmet() {
    let cases = r#"
[[case]]
name = "board"
board = '###.......'
expect.board = """
...OO.....
#####.....
"""

[[case]]
name = "passes"
expect = { board = ["....##....", "....oo...."], queue = "tszj", hold = false, piece = { name = "I" } }
set = { "queue.previews" = 4 }

[[case]]
name = "values"
expect = { score = 40, piece = { state = "R" }, stats = { Clears = 1 }, hold = "T", queue = "T" }
set = { "queue.previews" = 2 }

[[case]]
name = "events"
expect.events = [{ event = "drop" }, { event = "lock", lines = 1 }]

[[case]]
name = "order"
expect.events = [{ event = "lock" }, { event = "drop" }]
"#;
    let folder = TempFolder::with(&[
        ("deep/a.toml", &format!("{ONE_DROP}{cases}")),
        ("b.toml", ONE_DROP),
        ("game.toml", "name = 'x'"),
    ]);
    let output = folder.run(&["test"]);
    assert_eq!(output.status, 1);
    assert_snapshot(
        "test-failures",
        &format!("{}{}", output.stderr, output.stdout).replace('\\', "/"),
    );
}

#[test]
fn test_fails_when_it_finds_no_scenario_or_a_broken_one() {
    let folder = TempFolder::with(&[
        ("rules/game.toml", "name = 'x'"),
        ("mixed/a.toml", "steps = ["),
        ("mixed/b.toml", ONE_DROP),
    ]);
    let output = folder.run(&["test", "rules"]);
    assert!(
        output.status == 2 && output.stderr.contains("found no scenario in rules"),
        "{output:?}"
    );
    let output = folder.run(&["test", "mixed"]);
    assert!(
        output.status == 2 && output.stdout.contains("1 passed"),
        "{output:?}"
    );
    assert_eq!(folder.run(&["test", "missing"]).status, 2);
}

#[test]
fn a_failing_script_fails_a_test_unless_that_is_expected() {
    let failing = format!("{ONE_DROP}scripts = ['bad']\n");
    let folder = TempFolder::with(&[
        ("bad.rhai", "fn on_lock(game, piece) { throw \"no\"; }"),
        ("surprise.toml", &failing),
        (
            "expected.toml",
            &format!("{failing}expect.status = 'error'"),
        ),
    ]);
    assert_eq!(folder.run(&["test", "surprise.toml"]).status, 1);
    assert_eq!(folder.run(&["test", "expected.toml"]).status, 0);
}

#[test]
fn flags_take_the_place_of_a_scenarios_keys() {
    let folder = TempFolder::with(&[
        (
            "s.toml",
            &format!("{ONE_DROP}level = 2\nset = {{ 'scoring.hard_drop' = 5 }}"),
        ),
        (
            "home/scripts/tip.rhai",
            "fn on_start(game) { game.score = 1000; }",
        ),
    ]);
    let run = |flags: &[&str]| {
        folder
            .run(&[&["run", "s.toml", "--json"], flags].concat())
            .json_lines()
            .remove(0)
    };
    assert_eq!(run(&[])["score"], 19 * 5);
    assert_eq!(
        run(&["--set", "scoring.hard_drop=1", "--script", "tip"])["score"],
        1019
    );
    assert_eq!(run(&["--level", "7"])["level"], 7);
    assert_eq!(run(&["--ruleset", "simple"])["queue"], json!(["T"]));
    assert_eq!(run(&["--mode", "dig"])["stats"]["Garbage"], 10);
    assert_ne!(
        run(&["--mode", "dig", "--seed", "1"])["board"],
        run(&["--mode", "dig"])["board"]
    );
}

#[test]
fn a_cases_set_merges_with_the_files_even_within_a_goal() {
    let text =
        format!("{ONE_DROP}set = {{ 'goal.pieces' = 1 }}\n[[case]]\nset = {{ 'goal.lines' = 9 }}");
    let output = TempFolder::with(&[("s.toml", &text)]).run(&["run", "s.toml", "--json"]);
    assert_eq!(output.json_lines()[0]["status"], "won");
}

#[test]
fn explain_gives_the_kicks_the_verdict_the_score_the_timer_and_the_loss() {
    let scenario = r#"
ruleset = "guideline"
queue = "OOOOOO"

[[case]]
name = "triple"
board = """
##........
#.........
#.########
#..#######
#.########
"""
piece = { name = "T", at = [1, 3] }
scripts = ["say"]
set = { "timing.clear_delay" = 10 }
steps = ["wait 5", "cw", "hard_drop"]

[[case]]
name = "loss"
set = { "board.height" = 2 }
steps = ["hard_drop x3"]
"#;
    let folder = TempFolder::with(&[
        ("s.toml", scenario),
        (
            "say.rhai",
            "fn on_rotate(game, piece) { print(piece.kick); }",
        ),
    ]);
    assert_snapshot(
        "run-explain",
        &folder.run(&["run", "s.toml", "--explain"]).stdout,
    );
    let refused_kicks = |flags: &[&str]| {
        let results = folder
            .run(&[&["run", "s.toml", "--json", "--case", "Triple"], flags].concat())
            .json_lines();
        assert_eq!(results.len(), 1);
        let events = results[0]["events"].as_array().unwrap();
        events
            .iter()
            .filter(|event| event["event"] == "kick_refused")
            .count()
    };
    assert_eq!(refused_kicks(&[]), 0);
    assert_eq!(refused_kicks(&["--explain"]), 4);
}

#[test]
fn the_manual_lists_every_field_and_event_of_a_result() {
    let manual = read_project_file("docs/scenarios.md");
    let assert_listed = |heading: &str, word: &str| {
        let after_heading = manual.split(heading).nth(1).unwrap();
        let table = after_heading.split("\n\n").next().unwrap();
        assert!(
            table.contains(&format!("`{word}`")),
            "`{word}` is not under {heading}"
        );
    };
    let steps =
        "['hold', 'left', 'cw', 'ccw', 'right', 'hard_drop', 'left', 'cw', 'hard_drop x30']";
    let text = format!(
        "ruleset = 'guideline'\nboard = '###....###'\nqueue = 'OI'\nlines = 9\nsteps = {steps}"
    );
    let output = TempFolder::with(&[("s.toml", &text)]).run(&["run", "s.toml", "--json"]);
    let result = output.json_lines().remove(0);
    for field in result.as_object().unwrap().keys() {
        assert_listed("| Field | Value |", field);
    }
    for event in result["events"].as_array().unwrap() {
        assert_listed("| Event | Fields |", event["event"].as_str().unwrap());
        // The first two fields, the frame and the event's name, are common to all events.
        for field in event.as_object().unwrap().keys().skip(2) {
            assert_listed("| Event | Fields |", field);
        }
    }
}

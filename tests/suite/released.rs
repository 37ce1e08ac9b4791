//! What the first release stored and printed still holds. Every file that these tests read was
//! made by that release, and is never edited: a failure here is a failure for players too.

use std::path::{Path, PathBuf};

use serde_json::{Map, Value};
use tetris::{Button, Playback, Replay, Scenario};

use crate::support::{TempFolder, list_folder, project_root, read_project_file};

fn files_in(folder: &str, extension: &str) -> Vec<PathBuf> {
    let mut files = list_folder(&project_root().join(folder));
    files.retain(|file| file.extension().is_some_and(|own| own == extension));
    files
}

fn assert_verifies(file: &Path) {
    let mut playback = Playback::new(Replay::load(file).unwrap()).unwrap();
    assert!(playback.replay().is_whole() && playback.replay().frames() > 0);
    assert_eq!(playback.first_difference(), None, "{}", file.display());
}

/// `network-match.replay` is among them. It has three seats, lag, handling, attacks that cross, several
/// rounds and a forfeit, so it holds how a match is judged.
#[test]
fn the_stored_replay_of_each_shipped_game_verifies() {
    let plain = files_in("tests/replays", "replay");
    let mashed = files_in("tests/released/mashed", "replay");
    for entry in TempFolder::empty().run(&["list", "--json"]).json_lines() {
        let name = format!("{}.replay", entry["id"].as_str().unwrap());
        let is_stored = plain
            .iter()
            .chain(&mashed)
            .any(|file| file.ends_with(&name));
        assert!(
            is_stored,
            "record tests/replays/{name} with `tetris sim --replays`"
        );
    }
    for file in &plain {
        let output = TempFolder::empty().run(&["replay", file.to_str().unwrap(), "--verify"]);
        let is_whole = !output.stdout.contains("recording");
        assert!(output.status == 0 && is_whole, "{}", output.stderr);
    }
}

/// Each has some pieces played by the bot, and then random buttons. Sixteen are on random rules.
#[test]
fn mashed_games_that_press_every_button_verify() {
    let files = files_in("tests/released/mashed", "replay");
    assert_eq!(files.len(), 44);
    for file in &files {
        let text = std::fs::read_to_string(file).unwrap();
        for button in &Button::ALL[..=Button::Extra2 as usize] {
            assert!(
                text.contains(&format!("+{button}")),
                "{button} in {}",
                file.display()
            );
        }
        assert_verifies(file);
    }
}

#[test]
fn a_game_that_was_ended_by_its_draw_hook_verifies_as_it_ended() {
    assert_verifies(&project_root().join("tests/released/failed-draw.replay"));
}

#[test]
fn reports_are_the_same_to_the_byte() {
    let scenarios = files_in("tests/released/reports", "toml");
    assert_eq!(scenarios.len(), 3);
    for scenario in scenarios {
        let released = std::fs::read_to_string(scenario.with_extension("txt")).unwrap();
        let released = released.replace("\r\n", "\n");
        let printed = TempFolder::empty()
            .run(&["run", scenario.to_str().unwrap()])
            .stdout;
        for (number, (line, wanted)) in (1..).zip(printed.lines().zip(released.lines())) {
            assert_eq!(line, wanted, "line {number} for {}", scenario.display());
        }
        assert_eq!(printed, released);
        assert_eq!(
            Scenario::load(&scenario).unwrap().report().unwrap(),
            released
        );
    }
}

/// Adds each key that a JSON Schema describes under `prefix`, with its default or `null`.
fn collect_defaults(schema: &Value, prefix: &str, defaults: &mut Map<String, Value>) {
    for (key, inner) in schema["properties"].as_object().into_iter().flatten() {
        defaults.insert(format!("{prefix}{key}"), inner["default"].clone());
        collect_defaults(inner, &format!("{prefix}{key}."), defaults);
    }
    for inner in [&schema["additionalProperties"], &schema["items"]] {
        if inner.is_object() {
            collect_defaults(inner, &format!("{prefix}*."), defaults);
        }
    }
    for form in schema["anyOf"].as_array().into_iter().flatten() {
        collect_defaults(form, prefix, defaults);
    }
}

/// Stored rules hold only the keys that their authors wrote, so they rely on every default.
#[test]
fn every_released_key_is_still_there_with_its_default() {
    let schema = serde_json::from_str(&TempFolder::empty().run(&["schema"]).stdout).unwrap();
    let mut defaults = Map::new();
    collect_defaults(&schema, "", &mut defaults);
    let released: Map<String, Value> =
        serde_json::from_str(&read_project_file("tests/released/defaults.json")).unwrap();
    assert_eq!(released.len(), 121);
    for (key, default) in &released {
        assert_eq!(defaults.get(key), Some(default), "{key}");
    }
}

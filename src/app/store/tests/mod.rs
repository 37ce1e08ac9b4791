//! Tests of what holds for every stored file, and helpers for the tests of each kind.

mod records;
mod replays;
mod settings;

use std::fs;

use tempfile::TempDir;

use super::controls::KEY_NAMES;
use super::*;
use crate::app::window::Key;
use crate::engine::{Button, Input, Setup, Status};
use crate::game::ReplayEncoder;
use crate::ruleset::Recipe;

/// A store in a temporary folder that holds these files, by name and text.
fn temp_store(files: &[(&str, &str)]) -> (TempDir, Store) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let store = Store::new(Some(folder.path().to_owned()));
    (folder, store)
}

fn load_settings(text: &str) -> Result<Settings, Error> {
    let (_folder, store) = temp_store(&[("settings.toml", text)]);
    store.settings()
}

fn read_text(store: &Store, name: &str) -> String {
    fs::read_to_string(store.path(name).unwrap()).unwrap()
}

fn start_game(recipe: Recipe) -> Game {
    Game::new(&recipe.load().unwrap(), 0).unwrap()
}

/// A race to one line, which is won after so many frames.
fn won_race(frames: u64) -> Game {
    let rules = Recipe::built_in("guideline")
        .set("goal.lines=1")
        .load()
        .unwrap();
    let mut game = Game::start(&rules, &Setup::new(0).board("###....###").queue("I")).unwrap();
    for _ in 0..frames {
        game.step();
    }
    game.input(Input::Act(Button::HardDrop));
    game
}

/// A game that has been played until it is lost, and then given this score.
fn lost_game(recipe: Recipe, score: i64) -> Game {
    let mut game = start_game(recipe);
    while game.status() == Status::Playing {
        game.input(Input::Act(Button::HardDrop));
    }
    game.world.score = score;
    game
}

#[test]
fn a_damaged_or_newer_file_is_reported_and_kept() {
    for bad in ["volume = [", "version = 3", "\0\0\0"] {
        let (_folder, store) = temp_store(&[("settings.toml", bad), ("records.toml", bad)]);
        assert!(store.settings().is_err() && store.records().is_err());
        assert!(
            store
                .save_settings(&Settings::default(), &Settings::default())
                .is_err()
        );
        assert!(store.submit_result(&mut won_race(0), None).is_err());
        assert_eq!(
            [
                read_text(&store, "settings.toml"),
                read_text(&store, "records.toml")
            ],
            [bad, bad]
        );
    }
}

#[test]
fn a_file_with_no_keys_counts_as_no_file() {
    let defaults = Settings::default();
    let (_folder, fresh) = temp_store(&[]);
    fresh.save_settings(&defaults, &defaults).unwrap();
    for (blank, kept) in [("", ""), ("\u{feff} \r\n\t", ""), ("# Mine", "# Mine\n")] {
        let (_folder, store) = temp_store(&[("settings.toml", blank), ("records.toml", blank)]);
        store.submit_result(&mut won_race(0), None).unwrap();
        assert_eq!(store.records().unwrap().contests.len(), 1);
        store.save_settings(&defaults, &defaults).unwrap();
        let wanted = format!("{kept}{}", read_text(&fresh, "settings.toml"));
        assert_eq!(read_text(&store, "settings.toml"), wanted);
    }
}

#[test]
fn a_save_that_would_outgrow_the_limit_is_refused() {
    let full = format!("#{}\nvolume = 1\n", "-".repeat((1 << 20) - 20));
    let (_folder, store) = temp_store(&[("settings.toml", &full)]);
    let settings = store.settings().unwrap();
    let error = store.save_settings(&settings, &settings).unwrap_err();
    assert!(error.message().contains("limit of 1 MiB"), "{error}");
    assert!(read_text(&store, "settings.toml") == full);
}

#[test]
fn a_save_removes_an_abandoned_draft_but_not_one_in_use() {
    let (folder, store) = temp_store(&[(".tetris-0.tmp", "version = ")]);
    store.submit_result(&mut won_race(0), None).unwrap();
    assert!(!folder.path().join(".tetris-0.tmp").exists());

    let other = folder.path().join("other");
    let mut draft = Draft::with_text(&other, "whole").unwrap();
    store.submit_result(&mut won_race(0), None).unwrap();
    assert!(draft.save_new(&folder.path().join("records.toml")).is_err());
    draft.save_new(&other).unwrap();
    assert_eq!(read_text(&store, "other"), "whole");
}

#[test]
fn a_folder_that_cannot_be_written_gives_errors_that_name_it() {
    let (folder, _) = temp_store(&[("file", "")]);
    let store = Store::new(Some(folder.path().join("file/home")));
    let mut game = won_race(0);
    let defaults = store.settings().unwrap();
    let errors = [
        store.save_settings(&defaults, &defaults).unwrap_err(),
        store.submit_result(&mut game, None).unwrap_err(),
        store
            .start_recording(ReplayEncoder::new(&game).unwrap())
            .unwrap()
            .finish(&game)
            .unwrap_err(),
    ];
    assert!(
        errors
            .iter()
            .all(|error| error.message().contains("file/home")),
        "{errors:?}"
    );
}

#[test]
fn the_manuals_examples_load_and_its_lists_are_whole() {
    let manual = include_str!("../../../../docs/settings.md");
    let formats = include_str!("../../../../docs/formats.md");
    let first_example = |page: &'static str| {
        let from_fence = page.split("```toml\n").nth(1).unwrap();
        from_fence.split("```").next().unwrap()
    };
    let (_folder, store) = temp_store(&[
        ("settings.toml", first_example(manual)),
        ("records.toml", first_example(formats)),
    ]);
    assert_eq!(store.settings().unwrap().handling.len(), 3);
    assert_eq!(store.records().unwrap().contests[0].records.len(), 1);

    let quote = |name: &str| format!("`{name}`");
    let quote_all = |names: Vec<String>| {
        let quoted: Vec<_> = names.iter().map(|name| quote(name)).collect();
        quoted.join(" ")
    };
    let Settings { keys, gamepad, .. } = Settings::default();
    let binding_rows = Action::all().map(|action| {
        let keys = quote_all(keys.controls(action).map(Control::name).collect());
        let buttons = quote_all(gamepad.controls(action).map(Control::name).collect());
        format!("| `{}` | {keys} | {buttons} |", action.name())
    });
    let key_names = KEY_NAMES
        .iter()
        .map(|&(_, name)| name)
        .filter(|name| name.len() > 1 && !name.ends_with(char::is_numeric))
        .map(quote);
    for wanted in binding_rows.chain(key_names) {
        assert!(manual.contains(&wanted), "docs/settings.md lacks {wanted}");
    }
}

#[test]
fn released_settings_and_records_load_and_their_records_still_count() {
    let records = include_str!("../../../../tests/released/records.toml");
    let settings = include_str!("../../../../tests/released/settings.toml");
    let (_folder, store) = temp_store(&[("records.toml", records), ("settings.toml", settings)]);

    let settings = store.settings().unwrap();
    assert_eq!(settings.theme.as_deref(), Some("contrast"));
    assert_eq!(settings.handling["das"].as_str(), Some("175ms"));
    let left_keys: Vec<_> = settings.keys.controls(Action::Game(Button::Left)).collect();
    assert_eq!(left_keys, [Key::Left, Key::J]);

    let mut game = lost_game(Recipe::built_in("guideline"), 0);
    let standing = store.submit_result(&mut game, None).unwrap();
    assert_eq!(standing.previous_best.unwrap().score, 204);
    let contests = store.records().unwrap().contests;
    let counts: Vec<_> = contests
        .iter()
        .map(|contest| contest.records.len())
        .collect();
    assert_eq!(counts, [3, 1, 1, 1]);
    assert!(!contests[0].has_older_rules());
    assert!(read_text(&store, "records.toml").starts_with("version = 1\n"));
}

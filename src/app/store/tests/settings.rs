//! Tests of the settings, with their key bindings and handling.

use super::{load_settings, read_text, temp_store};
use crate::app::store::controls::KEY_NAMES;
use crate::app::store::*;
use crate::app::window::Key;
use crate::engine::Button;
use crate::ruleset::Recipe;

const HOLD: Action = Action::Game(Button::Hold);
const HALF_TURN: Action = Action::Game(Button::Half);

#[test]
fn every_action_has_a_key_that_is_no_letter_and_none_is_shared() {
    let defaults = Settings::default();
    for action in Action::all() {
        assert!(
            defaults
                .keys
                .controls(action)
                .any(|key| key.name().len() > 1),
            "{action:?}"
        );
        assert_eq!(
            defaults.keys.conflicts(action).count() + defaults.gamepad.conflicts(action).count(),
            0
        );
    }
}

#[test]
fn every_key_has_a_name_that_reads_back_however_it_is_typed() {
    assert_eq!(KEY_NAMES.len(), Key::Unknown as usize);
    for &(key, name) in KEY_NAMES {
        for word in [
            name.to_owned(),
            key.label(),
            format!(" {} ", name.to_uppercase()),
            format!("{key:?}"),
        ] {
            assert_eq!(Key::parse(&word).unwrap(), [key]);
        }
    }
}

#[test]
fn a_written_key_displaces_a_default_but_two_written_ones_conflict() {
    let keys = load_settings("\u{feff}[keys]\r\nHold = ['A', 'Shift']\r\n")
        .unwrap()
        .keys;
    assert_eq!(
        keys.controls(HOLD).collect::<Vec<_>>(),
        [Key::A, Key::LeftShift, Key::RightShift]
    );
    assert_eq!(keys.controls(HALF_TURN).collect::<Vec<_>>(), [Key::PageUp]);
    let keys = load_settings("[keys]\nhold = 'a'\n180 = 'a'").unwrap().keys;
    assert_eq!(
        keys.conflicts(HOLD).collect::<Vec<_>>(),
        [(Key::A, HALF_TURN)]
    );
}

#[test]
fn mistakes_in_settings_name_their_line_and_cause() {
    for (text, cause) in [
        ("\nvolume = 101", "from 0 to 100"),
        ("\nvolume = ５", "full-width digit"),
        ("\nvolum = 1", "did you mean `volume`"),
        ("[keys]\nhold = ['c', 'spcae']", "did you mean `space`"),
        ("[keys]\nhard_dorp = 'c'", "did you mean `hard_drop`"),
        ("[gamepad]\nhold = true", "a list of names"),
        ("[handling]\ndas = 'quick'", "not a duration"),
        ("[handling]\nfixed = true", "only a ruleset"),
        ("hologram = true\nversion = 3", "from a newer tetris"),
        ("\nversion = '1'", "expected a whole number"),
    ] {
        let error = load_settings(text).unwrap_err();
        assert!(
            error.to_string().contains(cause) && error.location().unwrap().1 == 2,
            "{error}"
        );
    }
}

#[test]
fn settings_read_back_as_they_were_saved() {
    let (_folder, store) = temp_store(&[]);
    let mut mine = Settings {
        theme: Some("我的 \"theme\"".into()),
        volume: 5,
        mute: true,
        ..Settings::default()
    };
    mine.keys.toggle(HOLD, Key::Backslash);
    mine.keys.toggle(HOLD, Key::A);
    mine.handling.insert("arr".into(), 0.5.into());
    store.save_settings(&Settings::default(), &mine).unwrap();
    let read = store.settings().unwrap();
    assert_eq!(read.keys.to_table(), mine.keys.to_table());
    assert_eq!(
        Settings {
            keys: mine.keys.clone(),
            ..read
        },
        mine
    );
    store.save_settings(&mine, &Settings::default()).unwrap();
    assert_eq!(store.settings().unwrap(), Settings::default());
}

#[test]
fn saving_keeps_comments_and_what_was_edited_meanwhile() {
    let (_folder, store) = temp_store(&[(
        "settings.toml",
        "# Mine\nvolume = 10 # quiet\nmute = true\n",
    )]);
    let before = Settings::default();
    let after = Settings {
        volume: 20,
        ..before.clone()
    };
    store.save_settings(&before, &after).unwrap();
    assert!(
        read_text(&store, "settings.toml")
            .starts_with("# Mine\nvolume = 20 # quiet\nmute = true\n")
    );
}

#[test]
fn handling_replaces_only_what_is_set_and_not_what_is_fixed() {
    let mine = load_settings("[handling]\ndas = '50ms'").unwrap();
    let effective = |recipe: Recipe, key| {
        let rules = mine.apply_handling(&recipe.load().unwrap()).unwrap();
        rules.value(key).unwrap()
    };
    assert_eq!(
        effective(Recipe::built_in("simple"), "handling.das"),
        "50ms".into()
    );
    assert_eq!(
        effective(
            Recipe::built_in("simple").set("handling.arr=7"),
            "handling.arr"
        ),
        7.into()
    );
    assert_eq!(
        effective(
            Recipe::built_in("guideline").set("handling.fixed=true"),
            "handling.das"
        ),
        10.into()
    );
}

#[test]
fn a_players_own_settings_are_saved_as_version_2_only_while_there_are_any() {
    let (_folder, store) = temp_store(&[]);
    let usual = Settings::default();
    let mut changed = usual.clone();
    let second = Profile::Player(1);
    changed.keys_of_mut(second).toggle(HOLD, Key::K);
    changed
        .handling_of_mut(second)
        .insert("das".into(), 4.into());
    store.save_settings(&usual, &changed).unwrap();
    let loaded = store.settings().unwrap();
    assert_eq!(loaded.keys_of(second).labels(HOLD, 9), "Right Shift, K");
    assert_eq!(loaded.handling_of(second), changed.handling_of(second));
    assert!(loaded.handling.is_empty());
    assert!(read_text(&store, "settings.toml").contains("version = 2"));

    store.save_settings(&changed, &usual).unwrap();
    let text = read_text(&store, "settings.toml");
    assert!(text.contains("version = 1") && !text.contains("players"));
}

#[test]
fn a_mistake_in_a_players_settings_is_reported_with_its_line() {
    for (line, message) in [
        ("players.9.keys.cw = 'x'", "from 1 to 8"),
        ("players.2.key.cw = 'x'", "`key`"),
        ("players.2.keys.cw = 'xx'", "`xx`"),
        ("players.2.handling.fixed = true", "only a ruleset"),
        ("players.1.handling.das = 3", "own `[handling]`"),
    ] {
        let (_folder, store) = temp_store(&[("settings.toml", &format!("mute = true\n{line}"))]);
        let error = store.settings().unwrap_err();
        assert!(error.message().contains(message), "{error}");
        assert_eq!(error.location().map(|(_, line, _)| line), Some(2));
    }
}

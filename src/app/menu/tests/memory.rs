//! What the menu remembers from one run to the next, and the player's best.

use std::fs;

use super::*;
use crate::engine::{Button, Status};

#[test]
fn the_last_game_and_each_games_options_come_back_though_rows_have_moved() {
    let mut fixture = Fixture::with_files(&[]);
    fixture.select(Column::Modes, "Versus");
    fixture.set("Opponent", "3");
    fixture.set("Bot level", "9");
    fixture.select(Column::Rulesets, "NES");
    fixture.select(Column::Modes, "Sprint");
    fixture.set("Lines to clear", "20");
    fixture.set("Rotation", "d");
    for (name, text) in [("a.toml", "extends = 'nes'\n"), ("modes/a.toml", "")] {
        let first_in_list = format!("{text}menu = {{ group = 'A', order = 0 }}");
        fs::write(
            fixture.home.path().join("rulesets").join(name),
            first_in_list,
        )
        .unwrap();
    }

    fixture.reopen();
    assert_eq!(fixture.menu.title(), "menu - NES / DTET / Sprint");
    assert_eq!(fixture.value("Lines to clear"), "20");
    fixture.select(Column::Rulesets, "Guideline");
    assert_eq!(fixture.value("Lines to clear"), "40");
    fixture.select(Column::Modes, "Versus");
    assert_eq!(fixture.value("Opponent"), "3 bots");
    assert_eq!(fixture.value("Bot level"), "9");
}

#[test]
fn a_second_window_loses_none_of_the_firsts_options() {
    let mut fixture = Fixture::with_files(&[]);
    let mut other = Menu::default();
    other.tick(&mut fixture.context);
    fixture.set("Start level", "5");
    fixture.menu.close(&mut fixture.context);
    fixture.menu = other;
    fixture.select(Column::Rulesets, "NES");
    fixture.set("Start level", "18");

    fixture.reopen();
    assert_eq!(fixture.value("Start level"), "18");
    fixture.select(Column::Rulesets, "Guideline");
    assert_eq!(fixture.value("Start level"), "5");
}

#[test]
fn a_damaged_or_stale_file_gives_the_defaults_and_is_replaced_and_damage_is_reported() {
    let stale_values = b"ruleset = 'guideline'\n[options.guideline]\n\
                         start_level = '-3'\nrotation = 'gone'\nunknown = '1'";
    let files: [(&[u8], Option<&str>); 7] = [
        (b"ruleset = = ", Some("menu.toml:1")),
        (b"\xff\xfe\x00\xd8", Some("menu.toml")),
        (b"version = 1\nruleset = 3", Some("menu.toml:2")),
        (b"\xef\xbb\xbf\r\nrulset = 'nes'\r\n", Some("menu.toml:2")),
        (b"ruleset = 'gone'\nmode = 'gone'", None),
        (b"options.guideline.start_level = [5]", None),
        (stale_values, None),
    ];
    let mut fixture = Fixture::with_files(&[]);
    for (bytes, place) in files {
        fs::write(fixture.home.path().join("menu.toml"), bytes).unwrap();
        fixture.reopen();
        assert_eq!(fixture.menu.title(), "menu - Guideline");
        assert_eq!(fixture.value("Start level"), "1");
        let notice = fixture.context.notice.take().map(|notice| notice.text);
        assert_eq!(notice.is_some(), place.is_some(), "{notice:?}");
        assert!(
            notice
                .unwrap_or_default()
                .contains(place.unwrap_or_default())
        );
        fixture.select(Column::Rulesets, "NES");
        fixture.reopen();
        assert_eq!(fixture.menu.title(), "menu - NES");
        assert!(fixture.context.notice.is_none());
    }
}

#[test]
fn nothing_is_written_without_a_change_or_over_a_later_releases_file() {
    let mut fixture = Fixture::with_files(&[]);
    let path = fixture.home.path().join("menu.toml");
    fixture.reopen();
    assert!(!path.exists());

    let newer = "version = 2\nruleset = 'tgm'\n";
    fs::write(&path, newer).unwrap();
    fixture.reopen();
    assert_eq!(fixture.menu.title(), "menu - Guideline");
    fixture.select(Column::Rulesets, "NES");
    fixture.reopen();
    assert_eq!(fs::read_to_string(path).unwrap(), newer);
}

#[test]
fn the_best_is_that_of_exactly_these_options_and_is_new_after_a_game() {
    let rules = "extends = 'guideline'\nboard.width = 4\nqueue.pieces = ['I']\n\
                 goal.lines = 2\ndisplay.rank = 'lines'";
    let mut fixture = Fixture::with_files(&[("bars.toml", rules)]);
    fixture.select(Column::Rulesets, "bars");
    fixture.set("Lines to clear", "13");
    assert!(fixture.shows("No record yet"));
    assert!(matches!(fixture.press(Key::Enter), Transition::Open(_)));
    let mut game = fixture.start_game().unwrap();
    for _ in 0..13 {
        game.press(Button::HardDrop);
        game.release(Button::HardDrop);
        game.step();
    }
    assert_eq!(game.status(), Status::Won);
    let store = &fixture.context.store;
    store.submit_result(&mut game, None).unwrap();

    // The key that leaves the results is also a letter.
    fixture.type_text("m");
    fixture.tick();
    assert!(fixture.shows("13 Your best  ·  Lines"));
    fixture.select(Column::Options, "Lines to clear");
    fixture.press(Key::Right);
    assert!(fixture.shows("No record yet"));
    fixture.press(Key::Left);
    assert!(fixture.shows("Your best"));
}

#[test]
fn the_manuals_example_is_read() {
    let manual = include_str!("../../../../docs/formats.md");
    let (_, section) = manual.split_once("## The menu").unwrap();
    let example = section
        .split("```")
        .nth(1)
        .unwrap()
        .trim_start_matches("toml");
    let mut fixture = Fixture::with_files(&[]);
    fs::write(fixture.home.path().join("menu.toml"), example).unwrap();
    fixture.reopen();
    assert_eq!(fixture.menu.title(), "menu - NES / DTET / Sprint");
    assert_eq!(fixture.value("Lines to clear"), "20");
}

//! Tests of the settings screen, with no window.

use super::SettingsPage;
use crate::app::signal::Switch;
use crate::app::test_window::{COUNTDOWN, TestWindow};
use crate::app::window::Key::{self, Backspace, Down, Enter, Escape, Left, Right, Tab};
use crate::ruleset::Recipe;

/// The settings at the row whose label has this text, on the tab after so many.
fn at_row(window: &mut TestWindow, tab: usize, label: &str) {
    window.open(SettingsPage::open);
    window.tap(&vec![Tab; tab]);
    for _ in 0..20 {
        if !window.shell.title().contains(label) {
            window.tap(&[Down]);
        }
    }
    window.assert_title_has(label);
}

#[test]
fn a_handling_row_shows_the_rules_number_and_takes_typing() {
    let mut window = TestWindow::new(&[]);
    at_row(&mut window, 1, "DAS");
    // Ten frames, at sixty a second.
    window.assert_shows("| 166.7 ms (rules) |");
    window.type_text("8x3");
    window.tap(&[Enter]);
    window.assert_shows("| 83 ms |");
    window.tap(&[Down]);
    window.type_text("3f");
    window.tap(&[Down]);
    window.assert_shows("| 50 ms |");
    let window = window.reopen();
    let saved = window.read("settings.toml");
    assert!(saved.contains("das = \"83ms\"\narr = \"3f\""), "{saved}");
    assert!(saved.contains("version = 1"), "{saved}");
}

#[test]
fn a_change_is_saved_as_soon_as_the_player_leaves_the_window() {
    let mut window = TestWindow::new(&[]);
    at_row(&mut window, 1, "DAS");
    window.type_text("83");
    window.tap(&[Enter]);
    window.shell.set_focus(false);
    assert!(window.read("settings.toml").contains("83ms"));
}

#[test]
fn a_typed_value_that_is_refused_or_cancelled_changes_nothing() {
    let mut window = TestWindow::new(&[("settings.toml", "handling.das = '100ms'")]);
    at_row(&mut window, 1, "DAS");
    window.type_text("1.2.3");
    window.tap(&[Enter]);
    assert_eq!(
        window.take_notice().unwrap(),
        "This setting cannot be 1.2.3"
    );
    window.type_text("55");
    window.tap(&[Escape]);
    window.assert_shows("| 100 ms |");
    window.tap(&[Backspace]);
    window.assert_shows("| 166.7 ms (rules) |");
}

/// Holds left for 100 ms on the trial board, and returns the column that the piece has got to.
fn column_after_holding_left(das: &str) -> i32 {
    let settings = format!("handling = {{ das = '{das}', arr = '0ms' }}");
    let mut window = TestWindow::new(&[("settings.toml", &settings)]);
    let context = &mut window.shell.context;
    let rules = Recipe::from_toml("Bars", "extends = 'guideline'\nqueue.pieces = ['I']");
    let profile = crate::app::store::Profile::Alone;
    let mut board = super::TrialBoard::new(&rules.load().unwrap(), profile, context).unwrap();
    board.tick(context);
    board.signal(crate::app::signal::Signal::Down(Switch::Key(Left)), context);
    context.now += std::time::Duration::from_millis(100);
    board.tick(context);
    let tiles = board.session.view().piece.clone().unwrap().tiles;
    tiles.iter().map(|tile| tile.x).min().unwrap()
}

#[test]
fn the_trial_board_has_the_players_handling() {
    assert_eq!(["50ms", "200ms"].map(column_after_holding_left), [0, 2]);
}

#[test]
fn the_keys_play_on_the_trial_board_until_escape() {
    let mut window = TestWindow::new(&[]);
    at_row(&mut window, 1, "DAS");
    window.tap(&[Enter, Right, Down]);
    window.assert_title_has("trying the handling");
    window.tap(&[Escape]);
    window.assert_title_has("DAS");
    assert!(window.shell.context.settings.handling.is_empty());
}

#[test]
fn pause_leads_to_the_handling_which_the_next_try_has() {
    let mut window = TestWindow::new(&[]);
    window.race("");
    window.tap(&[Key::P, Down, Down, Down, Enter]);
    window.assert_title_has("DAS");
    window.type_text("77");
    window.tap(&[Enter, Escape]);
    window.assert_title_has("paused");
    assert!(window.take_notice().unwrap().contains("next try"));
    window.tap(&[Key::R]);
    window.wait(COUNTDOWN);
    window.drop_after(100, 3);
    window.assert_title_has("you win");
    let replays = window.shell.context.store.replays();
    let has_new_das = |(_, path): &(_, _)| {
        std::fs::read_to_string::<&std::path::PathBuf>(path)
            .unwrap()
            .contains("77ms")
    };
    assert!(replays.iter().any(has_new_das));
}

#[test]
fn the_ghost_and_the_grid_can_be_turned_off_for_good() {
    let picture = |window: &mut TestWindow| {
        window.race("");
        window.shell.draw((320, 240));
        let mut png = Vec::new();
        window.shell.canvas().write_png(&mut png).unwrap();
        png
    };
    let mut window = TestWindow::new(&[]);
    let mut pictures = vec![picture(&mut window)];
    for label in ["Ghost", "Grid"] {
        window = window.reopen();
        at_row(&mut window, 2, label);
        window.tap(&[Enter]);
        window = window.reopen();
        let next = picture(&mut window);
        assert!(!pictures.contains(&next), "{label} changes nothing");
        pictures.push(next);
    }
    assert!(window.read("settings.toml").contains("version = 2"));
}

#[test]
fn the_language_changes_at_once_and_is_kept() {
    let mut window = TestWindow::new(&[]);
    at_row(&mut window, 2, "Language");
    window.tap(&[Right, Right]);
    window.assert_title_has("设置");
    window.assert_shows("简体中文");
    let mut window = window.reopen();
    assert!(
        window
            .read("settings.toml")
            .contains("language = \"zh-CN\"")
    );
    at_row(&mut window, 2, "Language");
    window.tap(&[Backspace]);
    window.assert_title_has("settings");
}

#[test]
fn a_third_language_needs_only_a_file_and_falls_back_on_english() {
    let french = "\u{feff}language-name = Français\r\nsettings-title = Réglages\r\n";
    let mut window = TestWindow::new(&[("languages/fr.ftl", french)]);
    window.shell.context.system_languages = vec!["xx".into(), "fr-CA".into()];
    window.shell.context.load_language();
    window.open(SettingsPage::open);
    window.assert_title_has("réglages - Left");
}

#[test]
fn a_broken_language_file_is_reported_with_its_line() {
    let files = [
        ("languages/fr.ftl", "common-back = Retour\ncommon-on Oui\n"),
        ("settings.toml", "language = 'FR'"),
    ];
    let mut window = TestWindow::new(&files);
    assert!(window.take_notice().unwrap().starts_with("fr.ftl:2: "));
    window.open(SettingsPage::open);
    window.assert_title_has("settings");
}

//! Tests of the records screen, with no window.

use super::RecordsPage;
use crate::app::test_window::TestWindow;
use crate::app::window::Key;
use crate::ruleset::Recipe;

/// Loses a game of the guideline with these settings, and goes back to the menu.
fn lose(window: &mut TestWindow, mode: &str, settings: &[&str]) {
    let mut recipe = Recipe::built_in("guideline").mode(mode);
    recipe.library = window.shell.context.library.clone();
    for setting in settings {
        recipe = recipe.set(*setting);
    }
    window.play(recipe);
    while window.shell.title().contains("playing") {
        window.drop_after(100, 1);
    }
    window.wait(1000);
    window.tap(&[Key::M]);
}

/// Opens the screen, and lets it describe the tables that its first picture has.
fn open_records(window: &mut TestWindow) {
    window.open(RecordsPage::open);
    window.text();
    window.wait(1);
}

#[test]
fn a_table_is_described_only_once_it_is_in_view() {
    let table = "[[contest]]\nrules = '1'\nname = 'Guideline'\nstart_level = 1\nrank = 'score'\n";
    let last = table.replace("Guideline", "NES");
    let records = format!("version = 1\n{}{last}", table.repeat(40));
    let mut window = TestWindow::new(&[("records.toml", &records)]);
    open_records(&mut window);
    window.assert_shows("Guideline · changed rules");
    window.tap(&[Key::Down; 40]);
    window.assert_hides("NES · changed rules");
    window.wait(1);
    window.assert_shows("NES · changed rules");
}

#[test]
fn a_table_is_named_by_its_goal_and_its_changes() {
    let mut window = TestWindow::new(&[]);
    lose(&mut window, "survival", &["params.survival.rows=7"]);
    lose(&mut window, "ultra", &[]);
    lose(&mut window, "ultra", &["goal.time=90s"]);
    lose(
        &mut window,
        "marathon",
        &["levels.start=5", "hold.enabled=false"],
    );
    open_records(&mut window);
    window.assert_shows("| Guideline / Survival · Garbage rows 7 |");
    window.assert_shows("| Guideline / Ultra · 2 minutes |");
    window.assert_shows("| Guideline / Ultra · 90 seconds |");
    window.assert_shows("150 lines  ·  from level 5  ·  hold.enabled = false");

    std::fs::remove_dir_all(window.home.path().join("replays")).unwrap();
    open_records(&mut window);
    window.assert_shows("| Guideline / Ultra · 2 minutes |");
    window.assert_shows("| Guideline / Ultra · changed rules |");
}

#[test]
fn released_records_are_named_without_their_replays() {
    let records = include_str!("../../../tests/released/records.toml");
    let mut window = TestWindow::new(&[("records.toml", records)]);
    open_records(&mut window);
    window.assert_shows("| Guideline / Marathon · 150 lines · from level 5 |");
    window.assert_shows("| Guideline / Ultra · 2 minutes |");
    window.assert_hides("changed rules");
}

#[test]
fn the_chart_has_every_game_and_not_only_the_best_ten() {
    let mut window = TestWindow::new(&[]);
    // The first is the slowest, and falls off the table.
    for tenths in (1..=12).rev() {
        window.race("");
        window.drop_after(tenths * 100 + 1, 3);
        window.wait(1000);
        window.tap(&[Key::M]);
    }
    open_records(&mut window);
    window.assert_shows("3 lines  ·  12 games");
    window.assert_shows("| 0:03.60 |");
    window.assert_hides("11    ");
}

#[test]
fn a_line_of_history_that_was_cut_short_spoils_no_other() {
    let mut window = TestWindow::new(&[]);
    let win = |window: &mut TestWindow| {
        window.race("");
        window.drop_after(100, 3);
    };
    win(&mut window);
    let folder = window.home.path().join("history");
    let path = folder.read_dir().unwrap().next().unwrap().unwrap().path();
    let text = std::fs::read_to_string(&path).unwrap();
    let cut_off = text + "\n{\"stats\":{\"段";
    std::fs::write(&path, &cut_off.as_bytes()[..cut_off.len() - 1]).unwrap();
    win(&mut window);
    let store = &window.shell.context.store;
    let contest = &store.records().unwrap().contests[0];
    assert_eq!(store.history(contest).unwrap().len(), 2);
}

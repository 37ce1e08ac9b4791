//! The lists of rulesets and modes, and the demo beside them.

use super::*;
use crate::app::deadline::TimeSlice;

#[test]
fn a_broken_file_is_listed_with_its_error_and_cannot_be_played() {
    let misspelt = "extends = 'guideline'\n[board]\nwidht = 3";
    let mut fixture = Fixture::with_files(&[("坏 的.toml", misspelt)]);
    assert_eq!(fixture.select(Column::Rulesets, "坏 的"), RowKind::Error);
    assert!(matches!(fixture.press(Key::Enter), Transition::Stay));
    assert!(fixture.shows("坏 的.toml has a mistake on line 3."));
    assert!(!fixture.shows("widht"));
    fixture.press(Key::F3);
    assert!(fixture.shows("unknown key `widht`"));
}

#[test]
fn a_mode_that_refuses_a_ruleset_is_not_offered_with_it() {
    let mut fixture = Fixture::with_files(&[(
        "thin.toml",
        "extends = 'guideline'\nboard.width = 1\nqueue.pieces = ['D']\npieces.D.shape = '#'",
    )]);
    assert_eq!(fixture.select(Column::Modes, "Dig"), RowKind::Plain);
    fixture.select(Column::Rulesets, "thin");
    assert_eq!(fixture.start_game().unwrap().rules().name(), "thin");
    assert_eq!(fixture.select(Column::Modes, "Dig"), RowKind::Disabled);
    assert!(matches!(fixture.press(Key::Enter), Transition::Stay));
    assert_eq!(fixture.select(Column::Modes, "Sprint"), RowKind::Plain);
    assert!(matches!(fixture.press(Key::Enter), Transition::Open(_)));
}

#[test]
fn a_mode_that_does_not_go_with_the_ruleset_is_greyed_without_being_selected() {
    let fussy =
        "scripts = [{ name = 'no', text = 'fn on_start(g) { g.require(false, \"no\"); }' }]";
    let mut fixture = Fixture::with_files(&[("modes/fussy.toml", fussy)]);
    let is_greyed = |fixture: &Fixture| {
        let rows = fixture.rows(Column::Modes);
        let row = rows.iter().find(|row| row.label == "fussy").unwrap();
        row.kind == RowKind::Disabled
    };
    assert!(!is_greyed(&fixture));
    fixture.tick_until(is_greyed);
}

#[test]
fn a_burst_of_moves_starts_no_game_until_one_is_needed() {
    let mut fixture = Fixture::with_files(&[("zz.toml", "extends = 'guideline'")]);
    for _ in 0..100 {
        fixture.press(Key::Down);
    }
    assert_eq!(fixture.menu.title(), "menu - Guideline");
    fixture.press(Key::Right);
    assert_eq!(fixture.menu.title(), "menu - zz");
}

#[test]
fn the_demo_plays_in_the_background_and_is_given_up_if_it_cannot_keep_up() {
    let mut fixture = Fixture::with_files(&[]);
    for _ in 0..40 {
        fixture.advance_demo();
    }
    fixture.tick_until(|fixture| fixture.demo().view.pieces > 0);
    assert!(fixture.demo().last_submitted().is_some());

    fixture.context.slice = TimeSlice::ONE_STEP;
    for _ in 0..40 {
        fixture.advance_demo();
    }
    assert_eq!(fixture.demo().last_submitted(), None);
    assert!(matches!(fixture.press(Key::Enter), Transition::Open(_)));
}

fn labels(rows: &[Row]) -> Vec<&str> {
    rows.iter().map(|row| row.label.as_str()).collect()
}

#[test]
fn files_choose_their_groups_and_the_rest_come_last() {
    let fixture = Fixture::with_files(&[
        ("modes/aaa.toml", ""),
        ("modes/first.toml", "menu = { group = 'Drills', order = 1 }"),
        ("modes/joiner.toml", "menu.group = 'popular '"),
        ("modes/ultra.toml", "name = 'My ultra'\ngoal.time = '3min'"),
    ]);
    let rows = fixture.rows(Column::Modes);
    assert_eq!(
        labels(&rows[..10]).join(", "),
        "Standard, Drills, first, Popular, Sprint, Marathon, My ultra, Dig, Zen, joiner"
    );
    assert_eq!(labels(&rows[rows.len() - 2..]), ["Your own", "aaa"]);
}

#[test]
fn the_selection_steps_over_headings_and_leaves_at_the_top() {
    let mut fixture = Fixture::with_files(&[]);
    let mut title_after = |keys: &[Key]| {
        for &key in keys {
            fixture.press(key);
        }
        fixture.tick();
        fixture.menu.title()
    };
    assert_eq!(title_after(&[Key::Down, Key::Down]), "menu - NES");
    assert_eq!(title_after(&[Key::Up]), "menu - SRS+");
    assert_eq!(
        title_after(&[Key::Right, Key::Down]),
        "menu - SRS+ / Sprint"
    );
    assert_eq!(title_after(&[Key::Up]), "menu - SRS+");
    assert_eq!(
        title_after(&[Key::Left, Key::Up, Key::Up]),
        "menu - Guideline"
    );
    assert_eq!(fixture.menu.focus, Column::Links);
}

#[test]
fn a_refused_pair_is_one_sentence_until_its_details_are_asked_for() {
    let mut fixture = Fixture::with_files(&[]);
    fixture.select(Column::Rulesets, "Tromino");
    fixture.select(Column::Modes, "T-spin doubles");
    assert!(fixture.shows("This cannot be played: there is no T tetromino to spin."));
    assert!(!fixture.shows("game.require"));
    fixture.press(Key::F3);
    assert!(fixture.shows("game.require"));
}

#[test]
fn a_script_that_fails_at_once_is_named_and_plays_when_it_has_been_mended() {
    let mut fixture = Fixture::with_files(&[
        ("modes/mine.toml", "scripts = ['mine']"),
        (
            "modes/mine.rhai",
            "fn on_start(game) {\n game.score = 1 / game.lines; }",
        ),
    ]);
    fixture.select(Column::Modes, "mine");
    assert!(fixture.shows("mine.rhai has a mistake on line 2."));
    assert!(matches!(fixture.press(Key::Enter), Transition::Stay));
    std::fs::write(fixture.home.path().join("rulesets/modes/mine.rhai"), "").unwrap();
    assert!(matches!(fixture.press(Key::Enter), Transition::Open(_)));
}

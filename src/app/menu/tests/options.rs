//! Editing a game's options.

use super::*;
use crate::ruleset::Counter;

#[test]
fn level_0_is_offered_only_where_a_clear_scores_there() {
    let mut fixture = Fixture::with_files(&[]);
    for (game, lowest_level) in [("Guideline", 1), ("NES", 0)] {
        fixture.select(Column::Rulesets, game);
        fixture.select(Column::Options, "Start level");
        fixture.type_text("2");
        for _ in 0..3 {
            fixture.press(Key::Left);
        }
        assert_eq!(fixture.start_game().unwrap().level(), lowest_level);
        fixture.type_text("0");
        assert_eq!(fixture.start_game().is_ok(), lowest_level == 0);
    }
}

#[test]
fn options_set_the_level_and_a_modes_params() {
    let mut fixture = Fixture::with_files(&[]);
    fixture.select(Column::Modes, "Dig");
    fixture.select(Column::Options, "Start level");
    fixture.type_text("120");
    fixture.press(Key::Backspace);
    fixture.press(Key::Right);
    fixture.select(Column::Options, "Garbage rows");
    fixture.press(Key::Left);
    let view = fixture.start_game().unwrap().view();
    assert_eq!((view.level, view.stack.len()), (13, 9 * 9));

    fixture.type_text("lots");
    assert!(matches!(fixture.press(Key::Enter), Transition::Stay));
    fixture.press(Key::Right);
    assert_eq!(fixture.start_game().unwrap().view().stack.len(), 10 * 9);
}

#[test]
fn an_option_keeps_its_unit() {
    let mut fixture = Fixture::with_files(&[("modes/brief.toml", "goal.time = '30s'")]);
    fixture.select(Column::Modes, "brief");
    fixture.select(Column::Options, "Time limit");
    fixture.press(Key::Right);
    assert_eq!(
        fixture.start_game().unwrap().view().goals,
        [(Counter::Time, 31_000)]
    );
}

#[test]
fn rotation_goes_round_the_systems_and_is_offered_for_tetrominoes_only() {
    let mut fixture = Fixture::with_files(&[
        (
            "parts/zig.toml",
            "name = 'Zig'\nextends = 'nrs'\nrotation.half_turn = true",
        ),
        ("parts/zz-wide.toml", "board.width = 12"),
        ("six.toml", "extends = 'guideline'\npieces.O = false"),
    ]);
    let name = |fixture: &Fixture| fixture.start_game().unwrap().rules().name().to_owned();
    fixture.select(Column::Rulesets, "Simple");
    fixture.select(Column::Modes, "Sprint");
    fixture.select(Column::Options, "Rotation");
    fixture.press(Key::Left);
    assert_eq!(name(&fixture), "Simple / Zig / Sprint");
    assert!(
        fixture
            .start_game()
            .unwrap()
            .rules()
            .tuning
            .rotation
            .half_turn
    );
    fixture.type_text("n");
    assert_eq!(name(&fixture), "Simple / NRS / Sprint");
    fixture.type_text("p");
    assert_eq!(name(&fixture), "Simple / NRS / Sprint");
    fixture.press(Key::Backspace);
    assert_eq!(name(&fixture), "Simple / Sprint");

    fixture.press(Key::Right);
    for game in ["Pentomino", "six", "Columns"] {
        fixture.select(Column::Rulesets, game);
        let rows = fixture.rows(Column::Options);
        assert!(
            rows.len() > 2 && rows.iter().all(|row| row.label != "Rotation"),
            "{game}"
        );
    }
}

#[test]
fn a_value_outside_its_range_gets_one_sentence_and_the_arrows_keep_inside() {
    let mut fixture = Fixture::with_files(&[]);
    fixture.select(Column::Modes, "Four-wide");
    for (typed, rule) in [
        ("3", "at least 4"),
        ("4.5", "a whole number"),
        ("11", "at most 10"),
    ] {
        fixture.set("Well width", typed);
        assert!(fixture.shows(&format!("“Well width” must be {rule}.")));
    }
    assert!(fixture.shows("How many columns lie between the walls. From 4 to 10."));
    assert!(matches!(fixture.press(Key::Enter), Transition::Stay));
    for expected in ["10", "10"] {
        fixture.press(Key::Right);
        assert_eq!(fixture.value("Well width"), expected);
    }
    assert!(matches!(fixture.press(Key::Enter), Transition::Open(_)));
}

#[test]
fn a_fraction_is_stepped_and_a_bare_number_takes_the_defaults_unit() {
    let mut fixture = Fixture::with_files(&[("modes/brief.toml", "goal.time = '1.25s'")]);
    fixture.select(Column::Modes, "Master");
    fixture.select(Column::Options, "Halfway limit");
    for expected in ["4min", "4.5min"] {
        fixture.press(Key::Right);
        assert_eq!(fixture.value("Halfway limit"), expected);
    }
    fixture.select(Column::Modes, "brief");
    fixture.select(Column::Options, "Time limit");
    fixture.press(Key::Right);
    assert_eq!(fixture.value("Time limit"), "2.25s");
    fixture.type_text("3");
    let goals = fixture.start_game().unwrap().view().goals;
    assert_eq!(goals, [(Counter::Time, 3000)]);
}

#[test]
fn changing_one_goal_keeps_the_others() {
    let mut fixture =
        Fixture::with_files(&[("modes/both.toml", "goal = { lines = 9, level = 5 }")]);
    fixture.select(Column::Modes, "both");
    fixture.set("Lines to clear", "7");
    let goals = fixture.start_game().unwrap().view().goals;
    assert_eq!(goals, [(Counter::Lines, 7), (Counter::Level, 5)]);
}

#[test]
fn params_come_in_their_scripts_order_with_or_without_notes() {
    let script = "const PARAMS = #{\n  /// Pace [2 = Slow, 9 = Fast]: How it goes.\n  zip: 2,\n  \
                  hole_width: -1,\n  /// Broken [1 to\n  add: 1, list: [1], motto: \"go\" };";
    let mut fixture = Fixture::with_files(&[
        ("modes/mine.toml", "scripts = ['mine']"),
        ("modes/mine.rhai", script),
    ]);
    fixture.select(Column::Modes, "mine");
    fixture.select(Column::Options, "Pace");
    fixture.press(Key::Right);
    fixture.set("Hole width", "-7");
    fixture.set("Motto", "a\"=b");
    fixture.press(Key::Right);
    let rows = fixture.rows(Column::Options);
    let shown: Vec<_> = rows[3..7]
        .iter()
        .map(|row| (&*row.label, &*row.value))
        .collect();
    assert_eq!(
        shown,
        [
            ("Pace", "Fast"),
            ("Hole width", "-7"),
            ("Add", "1"),
            ("Motto", "a\"=b")
        ]
    );
    let game = fixture.start_game().unwrap();
    let (_, params) = game.scripts().params().next().unwrap();
    let expected = toml::toml! { add = 1 hole_width = -7 list = [1] motto = "a\"=b" zip = 9 };
    assert_eq!(params, expected);
}

#[test]
fn the_description_follows_the_options_and_zen_can_be_endless() {
    let mut fixture = Fixture::with_files(&[]);
    fixture.select(Column::Modes, "Zen");
    assert!(fixture.shows("Clear 200 lines with no hurry and no loss; Q takes back a piece"));
    assert_eq!(fixture.value("Undo key"), "Q");
    fixture.set("Lines to clear", "20");
    fixture.select(Column::Options, "Undo key");
    fixture.press(Key::Right);
    assert!(fixture.shows("Clear 20 lines with no hurry and no loss; W takes back a piece"));

    fixture.set("Lines to clear", "0");
    fixture.select(Column::Options, "Endless");
    fixture.press(Key::Right);
    assert!(fixture.shows("No hurry, no loss and no end; W takes back a piece"));
    assert_eq!(fixture.start_game().unwrap().view().goals, []);
}

#[test]
fn a_fixed_level_is_offered_where_lines_would_raise_it() {
    let mut fixture = Fixture::with_files(&[]);
    for (ruleset, mode) in [("Guideline", "Sprint"), ("NES", "Ultra")] {
        fixture.select(Column::Rulesets, ruleset);
        fixture.select(Column::Modes, mode);
        let rises = |fixture: &Fixture| {
            let game = fixture.start_game().unwrap();
            game.rules().tuning.levels.rises(game.level(), 30)
        };
        assert_eq!(rises(&fixture), 3);
        fixture.select(Column::Options, "Fixed level");
        fixture.press(Key::Right);
        assert_eq!(rises(&fixture), 0);
    }
    fixture.select(Column::Rulesets, "TGM");
    assert!(!fixture.shows("Fixed level"));
}

//! Saving a board as a scenario, and opening one.

use super::*;

#[test]
fn a_position_that_was_set_up_before_play_is_saved_as_one_would_write_it() {
    let mut user = User::guideline();
    user.paint(&[(0, 0), (5, 0)]);
    user.enter(Key::N, "[T]IO");
    user.play(&[Key::Right, Key::Right, Key::Right, Key::Space]);
    let text = user.scenario();
    let file: toml::Table = text.parse().unwrap();
    assert_eq!(file["board"].as_str(), Some("######....\n"));
    assert_eq!(file["queue"].as_str(), Some("IO"));
    assert_eq!(file["hold"].as_str(), Some("T"));
    assert_eq!(file["expect"]["lines"].as_integer(), Some(1));
    assert!(!text.contains("paint"), "{text}");

    let mut reopened = User::from_scenario(&text);
    assert_eq!(reopened.state(), user.state());
    reopened.tap(&[Key::R]);
    assert_eq!(reopened.rows(), ["######...."]);
}

#[test]
fn edits_that_a_setup_cannot_give_are_saved_as_steps() {
    // This mode puts its own garbage under any board that it starts with.
    let mut user = User::on(built_in("guideline").mode("dig"));
    user.paint(&[(0, 15), (1, 15)]);
    user.play(&[Key::Space]);
    user.enter(Key::N, "[T]IO");
    let position = user.state();
    user.play(&[Key::G, Key::Space]);
    let text = user.scenario();
    for step in ["paint # 0,15 1,15", "queue [T]", "queue IO", "gravity on"] {
        assert!(text.contains(&format!("\"{step}\"")), "{step} in {text}");
    }
    let mut reopened = User::from_scenario(&text);
    assert_eq!(reopened.state(), user.state());
    assert!(reopened.practice.editor.has_gravity());
    reopened.tap(&[Key::R]);
    assert_eq!(reopened.state(), position);
}

#[test]
fn a_written_scenario_opens_at_its_position_with_gravity_off() {
    let mut user = User::from_scenario(
        "ruleset = 'guideline'\nboard = '##.#######'\nsteps = ['hard_drop']\n\
         piece = { name = 'T', state = 'R', at = [2, 0] }",
    );
    user.tap(&[Key::P]);
    user.wait(100);
    assert_eq!((user.piece_row(), user.game().pieces()), (0, 0));
    user.paint(&[(9, 1)]);
    assert_eq!(User::from_scenario(&user.scenario()).state(), user.state());
}

#[test]
fn a_board_with_a_scripts_own_cells_is_not_expected() {
    let script = r#"fn on_start(game) { game.set_cell(0, 0, #{ letter: "*" }); }"#;
    let setting = format!("scripts=[{{ name = 's', text = '{script}' }}]");
    let mut user = User::on(built_in("guideline").set(&setting));
    assert_eq!(user.rows(), ["*........."]);
    let capture = Capture::of(
        &mut user.practice.editor.session.game,
        &user.practice.launch.recipe,
        "rules.toml",
    );
    let file: toml::Table = capture.unwrap().scenario.parse().unwrap();
    assert_eq!(file["expect"].get("board"), None);
    assert_eq!(file["expect"]["pieces"].as_integer(), Some(0));
}

//! The menu in a real window.

use crate::BARS;
use crate::desktop::Desktop;

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_last_game_and_its_options_are_there_after_a_restart() {
    let desktop = Desktop::with(&[BARS]);
    let window = desktop.open(&[]);
    window.wait_for_title("menu - Guideline");
    window.tap_keys(&["Down"; 40].join(" "));
    window.tap_keys("Right Down");
    window.wait_for_title("menu - Bars / Sprint");
    // Past Practice, the start level and the fixed level lies the goal.
    window.tap_keys("Right Down Down Down Down");
    window.tap_keys("0");
    window.wait_for_title("menu - unavailable");
    window.tap_keys("3");
    window.wait_for_title("menu - Bars / Sprint");
    assert_eq!(window.quit(), 0);

    let window = desktop.open(&[]);
    window.wait_for_title("menu - Bars / Sprint");
    window.tap_keys("Return");
    window.wait_for_title("playing");
    window.tap_keys("space space space");
    window.wait_for_title("you win");
    assert_eq!(desktop.stderr(), "");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_game_that_was_started_is_remembered_though_the_file_was_damaged_and_the_program_is_killed() {
    let desktop = Desktop::with(&[("home/menu.toml", "ruleset = [[\0")]);
    let window = desktop.open(&[]);
    window.wait_for_title("menu - Guideline");
    window.tap_keys("Down Down Return");
    window.wait_for_title("playing");
    drop(window);
    desktop.open(&[]).wait_for_title("menu - NES");
}

//! Games played with real key and mouse events.

use crate::BARS;
use crate::desktop::Desktop;

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_whole_game_from_the_menu_and_back() {
    let desktop = Desktop::with(&[BARS]);
    let window = desktop.open(&[]);
    window.wait_for_title("menu - Guideline");
    window.tap_keys(&["Down"; 40].join(" "));
    window.wait_for_title("menu - Bars");
    window.tap_keys("Return");
    window.wait_for_title("playing - lines 0");
    window.tap_keys("space");
    window.wait_for_title("playing - lines 1");
    window.tap_keys("p");
    window.wait_for_title("paused");
    window.tap_keys("p");
    window.wait_for_title("playing - lines 1");
    window.tap_keys("Up space Up space Up space Up space");
    window.wait_for_title("game over - lines 1");
    window.tap_keys("Escape");
    assert_eq!(window.quit(), 0);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn no_tap_is_too_short_and_a_win_can_be_retried() {
    let desktop = Desktop::with(&[BARS]);
    let window = desktop.open(&["--ruleset", "zz-bars", "--mode", "sprint"]);
    window.wait_for_title("playing");
    window.tap_keys(&["space"; 40].join(" "));
    window.wait_for_title("you win - lines 40");
    window.tap_keys("r");
    window.wait_for_title("playing - lines 0");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn losing_the_focus_pauses_and_no_key_sticks() {
    let script = r#"
        fn on_frame(game) { if game.is_down("soft_drop") { game.lines = 7; } }
        fn on_rotate(game, piece) { if game.is_down("soft_drop") { game.lose(); } else { game.win(); } }
    "#;
    let desktop = Desktop::with(&[("judge.rhai", script)]);
    let window = desktop.open(&[
        "--script",
        "judge",
        "--set",
        "drops.soft=off",
        "--set",
        "timing.gravity=0G",
    ]);
    window.lose_focus_during_soft_drop();
    window.focus();
    window.tap_keys("p");
    window.wait_for_title("playing");
    // The script turns this rotation into a win only if soft drop is no longer down.
    window.tap_keys("x");
    window.wait_for_title("you win");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_mouse_works_the_menu_and_a_window_of_one_pixel_still_plays() {
    let desktop = Desktop::with(&[]);
    let window = desktop.open(&[]);
    window.wait_for_title("menu - Guideline");
    window.click_for_title((330, 184), "menu - Guideline / ");
    window.tap_keys("Return");
    window.wait_for_title("playing");
    window.resize(1, 1);
    window.tap_keys("p");
    window.wait_for_title("paused");
    window.resize(900, 900);
    window.tap_keys("m");
    assert_eq!(window.quit(), 0);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_failing_script_ends_the_game_and_not_the_program() {
    let script = "fn on_lock(game, piece) {\n    game.score = 1 / game.lines;\n}";
    let desktop = Desktop::with(&[("bad.rhai", script)]);
    let window = desktop.open(&["--script", "bad"]);
    window.wait_for_title("playing");
    window.tap_keys("space");
    window.wait_for_title("script error");
    window.tap_keys("m");
    assert_eq!(window.quit(), 1);
    let stderr = desktop.stderr();
    assert!(stderr.contains("bad.rhai:2:"), "{stderr}");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_draw_that_fails_once_the_game_is_won_leaves_the_win() {
    let script = "fn draw(game, hud) {\n    if game.pieces > 0 { throw \"late\"; }\n}";
    let desktop = Desktop::with(&[("late.rhai", script)]);
    let window = desktop.open(&["--script", "late", "--set", "goal.pieces=1"]);
    window.wait_for_title("playing");
    window.tap_keys("space");
    window.wait_for_title("you win");
    window.tap_keys("m");
    assert_eq!(window.quit(), 1);
    assert_eq!(desktop.stderr().matches("late.rhai:2:").count(), 1);
    assert!(desktop.folder.path("home/records.toml").exists());
}

//! Settings, records and replays last from one run of the program to the next.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use crate::BARS;
use crate::desktop::{Desktop, KillOnDrop, Window, wait_for, wait_until};

/// The arguments for a game that three flat drops win.
const SHORT_SPRINT: &[&str] = &[
    "--ruleset",
    "zz-bars",
    "--mode",
    "sprint",
    "--set",
    "goal.lines=3",
];

/// Opens a screen by its button at the top of a menu that has just appeared.
fn open_screen(window: &Window, screen: &str) {
    let position = ["records", "replays", "settings"]
        .iter()
        .position(|&name| name == screen)
        .unwrap();
    window.wait_for_title("menu - ");
    window.tap_keys(&format!("Up {}Return", "Right ".repeat(position)));
    window.wait_for_title(&format!("{screen} - "));
}

/// Waits for a replay to be saved, checks that there is no other, and returns its path.
pub fn only_replay(desktop: &Desktop) -> PathBuf {
    let list_replays = || {
        let entries = fs::read_dir(desktop.folder.path("home/replays")).ok()?;
        let files: Vec<_> = entries.flatten().collect();
        if files.is_empty() { None } else { Some(files) }
    };
    let files = wait_for(list_replays, || "a replay".into());
    assert_eq!(files.len(), 1);
    files[0].path()
}

fn read_replay(desktop: &Desktop) -> String {
    fs::read_to_string(only_replay(desktop)).unwrap()
}

/// Checks that the saved replay verifies, and returns the report.
pub fn verify_replay(desktop: &Desktop) -> String {
    let replay = only_replay(desktop);
    let output = desktop
        .folder
        .run(&["replay", replay.to_str().unwrap(), "--verify"]);
    assert_eq!(output.status, 0, "{}", output.stderr);
    output.stdout
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_rebound_key_plays_after_a_restart_and_the_old_one_does_not() {
    let desktop = Desktop::with(&[BARS]);
    let window = desktop.open(&[]);
    open_screen(&window, "settings");
    window.tap_keys("Down Down Down Delete Return");
    window.wait_for_title("press a key for Hard drop");
    window.tap_keys("j Escape");
    assert_eq!(window.quit(), 0);

    let window = desktop.open(SHORT_SPRINT);
    window.wait_for_title("playing");
    window.tap_keys("space j space j p");
    window.wait_for_title("paused - lines 2");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_record_survives_a_restart_and_its_game_verifies_and_can_be_watched() {
    let desktop = Desktop::with(&[BARS, ("home/settings.toml", "handling.das = '85ms'")]);
    let window = desktop.open(SHORT_SPRINT);
    window.wait_for_title("playing");
    window.tap_keys("Left c x z space space space");
    window.wait_for_title("you win");
    drop(window);
    assert!(verify_replay(&desktop).contains("status won"));
    let recorded = read_replay(&desktop);
    assert!(
        recorded.contains("85ms"),
        "the replay has the player's handling"
    );

    let window = desktop.open(&[]);
    open_screen(&window, "records");
    window.wait_for_title("records - Bars / Sprint - 0:");
    window.tap_keys("Return");
    window.wait_for_title("replay - won");
    window.tap_keys("Escape Escape");
    assert_eq!(window.quit(), 0);
    assert_eq!(
        desktop.stderr(),
        "",
        "nothing is printed, even about the missing sound card"
    );
    assert_eq!(read_replay(&desktop), recorded);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_game_that_is_killed_leaves_a_replay_that_verifies_and_opens() {
    let desktop = Desktop::with(&[BARS]);
    let window = desktop.open(SHORT_SPRINT);
    window.wait_for_title("playing");
    window.tap_keys("space");
    let has_drop = || read_replay(&desktop).contains("+hard_drop");
    wait_until(has_drop, || "the drop to be written".into());
    drop(window);
    let report = verify_replay(&desktop);
    assert!(
        report.contains("lines 1") && report.contains("cut off"),
        "{report}"
    );
    desktop
        .open(&["replay", only_replay(&desktop).to_str().unwrap()])
        .wait_for_title("replay - ended");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_replay_has_the_release_of_a_key_that_was_down_when_the_focus_left() {
    let script = r#"fn on_frame(game) { if game.is_down("soft_drop") { game.lines = 7; } }"#;
    let desktop = Desktop::with(&[("show.rhai", script)]);
    let window = desktop.open(&["--script", "show", "--set", "drops.soft=off"]);
    window.lose_focus_during_soft_drop();
    let recorded = read_replay(&desktop);
    let last_press = recorded.rfind("+soft_drop").expect("the press is recorded");
    let last_release = recorded
        .rfind("-soft_drop")
        .expect("the release is recorded");
    assert!(last_release > last_press);
    verify_replay(&desktop);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_game_with_no_room_to_write_leaves_no_part_of_a_file() {
    let desktop = Desktop::with(&[BARS]);
    // A record fits in one block. A replay's rules do not.
    let line = r#"trap '' XFSZ; ulimit -f 1; exec "$0" "$@""#;
    let mut shell = Command::new("sh");
    shell
        .args(["-c", line, env!("CARGO_BIN_EXE_tetris")])
        .args(["--ruleset", "zz-bars", "--set", "goal.lines=2"])
        .current_dir(desktop.folder.path(""))
        .env("TETRIS_HOME", desktop.folder.path("home"))
        .env("DISPLAY", &desktop.display)
        .env_remove("WAYLAND_DISPLAY")
        .stderr(Stdio::null());
    let window = desktop.window_of(KillOnDrop::spawn(&mut shell));
    window.wait_for_title("playing");
    window.tap_keys("space space");
    window.wait_for_title("you win");
    let replays = desktop.folder.path("home/replays").read_dir().unwrap();
    assert_eq!(replays.count(), 0);
}

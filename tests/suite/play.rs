//! What `tetris` with no command says when it cannot start a game. There is no display here.

use crate::support::TempFolder;

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_message_points_to_run() {
    for arguments in [
        &[][..],
        &["--ruleset", "guideline.toml"],
        &[
            "--practice",
            "--mode",
            "versus",
            "--seed",
            "1",
            "--level",
            "2",
        ],
    ] {
        let output = TempFolder::empty().run(arguments);
        assert_eq!(output.status, 2, "{output:?}");
        assert!(
            output.stderr.contains("cannot open a window") && output.stderr.contains("`tetris run"),
            "{output:?}"
        );
    }
}

#[test]
fn unusable_rules_are_refused_before_a_window_is_tried() {
    let folder = TempFolder::with(&[("bad.rhai", "fn on_start(game) {\n    nonsense +\n}")]);
    for (arguments, cause) in [
        (["--ruleset", "guidelin"], "did you mean `guideline`?"),
        (["--set", "board.width=0"], "--set:1:"),
        (["--script", "bad"], "bad.rhai:3:"),
    ] {
        let output = folder.run(&arguments);
        assert!(
            output.status == 2
                && output.stderr.contains(cause)
                && !output.stderr.contains("window"),
            "{output:?}"
        );
    }
}

#[test]
fn the_practice_board_has_no_bot_to_play_and_no_match() {
    for flag in [&["--bot"][..], &["--seats", "keys,bot"], &["--rounds", "2"]] {
        let output = TempFolder::empty().run(&[&["--practice"], flag].concat());
        assert!(
            output.status == 2 && output.stderr.contains("cannot be used with"),
            "{output:?}"
        );
    }
}

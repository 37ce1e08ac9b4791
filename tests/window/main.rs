//! Tests in a real window. They need Xvfb, xdotool, xclip and Weston:
//! `cargo test --test window -- --ignored`.

mod desktop;
mod input_method;
mod menu;
mod network;
mod persistence;
mod playing;
mod practice;
mod settings;
mod slow_scripts;
#[allow(dead_code, reason = "the tests without a display use the rest")]
#[path = "../suite/support.rs"]
mod support;
mod versus;
mod wayland;
mod workbench;

/// The path and text of a ruleset in which every flat drop clears a line, and nothing falls by
/// itself. The file's name puts it last in the menu.
const BARS: (&str, &str) = (
    "home/rulesets/zz-bars.toml",
    r#"
name = "Bars"
extends = "guideline"
board = { width = 4, height = 8 }
queue.pieces = ["I"]
timing.gravity = "0G"
"#,
);

//! Under Wayland. Weston runs as a window of the X server, so that xdotool can work it.

use std::fs::{self, File};
use std::process::{Command, Stdio};

use crate::BARS;
use crate::desktop::{Desktop, KillOnDrop, wait_for, wait_until};

/// A compositor that gives the whole of its screen to one program.
struct Weston<'a> {
    desktop: &'a Desktop,
    _process: KillOnDrop,
}

impl<'a> Weston<'a> {
    fn start(desktop: &'a Desktop) -> Self {
        let mut weston = Command::new("weston");
        weston
            .args(["--backend=x11-backend.so", "--use-pixman", "--no-config"])
            .args(["--shell=kiosk-shell.so", "--socket=wayland-test"])
            .args(["--width=1200", "--height=700"])
            .env("DISPLAY", &desktop.display)
            .env("XDG_RUNTIME_DIR", desktop.folder.path(""))
            .env_remove("WAYLAND_DISPLAY")
            .stderr(Stdio::null());
        let process = KillOnDrop::spawn(&mut weston);
        let socket = desktop.folder.path("wayland-test");
        wait_until(|| socket.exists(), || "Weston to start".into());
        let find = || desktop.try_xdotool(&["search", "--onlyvisible", "--class", "weston"]);
        let id = wait_for(find, || "Weston's window".into());
        desktop.xdotool(&["windowfocus", "--sync", &id]);
        Self {
            desktop,
            _process: process,
        }
    }

    /// `tetris`, with this compositor and no X server. It logs the protocol to standard error.
    fn command(&self) -> Command {
        let folder = &self.desktop.folder;
        let mut command = folder.command();
        command
            .env("XDG_RUNTIME_DIR", folder.path(""))
            .env("WAYLAND_DISPLAY", "wayland-test")
            .env("WAYLAND_DEBUG", "client")
            .stdout(Stdio::null())
            .stderr(File::create(folder.path("stderr")).unwrap());
        command
    }

    /// The request that last set the title.
    fn title(&self) -> String {
        let log = self.desktop.stderr();
        let request = log.lines().rfind(|line| line.contains(".set_title("));
        request.unwrap_or_default().to_owned()
    }

    fn wait_for_title(&self, text: &str) {
        wait_until(
            || self.title().contains(text),
            || format!("`{text}` in `{}`", self.title()),
        );
    }

    fn wait_for_keyboard(&self) {
        let is_entry = |line: &str| line.contains("wl_keyboard") && line.contains(".enter(");
        wait_until(
            || self.desktop.stderr().lines().any(is_entry),
            || "the keyboard".into(),
        );
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and Weston"]
fn with_wayland_alone_the_wheel_and_a_held_key_work_the_menu_and_a_game_is_recorded() {
    let desktop = Desktop::with(&[BARS]);
    let weston = Weston::start(&desktop);
    let _tetris = KillOnDrop::spawn(&mut weston.command());
    weston.wait_for_title("menu - Guideline");
    weston.wait_for_keyboard();

    // Two notches towards the player, over the list of games.
    desktop.xdotool(&["mousemove", "100", "300"]);
    for _ in 0..2 {
        let before = weston.title();
        desktop.xdotool(&["click", "5"]);
        wait_until(|| weston.title() != before, || "the list to move".into());
    }
    weston.wait_for_title("menu - NES");

    desktop.xdotool(&["keydown", "Down"]);
    weston.wait_for_title("menu - Bars");
    desktop.xdotool(&["keyup", "Down", "key", "Return"]);
    weston.wait_for_title("playing - lines 0");
    desktop.xdotool(&["key", "space", "space"]);
    weston.wait_for_title("playing - lines 2");
    desktop.xdotool(&["key", "p"]);
    weston.wait_for_title("paused");

    let mut replays = fs::read_dir(desktop.folder.path("home/replays")).unwrap();
    let replay = replays.next().unwrap().unwrap().path();
    let verified = desktop
        .folder
        .run(&["replay", replay.to_str().unwrap(), "--verify"]);
    assert_eq!(verified.status, 0, "{}", verified.stderr);
}

#[test]
#[ignore = "needs Xvfb, xdotool and Weston"]
fn x11_is_preferred_to_wayland_if_it_answers() {
    let desktop = Desktop::with(&[]);
    let weston = Weston::start(&desktop);
    let tetris = KillOnDrop::spawn(weston.command().env("DISPLAY", &desktop.display));
    desktop.window_of(tetris).wait_for_title("menu");
    assert_eq!(weston.title(), "");

    let _tetris = KillOnDrop::spawn(weston.command().env("DISPLAY", ""));
    weston.wait_for_title("menu");
}

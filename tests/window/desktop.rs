//! Runs the real binary in a real window, on an X server of its own, and drives it with xdotool.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::support::TempFolder;

/// How long to wait for anything: enough for a machine that is busy with other things.
const TIMEOUT: Duration = Duration::from_secs(60);
const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// Polls until there is a value. At the timeout it panics, and `describe` says what was awaited.
pub fn wait_for<T>(mut poll: impl FnMut() -> Option<T>, describe: impl FnOnce() -> String) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = poll() {
            return value;
        }
        if start.elapsed() > TIMEOUT {
            panic!("gave up waiting for {}", describe());
        }
        std::thread::sleep(POLL_INTERVAL);
    }
}

/// Like [`wait_for`], for a condition with no value.
pub fn wait_until(mut condition: impl FnMut() -> bool, describe: impl FnOnce() -> String) {
    wait_for(|| condition().then_some(()), describe);
}

/// A child process that is killed when dropped, so that it never outlives its test.
pub struct KillOnDrop(Child);

impl KillOnDrop {
    pub fn spawn(command: &mut Command) -> Self {
        Self(command.spawn().unwrap())
    }
}

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// An X server, and a temporary folder for `tetris` to run in.
pub struct Desktop {
    pub folder: TempFolder,
    /// The server's address, as in `DISPLAY`.
    pub display: String,
    _server: KillOnDrop,
}

impl Desktop {
    /// Starts a server, with these files in the folder and the pointer out of the way.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let mut server = Command::new("Xvfb")
            // The server takes a display that is free, and prints its number once it is ready.
            .args(["-displayfd", "1"])
            .args(["-screen", "0", "1920x1080x24"])
            .args(["-nolisten", "tcp", "-noreset"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is installed");
        let mut number = String::new();
        BufReader::new(server.stdout.as_mut().unwrap())
            .read_line(&mut number)
            .unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        let desktop = Self {
            folder: TempFolder::with(files),
            display: format!(":{}", number.trim()),
            _server: KillOnDrop(server),
        };
        desktop.xdotool(&["mousemove", "1919", "1079"]);
        desktop
    }

    /// Runs xdotool, and returns what it printed if it succeeded.
    pub fn try_xdotool(&self, arguments: &[&str]) -> Option<String> {
        let output = Command::new("xdotool")
            .env("DISPLAY", &self.display)
            .args(arguments)
            .output()
            .expect("xdotool is installed");
        if !output.status.success() {
            return None;
        }
        Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    /// Runs xdotool, which must succeed, and returns what it printed.
    pub fn xdotool(&self, arguments: &[&str]) -> String {
        self.try_xdotool(arguments)
            .unwrap_or_else(|| panic!("xdotool {arguments:?} failed"))
    }

    /// Starts `tetris`, without waiting for its window.
    pub fn spawn(&self, arguments: &[&str]) -> KillOnDrop {
        let stderr = File::create(self.folder.path("stderr")).unwrap();
        let mut command = self.folder.command();
        command
            .env("DISPLAY", &self.display)
            .args(arguments)
            .stderr(stderr);
        KillOnDrop(command.spawn().unwrap())
    }

    /// Waits for a window that has drawn its first picture, and returns its id.
    pub fn wait_for_window(&self) -> String {
        let find = || self.try_xdotool(&["search", "--onlyvisible", "--name", "^tetris - "]);
        wait_for(find, || format!("a window\n{}", self.stderr()))
    }

    /// Starts `tetris`, and gives its window the keyboard.
    pub fn open(&self, arguments: &[&str]) -> Window<'_> {
        self.window_of(self.spawn(arguments))
    }

    /// Waits for the window of a `tetris` that has been started, and gives it the keyboard.
    pub fn window_of(&self, process: KillOnDrop) -> Window<'_> {
        let window = Window {
            process,
            id: self.wait_for_window(),
            desktop: self,
        };
        window.focus();
        window
    }

    /// Puts text on the clipboard, where it stays for as long as the returned process lives.
    #[allow(dead_code, reason = "the benchmark does not use it")]
    pub fn set_clipboard(&self, text: &str) -> KillOnDrop {
        std::fs::write(self.folder.path("clipboard"), text).unwrap();
        let mut command = self.xclip();
        // With this flag, xclip stays in the foreground.
        command.arg("-quiet").arg(self.folder.path("clipboard"));
        let owner = KillOnDrop::spawn(command.stderr(Stdio::null()));
        wait_until(|| self.clipboard() == text, || "xclip to copy".into());
        owner
    }

    /// The text on the clipboard, if there is any.
    pub fn clipboard(&self) -> String {
        let output = self.xclip().arg("-out").output();
        String::from_utf8(output.expect("xclip is installed").stdout).unwrap()
    }

    fn xclip(&self) -> Command {
        let mut command = Command::new("xclip");
        command.args(["-display", &self.display, "-selection", "clipboard"]);
        command
    }

    /// What the latest `tetris` has written to standard error.
    pub fn stderr(&self) -> String {
        self.folder.read("stderr")
    }
}

/// A running `tetris` and its window. Dropping it kills the program.
pub struct Window<'a> {
    process: KillOnDrop,
    /// The X server's id for the window.
    pub id: String,
    desktop: &'a Desktop,
}

impl Window<'_> {
    #[allow(dead_code, reason = "only the benchmark uses it")]
    pub fn process_id(&self) -> u32 {
        self.process.0.id()
    }

    pub fn title(&self) -> String {
        self.desktop.xdotool(&["getwindowname", &self.id])
    }

    /// Waits until the title contains this text.
    pub fn wait_for_title(&self, text: &str) {
        wait_until(
            || self.title().contains(text),
            || format!("`{text}` in `{}`", self.title()),
        );
    }

    /// Taps keys, named as X names them and separated by spaces, with no time between down and up.
    pub fn tap_keys(&self, keys: &str) {
        let mut arguments = vec!["key", "--delay", "0"];
        arguments.extend(keys.split(' '));
        self.desktop.xdotool(&arguments);
    }

    /// Clicks at a point, with no time between down and up, and waits until the title contains `text`.
    pub fn click_for_title(&self, point: (u32, u32), text: &str) {
        self.point_at(point);
        self.desktop.xdotool(&["mousedown", "1", "mouseup", "1"]);
        self.wait_for_title(text);
    }

    pub fn point_at(&self, (x, y): (u32, u32)) {
        self.desktop.xdotool(&[
            "mousemove",
            "--window",
            &self.id,
            &x.to_string(),
            &y.to_string(),
        ]);
    }

    pub fn focus(&self) {
        self.desktop.xdotool(&["windowfocus", "--sync", &self.id]);
    }

    /// Takes the focus away, by giving it to the root window.
    fn blur(&self) {
        let root = self
            .desktop
            .xdotool(&["search", "--maxdepth", "0", "--name", ""]);
        self.desktop.xdotool(&["windowfocus", &root]);
    }

    /// Holds soft drop in a game, takes the focus away, and lets go once the game has paused, so
    /// that the window never receives the release.
    ///
    /// The game's script must set the lines to 7 while soft drop is down. That is how the title
    /// shows that the press has arrived.
    pub fn lose_focus_during_soft_drop(&self) {
        self.wait_for_title("playing");
        self.desktop.xdotool(&["keydown", "Down"]);
        self.wait_for_title("lines 7");
        self.blur();
        self.wait_for_title("paused");
        self.desktop.xdotool(&["keyup", "Down"]);
    }

    pub fn resize(&self, width: u32, height: u32) {
        self.desktop.xdotool(&[
            "windowsize",
            &self.id,
            &width.to_string(),
            &height.to_string(),
        ]);
    }

    /// Quits from the menu as a player would, and returns the exit status.
    pub fn quit(mut self) -> i32 {
        self.wait_for_title("menu");
        // Quit is the last of the buttons at the top.
        self.tap_keys("Escape Tab Tab Tab Right Right Right Right Right Right Return");
        let status = wait_for(
            || self.process.0.try_wait().unwrap(),
            || "the program to end".into(),
        );
        status.code().expect("no signal")
    }
}

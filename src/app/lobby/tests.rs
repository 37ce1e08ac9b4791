//! Two windows with no display, which meet on the loopback address. Their time is handed in.

use std::net::TcpListener;
use std::time::Duration;

use super::*;
use crate::app::clipboard;
use crate::app::replays::Recording;
use crate::app::test_window::TestWindow;
use crate::app::window::Key::{self, *};
use crate::ruleset::Recipe;

/// Each hard drop clears a line and sends ten rows.
const DUEL: &str = "name = 'Duel'\nextends = ['guideline', 'modes/versus.toml']\n\
                    board.width = 4\nqueue.pieces = ['I']";

/// A window at the form, with [`DUEL`] to host.
fn open_form(settings: &str) -> TestWindow {
    let mut window = TestWindow::new(&[("settings.toml", settings)]);
    let launch = Launch {
        recipe: Recipe::from_toml("duel.toml", DUEL),
        level: None,
        seed: Some(1),
    };
    window.open(|context| open(Some(launch), context));
    window
}

/// Sends the form, for a match to one win.
fn host(window: &mut TestWindow, address: &str) {
    window.tap(&[Down]);
    window.type_text("Ada");
    window.tap(&[Down, Left, Down]);
    window.type_text(address);
    assert!(window.shell.title().contains(address));
    window.tap(&[Enter, Enter, Enter]);
}

fn paste(window: &mut TestWindow) {
    window.tap(&[Insert]);
    window.wait(1);
}

struct Pair {
    host: TestWindow,
    guest: TestWindow,
}

impl Pair {
    /// The host has copied its invitation, and the guest has pasted it and is about to join.
    fn invited() -> Self {
        let [mut hosts, mut guest] = [open_form(""), open_form("")];
        host(&mut hosts, "127.0.0.1:0");
        hosts.wait(1);
        hosts.tap(&[Down, Enter]);
        paste(&mut guest);
        guest.assert_title_has("join 127.0.0.1:");
        Self { host: hosts, guest }
    }

    /// Just after the countdown.
    fn playing() -> Self {
        let mut pair = Self::invited();
        pair.guest.tap(&[Enter]);
        pair.wait_for("0 of 2 ready", "0 of 2 ready");
        pair.tap_both(Enter);
        pair.wait_for("playing", "playing");
        pair
    }

    fn tap_both(&mut self, key: Key) {
        self.host.tap(&[key]);
        self.guest.tap(&[key]);
    }

    /// Lets time pass until the two titles have these texts.
    #[track_caller]
    fn wait_for(&mut self, at_host: &str, at_guest: &str) {
        for _ in 0..20_000 {
            let titles = [&self.host, &self.guest].map(|it| it.shell.title());
            if titles[0].contains(at_host) && titles[1].contains(at_guest) {
                return;
            }
            // A connection is made in real time, which ours must not outrun.
            let step = if titles[1].contains("Connecting") {
                1
            } else {
                8
            };
            std::thread::sleep(Duration::from_millis(1));
            self.host.wait(step);
            self.guest.wait(step);
        }
        panic!("{} | {}", self.host.shell.title(), self.guest.shell.title());
    }
}

/// Verifies each replay that a window has kept, and returns each one's wins.
fn replay_wins(window: &TestWindow) -> Vec<Vec<u32>> {
    let mut wins = Vec::new();
    for (_, path) in window.shell.context.store.replays() {
        let Ok(Recording::Match(mut playback)) = Recording::load(&path) else {
            panic!("{} is no match", path.display());
        };
        assert_eq!(playback.first_difference().unwrap(), None);
        wins.push(playback.replay().wins_by_seat());
    }
    wins.sort();
    wins
}

#[test]
fn the_lobby_shows_what_to_pass_on_the_rules_and_who_is_ready() {
    let mut pair = Pair::invited();
    let invitation = clipboard::paste().poll().unwrap().unwrap();
    let words: Vec<_> = invitation.split(' ').collect();
    pair.guest.tap(&[Enter]);
    pair.wait_for("lobby", "lobby");
    pair.guest.tap(&[Enter]);
    pair.wait_for("1 of 2 ready", "1 of 2 ready");
    for window in [&mut pair.host, &mut pair.guest] {
        for text in [words[2], words[4], "Duel", "First to 1", " ms | Player 2"] {
            window.assert_shows(text);
        }
        window.assert_shows("| not ready | host | Ada | ready |");
    }
    pair.guest.tap(&[Enter]);
    pair.wait_for("0 of 2 ready", "0 of 2 ready");
    pair.host.tap(&[Escape]);
    pair.wait_for("network - host", "The host has left");
}

#[test]
fn a_key_acts_at_once_and_a_match_leads_to_its_results_and_a_rematch() {
    let mut pair = Pair::playing();
    pair.guest.tap(&[Space]);
    assert!(pair.guest.shell.title().contains("lines 1"));
    for text in ["Round trip", "Pieces/s", "Attack/min"] {
        pair.guest.assert_shows(text);
    }
    pair.host.tap(&[Up, Space].repeat(8));
    pair.wait_for("Player 2 wins", "Player 2 wins");
    pair.tap_both(R);
    pair.wait_for("playing - wins 0:0", "playing - wins 0:0");
    pair.guest.tap(&[Up, Space].repeat(8));
    pair.wait_for("Ada wins", "Ada wins");
    for window in [&pair.host, &pair.guest] {
        assert_eq!(replay_wins(window), [[0, 1], [1, 0]]);
    }
}

#[test]
fn the_pause_key_asks_before_a_guest_leaves_and_forfeits() {
    let mut pair = Pair::playing();
    pair.guest.tap(&[Escape]);
    pair.guest.assert_shows("you forfeit");
    // A drop that was meant for the game answers nothing.
    pair.guest.tap(&[Down, Space, Escape, Space]);
    assert!(
        pair.guest
            .shell
            .title()
            .contains("playing - wins 0:0 - lines 1")
    );
    pair.guest.tap(&[Escape, Down, Enter]);
    pair.wait_for("Ada wins", "menu");
    pair.host.assert_shows("Forfeit");
    let notice = pair.host.take_notice().unwrap();
    assert_eq!(notice, "Player 2 has left, and forfeits");
    assert_eq!(replay_wins(&pair.host), [[1, 0]]);
}

#[test]
fn when_the_host_closes_its_window_the_guest_is_told_and_can_watch_the_replay() {
    let mut pair = Pair::playing();
    for _ in 0..50 {
        pair.host.wait(10);
        pair.guest.wait(10);
    }
    pair.host.shell.quit();
    pair.wait_for("", "no result");
    pair.guest.take_notice();
    pair.guest.assert_shows("The host has left");
    pair.guest.wait(1000);
    pair.guest.tap(&[Down, Enter]);
    pair.guest.assert_title_has("replay");
    for window in [&pair.host, &pair.guest] {
        assert_eq!(replay_wins(window), [[0, 0]]);
    }
}

#[test]
fn a_wrong_code_is_said_and_leads_back_to_the_form_as_it_was() {
    let mut pair = Pair::invited();
    pair.guest.tap(&[Up]);
    pair.guest.type_text("guess");
    pair.guest.tap(&[Enter, Enter]);
    pair.wait_for("0 of 2 ready", "The code is wrong");
    pair.guest.assert_hides("Duel");
    pair.guest.tap(&[Enter]);
    pair.guest.assert_shows("guess");
}

#[test]
fn the_form_says_in_a_sentence_what_is_wrong() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let taken = listener.local_addr().unwrap().to_string();
    for (address, told) in [
        ("kitchen", "Listen on an IP address"),
        (&taken, "cannot listen on"),
    ] {
        let mut window = open_form("");
        host(&mut window, address);
        assert!(window.take_notice().unwrap().contains(told));
        window.assert_title_has("network - host");
    }
    let mut window = open_form("");
    window.tap(&[Right, Down, Down, Down, Down, Enter]);
    assert!(window.take_notice().unwrap().contains("the host's address"));
    window.tap(&[Up]);
    clipboard::copy("x".repeat(500));
    paste(&mut window);
    assert!(window.take_notice().unwrap().contains("80"));
}

#[test]
fn the_form_and_the_lobby_speak_chinese() {
    let mut window = open_form("language = 'zh-CN'");
    window.assert_shows("通信不加密");
    host(&mut window, "127.0.0.1:0");
    window.wait(1);
    for text in ["0/2 人已准备", "房主", "先胜 1 局"] {
        window.assert_shows(text);
    }
}

//! Two real windows that meet on the loopback address.

use crate::desktop::{Desktop, Window};
use crate::persistence::{only_replay, verify_replay};

/// Each piece fills a row, and so empties the board and sends ten.
const DUEL: &str = "name = 'Duel'\nextends = ['guideline', 'modes/versus.toml']\n\
                    board.width = 4\nqueue.pieces = ['I']";

fn open_network_page(window: &Window) {
    window.tap_keys("Tab Tab Tab Right Right Right Return");
    window.wait_for_title("network - host");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn two_windows_meet_through_the_menu_play_a_round_and_keep_the_same_replay() {
    let hosts = Desktop::with(&[("home/rulesets/zz-duel.toml", DUEL)]);
    let host = hosts.open(&[]);
    host.wait_for_title("menu - Guideline");
    host.tap_keys(&["Down"; 40].join(" "));
    host.wait_for_title("menu - Duel");
    open_network_page(&host);
    host.tap_keys("Down");
    hosts.xdotool(&["type", "Ada"]);
    // One round wins.
    host.tap_keys("Down Left Down");
    hosts.xdotool(&["type", "127.0.0.1:0"]);
    host.wait_for_title("host on 127.0.0.1:0");
    host.tap_keys("Down");
    hosts.xdotool(&["type", "kitchen"]);
    host.tap_keys("Down Return");
    host.wait_for_title("lobby - 0 of 2 ready");
    let title = host.title();
    let address = title.rsplit(' ').next().unwrap();

    let guests = Desktop::with(&[]);
    let guest = guests.open(&[]);
    guest.wait_for_title("menu - Guideline");
    open_network_page(&guest);
    guest.tap_keys("Right Down Down");
    guests.xdotool(&["type", address]);
    guest.wait_for_title(&format!("join {address}"));
    guest.tap_keys("Down");
    guests.xdotool(&["type", "kitchen"]);
    guest.tap_keys("Down Return");
    guest.wait_for_title("lobby - 0 of 2 ready");
    guest.tap_keys("Return");
    host.wait_for_title("1 of 2 ready");
    host.tap_keys("Return");

    host.wait_for_title("playing");
    host.tap_keys("space space space");
    host.wait_for_title("lines 3");
    guest.wait_for_title("playing - wins 0:0 - lines 0 - Duel");
    guest.tap_keys(&["Up space"; 8].join(" "));
    for window in [&host, &guest] {
        window.wait_for_title("Ada wins - wins 1:0");
    }
    let [at_host, at_guest] = [&hosts, &guests].map(|desktop| {
        assert!(verify_replay(desktop).contains("Ada won"));
        std::fs::read(only_replay(desktop)).unwrap()
    });
    assert!(at_host == at_guest);

    guest.tap_keys("r");
    guest.wait_for_title("lobby - 1 of 2 ready");
    host.tap_keys("Escape");
    guest.wait_for_title("The host has left");
}

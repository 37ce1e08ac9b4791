//! Matches in a real window.

use crate::desktop::Desktop;
use crate::persistence::verify_replay;

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn two_people_choose_a_match_in_the_menu_play_a_round_and_watch_it() {
    // Each piece fills a row, and so empties the board and sends ten.
    let rules = "name = 'Duel'\nextends = ['guideline', 'modes/versus.toml']\n\
                 board.width = 4\nqueue.pieces = ['I']";
    let desktop = Desktop::with(&[("home/rulesets/zz-duel.toml", rules)]);
    let window = desktop.open(&[]);
    window.wait_for_title("menu - Guideline");
    window.tap_keys(&["Down"; 40].join(" "));
    window.wait_for_title("menu - Duel");
    // The opponent becomes a second person, and one round wins.
    window.tap_keys("Right Right Down Down Left Down Down Left Return");
    window.wait_for_title("paused - wins 0:0");
    window.tap_keys("Return");
    window.wait_for_title("playing");
    // The first player attacks, and the second stands pieces on end while the garbage rises.
    window.tap_keys("w w w");
    window.tap_keys(&["period Up"; 3].join(" "));
    window.wait_for_title("Player 1 wins - wins 1:0");
    let verified = verify_replay(&desktop);
    assert!(verified.contains("Player 1 won"), "{verified}");

    window.click_for_title((600, 480), "replay - ");
    window.tap_keys("End");
    window.wait_for_title("replay - ended");
    window.tap_keys("Escape m");
    assert_eq!(window.quit(), 0);
}

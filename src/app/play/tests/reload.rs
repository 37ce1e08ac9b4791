//! Tests of reloading rules that are saved during a game.

use std::time::Duration;

use super::{Player, SECOND};
use crate::app::screen::Screen;
use crate::app::window::Key;

#[test]
fn a_slow_reload_says_so_hears_the_keys_and_leaves_a_replay_that_verifies() {
    for (keys, title) in [(&[][..], "ready"), (&[Key::P], "paused - ")] {
        let mut player = Player::playing("");
        player.tap(&[Key::Space]);
        player.wait(SECOND);
        let frame = player.frame();
        player.slow_down();
        player.save("scoring.hard_drop = 100");
        player.tick_every(100, 4);
        player.assert_title_starts("reloading");
        player.tap(&[Key::Space]);
        player.tap(keys);
        assert!(player.view().score < 100);

        while player.play.title().contains("reloading") {
            player.wait(Duration::from_millis(100));
        }
        player.assert_title_starts(title);
        assert!(player.take_notice().unwrap().contains("the score first"));
        let view = player.view();
        assert_eq!((view.frame, view.pieces, view.score), (frame, 1, 1900));
        player.play.close(&mut player.context);
        player.assert_replay_verifies();
    }
}

#[test]
fn a_quick_reload_does_not_show_and_loses_no_key() {
    let mut player = Player::playing("");
    player.wait(SECOND);
    player.slow_down();
    player.save("scoring.hard_drop = 100");
    player.tap(&[Key::Space]);
    for _ in 0..200 {
        player.wait(Duration::from_millis(1));
        player.assert_title_starts("playing");
    }
    assert!(player.take_notice().unwrap().starts_with("Reloaded"));
    let view = player.view();
    assert!(view.pieces == 1 && view.score >= 1800, "{}", view.score);
}

#[test]
fn a_save_or_a_retry_during_a_reload_gets_the_latest_rules() {
    for keys in [&[][..], &[Key::R]] {
        let mut player = Player::playing("");
        player.wait(SECOND);
        player.slow_down();
        player.save("name = 'First'");
        player.save("name = 'The second'");
        player.tap(keys);
        player.tick_every(1, 200);
        assert_eq!(player.view().name, "The second");
    }
}

#[test]
fn a_reload_on_the_results_finishes_a_game_that_is_still_over() {
    let mut player = Player::playing("goal.pieces = 1");
    player.wait(SECOND);
    player.tap(&[Key::Space]);
    player.save("goal.pieces = 1\nname = 'Other'");
    player.assert_title_starts("you win - lines 0 - Other");
    player.assert_replay_verifies();
}

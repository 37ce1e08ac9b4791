//! Tests of how the game keeps time, and of what it does when it falls behind.

use std::time::Duration;

use super::{Player, SECOND};
use crate::app::deadline::TimeSlice;
use crate::app::play::clock::COUNTDOWN_BEAT;
use crate::app::play::{Phase, Play};
use crate::app::screen::Screen;
use crate::app::signal::Signal;
use crate::app::window::Key;
use crate::bot::Bot;
use crate::scenario::Scenario;

#[test]
fn speed_depends_on_the_rules_and_not_on_how_time_is_cut_up() {
    for (rate, frames) in [(60, 600), (50, 500)] {
        for milliseconds in [1, 40, 2500] {
            let mut player = Player::playing(&format!("timing.frame_rate = {rate}"));
            player.wait(Duration::from_millis(1));
            for _ in 0..10_000 / milliseconds {
                player.wait(Duration::from_millis(milliseconds));
            }
            assert_eq!(
                player.view().frame,
                frames,
                "{rate} a second, in steps of {milliseconds} ms"
            );
        }
    }
}

#[test]
fn a_long_stall_pauses_and_costs_no_frames() {
    let mut player = Player::playing("");
    player.wait(60 * SECOND);
    assert_eq!(
        (player.play.session.clock.phase, player.view().frame),
        (Phase::Paused, 0)
    );
}

#[test]
fn a_stall_is_made_up_over_several_ticks_and_no_key_waits_for_it() {
    let mut player = Player::playing("goal.pieces = 1\ntiming.frame_rate = 50");
    player.slow_down();
    player.wait(2 * SECOND);
    let start = player.piece_column();
    player.tap(&[Key::Left, Key::Left]);
    assert_eq!((player.frame(), player.piece_column()), (1, start - 2));

    // A second stall in the middle of it says nothing of the game's speed.
    player.wait(2 * SECOND);
    player.tick_every(1, 510);
    assert_eq!(player.frame(), 225, "4.51 s at 50 a second");
    player.tap(&[Key::Space]);
    assert_eq!(player.take_notice(), None);
    assert!(player.has_record());
}

#[test]
fn a_game_that_stays_behind_says_so_once_drops_its_backlog_and_sets_no_record() {
    let mut player = Player::playing("goal.pieces = 1");
    player.slow_down();
    player.tick_every(100, 9);
    assert_eq!(player.take_notice(), None);
    player.tick_every(100, 3);
    assert!(player.take_notice().unwrap().contains("too slow"));
    player.tick_every(100, 88);
    assert_eq!((player.frame(), player.take_notice()), (100, None));
    player.assert_title_starts("playing - lines 0 - too slow");

    player.context.slice = TimeSlice::UNLIMITED;
    player.wait(Duration::from_millis(1));
    assert_eq!(player.frame(), 101);
    player.tap(&[Key::Space]);
    player.assert_title_starts("you win");
    assert!(!player.has_record());

    player.tap(&[Key::R]);
    player.wait(COUNTDOWN_BEAT);
    player.tap(&[Key::Space]);
    assert!(player.has_record(), "the next try is judged afresh");
}

#[test]
fn a_bot_that_is_cut_short_plays_the_same_game() {
    let play = |slice| {
        let mut player = Player::playing("");
        player.play.session.bot = Some(Bot::built_in(&player.play.session.game, None));
        player.context.slice = slice;
        player.wait(SECOND);
        let first_frames = player.frame();
        player.tick_every(0, 2000);
        (first_frames, player.frame(), player.inputs())
    };
    let (_, frames, inputs) = play(TimeSlice::UNLIMITED);
    assert_eq!(play(TimeSlice::ONE_STEP), (0, frames, inputs));
}

#[test]
fn the_frames_of_a_held_step_key_do_not_pile_up() {
    let mut player = Player::playing("");
    player.tap(&[Key::F4, Key::F4]);
    for _ in 0..10 {
        player.signal(Signal::Repeat, Key::F4);
    }
    assert_eq!(player.frame(), 1);
    player.tick_every(100, 3);
    assert_eq!(player.frame(), 2);
}

#[test]
fn a_retry_plays_a_scenarios_opening_over_several_ticks() {
    let steps = "ruleset = 'guideline'\nsteps = ['hard_drop', 'wait 30', 'hard_drop']";
    let scenario = Scenario::from_toml("opening", steps).unwrap();
    let mut player =
        Player::open(|_, context| Play::from_scenario(&scenario, None, context).unwrap());
    let position = player.view();
    player.wait(3 * COUNTDOWN_BEAT);
    player.slow_down();
    player.tap(&[Key::Space, Key::R]);
    player.tick_every(100, 5);
    player.assert_title_starts("reloading");
    while player.play.title().contains("reloading") {
        player.wait(Duration::from_millis(100));
    }
    player.assert_title_starts("ready");
    assert_eq!(player.view(), position);
    player.play.close(&mut player.context);
    player.assert_replay_verifies();
}

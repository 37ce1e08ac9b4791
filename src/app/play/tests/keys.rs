//! Tests of what keys do in each phase of a game.

use std::time::Duration;

use super::{Player, SECOND};
use crate::app::play::Phase;
use crate::app::play::clock::COUNTDOWN_BEAT;
use crate::app::screen::Screen;
use crate::app::signal::Signal;
use crate::app::window::Key;
use crate::engine::{Button, Input, Status};

#[test]
fn taps_act_at_once_and_ask_for_a_picture() {
    let mut player = Player::playing("");
    let start = player.piece_column();
    player.context.redraw = false;
    player.tap(&[Key::Left, Key::Left]);
    assert_eq!(
        (
            player.piece_column(),
            player.view().frame,
            player.context.redraw
        ),
        (start - 2, 0, true)
    );
}

#[test]
fn the_keys_are_those_that_players_expect() {
    use Button::*;
    let keys = [
        (&[Key::Up, Key::X][..], Cw),
        (&[Key::Z, Key::LeftCtrl, Key::RightCtrl], Ccw),
        (&[Key::A], Half),
        (&[Key::Down], SoftDrop),
        (&[Key::Space], HardDrop),
        (&[Key::C, Key::LeftShift, Key::RightShift], Hold),
    ];
    for (keys, button) in keys {
        let mut player = Player::playing("");
        player.tap(keys);
        let tap = [(0, Input::Press(button)), (0, Input::Release(button))];
        assert_eq!(player.inputs(), tap.repeat(keys.len()));
    }
}

#[test]
fn a_second_key_presses_again_and_the_last_one_releases() {
    let mut player = Player::playing("queue.pieces = ['T']");
    player.signal(Signal::Down, Key::Up);
    player.signal(Signal::Repeat, Key::Up);
    player.tap(&[Key::X]);
    assert_eq!(player.view().piece.unwrap().state.name(), "2");
    assert!(player.play.session.game.is_down(Button::Cw));
    player.signal(Signal::Up, Key::Up);
    assert!(!player.play.session.game.is_down(Button::Cw));
}

#[test]
fn through_the_countdown_a_held_direction_counts_and_a_held_drop_does_not() {
    let mut player = Player::ready("");
    let start = player.piece_column();
    player.tap(&[Key::Right]);
    player.signal(Signal::Down, Key::Left);
    player.signal(Signal::Down, Key::Space);
    player.wait(2 * COUNTDOWN_BEAT);
    assert_eq!((player.piece_column(), player.view().frame), (start, 0));
    player.wait(COUNTDOWN_BEAT);
    assert_eq!(
        (player.piece_column(), player.view().pieces),
        (start - 1, 0)
    );
}

#[test]
fn losing_the_focus_pauses_and_records_the_release() {
    let mut player = Player::playing("");
    player.signal(Signal::Down, Key::Down);
    player.wait(Duration::from_millis(110));
    player.play.signal(Signal::Blur, &mut player.context);
    assert_eq!(player.play.session.clock.phase, Phase::Paused);
    let soft = Button::SoftDrop;
    assert_eq!(
        player.inputs(),
        [(0, Input::Press(soft)), (6, Input::Release(soft))]
    );
}

#[test]
fn game_keys_do_nothing_while_paused() {
    use Key::*;
    let mut player = Player::playing("rotation.half_turn = true");
    player.wait(SECOND);
    let before = player.view();
    player.tap(&[
        P, Left, Right, Down, Space, Down, Space, Up, X, Z, LeftCtrl, A, C, LeftShift, S, Q, W,
    ]);
    player.wait(60 * SECOND);
    assert_eq!(player.play.session.clock.phase, Phase::Paused);
    player.tap(&[Escape]);
    player.wait(3 * COUNTDOWN_BEAT);
    assert!(matches!(
        player.play.session.clock.phase,
        Phase::Running { .. }
    ));
    assert_eq!(player.view(), before);
}

#[test]
fn retry_starts_again_at_a_key() {
    let mut player = Player::playing("");
    let start = player.view();
    player.tap(&[Key::Space, Key::R]);
    assert_eq!(player.view(), start);
    player.wait(COUNTDOWN_BEAT);
    player.tap(&[Key::Space]);
    assert_eq!(player.view().pieces, 1);
}

#[test]
fn the_results_outlast_the_keys_that_ended_the_game_and_say_how_it_ended() {
    for (rules, status, title) in [
        ("goal.pieces = 2", Status::Won, "you win"),
        ("", Status::Lost, "game over"),
    ] {
        let mut player = Player::playing(rules);
        player.tap(&[Key::Space; 30]);
        player.tap(&[Key::Down]);
        assert_eq!(player.view().status, status);
        assert!(player.play.title().starts_with(title));
        player.wait(SECOND);
        player.tap(&[Key::Enter]);
        assert_eq!(player.view().status, Status::Playing);
    }
}

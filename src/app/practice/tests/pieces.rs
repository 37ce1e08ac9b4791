//! Typing the queue and the held piece.

use super::*;
use crate::app::clipboard;

#[test]
fn the_queue_and_the_held_piece_are_set_apart_or_together() {
    let mut user = User::guideline();
    let dealt = user.pieces();
    user.enter(Key::B, "t");
    assert_eq!(user.pieces(), dealt.replace("[]", "[T]"));
    user.enter(Key::N, "ii, ooszlj");
    assert_eq!(user.pieces(), "[T]IIOOSZLJ");
    user.enter(Key::N, "[L](J)SSSSSS");
    assert_eq!(user.pieces(), "[L]JSSSSSS");
    user.enter(Key::B, "");
    assert_eq!(user.pieces(), "[]JSSSSSS");
    user.tap(&[Key::U; 4]);
    assert_eq!(user.pieces(), dealt);
}

#[test]
fn a_short_queue_is_followed_by_what_a_scenario_would_deal() {
    let mut user = User::guideline();
    user.play(&[Key::Space]);
    user.enter(Key::N, "OO");
    let written = User::from_scenario("ruleset = 'guideline'\nseed = 1\nqueue = 'OO'");
    assert_eq!(user.pieces(), written.pieces());
}

#[test]
fn a_piece_can_be_given_colours() {
    let mut user = User::on(built_in("columns"));
    user.enter(Key::N, "column:rrb column:ggg");
    assert!(user.pieces().starts_with("[]column:rrb column:ggg column:"));
    user.play(&[Key::Space]);
    assert_eq!(user.rows(), ["..r...", "..r...", "..b..."]);
}

#[test]
fn a_mistake_is_named_and_changes_nothing() {
    for (ruleset, key, text, message) in [
        ("guideline", Key::N, "TIXO", "“X” is not a piece"),
        ("guideline", Key::N, "[TI]O", "one piece in each pair"),
        ("guideline", Key::N, "O[T", "Brackets go in front"),
        ("guideline", Key::B, "TI", "Only one piece"),
        ("guideline", Key::B, "块", "“块” is not a piece"),
        ("columns", Key::N, "colum", "“colum” is not a piece"),
        ("columns", Key::N, "column:rr", "3 of these cells: bgopry"),
        ("nes", Key::N, "[T]IO", "no hold"),
    ] {
        let mut user = User::on(built_in(ruleset));
        let before = user.state();
        user.enter(key, text);
        user.assert_shows(message);
        user.tap(&[Key::Escape]);
        assert!(user.practice.prompt.is_none());
        assert_eq!(user.state(), before);
    }
}

#[test]
fn rules_without_hold_say_so() {
    let mut user = User::on(built_in("nes"));
    user.tap(&[Key::B]);
    assert_eq!(user.notice(), "These rules have no hold");
}

#[test]
fn typing_does_not_play_and_the_opening_key_is_not_typed() {
    let mut user = User::guideline();
    user.signal(Signal::Down(Switch::Key(Key::N)));
    user.signal(Signal::Typed('n'));
    for (key, character) in [(Key::Z, 'z'), (Key::Space, ' '), (Key::S, 's')] {
        user.tap(&[key]);
        user.signal(Signal::Typed(character));
    }
    user.signal(Signal::Up(Switch::Key(Key::N)));
    user.tap(&[Key::Home, Key::Right]);
    user.signal(Signal::Typed('o'));
    user.tap(&[Key::Enter]);
    assert!(user.pieces().starts_with("[]ZOS"), "{}", user.pieces());
    assert_eq!(user.world().presses, 0);
}

#[test]
fn a_queue_can_be_pasted_into_the_dialog() {
    let mut user = User::guideline();
    clipboard::copy("#Q=[O](T)IIIII\r\n".into());
    user.tap(&[Key::N]);
    user.signal(Signal::Down(Switch::Key(Key::LeftCtrl)));
    user.hold(Key::V, 1);
    user.tap(&[Key::Enter]);
    assert_eq!(user.pieces(), "[O]TIIIII");
}

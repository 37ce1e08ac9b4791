//! Getting into the lobby, and being kept out of it.

use std::time::Duration;

use serde_json::json;

use super::lan::{CODE, FRAME, Lan, SECOND, offer, person};
use crate::net::Entrant;
use crate::net::limits::MAX_STRANGERS;
use crate::net::message::version;
use crate::versus::tests::triggered_rules;

fn open() -> Lan {
    Lan::open(offer(&triggered_rules(&[]), 1), 1)
}

/// The first line of a program of another version.
fn hello(code: &str) -> String {
    format!("{{\"code\":\"{code}\",\"version\":\"9\",\"news\":[1]}}\n")
}

fn names(lan: &Lan, machine: usize) -> Vec<&str> {
    let players = &lan.client(machine).lobby().unwrap().players;
    players.iter().map(|(name, _)| name.as_str()).collect()
}

#[test]
fn a_wrong_code_learns_only_that_it_is_wrong() {
    let mut lan = open();
    let guest = lan.join_with_code(&"kitchem".parse().unwrap(), person("Eve"), FRAME);
    assert_eq!(lan.disconnection(guest).unwrap(), "The code is wrong");
    let stranger = lan.connect_stranger(2);
    lan.say(stranger, hello("guess"));
    lan.run_for(2 * SECOND);
    for wire in [guest, stranger] {
        assert_eq!(lan.wire(wire).down.text(), "\"wrong_code\"\n");
        assert!(lan.wire(wire).down.is_closed);
    }
    assert_eq!(names(&lan, 0), ["S0"]);

    let guest = lan.join_with_code(&" KITCHEN ".parse().unwrap(), person("Ada"), FRAME);
    assert_eq!(names(&lan, guest), ["S0", "Ada"]);
}

#[test]
fn an_address_gets_one_guess_a_second_however_many_connections_it_makes() {
    let mut lan = open();
    let guessers: Vec<_> = (0..20).map(|_| lan.connect_stranger(2)).collect();
    for &guesser in &guessers {
        lan.say(guesser, hello("guess"));
    }
    // Someone at another address is not kept waiting.
    lan.join(person("Ada"), Duration::ZERO);
    assert!(lan.now < SECOND / 10);
    lan.run_until(|lan| lan.now > SECOND * 11 / 2);
    let is_answered = |&&it: &&usize| !lan.wire(it).down.carried.is_empty();
    assert_eq!(guessers.iter().filter(is_answered).count(), 5);
}

#[test]
fn the_right_code_waits_its_turn_too_so_that_silence_says_nothing() {
    let mut lan = open();
    let guesser = lan.connect_stranger(1);
    lan.say(guesser, hello("guess"));
    lan.run_for(SECOND / 10);
    let guest = lan.join(person("Ada"), Duration::ZERO);
    assert!(lan.now > SECOND && lan.client(guest).lobby().is_some());
}

#[test]
fn another_version_is_told_so() {
    let mut lan = open();
    let stranger = lan.connect_stranger(1);
    lan.say(stranger, hello(CODE));
    lan.run_for(SECOND / 10);
    let down = &lan.wire(stranger).down;
    assert_eq!(down.text(), format!("{{\"version\":\"{}\"}}\n", version()));
    assert!(down.is_closed);
}

#[test]
fn junk_is_closed_at_once_and_silence_after_ten_seconds_with_no_answer() {
    let mut lan = open();
    let junk = [
        b"GET / HTTP/1.1\r\n\r\n".to_vec(),
        vec![0xff, 0, b'\n'],
        vec![b'a'; 5000],
        ("[".repeat(4000) + "\n").into(),
        b"{\"code\":7}\n".to_vec(),
    ];
    for bytes in junk {
        let stranger = lan.connect_stranger(1);
        lan.say(stranger, bytes);
        lan.run_for(SECOND / 10);
        let down = &lan.wire(stranger).down;
        assert!(down.is_closed && down.carried.is_empty());
    }
    // A byte now and then buys no more time.
    let dripping = lan.connect_stranger(1);
    for _ in 0..10 {
        assert!(!lan.wire(dripping).down.is_closed);
        lan.say(dripping, " ");
        lan.run_for(SECOND);
    }
    let down = &lan.wire(dripping).down;
    assert!(down.is_closed && down.carried.is_empty());
}

#[test]
fn a_heap_of_silent_connections_is_bounded_and_keeps_nobody_out() {
    let mut lan = open();
    let strangers: Vec<_> = (0..500).map(|_| lan.connect_stranger(1)).collect();
    lan.tick();
    let is_open = |&&it: &&usize| !lan.wire(it).down.is_closed;
    assert_eq!(strangers.iter().filter(is_open).count(), MAX_STRANGERS);
    let guest = lan.join(person("Ada"), FRAME);
    assert_eq!(names(&lan, guest), ["S0", "Ada"]);
}

#[test]
fn a_lobby_waits_for_its_size_and_then_has_no_more_room() {
    let mut offer = offer(&triggered_rules(&[]), 1);
    offer.size = Some(3);
    let mut lan = Lan::open(offer, 1);
    lan.join(person(""), FRAME);
    for machine in &mut lan.machines {
        machine.peer.client.set_ready(true);
    }
    lan.run_for(20 * SECOND);
    assert_eq!(lan.client(0).match_count(), 0);

    lan.join(person(""), FRAME);
    let fourth = lan.join(person(""), FRAME);
    assert_eq!(lan.disconnection(fourth).unwrap(), "The lobby is full");
    lan.start_match();
    assert_eq!(names(&lan, 1), ["S0", "Player 2", "Player 3"]);
    let late = lan.join(person(""), FRAME);
    assert!(lan.disconnection(late).unwrap().contains("under way"));
}

#[test]
fn there_are_eight_seats_and_a_silent_guest_gives_up_theirs() {
    let mut lan = open();
    for _ in 0..8 {
        lan.join(person("Ada"), FRAME);
    }
    assert_eq!(lan.disconnection(8).unwrap(), "The lobby is full");
    assert_eq!(names(&lan, 0)[..4], ["S0", "Ada", "(2) Ada", "(3) Ada"]);
    lan.run_for(SECOND);
    lan.machines[1].is_frozen = true;
    let time = lan.run_until(|lan| names(lan, 0).len() == 7);
    assert!((9 * SECOND..11 * SECOND).contains(&time));
}

#[test]
fn names_stay_text_in_the_lobby_and_the_replay() {
    let mut lan = open();
    let odd = "方块\"}\n\u{1b}[2J{ $name }";
    lan.join(person(odd), FRAME);
    lan.join(person(&format!("a{}", "长".repeat(2000))), FRAME);
    lan.start_match();
    lan.mash();
    lan.run_to_end();
    lan.agreed_verdict(&[0, 1, 2]);
    let long = format!("a{}...", "长".repeat(15));
    let expected = ["S0", "方块\"}\\n\\u{1b}[2J{ $name }", &long];
    assert_eq!(names(&lan, 2), expected);
    let seats = lan.the_match(1).terms().seats.iter();
    assert!(seats.map(|it| it.name.as_str()).eq(expected));
}

#[test]
fn handling_that_is_no_handling_is_turned_away() {
    let mut lan = open();
    for handling in ["dass = 1", "das = -5"] {
        let guest = lan.join(Entrant::person("", handling.parse().unwrap()), FRAME);
        assert!(lan.disconnection(guest).unwrap().contains("Your handling"));
    }
    assert_eq!(names(&lan, 0), ["S0"]);
}

#[test]
fn handling_that_would_grow_on_its_way_out_is_turned_away_by_rules_that_ignore_it() {
    let mut lan = Lan::open(offer(&triggered_rules(&["handling.fixed=true"]), 1), 1);
    let handling = format!("{}=[{}]", "k".repeat(1000), "{},".repeat(500));
    let profile = json!({ "name": "", "player": "keys", "handling": handling, "can_hurry": false });
    let hello = json!({ "code": CODE, "version": version(), "profile": profile });
    let stranger = lan.connect_stranger(2);
    lan.say(stranger, format!("{hello}\n"));
    lan.run_for(SECOND);
    assert_eq!(
        lan.wire(stranger).down.text(),
        "{\"bye\":\"bad_handling\"}\n"
    );
}

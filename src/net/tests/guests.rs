//! Guests who are in a match, and whose messages are not as they should be.

use super::lan::{FRAME, Lan, SECOND};
use crate::engine::Button;
use crate::versus::Verdict;
use crate::versus::tests::triggered_rules;

/// A match of three, a little way in.
fn playing() -> Lan {
    let mut lan = Lan::start(&triggered_rules(&[]), 1, &[FRAME * 6, FRAME * 3], 1);
    lan.run_to_frame(1, 30);
    lan
}

/// Checks that the match stops everywhere within a second, for this reason, and leaves replays.
fn assert_stops(lan: &mut Lan, machines: &[usize], reason: &str) {
    assert!(lan.run_to_end() < SECOND);
    for &machine in machines {
        assert_eq!(lan.reason(machine).as_deref(), Some(reason));
        lan.verify_replay(machine);
    }
}

#[test]
fn an_input_that_is_altered_on_its_way_stops_the_round_and_says_whose() {
    // The second changes nothing on the board.
    for altered in ["!right", "!left -hold"] {
        let mut lan = playing();
        lan.wire(1).up.replace("!left", altered);
        lan.plan(1, 0, &[Button::Left]);
        let reason = "The board of S1 differs from its hash";
        assert_stops(&mut lan, &[0, 1, 2], reason);
    }
}

#[test]
fn an_input_that_is_altered_on_its_way_to_one_guest_stops_it_too() {
    let mut lan = playing();
    lan.wire(2).down.replace("!left", "!right");
    lan.plan(1, 0, &[Button::Left]);
    assert_stops(&mut lan, &[2], "The board of S1 differs from its hash");
    let reason = "What S2 has of this round differs from the host's";
    assert_stops(&mut lan, &[0, 1], reason);
}

#[test]
fn a_false_attack_and_garbage_that_is_left_out_say_whose() {
    let mut lan = playing();
    lan.wire(1).up.replace("!left", "^4@2");
    lan.plan(1, 0, &[Button::Left]);
    let reason = "The board of S1 has an attack that nobody sent";
    assert_stops(&mut lan, &[0, 1, 2], reason);

    let mut lan = playing();
    lan.wire(1).up.replace("^4@0", "");
    lan.plan(0, 0, &[Button::Extra1]);
    lan.plan(0, 35, &[Button::Extra1]);
    let reason = "The board of S1 differs from its hash";
    assert_stops(&mut lan, &[0, 1, 2], reason);
}

#[test]
fn a_board_that_is_out_sends_nothing() {
    let mut lan = playing();
    lan.plan_top_out(1, 0);
    lan.plan(1, 0, &[Button::Extra1]);
    lan.run_for(SECOND / 2);
    let sent = lan.wire(1).up.text().matches("play").count();
    lan.run_for(SECOND);
    assert_eq!(lan.wire(1).up.text().matches("play").count(), sent);

    // Nor is it heard if it does.
    lan.say(1, "{\"play\":[\"!extra1 4\",0]}\n");
    lan.plan_top_out(2, 200);
    lan.run_to_end();
    assert_eq!(lan.agreed_verdict(&[0, 2]), Verdict::Winner(0));
    let games = lan.the_match(0).games();
    assert!(games.iter().all(|it| it.attack_totals().received == 0));
}

#[test]
fn a_guest_who_breaks_a_limit_forfeits_and_the_rest_play_on() {
    let too_many_steps = format!("{{\"play\":[\"{}\",0]}}\n", "+cw ".repeat(201));
    for (said, told) in [
        ("nonsense\n".to_owned(), "could not read"),
        ("x".repeat(5000), "could not read"),
        (too_many_steps, "could not read"),
        ("{\"pong\":0}\n".repeat(400), "too many messages"),
        ("{\"play\":[\"255 255\",0]}\n".to_owned(), "ran ahead"),
    ] {
        let mut lan = playing();
        lan.say(1, said);
        lan.plan_top_out(0, 120);
        lan.run_to_end();
        assert!(lan.disconnection(1).unwrap().contains(told), "{told}");
        assert_eq!(lan.agreed_verdict(&[0, 2]), Verdict::Winner(2));
        assert!(lan.the_match(2).has_forfeited(1));
    }
}

#[test]
fn a_log_that_never_moves_on_is_not_relayed_without_end() {
    let mut lan = playing();
    lan.say(1, "{\"play\":[\"\",0]}\n".repeat(10_000));
    lan.run_for(SECOND);
    assert!(lan.wire(1).down.text().ends_with("{\"bye\":\"flood\"}\n"));
    let relayed = lan.wire(2).down.text().matches("[\"\",0]").count();
    assert!((250..=300).contains(&relayed), "{relayed}");
}

#[test]
fn a_guest_who_answers_but_holds_back_their_log_or_the_next_round_forfeits() {
    for (held_back, seconds) in [("play", 5), ("prepared", 20)] {
        let mut lan = Lan::start(&triggered_rules(&[]), 2, &[FRAME], 1);
        lan.run_to_frame(1, 30);
        lan.wire(1).up.tamper = Some(Box::new(move |bytes| {
            let text = String::from_utf8(bytes).unwrap();
            let kept = text.split_inclusive('\n');
            String::from_iter(kept.filter(|it| !it.contains(held_back))).into()
        }));
        lan.plan_top_out(0, 40);
        let time = lan.run_until(|lan| !lan.machines[0].notices.is_empty());
        assert_eq!(time.as_secs(), seconds);
        assert_eq!(lan.machines[0].notices, ["S1 cannot keep up, and forfeits"]);
        lan.run_to_end();
        assert_eq!(lan.agreed_verdict(&[0]), Verdict::Winner(0));
    }
}

#[test]
fn a_guest_cannot_claim_a_result_or_put_the_blame_on_another() {
    let mut lan = playing();
    lan.say(1, "{\"done\":{\"seat\":2,\"offence\":\"wrong_hash\"}}\n");
    let reason = "What S1 has of this round differs from the host's";
    assert_stops(&mut lan, &[0, 2], reason);

    let mut lan = playing();
    lan.say(1, "{\"done\":null}\n");
    lan.leave(1);
    lan.plan_top_out(2, 60);
    lan.run_to_end();
    assert_eq!(lan.agreed_verdict(&[0, 2]), Verdict::Winner(0));
    assert!(lan.the_match(0).has_forfeited(1));
}

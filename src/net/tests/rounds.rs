//! Rounds between honest players, whatever the wires do.

use super::lan::{FRAME, Lan, SECOND, hashes, offer, person};
use crate::engine::{Button, Happening, Input, Loss, Status};
use crate::net::{Ending, Entrant, MatchState};
use crate::versus::Verdict;
use crate::versus::tests::{read, triggered_rules};
use Button::{Extra1, Extra2, HardDrop, Left};

/// The rows that each of two seats has received, on its own board.
fn received(lan: &Lan) -> [i64; 2] {
    [0, 1].map(|seat| lan.remote(seat).own_game().attack_totals().received)
}

#[test]
fn attacks_that_cross_cancel_whatever_the_delay_and_the_seats() {
    let rules = triggered_rules(&[]);
    for lag in 0..=30 {
        for (first, second) in [(0, 1), (1, 0)] {
            let mut lan = Lan::start(&rules, 1, &[FRAME * lag as u32], lag);
            lan.plan(first, 10, &[Extra1]);
            lan.plan(second, 10, &[Extra1]);
            lan.run_to_frame(0, 100);
            assert_eq!(received(&lan), [0, 0], "lag {lag}");

            // Five rows meet four that were sent while they were on their way.
            lan.plan(first, 110, &[Extra1, Extra2]);
            lan.plan(second, 110 + lag / 2, &[Extra1]);
            lan.run_to_frame(0, 220);
            let rows = received(&lan);
            assert_eq!([rows[first], rows[second]], [0, 1], "lag {lag}");
            assert_eq!(lan.reason(0), None);
        }
    }
}

#[test]
fn on_every_frame_each_row_sent_is_cancelled_risen_waiting_or_in_flight() {
    let rules = triggered_rules(&["garbage.delay=20", "garbage.opener=14"]);
    let mut all_rows = [0; 4];
    for (seed, lag) in [(1, 0), (2, 1), (3, 7), (4, 30), (5, 120)] {
        let mut lan = Lan::start(&rules, 2, &[FRAME * lag], seed);
        lan.mash();
        lan.run_until(|lan| {
            for (machine, from, to) in [(0, 0, 1), (0, 1, 0), (1, 0, 1), (1, 1, 0)] {
                let the_match = lan.the_match(machine);
                let (crossed, in_flight) = the_match.crossed_and_in_flight(from, to);
                let garbage = the_match.games()[to].view_without_hud().garbage.unwrap();
                let waiting = garbage.packets.iter().sum();
                let totals = garbage.totals;
                let rows = [crossed + totals.cancelled, totals.risen, waiting, in_flight];
                let sent = the_match.games()[from].attack_totals().sent;
                assert_eq!(sent, rows.iter().sum::<i64>(), "seed {seed}");
                for (total, rows) in all_rows.iter_mut().zip(rows) {
                    *total += rows;
                }
            }
            lan.remote(1).ending().is_some()
        });
        lan.run_to_end();
        lan.agreed_verdict(&[0, 1]);
    }
    assert!(all_rows.iter().all(|&rows| rows > 0), "{all_rows:?}");
}

#[test]
fn any_number_of_players_at_any_delays_end_with_one_replay() {
    let variants = [
        "attack.target=even",
        "attack.target=highest",
        "attack.target=attacker",
        "garbage.cancel=false",
    ];
    for (seed, count) in [3, 4, 5, 3, 8, 3, 4, 2].into_iter().enumerate() {
        let rules = triggered_rules(&[variants[seed % variants.len()]]);
        let delay_of = |guest: usize| FRAME * ((guest * 11 + seed * 7) % 40) as u32;
        let delays: Vec<_> = (1..count).map(delay_of).collect();
        let wins = if count > 4 { 1 } else { 2 };
        let mut lan = Lan::start(&rules, wins, &delays, seed as u64);
        lan.mash();
        lan.run_to_end();
        let winner = lan.agreed_verdict(&Vec::from_iter(0..count)).winner();
        assert_eq!(lan.the_match(0).wins()[winner.unwrap()], wins);
    }
}

#[test]
fn losses_on_one_frame_draw_though_each_is_heard_of_late() {
    let rules = triggered_rules(&[]);
    for (guest_frame, verdict) in [
        (19, Verdict::Winner(0)),
        (20, Verdict::Draw),
        (21, Verdict::Winner(1)),
    ] {
        let mut lan = Lan::start(&rules, 2, &[FRAME * 15], guest_frame);
        lan.plan_top_out(0, 20);
        lan.plan_top_out(1, guest_frame);
        lan.run_until(|lan| (0..2).all(|it| lan.the_match(it).round_verdict().is_some()));
        for machine in 0..2 {
            assert_eq!(lan.the_match(machine).round_verdict(), Some(verdict));
        }
    }
}

#[test]
fn garbage_never_rises_under_a_piece_and_a_loss_gives_its_reason_on_both_screens() {
    let rules = triggered_rules(&["timing.gravity=0G", "garbage.cap=17"]);
    let mut lan = Lan::start(&rules, 1, &[FRAME * 6], 1);
    lan.plan(0, 1, &[Extra1; 10]);
    // Seventeen rows and an O leave the stack 19 high, and the next piece has room beside it.
    lan.plan(1, 60, &[Left, Left, Left, Left, HardDrop]);
    lan.plan(1, 300, &[HardDrop]);
    lan.run_to_frame(1, 299);
    let totals = lan.remote(1).own_game().attack_totals();
    assert_eq!((totals.risen, totals.pending()), (17, 23));
    lan.run_to_end();
    assert_eq!(lan.agreed_verdict(&[0, 1]), Verdict::Winner(0));
    for machine in 0..2 {
        let boards = lan.remote_mut(machine).view().seats;
        assert_eq!(boards[0].view.status, Status::Won);
        assert_eq!(boards[1].view.loss, Some(Loss::BlockOut));
    }
}

#[test]
fn a_factor_of_a_half_rounds_down_before_cancelling() {
    // Each piece is a double. The first is worth 3 rows, and the second 3 x 1.5.
    let rules = triggered_rules(&[
        "board.width=4",
        "pieces.B={ color = 'red', shape = [[1, 1, 1, 1], [1, 1, 1, 1]] }",
        "queue.pieces=['B']",
        "attack={ clears = [0, 3], combo = [0], combo_factor = 0.5, perfect_clear = 0, perfect_pays = 'added' }",
        "garbage.clears_block=true",
    ]);
    for (first, second) in [(0, 1), (1, 0)] {
        let mut lan = Lan::start(&rules, 1, &[FRAME * 5], 1);
        lan.plan(first, 1, &[Extra1, Extra2]);
        lan.plan(second, 40, &[HardDrop]);
        lan.plan(second, 100, &[HardDrop]);
        lan.run_to_frame(0, 200);
        for machine in 0..2 {
            let games = lan.the_match(machine).games();
            let totals = games[second].attack_totals();
            assert_eq!((totals.attack, totals.cancelled, totals.sent), (7, 5, 2));
            assert_eq!(games[first].attack_totals().received, 2);
        }
    }
}

#[test]
fn a_match_with_two_seconds_of_delay_replays_as_it_was_played_at_every_viewing() {
    let mut lan = Lan::start(&triggered_rules(&[]), 1, &[2 * SECOND], 3);
    lan.plan(0, 30, &[Extra1, Left, HardDrop]);
    lan.plan(1, 400, &[HardDrop, Extra2]);
    lan.plan_top_out(1, 800);
    // Each board's hash after each frame, at its own machine.
    let mut live = [Vec::new(), Vec::new()];
    lan.run_until(|lan| {
        for (seat, hashes) in live.iter_mut().enumerate() {
            let game = lan.remote(seat).own_game();
            hashes.truncate(game.frame() as usize);
            hashes.push(game.state_hash());
        }
        lan.remote(1).ending().is_some()
    });
    assert_eq!(lan.agreed_verdict(&[0, 1]), Verdict::Winner(0));

    let mut playback = read(&lan.machines[1].replay).unwrap();
    let mut arrivals = Vec::new();
    while let Some((seat, events)) = playback.advance(u64::MAX).unwrap() {
        let received = events.iter();
        let received = received.filter(|it| matches!(it.what, Happening::Receive { .. }));
        arrivals.extend(received.map(|it| (seat, it.frame)));
    }
    assert!(
        matches!(arrivals[..], [(1, 150..400), (0, 520..800)]),
        "{arrivals:?}"
    );
    for frame in [790, 30, 400, 0, 799, 400] {
        playback.jump_to_keyframe(frame).unwrap();
        while playback.advance(frame).unwrap().is_some() {}
        for (seat, game) in playback.games().enumerate() {
            assert_eq!(game.state_hash(), live[seat][frame as usize], "{frame}");
        }
    }
}

#[test]
fn a_cut_around_the_deciding_loss_leaves_exactly_one_result() {
    const LOSS: u64 = 20;
    let rules = triggered_rules(&[]);
    for loser in [0, 1] {
        let mut outcomes = Vec::new();
        for cut in LOSS - 5..=LOSS + 60 {
            let mut lan = Lan::start(&rules, 1, &[FRAME * 9], cut);
            lan.plan_top_out(loser, LOSS);
            lan.run_to_frame(0, 1);
            lan.run_for(FRAME * (cut - 1) as u32);
            lan.cut(1);
            lan.run_to_end();
            let verdict = lan.agreed_verdict(&[0]);
            let has_guest_seen_it = lan.the_match(1).verdict().is_some();
            if has_guest_seen_it {
                lan.agreed_verdict(&[0, 1]);
            } else {
                assert_eq!(lan.remote(1).ending(), Some(Ending::Abandoned));
                lan.verify_replay(1);
            }
            let is_forfeit = lan.the_match(0).has_forfeited(1);
            let winner = if is_forfeit { 0 } else { 1 - loser };
            assert_eq!(verdict, Verdict::Winner(winner), "cut on {cut}");
            outcomes.push((is_forfeit, has_guest_seen_it));
        }
        outcomes.dedup();
        assert_eq!(outcomes.first(), Some(&(true, false)));
        assert!(outcomes.contains(&(false, false)));
        assert_eq!(outcomes.last(), Some(&(false, true)));
    }
}

#[test]
fn leaving_before_play_is_a_forfeit_whose_replay_opens() {
    let rules = triggered_rules(&[]);
    for is_counting_down in [false, true] {
        let mut lan = Lan::start(&rules, 3, &[FRAME * 3], 1);
        if is_counting_down {
            lan.run_until(|lan| matches!(lan.remote(1).state(), MatchState::Countdown { .. }));
        }
        lan.leave(1);
        lan.run_to_end();
        assert_eq!(lan.agreed_verdict(&[0]), Verdict::Winner(0));
        assert_eq!(lan.machines[0].notices, ["S1 has left, and forfeits"]);
        assert_eq!(lan.machines[1].replay, "");
    }
}

#[test]
fn the_rest_play_on_without_one_who_has_left_or_fallen_silent() {
    let rules = triggered_rules(&[]);
    for (is_silent, notice) in [
        (false, "S1 has left, and forfeits"),
        (true, "S1 has fallen silent, and forfeits"),
    ] {
        let mut lan = Lan::start(&rules, 2, &[FRAME * 2, FRAME * 8], 1);
        lan.run_to_frame(1, 50);
        if is_silent {
            lan.machines[1].is_frozen = true;
        } else {
            lan.leave(1);
        }
        let time = lan.run_until(|lan| !lan.machines[0].notices.is_empty());
        assert_eq!(
            time.as_secs_f64().round(),
            if is_silent { 5.0 } else { 0.0 }
        );
        // Nobody's own board has waited meanwhile.
        let frames = lan.remote(2).own_game().frame();
        assert!(frames.abs_diff(50 + time.div_duration_f64(FRAME) as u64) <= 2);

        lan.mash();
        lan.run_to_end();
        assert_ne!(lan.agreed_verdict(&[0, 2]), Verdict::Winner(1));
        assert!(lan.the_match(2).round_index() > 0 && lan.the_match(2).has_forfeited(1));
        assert_eq!(lan.machines[2].notices, [notice]);
    }
}

#[test]
fn a_hitch_of_a_few_seconds_is_caught_up_with() {
    for frozen in [0, 1] {
        let mut lan = Lan::start(&triggered_rules(&[]), 1, &[FRAME * 4], 1);
        lan.plan(1 - frozen, 60, &[Extra1]);
        lan.plan_top_out(0, 500);
        lan.run_to_frame(0, 30);
        lan.machines[frozen].is_frozen = true;
        lan.run_for(4 * SECOND);
        lan.machines[frozen].is_frozen = false;
        lan.run_to_end();
        assert_eq!(lan.agreed_verdict(&[0, 1]), Verdict::Winner(1));
        assert_eq!(received(&lan)[frozen], 4);
    }
}

#[test]
fn when_the_host_goes_the_others_are_told_and_keep_their_replays() {
    let rules = triggered_rules(&[]);
    let ways: [(fn(&mut Lan), _, _); 3] = [
        (|lan| lan.leave(0), "The host has left", 0.0),
        (
            |lan| lan.machines[0].is_frozen = true,
            "The host does not answer",
            10.0,
        ),
        (
            |lan| {
                lan.cut(1);
                lan.cut(2);
            },
            "The connection to the host has been lost",
            0.0,
        ),
    ];
    for (go, told, seconds) in ways {
        let mut lan = Lan::start(&rules, 1, &[FRAME, FRAME * 5], 1);
        lan.run_to_frame(0, 200);
        go(&mut lan);
        assert_eq!(lan.run_to_end().as_secs_f64().round(), seconds);
        for guest in [1, 2] {
            assert_eq!(lan.disconnection(guest).unwrap(), told);
            assert!(lan.the_match(guest).frame() > 150);
            lan.verify_replay(guest);
        }
    }
}

#[test]
fn ones_own_board_answers_at_once_and_the_round_trip_is_known() {
    let mut lan = Lan::start(&triggered_rules(&[]), 1, &[SECOND / 10], 1);
    lan.run_to_frame(1, 60);
    let remote = lan.remote_mut(1);
    remote.input(Input::Act(HardDrop));
    assert_eq!(remote.view().seats[1].view.stack.len(), 4);
    assert_eq!(remote.the_match().games()[1].pieces(), 0);
    for machine in 0..2 {
        let round_trips = lan.client(machine).round_trips();
        assert!(matches!(round_trips, [0, 200..260]), "{round_trips:?}");
    }
    // The other's board follows by the delay, a segment and little more.
    assert!((40..55).contains(&lan.the_match(1).frame()));
}

#[test]
fn each_player_keeps_their_handling_unless_the_rules_fix_it() {
    for is_fixed in [false, true] {
        let rules = triggered_rules(&[&format!("handling.fixed={is_fixed}")]);
        let mut lan = Lan::open(offer(&rules, 1), 1);
        let handling = "das = 1\narr = 0".parse().unwrap();
        lan.join(Entrant::person("Quick", handling), FRAME);
        lan.start_match();
        lan.run_to_frame(0, 4);
        for machine in 0..2 {
            lan.remote_mut(machine).input(Input::Press(Left));
        }
        lan.run_until(|lan| lan.the_match(0).frame() >= 8);
        let is_at_wall = |seat: usize| {
            let piece = lan.the_match(0).games()[seat].view_without_hud().piece;
            piece.unwrap().tiles[0].x == 0
        };
        assert_eq!([is_at_wall(0), is_at_wall(1)], [false, !is_fixed]);
    }
}

#[test]
fn after_a_match_one_may_leave_another_may_come_and_there_is_a_rematch() {
    let mut lan = Lan::start(&triggered_rules(&[]), 1, &[FRAME, FRAME * 4], 1);
    lan.plan_top_out(0, 5);
    lan.plan_top_out(2, 9);
    lan.run_to_end();
    assert_eq!(lan.agreed_verdict(&[0, 1, 2]), Verdict::Winner(1));
    let first_hashes = hashes(lan.the_match(0));
    lan.leave(1);
    lan.run_for(SECOND);
    assert_eq!(lan.client(2).lobby().unwrap().seat, 1);
    assert_eq!(hashes(lan.the_match(2)), first_hashes);
    assert!(lan.machines[0].notices.is_empty());

    let newcomer = lan.join(person("New"), FRAME);
    for machine in &mut lan.machines {
        machine.replay.clear();
        machine.peer.client.set_ready(true);
    }
    lan.run_until(|lan| lan.client(2).match_count() == 2);
    lan.plan_top_out(0, 5);
    lan.plan_top_out(2, 9);
    lan.run_to_end();
    assert_eq!(lan.agreed_verdict(&[0, 2, newcomer]), Verdict::Winner(2));
}

#[test]
fn rules_with_a_goal_and_no_attack_are_a_race() {
    let recipe = crate::ruleset::Recipe::built_in("nes").set("goal.pieces=1");
    let mut lan = Lan::start(&recipe.load().unwrap(), 1, &[FRAME * 10], 1);
    lan.run_to_frame(1, 1);
    lan.remote_mut(1).input(Input::Press(Button::SoftDrop));
    lan.run_to_end();
    assert_eq!(lan.agreed_verdict(&[0, 1]), Verdict::Winner(1));
}

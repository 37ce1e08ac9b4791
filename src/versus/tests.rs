//! Matches between games whose attacks are scripted, with and without lag.

use super::*;
use crate::engine::{Button, Loss, Random, Status};
use crate::ruleset::Recipe;
use crate::source::{Origin, Source};

/// Extra 1 attacks with four rows and Extra 2 with one, so that a test can time its attacks.
const TRIGGER: &str = "fn filter_input(game, button) {
    if button == `extra1` { game.send(4); } else if button == `extra2` { game.send(1); }
}";

pub(super) fn start(seat_count: usize, wins: u32, sets: &[&str]) -> Match {
    start_with_lag(0, seat_count, wins, sets)
}

/// The guideline's versus mode with [`TRIGGER`], and these keys set.
pub(crate) fn triggered_rules(sets: &[&str]) -> Ruleset {
    let script = format!("scripts = [{{ name = 'trigger', text = '''{TRIGGER}''' }}]");
    let mut recipe = Recipe::built_in("guideline").mode("versus").set(script);
    for set in sets {
        recipe = recipe.set(*set);
    }
    recipe.load().unwrap()
}

pub(super) fn terms_with_lag(lag: u64, seat_count: usize, wins: u32, sets: &[&str]) -> Terms {
    let seats = (0..seat_count).map(|seat| Seat::new(&format!("S{seat}")));
    let rules = triggered_rules(sets);
    let terms = Terms::new(&rules, &Setup::new(5), seats.collect(), wins).unwrap();
    Terms { lag, ..terms }
}

pub(super) fn start_with_lag(lag: u64, seat_count: usize, wins: u32, sets: &[&str]) -> Match {
    Match::recorded(terms_with_lag(lag, seat_count, wins, sets)).unwrap()
}

pub(super) fn act(the_match: &mut Match, seat: usize, button: Button) {
    the_match.input(seat, Input::Act(button));
}

pub(super) fn wait(the_match: &mut Match, frames: u64) {
    for _ in 0..frames {
        the_match.step();
    }
}

fn pending(the_match: &Match) -> Vec<i64> {
    let games = the_match.games().iter();
    games.map(|game| game.attack_totals().pending()).collect()
}

/// Drops pieces on one spot until that seat has lost, with no frame passing.
fn top_out(the_match: &mut Match, seat: usize) {
    while the_match.games()[seat].status() == Status::Playing {
        act(the_match, seat, Button::HardDrop);
    }
}

/// What a player who mashes the buttons does on one frame.
pub(crate) fn random_button(dice: &mut Random) -> Option<Button> {
    use Button::*;
    const BUTTONS: [Button; 9] = [Left, Left, Right, Right, Cw, Hold, HardDrop, Extra1, Extra2];
    (dice.below(8) == 0).then(|| BUTTONS[dice.index(&BUTTONS)])
}

/// Gives each seat a frame's worth of random play, from its own dice.
pub(super) fn mash(the_match: &mut Match, dice: &mut [Random]) {
    for (seat, dice) in dice.iter_mut().enumerate() {
        if let Some(button) = random_button(dice) {
            act(the_match, seat, button);
        }
    }
    the_match.step();
}

pub(super) fn dice(seeds: &[u64]) -> Vec<Random> {
    seeds.iter().copied().map(Random::new).collect()
}

fn hashes(the_match: &Match) -> Vec<u64> {
    the_match.games().iter().map(Game::state_hash).collect()
}

pub(crate) fn read(text: &str) -> Result<MatchPlayback, Error> {
    let file = Source::new("match.replay", text, Origin::Sealed);
    MatchPlayback::new(MatchReplay::read(&file)?)
}

pub(super) fn replay_text(the_match: &mut Match) -> String {
    the_match.finish_replay();
    the_match.take_replay_lines().unwrap()
}

#[test]
fn attacks_that_cross_cancel_whatever_the_lag_and_the_seats() {
    for lag in 0..=30 {
        for (first, second) in [(0, 1), (1, 0)] {
            // The second attack is made on the last frame before the first arrives.
            let mut the_match = start_with_lag(lag, 2, 1, &[]);
            act(&mut the_match, first, Button::Extra1);
            act(&mut the_match, first, Button::Extra2);
            wait(&mut the_match, lag);
            act(&mut the_match, second, Button::Extra1);
            wait(&mut the_match, lag + 1);
            let received = |seat: usize| the_match.games()[seat].attack_totals().received;
            assert_eq!([received(first), received(second)], [0, 1], "lag {lag}");
        }
    }
}

#[test]
fn an_attack_that_has_been_seen_is_not_cancelled_twice() {
    let mut the_match = start_with_lag(5, 2, 1, &[]);
    act(&mut the_match, 0, Button::Extra2);
    wait(&mut the_match, 6);
    assert_eq!(pending(&the_match), [0, 1]);
    act(&mut the_match, 1, Button::Extra1);
    wait(&mut the_match, 6);
    assert_eq!(pending(&the_match), [3, 0]);
}

#[test]
fn without_cancelling_attacks_that_cross_both_land() {
    let mut the_match = start(2, 1, &["garbage.cancel=false"]);
    act(&mut the_match, 0, Button::Extra1);
    act(&mut the_match, 1, Button::Extra1);
    the_match.step();
    assert_eq!(pending(&the_match), [4, 4]);
}

#[test]
fn on_every_frame_each_row_sent_is_cancelled_risen_waiting_or_in_flight() {
    let mut all_rows = [0; 4];
    for (seed, lag) in [(1, 0), (2, 1), (3, 7), (4, 30), (5, 120)] {
        let mut the_match = start_with_lag(lag, 2, 1, &["garbage.delay=20", "garbage.opener=14"]);
        let mut dice = dice(&[seed, seed + 100]);
        while the_match.round_verdict().is_none() {
            mash(&mut the_match, &mut dice);
            let view = the_match.view();
            for (from, to) in [(0, 1), (1, 0)] {
                let (crossed, in_flight) = the_match.crossed_and_in_flight(from, to);
                let garbage = view.seats[to].view.garbage.as_ref().unwrap();
                let waiting: i64 = garbage.packets.iter().sum();
                let totals = garbage.totals;
                let rows = [crossed + totals.cancelled, totals.risen, waiting, in_flight];
                let sent = the_match.games()[from].attack_totals().sent;
                assert_eq!(sent, rows.iter().sum::<i64>(), "seed {seed}");
                for (total, rows) in all_rows.iter_mut().zip(rows) {
                    *total += rows;
                }
            }
        }
    }
    assert!(all_rows.iter().all(|&rows| rows > 0), "{all_rows:?}");
}

#[test]
fn losses_within_one_frame_draw_and_a_draw_wins_nothing() {
    let mut the_match = start(2, 1, &[]);
    top_out(&mut the_match, 0);
    assert_eq!(the_match.round_verdict(), None);
    top_out(&mut the_match, 1);
    the_match.step();
    assert_eq!(the_match.round_verdict(), Some(Verdict::Draw));
    assert_eq!(the_match.verdict(), None);
}

#[test]
fn garbage_never_rises_under_a_piece_and_a_loss_gives_its_reason() {
    let mut the_match = start(2, 1, &["timing.gravity=0G", "garbage.cap=19"]);
    for _ in 0..10 {
        act(&mut the_match, 0, Button::Extra1);
    }
    the_match.step();
    act(&mut the_match, 1, Button::HardDrop);
    assert_eq!(the_match.games()[1].attack_totals().risen, 19);
    assert_eq!(the_match.games()[1].loss(), Some(&Loss::BlockOut));

    let mut the_match = start(2, 1, &["timing.gravity=0G", "garbage.cap=17"]);
    for _ in 0..10 {
        act(&mut the_match, 0, Button::Extra1);
    }
    the_match.step();
    // An O leaves the stack 19 high, and the next piece has room beside it.
    for button in [[Button::Left; 4].as_slice(), &[Button::HardDrop]].concat() {
        act(&mut the_match, 1, button);
    }
    wait(&mut the_match, 600);
    assert_eq!(pending(&the_match), [0, 23]);
    act(&mut the_match, 1, Button::HardDrop);
    the_match.step();
    let view = the_match.view();
    assert_eq!(view.seats[0].view.status, Status::Won);
    assert_eq!(view.seats[1].view.loss, Some(Loss::BlockOut));
}

#[test]
fn rounds_go_on_with_new_seeds_until_a_seat_has_enough_wins() {
    let mut the_match = start(2, 2, &[]);
    for (round, loser) in [1, 0, 1].into_iter().enumerate() {
        assert_eq!(the_match.verdict(), None);
        the_match.next_round().unwrap();
        assert_eq!(the_match.games()[1].setup().seed, 5 + round as u64);
        top_out(&mut the_match, loser);
        the_match.step();
    }
    assert_eq!(the_match.verdict(), Some(Verdict::Winner(0)));
    the_match.next_round().unwrap();
    let view = the_match.view();
    assert_eq!(
        (view.round_index, view.seats[0].wins, view.seats[1].wins),
        (2, 2, 1)
    );

    let mut playback = read(&replay_text(&mut the_match)).unwrap();
    assert_eq!(playback.first_difference().unwrap(), None);
    assert_eq!(playback.replay().wins_by_seat(), [2, 1]);
}

#[test]
fn the_first_to_the_goal_wins_and_a_failed_script_ends_the_match() {
    let mut the_match = start(3, 1, &["goal.pieces=1"]);
    act(&mut the_match, 2, Button::HardDrop);
    the_match.step();
    assert_eq!(the_match.verdict(), Some(Verdict::Winner(2)));

    let script = "scripts = [{ name = 'bad', text = 'fn on_hold(game, piece) { throw 1; }' }]";
    let mut the_match = start(3, 5, &[script]);
    act(&mut the_match, 1, Button::Hold);
    the_match.step();
    assert_eq!(the_match.verdict(), Some(Verdict::Failed));
}

#[test]
fn swapping_any_seats_swaps_the_whole_round() {
    for target in ["even", "highest", "attacker"] {
        let play = |seeds: &[u64]| {
            let mut the_match = start(4, 1, &[&format!("attack.target={target}")]);
            let mut dice = dice(seeds);
            // Games that are still just the same can be told apart only by their seats.
            for (seat, &seed) in seeds.iter().enumerate() {
                for _ in 0..seed {
                    act(&mut the_match, seat, Button::Left);
                }
                act(&mut the_match, seat, Button::HardDrop);
            }
            while the_match.round_verdict().is_none() {
                mash(&mut the_match, &mut dice);
            }
            hashes(&the_match)
        };
        let [a, b, c, d] = play(&[0, 1, 2, 3])[..] else {
            panic!("there are four seats");
        };
        assert_eq!(play(&[3, 1, 2, 0]), [d, b, c, a], "{target}");
        assert_eq!(play(&[1, 0, 2, 3]), [b, a, c, d], "{target}");
    }
}

#[test]
fn equal_players_are_attacked_alike() {
    let mut the_match = start(8, 1, &["garbage.cancel=false"]);
    for seat in 0..8 {
        act(&mut the_match, seat, Button::Extra1);
    }
    the_match.step();
    assert_eq!(pending(&the_match), [4; 8]);
}

#[test]
fn each_target_is_whom_it_says_and_never_one_who_is_out() {
    let pending_after_three_attacks = |target: &str| {
        let mut the_match = start(
            4,
            1,
            &[&format!("attack.target={target}"), "garbage.cancel=false"],
        );
        top_out(&mut the_match, 3);
        act(&mut the_match, 1, Button::HardDrop);
        // Seat 2 attacks twice. Unless it goes for the highest, one of those reaches seat 0.
        for seat in [2, 2, 0, 0, 0] {
            act(&mut the_match, seat, Button::Extra2);
            the_match.step();
        }
        pending(&the_match)
    };
    assert_eq!(pending_after_three_attacks("even"), [1, 2, 2, 0]);
    assert_eq!(pending_after_three_attacks("highest"), [0, 5, 0, 0]);
    assert_eq!(pending_after_three_attacks("attacker"), [1, 1, 3, 0]);
}

#[test]
fn each_seat_has_its_own_handling_and_a_replay_keeps_it() {
    let rules = Recipe::built_in("guideline").mode("versus").load().unwrap();
    let quick = Seat::new("方块\u{1b}").with_handling("das = 1\narr = 0".parse().unwrap());
    let terms = Terms::new(&rules, &Setup::new(5), vec![quick, Seat::new("b")], 1);
    let mut the_match = Match::recorded(terms.unwrap()).unwrap();
    for seat in 0..2 {
        the_match.input(seat, Input::Press(Button::Left));
    }
    wait(&mut the_match, 3);
    let live = the_match.view();
    let left_edge = |seat: usize| live.seats[seat].view.piece.as_ref().unwrap().tiles[0].x;
    assert!(left_edge(0) == 0 && left_edge(1) > 0);
    assert!(!live.seats[0].name.contains('\u{1b}'));

    let mut playback = read(&replay_text(&mut the_match)).unwrap();
    while playback.advance(3).unwrap().is_some() {}
    assert_eq!(playback.view(), live);
}

#[test]
fn a_flood_of_attacks_loses_no_row_and_a_script_can_stop_them_cancelling() {
    let text = "fn on_start(game) {
        game.set(`garbage.cancel`, false);
        for packet in 0..50 { game.send(1000); }
    }";
    let mut the_match = start(
        2,
        1,
        &[&format!(
            "scripts = [{{ name = 'flood', text = '''{text}''' }}]"
        )],
    );
    wait(&mut the_match, 2);
    assert_eq!(pending(&the_match), [50_000; 2]);
    let mut playback = read(&replay_text(&mut the_match)).unwrap();
    assert_eq!(playback.first_difference().unwrap(), None);
}

#[test]
fn a_board_that_is_out_sends_nothing() {
    let mut the_match = start(3, 1, &[]);
    top_out(&mut the_match, 0);
    act(&mut the_match, 0, Button::Extra1);
    wait(&mut the_match, 2);
    assert_eq!(pending(&the_match), [0; 3]);
}

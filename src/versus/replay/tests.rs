//! Matches' replays: what they show, and what verifying them catches.

use super::audit::DifferenceKind;
use crate::engine::{Button, Happening};
use crate::figures::Tally;
use crate::game::Game;
use crate::versus::tests::{act, dice, mash, read, replay_text, start, start_with_lag, wait};
use crate::versus::{Match, MatchView};

/// A mashed round of three with two seconds of lag: its replay, and its views by frame.
fn laggy_round() -> (String, Vec<MatchView>) {
    let mut the_match = start_with_lag(120, 3, 1, &[]);
    let mut dice = dice(&[7, 8, 9]);
    let mut views = vec![the_match.view()];
    while the_match.round_verdict().is_none() {
        mash(&mut the_match, &mut dice);
        views.push(the_match.view());
    }
    (replay_text(&mut the_match), views)
}

#[test]
fn a_match_recorded_with_lag_verifies_and_shows_what_was_live_at_every_viewing() {
    let (text, views) = laggy_round();
    let mut playback = read(&text).unwrap();
    let mut first_arrival = None;
    while let Some((_, events)) = playback.advance(u64::MAX).unwrap() {
        let mut arrivals = events.iter();
        let arrival = arrivals.find(|it| matches!(it.what, Happening::Receive { .. }));
        first_arrival = first_arrival.or(arrival.map(|it| it.frame));
    }
    assert!(first_arrival > Some(120));
    assert_eq!(playback.view(), views[views.len() - 1]);
    assert_eq!(playback.first_difference().unwrap(), None);

    // A replay's frame includes the inputs that follow it, so only the garbage is compared.
    let received = |view: &MatchView| {
        let garbage = view.seats.iter().flat_map(|board| &board.view.garbage);
        garbage.map(|it| it.totals.received).collect::<Vec<_>>()
    };
    let last = views.len() as u64 - 1;
    for frame in [last / 2, 130, last, 0, last - 1] {
        playback.jump_to_keyframe(frame).unwrap();
        while playback.advance(frame).unwrap().is_some() {}
        assert_eq!(received(&playback.view()), received(&views[frame as usize]));
    }
}

#[test]
fn an_altered_input_is_found_within_a_second_and_put_down_to_its_seat() {
    let (text, _) = laggy_round();
    let is_target = |line: &&str| line.contains("\"seat\":1,") && line.contains("!hard_drop");
    let line = text.lines().find(is_target).unwrap();
    let (before, _) = line.split_once("!hard_drop").unwrap();
    let frame: u64 = before.rsplit([' ', '"']).next().unwrap().parse().unwrap();
    let altered = text.replace(line, &line.replacen("!hard_drop", "!cw", 1));
    let difference = read(&altered).unwrap().first_difference().unwrap().unwrap();
    assert_eq!(
        (difference.seat, difference.kind),
        (1, DifferenceKind::Hash)
    );
    assert!((frame..=frame + 60).contains(&difference.frame));
}

#[test]
fn a_board_that_verifies_alone_is_still_caught_with_an_attack_that_nobody_sent() {
    let mut the_match = start(2, 1, &[]);
    wait(&mut the_match, 10);
    let (rows, hole, from) = (4, None, Some(0));
    let arrival = crate::engine::Arrival { rows, hole, from };
    the_match.round.games[1].apply(crate::engine::Entry::Receive(arrival));
    wait(&mut the_match, 10);
    let mut playback = read(&replay_text(&mut the_match)).unwrap();
    let difference = playback.first_difference().unwrap().unwrap();
    assert_eq!(
        (difference.seat, difference.frame, difference.kind),
        (1, 10, DifferenceKind::UnsentAttack)
    );
}

#[test]
fn boards_that_are_spliced_from_two_matches_are_caught() {
    let first_difference = |first_seat_of: &str, second_seat_of: &str| {
        let lines = first_seat_of
            .lines()
            .filter(|it| !it.contains("\"seat\":1"));
        let others = second_seat_of
            .lines()
            .filter(|it| it.contains("\"seat\":1"));
        let text: String = lines.chain(others).flat_map(|line| [line, "\n"]).collect();
        let difference = read(&text).unwrap().first_difference().unwrap().unwrap();
        (difference.seat, difference.frame, difference.kind)
    };
    let play = |button, frames| {
        let mut the_match = start(2, 1, &[]);
        act(&mut the_match, 1, button);
        wait(&mut the_match, frames);
        replay_text(&mut the_match)
    };
    let quiet = play(Button::Left, 20);
    assert_eq!(
        first_difference(&quiet, &play(Button::Extra1, 20)),
        (0, 2, DifferenceKind::MissingAttack)
    );
    assert_eq!(
        first_difference(&play(Button::Left, 5), &quiet),
        (0, 5, DifferenceKind::EarlyStop)
    );
}

#[test]
fn a_replay_that_is_cut_off_anywhere_opens_and_verifies_as_far_as_it_goes() {
    let (text, _) = laggy_round();
    let play_start = text.find("{\"round\"").unwrap();
    for end in (play_start..text.len() - 1).step_by(397) {
        let mut playback = read(&text[..end]).unwrap();
        assert_eq!(playback.first_difference().unwrap(), None, "{end}");
        assert_eq!(playback.replay().verdict(), None);
    }
}

#[test]
fn a_match_that_is_left_before_its_first_frame_has_a_replay_that_opens() {
    let mut playback = read(&replay_text(&mut start(2, 1, &[]))).unwrap();
    assert_eq!(playback.first_difference().unwrap(), None);
    assert_eq!((playback.frames(), playback.replay().verdict()), (0, None));
}

#[test]
fn a_damaged_replay_is_refused_with_its_line() {
    let (text, _) = laggy_round();
    for (good, bad, message) in [
        ("\"wins\":1", "\"wins\":0", "from 1 to 99 wins"),
        ("\"handling\":\"\"", "\"handling\":\"dass = 1\"", "dass"),
        (
            "\"round\":0,\"seat\":2",
            "\"round\":1,\"seat\":2",
            "round 1 is out of order",
        ),
        ("\"lag\":120", "\"lag\":481", "at most 480 frames"),
        ("\"seat\":2", "\"seat\":3", "no seat 3"),
        ("@1", "@7", "no seat 7"),
    ] {
        let line = 1 + text[..text.find(good).unwrap()].matches('\n').count();
        let error = read(&text.replacen(good, bad, 1)).err().unwrap();
        assert!(error.message().contains(message), "{error}");
        assert_eq!(error.location().map(|(_, line, _)| line), Some(line));
    }
}

/// A mashed match of three to two wins: the match, its replay, and how many of each seat's pieces
/// had been judged for finesse at the end of each round.
fn mashed_match() -> (Match, String, Vec<Vec<u64>>) {
    let mut the_match = start(3, 2, &["timing.gravity = '0G'"]);
    the_match.keep_tallies();
    let mut dice = dice(&[7, 8, 9]);
    let mut judged_by_round = Vec::new();
    while the_match.verdict().is_none() {
        the_match.next_round().unwrap();
        while the_match.round_verdict().is_none() {
            mash(&mut the_match, &mut dice);
        }
        judged_by_round.push(judged_pieces(the_match.tallied_games()));
    }
    let text = replay_text(&mut the_match);
    (the_match, text, judged_by_round)
}

fn judged_pieces<'a>(games: impl IntoIterator<Item = (&'a Game, &'a Tally)>) -> Vec<u64> {
    games
        .into_iter()
        .map(|(_, tally)| tally.judged_pieces)
        .collect()
}

#[test]
fn a_replay_has_the_results_that_its_match_had() {
    let (the_match, text, _) = mashed_match();
    let live = the_match.results();
    assert!(live.round_count > 1 && live.seats.iter().all(|seat| seat.totals.attack > 0));
    let mut playback = read(&text).unwrap();
    assert_eq!(playback.results(), None);
    while playback.count_step() {}
    assert_eq!(playback.results(), Some(live));
}

#[test]
fn a_replay_has_the_tallies_that_its_match_had_after_any_seeks() {
    let (_, text, judged_by_round) = mashed_match();
    let mut playback = read(&text).unwrap();
    playback.keep_tallies();
    let mut seek = |frame| {
        playback.jump_to_keyframe(frame).unwrap();
        while playback.advance(frame).unwrap().is_some() {}
        while playback.verify_step() {}
        (
            playback.round_index(),
            judged_pieces(playback.tallied_games()),
        )
    };
    // Going backwards, each round is first met in the pause after it, and then left for a keyframe.
    let mut rounds_met = Vec::new();
    for frame in (0..read(&text).unwrap().frames()).rev().step_by(100) {
        let (round, judged) = seek(frame);
        if !rounds_met.contains(&round) {
            rounds_met.push(round);
            assert!(judged.iter().all(|&count| count > 0));
            assert_eq!(judged, judged_by_round[round]);
            assert_ne!(seek(frame - 300).1, judged);
            assert_eq!(seek(frame).1, judged);
        }
    }
    assert_eq!(rounds_met.len(), judged_by_round.len());
}

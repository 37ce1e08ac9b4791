//! Boards that cheat, with hashes that are true to what they did.

use super::*;
use crate::engine::{Arrival, Button, Entry, Input};
use crate::versus::tests::terms_with_lag;

const LAG: u64 = 20;

/// A referee, and two boards that have heard nothing from it.
fn start() -> (Referee, [OwnBoard; 2]) {
    let referee = Referee::new(terms_with_lag(LAG, 2, 1, &[])).unwrap();
    let boards = [0, 1].map(|seat| OwnBoard::new(&referee, seat).unwrap());
    (referee, boards)
}

/// Runs a board for so many frames, and hands the referee all that it has sent.
fn play(referee: &mut Referee, board: &mut OwnBoard, frames: u64) {
    for _ in 0..frames {
        board.step();
    }
    for segment in board.take_segments() {
        referee.append(board.seat, &segment);
    }
}

/// Plays the logs as far as they go. A foul comes with the frames that had run before it.
fn judge(referee: &mut Referee) -> Option<(usize, Offence, u64)> {
    loop {
        match referee.advance() {
            Ok(Progress::Waiting) => return None,
            Ok(_) => {}
            Err(Foul { seat, offence }) => return Some((seat, offence, referee.the_match.frame())),
        }
    }
}

#[test]
fn an_attack_may_take_the_whole_lag_and_no_longer() {
    for is_taken in [true, false] {
        let (mut referee, [mut sender, mut target]) = start();
        // It is made before frame 4, and so leaves on that frame.
        play(&mut referee, &mut sender, 3);
        sender.input(Input::Act(Button::Extra1));
        play(&mut referee, &mut sender, 57);
        play(&mut referee, &mut target, 4 + LAG);
        assert_eq!(judge(&mut referee), None);
        if is_taken {
            target.receive_attacks(&referee);
        }
        play(&mut referee, &mut target, 8);
        let expected = (!is_taken).then_some((1, Offence::MissedAttack, 4 + LAG));
        assert_eq!(judge(&mut referee), expected);
    }
}

#[test]
fn an_attack_that_is_made_up_or_made_smaller_is_false() {
    for (rows, from, is_true) in [(4, 0, true), (3, 0, false), (4, 1, false), (4, 200, false)] {
        let (mut referee, [mut sender, mut target]) = start();
        sender.input(Input::Act(Button::Extra1));
        play(&mut referee, &mut sender, 8);
        play(&mut referee, &mut target, 4);
        target.game.apply(Entry::Receive(Arrival {
            rows,
            hole: None,
            from: Some(from),
        }));
        target.game.step();
        let steps = vec![Step::Receive { rows, from }, Step::Frames(1)];
        referee.append(1, &Segment::new(steps, &target.game, false));
        let expected = (!is_true).then_some((1, Offence::FalseAttack, 4));
        assert_eq!(judge(&mut referee), expected, "{rows} from {from}");
    }
}

#[test]
fn a_log_must_end_just_where_its_game_does() {
    let (mut referee, [mut honest, mut quitter]) = start();
    play(&mut referee, &mut honest, 8);
    play(&mut referee, &mut quitter, 4);
    referee.append(1, &Segment::new(Vec::new(), &quitter.game, true));
    assert_eq!(judge(&mut referee), Some((1, Offence::WrongEnd, 4)));

    let (mut referee, [mut honest, mut loser]) = start();
    play(&mut referee, &mut honest, 8);
    while loser.is_playing() {
        loser.input(Input::Act(Button::HardDrop));
    }
    let mut last = loser.take_segments().remove(0);
    last.is_last = false;
    referee.append(1, &last);
    // A dead board goes on, and attacks.
    let steps = vec![Step::Input(Input::Act(Button::Extra1)), Step::Frames(4)];
    referee.append(1, &Segment::new(steps, &loser.game, true));
    assert_eq!(judge(&mut referee), Some((1, Offence::WrongEnd, 0)));
    assert_eq!(referee.the_match.crossed_and_in_flight(1, 0), (0, 0));
}

#[test]
fn an_honest_board_stops_at_the_limit_on_inputs_and_one_more_is_a_flood() {
    let input = Input::Act(Button::Left);
    for is_honest in [true, false] {
        let (mut referee, [mut calm, mut hasty]) = start();
        play(&mut referee, &mut calm, 8);
        for _ in 0..2000 {
            hasty.input(input);
        }
        assert_eq!(hasty.game().log().len(), 1000);
        play(&mut referee, &mut hasty, 0);
        if !is_honest {
            let one_more = Segment::new(vec![Step::Input(input)], &hasty.game, false);
            referee.append(1, &one_more);
        }
        play(&mut referee, &mut hasty, 8);
        let expected = (!is_honest).then_some((1, Offence::Flood, 0));
        assert_eq!(judge(&mut referee), expected);
    }
}

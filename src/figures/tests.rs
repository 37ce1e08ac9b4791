//! Each figure, on games that are short enough to work out by hand.

use super::*;
use crate::engine::{Button, Setup};
use crate::game::{Game, GameResult};
use crate::ruleset::{Counter, Recipe, Spin};

/// A game with its tally. Nothing falls by itself.
struct Counted {
    game: Game,
    tally: Tally,
}

impl Counted {
    fn new(keys: &str, setup: Setup) -> Self {
        let rules = format!("extends = 'guideline'\ntiming.gravity = '0G'\n{keys}");
        let rules = Recipe::from_toml("Test", &rules).load().unwrap();
        let game = Game::start(&rules, &setup).unwrap();
        Self {
            tally: Tally::new(&game),
            game,
        }
    }

    /// A board four wide with only long pieces: a flat one clears a line, and four upright clear four.
    fn narrow(keys: &str) -> Self {
        let keys = format!("board.width = 4\nqueue.pieces = ['I']\n{keys}");
        Self::new(&keys, Setup::new(0))
    }

    fn tap(&mut self, buttons: &[Button]) {
        for &button in buttons {
            self.game.press(button);
            self.tally.observe(&self.game);
            self.game.release(button);
            self.tally.observe(&self.game);
        }
    }

    fn wait(&mut self, frames: u64) {
        for _ in 0..frames {
            self.game.step();
            self.tally.observe(&self.game);
        }
    }

    /// Waits, and then steers the piece and drops it.
    fn place(&mut self, frames: u64, buttons: &[Button]) {
        self.wait(frames);
        self.tap(buttons);
        self.tap(&[Button::HardDrop]);
    }

    /// Clears a quad on the narrow board, with a wait before each piece.
    fn quad(&mut self, frames: u64) {
        use Button::{Ccw, Cw, Left, Right};
        for buttons in [&[Ccw, Left][..], &[Ccw], &[Cw], &[Cw, Right]] {
            self.place(frames, buttons);
        }
    }
}

#[test]
fn rates_are_counts_over_the_time_or_the_pieces() {
    let mut run = Counted::narrow("");
    assert_eq!(rates::pieces_per_second(&run.game), None);
    assert_eq!(rates::keys_per_piece(&run.game), None);
    run.quad(30);
    run.tap(&[Button::Left]);
    assert_eq!(rates::pieces_per_second(&run.game), Some(2.0));
    // Four turns, two shifts and four drops. The last shift is of a piece still in play.
    assert_eq!(rates::keys_per_piece(&run.game), Some(2.5));
}

#[test]
fn attack_is_counted_by_the_minute() {
    let mut run = Counted::narrow("attack.clears = [0, 1, 2, 4]");
    run.quad(90);
    assert_eq!(rates::attack_per_minute(&run.game), Some(40.0));
}

#[test]
fn quad_rate_and_burn_follow_the_clears() {
    let mut run = Counted::narrow("");
    assert_eq!(run.tally.quad_rate(), None);
    run.place(60, &[]);
    assert_eq!((run.tally.quad_rate(), run.tally.burn), (Some(0.0), 1));
    run.quad(60);
    assert_eq!((run.tally.quad_rate(), run.tally.burn), (Some(0.8), 0));
    run.quad(60);
    assert_eq!(rates::back_to_back(&run.game), 1);
    run.place(60, &[]);
    run.place(60, &[]);
    assert_eq!((run.tally.burn, rates::combo(&run.game)), (2, 2));
    assert_eq!(rates::back_to_back(&run.game), 0);
    let expected = [
        (ClearKind::Lines(1), 3),
        (ClearKind::Lines(4), 2),
        (ClearKind::BackToBack, 1),
        (ClearKind::Perfect, 5),
    ];
    assert_eq!(run.tally.clears, expected.into());
    assert_eq!(run.tally.longest_combo, 2);
}

#[test]
fn a_spin_is_counted_once_and_not_as_a_plain_clear() {
    let board = "XXXX......\nXXX...XXXX\nXXXX.XXXXX";
    let mut run = Counted::new(
        "drops.sonic = 'move'",
        Setup::new(0).board(board).queue("T"),
    );
    run.place(0, &[Button::Cw, Button::SonicDrop, Button::Cw]);
    assert_eq!(run.game.lines(), 2);
    assert_eq!(
        run.tally.clears,
        [(ClearKind::Spin(Spin::Full, 2), 1)].into()
    );
}

#[test]
fn a_drought_is_the_pieces_since_the_longest_one_and_counts_include_the_held() {
    let mut run = Counted::new("", Setup::new(0).queue("OTIOSZ"));
    let mut droughts = Vec::new();
    for _ in 0..4 {
        droughts.extend(run.tally.drought(&run.game));
        run.place(1, &[]);
    }
    assert_eq!(droughts, [1, 2, 0, 1]);
    run.tap(&[Button::Hold]);
    let geometry = &run.game.rules().geometry;
    let mut counts = Vec::new();
    for (kind, count) in run.tally.piece_counts(&run.game) {
        counts.push(format!("{}{count}", geometry[kind].name));
    }
    counts.sort();
    assert_eq!(counts, ["I1", "J0", "L0", "O2", "S1", "T1", "Z1"]);
}

#[test]
fn a_finesse_fault_is_more_presses_than_the_place_needs() {
    use Button::{Ccw, Cw, Left, Right};
    for (buttons, faults) in [
        (&[][..], 0),
        (&[Left], 0),
        (&[Left, Right], 1),
        (&[Ccw], 0),
        (&[Cw, Cw, Cw], 1),
        // Holding left would have reached the wall in one press.
        (&[Left, Left, Left], 1),
    ] {
        let mut run = Counted::new("", Setup::new(0).queue("T"));
        run.place(1, buttons);
        let judged = (run.tally.judged_pieces, run.tally.finesse_faults);
        assert_eq!(judged, (1, faults), "{buttons:?}");
    }
}

#[test]
fn sections_go_by_the_counter_and_length_that_the_rules_give() {
    let mut run = Counted::narrow("display = { section_counter = 'pieces', section_length = 3 }");
    run.quad(60);
    run.place(30, &[]);
    let sections = run.tally.sections(&run.game).into_iter();
    let sections: Vec<_> = sections.map(|it| (it.until, it.milliseconds)).collect();
    assert_eq!(sections, [(3, 3000), (6, 1500)]);
}

#[test]
fn sections_of_time_are_so_many_seconds_long() {
    let mut run = Counted::narrow("display = { section_counter = 'time', section_length = 2 }");
    run.wait(180);
    let sections = run.tally.sections(&run.game).into_iter();
    let sections: Vec<_> = sections.map(|it| (it.until, it.milliseconds)).collect();
    assert_eq!(sections, [(2000, 2000), (4000, 1000)]);
}

#[test]
fn pace_is_in_even_intervals_however_long_the_game() {
    let mut run = Counted::narrow("");
    for frames in [30, 30, 30, 90] {
        run.place(frames, &[]);
    }
    run.wait(60);
    assert_eq!(run.tally.pace(&run.game), [1.5, 0.5]);
    run.wait(60 * 300);
    let pace = run.tally.pace(&run.game);
    assert_eq!((pace.len(), pace[0]), (304 / 8, 0.5));
}

/// The trace of a game that is played by `play`, one piece at each call, until it has ended.
fn trace_of(keys: &str, mut play: impl FnMut(&mut Counted)) -> Trace {
    let mut ended = Counted::narrow(keys);
    while ended.game.status() == crate::Status::Playing {
        play(&mut ended);
    }
    let course = Course::to_chase(&GameResult::of(&ended.game), ended.game.rules());
    let mut run = Counted::narrow(keys);
    let mut trace = Trace::new(course, &run.game);
    while run.game.status() == crate::Status::Playing {
        play(&mut run);
        trace.extend(&run.tally);
    }
    trace
}

#[test]
fn a_race_compares_times_at_the_same_lines() {
    let race = "goal.lines = 8";
    // A quad every four seconds counts as a line every second.
    let best = trace_of(race, |run| run.quad(60));
    let mut run = Counted::narrow(race);
    assert_eq!(best.split_of(&run.tally), None);
    let mut splits = Vec::new();
    for frames in [30, 120] {
        run.place(frames, &[]);
        let split = best.split_of(&run.tally).unwrap();
        splits.push((split.measure, split.difference, split.is_ahead()));
    }
    assert_eq!(
        splits,
        [(Counter::Time, -500, true), (Counter::Time, 500, false)]
    );
}

#[test]
fn a_timed_game_compares_what_ranks_it_at_the_same_time() {
    let timed = "goal.time = '10s'\ndisplay.rank = 'lines'";
    let best = trace_of(timed, |run| run.place(60, &[]));
    let mut run = Counted::narrow(timed);
    run.place(180, &[]);
    let split = best.split_of(&run.tally).unwrap();
    assert_eq!((split.measure, split.difference), (Counter::Lines, -2));
    assert!(!split.is_ahead());
}

//! A game's goal, in words such as "40 lines".

use crate::language::tr;
use crate::render::format_counter;
use crate::ruleset::Counter;

/// The value that a counter must reach, with time in milliseconds.
pub(crate) fn describe(counter: Counter, goal: i64) -> String {
    match counter {
        Counter::Lines => tr!("goal-lines", count = goal),
        Counter::Pieces => tr!("goal-pieces", count = goal),
        Counter::Level => tr!("goal-level", level = goal),
        Counter::Score => tr!("goal-score", points = format_counter(counter, goal)),
        Counter::Time => describe_time(goal),
    }
}

/// A time that is within a frame or so of whole minutes or seconds is given as those.
fn describe_time(milliseconds: i64) -> String {
    const SLACK_MILLISECONDS: i64 = 40;
    let seconds = milliseconds / 1000;
    if milliseconds % 1000 > SLACK_MILLISECONDS {
        format_counter(Counter::Time, milliseconds)
    } else if seconds % 60 == 0 && seconds > 0 {
        tr!("goal-minutes", count = seconds / 60)
    } else {
        tr!("goal-seconds", count = seconds)
    }
}

/// All of a game's goals, of which the first to be reached ends it. `None` if it has none.
pub(crate) fn describe_all(goals: &[(Counter, i64)]) -> Option<String> {
    let texts = goals.iter().map(|&(counter, goal)| describe(counter, goal));
    texts.reduce(|first, second| tr!("goal-either", first = first, second = second))
}

#[test]
fn goals_read_as_a_player_would_say_them() {
    let texts = [120_000, 60_014, 90_000, 1500].map(describe_time);
    assert_eq!(texts, ["2 minutes", "1 minute", "90 seconds", "0:01.50"]);
    let goals = [(Counter::Lines, 1), (Counter::Score, 10_000)];
    assert_eq!(describe_all(&goals).unwrap(), "1 line or 10,000 points");
}

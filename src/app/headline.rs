//! The figure that a result leads with, as text.

use crate::engine::Rank;
use crate::game::GameResult;
use crate::language::word;
use crate::render::format_counter;
use crate::ruleset::Counter;
use crate::source::printable;

/// The figure that ranks a result: its script's, or else one of its counters.
pub(super) struct Headline {
    pub label: String,
    pub value: String,
    /// Which counter it is, unless it is a script's figure.
    pub counter: Option<Counter>,
}

impl Headline {
    /// `counter` is the one by which the rules rank a game whose scripts name no figure.
    pub fn of(result: &GameResult, counter: Counter) -> Self {
        match &result.rank {
            Some(rank) => Self::of_rank(rank),
            None => Self::of_counter(result, counter),
        }
    }

    pub fn of_counter(result: &GameResult, counter: Counter) -> Self {
        Self {
            label: word("counter", counter.name()),
            value: format_counter(counter, result.counter(counter)),
            counter: Some(counter),
        }
    }

    /// The rank may come from a stored file, and so hold any characters.
    pub fn of_rank(rank: &Rank) -> Self {
        let value = match &rank.text {
            Some(text) => printable(text),
            None => format_counter(Counter::Score, rank.value),
        };
        Self {
            label: printable(&rank.label),
            value,
            counter: None,
        }
    }
}

//! The screens for choosing a replay and watching it.

mod delete;
mod game_show;
mod keys;
mod list;
mod match_show;
mod show;
mod summary;
#[cfg(test)]
mod tests;
mod transport;
mod viewer;

pub(crate) use list::ReplayList;
pub(crate) use show::{Recording, Show};
pub(crate) use viewer::Viewer;

use crate::game::GameResult;
use crate::render::format_counter;
use crate::ruleset::Counter;

/// Formats a game's score, lines and time on one line. `except` leaves out one that is shown
/// elsewhere.
pub(super) fn format_result(result: &GameResult, except: Option<Counter>) -> String {
    let to_text = |counter| {
        let value = result.counter(counter);
        match counter {
            Counter::Time => format_counter(counter, value),
            _ => super::goal::describe(counter, value),
        }
    };
    let counters = [Counter::Score, Counter::Lines, Counter::Time].into_iter();
    let figures: Vec<_> = counters
        .filter(|&counter| Some(counter) != except)
        .map(to_text)
        .collect();
    figures.join("  ·  ")
}

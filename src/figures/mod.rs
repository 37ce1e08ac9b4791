//! Figures that inform a player: rates, counts, section times and splits.
//!
//! They are worked out from a game's events, and never reach the game, its reports or its records.

mod finesse;
mod pace;
pub(crate) mod rates;
mod replay_tally;
mod sections;
mod splits;
mod tally;
#[cfg(test)]
mod tests;

pub(crate) use replay_tally::ReplayTally;
pub(crate) use splits::{Course, Split, Trace};
pub(crate) use tally::{ClearKind, Tally};

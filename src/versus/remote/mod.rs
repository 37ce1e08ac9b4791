//! A match whose seats are at different machines.
//!
//! Each machine runs its [`OwnBoard`] at once, and sends out its log in [`Segment`]s. Each also has a
//! [`Referee`], which plays all the logs together, as far as they are all known. The referee chooses
//! the targets, judges the rounds and writes the replay. It goes by nothing but the logs, so every
//! machine comes to the same result, however late they arrive.

mod own_board;
mod referee;
mod segment;
#[cfg(test)]
mod tests;

pub(crate) use own_board::OwnBoard;
pub(crate) use referee::{Foul, Offence, Progress, Referee};
pub(crate) use segment::{Segment, Step};

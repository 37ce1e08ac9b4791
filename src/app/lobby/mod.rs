//! The screens on which players meet for a match across a network, and play it.

mod form;
mod lobby_page;
mod match_page;
mod room;
#[cfg(test)]
mod tests;

pub(crate) use super::versus::recording::MatchRecording;
pub(crate) use room::Room;

use super::play::Launch;
use super::screen::{Context, Transition};
use form::Form;

/// Opens the page that offers to host the menu's selected game, if it can be played, or to join.
pub(super) fn open(selected: Option<Launch>, context: &mut Context) -> Transition {
    Transition::Open(Box::new(Form::new(selected, context)))
}

//! The screens on which players meet for a match across a network.

use super::play::Launch;
use super::screen::{Context, Transition};

/// Opens the page that offers to host the menu's selected game, if it can be played, or to join.
pub(super) fn open(_selected: Option<Launch>, _context: &mut Context) -> Transition {
    Transition::Stay
}

//! Says why a game was lost.

use crate::engine::Loss;
use crate::language::word;

/// The reason in the player's language, or in a script's own words.
pub(crate) fn loss_text(loss: &Loss) -> String {
    match loss {
        Loss::Script(reason) => reason.to_string(),
        _ => word("loss", loss.name()),
    }
}

//! The words of rulesets and scripts, as the player should read them.

use super::screen::Context;
use crate::game::View;
use crate::ruleset::Ruleset;
use crate::source::Error;

/// A name, description or label that these rules or their scripts give, in the player's language.
pub(crate) fn translate(text: &str, _rules: &Ruleset, _context: &Context) -> String {
    text.to_owned()
}

/// A game's name or label in the player's language, where only the text is at hand, as in a record.
pub(crate) fn translate_stored(text: &str, _context: &Context) -> String {
    text.to_owned()
}

/// Puts every text in a view into the player's language, and names the keys in its prompts.
pub(crate) fn translate_view(_view: &mut View, _rules: &Ruleset, _context: &Context) {}

/// One plain sentence that tells a player why these rules could not be played.
pub(crate) fn plain_sentence(error: &Error) -> String {
    error.message().to_owned()
}

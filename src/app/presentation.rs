//! Turns a game's view into what this player has chosen to see.

use super::screen::Context;
use super::wording;
use crate::game::View;
use crate::ruleset::Ruleset;

/// The view in the player's language, and without what their settings hide.
pub(crate) fn for_player(mut view: View, rules: &Ruleset, context: &Context) -> View {
    if !context.settings.ghost {
        view.ghost = None;
    }
    wording::translate_view(&mut view, rules, context);
    view
}

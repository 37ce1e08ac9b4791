//! Turns a game's view into what this player has chosen to see.

use super::screen::Context;
use super::store::Profile;
use super::wording;
use crate::game::{Tile, View};
use crate::ruleset::{Palette, Ruleset};

/// The view in the colours of its level and the player's language, without what their settings hide.
pub(crate) fn for_player(view: View, rules: &Ruleset, context: &Context) -> View {
    for_profile(view, rules, Profile::Alone, context)
}

/// Like [`for_player`], with this profile's keys in its prompts.
pub(crate) fn for_profile(
    mut view: View,
    rules: &Ruleset,
    profile: Profile,
    context: &Context,
) -> View {
    if !context.settings.ghost {
        view.ghost = None;
    }
    apply_palette(&mut view, rules);
    wording::translate_view(&mut view, rules, profile, context);
    view
}

/// Gives the cells their colours at this level, if the rules have palettes.
pub(crate) fn apply_palette(view: &mut View, rules: &Ruleset) {
    let Some(palette) = rules.tuning.display.palette_at(view.level) else {
        return;
    };
    recolor(&mut view.stack, palette);
    for piece in view
        .piece
        .iter_mut()
        .chain(&mut view.hold)
        .chain(&mut view.queue)
    {
        recolor(&mut piece.tiles, palette);
    }
}

/// A tile that a script has made plain keeps the script's colour.
pub(super) fn recolor(tiles: &mut [Tile], palette: &Palette) {
    for tile in tiles.iter_mut().filter(|tile| !tile.plain) {
        tile.color = palette.color_of(tile.letter).unwrap_or(tile.color);
    }
}

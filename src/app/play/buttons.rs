//! Which buttons do anything under a game's rules.

use crate::engine::Button;
use crate::game::Game;
use crate::ruleset::DropRule;

/// Whether a button does something under the game's rules. An extra button counts if a script names
/// it.
pub(crate) fn has_effect(button: Button, game: &Game) -> bool {
    let tuning = game.world.tuning();
    match button {
        Button::SoftDrop => tuning.drops.soft != DropRule::Off,
        Button::HardDrop => tuning.drops.hard != DropRule::Off,
        Button::SonicDrop => tuning.drops.sonic != DropRule::Off,
        Button::Half => tuning.rotation.half_turn,
        Button::Hold => tuning.hold.enabled,
        Button::Extra1 | Button::Extra2 => is_named_by_script(button, game),
        _ => true,
    }
}

/// Whether a button surely does nothing: the rules have it off, and no script could be reading it.
pub(super) fn is_disabled(button: Button, game: &Game) -> bool {
    !has_effect(button, game) && !is_named_by_script(button, game)
}

fn is_named_by_script(button: Button, game: &Game) -> bool {
    // The other buttons' names are also ordinary words and numbers.
    let name = match button {
        Button::Extra1 | Button::Extra2 => button.name().to_owned(),
        _ => format!("\"{}\"", button.name()),
    };
    let mut scripts = game.rules().scripts().iter();
    scripts.any(|script| script.text.contains(&name))
}

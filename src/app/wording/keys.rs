//! Puts the player's own keys into the prompts and descriptions that authors write.

use crate::app::store::{Action, Profile, Settings};
use crate::engine::Button;

/// What opens `[key:hold]`, which stands for the key of any action.
const MARK: &str = "[key:";
/// The two buttons that exist only for scripts mean nothing to a player, so their plain names stand
/// for their keys too.
const EXTRA_BUTTONS: [(&str, Button); 2] =
    [("Extra 1", Button::Extra1), ("Extra 2", Button::Extra2)];

/// What to press for an action: its first key, or else its first gamepad button. One that has
/// neither goes by its name in the settings.
pub(crate) fn key_label(action: Action, profile: Profile, settings: &Settings) -> String {
    let labels = [
        settings.keys_of(profile).labels(action, 1),
        settings.gamepad.labels(action, 1),
    ];
    let bound = labels.into_iter().find(|label| !label.is_empty());
    bound.unwrap_or_else(|| action.label())
}

/// Replaces each mention of a key with the one that the player has bound.
pub(super) fn name_keys(text: &mut String, profile: Profile, settings: &Settings) {
    if !text.contains(MARK) && !text.contains("Extra ") {
        return;
    }
    let mut named = String::new();
    let mut rest = text.as_str();
    while let Some(character) = rest.chars().next() {
        if let Some((action, after)) = split_key(rest) {
            named += &key_label(action, profile, settings);
            rest = after;
        } else {
            named.push(character);
            rest = &rest[character.len_utf8()..];
        }
    }
    *text = named;
}

/// Whether a text is the mention of a key, and no more.
pub(super) fn is_key(text: &str) -> bool {
    matches!(split_key(text), Some((_, "")))
}

/// The action whose key a text starts by mentioning, and the rest of the text.
fn split_key(text: &str) -> Option<(Action, &str)> {
    if let Some(marked) = text.strip_prefix(MARK) {
        return Action::all().find_map(|action| {
            let after = marked.strip_prefix(action.name())?.strip_prefix(']')?;
            Some((action, after))
        });
    }
    EXTRA_BUTTONS.into_iter().find_map(|(name, button)| {
        let after = text.strip_prefix(name)?;
        // "Extra 100" and "Extra 2x" are about something else.
        let goes_on = after.starts_with(|c: char| c.is_ascii_alphanumeric());
        (!goes_on).then_some((Action::Game(button), after))
    })
}

//! The words of rulesets and scripts, as the player should read them.

mod errors;
mod keys;
mod phrasebook;
#[cfg(test)]
pub(super) mod tests;

pub(crate) use errors::plain_sentence;
pub(crate) use keys::key_label;
use phrasebook::Phrasebook;
pub(crate) use phrasebook::read_library;

use super::screen::Context;
use super::store::Profile;
use crate::engine::Loss;
use crate::game::View;
use crate::language::tr;
use crate::ruleset::Ruleset;

/// A name, description or label that these rules or their scripts give, in the player's language
/// and with their keys.
pub(crate) fn translate(text: &str, rules: &Ruleset, context: &Context) -> String {
    reword_with(Some(rules), context, text)
}

/// A game's name or label in the player's language, where only the text is at hand, as in a record.
pub(crate) fn translate_stored(text: &str, context: &Context) -> String {
    reword_with(None, context, text)
}

fn reword_with(rules: Option<&Ruleset>, context: &Context, text: &str) -> String {
    let library = phrasebook::library_translations(Some(&context.library));
    let mut text = text.to_owned();
    reword(
        &mut text,
        &Phrasebook::new(rules, &library),
        Profile::Alone,
        context,
    );
    text
}

/// Puts every text in a view into the player's language, and names a profile's keys in its prompts.
/// The scripts' notices join their banners.
pub(crate) fn translate_view(
    view: &mut View,
    rules: &Ruleset,
    profile: Profile,
    context: &Context,
) {
    let library = phrasebook::library_translations(Some(&context.library));
    let phrasebook = Phrasebook::new(Some(rules), &library);
    let reword = |text: &mut String| reword(text, &phrasebook, profile, context);

    reword(&mut view.name);
    let hud = &mut view.hud;
    hud.banners.extend_from_slice(&hud.notices);
    for banner in &mut hud.banners {
        reword(banner);
    }
    for (label, value) in &mut hud.stats {
        reword(label);
        reword(value);
    }
    for meter in &mut hud.meters {
        reword(&mut meter.label);
    }
    for cell in hud.cells.values_mut() {
        reword(&mut cell.text);
    }
    if let Some(rank) = &mut view.rank {
        reword(&mut rank.label);
        if let Some(text) = &mut rank.text {
            reword(text);
        }
    }
    if let Some(Loss::Script(reason)) = &mut view.loss {
        let mut text = reason.to_string();
        reword(&mut text);
        *reason = text.into();
    }
}

fn reword(text: &mut String, phrasebook: &Phrasebook, profile: Profile, context: &Context) {
    if let Some(translation) = phrasebook.translate(text) {
        *text = translation;
    }
    keys::name_keys(text, profile, &context.settings);
}

pub(crate) fn on_or_off(is_on: bool) -> String {
    if is_on {
        tr!("common-on")
    } else {
        tr!("common-off")
    }
}

//! Finds the languages on offer, built in or in the user's folder, and loads the one that is wanted.

use std::path::{Path, PathBuf};

use fluent_bundle::FluentResource;
use fluent_langneg::{NegotiationStrategy, negotiate_languages};
use unic_langid::LanguageIdentifier;

use super::Language;
use super::built_in::BUILT_IN;
use crate::source::{
    Error, Fault, LookAlike, MAX_RULES_MIB, Source, file_stems, find_with_extension,
    with_deep_stack,
};

const EXTENSION: &str = "ftl";
/// The most opening brackets in a file. Fluent's parser can call itself for each, and has no limit
/// of its own.
const MAX_BRACKETS: usize = 2000;

/// A language that can be loaded.
#[derive(Clone, Debug)]
pub(crate) struct Offer {
    pub tag: LanguageIdentifier,
    /// The user's file, if there is one. Its messages replace the built-in ones of the same tag.
    file: Option<PathBuf>,
}

impl AsRef<LanguageIdentifier> for Offer {
    fn as_ref(&self) -> &LanguageIdentifier {
        &self.tag
    }
}

impl PartialEq for Offer {
    fn eq(&self, other: &Self) -> bool {
        self.tag == other.tag
    }
}

impl Offer {
    /// The built-in languages, and then each `languages/TAG.ftl` in the user's folder.
    pub fn all(user_folder: Option<&Path>) -> Vec<Self> {
        let built_in_tags = BUILT_IN.iter().filter_map(|(tag, _)| tag.parse().ok());
        let mut offers: Vec<_> = built_in_tags.map(|tag| Self { tag, file: None }).collect();
        let Some(folder) = user_folder.map(|folder| folder.join("languages")) else {
            return offers;
        };
        let mut stems = file_stems(&folder, EXTENSION);
        stems.sort();
        for stem in stems {
            let Ok(tag) = stem.parse() else {
                continue;
            };
            let file = find_with_extension(&folder, &stem, EXTENSION);
            let offer = Self { tag, file };
            match offers.iter_mut().find(|other| **other == offer) {
                Some(other) => *other = offer,
                None => offers.push(offer),
            }
        }
        offers
    }

    /// The offer that best serves the first of the `wanted` tags that any serves, as `zh-CN` does
    /// `zh`.
    pub fn best<'a>(offers: &'a [Self], wanted: &[String]) -> Option<&'a Self> {
        let wanted: Vec<LanguageIdentifier> = wanted
            .iter()
            .filter_map(|tag| tag.trim().parse().ok())
            .collect();
        let served = negotiate_languages(&wanted, offers, None, NegotiationStrategy::Lookup);
        served.first().copied()
    }

    /// The offer for a tag that the player has written.
    pub fn named<'a>(offers: &'a [Self], tag: &str) -> Result<&'a Self, Fault> {
        let tags = offers.iter().map(|offer| offer.tag.to_string());
        Self::best(offers, &[tag.to_owned()]).ok_or_else(|| Fault::unknown("language", tag, tags))
    }

    pub fn load(&self) -> Result<Language, Error> {
        let mut language = Language::built_in(&self.tag.to_string())
            .unwrap_or_else(|| Language::empty(self.tag.clone()));
        if let Some(path) = &self.file {
            let resource = parse(&Source::read(path, MAX_RULES_MIB)?)?;
            language.bundle.add_resource_overriding(resource);
        }
        Ok(language)
    }
}

/// Reads a user's Fluent file.
fn parse(file: &Source) -> Result<FluentResource, Error> {
    if let Some((offset, _)) = file.text.match_indices(['{', '(']).nth(MAX_BRACKETS) {
        let message = format!("the file has more brackets than the limit of {MAX_BRACKETS}");
        return Err(Error::new(message).at(file, offset..offset + 1));
    }
    let resource = with_deep_stack(|| FluentResource::try_new(file.text.to_string()));
    resource.map_err(|(_, errors)| {
        let first = &errors[0];
        match LookAlike::at(&file.text, first.pos.start) {
            Some(look_alike) => look_alike.to_error(file),
            None => Error::new(first.kind.to_string())
                .at(file, first.pos.clone())
                .help("a message is `id = text`, from the very start of its line"),
        }
    })
}

#[test]
fn a_language_is_found_as_each_system_spells_it() {
    let offers = Offer::all(None);
    for (tags, expected) in [
        ("zh-CN", "zh-CN"),
        ("zh-Hans-CN", "zh-CN"),
        ("zh-Hans-US en-US", "zh-CN"),
        ("zh-Hans", "zh-CN"),
        ("en-CN zh-Hans-CN", "en"),
        ("C en-GB", "en"),
    ] {
        let wanted: Vec<_> = tags.split(' ').map(String::from).collect();
        let best = Offer::best(&offers, &wanted).map(|offer| offer.tag.to_string());
        assert_eq!(best.as_deref(), Some(expected), "{tags}");
    }
}

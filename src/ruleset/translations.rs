//! `[translations.TAG]`: a file's names, descriptions and labels in other languages.
//!
//! They lie beside the rules and never among them, so no hash, report or script can see them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use fluent_langneg::NegotiationStrategy;
use fluent_langneg::negotiate::filter_matches;
use unic_langid::LanguageIdentifier;

use super::template::Template;
use crate::source::{Error, Fault, Source, TomlPath, Within, decode, printable};

/// How many phrases with blanks one file may have for one language. Each is tried on every text
/// that is drawn.
const MAX_PATTERNS: usize = 200;
/// How many languages one file may have. Each is compared with all the others as it is added.
const MAX_LANGUAGES: usize = 100;

/// The value of `translations`: for each language's tag, each phrase's translation.
pub(super) type TranslationKeys = BTreeMap<String, BTreeMap<String, String>>;

/// Phrases in any number of languages.
#[derive(Clone, Debug, Default)]
pub(crate) struct Translations {
    languages: Vec<Phrases>,
}

/// The phrases of one language.
#[derive(Clone, Debug)]
pub(crate) struct Phrases {
    language: LanguageIdentifier,
    exact: HashMap<String, String>,
    /// The one with the most fixed text comes first.
    patterns: Vec<Pattern>,
}

/// A phrase with blanks, such as `Stage {n}`, and its translation.
#[derive(Clone, Debug)]
struct Pattern {
    original: Template,
    translation: Template,
}

impl Translations {
    /// Reads those of one file, without what it extends.
    pub fn of(file: &Source) -> Result<Self, Error> {
        let Some(keys) = file.table()?.remove("translations") else {
            return Ok(Self::default());
        };
        let translations = decode(keys).and_then(Self::new).within("translations");
        translations.map_err(|fault| TomlPath::from(file.clone()).locate(fault))
    }

    pub(super) fn new(keys: TranslationKeys) -> Result<Self, Fault> {
        if keys.len() > MAX_LANGUAGES {
            let count = keys.len();
            let message = format!("{count} languages are over the limit of {MAX_LANGUAGES}");
            return Err(Fault::new(message).in_key());
        }
        let mut translations = Self::default();
        for (tag, entries) in keys {
            translations.add(Phrases::new(&tag, entries).within(tag)?);
        }
        Ok(translations)
    }

    /// Adds others, which win where both have a phrase.
    pub fn extend(&mut self, later: Self) {
        for phrases in later.languages {
            self.add(phrases);
        }
    }

    fn add(&mut self, later: Phrases) {
        let mut languages = self.languages.iter_mut();
        match languages.find(|known| known.language == later.language) {
            Some(known) => known.extend(later),
            None => self.languages.push(later),
        }
    }

    /// The phrases that serve a reader of this language, the closest first: `zh-CN`, then `zh`.
    pub fn for_language(&self, language: &LanguageIdentifier) -> Vec<&Phrases> {
        let wanted = std::slice::from_ref(language);
        filter_matches(wanted, &self.languages, NegotiationStrategy::Filtering)
    }
}

impl AsRef<LanguageIdentifier> for Phrases {
    fn as_ref(&self) -> &LanguageIdentifier {
        &self.language
    }
}

impl Phrases {
    fn new(tag: &str, entries: BTreeMap<String, String>) -> Result<Self, Fault> {
        let mut phrases = Self {
            language: parse_tag(tag)?,
            exact: HashMap::new(),
            patterns: Vec::new(),
        };
        for (original, translation) in entries {
            phrases.insert(&original, &translation).within(original)?;
        }
        phrases.sort_patterns();
        Ok(phrases)
    }

    /// Adds a phrase. One whose translation is blank has yet to be translated, and is left out.
    fn insert(&mut self, original: &str, translation: &str) -> Result<(), Fault> {
        let original = printable(original.trim());
        let translation = printable(translation.trim());
        if translation.is_empty() {
            return Ok(());
        }
        let pattern = Pattern {
            original: Template::parse(&original),
            translation: Template::parse(&translation),
        };
        pattern.original.check_can_match().map_err(Fault::in_key)?;
        pattern.translation.check_is_filled_by(&pattern.original)?;
        if !pattern.original.has_blanks() {
            self.exact.insert(original, translation);
        } else if self.patterns.len() < MAX_PATTERNS {
            self.patterns.push(pattern);
        } else {
            let message = format!("more phrases have blanks than the limit of {MAX_PATTERNS}");
            return Err(Fault::new(message).in_key());
        }
        Ok(())
    }

    fn extend(&mut self, later: Self) {
        self.exact.extend(later.exact);
        self.patterns.splice(..0, later.patterns);
        self.sort_patterns();
    }

    fn sort_patterns(&mut self) {
        self.patterns
            .sort_by_key(|pattern| Reverse(pattern.original.fixed_len()));
    }

    /// The translation of a phrase that has no blanks.
    pub fn exact(&self, text: &str) -> Option<&str> {
        self.exact.get(text).map(String::as_str)
    }

    /// The translation of a text by a phrase with blanks. `carry_over` turns what stands in a blank
    /// into what should stand there in the translation, or refuses it.
    pub fn by_pattern(
        &self,
        text: &str,
        carry_over: &dyn Fn(&str) -> Option<String>,
    ) -> Option<String> {
        self.patterns.iter().find_map(|pattern| {
            let mut values = Vec::new();
            for (name, value) in pattern.original.values_in(text)? {
                values.push((name, carry_over(value)?));
            }
            Some(pattern.translation.fill(&values))
        })
    }
}

/// Reads a language's tag. A word such as `Chinese` has the form of one, but names no language.
fn parse_tag(tag: &str) -> Result<LanguageIdentifier, Fault> {
    let is_short = |tag: &LanguageIdentifier| tag.language.as_str().len() <= 3;
    tag.parse().ok().filter(is_short).ok_or_else(|| {
        Fault::new(format!("`{tag}` is not a language's tag"))
            .help("write one such as `zh`, `fr` or `pt-BR`")
            .in_key()
    })
}

//! Finds a text's translation: among the phrases of its own rules, and then those of every file
//! that the menu lists. So the rules of a replay, a record or a host need carry none.

use std::cell::RefCell;
use std::rc::Rc;

use crate::language::Language;
use crate::ruleset::{Phrases, Ruleset, Translations};
use crate::source::{FileKind, Library, Origin};

/// What stands between the names of a ruleset, its parts and its mode.
const NAME_SEPARATOR: &str = " / ";

thread_local! {
    /// The library that was last asked for, and the translations in its files.
    static LAST_READ: RefCell<Option<(Library, Rc<Translations>)>> = const { RefCell::new(None) };
}

/// The translations in a library's files, which are read only once. With no library, those that
/// were last read will do.
pub(super) fn library_translations(library: Option<&Library>) -> Rc<Translations> {
    let known = LAST_READ.with_borrow(|last_read| {
        let (last, translations) = last_read.as_ref()?;
        let is_wanted = library.is_none_or(|library| library.user == last.user);
        is_wanted.then(|| translations.clone())
    });
    known.unwrap_or_else(|| read_library(library.unwrap_or(&Library::default())))
}

/// Reads the translations in a library's files anew. A broken file gives none, and the built-ins
/// have the last word on their own phrases.
pub(crate) fn read_library(library: &Library) -> Rc<Translations> {
    let mut translations = Translations::default();
    for (library, is_built_in) in [(library, false), (&Library::default(), true)] {
        for kind in [FileKind::Part, FileKind::Mode, FileKind::Ruleset] {
            for id in library.list(kind) {
                if let Ok(file) = library.find_listed(kind, &id)
                    && (file.origin == Origin::BuiltIn) == is_built_in
                {
                    translations.extend(Translations::of(&file).unwrap_or_default());
                }
            }
        }
    }
    let translations = Rc::new(translations);
    LAST_READ.set(Some((library.clone(), translations.clone())));
    translations
}

/// The phrases that serve the current language, in the order in which they are tried.
pub(super) struct Phrasebook<'a>(Vec<&'a Phrases>);

impl<'a> Phrasebook<'a> {
    pub fn new(rules: Option<&'a Ruleset>, library: &'a Translations) -> Self {
        let language = &Language::current().tag;
        let sources = rules
            .map(Ruleset::translations)
            .into_iter()
            .chain([library]);
        Self(sources.flat_map(|it| it.for_language(language)).collect())
    }

    /// The translation of a text, or of the names in a composed one, if there is any.
    pub fn translate(&self, text: &str) -> Option<String> {
        let carry_over = |value: &str| {
            let translation = self.exact(value).or(is_value(value).then_some(value));
            translation.map(str::to_owned)
        };
        let phrase = self.0.iter().find_map(|phrases| {
            let exact = phrases.exact(text).map(str::to_owned);
            exact.or_else(|| phrases.by_pattern(text, &carry_over))
        });
        phrase.or_else(|| self.translate_names(text))
    }

    fn translate_names(&self, text: &str) -> Option<String> {
        let names = text.split(NAME_SEPARATOR);
        names.clone().find_map(|name| self.exact(name))?;
        let names: Vec<_> = names.map(|name| self.exact(name).unwrap_or(name)).collect();
        Some(names.join(NAME_SEPARATOR))
    }

    fn exact(&self, text: &str) -> Option<&'a str> {
        self.0.iter().find_map(|phrases| phrases.exact(text))
    }
}

/// Whether a text reads the same in any language, as a number, a duration, a grade or a key does.
/// Only such a text fills a blank untranslated: `{score} by {time}` was not meant for "Stand by me".
fn is_value(text: &str) -> bool {
    let is_measure = text.starts_with(|c: char| c.is_ascii_digit()) && !text.contains(' ');
    is_measure || !text.contains(char::is_lowercase) || super::keys::is_key(text)
}

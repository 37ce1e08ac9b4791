//! The words that players see, from Fluent files.
//!
//! Each thread has a current language, which is English until another is installed. Only the window
//! installs one, so reports, commands and the library's pictures never depend on it.

mod built_in;
mod choice;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::rc::Rc;

pub(crate) use choice::Offer;
use fluent_bundle::{FluentArgs, FluentBundle, FluentResource, FluentValue};
use unic_langid::LanguageIdentifier;

use crate::source::printable;

thread_local! {
    static ENGLISH: Rc<Language> = Rc::new(Language::english());
    static CURRENT: RefCell<Rc<Language>> = RefCell::new(ENGLISH.with(Rc::clone));
}

/// The messages of one language.
pub(crate) struct Language {
    pub tag: LanguageIdentifier,
    bundle: FluentBundle<FluentResource>,
}

impl Language {
    /// A language with no messages of its own.
    fn empty(tag: LanguageIdentifier) -> Self {
        let mut bundle = FluentBundle::new(vec![tag.clone()]);
        // Text is only drawn from left to right, and the marks would show as boxes.
        bundle.set_use_isolating(false);
        Self { tag, bundle }
    }

    /// What the language calls itself, or else its tag.
    pub fn name(&self) -> String {
        self.format("language-name", &FluentArgs::new())
            .unwrap_or_else(|| self.tag.to_string())
    }

    /// The language of this thread.
    pub fn current() -> Rc<Self> {
        CURRENT.with_borrow(Rc::clone)
    }

    /// Makes it the language of this thread.
    pub fn install(self) {
        CURRENT.set(Rc::new(self));
    }

    /// A message, unless this language lacks it or it names an argument that is not given. Its
    /// text may be a user's, so any control characters are escaped.
    fn format(&self, id: &str, arguments: &FluentArgs) -> Option<String> {
        let pattern = self.bundle.get_message(id)?.value()?;
        let mut errors = Vec::new();
        let text = self
            .bundle
            .format_pattern(pattern, Some(arguments), &mut errors);
        errors.is_empty().then(|| printable(&text))
    }
}

/// A value for a message's `{ $name }`. A whole number can also choose a plural form.
pub(crate) trait Argument {
    fn to_fluent(&self) -> FluentValue<'_>;
}

impl Argument for str {
    fn to_fluent(&self) -> FluentValue<'_> {
        self.into()
    }
}

impl Argument for String {
    fn to_fluent(&self) -> FluentValue<'_> {
        self.as_str().into()
    }
}

impl<T: Argument + ?Sized> Argument for &T {
    fn to_fluent(&self) -> FluentValue<'_> {
        T::to_fluent(self)
    }
}

macro_rules! number_arguments {
    ($($type:ty),+) => {$(
        impl Argument for $type {
            fn to_fluent(&self) -> FluentValue<'_> {
                (*self).into()
            }
        }
    )+};
}
number_arguments!(u8, i32, u32, i64, u64, usize);

/// A message in the current language, or in English if that lacks it. [`tr!`] calls this.
pub(crate) fn message(id: &str, arguments: &[(&str, &dyn Argument)]) -> String {
    let arguments: FluentArgs = arguments
        .iter()
        .map(|&(name, value)| (name, value.to_fluent()))
        .collect();
    let text = Language::current()
        .format(id, &arguments)
        .or_else(|| ENGLISH.with(|english| english.format(id, &arguments)));
    debug_assert!(text.is_some(), "`{id}` is missing, or lacks an argument");
    text.unwrap_or_else(|| id.to_owned())
}

/// The message `FAMILY-NAME`, for one of a set of things that have names, as in
/// `word("counter", counter.name())`.
pub(crate) fn word(family: &str, name: &str) -> String {
    message(&format!("{family}-{name}"), &[])
}

/// A message in the current language, as in `tr!("goal-lines", count = 40)`.
macro_rules! tr {
    ($id:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::language::message($id, &[$((stringify!($name), &$value)),*])
    };
}
pub(crate) use tr;

//! The languages that are embedded in the binary.

use fluent_bundle::FluentResource;

use super::Language;

pub(super) const ENGLISH_TEXT: &str = include_str!("en.ftl");
const CHINESE_TEXT: &str = include_str!("zh-CN.ftl");

/// Each language's tag and Fluent text.
pub(super) const BUILT_IN: [(&str, &str); 2] = [("en", ENGLISH_TEXT), ("zh-CN", CHINESE_TEXT)];

impl Language {
    pub fn english() -> Self {
        Self::built_in("en").expect("English is built in")
    }

    /// The built-in language with exactly this tag.
    pub fn built_in(tag: &str) -> Option<Self> {
        let (tag, text) = BUILT_IN.into_iter().find(|(other, _)| *other == tag)?;
        let tag = tag.parse().expect("a built-in tag is valid");
        let resource = FluentResource::try_new(text.to_owned());
        let resource = resource.unwrap_or_else(|(_, errors)| panic!("{tag}: {errors:?}"));
        let mut language = Self::empty(tag);
        language.bundle.add_resource_overriding(resource);
        Some(language)
    }
}

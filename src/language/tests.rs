//! The code and every built-in language agree on the messages.

use std::collections::{BTreeMap, BTreeSet};

use fluent_syntax::ast::{Entry, Resource};

use super::built_in::{BUILT_IN, ENGLISH_TEXT};
use super::*;

/// Each message's id, with the names of the arguments that it shows or selects by.
fn messages(text: &str) -> BTreeMap<String, BTreeSet<String>> {
    let mut messages = BTreeMap::new();
    for entry in fluent_syntax::parser::parse_runtime(text).unwrap().body {
        let Entry::Message(message) = &entry else {
            continue;
        };
        let id = message.id.name.to_owned();
        let written = fluent_syntax::serializer::serialize(&Resource { body: vec![entry] });
        let arguments = written.split('$').skip(1).map(leading_name).collect();
        assert!(!messages.contains_key(&id), "`{id}` is given twice");
        messages.insert(id, arguments);
    }
    messages
}

fn leading_name(text: &str) -> String {
    let is_in_name = |c: &char| c.is_ascii_alphanumeric() || "-_".contains(*c);
    text.chars().take_while(is_in_name).collect()
}

/// The string that each call of a function or macro in `src/` has as its first argument.
fn first_arguments(call: &str) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    let pattern = concat!(env!("CARGO_MANIFEST_DIR"), "/src/**/*.rs");
    for path in glob::glob(pattern).unwrap().flatten() {
        if path.parent().unwrap().ends_with("src/language") {
            continue;
        }
        let code = std::fs::read_to_string(path).unwrap();
        for (start, _) in code.match_indices(call) {
            let ends_longer_name = code[..start].ends_with(|c: char| c.is_alphabetic() || c == '_');
            if !ends_longer_name
                && let Some(string) = code[start + call.len()..].trim_start().strip_prefix('"')
            {
                found.insert(leading_name(string));
            }
        }
    }
    found
}

#[test]
fn every_message_is_translated_with_the_same_arguments() {
    let english = messages(ENGLISH_TEXT);
    for (tag, text) in BUILT_IN {
        let translated = messages(text);
        for (id, arguments) in &english {
            assert_eq!(translated.get(id), Some(arguments), "`{id}` in {tag}");
        }
        for id in translated.keys() {
            assert!(english.contains_key(id), "only {tag} has `{id}`");
        }
    }
}

#[test]
fn the_code_asks_only_for_messages_that_exist() {
    let english = messages(ENGLISH_TEXT);
    for id in first_arguments("tr!(") {
        assert!(english.contains_key(&id), "there is no message `{id}`");
    }
}

#[test]
fn each_thread_has_its_own_language() {
    Language::built_in("zh-CN").unwrap().install();
    assert_eq!(tr!("common-back"), "返回");
    let elsewhere = std::thread::spawn(|| word("counter", "lines"));
    assert_eq!(elsewhere.join().unwrap(), "Lines");
}

#[test]
fn every_message_is_used() {
    let asked = first_arguments("tr!(");
    let families = first_arguments("word(");
    let mut unused = messages(ENGLISH_TEXT);
    unused.retain(|id, _| {
        let is_in_family = |family| id.starts_with(&format!("{family}-"));
        !asked.contains(id) && !families.iter().any(is_in_family) && id != "language-name"
    });
    assert_eq!(Vec::from_iter(unused.keys()), [""; 0]);
}

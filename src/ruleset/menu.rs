//! `[menu]`: how the menu offers a file, and how its description follows the rules.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Deserialize;
use toml::{Table, Value};

use super::layers::Layers;
use super::merge::{lookup, merge};
use super::number::Count;
use super::{Ruleset, Title};
use crate::source::{Fault, Source, printable};

/// How the menu offers this file. None of it is inherited, or changes how a game plays.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub(crate) struct MenuKeys {
    /// The heading that it is listed under. Without it, the file comes last.
    pub group: Option<String>,
    /// Its place in the list, the least first. A group stands where its first member would.
    pub order: Option<Count>,
    /// Words of `about`, each with the key that they quote, as in `{ "40" = "goal.lines" }`. When
    /// that key is changed, its value takes their place.
    pub follows: BTreeMap<String, String>,
    /// The description of the game without its goal. With it, the menu offers to play for ever.
    pub endless: Option<String>,
    /// Whether the menu offers to keep lines from raising the level.
    pub fixed_level: bool,
}

impl Title {
    /// Its description, with the values that `layers` have once they are `merged`. It is empty if
    /// it quotes a key that has since been removed.
    pub(super) fn description(&self, layers: &Layers, merged: &Table) -> String {
        let goal = merged.get("goal").and_then(Value::as_table);
        let written = match &self.menu.endless {
            Some(endless) if goal.is_none_or(Table::is_empty) => printable(endless.trim()),
            _ => self.about.clone(),
        };
        if self.menu.follows.is_empty() {
            return written;
        }
        let as_described = keys_up_to(layers, &self.file);
        let mut changes = Vec::new();
        for (words, key) in &self.menu.follows {
            let path: Vec<_> = key.split('.').collect();
            let value = lookup(merged, &path);
            if value != lookup(&as_described, &path)
                && let Some(start) = find_words(&written, words)
            {
                let Some(value) = value else {
                    return String::new();
                };
                changes.push((start..start + words.len(), quote(value, words)));
            }
        }
        replace_ranges(&written, changes)
    }
}

/// A text with other texts in place of some ranges. Of two that overlap, the first is replaced.
fn replace_ranges(text: &str, mut changes: Vec<(Range<usize>, String)>) -> String {
    changes.sort_by_key(|(range, _)| range.start);
    let mut changed = String::new();
    let mut copied_to = 0;
    for (range, replacement) in changes {
        if let Some(between) = text.get(copied_to..range.start) {
            changed += between;
            changed += &replacement;
            copied_to = range.end;
        }
    }
    changed + &text[copied_to..]
}

/// The keys as they stood when this file had been applied.
fn keys_up_to(layers: &Layers, file: &Source) -> Table {
    let mut keys = Table::new();
    for layer in &layers.layers {
        merge(&mut keys, &layer.table);
        if layer.place.source.is_same_file(file) {
            break;
        }
    }
    keys
}

impl Ruleset {
    /// Warns of each entry of a file's `menu.follows` that could never act.
    pub(super) fn idle_follows(&self, title: &Title) -> Vec<Fault> {
        let mut faults = Vec::new();
        for (words, key) in &title.menu.follows {
            let fault = if find_words(&title.about, words).is_none() {
                Fault::new(format!("`about` does not have the words `{words}`")).in_key()
            } else if let Err(fault) = self.check_quoted_key(key) {
                fault
            } else {
                continue;
            };
            faults.push(fault.within(words).within("follows").within("menu"));
        }
        faults
    }

    /// Checks that a dotted key is one of the rules', or may be a param of one of their scripts.
    fn check_quoted_key(&self, key: &str) -> Result<(), Fault> {
        let ["params", script, param] = key.split('.').collect::<Vec<_>>()[..] else {
            return self.value(key).map(drop);
        };
        let has_param = |source: &Source| source.stem() == script && source.text.contains(param);
        if !self.scripts().iter().any(has_param) {
            return Err(Fault::new(format!("no script has the param `{key}`")));
        }
        Ok(())
    }
}

/// Where `words` first stand in `text` other than inside a longer word or number.
fn find_words(text: &str, words: &str) -> Option<usize> {
    let joins = |c: char| c.is_ascii_alphanumeric();
    let stands_alone = |&start: &usize| {
        !text[..start].ends_with(joins) && !text[start + words.len()..].starts_with(joins)
    };
    let mut starts = text.match_indices(words).map(|(start, _)| start);
    starts.find(stands_alone).filter(|_| !words.is_empty())
}

/// A value as a description gives it in place of `words`. If those name a button, so does it.
fn quote(value: &Value, words: &str) -> String {
    let text = value.as_str().map_or_else(|| value.to_string(), printable);
    if matches!(words, "Extra 1" | "Extra 2") || words.starts_with("[key:") {
        format!("[key:{text}]")
    } else {
        text
    }
}

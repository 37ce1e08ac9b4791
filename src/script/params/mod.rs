//! The params of scripts, with the notes that label them for the menu.
//!
//! A note is a comment, so it changes neither how a script runs nor its games' fingerprints.

mod amount;
mod note;

use std::collections::HashMap;

use rhai::{Position, Token};
use toml::{Table, Value};

pub(crate) use amount::{Amount, Range};
pub(crate) use note::{Choice, Note, Values};

use super::budget;
use super::compile::{Program, Scripts, to_table};
use super::tokens::{PlacedToken, depth_change, tokenize};
use crate::engine::Button;
use crate::source::{Fault, with_deep_stack};

/// One param that is a single value, and not a list or a map.
pub(crate) struct Param {
    /// The name of its script.
    pub script: String,
    pub name: String,
    /// As the rules have it.
    pub value: Value,
    /// Made from its name, if it has no note or a malformed one.
    pub note: Note,
}

/// One entry of `PARAMS`, as it is written.
struct Entry {
    name: String,
    /// The text of its note, and where that starts.
    note: Option<(String, Position)>,
}

impl Scripts {
    /// Each script's params, in the order in which it declares them.
    pub fn noted_params(&self) -> Vec<Param> {
        let with_params = self.programs.iter().filter(|it| !it.params.is_empty());
        with_params.flat_map(noted_params).collect()
    }
}

fn noted_params(program: &Program) -> Vec<Param> {
    budget::reset();
    let text = &program.source.text;
    let entries = find_entries(text, &with_deep_stack(|| tokenize(text)));
    let places: HashMap<_, _> = entries.iter().map(|it| &it.name).zip(0..).collect();
    let defaults = to_table(&program.default_params);
    let mut params = Vec::new();
    for (name, value) in to_table(&program.params) {
        if value.is_array() || value.is_table() {
            continue;
        }
        let entry = places.get(&name).map(|&place: &usize| &entries[place]);
        let note = entry.and_then(|entry| entry.parse_note(&defaults)?.ok());
        params.push(Param {
            script: program.source.stem().to_owned(),
            note: note.unwrap_or_else(|| Note::from_name(&name)),
            name,
            value,
        });
    }
    params.sort_by_key(|param| places.get(&param.name).copied().unwrap_or(usize::MAX));
    params
}

/// The malformed notes of a script, and those that leave out their param's default.
pub(super) fn faulty_notes(program: &Program, tokens: &[PlacedToken]) -> Vec<(Position, Fault)> {
    let defaults = to_table(&program.default_params);
    let mut faults = Vec::new();
    for entry in find_entries(&program.source.text, tokens) {
        let (Some(note), Some((_, position))) = (entry.parse_note(&defaults), &entry.note) else {
            continue;
        };
        let name = &entry.name;
        match note {
            Err(fault) => faults.push((*position, fault)),
            Ok(note) if !offers(&note.values, &defaults[name]) => {
                let default = &defaults[name];
                let message =
                    format!("the default of `{name}`, {default}, is outside its note's values");
                faults.push((*position, Fault::new(message)));
            }
            Ok(_) => {}
        }
    }
    faults
}

fn offers(values: &Values, value: &Value) -> bool {
    let text = value
        .as_str()
        .map_or_else(|| value.to_string(), str::to_owned);
    match values {
        Values::Any => true,
        Values::Range(range) => Amount::parse(&text).is_some_and(|amount| range.contains(amount)),
        Values::Choices(choices) => choices.iter().any(|choice| choice.value == text),
        Values::Button => Button::ALL.iter().any(|button| button.name() == text),
    }
}

impl Entry {
    fn parse_note(&self, defaults: &Table) -> Option<Result<Note, Fault>> {
        let (text, _) = self.note.as_ref()?;
        Some(Note::parse(text, defaults.get(&self.name)?))
    }
}

/// The entries of `const PARAMS = #{ .. }`. A note belongs to the first on the line under it.
fn find_entries(text: &str, tokens: &[PlacedToken]) -> Vec<Entry> {
    let opens_params = |tokens: &[PlacedToken]| {
        matches!(tokens, [(Token::Const, _), (Token::Identifier(name), _), _, (Token::MapStart, _)]
            if name.as_str() == "PARAMS")
    };
    let Some(start) = tokens.windows(4).position(opens_params) else {
        return Vec::new();
    };
    let lines: Vec<_> = text.lines().collect();
    let mut entries = Vec::new();
    let mut depth = 1;
    let mut last_line = None;
    for pair in tokens[start + 4..].windows(2) {
        let (token, position) = &pair[0];
        depth += depth_change(token);
        let name = match (depth, token, &pair[1].0) {
            (0, ..) => break,
            (1, Token::Identifier(name), Token::Colon) => name.to_string(),
            (1, Token::StringConstant(name), Token::Colon) => name.to_string(),
            _ => continue,
        };
        let new_line = position.line().filter(|_| position.line() != last_line);
        last_line = position.line();
        let note = new_line.and_then(|line| note_above(&lines, line));
        entries.push(Entry { name, note });
    }
    entries
}

/// The `///` lines straight above a line, which is counted from 1, joined into one.
fn note_above(lines: &[&str], line: usize) -> Option<(String, Position)> {
    let mut parts = Vec::new();
    for above in lines.get(..line - 1)?.iter().rev() {
        match above.trim_start().strip_prefix("///") {
            // A longer run of slashes is a ruled line.
            Some(part) if !part.starts_with('/') => parts.push(part.trim()),
            _ => break,
        }
    }
    if parts.is_empty() {
        return None;
    }
    parts.reverse();
    let first_line = line - parts.len();
    let column = lines[first_line - 1].chars().position(|c| c == '/')? + 1;
    let position = Position::new(first_line.try_into().ok()?, column.try_into().ok()?);
    Some((parts.join(" "), position))
}

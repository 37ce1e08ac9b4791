//! Lists a ruleset's rules, each with its mutations: the small changes that could be made to it.
//!
//! The keys and their types come from the JSON Schema, so a new key is covered as soon as it is
//! declared. The loader may refuse a mutation, which then does not count.

mod schema;
mod variants;

use toml::{Table, Value};

use super::brief::brief;
use super::pair::Side;
use crate::ruleset::{JSON_SCHEMA, Ruleset, SetLayer, replaces_whole};
use crate::scenario::to_toml;
use crate::source::{Error, Origin, Source, printable};
use schema::Schema;
use variants::variants;

/// The top-level keys that hold no rules: they load files, or say what the player is shown.
const NOT_RULES: &[&str] = &[
    "name",
    "about",
    "menu",
    "translations",
    "extends",
    "scripts",
    "drop_scripts",
    "display",
];

/// The sections that hold no rules of a game that is not played as a match.
const MATCH_SECTIONS: &[&str] = &["attack", "garbage"];

/// One value of a ruleset: a key, or one item of a key's list.
pub(crate) struct Rule {
    /// As in `lock.resets` or `scoring.clears[2]`.
    pub name: String,
    /// Its value, cut short if it is long.
    pub value: String,
    whole_value: String,
    pub mutations: Vec<Mutation>,
    /// The path of what a layer must write to change it: its key, or a table that is replaced whole.
    pub(super) path: Vec<String>,
}

impl Rule {
    /// Whether its name is this key, or starts with it.
    pub fn is_under(&self, key: &str) -> bool {
        let rest = self.name.strip_prefix(key);
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
    }

    /// What is equal for the same rule in two rulesets.
    pub fn identity(&self) -> (&str, &str) {
        (&self.name, &self.whole_value)
    }
}

/// One way in which a rule could be different.
pub(crate) struct Mutation {
    /// The new value, or words such as `removed`.
    pub what: String,
    /// The layer that makes the change.
    pub layer: Table,
}

impl Mutation {
    pub(super) fn apply(&self, rules: &Ruleset) -> Result<Ruleset, Error> {
        let place = Source::new("a change", "", Origin::Typed).into();
        rules.with(&SetLayer::Table(self.layer.clone(), place))
    }
}

/// Every rule, in the order of the reference: those written, those left at a default, and the
/// scripts' params.
pub(crate) fn rules_of(side: &Side) -> Vec<Rule> {
    let schema = serde_json::from_str(JSON_SCHEMA).expect("the schema is JSON");
    let mut table = side.rules.to_table();
    let mut params = Table::new();
    for (script, values) in side.scripts.params() {
        params.insert(script.into(), values.into());
    }
    table.insert("params".into(), params.into());
    let mut lister = Lister {
        rules: &side.rules,
        table: &table,
        listed: Vec::new(),
    };
    lister.list_table(&table, Schema(&schema), &[]);
    lister.listed
}

struct Lister<'a> {
    rules: &'a Ruleset,
    /// All the keys as written.
    table: &'a Table,
    listed: Vec<Rule>,
}

impl Lister<'_> {
    fn holds_rules(&self, top_level_key: &str) -> bool {
        let is_unused = MATCH_SECTIONS.contains(&top_level_key) && !self.rules.has_attack();
        !is_unused && !NOT_RULES.contains(&top_level_key)
    }

    fn list_table(&mut self, table: &Table, schema: Schema, parent: &[&str]) {
        let mut keys = schema.keys();
        for written in table.keys() {
            if !keys.contains(&written.as_str()) {
                keys.push(written);
            }
        }
        for key in keys {
            let path = [parent, &[key]].concat();
            let schema = schema.of_key(key);
            if (parent.is_empty() && !self.holds_rules(key)) || schema.is("colour") {
                continue;
            }
            let default = schema.default().map(to_toml);
            match table.get(key).or(default.as_ref()) {
                Some(Value::Table(table)) => self.list_table(table, schema, &path),
                Some(Value::Array(items)) if !schema.is_tuple() => {
                    self.list_items(items, schema, &path);
                }
                Some(value) => {
                    let others = variants(value, schema, self.rules).into_iter();
                    let changes = others.map(|other| (describe(&other, value), other));
                    self.add(&path, "", value, changes.collect());
                }
                None if parent.is_empty() => self.list_table(&Table::new(), schema, &path),
                None => {}
            }
        }
    }

    /// Lists each item as a rule. A list that could hold one more is a rule too.
    fn list_items(&mut self, items: &[Value], schema: Schema, path: &[&str]) {
        let edited = |edit: &dyn Fn(&mut Vec<Value>)| {
            let mut items = items.to_vec();
            edit(&mut items);
            Value::from(items)
        };
        let item_schema = schema.of_item(0);
        let is_curve = schema.is("curve");
        for (index, item) in items.iter().enumerate() {
            let mut changes = Vec::new();
            let is_ordered = item_schema.is("kick") || !item_schema.choices().is_empty();
            if is_ordered && index + 1 < items.len() {
                let swapped = edited(&|items| items.swap(index, index + 1));
                changes.push(("put after the next".to_owned(), swapped));
            }
            if item_schema.is("kick") || item.is_str() {
                let shorter = edited(&|items| drop(items.remove(index)));
                changes.push(("removed".to_owned(), shorter));
            }
            for other in variants(item, item_schema, self.rules) {
                // The first step of a curve holds for all lower levels, whichever it names.
                let is_same = is_curve && index == 0 && other.get(1) == item.get(1);
                if !is_same && other.as_bool() != Some(false) {
                    changes.push((brief(&other), edited(&|items| items[index] = other.clone())));
                }
            }
            self.add(path, &format!("[{index}]"), item, changes);
        }
        if let Some(extra) = self.extra_item(items, item_schema) {
            let longer = edited(&|items| items.push(extra.clone()));
            let change = (format!("with {extra} too"), longer);
            self.add(path, "", &items.to_vec().into(), vec![change]);
        }
    }

    /// An item that a list lacks: a choice, the name of a piece, or for an empty list a number.
    fn extra_item(&self, items: &[Value], schema: Schema) -> Option<Value> {
        if schema.has_type("integer") {
            return items.is_empty().then(|| 2.into());
        }
        let mut names = schema.choices();
        if names.is_empty() && schema.has_type("string") && !schema.is("shape") {
            names.extend(self.rules.geometry.pieces.iter().map(|piece| &*piece.name));
        }
        let mut candidates = names.into_iter().map(Value::from);
        candidates.find(|name| !items.contains(name))
    }

    /// Adds a rule. Each change is some words, and a new value for the key at `path`.
    fn add(&mut self, path: &[&str], suffix: &str, value: &Value, changes: Vec<(String, Value)>) {
        let depth = (1..path.len()).find(|&depth| replaces_whole(&path[..depth]));
        let replaced = &path[..depth.unwrap_or(path.len())];
        let to_mutation = |(what, value)| Mutation {
            what,
            layer: layer_with(Some(self.table), path, value, replaced.len()),
        };
        self.listed.push(Rule {
            name: printable(&(path.join(".") + suffix)),
            value: brief(value),
            whole_value: value.to_string(),
            mutations: changes.into_iter().map(to_mutation).collect(),
            path: replaced.iter().map(|&key| key.to_owned()).collect(),
        });
    }
}

fn describe(new: &Value, old: &Value) -> String {
    if new.as_bool() == Some(false) && !old.is_bool() {
        "removed".to_owned()
    } else {
        brief(new)
    }
}

/// A table that holds `value` at `path`. From `whole_depth` keys down, it also holds all else that
/// `written` has there.
fn layer_with(written: Option<&Table>, path: &[&str], value: Value, whole_depth: usize) -> Table {
    let mut table = written
        .filter(|_| whole_depth == 0)
        .cloned()
        .unwrap_or_default();
    let inner = match &path[1..] {
        [] => value,
        rest => {
            let written = written.and_then(|table| table.get(path[0])?.as_table());
            layer_with(written, rest, value, whole_depth.saturating_sub(1)).into()
        }
    };
    table.insert(path[0].to_owned(), inner);
    table
}

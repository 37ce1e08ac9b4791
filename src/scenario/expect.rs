//! Holding a result against a case's `expect`.

use serde_json::Value as Json;
use toml::Value as Toml;

use super::run::Run;
use crate::source::{Error, Fault};

impl Run<'_> {
    /// An error for each key of `expect` that the result does not meet.
    pub fn unmet(&self) -> Vec<Error> {
        let Some(expect) = self.case.expect() else { return Vec::new() };
        let Json::Object(result) = self.to_json() else { return Vec::new() };
        let faults = expect.iter().filter_map(|(key, wanted)| {
            let fault = match result.get(key) {
                None => Fault::unknown("result", key, result.keys()).in_key(),
                Some(actual) if meets(key, wanted, actual) => return None,
                Some(_) if key == "events" => {
                    Fault::new(format!("{}: these events did not all happen, in this order", self.case.name))
                }
                Some(actual) => Fault::new(format!("{}: `{key}` is {actual}, not {wanted}", self.case.name)),
            };
            Some(self.case.blame(fault.within(key).within("expect")))
        });
        faults.collect()
    }
}

fn meets(key: &str, wanted: &Toml, actual: &Json) -> bool {
    match (key, wanted, actual) {
        ("events", Toml::Array(wanted), Json::Array(events)) => {
            let mut events = events.iter();
            wanted.iter().all(|wanted| events.any(|event| matches(wanted, event)))
        }
        ("board", _, Json::Array(rows)) => is_board(wanted, rows),
        ("queue", Toml::String(letters), Json::Array(names)) => {
            let names: String = names.iter().filter_map(Json::as_str).collect();
            names.eq_ignore_ascii_case(&letters.replace([' ', ','], ""))
        }
        _ => matches(wanted, actual),
    }
}

/// Tables match by subset. TOML has no null, so `false` stands for it.
fn matches(wanted: &Toml, actual: &Json) -> bool {
    match (wanted, actual) {
        (Toml::Table(wanted), Json::Object(actual)) => {
            wanted.iter().all(|(key, wanted)| actual.get(key).is_some_and(|actual| matches(wanted, actual)))
        }
        (Toml::Array(wanted), Json::Array(actual)) => {
            wanted.len() == actual.len()
                && wanted.iter().zip(actual).all(|(wanted, actual)| matches(wanted, actual))
        }
        (Toml::Boolean(wanted), _) => *wanted == actual.as_bool().unwrap_or(!actual.is_null()),
        (Toml::String(wanted), Json::String(actual)) => wanted.eq_ignore_ascii_case(actual),
        (Toml::String(wanted), Json::Number(actual)) => *wanted == actual.to_string(),
        (Toml::Integer(wanted), Json::String(actual)) => wanted.to_string() == *actual,
        (Toml::Integer(wanted), _) => actual.as_i64() == Some(*wanted),
        _ => false,
    }
}

/// A grid, or a list of rows, in which `#` stands for any filled cell.
fn is_board(wanted: &Toml, actual: &[Json]) -> bool {
    let rows: Vec<&str> = match wanted {
        Toml::String(grid) => grid.lines().collect(),
        Toml::Array(rows) if rows.iter().all(Toml::is_str) => rows.iter().filter_map(Toml::as_str).collect(),
        _ => return false,
    };
    let rows =
        rows.iter().map(|row| row.split_whitespace().collect::<String>()).filter(|row| !row.is_empty());
    let rows: Vec<_> = rows.skip_while(|row| row.chars().all(|cell| cell == '.')).collect();
    let is_row = |(wanted, actual): (&String, &str)| {
        let is_cell = |(wanted, actual): (char, char)| {
            wanted.eq_ignore_ascii_case(&actual) || wanted == '#' && actual != '.'
        };
        wanted.chars().count() == actual.chars().count() && wanted.chars().zip(actual.chars()).all(is_cell)
    };
    rows.len() == actual.len() && rows.iter().zip(actual.iter().filter_map(Json::as_str)).all(is_row)
}

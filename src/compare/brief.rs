//! Writes a value short enough for a list or a case's name.

use toml::Value;

use crate::source::shorten;

/// The most bytes of a value that are shown.
const MAX_BYTES: usize = 100;

/// A value on one line, cut short if it is long. The rows of a grid have `/` between them.
pub(super) fn brief(value: &Value) -> String {
    shorten(&with_grids_on_one_line(value).to_string(), MAX_BYTES)
}

fn with_grids_on_one_line(value: &Value) -> Value {
    let mut value = value.clone();
    match &mut value {
        Value::String(text) => *text = text.trim_matches('\n').replace('\n', "/"),
        Value::Array(items) => *items = items.iter().map(with_grids_on_one_line).collect(),
        Value::Table(table) => {
            for (_, field) in table.iter_mut() {
                *field = with_grids_on_one_line(field);
            }
        }
        _ => {}
    }
    value
}

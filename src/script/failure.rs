//! Rhai's errors as ours: the script, the hook, the line, and what to write instead.

use rhai::{EvalAltResult, ParseError, ParseErrorType, Position};

use super::api;
use crate::source::{Error, Source, did_you_mean};

pub(super) fn at(error: Error, source: &Source, position: Position) -> Error {
    let Some(line) = position.line() else { return error };
    let offset = source.offset(line, position.position().unwrap_or(1));
    let word = source.text[offset..].find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(0);
    error.at(source, offset..offset + word)
}

/// Points at the name in a function's `fn` line.
pub(super) fn at_function(error: Error, source: &Source, name: &str) -> Error {
    let defines = |&(at, _): &(usize, &str)| {
        source.text[..at].trim_end().ends_with("fn")
            && source.text[at + name.len()..].trim_start().starts_with('(')
    };
    let start = source.text.match_indices(name).find(defines).map_or(0, |(at, _)| at);
    error.at(source, start..start + name.len())
}

pub(super) fn syntax(ParseError(kind, position): ParseError, source: &Source) -> Error {
    let offset = source.offset(position.line().unwrap_or(1), position.position().unwrap_or(1));
    let help = match &*kind {
        ParseErrorType::PropertyExpected
            if source.text[offset..].starts_with(|c: char| c.is_ascii_digit()) =>
        {
            r#"scripts have whole numbers only; write a duration as text, as in "1.5s""#.to_owned()
        }
        ParseErrorType::VariableUndefined(name) => {
            let words = source.text.split(|c: char| !c.is_alphanumeric() && c != '_');
            Some(did_you_mean(name, words.filter(|word| word != name)))
                .filter(|help| help.starts_with("did"))
                .unwrap_or_else(|| "declare it with `let` or `const`, or keep it in `this`".into())
        }
        _ => String::new(),
    };
    at(Error::new(kind.to_string()).help(help), source, position)
}

/// A failure while `function` ran, or with none, the script's top level.
pub(super) fn in_play(error: &EvalAltResult, source: &Source, function: Option<&str>) -> Error {
    let inner = error.unwrap_inner();
    let (cause, help) = explain(inner);
    let place = function.map_or("at its top level".into(), |name| format!("in `{name}`"));
    let error = Error::new(format!("{} failed {place}: {cause}", source.name)).help(help);
    match (inner.position(), function) {
        (Position::NONE, Some(name)) => at_function(error, source, name),
        (position, _) => at(error, source, position),
    }
}

fn explain(error: &EvalAltResult) -> (String, String) {
    match error {
        EvalAltResult::ErrorRuntime(value, _) | EvalAltResult::ErrorTerminated(value, _) => {
            let cause = value.to_string();
            let (cause, help) = cause.rsplit_once("; ").unwrap_or((&cause, ""));
            (cause.into(), help.into())
        }
        EvalAltResult::ErrorFunctionNotFound(call, _) => {
            (format!("there is no function {call}"), api::suggest(call.split(' ').next().unwrap_or(call)))
        }
        EvalAltResult::ErrorPropertyNotFound(name, _) => (
            format!("there is no property `{name}`"),
            "give each field of `this` a value in `on_start`".into(),
        ),
        _ => {
            let cause = error.to_string();
            let name = cause.strip_prefix("Unknown property '").and_then(|rest| rest.split('\'').next());
            let help = name.map(api::suggest).unwrap_or_default();
            (cause.rsplit_once(" (line ").map_or(&*cause, |(cause, _)| cause).into(), help)
        }
    }
}

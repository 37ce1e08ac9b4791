//! Turns Rhai's errors into ours, which name the script, the hook and the line, and say what to
//! write instead.

use std::collections::BTreeSet;
use std::ops::Range;

use rhai::{Dynamic, EvalAltResult, Position};

use super::api;
use super::plain::{self, MAX_LIST_ITEMS, MAX_MAP_FIELDS, MAX_TEXT_BYTES};
use super::sandbox::MAX_CALL_DEPTH;
use super::syntax_errors::syntax_error;
use crate::source::{Error, Source, printable, suggest_similar};

/// The help for a script that has used `()` as if it were a real value.
const UNIT_HELP: &str =
    "`()` stands for nothing: an empty cell, no piece, or a field of `this` that was never set";

/// What went wrong, and how to fix it.
struct Diagnosis {
    cause: String,
    /// Empty if there is nothing to suggest.
    help: String,
}

impl Diagnosis {
    fn new(cause: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            cause: cause.into(),
            help: help.into(),
        }
    }

    fn without_help(cause: impl Into<String>) -> Self {
        Self::new(cause, String::new())
    }
}

/// The span of the word that starts at `position`, if Rhai knows the position.
pub(super) fn word_at(source: &Source, position: Position) -> Option<Range<usize>> {
    let start = source.offset(position.line()?, position.position().unwrap_or(1));
    let length = source.text[start..].find(is_word_break).unwrap_or(0);
    Some(start..start + length)
}

/// Points `error` at the word that starts at `position`, if Rhai knows the position.
pub(super) fn point_at(error: Error, source: &Source, position: Position) -> Error {
    match word_at(source, position) {
        Some(word) => error.at(source, word),
        None => error,
    }
}

/// Points `error` at the name in a function's `fn` line.
pub(super) fn point_at_function(error: Error, source: &Source, name: &str) -> Error {
    let is_definition = |&start: &usize| {
        let before = source.text[..start].trim_end();
        let after = source.text[start + name.len()..].trim_start();
        before.ends_with("fn") && after.starts_with('(')
    };
    let mut occurrences = source.text.match_indices(name).map(|(start, _)| start);
    let start = occurrences.find(is_definition).unwrap_or(0);
    error.at(source, start..start + name.len())
}

fn is_word_break(c: char) -> bool {
    !c.is_alphanumeric() && c != '_'
}

/// Returns "did you mean ...?" if the script has another word much like `name`, or else `fallback`.
pub(super) fn suggest_from_script(name: &str, source: &Source, fallback: &str) -> String {
    const MAX_WORDS: usize = 20_000;
    let words: BTreeSet<_> = source
        .text
        .split(is_word_break)
        .take(MAX_WORDS)
        .filter(|&word| word != name && word.len() < 64)
        .collect();
    suggest_similar(name, words).unwrap_or(fallback.into())
}

/// The error for a script that failed to compile, or whose top level failed.
pub(super) fn load_error(error: &EvalAltResult, source: &Source) -> Error {
    match error {
        EvalAltResult::ErrorParsing(kind, position) => syntax_error(kind, *position, source),
        _ => runtime_error(error, source, None),
    }
}

/// The error for a script that refused the rules through `game.require`.
pub(super) fn refusal_error(error: &EvalAltResult, source: &Source) -> Error {
    let inner = error.unwrap_inner();
    let Diagnosis { cause, help } = diagnose(inner, source);
    let message = format!("{} cannot work on these rules: {cause}", source.name);
    let error = Error::new(message).help(help).refusal(&cause);
    point_at(error, source, inner.position())
}

/// The error for a script that failed in `function`, or at its top level if that is `None`.
pub(super) fn runtime_error(
    error: &EvalAltResult,
    source: &Source,
    function: Option<&str>,
) -> Error {
    let inner = error.unwrap_inner();
    let Diagnosis { cause, help } = diagnose(inner, source);
    let place = function.map_or("at its top level".into(), |name| format!("in `{name}`"));
    let message = format!("{} failed {place}: {}", source.name, printable(&cause));
    let error = Error::new(message).help(help);
    match (inner.position(), function) {
        (Position::NONE, Some(name)) => point_at_function(error, source, name),
        (position, _) => point_at(error, source, position),
    }
}

/// Rewords one of Rhai's run-time errors for a script's author.
fn diagnose(error: &EvalAltResult, source: &Source) -> Diagnosis {
    let is_raised_by_require =
        word_at(source, error.position()).is_some_and(|word| &source.text[word] == "require");
    match error {
        // The reason is the author's own sentence, so a semicolon in it starts no help.
        EvalAltResult::ErrorRuntime(reason, _) if is_raised_by_require && reason.is_string() => {
            Diagnosis::without_help(reason.to_string())
        }
        EvalAltResult::ErrorRuntime(value, _) | EvalAltResult::ErrorTerminated(value, _) => {
            diagnose_thrown(value)
        }
        EvalAltResult::ErrorFunctionNotFound(call, _) => diagnose_missing_function(call, source),
        EvalAltResult::ErrorDotExpr(message, _) => diagnose_missing_property(message),
        EvalAltResult::ErrorPropertyNotFound(name, _) => Diagnosis::new(
            format!("there is no property `{name}`"),
            suggest_from_script(
                name,
                source,
                "give each field of `this` a value in `on_start`, and each param one in `PARAMS`",
            ),
        ),
        EvalAltResult::ErrorUnboundThis(_) => Diagnosis::new(
            "there is no `this` here",
            "a function has it only when called as `this.name(..)`",
        ),
        EvalAltResult::ErrorStackOverflow(_) => Diagnosis::new(
            format!("its calls nest deeper than the limit of {MAX_CALL_DEPTH}"),
            "use a loop",
        ),
        EvalAltResult::ErrorDataTooLarge(..) => {
            let limits = format!(
                "{MAX_TEXT_BYTES} bytes of text, {MAX_LIST_ITEMS} items of lists or \
                 {MAX_MAP_FIELDS} fields of maps"
            );
            Diagnosis::without_help(format!("a value is over the limit of {limits}"))
        }
        _ => {
            let message = error.to_string();
            match message.rsplit_once(" (line ") {
                Some((cause, _position)) => Diagnosis::without_help(cause),
                None => Diagnosis::without_help(message),
            }
        }
    }
}

/// Explains a thrown value. Our own messages carry their help after a semicolon, but a script can
/// throw a value of any type.
fn diagnose_thrown(value: &Dynamic) -> Diagnosis {
    let Ok(text) = value.clone().into_immutable_string() else {
        let shown = plain::debug_string(&api::object_text::show(value, None));
        let shown = shown.unwrap_or("a very large value".into());
        return Diagnosis::without_help(format!("it threw {shown}"));
    };
    match text.rsplit_once("; ") {
        Some((cause, help)) => Diagnosis::new(cause, help),
        None => Diagnosis::without_help(text.as_str()),
    }
}

/// Explains a call that matches no function. `call` is the name, and then the Rust types of the
/// arguments.
fn diagnose_missing_function(call: &str, source: &Source) -> Diagnosis {
    let name = call.split(' ').next().unwrap_or(call);
    let api_help = api::suggest(name);
    let has_unit_argument = call.contains("(()") || call.contains(", ()");
    let help = if has_unit_argument {
        UNIT_HELP.into()
    } else if api_help.is_empty() {
        suggest_from_script(name, source, "")
    } else {
        api_help
    };
    let call = call
        .replace("&str | ImmutableString | String", "string")
        .replace("i64", "int");
    Diagnosis::new(format!("there is no function {call}"), help)
}

/// Explains a property that a type does not have. Rhai's `message` quotes the property and then the
/// type.
fn diagnose_missing_property(message: &str) -> Diagnosis {
    let quoted: Vec<_> = message.split('\'').skip(1).step_by(2).collect();
    match quoted[..] {
        [name, "()", ..] => Diagnosis::new(format!("`()` has no property `{name}`"), UNIT_HELP),
        [name, "array", ..] => Diagnosis::new(
            format!("a list has no property `{name}`"),
            "a place's x and y are `[0]` and `[1]`, and a length is `.len()`",
        ),
        [name, type_name, ..] => Diagnosis::new(
            format!("`{}` has no property `{name}`", type_name.to_lowercase()),
            api::suggest(name),
        ),
        _ => Diagnosis::without_help(message),
    }
}

//! The `///` comment above a param: `Label [values]: help`.

use toml::Value;

use super::amount::{Amount, Range};
use crate::source::{Fault, printable};

/// A longer label would not fit in the menu, and is more likely prose than a label.
const MAX_LABEL_CHARS: usize = 32;
const FORM_HELP: &str =
    "write `/// Label [1 to 20]: A line of help.`; all but the label is optional";

/// What a script says of one of its params, for the menu.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Note {
    pub label: String,
    /// It may be empty.
    pub help: String,
    pub values: Values,
}

/// The values that the menu offers. They bind nothing else: a file or `--set` may give any.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Values {
    /// Any of the default's type.
    Any,
    /// `[1 to 20]`, or `[0s to 5s by 0.5s]`.
    Range(Range),
    /// `[easy, hard]`, or `[3 = Easy, 9 = Hard]`.
    Choices(Vec<Choice>),
    /// `[button]`.
    Button,
}

/// One value, and what a player sees of it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Choice {
    pub value: String,
    pub name: String,
}

impl Choice {
    pub fn new(value: impl Into<String>, name: impl Into<String>) -> Self {
        Self {
            value: value.into(),
            name: name.into(),
        }
    }
}

impl Note {
    /// What a player sees of a value: the name of its choice, or else the value itself.
    pub fn name_of<'a>(&'a self, value: &'a str) -> &'a str {
        let Values::Choices(choices) = &self.values else {
            return value;
        };
        let choice = choices.iter().find(|choice| choice.value == value);
        choice.map_or(value, |choice| &choice.name)
    }

    /// Reads the note of a param with this default.
    pub(super) fn parse(text: &str, default: &Value) -> Result<Self, Fault> {
        // Any run of spaces counts as one, of whatever kind they are.
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let label_end = text.find(['[', ':', '：']).unwrap_or(text.len());
        let (label, rest) = text.split_at(label_end);
        let label = printable(label.trim());
        if label.is_empty() || label.chars().count() > MAX_LABEL_CHARS {
            let message =
                format!("a note starts with a label of 1 to {MAX_LABEL_CHARS} characters");
            return Err(Fault::new(message).help(FORM_HELP));
        }
        let (values, rest) = match rest.strip_prefix('[') {
            None => (Values::Any, rest),
            Some(rest) => {
                let unclosed = || Fault::new("this note's `[` is never closed").help(FORM_HELP);
                let (values, rest) = rest.split_once(']').ok_or_else(unclosed)?;
                (Values::parse(values.trim())?, rest.trim())
            }
        };
        values.check_type(default)?;
        let help = match rest.strip_prefix([':', '：']) {
            Some(help) => printable(help.trim()),
            None if rest.is_empty() => String::new(),
            None => return Err(Fault::new("a note's help comes after a `:`").help(FORM_HELP)),
        };
        Ok(Self {
            label,
            help,
            values,
        })
    }

    /// The note of a param that has none: `hole_width` is labelled `Hole width`.
    pub(super) fn from_name(name: &str) -> Self {
        let spaced = printable(&name.replace('_', " "));
        let mut letters = spaced.chars();
        let initial = letters.next().into_iter().flat_map(char::to_uppercase);
        Self {
            label: initial.chain(letters).collect(),
            help: String::new(),
            values: Values::Any,
        }
    }
}

impl Values {
    fn parse(text: &str) -> Result<Self, Fault> {
        let lowercase = text.to_lowercase();
        if lowercase == "button" {
            return Ok(Self::Button);
        }
        if text.contains([',', '，']) {
            let choices = text.split([',', '，']).filter(|it| !it.trim().is_empty());
            return Ok(Self::Choices(choices.map(parse_choice).collect()));
        }
        let range = parse_range(&lowercase).filter(Range::is_sound);
        range.map(Self::Range).ok_or_else(|| {
            Fault::new(format!(
                "`[{text}]` is neither a range nor a list of choices"
            ))
            .help("write `[1 to 20]`, `[0s to 5s by 0.5s]`, `[3 = Easy, 9 = Hard]` or `[button]`")
        })
    }

    /// Checks that a param with this default could take these values.
    fn check_type(&self, default: &Value) -> Result<(), Fault> {
        let fits = match (self, default) {
            (Self::Any, _) | (Self::Button | Self::Choices(_), Value::String(_)) => true,
            (Self::Range(range), Value::Integer(_)) => !range.min.is_duration(),
            (Self::Range(range), Value::String(text)) => {
                range.min.is_duration() && Amount::parse(text).is_some_and(Amount::is_duration)
            }
            (Self::Choices(choices), Value::Integer(_)) => {
                choices.iter().all(|it| it.value.parse::<i64>().is_ok())
            }
            (Self::Choices(choices), Value::Boolean(_)) => {
                choices.iter().all(|it| it.value.parse::<bool>().is_ok())
            }
            _ => false,
        };
        if !fits {
            let message =
                format!("this note's values are not of the type of the default, {default}");
            return Err(Fault::new(message));
        }
        Ok(())
    }
}

fn parse_choice(text: &str) -> Choice {
    let (value, name) = text.split_once('=').unwrap_or((text, text));
    let value = value.trim().trim_matches('"');
    Choice::new(printable(value), printable(name.trim().trim_matches('"')))
}

fn parse_range(text: &str) -> Option<Range> {
    let (min, rest) = text.split_once(" to ")?;
    let (max, step) = match rest.split_once(" by ") {
        Some((max, step)) => (max, Some(Amount::parse(step)?)),
        None => (rest, None),
    };
    Some(Range {
        min: Amount::parse(min)?,
        max: Amount::parse(max)?,
        step,
    })
}

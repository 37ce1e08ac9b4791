//! Parses and prints one entry of a scenario's `steps`.

use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use toml::Table;

use super::edit_step::EditStep;
use crate::engine::{Arrival, Button, MAX_PACKET_ROWS};
use crate::source::Fault;

/// One item of a scenario's `steps`.
#[derive(Debug)]
pub(super) enum StepItem {
    Play(Step),
    /// `{ expect = { .. } }`. It is boxed to keep a long list of steps small.
    Expect(Box<Table>),
}

impl StepItem {
    pub fn step(&self) -> Option<&Step> {
        match self {
            Self::Play(step) => Some(step),
            Self::Expect(_) => None,
        }
    }
}

/// One instruction in a scenario's `steps`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// `left x3`: an action, so many times, with no frame passing.
    Act(Button, u64),
    /// `keys left+cw 5`, or with no button `wait 5`: so many frames with exactly these buttons
    /// down.
    Keys(Vec<Button>, u64),
    /// `receive 4`, or with a column for the holes `receive 4 0`: an attack arrives.
    Receive(Arrival),
    Edit(EditStep),
}

fn parse_count(word: &str) -> Result<u64, Fault> {
    word.parse().map_err(|_| {
        Fault::new(format!("`{word}` is not a count")).help("write a whole number, such as 30")
    })
}

/// Reads the numbers of a `receive`. Whether the hole is on the board is checked with the rules.
fn parse_arrival(rows: &str, hole: Option<&str>) -> Result<Step, Fault> {
    let is_in_range = |&rows: &u16| (1..=MAX_PACKET_ROWS).contains(&rows.into());
    let rows = rows.parse().ok().filter(is_in_range).ok_or_else(|| {
        Fault::new(format!(
            "an attack has from 1 to {MAX_PACKET_ROWS} rows, not `{rows}`"
        ))
    })?;
    let parse_column = |word: &str| {
        word.parse()
            .map_err(|_| Fault::new(format!("`{word}` is not a column")).help("they count from 0"))
    };
    let hole = hole.map(parse_column).transpose()?;
    let from = None;
    Ok(Step::Receive(Arrival { rows, hole, from }))
}

impl Step {
    pub fn parse(text: &str) -> Result<Self, Fault> {
        if let Some(edit) = EditStep::parse(text)? {
            return Ok(Self::Edit(edit));
        }
        let text = text.to_lowercase();
        let words: Vec<_> = text.split_whitespace().collect();
        match words[..] {
            ["wait", frames] => Ok(Self::Keys(Vec::new(), parse_count(frames)?)),
            ["keys", ref buttons @ .., frames] if !buttons.is_empty() => {
                let buttons = buttons
                    .join(" ")
                    .split('+')
                    .map(Button::named)
                    .collect::<Result<_, _>>()?;
                Ok(Self::Keys(buttons, parse_count(frames)?))
            }
            ["receive", rows] => parse_arrival(rows, None),
            ["receive", rows, hole] => parse_arrival(rows, Some(hole)),
            ["receive", ..] => Err(Fault::new(format!("`{text}` is not a step"))
                .help("write `receive 4`, or with a column for the holes `receive 4 0`")),
            ["wait" | "keys", ..] | [] => Err(malformed_step(&text)),
            [action, ref rest @ ..] => {
                let known = Button::ALL
                    .iter()
                    .map(|button| button.name())
                    .chain(["wait", "keys", "receive"])
                    .chain(EditStep::VERBS);
                let button =
                    Button::named(action).map_err(|_| Fault::unknown("step", action, known))?;
                if rest.is_empty() {
                    return Ok(Self::Act(button, 1));
                }
                match rest.concat().strip_prefix('x') {
                    Some(times) => Ok(Self::Act(button, parse_count(times)?)),
                    None => Err(malformed_step(&text)),
                }
            }
        }
    }

    /// The step's number of frames or of actions. Both count towards a scenario's time limit.
    pub fn length(&self) -> u64 {
        match self {
            Self::Act(_, length) | Self::Keys(_, length) => *length,
            Self::Receive(_) | Self::Edit(_) => 1,
        }
    }
}

fn malformed_step(text: &str) -> Fault {
    Fault::new(format!("`{text}` is not a step"))
        .help("write `left`, `left x3`, `wait 30` or `keys left+soft_drop 16`")
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Act(button, 1) => write!(f, "{button}"),
            Self::Act(button, times) => write!(f, "{button} x{times}"),
            Self::Keys(buttons, frames) if buttons.is_empty() => write!(f, "wait {frames}"),
            Self::Keys(buttons, frames) => {
                let names: Vec<_> = buttons.iter().map(|button| button.name()).collect();
                write!(f, "keys {} {frames}", names.join("+"))
            }
            Self::Receive(Arrival { rows, hole, .. }) => match hole {
                Some(column) => write!(f, "receive {rows} {column}"),
                None => write!(f, "receive {rows}"),
            },
            Self::Edit(edit) => edit.fmt(f),
        }
    }
}

impl<'de> Deserialize<'de> for StepItem {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(StepItemVisitor)
    }
}

struct StepItemVisitor;

impl<'de> Visitor<'de> for StepItemVisitor {
    type Value = StepItem;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a step in quotes, or a table with `expect`")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<StepItem, E> {
        Step::parse(text).map(StepItem::Play).map_err(E::custom)
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<StepItem, A::Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Keys {
            expect: Table,
        }

        let keys = Keys::deserialize(MapAccessDeserializer::new(table))?;
        Ok(StepItem::Expect(Box::new(keys.expect)))
    }
}

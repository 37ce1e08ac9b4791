//! The steps that edit the position: `paint`, `erase`, `queue` and `gravity`.

use std::fmt;

use crate::engine::{Edit, Slot, read_queue_edits, write_edited_pieces};
use crate::ruleset::Geometry;
use crate::source::Fault;

/// A step that changes the position at once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum EditStep {
    /// `paint T 3,0 4,0`, or with no letter `erase 3,0`.
    Cells {
        letter: Option<char>,
        places: Box<[(u8, u8)]>,
    },
    /// `queue TIO`, `queue [T]` or `queue [T](I)SZ`.
    Queue(Box<str>),
    /// `gravity on` or `gravity off`.
    Gravity(bool),
}

impl EditStep {
    pub const VERBS: [&str; 4] = ["paint", "erase", "queue", "gravity"];

    /// Reads a step, or returns `None` if it is not one of these. Letter case matters in the names
    /// of cells and pieces.
    pub fn parse(text: &str) -> Result<Option<Self>, Fault> {
        let malformed = |example: &str| {
            Fault::new(format!("`{text}` is not a step")).help(format!("write {example}"))
        };
        let mut words = text.split_whitespace();
        let verb = words.next().unwrap_or_default().to_lowercase();
        let words: Vec<_> = words.collect();
        let step = match (&*verb, &words[..]) {
            ("paint", [letter, places @ ..])
                if let Ok(letter) = letter.parse()
                    && let Some(places) = parse_places(places) =>
            {
                let letter = Some(letter).filter(|&letter| letter != '.');
                Self::Cells { letter, places }
            }
            ("paint", _) => {
                return Err(malformed("a cell and its places, as in `paint T 3,0 4,0`"));
            }
            ("erase", places) => Self::Cells {
                letter: None,
                places: parse_places(places).ok_or_else(|| malformed("`erase 3,0 4,0`"))?,
            },
            ("queue", pieces) => Self::Queue(pieces.join(" ").into()),
            ("gravity", [word]) if word.eq_ignore_ascii_case("on") => Self::Gravity(true),
            ("gravity", [word]) if word.eq_ignore_ascii_case("off") => Self::Gravity(false),
            ("gravity", _) => return Err(malformed("`gravity on` or `gravity off`")),
            _ => return Ok(None),
        };
        Ok(Some(step))
    }

    /// The log's entries for the step, unless these rules lack something that it names.
    pub fn edits(&self, geometry: &Geometry) -> Result<Vec<Edit>, Fault> {
        match *self {
            Self::Cells { letter, ref places } => {
                let edits = places.iter().map(|&(x, y)| Edit::Cell { x, y, letter });
                edits
                    .map(|edit| edit.check(geometry).map(|()| edit))
                    .collect()
            }
            Self::Queue(ref text) => read_queue_edits(text, geometry),
            Self::Gravity(is_on) => Ok(vec![Edit::Gravity(is_on)]),
        }
    }

    /// The steps that make a run of edits.
    pub fn from_edits(edits: &[Edit], geometry: &Geometry) -> Vec<Self> {
        let to_step = |run: &[Edit]| match run[0] {
            Edit::Cell { letter, .. } => Self::Cells {
                letter,
                places: run.iter().filter_map(place_of).collect(),
            },
            Edit::Gravity(is_on) => Self::Gravity(is_on),
            Edit::Hold(_) => {
                Self::Queue(format!("[{}]", write_edited_pieces(run, geometry)).into())
            }
            _ => Self::Queue(write_edited_pieces(run, geometry).into()),
        };
        edits.chunk_by(is_one_step).map(to_step).collect()
    }
}

/// Reads one or more places, each written as `X,Y`.
fn parse_places(words: &[&str]) -> Option<Box<[(u8, u8)]>> {
    let parse_place = |word: &&str| {
        let (x, y) = word.split_once(',')?;
        Some((x.parse().ok()?, y.parse().ok()?))
    };
    let places: Box<[_]> = words.iter().map(parse_place).collect::<Option<_>>()?;
    (!places.is_empty()).then_some(places)
}

fn place_of(edit: &Edit) -> Option<(u8, u8)> {
    match *edit {
        Edit::Cell { x, y, .. } => Some((x, y)),
        _ => None,
    }
}

/// Whether an edit belongs to the same step as the one before it.
fn is_one_step(before: &Edit, edit: &Edit) -> bool {
    match (*before, *edit) {
        (Edit::Cell { letter: first, .. }, Edit::Cell { letter, .. }) => first == letter,
        (Edit::Hold(_), Edit::PieceCell { slot, .. }) => slot == Slot::Hold,
        (
            Edit::ClearQueue | Edit::Enqueue(_) | Edit::PieceCell { .. },
            Edit::Enqueue(_) | Edit::PieceCell { .. } | Edit::Deal,
        ) => true,
        _ => false,
    }
}

impl fmt::Display for EditStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cells { letter, places } => {
                match letter {
                    Some(letter) => write!(f, "paint {letter}")?,
                    None => f.write_str("erase")?,
                }
                places.iter().try_for_each(|(x, y)| write!(f, " {x},{y}"))
            }
            Self::Queue(text) if text.is_empty() => f.write_str("queue"),
            Self::Queue(text) => write!(f, "queue {text}"),
            Self::Gravity(true) => f.write_str("gravity on"),
            Self::Gravity(false) => f.write_str("gravity off"),
        }
    }
}

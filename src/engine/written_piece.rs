//! A piece as a setup names it, with any cells of its own.

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::piece::PieceSpec;
use crate::ruleset::{Geometry, PieceKind};
use crate::source::{Fault, Within};

/// A piece for the queue or the hold slot: `"T"`, or `{ name = "T", cells = "..*." }`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum WrittenPiece {
    Plain(String),
    Painted(PaintedPiece),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PaintedPiece {
    name: String,
    /// As [`paint`] takes them.
    cells: String,
}

impl From<String> for WrittenPiece {
    fn from(name: String) -> Self {
        Self::Plain(name)
    }
}

impl WrittenPiece {
    /// How a waiting piece is written.
    pub fn from_spec(spec: &PieceSpec, geometry: &Geometry) -> Self {
        let rule = &geometry[spec.kind];
        let name = rule.name.to_string();
        if spec.custom_cells.is_none() {
            return Self::Plain(name);
        }
        let cells = spec.letters(&rule.states[0]);
        Self::Painted(PaintedPiece { name, cells })
    }

    pub fn name(&self) -> &str {
        let (Self::Plain(name) | Self::Painted(PaintedPiece { name, .. })) = self;
        name
    }

    /// Its own cells, if it has any.
    pub fn cells(&self) -> Option<&str> {
        match self {
            Self::Plain(_) => None,
            Self::Painted(piece) => Some(&piece.cells),
        }
    }
}

/// A piece of this kind, with any `cells` of its own: a grid's character for each, in its shape's
/// order. A `.` leaves that cell as it is.
pub(super) fn paint(
    kind: PieceKind,
    cells: Option<&str>,
    geometry: &Geometry,
) -> Result<PieceSpec, Fault> {
    let Some(cells) = cells else {
        return Ok(kind.into());
    };
    let piece = &geometry[kind];
    let mut cell_types = piece.states[0].cell_types.to_vec();
    let letters: Vec<_> = cells.chars().filter(|c| !c.is_whitespace()).collect();
    if letters.len() != cell_types.len() {
        let message = format!(
            "the piece `{}` has {} cells, not {}",
            piece.name,
            cell_types.len(),
            letters.len()
        );
        let help = "write a character for each, or `.` to leave one as it is";
        return Err(Fault::new(message).help(help).within("cells"));
    }
    for (cell_type, letter) in cell_types.iter_mut().zip(letters) {
        if letter != '.' {
            *cell_type = geometry.cell_type(letter).within("cells")?.clone();
        }
    }
    Ok(PieceSpec {
        custom_cells: Some(cell_types.into()),
        ..kind.into()
    })
}

impl<'de> Deserialize<'de> for WrittenPiece {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(WrittenPieceVisitor)
    }
}

struct WrittenPieceVisitor;

impl<'de> Visitor<'de> for WrittenPieceVisitor {
    type Value = WrittenPiece;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a piece's name, or a table of `name` and `cells`")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<WrittenPiece, E> {
        Ok(WrittenPiece::Plain(name.to_owned()))
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<WrittenPiece, A::Error> {
        PaintedPiece::deserialize(MapAccessDeserializer::new(table)).map(WrittenPiece::Painted)
    }
}

//! The part of the rules that is fixed once a game starts: the board's size and the pieces.
//!
//! A script can still add *variants* of those pieces, to its game's own copy.

use std::sync::Arc;

use super::cell_type::{CellType, Color};
use super::file::RulesetKeys;
use super::grid::Grid;
use super::kick_table::{KickTables, resolve_tables};
use super::piece::PieceRule;
use super::variant::Variant;
use crate::source::{Fault, Within};

const MAX_PIECES: usize = 256;
const MAX_CELL_TYPES: usize = 256;
const MAX_QUEUE_LENGTH: usize = 100_000;

/// One of a ruleset's pieces, such as its T. It means nothing under rules with other pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PieceKind(pub(super) u16);

impl PieceKind {
    /// Its place among the [pieces that the rules declare](super::Ruleset::pieces), from 0. Those
    /// that a script has enlarged or reshaped come after them.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// The board's size, the pieces and the types of cell.
#[derive(Clone, Debug)]
pub(crate) struct Geometry {
    pub width: i32,
    /// Visible rows.
    pub height: i32,
    /// Visible and hidden rows.
    pub rows: i32,
    /// The pieces that the ruleset declares.
    pub pieces: Arc<[PieceRule]>,
    pub(super) variants: Vec<Arc<Variant>>,
    /// What each character of a board stands for: `[cells]`, then the pieces, then `#`.
    pub(super) cell_types: Arc<[Arc<CellType>]>,
}

impl std::ops::Index<PieceKind> for Geometry {
    type Output = PieceRule;

    #[inline(always)]
    fn index(&self, kind: PieceKind) -> &PieceRule {
        match self.pieces.get(kind.index()) {
            Some(declared) => declared,
            None => &self.variants[kind.index() - self.pieces.len()].rule,
        }
    }
}

impl Geometry {
    pub fn new(keys: &RulesetKeys) -> Result<Self, Fault> {
        let rows = keys.board.total_rows().within("board")?;
        if keys.cells.len() > MAX_CELL_TYPES {
            let message = format!(
                "{} kinds of cell are over the limit of {MAX_CELL_TYPES}",
                keys.cells.len()
            );
            return Err(Fault::new(message).within("cells"));
        }
        let cells = keys
            .cells
            .iter()
            .map(|(letter, cell)| cell.cell_type(letter).within(letter));
        let mut cell_types: Vec<_> = cells.collect::<Result<_, _>>().within("cells")?;
        let kick_tables = resolve_tables(&keys.kicks).within("kicks")?;
        let pieces = Self::build_pieces(keys, &kick_tables, &cell_types).within("pieces")?;
        cell_types.extend(pieces.iter().map(|piece| piece.cell_type.clone()));
        cell_types.push(CellType::plain('#', Color::GREY));
        Ok(Self {
            width: keys.board.width.0 as i32,
            height: keys.board.height.0 as i32,
            rows,
            pieces: pieces.into(),
            variants: Vec::new(),
            cell_types: cell_types.into(),
        })
    }

    fn build_pieces(
        keys: &RulesetKeys,
        kick_tables: &KickTables,
        cell_types: &[Arc<CellType>],
    ) -> Result<Vec<PieceRule>, Fault> {
        let count = keys.pieces.len();
        if count == 0 {
            let help = "add some, or `extends = \"guideline.toml\"`; \
                        a mode goes on top of a ruleset, with --mode";
            return Err(Fault::new("these rules have no pieces").help(help));
        }
        if count > MAX_PIECES {
            let message = format!("{count} pieces are over the limit of {MAX_PIECES}");
            return Err(Fault::new(message));
        }
        keys.pieces
            .iter()
            .map(|(name, piece)| PieceRule::new(name, piece, kick_tables, cell_types).within(name))
            .collect()
    }

    /// Every declared kind of piece, in the order written.
    pub fn kinds(&self) -> impl Iterator<Item = PieceKind> + use<> {
        (0..self.pieces.len()).map(|index| PieceKind(index as u16))
    }

    /// Looks up a piece. Letter case matters only between pieces whose names differ in nothing
    /// else.
    fn find_kind(&self, name: &str) -> Option<PieceKind> {
        if let Some(exact) = self.kinds().find(|&kind| *self[kind].name == *name) {
            return Some(exact);
        }
        let mut in_any_case = self
            .kinds()
            .filter(|&kind| self[kind].name.eq_ignore_ascii_case(name.trim()));
        match (in_any_case.next(), in_any_case.next()) {
            (Some(only), None) => Some(only),
            _ => None,
        }
    }

    /// The piece of this name, or a fault that suggests another.
    pub fn kind_named(&self, name: &str) -> Result<PieceKind, Fault> {
        self.find_kind(name).ok_or_else(|| {
            Fault::unknown("piece", name, self.pieces.iter().map(|piece| &piece.name))
                .related_to(&["pieces", name])
        })
    }

    /// The piece of this name, provided that it can appear on this board.
    pub fn playable(&self, name: &str) -> Result<PieceKind, Fault> {
        let kind = self.kind_named(name)?;
        self.check_fits(&self[kind])?;
        Ok(kind)
    }

    /// The pieces in a list of names.
    pub fn kinds_named(&self, names: &[String]) -> Result<Vec<PieceKind>, Fault> {
        let kinds = names
            .iter()
            .enumerate()
            .map(|(index, name)| self.kind_named(name).within(index));
        collect_queue(kinds)
    }

    /// The pieces in a string: letters written together, as in `IOL`, or names with spaces or
    /// commas between them.
    pub fn kinds_in(&self, text: &str) -> Result<Vec<PieceKind>, Fault> {
        let words = text.split(|c: char| c.is_whitespace() || c == ',');
        let names = words.flat_map(|word| {
            // A word that names a piece stays whole. Any other is split after every character.
            let is_name = self.find_kind(word).is_some();
            word.split_inclusive(move |_| !is_name)
        });
        collect_queue(names.map(|name| self.kind_named(name)))
    }

    /// The cell type that a character of a board stands for. An exact match comes before one in
    /// another letter case.
    pub fn cell_type(&self, letter: char) -> Result<&Arc<CellType>, Fault> {
        let types = || self.cell_types.iter();
        types()
            .find(|cell_type| cell_type.letter == letter)
            .or_else(|| types().find(|cell_type| cell_type.letter.eq_ignore_ascii_case(&letter)))
            .ok_or_else(|| {
                Fault::new(format!("unknown cell `{letter}`"))
                    .help("write `.`, `#`, a piece's letter or a character from `[cells]`")
            })
    }

    /// Splits text into rows as wide as the board.
    pub fn parse_grid<'a>(&self, text: &'a str) -> Result<Grid<'a>, Fault> {
        let is_cell = |letter| self.cell_type(letter).is_ok();
        Grid::parse(text, Some(self.width as usize), &is_cell)
    }

    /// Every character that a board may hold.
    pub fn letters(&self) -> impl Iterator<Item = char> {
        self.cell_types.iter().map(|cell_type| cell_type.letter)
    }

    /// What `#` stands for on a board.
    pub fn plain_cell_type(&self) -> &CellType {
        self.cell_type('#')
            .expect("every ruleset has a cell for `#`")
    }

    /// Checks that the board is large enough for the piece to appear on it.
    pub fn check_fits(&self, piece: &PieceRule) -> Result<(), Fault> {
        let shape = &piece.states[0];
        let (x, y) = piece.spawn.unwrap_or_default();
        let fits_width = x + shape.width <= self.width;
        let fits_height = y + shape.height <= self.rows;
        if fits_width && fits_height {
            return Ok(());
        }
        let at = match piece.spawn {
            Some((x, y)) => format!(" at [{x}, {y}]"),
            None => String::new(),
        };
        let message = format!(
            "the piece `{}`, {} x {}{at}, does not fit a board of {} x {}",
            piece.name, shape.width, shape.height, self.width, self.rows
        );
        let fault = Fault::new(message)
            .help("enlarge the board, or leave the piece out of `queue.pieces`")
            .related_to(&["pieces", &piece.name, "spawn"])
            .related_to(&["pieces", &piece.name, "shape"]);
        if !fits_width {
            return Err(fault.related_to(&["board", "width"]));
        }
        Err(fault
            .related_to(&["board", "height"])
            .related_to(&["board", "hidden"]))
    }
}

/// Collects pieces, and stops at the first fault or once there are too many.
fn collect_queue(
    kinds: impl Iterator<Item = Result<PieceKind, Fault>>,
) -> Result<Vec<PieceKind>, Fault> {
    let kinds: Vec<_> = kinds.take(MAX_QUEUE_LENGTH + 1).collect::<Result<_, _>>()?;
    if kinds.len() > MAX_QUEUE_LENGTH {
        let message = format!("this queue is over the limit of {MAX_QUEUE_LENGTH} pieces");
        return Err(Fault::new(message));
    }
    Ok(kinds)
}

//! A queue as one line of text, such as `TIO`, `[T](I)SZ` or `column:rgb`, and as edits.

use super::edit::{Edit, Slot, playable_kind};
use super::piece::PieceSpec;
use super::quiz::Quiz;
use super::written_piece::paint;
use crate::ruleset::Geometry;
use crate::source::Fault;

/// The longest line in which pieces can have cells of their own.
const MAX_PAINTED_BYTES: usize = 100_000;

/// Reads pieces that can appear on this board: letters written together, or names with spaces or
/// commas between them. `NAME:CELLS` gives a piece cells of its own.
pub(super) fn read_pieces(text: &str, geometry: &Geometry) -> Result<Vec<PieceSpec>, Fault> {
    let kinds = match geometry.kinds_in(text) {
        Err(_) if text.contains(':') => return read_painted_pieces(text, geometry),
        kinds => kinds?,
    };
    let to_spec = |kind| geometry.check_fits(&geometry[kind]).map(|()| kind.into());
    kinds.into_iter().map(to_spec).collect()
}

fn read_painted_pieces(text: &str, geometry: &Geometry) -> Result<Vec<PieceSpec>, Fault> {
    if text.len() > MAX_PAINTED_BYTES {
        let message = format!("this queue is over the limit of {MAX_PAINTED_BYTES} bytes");
        return Err(Fault::new(message).help("write it as a list"));
    }
    let mut specs = Vec::new();
    for word in text.split(|c: char| c.is_whitespace() || c == ',') {
        match word.split_once(':') {
            Some((name, cells)) if geometry.kinds_in(word).is_err() => {
                let spec = paint(geometry.playable(name)?, Some(cells), geometry);
                // The line has no key `cells` for the fault to point at.
                specs.push(spec.map_err(|fault| Fault::new(fault.message).help(fault.help))?);
            }
            _ => specs.extend(read_pieces(word, geometry)?),
        }
    }
    Ok(specs)
}

/// Reads at most one piece.
pub(super) fn read_piece(text: &str, geometry: &Geometry) -> Result<Option<PieceSpec>, Fault> {
    let mut specs = read_pieces(text, geometry)?;
    if specs.len() > 1 {
        return Err(Fault::new(format!("`{text}` is more than one piece")));
    }
    Ok(specs.pop())
}

/// The edits that a line asks for. It replaces the piece in play and the queue; with `[T]` before
/// it, the held piece too; and `[T]` alone replaces only that.
pub(crate) fn read_queue_edits(text: &str, geometry: &Geometry) -> Result<Vec<Edit>, Fault> {
    let Some(quiz) = Quiz::parse(text, geometry) else {
        return Ok(queue_edits(&read_pieces(text, geometry)?, geometry));
    };
    let mut edits = Vec::new();
    if let Some(hold) = quiz.hold {
        edits = hold_edits(read_piece(hold, geometry)?.as_ref(), geometry);
    }
    let mut pieces = Vec::from_iter(read_piece(quiz.piece, geometry)?);
    pieces.extend(read_pieces(quiz.rest, geometry)?);
    if quiz.hold.is_none() || !pieces.is_empty() {
        edits.extend(queue_edits(&pieces, geometry));
    }
    Ok(edits)
}

fn queue_edits(pieces: &[PieceSpec], geometry: &Geometry) -> Vec<Edit> {
    let mut edits = vec![Edit::ClearQueue];
    for spec in pieces {
        edits.push(Edit::Enqueue(number_of(spec, geometry)));
        edits.extend(cell_edits(spec, Slot::LastInQueue));
    }
    edits.push(Edit::Deal);
    edits
}

fn hold_edits(piece: Option<&PieceSpec>, geometry: &Geometry) -> Vec<Edit> {
    let mut edits = vec![Edit::Hold(piece.map(|spec| number_of(spec, geometry)))];
    if let Some(spec) = piece {
        edits.extend(cell_edits(spec, Slot::Hold));
    }
    edits
}

/// The number of a declared piece, or of the one that a script's variant was made from.
fn number_of(spec: &PieceSpec, geometry: &Geometry) -> u8 {
    let name = &geometry[spec.kind].name;
    let mut declared = geometry.pieces.iter();
    declared.position(|piece| piece.name == *name).unwrap_or(0) as u8
}

fn cell_edits(spec: &PieceSpec, slot: Slot) -> impl Iterator<Item = Edit> {
    let cell_types = spec.custom_cells.as_deref().unwrap_or_default();
    cell_types
        .iter()
        .zip(0..)
        .map(move |(cell_type, index)| Edit::PieceCell {
            slot,
            index,
            letter: cell_type.letter,
        })
}

/// Writes pieces as a line. Cells of a script's own making, which no letter stands for, are left
/// out.
pub(crate) fn write_pieces(pieces: &[PieceSpec], geometry: &Geometry) -> String {
    let mut edits = queue_edits(pieces, geometry);
    for edit in &mut edits {
        if edit.check(geometry).is_err()
            && let Edit::PieceCell { letter, .. } = edit
        {
            *letter = '.';
        }
    }
    write_edited_pieces(&edits, geometry)
}

/// Writes the pieces that a run of edits puts in the queue or the hold slot as a line.
pub(crate) fn write_edited_pieces(edits: &[Edit], geometry: &Geometry) -> String {
    let mut words: Vec<String> = Vec::new();
    for &edit in edits {
        match edit {
            Edit::Enqueue(number) | Edit::Hold(Some(number)) => {
                let kind = playable_kind(number, geometry).ok();
                words.extend(kind.map(|kind| geometry[kind].name.to_string()));
            }
            Edit::PieceCell { index, letter, .. } if let Some(word) = words.last_mut() => {
                if index == 0 {
                    word.push(':');
                }
                word.push(letter);
            }
            _ => {}
        }
    }
    let is_letter = |name: &str| name.chars().count() == 1;
    let can_join = words.iter().all(|word| is_letter(word))
        && geometry.pieces.iter().all(|piece| is_letter(&piece.name));
    words.join(if can_join { "" } else { " " })
}

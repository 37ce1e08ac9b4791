//! Changes to a position that no button makes: to the board, the queue, the hold slot and gravity.
//!
//! Each is small and of one size, like every entry of a log. So a new queue is a run of edits:
//! [`Edit::ClearQueue`], an [`Edit::Enqueue`] for each piece, and then [`Edit::Deal`].

use super::board::Cell;
use super::hooks::Hooks;
use super::piece::{PieceSpec, ResetsUsed};
use super::random::Random;
use super::randomizer::Randomizer;
use super::stage::Stage;
use super::stepper::Stepper;
use super::world::World;
use crate::ruleset::{Geometry, PieceKind};
use crate::source::Fault;

/// One change to a position. A piece is given by its place among those that the rules declare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edit {
    /// Fills a place of the board with the cell of this `letter`, or with none empties it.
    Cell { x: u8, y: u8, letter: Option<char> },
    /// Turns gravity on or off. While it is off, no piece falls or locks by itself.
    Gravity(bool),
    /// Fills or empties the hold slot.
    Hold(Option<u8>),
    /// Takes away the piece in play and the queue, and starts the randomizer again from the seed.
    ClearQueue,
    /// Adds a piece to the end of the queue.
    Enqueue(u8),
    /// Replaces one cell of a waiting piece, by its index in the piece's shape.
    PieceCell {
        slot: Slot,
        index: u16,
        letter: char,
    },
    /// Brings the first piece of a new queue into play, unless a delay has yet to end.
    Deal,
}

/// Which waiting piece an edit is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    Hold,
    LastInQueue,
}

impl Edit {
    /// The edit that fills or empties a place, checked against the rules.
    pub fn cell(x: i32, y: i32, letter: Option<char>, geometry: &Geometry) -> Result<Self, Fault> {
        check_on_board(x, y, geometry)?;
        let edit = Self::Cell {
            x: x as u8,
            y: y as u8,
            letter,
        };
        edit.check(geometry)?;
        Ok(edit)
    }

    /// Checks that these rules have the place, the cell or the piece that it names.
    pub fn check(self, geometry: &Geometry) -> Result<(), Fault> {
        match self {
            Self::Cell { x, y, letter } => {
                if let Some(letter) = letter {
                    geometry.cell_type(letter)?;
                }
                check_on_board(x.into(), y.into(), geometry)
            }
            Self::Hold(Some(number)) | Self::Enqueue(number) => {
                playable_kind(number, geometry).map(drop)
            }
            Self::PieceCell { letter, .. } => geometry.cell_type(letter).map(drop),
            Self::Gravity(_) | Self::Hold(None) | Self::ClearQueue | Self::Deal => Ok(()),
        }
    }
}

fn check_on_board(x: i32, y: i32, geometry: &Geometry) -> Result<(), Fault> {
    if (0..geometry.width).contains(&x) && (0..geometry.rows).contains(&y) {
        return Ok(());
    }
    Err(Fault::new(format!(
        "[{x}, {y}] is off a board of {} x {}",
        geometry.width, geometry.rows
    )))
}

/// The piece that an edit gives by this number, provided that it can appear on the board.
pub(super) fn playable_kind(number: u8, geometry: &Geometry) -> Result<PieceKind, Fault> {
    let kind = geometry.kinds().nth(number.into());
    let kind = kind.ok_or_else(|| Fault::new(format!("these rules have no piece {number}")))?;
    geometry.check_fits(&geometry[kind])?;
    Ok(kind)
}

impl<H: Hooks> Stepper<'_, H> {
    /// Applies an edit. One that names what the rules lack, as it may once they have been reloaded,
    /// is passed over.
    #[inline(never)]
    pub(super) fn edit(&mut self, edit: Edit) {
        let world = &mut *self.world;
        let geometry = world.rules.geometry.clone();
        let piece = |number| playable_kind(number, &geometry).ok().map(PieceSpec::from);
        match edit {
            Edit::Cell { x, y, letter } => {
                let cell_type = letter.and_then(|letter| geometry.cell_type(letter).ok());
                let cell =
                    cell_type.map(|cell_type| Cell::without_piece(cell_type.clone(), world.frame));
                world.board.set((x.into(), y.into()), cell);
                // This lifts the piece in play out of the new cell.
                world.requests.pending = true;
                self.advance();
            }
            Edit::Gravity(is_on) => world.set_gravity(is_on),
            Edit::Hold(number) => {
                world.hold = number.and_then(piece);
                world.holds_used = 0;
            }
            Edit::ClearQueue => world.clear_queue(),
            Edit::Enqueue(number) => world.queue.extend(piece(number)),
            Edit::PieceCell {
                slot,
                index,
                letter,
            } => {
                let spec = match slot {
                    Slot::Hold => world.hold.as_mut(),
                    Slot::LastInQueue => world.queue.back_mut(),
                };
                if let Some(spec) = spec {
                    replace_cell(spec, index.into(), letter, &geometry);
                }
            }
            Edit::Deal => self.advance(),
        }
    }
}

fn replace_cell(spec: &mut PieceSpec, index: usize, letter: char, geometry: &Geometry) {
    let shape = &geometry[spec.kind].states[0];
    let mut cell_types: Vec<_> = spec.cell_types(shape).cloned().collect();
    if let Some(cell_type) = cell_types.get_mut(index)
        && let Ok(replacement) = geometry.cell_type(letter)
    {
        *cell_type = replacement.clone();
        spec.custom_cells = Some(cell_types.into());
    }
}

impl World {
    /// Turns gravity on or off. The piece in play gets its whole lock delay and all its resets back.
    pub(super) fn set_gravity(&mut self, is_on: bool) {
        self.has_gravity = is_on;
        self.update_level_timing();
        if let Some(piece) = &mut self.piece {
            piece.lock_timer = 0;
            piece.resets_used = ResetsUsed::default();
        }
    }

    /// Leaves the pieces as they are before a game starts, so that a queue which is set in play is
    /// followed by the same pieces as one that a setup gives.
    fn clear_queue(&mut self) {
        self.piece = None;
        self.queue.clear();
        self.holds_used = 0;
        let [piece_random, ..] = Random::streams(self.seed);
        self.randomizer = Randomizer::new(piece_random, &self.tuning().randomizer_rules);
        if matches!(self.stage, Stage::Falling) {
            self.stage = Stage::Entry {
                wait: 0,
                after_delay: false,
            };
        }
    }
}

//! All that can come into a game from outside, between two frames.

use super::attack_table::MAX_PACKET_ROWS;
use super::button::Input;
use super::edit::Edit;
use super::hooks::Hooks;
use super::stepper::Stepper;
use crate::ruleset::Geometry;
use crate::source::Fault;

/// One entry of a game's log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
    Input(Input),
    Receive(Arrival),
    Edit(Edit),
}

/// An attack that arrives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Arrival {
    /// It can be 0 in a match, if attacks that crossed it have cancelled it all.
    pub rows: u16,
    /// Without a column for the holes, the rules choose one.
    pub hole: Option<u8>,
    /// In a match, the seat that sent it.
    pub from: Option<u8>,
}

impl Entry {
    /// Checks that the entry makes sense on this board.
    pub fn check(self, geometry: &Geometry) -> Result<(), Fault> {
        match self {
            Self::Input(_) => Ok(()),
            Self::Receive(Arrival { rows, hole, from }) => {
                if i64::from(rows) > MAX_PACKET_ROWS || (rows == 0 && from.is_none()) {
                    let message =
                        format!("an attack has from 1 to {MAX_PACKET_ROWS} rows, not {rows}");
                    return Err(Fault::new(message));
                }
                match hole {
                    Some(column) if i32::from(column) >= geometry.width => {
                        let message = format!("this board has no column {column}");
                        let help = format!("they count from 0 to {}", geometry.width - 1);
                        Err(Fault::new(message).help(help))
                    }
                    _ => Ok(()),
                }
            }
            Self::Edit(edit) => edit.check(geometry),
        }
    }
}

impl<H: Hooks> Stepper<'_, H> {
    /// Applies an entry that has passed [`Entry::check`].
    #[inline]
    pub fn apply(&mut self, entry: Entry) {
        match entry {
            Entry::Input(input) => self.input(input),
            _ if self.world.outcome().is_some() => {}
            Entry::Receive(Arrival { rows, hole, from }) => {
                self.world.receive(rows.into(), hole.map(i32::from), from);
            }
            Entry::Edit(edit) => self.edit(edit),
        }
    }
}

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
                // All of an opponent's attack may have been cancelled by one that crossed it.
                if rows > 0 || from.is_none() {
                    check_rows(rows.into())?;
                }
                hole.map_or(Ok(()), |column| check_column(column.into(), geometry))
            }
            Self::Edit(edit) => edit.check(geometry),
        }
    }
}

impl Arrival {
    /// An attack that comes from no seat, checked against the board.
    pub fn from_outside(rows: u32, hole: Option<i32>, geometry: &Geometry) -> Result<Self, Fault> {
        check_rows(rows.into())?;
        hole.map_or(Ok(()), |column| check_column(column, geometry))?;
        Ok(Self {
            rows: rows as u16,
            hole: hole.map(|column| column as u8),
            from: None,
        })
    }
}

fn check_rows(rows: i64) -> Result<(), Fault> {
    if (1..=MAX_PACKET_ROWS).contains(&rows) {
        return Ok(());
    }
    Err(Fault::new(format!(
        "an attack has from 1 to {MAX_PACKET_ROWS} rows, not {rows}"
    )))
}

fn check_column(column: i32, geometry: &Geometry) -> Result<(), Fault> {
    if (0..geometry.width).contains(&column) {
        return Ok(());
    }
    let help = format!("they count from 0 to {}", geometry.width - 1);
    Err(Fault::new(format!("this board has no column {column}")).help(help))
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

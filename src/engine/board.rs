//! The stack: every locked cell, with a bitboard kept in step beside it.

use std::sync::Arc;

use super::bitboard::Bitboard;
use crate::ruleset::{CellType, Geometry, Grid};
use crate::source::Fault;

/// A cell's x and y, counted from the left wall and the floor.
pub(crate) type Pos = (i32, i32);

/// A filled cell of the board.
#[derive(Clone, Debug)]
pub(crate) struct Cell {
    pub cell_type: Arc<CellType>,
    /// Which locked piece it came from, counting from 1; 0 if it came from none.
    pub piece: i64,
    /// The frame on which it was written.
    pub frame: u64,
    /// Whether it is marked as part of a clear, to be removed when the clear delay ends.
    pub clearing: bool,
}

impl Cell {
    /// A cell that came from no piece.
    pub fn without_piece(cell_type: Arc<CellType>, frame: u64) -> Self {
        Self {
            cell_type,
            piece: 0,
            frame,
            clearing: false,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Board {
    bits: Bitboard,
    /// Whole rows from the floor up, only as far as the stack has needed.
    cells: Vec<Option<Cell>>,
}

impl Board {
    pub fn new(geometry: &Geometry) -> Self {
        Self {
            bits: Bitboard::new(geometry.width, geometry.rows),
            cells: Vec::new(),
        }
    }

    /// A board whose bottom rows are written as a grid.
    pub fn from_grid(text: &str, geometry: &Geometry, frame: u64) -> Result<Self, Fault> {
        Self::from_parsed_grid(&geometry.parse_grid(text)?, geometry, frame)
    }

    /// [`Self::from_grid`], for a grid that has been split into rows.
    pub fn from_parsed_grid(grid: &Grid, geometry: &Geometry, frame: u64) -> Result<Self, Fault> {
        if grid.height() > geometry.rows as usize {
            return Err(Fault::new(format!(
                "this grid has {} rows, but the board has {}",
                grid.height(),
                geometry.rows
            )));
        }
        let mut board = Self::new(geometry);
        for (x, y, cell_type) in grid.cells(|letter| geometry.cell_type(letter))? {
            board.set((x, y), Some(Cell::without_piece(cell_type.clone(), frame)));
        }
        Ok(board)
    }

    pub fn bits(&self) -> &Bitboard {
        &self.bits
    }

    /// The memory that holds the places, filled or not.
    pub fn allocated_bytes(&self) -> usize {
        size_of_val(self.cells.as_slice()) + size_of_val(self.bits.rows())
    }

    fn width(&self) -> usize {
        self.bits.width() as usize
    }

    fn index(&self, (x, y): Pos) -> Option<usize> {
        self.bits
            .contains(x, y)
            .then(|| y as usize * self.width() + x as usize)
    }

    pub fn get(&self, pos: Pos) -> Option<&Cell> {
        self.cells.get(self.index(pos)?)?.as_ref()
    }

    /// Fills or empties a cell, and returns what was there. Off the board, nothing is written.
    #[inline]
    pub fn set(&mut self, pos: Pos, cell: Option<Cell>) -> Option<Cell> {
        let (x, y) = pos;
        let index = self.index(pos)?;
        self.ensure_rows(y as usize + 1);
        let row = &mut self.bits.rows_mut()[y as usize];
        *row = (*row & !(1 << x)) | (u64::from(cell.is_some()) << x);
        std::mem::replace(&mut self.cells[index], cell)
    }

    /// Grows `cells` to cover at least this many rows.
    fn ensure_rows(&mut self, rows: usize) {
        let length = rows * self.width();
        if self.cells.len() < length {
            self.cells.resize(length, None);
        }
    }

    /// Every filled cell, from the floor up and from left to right.
    pub fn cells(&self) -> impl Iterator<Item = (Pos, &Cell)> {
        let rows = self.cells.chunks(self.width()).zip(0..);
        rows.flat_map(|(row, y)| {
            row.iter()
                .zip(0..)
                .filter_map(move |(cell, x)| Some(((x, y), cell.as_ref()?)))
        })
    }

    /// The rows from the highest filled one down, as text.
    pub fn to_rows(&self) -> Vec<String> {
        let letter = |pos| self.get(pos).map_or('.', |cell| cell.cell_type.letter);
        (0..self.bits.stack_height())
            .rev()
            .map(|y| (0..self.bits.width()).map(|x| letter((x, y))).collect())
            .collect()
    }

    /// Those rows as one text, with a line for each.
    pub fn to_grid(&self) -> String {
        self.to_rows().into_iter().map(|row| row + "\n").collect()
    }

    /// Marks or unmarks a filled cell as part of a clear. Returns whether that changed anything.
    pub fn set_clearing(&mut self, pos: Pos, clearing: bool) -> bool {
        let cell = self
            .index(pos)
            .and_then(|index| self.cells.get_mut(index)?.as_mut());
        let Some(cell) = cell else {
            return false;
        };
        let changed = cell.clearing != clearing;
        cell.clearing = clearing;
        changed
    }

    /// The cells that are marked as part of a clear.
    pub fn marked(&self) -> impl Iterator<Item = Pos> {
        self.cells()
            .filter(|(_, cell)| cell.clearing)
            .map(|(pos, _)| pos)
    }

    /// Takes out a row of the board; those above move down.
    pub fn remove_row(&mut self, y: usize) {
        self.ensure_rows(y + 1);
        self.cells.drain(y * self.width()..(y + 1) * self.width());
        let rows = &mut self.bits.rows_mut()[y..];
        rows[0] = 0;
        rows.rotate_left(1);
    }

    /// Takes a row out and puts it back in at another height.
    pub fn move_row(&mut self, from: usize, to: usize) {
        let low = from.min(to);
        let high = from.max(to) + 1;
        let width = self.width();
        self.ensure_rows(high);
        let rotation = if from < to { 1 } else { high - low - 1 };
        self.cells[low * width..high * width].rotate_left(rotation * width);
        self.bits.rows_mut()[low..high].rotate_left(rotation);
    }

    /// Puts in an empty row; those above move up. Returns whether that pushed a cell off the top.
    pub fn insert_row(&mut self, y: usize) -> bool {
        self.ensure_rows(y);
        let width = self.width();
        let start = y * width;
        self.cells
            .splice(start..start, std::iter::repeat_n(None, width));
        self.cells.truncate(self.bits.rows().len() * width);
        let rows = &mut self.bits.rows_mut()[y..];
        rows.rotate_right(1);
        let pushed_off = std::mem::take(&mut rows[0]);
        pushed_off != 0
    }
}

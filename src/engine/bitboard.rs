//! The board as one bit for each cell, which is all that collision tests need.

use super::board::Board;
use crate::ruleset::{MAX_SPAN, Ruleset, Shape};
use crate::source::Error;

/// The number of empty rows above the last hidden one, called the sky. They leave room to lift any
/// piece clear of the stack, and their ceiling stops a kick table from sending one up for ever.
pub(crate) const SKY_ROWS: i32 = MAX_SPAN as i32;

/// Which cells of a board are filled. Columns count from the left wall and rows from the floor.
///
/// ```
/// let rules = tetris::Ruleset::built_in("guideline")?;
/// let mut board = tetris::Bitboard::from_grid(&rules, "##........\n#.........")?;
/// board.set(9, 0, true);
/// assert_eq!(board.rows()[..3], [0b10_0000_0001, 0b11, 0]);
/// assert_eq!((board.stack_height(), board.holes()), (2, 1));
/// # Ok::<(), tetris::Error>(())
/// ```
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Bitboard {
    width: i32,
    /// The board's rows and then the sky's, which stay empty.
    rows: Vec<u64>,
}

/// `clone_from` allocates nothing, given a board of the same size.
impl Clone for Bitboard {
    fn clone(&self) -> Self {
        Self {
            width: self.width,
            rows: self.rows.clone(),
        }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.width = source.width;
        self.rows.clone_from(&source.rows);
    }
}

impl Bitboard {
    /// An empty board of the rules' size.
    pub fn empty(rules: &Ruleset) -> Self {
        Self::new(rules.geometry.width, rules.geometry.rows)
    }

    /// A board of the rules' size whose bottom rows are written as a grid, the highest first.
    pub fn from_grid(rules: &Ruleset, grid: &str) -> Result<Self, Error> {
        Ok(Board::from_grid(grid, &rules.geometry, 0)?.bits().clone())
    }

    pub(crate) fn new(width: i32, rows: i32) -> Self {
        Self {
            width,
            rows: vec![0; (rows + SKY_ROWS) as usize],
        }
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> i32 {
        self.width
    }

    /// Visible and hidden rows, from the floor up. Bit x of a row is set if column x is filled.
    #[inline]
    pub fn rows(&self) -> &[u64] {
        &self.rows[..self.rows.len() - SKY_ROWS as usize]
    }

    pub(crate) fn rows_mut(&mut self) -> &mut [u64] {
        let count = self.rows().len();
        &mut self.rows[..count]
    }

    /// The bits of a row in which every cell is filled.
    pub(crate) fn full_row(&self) -> u64 {
        u64::MAX >> (64 - self.width)
    }

    /// Whether a position is on the board, in a visible or a hidden row.
    pub(crate) fn contains(&self, x: i32, y: i32) -> bool {
        (0..self.width).contains(&x) && (0..self.rows().len() as i32).contains(&y)
    }

    /// Fills or empties a cell. Off the board, nothing is written.
    pub fn set(&mut self, x: i32, y: i32, is_filled: bool) {
        if self.contains(x, y) {
            let row = &mut self.rows[y as usize];
            *row = (*row & !(1 << x)) | (u64::from(is_filled) << x);
        }
    }

    /// Whether a position is filled, or lies beyond the walls, the floor or a ceiling that is ten
    /// rows above the hidden ones.
    #[inline]
    pub fn is_blocked(&self, x: i32, y: i32) -> bool {
        !(0..self.width).contains(&x)
            || self
                .rows
                .get(y as usize)
                .is_none_or(|row| (row >> x) & 1 != 0)
    }

    /// Whether a shape fits with its least x and y here.
    #[inline(always)]
    pub(crate) fn fits(&self, shape: &Shape, x: i32, y: i32) -> bool {
        if x < 0 || x > self.width - shape.width || y < 0 {
            return false;
        }
        let bottom = y as usize;
        // Most pieces are at most four rows tall, and testing four rows at once spares a branch
        // that is hard to predict.
        if shape.height <= 4
            && let Some(rows) = self.rows.get(bottom..bottom + 4)
        {
            return !overlaps_four_rows(rows, shape, x);
        }
        self.fits_row_by_row(shape, x, bottom)
    }

    /// Like [`Self::fits`], for a shape of any height that is known to be between the walls.
    #[inline(never)]
    fn fits_row_by_row(&self, shape: &Shape, x: i32, bottom: usize) -> bool {
        let Some(rows) = self.rows.get(bottom..bottom + shape.height as usize) else {
            return false;
        };
        rows.iter()
            .zip(&shape.rows)
            .all(|(row, &cells)| (row >> x) & u64::from(cells) == 0)
    }

    /// How many rows a shape can fall from here, up to `max_rows`.
    #[inline(always)]
    pub(crate) fn room_below(&self, shape: &Shape, x: i32, y: i32, max_rows: i32) -> i32 {
        let max_rows = max_rows.min(y);
        if max_rows <= 0 || x < 0 || x > self.width - shape.width {
            return 0;
        }
        let top = y as usize;
        let lowest = top - max_rows as usize;
        let mut room = 0;
        if shape.height <= 4
            && let Some(rows) = self.rows.get(lowest..top + 3)
        {
            for four_rows in rows.windows(4).rev() {
                if overlaps_four_rows(four_rows, shape, x) {
                    break;
                }
                room += 1;
            }
        } else {
            while room < max_rows && self.fits_row_by_row(shape, x, top - 1 - room as usize) {
                room += 1;
            }
        }
        room
    }

    /// Flips a shape's cells, which puts it in or takes it out again. Returns whether a row at its
    /// height is then full. Cells in the sky are ignored.
    #[inline(always)]
    pub(crate) fn toggle(&mut self, shape: &Shape, x: i32, y: i32) -> bool {
        let full = self.full_row();
        let rows = self.rows_mut().get_mut(y as usize..).unwrap_or_default();
        let flip = |any_full, (row, &cells): (&mut u64, &u16)| {
            *row ^= u64::from(cells) << x;
            any_full | (*row == full)
        };
        // Most pieces are at most four rows tall, and four rows with no test between them are
        // quicker than a loop.
        match rows.first_chunk_mut::<4>() {
            Some(four) if shape.height <= 4 => four.iter_mut().zip(&shape.rows).fold(false, flip),
            _ => rows
                .iter_mut()
                .zip(&shape.rows[..shape.height as usize])
                .fold(false, flip),
        }
    }

    /// Removes the full rows, moving those above them down. Returns how many there were.
    pub(crate) fn remove_full_rows(&mut self) -> i32 {
        let full = self.full_row();
        let length = self.rows.len();
        self.rows.retain(|&row| row != full);
        let removed = length - self.rows.len();
        self.rows.resize(length, 0);
        removed as i32
    }

    /// The number of rows up to and including the highest that holds a cell.
    #[inline]
    pub fn stack_height(&self) -> i32 {
        // Most of a board is empty, and it is quicker to pass over that eight rows at a time.
        let mut rows = self.rows();
        while let Some((lower, top)) = rows.split_last_chunk::<8>()
            && top.iter().fold(0, |all, row| all | row) == 0
        {
            rows = lower;
        }
        rows.iter()
            .rposition(|&row| row != 0)
            .map_or(0, |top| top as i32 + 1)
    }

    /// The y of each full row, from the floor up.
    pub(crate) fn full_rows(&self) -> impl Iterator<Item = i32> {
        let full = self.full_row();
        self.rows()
            .iter()
            .zip(0..)
            .filter(move |&(&row, _)| row == full)
            .map(|(_, y)| y)
    }

    /// For each column, the number of rows up to and including its highest cell.
    pub fn heights(&self) -> impl Iterator<Item = i32> {
        let stack = &self.rows[..self.stack_height() as usize];
        (0..self.width).map(|x| {
            stack
                .iter()
                .rposition(|row| (row >> x) & 1 != 0)
                .map_or(0, |top| top as i32 + 1)
        })
    }

    /// The number of empty cells with a filled one somewhere above them.
    pub fn holes(&self) -> u32 {
        let mut covered = 0u64;
        let mut holes = 0;
        for &row in self.rows().iter().rev() {
            covered |= row;
            holes += (covered & !row).count_ones();
        }
        holes
    }
}

/// Whether the lowest four rows of a shape, in column `x`, meet any cell of these four `rows`.
#[inline(always)]
fn overlaps_four_rows(rows: &[u64], shape: &Shape, x: i32) -> bool {
    let overlap = (rows[0] & (u64::from(shape.rows[0]) << x))
        | (rows[1] & (u64::from(shape.rows[1]) << x))
        | (rows[2] & (u64::from(shape.rows[2]) << x))
        | (rows[3] & (u64::from(shape.rows[3]) << x));
    overlap != 0
}

//! A set of positions as the bits of a few words, so that a few instructions move them all.
//!
//! A bit stands for a cell, or for a piece in some state with its least x and y there. The rows of
//! the *window* are dealt to the words in turn, and each word holds its rows end to end. With two
//! words, for a board that is 5 wide:
//!
//! ```text
//!   word   bit numbers   board       where   #.   fits     and rests
//!                                            ##
//!    1     5 6 7 8 9     . . . . .          x x x x .      . . . . .
//!    0     5 6 7 8 9     . . . . .          x x x x .      x . . . .
//!    1     0 1 2 3 4     # . . . .          . x x x .      . x . x .
//!    0     0 1 2 3 4     # # . . #          . . x . .      . . x . .
//! ```
//!
//! So any move takes all of one word's positions to one other word, by one shift. Nothing is
//! carried from word to word, and a word that is empty can be passed over. A mask then removes the
//! positions that went through a wall.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor, Not, Range};

/// How many whole rows a word holds.
pub(super) fn rows_per_word(width: u32) -> i32 {
    (u64::BITS / width) as i32
}

/// A set of positions in `N` words. Methods that need the window's `width` are given it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bits<const N: usize>(pub [u64; N]);

impl<const N: usize> Bits<N> {
    pub const EMPTY: Self = Self([0; N]);

    /// The word that holds row `y`, and the bit at which that row starts. For a row outside the
    /// window, that bit is outside the word.
    #[inline]
    pub fn locate_row(y: i32, width: u32) -> (usize, i32) {
        let words = N as i32;
        let first_bit = y.div_euclid(words) * width as i32;
        (y.rem_euclid(words) as usize, first_bit)
    }

    /// Packs rows that are given from the floor up. The window must have room for them.
    #[inline]
    pub fn from_rows(rows: &[u64], width: u32) -> Self {
        let (deals, top_rows) = rows.as_chunks::<N>();
        let mut words = from_fn(|index| top_rows.get(index).copied().unwrap_or(0));
        for deal in deals.iter().rev() {
            words = from_fn(|index| words[index].rotate_left(width) | deal[index]);
        }
        Self(words)
    }

    /// The part of a rectangle that is inside the window.
    pub fn rectangle(xs: Range<i32>, ys: Range<i32>, width: u32) -> Self {
        let columns = xs.start.max(0)..xs.end.min(width as i32);
        let row = columns.fold(0u64, |row, x| row | (1 << x));
        let mut bits = Self::EMPTY;
        for y in ys.start.max(0)..ys.end.min(N as i32 * rows_per_word(width)) {
            let (index, first_bit) = Self::locate_row(y, width);
            bits.0[index] |= row << first_bit;
        }
        bits
    }

    /// Whether any bit is set.
    #[inline]
    pub fn any(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) != 0
    }

    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// Whether it has a position, which must be in the window.
    pub fn contains(&self, x: i32, y: i32, width: u32) -> bool {
        let (index, first_bit) = Self::locate_row(y, width);
        (self.0[index] >> (first_bit + x)) & 1 != 0
    }

    /// Adds a position, which must be in the window.
    pub fn insert(&mut self, x: i32, y: i32, width: u32) {
        let (index, first_bit) = Self::locate_row(y, width);
        self.0[index] |= 1 << (first_bit + x);
    }

    /// Calls `visit` with each position's x and y, from the floor up and from left to right.
    #[inline]
    pub fn for_each(mut self, width: u32, mut visit: impl FnMut(i32, i32)) {
        let first_row = u64::MAX >> (u64::BITS - width);
        let mut y = 0;
        while self.any() {
            for word in &mut self.0 {
                let mut row = *word & first_row;
                while row != 0 {
                    visit(row.trailing_zeros() as i32, y);
                    row &= row - 1;
                }
                *word = without_first_row(*word, width);
                y += 1;
            }
        }
    }

    /// Moved so many columns left. What goes through the wall turns up in the rightmost columns.
    #[inline]
    pub fn moved_left(self, columns: u32) -> Self {
        Self(from_fn(|index| self.0[index] >> columns))
    }

    /// Moved down a row.
    #[inline]
    pub fn moved_down(self, width: u32) -> Self {
        Self(from_fn(|index| self.word_above(index, width)))
    }

    /// Moved up a row. What leaves the window's top may be left in a word's spare bits.
    #[inline]
    pub fn moved_up(self, width: u32) -> Self {
        Self(from_fn(|index| match index {
            0 => (self.0[N - 1] << (width - 1)) << 1,
            _ => self.0[index - 1],
        }))
    }

    /// The rows that are just above those of one word, laid out as that word's are.
    #[inline]
    pub fn word_above(&self, index: usize, width: u32) -> u64 {
        match self.0.get(index + 1) {
            Some(&word) => word,
            None => without_first_row(self.0[0], width),
        }
    }

    /// These positions and all those straight under them. None may be as high as row `rows`.
    #[inline]
    pub fn with_all_below(mut self, rows: usize, width: u32) -> Self {
        // A *deal* is one row for each word. First find, for each deal, the columns that have a
        // position in any later one, looking twice as far ahead at each step.
        let in_any_word = self.0.iter().fold(0, |all, word| all | word);
        let mut above = without_first_row(in_any_word, width);
        let mut deals = 1;
        while (deals + 1) * N < rows {
            above |= above >> (deals as u32 * width);
            deals *= 2;
        }
        for word in self.0.iter_mut().rev() {
            above |= *word;
            *word = above;
        }
        self
    }
}

/// A word with each of its rows in the place of the one before. It takes two shifts, since one by
/// 64 is not allowed.
#[inline]
fn without_first_row(word: u64, width: u32) -> u64 {
    (word >> 1) >> (width - 1)
}

impl<const N: usize> BitAnd for Bits<N> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|index| self.0[index] & other.0[index]))
    }
}

impl<const N: usize> BitOr for Bits<N> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|index| self.0[index] | other.0[index]))
    }
}

impl<const N: usize> BitXor for Bits<N> {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self(from_fn(|index| self.0[index] ^ other.0[index]))
    }
}

impl<const N: usize> Not for Bits<N> {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

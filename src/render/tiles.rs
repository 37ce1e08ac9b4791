//! Finds where two pictures differ, without painting either: each tile of a grid keeps a hash of
//! the marks that touch it, in their order.

use std::hash::BuildHasher;
use std::ops::RangeInclusive;

use foldhash::fast::FixedState;

use super::rect::Rect;

/// The side of a tile, in pixels.
const SIDE: i32 = 32;

pub(super) struct Tiles {
    bounds: Rect,
    columns: usize,
    /// Each tile's hash, row by row from the top.
    pub hashes: Vec<u64>,
    /// The indices of the marks that touch each row of tiles.
    marks_by_row: Vec<Vec<usize>>,
}

/// The columns, or rows, of the tiles that hold these pixels.
fn tiles_under(first: i32, end: i32) -> RangeInclusive<usize> {
    (first / SIDE) as usize..=((end - 1) / SIDE) as usize
}

/// The hash of a list of marks, with one more at its end.
pub(super) fn chain(list_hash: u64, mark_hash: u64) -> u64 {
    FixedState::default().hash_one((list_hash, mark_hash))
}

impl Tiles {
    pub fn new(bounds: Rect) -> Self {
        let columns = tiles_under(0, bounds.w).count();
        let rows = tiles_under(0, bounds.h).count();
        Self {
            bounds,
            columns,
            hashes: vec![0; columns * rows],
            marks_by_row: vec![Vec::new(); rows],
        }
    }

    pub fn clear(&mut self) {
        self.hashes.fill(0);
        for marks in &mut self.marks_by_row {
            marks.clear();
        }
    }

    /// Enters the mark with this index. `visible` is the part of it in bounds, and is not empty.
    pub fn add(&mut self, visible: Rect, mark_hash: u64, index: usize) {
        for row in tiles_under(visible.y, visible.bottom()) {
            self.marks_by_row[row].push(index);
            let hashes = &mut self.hashes[row * self.columns..];
            for hash in &mut hashes[tiles_under(visible.x, visible.right())] {
                *hash = chain(*hash, mark_hash);
            }
        }
    }

    /// The indices of the marks in the row of tiles that holds this row of pixels.
    pub fn marks_in_row_of(&self, y: i32) -> &[usize] {
        &self.marks_by_row[(y / SIDE) as usize]
    }

    /// Each run of tiles, within a row, whose hashes are not the earlier ones.
    pub fn changed_since(&self, earlier: &[u64]) -> Vec<Rect> {
        let mut runs: Vec<Rect> = Vec::new();
        for (index, hash) in self.hashes.iter().enumerate() {
            if earlier.get(index) == Some(hash) {
                continue;
            }
            let x = (index % self.columns) as i32 * SIDE;
            let y = (index / self.columns) as i32 * SIDE;
            let tile = Rect::new(x, y, SIDE, SIDE).intersection(self.bounds);
            match runs.last_mut() {
                Some(run) if run.y == y && run.right() == x => run.w += tile.w,
                _ => runs.push(tile),
            }
        }
        runs
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ruleset::Color;

    fn tiles_of(fills: &[(Rect, Color)]) -> Tiles {
        let mut tiles = Tiles::new(Rect::new(0, 0, 100, 40));
        for (index, &(rect, color)) in fills.iter().enumerate() {
            tiles.add(rect, FixedState::default().hash_one((rect, color)), index);
        }
        tiles
    }

    #[test]
    fn tiles_change_where_a_mark_comes_or_goes_or_changes_places_with_another() {
        let left = (Rect::new(0, 0, 40, 8), Color::WHITE);
        let overlapping = (Rect::new(32, 0, 8, 8), Color::GREY);
        let corner = (Rect::new(90, 32, 10, 1), Color::GREY);
        let before = tiles_of(&[left, overlapping]).hashes;
        let changes = |fills: &[_]| tiles_of(fills).changed_since(&before);
        assert_eq!(changes(&[left, overlapping]), []);
        assert_eq!(changes(&[overlapping]), [Rect::new(0, 0, 64, 32)]);
        assert_eq!(changes(&[overlapping, left]), [Rect::new(32, 0, 32, 32)]);
        assert_eq!(
            changes(&[corner, left, overlapping]),
            [Rect::new(64, 32, 36, 8)]
        );
    }
}

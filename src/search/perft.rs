//! Counting sequences of placements, which tests the search against others and times it.

use super::{Placement, Search, Start};
use crate::engine::{Bitboard, Pose};
use crate::ruleset::Shape;

impl Search {
    /// How many ways there are to place these pieces in order, with full rows removed after each.
    pub fn perft(&self, board: &Bitboard, queue: &[Start]) -> u64 {
        let lists = &mut vec![Vec::new(); queue.len()];
        self.sequences(&mut board.clone(), board.stack_height(), queue, lists)
    }

    /// Leaves `board` as it was. `lists` has one for each piece, to save allocating.
    fn sequences(
        &self,
        board: &mut Bitboard,
        stack: i32,
        queue: &[Start],
        lists: &mut [Vec<Placement>],
    ) -> u64 {
        let ([start, queue @ ..], [found, lists @ ..]) = (queue, lists) else { return 1 };
        let (finder, task) = self.task(board, stack, *start, None);
        if queue.is_empty() {
            return finder.count(&task).into();
        }
        found.clear();
        finder.list(&task, found);
        let piece = &self.rules.geometry[start.kind];
        let mut nodes = 0;
        for &Placement { pose, .. } in &*found {
            let shape = piece.shape(pose.state);
            nodes += if toggle(board, shape, pose) {
                let mut cleared = without_full_rows(board);
                let stack = cleared.stack_height();
                self.sequences(&mut cleared, stack, queue, lists)
            } else {
                let top = (pose.y + shape.height).min(board.rows().len() as i32);
                self.sequences(board, stack.max(top), queue, lists)
            };
            toggle(board, shape, pose);
        }
        nodes
    }
}

/// Puts a piece in or takes it out again, and says whether one of its rows is full.
fn toggle(board: &mut Bitboard, shape: &Shape, pose: Pose) -> bool {
    let (full, mut any_full) = (board.full_row(), false);
    let rows = board.rows_mut().get_mut(pose.y as usize..).unwrap_or_default();
    for (row, &cells) in rows.iter_mut().zip(&shape.rows[..shape.height as usize]) {
        *row ^= u64::from(cells) << pose.x;
        any_full |= *row == full;
    }
    any_full
}

fn without_full_rows(board: &Bitboard) -> Bitboard {
    let mut cleared = Bitboard::new(board.width(), board.rows().len() as i32);
    let kept = board.rows().iter().filter(|&&row| row != board.full_row());
    cleared.rows_mut().iter_mut().zip(kept).for_each(|(row, &kept)| *row = kept);
    cleared
}

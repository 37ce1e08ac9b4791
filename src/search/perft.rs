//! Counting sequences of placements, which tests the search against others and times it.

use super::{Placement, Search, Start};
use crate::engine::Bitboard;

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
            nodes += if board.toggle(shape, pose.x, pose.y) {
                let mut cleared = board.clone();
                cleared.remove_full_rows();
                let stack = cleared.stack_height();
                self.sequences(&mut cleared, stack, queue, lists)
            } else {
                let top = (pose.y + shape.height).min(board.rows().len() as i32);
                self.sequences(board, stack.max(top), queue, lists)
            };
            board.toggle(shape, pose.x, pose.y);
        }
        nodes
    }
}

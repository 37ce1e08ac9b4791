//! Counts sequences of placements, to test the search against others and to time it.

use std::cell::OnceCell;

use super::{Placement, Search, SearchStart, Unlimited, Window};
use crate::engine::Bitboard;

/// One piece of the queue.
struct QueuedPiece<'a> {
    search: &'a Search,
    start: SearchStart,
    /// Its window for each height of stack, chosen when it is first needed.
    windows: Vec<OnceCell<Window<'a>>>,
}

impl<'a> QueuedPiece<'a> {
    #[inline]
    fn window(&self, stack_height: i32) -> &Window<'a> {
        self.windows[stack_height as usize]
            .get_or_init(|| self.search.window(stack_height, self.start, false))
    }
}

impl Search {
    /// How many ways there are to place these pieces in order, with full rows removed after each.
    pub(crate) fn perft(&self, board: &Bitboard, queue: &[SearchStart]) -> u64 {
        let queued = |&start| QueuedPiece {
            search: self,
            start,
            windows: (0..=board.rows().len()).map(|_| OnceCell::new()).collect(),
        };
        let queue: Vec<_> = queue.iter().map(queued).collect();
        count_sequences(&mut board.clone(), board.stack_height(), &queue)
    }
}

/// Does the work of [`Search::perft`], and leaves `board` as it was. The last piece's placements
/// are counted, not played.
#[inline(always)]
fn count_sequences(board: &mut Bitboard, stack_height: i32, queue: &[QueuedPiece]) -> u64 {
    match queue {
        [] => 1,
        [last] => {
            let window = last.window(stack_height);
            let query = window.query(board, None, &Unlimited);
            window.finder.count(&query).into()
        }
        [first, rest @ ..] => play_each(board, stack_height, first, rest),
    }
}

/// Plays each placement of one piece, and adds up the sequences of `rest` that follow.
#[inline(never)]
fn play_each(
    board: &mut Bitboard,
    stack_height: i32,
    piece: &QueuedPiece,
    rest: &[QueuedPiece],
) -> u64 {
    let window = piece.window(stack_height);
    let mut found = Vec::with_capacity(64);
    window.finder.list(
        &window.query(board, None, &Unlimited),
        piece.start.kind,
        &mut found,
    );
    let row_count = board.rows().len() as i32;
    let mut nodes = 0;
    for &Placement { pose, .. } in &found {
        let shape = window.piece.shape(pose.state);
        let fills_a_row = board.toggle(shape, pose.x, pose.y);
        nodes += if fills_a_row {
            count_after_clear(board, rest)
        } else {
            let top = (pose.y + shape.height).min(row_count);
            count_sequences(board, stack_height.max(top), rest)
        };
        board.toggle(shape, pose.x, pose.y);
    }
    nodes
}

/// Counts the sequences that follow once a board's full rows have gone.
#[inline(never)]
fn count_after_clear(board: &Bitboard, queue: &[QueuedPiece]) -> u64 {
    let mut cleared = board.clone();
    cleared.remove_full_rows();
    let stack_height = cleared.stack_height();
    count_sequences(&mut cleared, stack_height, queue)
}

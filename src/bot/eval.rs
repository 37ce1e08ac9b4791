//! Evaluates stacks, and the moves that make them.
//!
//! The features and their weights are those that Thiery and Scherrer published in "Building
//! Controllers for Tetris" (2009). None of them depends on a piece set or on a board's size.

use super::Target;
use super::predictor::Predictor;
use crate::engine::{Bitboard, World};

/// How good a stack or a move is: more is better. Whole numbers keep the bot's choices the same on
/// every machine.
pub(super) type Eval = i64;

/// For each half row from the floor to the middle of the piece.
const LANDING_HEIGHT: Eval = -632;
/// For each cell of the piece that clears, times the rows that do.
const ERODED_CELL: Eval = 660;
/// For each change between filled and empty along a row.
const ROW_TRANSITION: Eval = -922;
/// For each change between filled and empty up a column.
const COLUMN_TRANSITION: Eval = -1977;
/// For each empty cell with a filled one somewhere above it.
const HOLE: Eval = -1308;
/// For each cell of a well, times how deep in it the cell lies.
const WELL_DEPTH: Eval = -1049;
/// For each filled cell above a hole.
const HOLE_DEPTH: Eval = -161;
const ROW_WITH_HOLE: Eval = -2404;

/// In the greedy style, for each cell that blocks the open column.
const BLOCKING_CELL: Eval = -9000;
/// In the greedy style, for each row of a clear that is not of the size wanted.
const BURNT_ROW: Eval = -5000;
/// In the greedy style, for a clear of the size wanted.
const DIFFICULT_CLEAR: Eval = 12_000;

/// What the bot is playing for.
#[derive(Clone, Copy)]
pub(super) enum PlayStyle {
    /// Only to survive.
    Careful,
    /// To keep the rightmost column open, and clear this many rows at once.
    Greedy { rows: i64 },
}

impl PlayStyle {
    /// Picks the style for the game as it stands. The bot is greedy while the pieces suit that and
    /// it is safe: the stack is low and has no holes, and there is time to cross it.
    pub fn choose(predictor: Predictor) -> Self {
        let Predictor { world, board, .. } = predictor;
        let geometry = &world.rules.geometry;
        let tuning = world.tuning();
        let rows = tuning.scoring.difficult_lines.0;
        let pieces = &tuning.randomizer_rules.pieces;
        let shapes = || pieces.iter().flat_map(|&kind| &geometry[kind].states);
        let pieces_are_small =
            shapes().all(|shape| 2 * shape.cells.len() < geometry.width as usize);
        let has_long_bar =
            shapes().any(|shape| shape.width == 1 && i64::from(shape.height) == rows);
        let is_safe = board.holes() == 0 && 5 * board.stack_height() <= 2 * geometry.height;
        if pieces_are_small && has_long_bar && is_safe && !predictor.is_gravity_fast() {
            Self::Greedy { rows }
        } else {
            Self::Careful
        }
    }

    /// Writes a piece to the board, takes out the full rows, and returns the evaluation of the move
    /// itself.
    pub fn lock_piece(self, board: &mut Bitboard, world: &World, target: &Target) -> Eval {
        let pose = target.pose;
        let shape = world.rules.geometry[target.kind].shape(pose.state);
        let mut lines = 0;
        let mut eroded_cells = 0;
        let fills_a_row = board.toggle(shape, pose.x, pose.y);
        if fills_a_row {
            eroded_cells = board
                .full_rows()
                .filter_map(|y| shape.rows.get(usize::try_from(y - pose.y).ok()?))
                .map(|cells| Eval::from(cells.count_ones()))
                .sum();
            lines = Eval::from(board.remove_full_rows());
        }
        let clear = match self {
            Self::Careful => ERODED_CELL * lines * eroded_cells,
            Self::Greedy { rows } if lines == rows => DIFFICULT_CLEAR,
            Self::Greedy { .. } => BURNT_ROW * lines,
        };
        LANDING_HEIGHT * Eval::from(2 * pose.y + shape.height) + clear
    }

    /// Evaluates a stack as it stands.
    pub fn evaluate(self, board: &Bitboard) -> Eval {
        let rows = &board.rows()[..board.stack_height() as usize];
        let all_columns = board.full_row();
        match self {
            Self::Careful => evaluate_columns(rows, all_columns),
            Self::Greedy { .. } => {
                let all_but_rightmost = all_columns >> 1;
                let blocking_cells = rows.iter().filter(|&&row| row > all_but_rightmost).count();
                evaluate_columns(rows, all_but_rightmost) + BLOCKING_CELL * blocking_cells as Eval
            }
        }
    }
}

/// About the most work that it takes to make a move on a copy of this board and evaluate it.
pub(super) fn evaluation_work(board: &Bitboard) -> u64 {
    let stack_height = board.stack_height() as u64;
    // Each row's wells and holes are followed through the other rows.
    board.rows().len() as u64 / 2 + stack_height * (8 + stack_height / 4)
}

/// Evaluates the part of a stack in the mask `columns`, which starts at the left wall. Walls and
/// floor count as filled.
fn evaluate_columns(rows: &[u64], columns: u64) -> Eval {
    let rightmost = columns ^ (columns >> 1);
    let count = |cells: u64| Eval::from(cells.count_ones());
    let mut eval = 0;
    let mut row_above = 0;
    // The columns with a filled cell anywhere above this row.
    let mut covered = 0;
    for (y, row) in rows.iter().map(|row| row & columns).enumerate().rev() {
        let left_filled = ((row << 1) | 1) & columns;
        let right_filled = (row >> 1) | rightmost;
        let row_transitions = count(row ^ left_filled) + Eval::from(row & rightmost == 0);
        // Even an empty row has two transitions, one at each wall, so those are not counted.
        eval += ROW_TRANSITION * (row_transitions - 2);
        eval += COLUMN_TRANSITION * count(row ^ row_above);

        let wells = !row & left_filled & right_filled;
        let empty_downwards = rows[..=y].iter().rev().map(|row| !row);
        eval += WELL_DEPTH * total_run_length(wells, empty_downwards);

        let holes = covered & !row;
        if holes != 0 {
            eval += ROW_WITH_HOLE + HOLE * count(holes);
            eval += HOLE_DEPTH * total_run_length(holes, rows[y + 1..].iter().copied());
        }
        row_above = row;
        covered |= row;
    }
    let floor_transitions = count(row_above ^ columns);
    eval + COLUMN_TRANSITION * floor_transitions
}

/// Adds up, over these columns, for how many of `rows` in succession each stays set.
fn total_run_length(mut columns: u64, mut rows: impl Iterator<Item = u64>) -> Eval {
    let mut total = 0;
    while columns != 0 {
        columns &= rows.next().unwrap_or(0);
        total += Eval::from(columns.count_ones());
    }
    total
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Board, Pose};
    use crate::ruleset::{Recipe, State};

    #[test]
    fn each_feature_is_counted() {
        let rules = Recipe::built_in("guideline")
            .set("board.width=5")
            .load()
            .unwrap();
        let mut board = Board::from_grid("##..#\n##.##\n#..##", &rules.geometry, 0)
            .unwrap()
            .bits()
            .clone();
        // The well's one cell has another empty cell below it; two cells bury the hole.
        assert_eq!(
            PlayStyle::Careful.evaluate(&board),
            7 * COLUMN_TRANSITION + 2 * WELL_DEPTH + HOLE + ROW_WITH_HOLE + 2 * HOLE_DEPTH
        );

        let kind = rules.geometry.kind_named("I").unwrap();
        let pose = Pose {
            x: 2,
            y: 0,
            state: State::Right,
        };
        let upright = Target::new(kind, pose);
        let world = World::new(&rules, 0, 1);
        assert_eq!(
            PlayStyle::Careful.lock_piece(&mut board, &world, &upright),
            4 * LANDING_HEIGHT + ERODED_CELL
        );
        assert_eq!(board.rows()[..4], [0b11101, 0b10111, 0b00100, 0]);
    }
}

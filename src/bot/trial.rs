//! Chooses the built-in bot's target in games where full rows do not clear.
//!
//! Only the scripts know what does clear, so the bot locks the piece in each place on a copy of the
//! game, and evaluates what is left by its colours. Scripts can be slow, so the trials are made one
//! at a time, and the window can read keys in between.

use std::cmp::Reverse;

use super::Target;
use super::eval::Eval;
use super::predictor::Predictor;
use super::timed_search::TimedSearch;
use crate::engine::{Board, Button, Cell, Piece, Pos, Stage, Status};
use crate::game::{Game, Snapshot};
use crate::search::WorkMeter;

/// For each cell left.
const CELL: Eval = -40;
/// For each cell left, times the square of its row.
const HEIGHT: Eval = -1;
/// For each fixed cell: one that never falls is most likely there to be cleared.
const FIXED_CELL: Eval = -600;
/// For a cell whose nearest cell below is of its colour.
const MATCH_BELOW: Eval = 60;
/// For a cell whose nearest cell below is of another colour.
const MISMATCH_BELOW: Eval = -60;
/// For each two cells of one colour that are side by side.
const MATCH_BESIDE: Eval = 15;
/// For a loose cell whose nearest fixed cell below is of another colour.
const COVERS_FIXED: Eval = -300;
/// For a loose cell that adds to a column of one colour with a fixed cell in it.
const BUILDS_ON_FIXED: Eval = 120;
/// For winning the game. Losing it counts as much the other way.
const WIN: Eval = 1 << 40;
/// The work of a trial on an empty board, scripts aside.
const TRIAL_WORK: u64 = 1000;

/// The trials for one piece, part of the way through.
pub(super) struct Trials {
    /// The game that each trial starts from.
    snapshot: Snapshot,
    targets: Vec<Target>,
    /// The evaluations of the first so many targets.
    evals: Vec<Eval>,
}

impl Trials {
    /// Lists the targets for the piece in play: as many as there is allowance to try, nearest first.
    pub fn new(game: &Game, predictor: Predictor, piece: &Piece) -> Self {
        let kind = piece.kind();
        // If a piece has one state, a turn can only serve to let a script shuffle its cells. So each
        // placement is tried after each number of turns.
        let arrangements = match &predictor.mover(kind).piece.states[..] {
            [only] => only.cells.len().min(4) as u8,
            _ => 1,
        };
        // Each cell is copied, and compared with those below it.
        let stack_height = predictor.board.stack_height() as u64;
        let area = predictor.board.width() as u64 * stack_height;
        let work_per_trial = TRIAL_WORK + area * (2 + stack_height / 4);
        let mut targets = Vec::new();
        for placement in TimedSearch::new(predictor.with_share(4), piece).placements() {
            targets.extend((0..arrangements).map(|extra_turns| Target {
                extra_turns,
                ..Target::new(kind, placement.pose)
            }));
            if !predictor
                .allowance
                .spend(work_per_trial * u64::from(arrangements))
            {
                break;
            }
        }
        Self {
            snapshot: game.snapshot(),
            targets,
            evals: Vec::new(),
        }
    }

    /// Makes the next trial, and returns `false` if none was left. `scratch` is any game, and is
    /// overwritten.
    pub fn try_next(&mut self, scratch: &mut Game) -> bool {
        let Some(target) = self.targets.get(self.evals.len()) else {
            return false;
        };
        scratch.restore(&self.snapshot);
        self.evals.push(play_and_evaluate(scratch, target));
        true
    }

    /// The targets that have been tried, best first.
    pub fn into_ranked_targets(self) -> Vec<Target> {
        let mut tried: Vec<_> = self.targets.into_iter().zip(self.evals).collect();
        tried.sort_by_key(|&(_, eval)| Reverse(eval));
        tried.into_iter().map(|(target, _)| target).collect()
    }
}

/// Locks the piece on a target, lets any clear finish, and evaluates the game that results.
fn play_and_evaluate(game: &mut Game, target: &Target) -> Eval {
    for _ in 0..target.extra_turns {
        game.press(Button::Cw);
        game.release(Button::Cw);
        game.step();
    }
    if game.world.in_control() && game.world.place_piece(target.pose) {
        game.world.stage = Stage::Locking;
        game.step();
        game.finish_clear();
    }
    let board = &game.world.board;
    match game.status() {
        Status::Playing => board
            .cells()
            .map(|(pos, cell)| evaluate_cell(board, pos, cell))
            .sum(),
        Status::Won => WIN,
        Status::Lost | Status::Error => -WIN,
    }
}

fn evaluate_cell(board: &Board, (x, y): Pos, cell: &Cell) -> Eval {
    let same_color = |other: &Cell| other.cell_type.color == cell.cell_type.color;
    let cells_below = || (0..y).rev().filter_map(|y| board.get((x, y)));
    let is_fixed = cell.cell_type.fixed;
    let below_eval = match cells_below().next() {
        Some(below) if same_color(below) => MATCH_BELOW,
        Some(_) => MISMATCH_BELOW,
        None => 0,
    };
    let matches_beside = board.get((x + 1, y)).is_some_and(same_color);
    let builds_on_fixed = !is_fixed
        && cells_below()
            .take_while(|below| same_color(below))
            .any(|below| below.cell_type.fixed);
    let covers_fixed = !is_fixed
        && cells_below()
            .find(|below| below.cell_type.fixed)
            .is_some_and(|fixed| !same_color(fixed));
    CELL + HEIGHT * Eval::from(y * y)
        + FIXED_CELL * Eval::from(is_fixed)
        + MATCH_BESIDE * Eval::from(matches_beside)
        + COVERS_FIXED * Eval::from(covers_fixed)
        + BUILDS_ON_FIXED * Eval::from(builds_on_fixed)
        + below_eval
}

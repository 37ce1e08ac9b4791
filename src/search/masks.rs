//! One piece's shapes and kicks as shifts and masks, for one size of window.

use std::cmp::Reverse;

use super::bits::{Bits, rows_per_word};
use super::{allowed_turns, canonical_state, kick_displacement};
use crate::engine::SKY_ROWS;
use crate::ruleset::{Geometry, PieceRule, Shape, State, Turn};

/// The most kicks of one turn that are tried on a whole set of positions at once. Few positions get
/// further down a list than this, and each kick's masks take memory.
const MAX_SET_KICKS: usize = 8;

/// All that the flood needs to move one kind of piece about a window of `N` words.
#[derive(Debug)]
pub(super) struct PieceMasks<const N: usize> {
    /// The window's columns, which are the board's.
    pub width: u32,
    /// The window's rows.
    pub rows: i32,
    /// Where, in any word, a shift to the left can end.
    pub after_left: u64,
    /// Where a shift to the right can end.
    pub after_right: u64,
    pub states: Vec<StateMasks<N>>,
    pub has_limited_kicks: bool,
}

/// One state of the piece, and the turns out of it.
#[derive(Debug)]
pub(super) struct StateMasks<const N: usize> {
    pub state: State,
    /// The first state with the same cells.
    pub canonical: State,
    /// Its cells, from the top row down.
    pub cells: Vec<CellStep>,
    /// Where it fits on an empty board.
    pub in_bounds: Bits<N>,
    pub turns: Vec<TurnMasks<N>>,
}

/// One cell of a shape.
#[derive(Debug)]
pub(super) struct CellStep {
    pub x: u32,
    /// How many rows it is below the cell before it.
    pub rows_down: u32,
}

/// One turn out of one state.
#[derive(Debug)]
pub(super) struct TurnMasks<const N: usize> {
    pub turn: Turn,
    pub from: State,
    pub to: State,
    /// For each word, the kicks that whole sets can try: those before the first with a condition or
    /// a limit. The lists are padded to one length, so that the loop over them is unrolled.
    pub kicks: [[KickMasks; MAX_SET_KICKS]; N],
    /// Whether the turn has more kicks than those.
    pub has_more_kicks: bool,
    /// For each word, the bit rotation that brings the positions still trying back to where they
    /// began.
    pub rewind: [u8; N],
}

/// One kick, as it is applied to the positions that began a turn in one word.
///
/// A turn carries them from each kick straight to the next. It rotates the bits rather than
/// shifting them, so that no position is lost over an edge on the way.
#[derive(Clone, Copy, Debug)]
pub(super) struct KickMasks {
    /// The bit rotation from where the previous kick left them.
    pub rotation: u8,
    /// The index of the word that this kick takes them to.
    pub word: u8,
    /// After the rotation, the positions that crossed no wall and neither end of the window.
    pub not_wrapped: u64,
    /// All but the positions that this kick takes into the open air above the window; or none, if
    /// it is the turn's last.
    pub may_try_next: u64,
}

impl KickMasks {
    /// Moves nothing, and fits nowhere.
    const PADDING: Self = Self {
        rotation: 0,
        word: 0,
        not_wrapped: 0,
        may_try_next: u64::MAX,
    };
}

impl<const N: usize> PieceMasks<N> {
    pub fn new(piece: &PieceRule, geometry: &Geometry, half_turn: bool) -> Self {
        let width = geometry.width as u32;
        let rows = N as i32 * rows_per_word(width);
        let columns = |xs| Bits::<1>::rectangle(xs, 0..rows, width).0[0];
        let states = State::ALL[..piece.states.len()]
            .iter()
            .map(|&state| StateMasks::new(piece, state, geometry, half_turn));
        Self {
            width,
            rows,
            after_left: columns(0..geometry.width - 1),
            after_right: columns(1..geometry.width),
            states: states.collect(),
            has_limited_kicks: piece.highest_limit() > 0,
        }
    }

    /// The states that are the first with their cells.
    #[inline]
    pub fn canonical_states(&self) -> impl Iterator<Item = State> {
        let canonical = self.states.iter().filter(|it| it.canonical == it.state);
        canonical.map(|masks| masks.state)
    }
}

impl<const N: usize> StateMasks<N> {
    fn new(piece: &PieceRule, state: State, geometry: &Geometry, half_turn: bool) -> Self {
        let (x_end, y_end) = position_bounds(piece, state, geometry);
        Self {
            state,
            canonical: canonical_state(piece, state),
            cells: cell_steps(piece.shape(state)),
            in_bounds: Bits::rectangle(0..x_end, 0..y_end, geometry.width as u32),
            turns: allowed_turns(half_turn)
                .iter()
                .map(|&turn| TurnMasks::new(piece, state, turn, geometry))
                .collect(),
        }
    }
}

impl<const N: usize> TurnMasks<N> {
    fn new(piece: &PieceRule, from: State, turn: Turn, geometry: &Geometry) -> Self {
        let width = geometry.width as u32;
        let rows = N as i32 * rows_per_word(width);
        let rule = piece.turn(from, turn);
        let (x_end, y_end) = position_bounds(piece, rule.to, geometry);
        let rotation = |offset: i32| offset.rem_euclid(64) as u8;
        let set_kicks = rule
            .kicks
            .iter()
            .take(MAX_SET_KICKS)
            .take_while(|kick| kick.is_unconditional());

        let mut masks = Self {
            turn,
            from,
            to: rule.to,
            kicks: [[KickMasks::PADDING; MAX_SET_KICKS]; N],
            has_more_kicks: set_kicks.clone().count() < rule.kicks.len(),
            rewind: [0; N],
        };
        for (number, kick) in set_kicks.enumerate() {
            let (dx, dy) = kick_displacement(rule, kick);
            let is_last = number + 1 == rule.kicks.len();
            let not_wrapped = Bits::<N>::rectangle(dx..geometry.width + dx, dy..rows + dy, width);
            let escaping = Bits::<N>::rectangle(-dx..x_end - dx, rows - dy..y_end - dy, width);
            for index in 0..N {
                // A word's lowest row is the one of its own index.
                let (word, first_bit) = Bits::<N>::locate_row(index as i32 + dy, width);
                let offset = first_bit + dx;
                let escaped = escaping.0[index].rotate_left(rotation(offset).into());
                masks.kicks[index][number] = KickMasks {
                    rotation: rotation(i32::from(masks.rewind[index]) + offset),
                    word: word as u8,
                    not_wrapped: not_wrapped.0[word],
                    may_try_next: if is_last { 0 } else { !escaped },
                };
                masks.rewind[index] = rotation(-offset);
            }
        }
        masks
    }
}

fn cell_steps(shape: &Shape) -> Vec<CellStep> {
    let mut cells = shape.cells.to_vec();
    cells.sort_by_key(|&(_, y)| Reverse(y));
    let mut previous_y = shape.height - 1;
    let step = |(x, y): (i32, i32)| CellStep {
        x: x as u32,
        rows_down: (std::mem::replace(&mut previous_y, y) - y) as u32,
    };
    cells.into_iter().map(step).collect()
}

/// In how many columns, and in how many rows, a state fits on an empty board.
fn position_bounds(piece: &PieceRule, state: State, geometry: &Geometry) -> (i32, i32) {
    let shape = piece.shape(state);
    (
        geometry.width - shape.width + 1,
        geometry.rows + SKY_ROWS - shape.height + 1,
    )
}

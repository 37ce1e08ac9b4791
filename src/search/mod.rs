//! Finds every placement that the loaded shapes and kicks allow, and the keys to get there.
//!
//! The search is geometry only. A piece may shift, turn and move down a row, any number of times in
//! any order; gravity, the lock delay and scripts play no part, and no button counts as held.
//!
//! A *state* is one of a piece's orientations. Several may fill the same cells, and the first of
//! those is the *canonical* one. The *window* is the bottom part of the board that is searched.

mod bits;
mod clearance;
mod flood;
mod masks;
mod meter;
mod new_piece;
mod perft;
mod placement;
mod pose_set;
mod route;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::fmt;
use std::sync::{Arc, OnceLock};

use clearance::Clearance;
use flood::{PlacementFinder, Query};
use masks::PieceMasks;
pub(crate) use meter::{Unlimited, WorkMeter, turn_work};
pub use placement::Placement;
pub(crate) use pose_set::PoseSet;
pub use route::Move;
pub(crate) use route::{RouteFinder, RouteStep, lowering_button};

use crate::engine::{Bitboard, Mover, Piece, Pose, SKY_ROWS, World};
use crate::ruleset::{
    Kick, MAX_ROWS, PieceKind, PieceRule, Ruleset, SpinRule, State, Turn, TurnRule,
};

/// The piece that a search starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SearchStart {
    pub kind: PieceKind,
    pub pose: Pose,
    /// How many kicks with a limit it has made.
    pub limited_kicks: u8,
}

impl SearchStart {
    /// A piece that has made no kick yet.
    pub fn new(kind: PieceKind, pose: Pose) -> Self {
        Self {
            kind,
            pose,
            limited_kicks: 0,
        }
    }

    /// A new piece of this kind, as it would appear before any gravity.
    pub fn at_spawn(world: &World, kind: PieceKind, board: &Bitboard) -> Self {
        let physics = world.physics_on(board, kind);
        let mut piece = Piece::new(kind.into(), physics.spawn_pose(), world.frame);
        physics.drop_at_spawn(&mut piece);
        Self::from(&piece)
    }
}

impl From<&Piece> for SearchStart {
    fn from(piece: &Piece) -> Self {
        Self {
            kind: piece.kind(),
            pose: piece.pose,
            limited_kicks: piece.limited_kicks,
        }
    }
}

/// The sizes of window, in words. The last holds the largest board and its sky.
const WINDOW_SIZES: [i32; 8] = [1, 2, 3, 4, 5, 9, 24, MAX_WINDOW_WORDS as i32];
const MAX_WINDOW_WORDS: usize = MAX_ROWS as usize + SKY_ROWS as usize;

/// What has been worked out about one kind of piece.
#[derive(Debug)]
struct PieceCache {
    /// Where it starts on an empty board, unless it has no room even there.
    open_start: Option<Pose>,
    /// `None` if the open air above the stack must always be searched.
    clearance: Option<Clearance>,
    /// The piece's masks for each size of window, made when they are first needed.
    finders: [OnceLock<Arc<dyn PlacementFinder>>; WINDOW_SIZES.len()],
}

/// Finds where any piece of one ruleset can go, on any board.
///
/// It caches what it works out about each piece, so make one and reuse it; threads can share it.
/// It knows only shapes and kicks. A piece may shift, turn and move down any number of times in any
/// order, and gravity, the lock delay and scripts play no part.
///
/// ```
/// use tetris::{Bitboard, Ruleset, Search, Spin};
///
/// let rules = Ruleset::built_in("guideline")?;
/// let search = Search::new(&rules);
/// let mut board = Bitboard::from_grid(&rules, "##........\n#...######\n##.#######")?;
/// let mut found = Vec::new();
/// search.placements(&board, rules.piece("T")?, &mut found);
///
/// let spin = found.iter().find(|it| it.spin() == Spin::Full && it.at() == (1, 0));
/// assert_eq!(search.place(&mut board, *spin.unwrap()), Some(2));
/// assert_eq!(board.stack_height(), 1);
/// # Ok::<(), tetris::Error>(())
/// ```
#[derive(Clone)]
pub struct Search {
    rules: Ruleset,
    /// Clones share it, so what one works out serves them all.
    pieces: Arc<[PieceCache]>,
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("rules", &self.rules.name())
            .finish_non_exhaustive()
    }
}

impl Search {
    /// The search for these rules.
    pub fn new(rules: &Ruleset) -> Self {
        let empty_board = Bitboard::empty(rules);
        let new_cache = |piece| PieceCache {
            open_start: new_piece::start_pose(rules, piece, &empty_board),
            clearance: Clearance::new(piece, &rules.geometry, rules.tuning.rotation.half_turn),
            finders: Default::default(),
        };
        let declared = rules.geometry.pieces.iter();
        Self {
            rules: rules.clone(),
            pieces: declared
                .chain(rules.geometry.variant_rules())
                .map(new_cache)
                .collect(),
        }
    }

    /// Lends a search for these rules to a caller that has nowhere to keep one. Each thread keeps
    /// that of the rules which it used last.
    pub(crate) fn with_cached<T>(rules: &Ruleset, work: impl FnOnce(&Self) -> T) -> T {
        thread_local! {
            static CACHED: RefCell<Option<Search>> = const { RefCell::new(None) };
        }
        CACHED.with_borrow_mut(|search| {
            let search = search.get_or_insert_with(|| Self::new(rules));
            search.sync_rules(rules);
            work(search)
        })
    }

    /// Starts afresh if a script has changed the rules since the last call.
    pub(crate) fn sync_rules(&mut self, rules: &Ruleset) {
        let is_same = Arc::ptr_eq(&self.rules.tuning, &rules.tuning)
            && Arc::ptr_eq(&self.rules.geometry, &rules.geometry);
        if !is_same {
            *self = Self::new(rules);
        }
    }

    /// Replaces `found` with one placement for each set of cells on which the piece can rest. A
    /// piece that does not fit where it starts has none.
    pub(crate) fn list_with_spins(
        &self,
        board: &Bitboard,
        start: SearchStart,
        meter: &dyn WorkMeter,
        found: &mut Vec<Placement>,
    ) {
        self.list(board, start, self.spin_rule(start.kind), meter, found);
    }

    /// How a piece's spins are judged, if it can make any.
    fn spin_rule(&self, kind: PieceKind) -> Option<SpinRule> {
        Some(self.rules.spin_rule(kind)).filter(|&rule| rule != SpinRule::default())
    }

    /// Like [`Self::list_with_spins`], but quicker, as it gives each placement no spin.
    pub(crate) fn list_without_spins(
        &self,
        board: &Bitboard,
        start: SearchStart,
        meter: &dyn WorkMeter,
        found: &mut Vec<Placement>,
    ) {
        self.list(board, start, None, meter, found);
    }

    fn list(
        &self,
        board: &Bitboard,
        start: SearchStart,
        spin_rule: Option<SpinRule>,
        meter: &dyn WorkMeter,
        found: &mut Vec<Placement>,
    ) {
        found.clear();
        let window = self.window(board.stack_height(), start, spin_rule.is_some());
        let query = window.query(board, spin_rule, meter);
        if query.mover.fits(start.pose) {
            window.finder.list(&query, start.kind, found);
        }
    }

    /// The fewest presses after which the piece, dropped straight down, fills the cells of `target`
    /// with at least its spin. That last drop is not among them.
    pub(crate) fn route_from(
        &self,
        board: &Bitboard,
        start: SearchStart,
        target: Placement,
        meter: &dyn WorkMeter,
    ) -> Option<Vec<RouteStep>> {
        RouteFinder::new(&self.rules, board, start, meter).route_to(target)
    }

    /// The smallest window that will do for a piece, on boards that have no cell in row
    /// `stack_height` or above it.
    #[inline]
    fn window(&self, stack_height: i32, start: SearchStart, wants_spins: bool) -> Window<'_> {
        let geometry = &*self.rules.geometry;
        let cache = &self.pieces[start.kind.index()];
        let piece = &geometry[start.kind];
        // `None` if the open air cannot be skipped, and the whole board is searched from `start`.
        let window_rows = cache
            .clearance
            .and_then(|clearance| clearance.window_rows(stack_height, start.pose.y, wants_spins));
        let rows = window_rows.unwrap_or(geometry.rows + SKY_ROWS);
        let rows_per_word = bits::rows_per_word(geometry.width as u32);
        let size = WINDOW_SIZES
            .iter()
            .position(|&words| rows <= words * rows_per_word)
            .unwrap_or(WINDOW_SIZES.len() - 1);
        let finder = cache.finders[size].get_or_init(|| self.new_finder(piece, WINDOW_SIZES[size]));
        let start = window_rows
            .is_none()
            .then_some((start.pose, start.limited_kicks));
        Window {
            finder: &**finder,
            piece,
            stack_height: stack_height as usize,
            start,
        }
    }

    /// A piece's masks for a window of so many words, which is one of the [`WINDOW_SIZES`].
    #[cold]
    fn new_finder(&self, piece: &PieceRule, words: i32) -> Arc<dyn PlacementFinder> {
        let geometry = &*self.rules.geometry;
        let half_turn = self.rules.tuning.rotation.half_turn;
        match words {
            1 => Arc::new(PieceMasks::<1>::new(piece, geometry, half_turn)),
            2 => Arc::new(PieceMasks::<2>::new(piece, geometry, half_turn)),
            3 => Arc::new(PieceMasks::<3>::new(piece, geometry, half_turn)),
            4 => Arc::new(PieceMasks::<4>::new(piece, geometry, half_turn)),
            5 => Arc::new(PieceMasks::<5>::new(piece, geometry, half_turn)),
            9 => Arc::new(PieceMasks::<9>::new(piece, geometry, half_turn)),
            24 => Arc::new(PieceMasks::<24>::new(piece, geometry, half_turn)),
            _ => Arc::new(PieceMasks::<MAX_WINDOW_WORDS>::new(
                piece, geometry, half_turn,
            )),
        }
    }
}

/// How to search for one piece, on any board whose stack is no higher than a given one.
struct Window<'a> {
    finder: &'a dyn PlacementFinder,
    piece: &'a PieceRule,
    stack_height: usize,
    /// As in a [`Query`].
    start: Option<(Pose, u8)>,
}

impl<'a> Window<'a> {
    #[inline]
    fn query(
        &self,
        board: &'a Bitboard,
        spin_rule: Option<SpinRule>,
        meter: &'a dyn WorkMeter,
    ) -> Query<'a> {
        Query {
            mover: Mover {
                board,
                piece: self.piece,
            },
            stack: &board.rows()[..self.stack_height],
            start: self.start,
            spin_rule,
            meter,
        }
    }
}

/// The turns that have a button.
pub(crate) fn allowed_turns(half_turn: bool) -> &'static [Turn] {
    if half_turn {
        &[Turn::Cw, Turn::Ccw, Turn::Half]
    } else {
        &[Turn::Cw, Turn::Ccw]
    }
}

/// The first state with the same cells as this one.
fn canonical_state(piece: &PieceRule, state: State) -> State {
    let same = |other: &State| piece.shape(*other).rows == piece.shape(state).rows;
    State::ALL.iter().copied().find(same).unwrap_or(state)
}

/// How far a turn by this kick moves the piece's least x and y.
pub(crate) fn kick_displacement(rule: &TurnRule, kick: &Kick) -> (i32, i32) {
    (
        rule.base_offset.0 + kick.offset.0,
        rule.base_offset.1 + kick.offset.1,
    )
}

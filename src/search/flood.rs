//! A flood fill that finds everywhere a piece can go, moving all its positions at once.

use std::cell::Cell;
use std::fmt::Debug;
use std::ops::{Index, IndexMut};

use super::bits::Bits;
use super::masks::{PieceMasks, StateMasks, TurnMasks};
use super::{Placement, WorkMeter, kick_displacement, turn_work};
use crate::engine::{Mover, Pose};
use crate::ruleset::{PieceKind, Spin, SpinRule, State};

/// The most words in a window whose sets are so quick to move that it is not worth counting.
const MAX_UNMETERED_WORDS: usize = 9;
/// About how many moves of a set the least pass takes.
const MOVES_PER_PASS: usize = 64;
/// The work of taking one position out of a set and putting it into another.
const SINGLE_TURN_WORK: u64 = 2;

/// The inputs to one search.
#[derive(Clone, Copy)]
pub(super) struct Query<'a> {
    pub mover: Mover<'a>,
    /// The board's rows up to the highest cell, or a few more.
    pub stack: &'a [u64],
    /// The piece's pose and its count of limited kicks. `None` if it comes from the open air, and
    /// so can drop in any state and column.
    pub start: Option<(Pose, u8)>,
    /// `None` if spins are not wanted.
    pub spin_rule: Option<SpinRule>,
    pub meter: &'a dyn WorkMeter,
}

/// Runs searches with the [`PieceMasks`] for a window of any size.
pub(super) trait PlacementFinder: Debug + Send + Sync {
    /// Counts the placements without listing them.
    fn count(&self, query: &Query) -> u32;

    /// Appends the placements to `found`: by state, then from the floor up, then from the left.
    fn list(&self, query: &Query, kind: PieceKind, found: &mut Vec<Placement>);
}

/// A set of positions for each state.
#[derive(Clone, Copy)]
struct StateSets<const N: usize>([Bits<N>; 4]);

impl<const N: usize> StateSets<N> {
    const EMPTY: Self = Self([Bits::EMPTY; 4]);
}

impl<const N: usize> Index<State> for StateSets<N> {
    type Output = Bits<N>;

    fn index(&self, state: State) -> &Bits<N> {
        &self.0[state as usize]
    }
}

impl<const N: usize> IndexMut<State> for StateSets<N> {
    fn index_mut(&mut self, state: State) -> &mut Bits<N> {
        &mut self.0[state as usize]
    }
}

impl<const N: usize> PlacementFinder for PieceMasks<N> {
    fn count(&self, query: &Query) -> u32 {
        let mut flood = Flood::new(self, query);
        flood.run(|_| {});
        let count = |state| flood.placements(state).count();
        self.canonical_states().map(count).sum()
    }

    fn list(&self, query: &Query, kind: PieceKind, found: &mut Vec<Placement>) {
        let mut mini_spins = StateSets::<N>::EMPTY;
        let mut full_spins = StateSets::<N>::EMPTY;
        let mut flood = Flood::new(self, query);
        flood.run(|flood| {
            if let Some(rule) = query.spin_rule {
                flood.find_spins(rule, &mut mini_spins, &mut full_spins);
            }
        });
        for state in self.canonical_states() {
            let has_spins = (mini_spins[state] | full_spins[state]).any();
            flood.placements(state).for_each(self.width, |x, y| {
                let spin = if !has_spins {
                    Spin::None
                } else if full_spins[state].contains(x, y, self.width) {
                    Spin::Full
                } else if mini_spins[state].contains(x, y, self.width) {
                    Spin::Mini
                } else {
                    Spin::None
                };
                let pose = Pose { x, y, state };
                found.push(Placement { kind, pose, spin });
            });
        }
    }
}

/// One search in progress.
struct Flood<'a, const N: usize> {
    masks: &'a PieceMasks<N>,
    query: &'a Query<'a>,
    /// The positions where the piece fits.
    fits: StateSets<N>,
    /// Those of them that have not been reached with the current count of limited kicks.
    unreached: StateSets<N>,
    limited_kicks: u8,
    /// The positions where the piece would rest, kept under canonical states only.
    rests: StateSets<N>,
    /// The resting positions that are yet to be reached, in any state and pass.
    missing: StateSets<N>,
    /// Whether the meter has yet to say stop.
    may_go_on: Cell<bool>,
}

impl<'a, const N: usize> Flood<'a, N> {
    #[inline]
    fn new(masks: &'a PieceMasks<N>, query: &'a Query<'a>) -> Self {
        Self {
            masks,
            query,
            fits: StateSets::EMPTY,
            unreached: StateSets::EMPTY,
            limited_kicks: query.start.map_or(0, |(_, limited_kicks)| limited_kicks),
            rests: StateSets::EMPTY,
            missing: StateSets::EMPTY,
            may_go_on: Cell::new(true),
        }
    }

    /// Tells the meter of some work.
    fn spend(&self, work: u64) {
        if !self.query.meter.spend(work) {
            self.may_go_on.set(false);
        }
    }

    /// Tells the meter that so many words have been moved, if the window is large.
    #[inline(always)]
    fn spend_on_words(&self, words: usize) {
        if N > MAX_UNMETERED_WORDS {
            self.spend(words as u64);
        }
    }

    /// Floods the window, and calls `after_pass` after each pass. There is one pass for each count
    /// of limited kicks, in order, as that count only grows.
    #[inline]
    fn run(&mut self, mut after_pass: impl FnMut(&Self)) {
        let Some((pose, _)) = self.query.start else {
            self.scan_board(true);
            if !self.is_done() {
                self.turn_everywhere(&mut None);
            }
            after_pass(self);
            return;
        };
        self.scan_board(false);
        let mut next_pass = None;
        self.add_start(&mut next_pass, pose);
        while let Some(starts) = next_pass.take()
            && self.may_go_on.get()
        {
            self.unreached = self.fits;
            for masks in &self.masks.states {
                self.mark_reached(masks, starts[masks.state] & self.fits[masks.state]);
            }
            self.turn_everywhere(&mut next_pass);
            after_pass(self);
            self.spend((MOVES_PER_PASS * N) as u64);
            self.limited_kicks = self.limited_kicks.saturating_add(1);
        }
    }

    /// Finds where each state fits and rests and, for a piece that comes from the open air, where
    /// it gets with no more turns.
    #[inline(always)]
    fn scan_board(&mut self, from_open_air: bool) {
        let width = self.masks.width;
        let stack_rows = self.query.stack.len();
        let stack = Bits::from_rows(self.query.stack, width);
        self.spend_on_words(stack_rows);
        for masks in &self.masks.states {
            let state = masks.state;
            if masks.canonical != state {
                self.fits[state] = self.fits[masks.canonical];
                self.unreached[state] = self.unreached[masks.canonical];
                continue;
            }
            let blocked = self.blocked(masks, stack);
            let fits = masks.in_bounds & !blocked;
            let mut unreached = fits;
            if from_open_air {
                // A straight drop gets everywhere but under a position that is blocked.
                unreached = fits & blocked.with_all_below(stack_rows, width);
                if unreached.any() {
                    unreached = self.spread(fits ^ unreached, unreached);
                }
            }
            self.fits[state] = fits;
            self.unreached[state] = unreached;
            self.rests[state] = fits & !fits.moved_up(width);
            self.missing[state] = self.rests[state] & unreached;
        }
    }

    /// The positions in bounds at which a state meets the stack, and some that are out of bounds.
    #[inline(always)]
    fn blocked(&self, masks: &StateMasks<N>, stack: Bits<N>) -> Bits<N> {
        self.spend_on_words(masks.cells.len() * N);
        let mut blocked = Bits::EMPTY;
        for cell in &masks.cells {
            for _ in 0..cell.rows_down {
                blocked = blocked.moved_down(self.masks.width);
            }
            blocked = blocked | stack.moved_left(cell.x);
        }
        blocked
    }

    /// The resting positions that have been reached, for a canonical state.
    #[inline]
    fn placements(&self, state: State) -> Bits<N> {
        self.rests[state] ^ self.missing[state]
    }

    /// What is left of `unreached` without all that `reached` leads to by moves left, right and
    /// down.
    #[inline(always)]
    fn spread(&self, mut reached: Bits<N>, mut unreached: Bits<N>) -> Bits<N> {
        let masks = self.masks;
        loop {
            self.spend_on_words(N);
            let mut all_new = 0;
            // In this order, what is new in one word falls into the next in the same sweep.
            for index in (0..N).rev() {
                let word = reached.0[index];
                let sideways = ((word >> 1) & masks.after_left) | ((word << 1) & masks.after_right);
                let new = (sideways | reached.word_above(index, masks.width)) & unreached.0[index];
                reached.0[index] |= new;
                unreached.0[index] ^= new;
                all_new |= new;
            }
            if all_new == 0 {
                return unreached;
            }
        }
    }

    /// Records some unreached positions as reached, with all that they lead to without a turn.
    #[inline]
    fn mark_reached(&mut self, masks: &StateMasks<N>, new: Bits<N>) {
        let StateMasks {
            state, canonical, ..
        } = *masks;
        let unreached = self.spread(new, self.unreached[state] ^ new);
        self.unreached[state] = unreached;
        self.missing[canonical] = self.missing[canonical] & unreached;
    }

    /// Whether the search can stop early, having reached every resting position. It never can if
    /// spins are wanted, as they depend on every way into a placement.
    #[inline]
    fn is_done(&self) -> bool {
        self.query.spin_rule.is_none() && !self.missing.0.iter().any(|set| set.any())
    }

    /// Turns from every position reached, until that leads nowhere new. The positions that limited
    /// kicks lead to are left in `next_pass`.
    #[inline(never)]
    fn turn_everywhere(&mut self, next_pass: &mut Option<StateSets<N>>) {
        let masks = self.masks;
        let mut unturned = self.fits;
        // Where turns have led. A state spreads from all of its own at once, when its time comes.
        let mut landed = StateSets::EMPTY;
        let mut growing = true;
        while growing && self.may_go_on.get() {
            growing = false;
            for from in &masks.states {
                let new = landed[from.state] & self.unreached[from.state];
                if new.any() {
                    self.mark_reached(from, new);
                    if self.is_done() {
                        return;
                    }
                }
                let frontier = unturned[from.state] ^ self.unreached[from.state];
                if !frontier.any() {
                    continue;
                }
                growing = true;
                unturned[from.state] = self.unreached[from.state];
                for turn in &from.turns {
                    if turn.has_more_kicks {
                        self.try_all_kicks(frontier, turn, &mut landed[turn.to], next_pass);
                    } else if self.unreached[turn.to].any() {
                        self.try_set_kicks(frontier, turn, &mut landed[turn.to]);
                    }
                }
            }
        }
    }

    /// Adds to `landed` where the kicks that have masks take a set of positions. Those for which a
    /// kick fits drop out, and the rest try the next. Returns those that have more kicks to try,
    /// each word rotated as the last kick left it.
    #[inline(always)]
    fn try_set_kicks(
        &self,
        mut set: Bits<N>,
        turn: &TurnMasks<N>,
        landed: &mut Bits<N>,
    ) -> Bits<N> {
        self.spend_on_words(N);
        let fits = &self.fits[turn.to];
        for (trying, kicks) in set.0.iter_mut().zip(&turn.kicks) {
            for kick in kicks {
                if *trying == 0 {
                    break;
                }
                let word = usize::from(kick.word);
                let moved = trying.rotate_left(kick.rotation.into());
                let fitted = moved & kick.not_wrapped & fits.0[word];
                landed.0[word] |= fitted;
                *trying = (moved ^ fitted) & kick.may_try_next;
            }
        }
        set
    }

    /// Like [`Self::try_set_kicks`], for a turn that has more, such as a kick with conditions. The
    /// few positions that get so far are turned one at a time, by the engine's own rule.
    #[cold]
    #[inline(never)]
    fn try_all_kicks(
        &self,
        set: Bits<N>,
        turn: &TurnMasks<N>,
        landed: &mut Bits<N>,
        next_pass: &mut Option<StateSets<N>>,
    ) {
        let may_find_more = self.unreached[turn.to].any() || self.masks.has_limited_kicks;
        if !may_find_more || !self.may_go_on.get() {
            return;
        }
        let mut refused = self.try_set_kicks(set, turn, landed);
        for (word, &rotation) in refused.0.iter_mut().zip(&turn.rewind) {
            *word = word.rotate_left(rotation.into());
        }
        let mover = self.query.mover;
        let state = turn.from;
        let kicks = &mover.piece.turn(state, turn.turn).kicks;
        let mut work = 0;
        refused.for_each(self.masks.width, |x, y| {
            let turned = mover.turn(Pose { x, y, state }, turn.turn, self.limited_kicks);
            work += SINGLE_TURN_WORK + turn_work(kicks, turned.map(|(_, kick)| kick));
            match turned {
                Some((to, kick)) if kick.limit.is_some() => self.add_start(next_pass, to),
                Some((to, _)) => self.insert(landed, to),
                None => {}
            }
        });
        self.spend(work);
    }

    /// Adds a pose to those that the next pass starts from.
    fn add_start(&self, next_pass: &mut Option<StateSets<N>>, pose: Pose) {
        let starts = next_pass.get_or_insert(StateSets::EMPTY);
        self.insert(&mut starts[pose.state], pose);
    }

    /// Adds a pose's position to a set, unless it is above the window.
    fn insert(&self, set: &mut Bits<N>, pose: Pose) {
        if pose.y < self.masks.rows {
            set.insert(pose.x, pose.y, self.masks.width);
        }
    }

    /// Adds the spins that can be made from the positions reached, under canonical states.
    fn find_spins(
        &self,
        rule: SpinRule,
        mini_spins: &mut StateSets<N>,
        full_spins: &mut StateSets<N>,
    ) {
        let width = self.masks.width;
        for &StateMasks {
            state, canonical, ..
        } in &self.masks.states
        {
            self.rests[canonical].for_each(width, |x, y| {
                match self.best_spin(Pose { x, y, state }, rule) {
                    Spin::None => {}
                    Spin::Mini => mini_spins[canonical].insert(x, y, width),
                    Spin::Full => full_spins[canonical].insert(x, y, width),
                }
            });
        }
    }

    /// The best spin that a turn into `pose` earns, from any position reached. Few poses are hemmed
    /// in enough for a spin, so it is quickest to work back from each.
    fn best_spin(&self, pose: Pose, rule: SpinRule) -> Spin {
        let mover = self.query.mover;
        let mut best = Spin::None;
        if mover.judge_spin(pose, rule, None).spin == Spin::None {
            return best;
        }
        let turns = self.masks.states.iter().flat_map(|masks| &masks.turns);
        for turn in turns.filter(|turn| turn.to == pose.state) {
            let state = turn.from;
            let turn_rule = mover.piece.turn(state, turn.turn);
            self.spend(turn_rule.kicks.len().pow(2) as u64);
            for kick in &turn_rule.kicks {
                let (dx, dy) = kick_displacement(turn_rule, kick);
                let from = Pose {
                    state,
                    ..pose.moved(-dx, -dy)
                };
                if mover.fits(from)
                    && self.is_reached(from)
                    && let Some((to, kick_taken)) = mover.turn(from, turn.turn, self.limited_kicks)
                    && to == pose
                {
                    best = best.max(mover.spin(pose, rule, kick_taken));
                }
            }
        }
        best
    }

    /// Whether a pose that fits has been reached. All of the open air above the window has.
    #[inline(always)]
    fn is_reached(&self, Pose { x, y, state }: Pose) -> bool {
        y >= self.masks.rows || !self.unreached[state].contains(x, y, self.masks.width)
    }
}

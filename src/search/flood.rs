//! A flood fill that finds everywhere a piece can go, moving all its positions at once.

use std::cell::Cell;
use std::fmt::Debug;

use super::bits::Bits;
use super::masks::{PieceMasks, TurnMasks};
use super::{Meter, Placement, kick_displacement, turn_work};
use crate::engine::{Mover, Pose};
use crate::ruleset::{PieceKind, Spin, SpinRule, State};

/// The most words in a window whose sets are so quick to move that it is not worth counting.
const MAX_UNMETERED_WORDS: usize = 8;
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
    pub meter: &'a dyn Meter,
}

/// Runs searches with the [`PieceMasks`] for a window of any size.
pub(super) trait PlacementFinder: Debug + Send + Sync {
    /// Counts the placements without listing them.
    fn count(&self, query: &Query) -> u32;

    /// Appends the placements to `found`.
    fn list(&self, query: &Query, kind: PieceKind, found: &mut Vec<Placement>);
}

/// A set of positions for each state.
type StateSets<const N: usize> = [Bits<N>; 4];

impl<const N: usize> PlacementFinder for PieceMasks<N> {
    fn count(&self, query: &Query) -> u32 {
        let mut flood = Flood::new(self, query);
        flood.run(|_| {});
        self.states
            .iter()
            .zip(0..4)
            .filter(|&(masks, state)| masks.canonical == state)
            .map(|(_, state)| flood.placements(state).count())
            .sum()
    }

    fn list(&self, query: &Query, kind: PieceKind, found: &mut Vec<Placement>) {
        let mut mini_spins = [Bits::<N>::EMPTY; 4];
        let mut full_spins = [Bits::<N>::EMPTY; 4];
        let mut flood = Flood::new(self, query);
        flood.run(|flood| {
            if let Some(rule) = query.spin_rule {
                flood.find_spins(rule, &mut mini_spins, &mut full_spins);
            }
        });
        let canonical_states =
            (0..self.states.len()).filter(|&state| self.states[state].canonical == state);
        for state in canonical_states {
            flood.placements(state).for_each_bit(|bit| {
                let spin = if query.spin_rule.is_none() {
                    Spin::None
                } else if full_spins[state].contains(bit) {
                    Spin::Full
                } else if mini_spins[state].contains(bit) {
                    Spin::Mini
                } else {
                    Spin::None
                };
                found.push(Placement {
                    kind,
                    pose: self.pose(bit, state),
                    spin,
                });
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
    /// The positions reached with the current count of limited kicks.
    reached: StateSets<N>,
    limited_kicks: u8,
    /// The positions where the piece would rest, kept under canonical states only.
    rests: StateSets<N>,
    /// The resting positions that are yet to be reached.
    missing: StateSets<N>,
    /// Whether the meter has yet to say stop.
    may_go_on: Cell<bool>,
}

impl<'a, const N: usize> Flood<'a, N> {
    #[inline]
    fn new(masks: &'a PieceMasks<N>, query: &'a Query<'a>) -> Self {
        let empty = [Bits::EMPTY; 4];
        Self {
            masks,
            query,
            fits: empty,
            reached: empty,
            limited_kicks: query.start.map_or(0, |(_, limited_kicks)| limited_kicks),
            rests: empty,
            missing: empty,
            may_go_on: Cell::new(true),
        }
    }

    /// Tells the meter of some work.
    fn spend(&self, work: u64) {
        if !self.query.meter.spend(work) {
            self.may_go_on.set(false);
        }
    }

    /// Tells the meter that a whole set has been moved so many times, if the window is large.
    #[inline(always)]
    fn spend_on_moves(&self, moves: usize) {
        if N > MAX_UNMETERED_WORDS {
            self.spend((moves * N) as u64);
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
            self.reached = [Bits::EMPTY; 4];
            for (state, &set) in starts.iter().enumerate().take(self.masks.states.len()) {
                self.mark_reached(state, set & self.fits[state]);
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
        let PieceMasks {
            width, ref states, ..
        } = *self.masks;
        let stack = Bits::from_rows(self.query.stack, width, self.masks.rows_per_word);
        self.spend_on_moves(self.query.stack.len());
        for (state, masks) in (0..4).zip(states) {
            if masks.canonical != state {
                self.fits[state] = self.fits[masks.canonical];
                self.reached[state] = self.reached[masks.canonical];
                continue;
            }
            let blocked = masks
                .cell_offsets
                .iter()
                .fold(Bits::EMPTY, |all, &offset| all | stack.shifted_down(offset));
            let fits = masks.in_bounds & !blocked;
            let reached = if from_open_air {
                self.spread(fits & !self.shadow(blocked), fits)
            } else {
                Bits::EMPTY
            };
            self.fits[state] = fits;
            self.reached[state] = reached;
            self.rests[state] = fits & !fits.shifted_up(width);
            self.missing[state] = self.rests[state] & !reached;
        }
    }

    /// The blocked positions and all those under them, which no straight drop reaches.
    #[inline]
    fn shadow(&self, mut blocked: Bits<N>) -> Bits<N> {
        let mut shift = self.masks.width;
        let stack_bits = self.query.stack.len() as u32 * self.masks.width;
        while shift < stack_bits {
            blocked = blocked | blocked.shifted_down(shift);
            shift *= 2;
        }
        blocked
    }

    /// The resting positions that have been reached, for a canonical state.
    #[inline]
    fn placements(&self, state: usize) -> Bits<N> {
        self.rests[state] & !self.missing[state]
    }

    /// Grows a set by all that it leads to, within `fits`, by moves left, right and down.
    #[inline(always)]
    fn spread(&self, mut set: Bits<N>, fits: Bits<N>) -> Bits<N> {
        let masks = self.masks;
        let mut unreached = fits & !set;
        while unreached.any() {
            self.spend_on_moves(1);
            let left = set.shifted_down(1) & masks.after_left;
            let right = set.shifted_up(1) & masks.after_right;
            let new = (left | right | set.shifted_down(masks.width)) & unreached;
            if !new.any() {
                break;
            }
            set = set | new;
            unreached = unreached & !new;
        }
        set
    }

    /// Records these positions as reached, with all that they lead to without a turn.
    fn mark_reached(&mut self, state: usize, new: Bits<N>) {
        let canonical = self.masks.states[state].canonical;
        self.reached[state] = self.spread(self.reached[state] | new, self.fits[state]);
        self.missing[canonical] = self.missing[canonical] & !self.reached[state];
    }

    /// Whether the search can stop early, having reached every resting position. It never can if
    /// spins are wanted, as they depend on every way into a placement.
    #[inline]
    fn is_done(&self) -> bool {
        if self.query.spin_rule.is_some() {
            return false;
        }
        let missing = self.missing.iter().fold(Bits::EMPTY, |all, &set| all | set);
        !missing.any()
    }

    /// Turns from every position reached, until that leads nowhere new. The positions that limited
    /// kicks lead to are left in `next_pass`.
    #[inline]
    fn turn_everywhere(&mut self, next_pass: &mut Option<StateSets<N>>) {
        let masks = self.masks;
        let mut turned_from = [Bits::EMPTY; 4];
        let mut growing = true;
        while growing && self.may_go_on.get() {
            growing = false;
            for (from, state) in (0..4).zip(&masks.states) {
                let frontier = self.reached[from] & !turned_from[from];
                if !frontier.any() {
                    continue;
                }
                turned_from[from] = self.reached[from];
                for turn in &state.turns {
                    let unreached = self.fits[turn.to] & !self.reached[turn.to];
                    if !unreached.any() && !masks.has_limited_kicks {
                        continue;
                    }
                    let new = self.turn_set(frontier, from, turn, next_pass) & unreached;
                    if new.any() {
                        self.mark_reached(turn.to, new);
                        if self.is_done() {
                            return;
                        }
                        growing = true;
                    }
                }
            }
        }
    }

    /// Where a turn takes a set of positions. Those for which a kick fits drop out, and the rest
    /// try the next kick.
    #[inline]
    fn turn_set(
        &self,
        mut trying: Bits<N>,
        from: usize,
        turn: &TurnMasks<N>,
        next_pass: &mut Option<StateSets<N>>,
    ) -> Bits<N> {
        let mut landed = Bits::EMPTY;
        for kick in &turn.kicks {
            self.spend_on_moves(1);
            trying = trying.rotated(kick.rotation);
            let fitted = trying & kick.not_wrapped & self.fits[turn.to];
            landed = landed | fitted;
            trying = trying & !fitted & kick.not_escaped;
            if !trying.any() {
                return landed;
            }
        }
        turn.rewind.map_or(landed, |rewind| {
            landed | self.turn_singly(trying.rotated(rewind), from, turn, next_pass)
        })
    }

    /// Turns positions one at a time, by the engine's own rule. This is for the few that get past
    /// the kicks that have masks, such as to a kick with conditions.
    #[cold]
    fn turn_singly(
        &self,
        set: Bits<N>,
        from: usize,
        turn: &TurnMasks<N>,
        next_pass: &mut Option<StateSets<N>>,
    ) -> Bits<N> {
        let mover = self.query.mover;
        let mut landed = Bits::EMPTY;
        if !self.may_go_on.get() {
            return landed;
        }
        let mut work = 0;
        set.for_each_bit(|bit| {
            let pose = self.masks.pose(bit, from);
            let turned = mover.turn(pose, turn.turn, self.limited_kicks);
            let rule = mover.piece.turn(pose.state, turn.turn);
            work += SINGLE_TURN_WORK + turn_work(&rule.kicks, turned.map(|(_, kick)| kick));
            let Some((to, kick)) = turned else {
                return;
            };
            if kick.limit.is_some() {
                self.add_start(next_pass, to);
            } else if let Some(bit) = self.masks.bit(to) {
                landed.insert(bit);
            }
        });
        self.spend(work);
        landed
    }

    /// Adds a pose to those that the next pass starts from, unless it is above the window.
    fn add_start(&self, next_pass: &mut Option<StateSets<N>>, pose: Pose) {
        if let Some(bit) = self.masks.bit(pose) {
            let starts = next_pass.get_or_insert([Bits::EMPTY; 4]);
            starts[pose.state as usize].insert(bit);
        }
    }

    /// Adds the spins that can be made from the positions reached, under canonical states.
    fn find_spins(
        &self,
        rule: SpinRule,
        mini_spins: &mut StateSets<N>,
        full_spins: &mut StateSets<N>,
    ) {
        for (state, masks) in self.masks.states.iter().enumerate() {
            self.rests[masks.canonical].for_each_bit(|bit| {
                match self.best_spin(self.masks.pose(bit, state), rule) {
                    Spin::None => {}
                    Spin::Mini => mini_spins[masks.canonical].insert(bit),
                    Spin::Full => full_spins[masks.canonical].insert(bit),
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
        for (&state, masks) in State::ALL.iter().zip(&self.masks.states) {
            let turns_into_pose = masks
                .turns
                .iter()
                .filter(|turn| turn.to == pose.state as usize);
            for turn in turns_into_pose {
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
                        && let Some((to, kick_taken)) =
                            mover.turn(from, turn.turn, self.limited_kicks)
                        && to == pose
                    {
                        best = best.max(mover.spin(pose, rule, kick_taken));
                    }
                }
            }
        }
        best
    }

    /// Whether a pose that fits has been reached. All of the open air above the window has.
    #[inline(always)]
    fn is_reached(&self, pose: Pose) -> bool {
        self.masks
            .bit(pose)
            .is_none_or(|bit| self.reached[pose.state as usize].contains(bit))
    }
}

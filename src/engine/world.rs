//! A game's whole state, as a value, and its accessors.

use std::collections::VecDeque;

use super::bitboard::Bitboard;
use super::board::{Board, Pos};
use super::clock::Clock;
use super::controls::Controls;
use super::event::{Events, Happening};
use super::garbage_queue::{GarbageQueue, Packet};
use super::level_timing::LevelTiming;
use super::motion::Mover;
use super::outcome::{Loss, Outcome, Status};
use super::physics::Physics;
use super::piece::{Piece, PieceSpec};
use super::random::Random;
use super::randomizer::Randomizer;
use super::rank::{Rank, Ranking};
use super::requests::Requests;
use super::stage::Stage;
use crate::ruleset::{PieceKind, PieceRule, Ruleset, Ticks, Tuning};

/// All of a game's state but its scripts'. A clone can be played on from where it was made.
#[derive(Clone, Debug)]
pub(crate) struct World {
    /// This game's own copy of the rules. Its tuning is cloned when a script first sets a key.
    pub rules: Ruleset,
    pub level_timing: LevelTiming,
    /// Whether pieces fall and lock by themselves, as they do unless that has been turned off.
    pub has_gravity: bool,
    pub stage: Stage,
    /// How many frames have run.
    pub frame: u64,
    pub clock: Clock,
    pub ranking: Ranking,
    pub board: Board,
    /// Places that move with their rows. It is empty but while a hook is being asked about them.
    pub tracked_cells: Vec<Pos>,
    /// The piece in play.
    pub piece: Option<Piece>,
    /// The previews, and beyond them whatever a scenario or script has queued.
    pub queue: VecDeque<PieceSpec>,
    pub hold: Option<PieceSpec>,
    /// How many times hold has been used since the last lock.
    pub holds_used: i64,
    pub score: i64,
    pub lines: i64,
    /// Private, so that `level_timing` always follows it.
    level: i64,
    pub start_level: i64,
    /// How many pieces have locked.
    pub pieces: i64,
    /// How many pieces have appeared, from hold too. It tells one piece in play from the next.
    pub spawn_count: u64,
    /// How many buttons have been pressed.
    pub presses: u64,
    /// How many pieces in a row have cleared something.
    pub clear_streak: i64,
    /// How many line clears in a row have been difficult.
    pub difficult_streak: i64,
    /// The rows of each packet that the chain under way will attack with.
    pub unsent_packets: Vec<i64>,
    pub garbage: GarbageQueue,
    /// The time left of a pause that a script asked for.
    pub pause: Ticks,
    /// The rows to fall on this frame in place of gravity's, if a script has set them.
    pub gravity_override: Option<i32>,
    pub controls: Controls,
    pub(super) seed: u64,
    pub randomizer: Randomizer,
    pub garbage_random: Random,
    pub script_random: Random,
    pub requests: Requests,
    pub events: Events,
}

impl World {
    pub fn new(rules: &Ruleset, seed: u64, level: i64) -> Self {
        let [piece_random, garbage_random, script_random] = Random::streams(seed);
        let level_timing = LevelTiming::new(&rules.tuning, level);
        Self {
            rules: rules.clone(),
            level_timing,
            has_gravity: true,
            stage: Stage::Starting,
            frame: 0,
            clock: Clock::default(),
            ranking: Ranking::default(),
            board: Board::new(&rules.geometry),
            tracked_cells: Vec::new(),
            piece: None,
            queue: VecDeque::with_capacity(rules.tuning.queue.previews.0 as usize + 1),
            hold: None,
            holds_used: 0,
            score: 0,
            lines: 0,
            level,
            start_level: level,
            pieces: 0,
            spawn_count: 0,
            presses: 0,
            clear_streak: 0,
            difficult_streak: 0,
            unsent_packets: Vec::new(),
            garbage: GarbageQueue::default(),
            pause: 0,
            gravity_override: None,
            controls: Controls::new(level_timing.das),
            seed,
            randomizer: Randomizer::new(piece_random, &rules.tuning.randomizer_rules),
            garbage_random,
            script_random,
            requests: Requests::default(),
            events: Events::with_capacity(80),
        }
    }

    /// A generous estimate of the memory that a copy of this world takes.
    pub fn estimated_bytes(&self) -> usize {
        // A script can give each cell a type of its own, and each key a long list.
        const BYTES_PER_CELL: usize = 128;
        const BYTES_PER_VALUE: usize = 128;
        let bits = self.board.bits();
        let board_cells = (bits.width() * bits.stack_height()) as usize;
        let custom_cells = self
            .queue
            .iter()
            .filter_map(|spec| spec.custom_cells.as_ref());
        let cells = board_cells
            + self.variants_weight()
            + custom_cells.map(|cells| cells.len()).sum::<usize>();
        let values: usize = self.tuning().changed.values().map(count_values).sum();
        size_of::<Self>()
            + self.board.allocated_bytes()
            + self.queue.len() * size_of::<PieceSpec>()
            + self.garbage.packets().len() * size_of::<Packet>()
            + cells * BYTES_PER_CELL
            + values * BYTES_PER_VALUE
    }

    /// How many cells and kicks there are in the pieces that scripts have made.
    pub fn variants_weight(&self) -> usize {
        self.rules
            .geometry
            .variant_rules()
            .map(PieceRule::weight)
            .sum()
    }

    pub fn tuning(&self) -> &Tuning {
        &self.rules.tuning
    }

    /// Records an event on the current frame.
    #[inline]
    pub fn emit(&mut self, what: Happening) {
        self.events.push(self.frame, what);
    }

    /// Like [`Self::emit`], and quicker, for the events that come most often.
    #[inline(always)]
    pub(super) fn emit_with(&mut self, make: impl FnOnce() -> Happening) {
        self.events.push_with(self.frame, make);
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<&Outcome> {
        match &self.stage {
            Stage::Over(outcome) => Some(outcome),
            _ => None,
        }
    }

    pub fn loss(&self) -> Option<&Loss> {
        match self.outcome()? {
            Outcome::Lost(loss) => Some(loss),
            _ => None,
        }
    }

    pub fn status(&self) -> Status {
        match self.outcome() {
            None => Status::Playing,
            Some(Outcome::Won) => Status::Won,
            Some(Outcome::Lost(_)) => Status::Lost,
            Some(Outcome::Failed(_)) => Status::Error,
        }
    }

    /// The time on the clock.
    pub fn milliseconds(&self) -> u64 {
        let frames = self.clock.frames(self.frame);
        self.tuning().timing.frame_rate.milliseconds(frames)
    }

    /// The figure by which a script ranks the game. A game whose script has failed has none.
    pub fn rank(&self) -> Option<&Rank> {
        let has_result = self.status() != Status::Error;
        self.ranking.rank.as_ref().filter(|_| has_result)
    }

    /// Whether the player can move a piece now.
    pub fn in_control(&self) -> bool {
        matches!(self.stage, Stage::Falling) && self.pause <= 0
    }

    /// The queued pieces that the player can see.
    pub fn previews(&self) -> impl Iterator<Item = &PieceSpec> {
        self.queue
            .iter()
            .take(self.tuning().queue.previews.0 as usize)
    }

    pub fn level(&self) -> i64 {
        self.level
    }

    pub fn set_level(&mut self, level: i64) {
        self.level = level;
        self.update_level_timing();
    }

    /// A [`Mover`] for one kind of piece on this board.
    #[inline]
    pub fn mover(&self, kind: PieceKind) -> Mover<'_> {
        Mover {
            board: self.board.bits(),
            piece: &self.rules.geometry[kind],
        }
    }

    /// The rules for one kind of piece on this board.
    #[inline]
    pub fn physics(&self, kind: PieceKind) -> Physics<'_> {
        self.physics_on(self.board.bits(), kind)
    }

    /// The rules for one kind of piece on another board of the same size.
    #[inline]
    pub fn physics_on<'a>(&'a self, board: &'a Bitboard, kind: PieceKind) -> Physics<'a> {
        Physics::new(&self.rules, &self.level_timing, board, kind)
    }

    /// The piece in play, and the rules to move it by.
    #[inline(always)]
    pub(super) fn piece_and_physics(&mut self) -> Option<(&mut Piece, Physics<'_>)> {
        let piece = self.piece.as_mut()?;
        let board = self.board.bits();
        let physics = Physics::new(&self.rules, &self.level_timing, board, piece.kind());
        Some((piece, physics))
    }
}

/// Counts a value and all those inside it.
fn count_values(value: &toml::Value) -> usize {
    1 + match value {
        toml::Value::Array(list) => list.iter().map(count_values).sum(),
        toml::Value::Table(table) => table.values().map(count_values).sum(),
        _ => 0,
    }
}

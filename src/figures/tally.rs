//! Counts what happens in one game.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::finesse::Steering;
use super::pace::Pace;
use super::rates::{milliseconds_played, ratio};
use super::sections::{Section, Sections};
use super::splits::Milestones;
use crate::engine::{Happening, PieceSpec, World};
use crate::game::Game;
use crate::ruleset::{PieceKind, Spin};

/// The fewest lines that make a quad.
const QUAD_LINES: usize = 4;

/// One row of the breakdown of a game's clears. They sort in the order in which they are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ClearKind {
    /// So many lines with no spin.
    Lines(usize),
    /// Cells that make no whole line.
    Cells,
    /// A spin that cleared so many lines, which may be none.
    Spin(Spin, usize),
    /// A second or later step of a chain.
    Chain,
    BackToBack,
    Perfect,
}

/// The counts of one game, from the moment that it was made. It takes the same room however long
/// the game is.
#[derive(Clone)]
pub(crate) struct Tally {
    /// How many of each kind of clear there have been.
    pub clears: BTreeMap<ClearKind, u64>,
    pub longest_combo: i64,
    /// The lines since the last quad.
    pub burn: u64,
    pub finesse_faults: u64,
    /// How many pieces' finesse has been judged.
    pub judged_pieces: u64,
    lines: u64,
    quad_lines: u64,
    /// How many of each piece have locked, by name.
    locks: BTreeMap<Arc<str>, u64>,
    /// The name of the piece whose absence is a drought, if there is one.
    longest_piece: Option<Arc<str>>,
    locks_since_longest: u64,
    steering: Option<Steering>,
    pace: Pace,
    sections: Sections,
    pub(super) milestones: Milestones,
}

impl Tally {
    pub fn new(game: &Game) -> Self {
        Self {
            clears: BTreeMap::new(),
            longest_combo: 0,
            burn: 0,
            finesse_faults: 0,
            judged_pieces: 0,
            lines: 0,
            quad_lines: 0,
            locks: BTreeMap::new(),
            longest_piece: longest_piece(&game.world),
            locks_since_longest: 0,
            steering: Steering::start(game),
            pace: Pace::default(),
            sections: Sections::new(game),
            milestones: Milestones::new(game),
        }
    }

    /// Counts the game's latest events. Call it once after each frame and each entry.
    pub fn observe(&mut self, game: &Game) {
        let mut has_locked = false;
        let mut has_new_piece = false;
        for event in game.events() {
            match &event.what {
                Happening::Spawn { .. } | Happening::Restore => has_new_piece = true,
                Happening::Lock {
                    piece,
                    cells,
                    spin,
                    lines,
                } => {
                    has_locked = true;
                    self.count_lock(piece, game);
                    self.judge_finesse(game, cells, *spin);
                    if *spin != Spin::None {
                        self.count(ClearKind::Spin(*spin, *lines));
                    }
                }
                clear => self.count_clear(clear),
            }
        }
        if has_new_piece {
            self.steering = Steering::start(game);
        }
        self.sections.observe(game);
        self.milestones.observe(game, has_locked);
    }

    /// Judges the piece in play from now on, on a board that the player has just edited.
    pub fn notice_edit(&mut self, game: &Game) {
        self.steering = Steering::start(game);
    }

    fn count(&mut self, kind: ClearKind) {
        *self.clears.entry(kind).or_default() += 1;
    }

    fn count_lock(&mut self, piece: &Arc<str>, game: &Game) {
        *self.locks.entry(piece.clone()).or_default() += 1;
        self.locks_since_longest += 1;
        if self.longest_piece.as_ref() == Some(piece) {
            self.locks_since_longest = 0;
        }
        self.pace.count_lock(milliseconds_played(game));
    }

    fn judge_finesse(&mut self, game: &Game, cells: &[(i32, i32)], spin: Spin) {
        if let Some(steering) = self.steering.take()
            && let Some(is_fault) = steering.is_fault(game, cells, spin)
        {
            self.judged_pieces += 1;
            self.finesse_faults += u64::from(is_fault);
        }
    }

    /// Counts an event if it is a clear. A spin has been counted with its lock.
    fn count_clear(&mut self, event: &Happening) {
        let &Happening::Clear {
            lines,
            spin,
            chain,
            combo,
            back_to_back,
            perfect,
            ..
        } = event
        else {
            return;
        };
        let kinds = [
            (ClearKind::Lines(lines), spin == Spin::None && lines > 0),
            (ClearKind::Cells, lines == 0),
            (ClearKind::Chain, chain > 1),
            (ClearKind::BackToBack, back_to_back),
            (ClearKind::Perfect, perfect),
        ];
        for (kind, applies) in kinds {
            if applies {
                self.count(kind);
            }
        }
        self.longest_combo = self.longest_combo.max(combo);
        self.lines += lines as u64;
        if lines >= QUAD_LINES {
            self.quad_lines += lines as u64;
            self.burn = 0;
        } else {
            self.burn += lines as u64;
        }
    }

    /// Whether any line or cell has been cleared.
    pub fn has_cleared(&self) -> bool {
        self.lines > 0 || self.clears.contains_key(&ClearKind::Cells)
    }

    /// The share of the lines that went in quads, from 0 to 1, once there are any lines.
    pub fn quad_rate(&self) -> Option<f64> {
        ratio(self.quad_lines as f64, self.lines as f64)
    }

    /// How many pieces have come since the longest one, with the piece in play. `None` if no one
    /// piece is the longest.
    pub fn drought(&self, game: &Game) -> Option<u64> {
        let longest = self.longest_piece.as_ref()?;
        let world = &game.world;
        Some(match &world.piece {
            Some(piece) if name_of(&piece.spec, world) == longest => 0,
            Some(_) => self.locks_since_longest + 1,
            None => self.locks_since_longest,
        })
    }

    /// How many have come of each piece that the rules deal: those that have locked, the one in
    /// play and the one that is held.
    pub fn piece_counts(&self, game: &Game) -> Vec<(PieceKind, u64)> {
        let world = &game.world;
        let in_play = world.piece.as_ref().map(|piece| &piece.spec);
        let count = |kind: PieceKind| {
            let name = &world.rules.geometry[kind].name;
            let in_hand = in_play.into_iter().chain(&world.hold);
            let in_hand = in_hand.filter(|spec| name_of(spec, world) == name).count();
            let locked = self.locks.get(name).copied().unwrap_or(0);
            (kind, locked + in_hand as u64)
        };
        dealt_kinds(world).into_iter().map(count).collect()
    }

    pub fn sections(&self, game: &Game) -> Vec<Section> {
        self.sections.latest(game)
    }

    /// The pieces a second in each of up to forty even intervals of the game.
    pub fn pace(&self, game: &Game) -> Vec<f64> {
        self.pace.pieces_per_second(milliseconds_played(game))
    }
}

fn name_of<'a>(spec: &PieceSpec, world: &'a World) -> &'a Arc<str> {
    &world.rules.geometry[spec.kind].name
}

/// The pieces that the rules deal, each once, in the rules' order.
fn dealt_kinds(world: &World) -> Vec<PieceKind> {
    let mut kinds = Vec::new();
    for &kind in &world.tuning().randomizer_rules.pieces {
        if !kinds.contains(&kind) {
            kinds.push(kind);
        }
    }
    kinds
}

/// The name of the dealt piece that is longer than all the others.
fn longest_piece(world: &World) -> Option<Arc<str>> {
    let geometry = &world.rules.geometry;
    let length = |kind: PieceKind| {
        let shape = &geometry[kind].states[0];
        shape.width.max(shape.height)
    };
    let mut kinds = dealt_kinds(world);
    kinds.sort_by_key(|&kind| length(kind));
    match kinds[..] {
        [.., second, longest] if length(second) < length(longest) => {
            Some(geometry[longest].name.clone())
        }
        _ => None,
    }
}

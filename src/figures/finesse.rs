//! Judges whether each piece was steered with more presses than its place needs.

use std::cell::Cell;

use crate::engine::{Bitboard, Button, Entry, Input, Pose};
use crate::game::Game;
use crate::ruleset::{Ruleset, Spin, State};
use crate::search::{Move, Placement, RouteFinder, SearchStart, WorkMeter};

/// The most work for one piece's route. Ordinary rules need a few thousand.
const MAX_WORK: u64 = 200_000;

/// What is known of the piece in play, to judge it by when it locks.
#[derive(Clone)]
pub(super) struct Steering {
    /// The game's own copy, which a script may change or take back before the lock is seen.
    rules: Ruleset,
    start: SearchStart,
    /// The board as the piece appeared. By the time its lock is seen, rows may have gone.
    board: Bitboard,
    /// Whether turning it arranges its colours, which its cells alone do not show.
    has_several_colors: bool,
    /// Where its presses begin in the log.
    first_entry: usize,
}

impl Steering {
    /// Starts on the piece in play. From a row a frame on, none is judged: routes ignore gravity,
    /// and may then be impossible.
    pub fn start(game: &Game) -> Option<Self> {
        let world = &game.world;
        let piece = world.piece.as_ref()?;
        let gravity = world.level_timing.gravity;
        if gravity.rows >= gravity.frames {
            return None;
        }
        let shape = world.rules.geometry[piece.kind()].shape(piece.pose.state);
        let letters = piece.spec.letters(shape);
        Some(Self {
            rules: world.rules.clone(),
            start: SearchStart::at_spawn(world, piece.kind(), world.board.bits()),
            board: world.board.bits().clone(),
            has_several_colors: letters.chars().any(|letter| !letters.starts_with(letter)),
            first_entry: game.log().len(),
        })
    }

    /// Whether the piece, now locked on `cells`, took too many presses. `None` if there is no route
    /// to compare with, as when a script has moved it.
    pub fn is_fault(&self, game: &Game, cells: &[(i32, i32)], spin: Spin) -> Option<bool> {
        let is_turn = |button| matches!(button, Button::Cw | Button::Ccw | Button::Half);
        let is_free = |button| self.has_several_colors && is_turn(button);
        let steers = |button| match button {
            Button::Left | Button::Right | Button::Cw | Button::Ccw => true,
            Button::Half => self.rules.tuning.rotation.half_turn,
            _ => false,
        };
        let used = pressed_buttons(game, self.first_entry)
            .filter(|&button| steers(button) && !is_free(button))
            .count();
        let route = self.route(cells, spin)?;
        let needed = route
            .iter()
            .filter(|action| !matches!(action, Move::Tap(button) if is_free(*button)))
            .count();
        Some(used > needed)
    }

    /// The fewest presses from where the piece appears to these cells.
    fn route(&self, cells: &[(i32, i32)], spin: Spin) -> Option<Vec<Move>> {
        let x = cells.iter().map(|&(x, _)| x).min()?;
        let y = cells.iter().map(|&(_, y)| y).min()?;
        let rule = &self.rules.geometry[self.start.kind];
        let pose = State::ALL
            .iter()
            .map(|&state| Pose {
                x,
                y,
                state: rule.wrap(state),
            })
            .find(|pose| pose.sorted_cells(rule) == cells)?;
        let meter = WorkLimit(Cell::new(0));
        let mut finder = RouteFinder::new(&self.rules, &self.board, self.start, &meter);
        let kind = self.start.kind;
        finder.moves_to(Placement { kind, pose, spin })
    }
}

/// The buttons that have been pressed, from this entry of the log on.
fn pressed_buttons(game: &Game, first_entry: usize) -> impl Iterator<Item = Button> {
    let entries = game.log().iter_from(first_entry);
    entries.filter_map(|(_, entry)| match entry {
        Entry::Input(Input::Press(button) | Input::Act(button)) => Some(button),
        _ => None,
    })
}

/// Stops a search at [`MAX_WORK`]. It holds the work so far.
struct WorkLimit(Cell<u64>);

impl WorkMeter for WorkLimit {
    fn spend(&self, work: u64) -> bool {
        self.0.update(|spent| spent + work);
        self.0.get() <= MAX_WORK
    }
}

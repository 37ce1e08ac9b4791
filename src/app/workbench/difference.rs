//! Compares two games that have had the same inputs under different rules.

use crate::engine::{Event, Happening, PieceSpec, World};
use crate::game::Game;
use crate::language::{tr, word};

/// Something that comes out differently under new rules, and the frame at which it does.
#[derive(Debug, PartialEq)]
pub(super) struct Difference {
    pub frame: u64,
    /// What differs, as the end of the id of the message that names it.
    pub what: &'static str,
}

impl Difference {
    /// What to tell the author after a reload.
    pub fn message(&self) -> String {
        let what = word("practice-difference", self.what);
        tr!("practice-reloaded-differs", what = what, frame = self.frame)
    }

    /// The first respect in which the two games differ as they stand, if there is one.
    pub fn between(old_game: &Game, new_game: &Game) -> Option<Self> {
        let old = &old_game.world;
        let new = &new_game.world;
        let what = if old.status() != new.status() {
            "outcome"
        } else if !piece_cells(old).eq(piece_cells(new)) {
            "piece"
        } else if !stack_rows(old).eq(stack_rows(new)) {
            "board"
        } else if !piece_names(old, old.previews()).eq(piece_names(new, new.previews())) {
            "queue"
        } else if !piece_names(old, old.hold.iter()).eq(piece_names(new, new.hold.iter())) {
            "hold"
        } else if old.score != new.score {
            "score"
        } else if old.lines != new.lines {
            "lines"
        } else if old.level() != new.level() {
            "level"
        } else if !gameplay_events(old_game).eq(gameplay_events(new_game)) {
            "events"
        } else {
            return None;
        };
        Some(Self {
            frame: new_game.frame(),
            what,
        })
    }
}

/// Each cell of the piece in play, with the piece's name.
fn piece_cells(world: &World) -> impl Iterator<Item = (&str, (i32, i32))> {
    world.piece.iter().flat_map(|piece| {
        let rule = &world.rules.geometry[piece.kind()];
        piece.pose.cells(rule).map(|cell| (&*rule.name, cell))
    })
}

/// The bits of each row of the board, up to the top of the stack.
fn stack_rows(world: &World) -> impl Iterator<Item = &u64> {
    let bits = world.board.bits();
    bits.rows().iter().take(bits.stack_height() as usize)
}

fn piece_names<'a>(
    world: &'a World,
    pieces: impl Iterator<Item = &'a PieceSpec>,
) -> impl Iterator<Item = &'a str> {
    pieces.map(|spec| &*world.rules.geometry[spec.kind].name)
}

/// The game's latest events, without prints and refused kicks: adding one of those does not change
/// the game.
fn gameplay_events(game: &Game) -> impl Iterator<Item = &Event> {
    game.events().iter().filter(|event| {
        !matches!(
            event.what,
            Happening::Print { .. } | Happening::KickRefused { .. }
        )
    })
}

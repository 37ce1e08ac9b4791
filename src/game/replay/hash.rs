//! The hash of a game's state.
//!
//! It takes what players and scripts can see, and nothing of how the engine holds that. Stored
//! replays depend on it, so it changes only with their format version.

use crate::engine::{Button, PieceSpec, Status};
use crate::game::Game;
use crate::source::Digest;

impl Game {
    /// Hashes the state, as `docs/formats.md` specifies.
    pub(crate) fn state_hash(&self) -> u64 {
        let world = &self.world;
        let mut digest = Digest::new();
        let name = |spec: &PieceSpec| &*world.rules.geometry[spec.kind].name;
        digest.text(self.status().name());
        for counter in [
            self.frame() as i64,
            self.score(),
            self.lines(),
            self.level(),
            self.pieces(),
        ] {
            digest.number(counter);
        }
        let buttons_down = Button::ALL.iter().rev().fold(0, |bits, &button| {
            (bits << 1) | i64::from(self.is_down(button))
        });
        digest.number(buttons_down);
        for ((x, y), cell) in world.board.cells() {
            let letter = i64::from(u32::from(cell.cell_type.letter));
            digest.number((letter << 16) | i64::from((y << 8) | x));
        }
        digest.number(-1);
        digest.text(world.piece.as_ref().map_or("", |piece| name(&piece.spec)));
        if let Some(piece) = &world.piece {
            digest.text(piece.pose.state.name());
            digest.number(piece.pose.x);
            digest.number(piece.pose.y);
        }
        digest.text(world.hold.as_ref().map_or("", name));
        digest.length(world.previews().count());
        for spec in world.previews() {
            digest.text(name(spec));
        }
        let totals = self.attack_totals();
        if totals.attack > 0 || totals.received > 0 {
            for rows in [
                totals.attack,
                totals.sent,
                totals.received,
                totals.pending(),
            ] {
                digest.number(rows);
            }
        }
        // A failed script's state is left out: it has passed no check, and can nest to any depth.
        if self.status() != Status::Error {
            self.host.add_to_digest(&mut digest);
        }
        digest.finish()
    }
}

/// The top byte of the state hash, which is stored for every frame.
pub(super) fn check_byte(game: &Game) -> u8 {
    (game.state_hash() >> 56) as u8
}

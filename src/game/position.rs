//! What a player can see of a game's position, in the terms that a search takes.

use super::Game;
use crate::engine::Bitboard;
use crate::ruleset::PieceKind;

impl Game {
    /// Which cells are locked, even those that a mode hides.
    pub fn board(&self) -> &Bitboard {
        self.world.board.bits()
    }

    /// The piece in play. There is none during a delay.
    pub fn piece(&self) -> Option<PieceKind> {
        self.world.piece.as_ref().map(|piece| piece.kind())
    }

    /// The pieces to come, as far as the rules show them.
    pub fn previews(&self) -> impl Iterator<Item = PieceKind> {
        self.world.previews().map(|spec| spec.kind)
    }

    /// The piece in the hold slot.
    pub fn held_piece(&self) -> Option<PieceKind> {
        self.world.hold.as_ref().map(|spec| spec.kind)
    }

    /// The piece that hold would bring into play now: the held one, or else the first preview.
    /// `None` if hold would not work, or if that piece is not shown.
    pub fn piece_after_hold(&self) -> Option<PieceKind> {
        let piece = self.held_piece().or_else(|| self.previews().next());
        piece.filter(|_| self.world.can_hold() && self.world.piece.is_some())
    }

    /// How many pieces in a row have cleared something. It is the combo of the next clear.
    pub fn streak(&self) -> i64 {
        self.world.clear_streak
    }

    /// Whether the last line clear was difficult, so that another would be back-to-back.
    pub fn back_to_back(&self) -> bool {
        self.world.difficult_streak > 0
    }
}

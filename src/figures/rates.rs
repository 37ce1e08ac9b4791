//! The figures that a game's own counters give. A rate is `None` while there is nothing to divide by.

use crate::game::Game;

/// How long all its frames last. Pieces count while the clock is stopped, so rates go by this.
pub(crate) fn milliseconds_played(game: &Game) -> u64 {
    let frame_rate = game.world.tuning().timing.frame_rate;
    frame_rate.milliseconds(game.frame())
}

pub(super) fn ratio(numerator: f64, denominator: f64) -> Option<f64> {
    (denominator > 0.0).then(|| numerator / denominator)
}

fn per_second(count: i64, game: &Game) -> Option<f64> {
    ratio(1000.0 * count as f64, milliseconds_played(game) as f64)
}

pub(crate) fn pieces_per_second(game: &Game) -> Option<f64> {
    per_second(game.pieces(), game)
}

/// The presses for the piece in play do not count until it has locked.
pub(crate) fn keys_per_piece(game: &Game) -> Option<f64> {
    let world = &game.world;
    let pending = world.piece.as_ref().map_or(0, |piece| piece.presses.into());
    ratio(
        world.presses.saturating_sub(pending) as f64,
        game.pieces() as f64,
    )
}

/// The rows that went to cancel garbage count too.
pub(crate) fn attack_per_minute(game: &Game) -> Option<f64> {
    per_second(game.attack_totals().attack, game).map(|rate| 60.0 * rate)
}

/// The clearing pieces in a row, after the first.
pub(crate) fn combo(game: &Game) -> i64 {
    (game.world.clear_streak - 1).max(0)
}

/// The difficult clears in a row, after the first.
pub(crate) fn back_to_back(game: &Game) -> i64 {
    (game.world.difficult_streak - 1).max(0)
}

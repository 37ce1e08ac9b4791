// Cascade: after a clear, what is left of each piece falls as one, and may fill more rows.
// The second step of such a chain scores double, the third treble, and so on.

/// What falls as one [linked = Pieces, sticky = Clumps, cells = Single cells]:
/// After a clear: what is left of each piece, all that touches, or each cell.
const PARAMS = #{ collapse: "linked" }; // or "sticky", or "cells"

fn on_start(game) {
    game.require(game.get("clears.full_rows"), "cascades need rows that clear");
    game.set("clears.collapse", game.params.collapse);
    this.best = 0;
    this.chain = 0;
}

fn on_lock(game, piece) { this.chain = 0; }

fn score_clear(game, clear, points) { points * clear.chain }

fn on_line_clear(game, clear) {
    this.chain = clear.chain;
    this.best = max(this.best, clear.chain);
}

fn draw(game, hud) {
    hud.stat("Best chain", this.best);
    if this.chain > 1 { hud.banner(`Chain x${this.chain}`); }
}

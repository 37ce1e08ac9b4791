// Zen: nothing is ever lost. Topping out sweeps the board, and a button takes back a piece.

/// Undo key [button]: Takes back the last piece.
const PARAMS = #{ button: "extra1" };

// How many pieces can be taken back. The checkpoints' names go round in a ring of this size.
const DEPTH = 100;

fn on_start(game) {
    this.oldest = 0;
    this.undone = 0;
    game.save(0);
}

fn on_settle(game) {
    game.save(game.pieces % DEPTH);
    this.oldest = max(this.oldest, game.pieces - DEPTH + 1);
}

// A restore takes back everything but the clock and this script's own `this`.
fn filter_input(game, button) {
    if button != game.params.button { return; }
    if game.pieces > this.oldest { this.undone += 1; }
    game.restore(max(this.oldest, game.pieces - 1) % DEPTH);
    false
}

// Fixed cells are a game's targets, and sweeping them away would win it.
fn rescue(game, reason, rescued) {
    if rescued || reason == "empty_queue" { return; }
    for cell in game.cells {
        if !game.cell(cell[0], cell[1]).fixed { game.set_cell(cell[0], cell[1], ()); }
    }
    true
}

fn draw(game, hud) { hud.stat("Undone", this.undone); }

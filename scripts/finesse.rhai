// Finesse: a piece steered with more presses than it needed is a fault. The shortest keys come from
// the game's own shapes and kicks.

/// Redo faults: Whether a piece that took too many presses comes back.
const PARAMS = #{ redo: true };

const SHIFTS = ["left", "right"];
const TURNS = ["cw", "ccw", "180"];

fn on_start(game) {
    this.faults = 0;
    this.presses = [];
    this.shorter = [];
    this.target = [];
}

fn on_spawn(game, piece) {
    this.presses = [];
    this.target = [];
    if game.params.redo { game.save("piece"); }
}

// Drops are free, however a player likes to make them, and so is a button that does nothing.
fn filter_input(game, button) {
    if button == "180" && !game.get("rotation.half_turn") { return; }
    if button in SHIFTS || button in TURNS { this.presses.push(button); }
}

fn on_lock(game, piece) {
    let used = this.presses;
    let needed = game.route(piece.name, piece.cells, piece.spin);
    this.presses = [];
    this.shorter = [];
    if needed == () { return; }

    // Turning a piece of several colours arranges them, which its cells alone do not show.
    let counted = needed;
    if piece.letters.split(piece.letters[0]).len() <= piece.cells.len() {
        used = used.filter(|| this !in TURNS);
        counted = needed.filter(|| this !in TURNS);
    }
    if used.len() <= counted.len() { return; }

    this.faults += 1;
    this.shorter = needed + ["drop"];
    game.sound("warning");
    if game.params.redo {
        this.target = piece.cells;
        game.restore("piece");
    }
}

fn draw(game, hud) {
    hud.stat("Faults", this.faults);
    for key in this.shorter { hud.banner(key); }
    for cell in this.target { hud.mark(cell[0], cell[1], "white"); }
}

// T-spin doubles only: any other clear loses.

/// Doubles to make [1 to 999]: So many T-spin doubles win.
const PARAMS = #{ doubles: 20 };

fn on_start(game) {
    game.require(game.get("clears.full_rows"), "T-spin doubles need rows that clear");
    game.require("T" in game.piece_names && game.cell_count("T") == 4, "there is no T tetromino to spin");
    // A game that knows no spins learns this one, and in any other it becomes the only one.
    game.set("spins", #{ corners: ["T"], immobile: [], immobile_mini: [] });
    this.doubles = 0;
}

fn on_line_clear(game, clear) {
    if clear.spin != "full" || clear.lines != 2 { return game.lose("That was no T-spin double"); }
    this.doubles += 1;
    if this.doubles >= game.params.doubles { game.win(); }
}

fn draw(game, hud) { hud.stat("Doubles", `${this.doubles} / ${game.params.doubles}`); }

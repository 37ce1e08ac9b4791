// Bombs: some pieces carry a bomb. When its row clears, it takes the cells around it too,
// and sets off any other bomb among them.

const PARAMS = #{
    /// Pieces per bomb [1 to 50]: One piece in so many carries a bomb.
    every: 4,
    /// Blast radius [0 to 10]: A blast goes so many cells each way.
    reach: 2,
    /// Points per cell [0 to 1000 by 10]: For each cell that is blasted outside the cleared rows.
    points: 20,
};

const BOMB = #{ letter: "*", color: "#ffffff", tag: "bomb" };

fn on_start(game) {
    game.require(game.get("clears.full_rows"), "bombs need rows that clear");
    game.require(game.params.every > 0, "`every` must be at least 1");
    this.dealt = 0;
    this.exploded = 0;
}

fn next_piece(game, name) {
    this.dealt += 1;
    if name == () || this.dealt % game.params.every != 0 { return; }
    let cells = [];
    cells.pad(game.cell_count(name), ()); // `()` leaves a cell as it is
    cells[game.random(cells.len())] = BOMB;
    #{ name: name, cells: cells }
}

// Each round sets off the bombs that the last one reached, until no new one is reached.
fn find_clears(game, cells) {
    let lit = [];
    let blast = [];
    loop {
        let reached = game.tagged("bomb", cells + blast);
        if reached.len() == lit.len() { return cells + blast; }
        lit = reached;
        blast = game.around(lit, game.params.reach);
    }
}

fn score_clear(game, clear, points) {
    points + game.params.points * (clear.cells.len() - clear.lines * game.width)
}

fn on_line_clear(game, clear) { this.exploded += clear.count("bomb"); }

fn draw(game, hud) { hud.stat("Bombs", this.exploded); }

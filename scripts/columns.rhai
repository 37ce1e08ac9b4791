// Columns: a piece is three gems, which cycle instead of turning. Three of a colour go, in any direction.

const PARAMS = #{
    /// Kinds of gem [roy = 3, royg = 4, roygb = 5, roygbp = 6]: Fewer colours make an easier game.
    gems: "roygbp", // from [cells] in columns.toml; fewer make an easier game
    /// Length of a run [2 to 6]: So many of a colour in a line will clear.
    run: 3,
};

fn on_start(game) {
    game.require(game.params.gems != "", "`gems` must name at least one");
    game.require(game.params.run > 1, "`run` must be at least 2");
    this.gems = 0;
}

fn next_piece(game, name) {
    if name == () { return; }
    let gems = game.params.gems;
    let cells = "";
    for cell in 0..game.cell_count(name) { cells += gems[game.random(gems.len())]; }
    #{ name: name, cells: cells }
}

// The piece has one state, so a turn always succeeds and moves nothing. Its cells run from the top down.
fn on_rotate(game, piece) {
    let gems = piece.letters;
    let cut = if piece.turn == "cw" { gems.len() - 1 } else { 1 };
    game.paint(gems.sub_string(cut) + gems.sub_string(0, cut));
}

fn find_clears(game, cells) {
    for run in game.runs(game.params.run, true) { cells += run; }
    cells
}

fn score_clear(game, clear, points) { 10 * clear.cells.len() * clear.chain * game.level }

// A run counts as a line, so that goals and modes that count lines work here too.
fn on_line_clear(game, clear) {
    game.lines += game.runs(game.params.run, true).len();
    this.gems += clear.cells.len();
    game.level = game.start_level + this.gems / 35;
}

fn draw(game, hud) { hud.stat("Gems", this.gems); }

// Four-wide: combo practice. Walls leave a narrow well with three cells in it, and every piece
// must clear a line. A piece that does not costs a life, and the well is set up again.

const PARAMS = #{
    combo: 20, // clears in a row to win
    lives: 5,
    well: 4,   // its width
};

fn on_start(game) {
    game.require(game.get("clears.full_rows"), "combos need rows that clear");
    game.require(game.params.well in 4..=game.width, "the well must be at least 4 wide, and fit the board");
    this.lives = game.params.lives;
    this.best = 0;
    this.left = (game.width - game.params.well) / 2;

    // One row of the walls: solid, but for the well.
    this.row = "";
    this.row.pad(this.left, '#');
    this.row.pad(this.left + game.params.well, '.');
    this.row.pad(game.width, '#');
    this.set_up(game);
}

fn set_up(game) {
    game.board = "";
    this.raise_walls(game);
    for x in this.left..this.left + 3 { game.set_cell(x, 0, "#"); }
}

// The walls stop short of the top, so that new pieces have room to turn.
fn raise_walls(game) {
    for y in game.stack_height..max(1, game.height - 5) { game.insert_row(y, this.row); }
}

fn on_line_clear(game, clear) {
    this.best = max(this.best, game.streak);
    if game.streak >= game.params.combo { game.win(); }
}

fn on_settle(game) {
    if game.streak > 0 { return this.raise_walls(game); }
    this.lives -= 1;
    if this.lives <= 0 { return game.lose("The combo broke too often"); }
    game.sound("warning");
    this.set_up(game);
}

fn draw(game, hud) {
    hud.meter("Combo", game.streak, game.params.combo);
    hud.stat("Best combo", this.best);
    hud.stat("Lives", this.lives);
}

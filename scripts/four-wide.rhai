// Four-wide: combo practice. Walls leave a narrow well with three cells in it, and every piece
// must clear a line. A piece that does not costs a life, and the well is set up again.

const PARAMS = #{
    /// Combo to win [1 to 999]: So many clears in a row win.
    combo: 20,
    /// Lives [1 to 99]: Each broken combo costs one.
    lives: 5,
    /// Well width [4 to 10]: How many columns lie between the walls.
    well: 4,
};

fn on_start(game) {
    game.require(game.get("clears.full_rows"), "combos need rows that clear");
    game.require(game.params.well in 4..=game.width, "the well must be at least 4 wide, and fit the board");
    this.lives = game.params.lives;
    this.best = 0;
    this.notice = #{ text: "", ends: 0 };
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
    this.announce(game, "Combo broken");
    this.set_up(game);
}

// Tells the player why the board has changed.
fn announce(game, text) { this.notice = #{ text: text, ends: game.frame + game.frames("1.5s") }; }

fn draw(game, hud) {
    if game.frame < this.notice.ends && game.status == "playing" { hud.notice(this.notice.text); }
    hud.meter("Combo", game.streak, game.params.combo);
    hud.stat("Best combo", this.best);
    hud.stat("Lives", this.lives);
}

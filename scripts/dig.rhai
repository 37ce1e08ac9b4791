// Dig: the board starts with rows of garbage, and clearing the last of them wins.

/// Garbage rows [1 to 999]: How many rows there are to dig through.
const PARAMS = #{ rows: 10 };

fn on_start(game) {
    game.require(game.get("clears.full_rows"), "garbage needs rows that clear");
    game.require(game.width > 1, "garbage needs room for a hole");
    game.require(game.params.rows > 0, "`rows` must be at least 1");
    this.waiting = game.params.rows;
    this.top_up(game);
}

// Garbage fills at most half the board. The rest rises as room is made.
fn top_up(game) {
    let room = (game.height + 1) / 2 - game.tagged_rows("garbage").len();
    let rows = max(0, min(this.waiting, room));
    game.add_garbage(rows);
    this.waiting -= rows;
}

fn rows_left(game) { this.waiting + game.tagged_rows("garbage").len() }

// The clock stops as the last row begins to clear, and not after the delay.
fn on_line_clear(game, clear) {
    if this.waiting == 0 && clear.count("garbage") == game.tagged("garbage").len() { game.win(); }
}

// Another script may have taken the garbage away without a clear.
fn on_settle(game) {
    if this.rows_left(game) == 0 { game.win(); } else { this.top_up(game); }
}

fn draw(game, hud) { hud.stat("Garbage", this.rows_left(game)); }

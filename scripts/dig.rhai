// Dig: the board starts with rows of garbage, and clearing the last of them wins.

const PARAMS = #{ rows: 10 };

fn on_start(game) {
    game.require(game.width > 1, "garbage needs room for a hole");
    this.left = game.params.rows;
    this.top_up(game);
}

// Garbage fills at most half the board. The rest rises as room is made.
fn top_up(game) {
    let shown = game.tagged("garbage").len() / (game.width - 1);
    game.add_garbage(max(0, min(this.left, (game.height + 1) / 2) - shown));
}

fn on_line_clear(game, clear) {
    this.left -= clear.count("garbage") / (game.width - 1);
    if this.left <= 0 { game.win(); }
}

fn on_settle(game) { this.top_up(game); }

fn draw(game, hud) { hud.stat("Garbage", this.left); }

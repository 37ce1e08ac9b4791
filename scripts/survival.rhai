// Survival: garbage rises a row at a time, ever faster. Outlast the last row to win.

const PARAMS = #{
    /// Garbage rows [1 to 999]: Outlasting so many rows wins.
    rows: 60,
    /// First wait [0.5s to 60s by 0.5s]: The time until the first row rises.
    first_gap: "6s", // the wait for the first row ...
    /// Last wait [0.5s to 60s by 0.5s]: The time between rows by the end.
    last_gap: "2s",  // ... shrinks evenly to this, the wait after the last
    /// Warning time [0s to 10s by 0.5s]: How long before each row the warning comes.
    warning: "1s",
};

fn on_start(game) {
    game.require(game.get("clears.full_rows"), "garbage needs rows that clear");
    game.require(game.width > 1, "garbage needs room for a hole");
    game.require(game.params.rows > 0, "`rows` must be at least 1");
    this.risen = 0;
    this.warning = game.frames(game.params.warning);
    this.wind_up(game);
}

fn wind_up(game) {
    let first = game.frames(game.params.first_gap);
    let last = game.frames(game.params.last_gap);
    this.gap = first + (last - first) * this.risen / game.params.rows;
    this.left = this.gap;
}

fn on_frame(game) {
    this.left -= 1;
    if this.left == this.warning { game.sound("warning"); }
    if this.left > 0 { return; }
    if this.risen == game.params.rows { return game.win(); }
    game.add_garbage(1);
    this.risen += 1;
    this.wind_up(game);
}

fn draw(game, hud) {
    hud.stat("Rows to come", game.params.rows - this.risen);
    let color = if this.left <= this.warning { "red" } else { "orange" };
    hud.meter("Next row", this.gap - this.left, this.gap, color);
}

// Zone: clearing lines charges a meter, and a button spends it to stop time. Full rows then sink
// to the floor instead of clearing, and all go at once, for a large bonus, when time starts again.

const PARAMS = #{
    /// Zone key [button]: Spends the meter to stop time.
    button: "extra1",
    /// Lines to charge [1 to 100]: So many lines fill the meter. A quarter is enough to start.
    lines: 20,
    /// Zone length [1s to 120s]: How long a full meter stops time.
    duration: "20s", // of a full meter
    /// Zone bonus [0 to 10000 by 50]: Points, times the square of the lines banked.
    bonus: 100,
};

fn on_start(game) {
    game.require(game.get("clears.full_rows"), "the zone needs rows that clear");
    game.require(game.params.lines > 0, "`lines` must be at least 1");
    this.full = game.frames(game.params.duration);
    this.charge = 0;     // in lines
    this.left = 0;       // frames of stopped time
    this.paying = false; // the next clear is the bank's
}

fn is_ready(game) { this.left == 0 && this.charge * 4 >= game.params.lines }

fn filter_input(game, button) {
    if button != game.params.button || !this.is_ready(game) { return; }
    this.left = this.full * this.charge / game.params.lines;
    this.charge = 0;
    game.sound("level_up");
    false
}

// The piece hangs unless the player takes it down.
fn on_frame(game) {
    if this.left == 0 { return; }
    if !game.is_down("soft_drop") { game.pull(0); }
    this.left -= 1;
    if this.left == 0 { this.leave(game); }
}

fn find_clears(game, cells) {
    if this.left == 0 { return; }
    for (y, place) in game.full_rows { game.move_row(y, place); }
    []
}

fn leave(game) {
    this.left = 0;
    this.paying = !game.full_rows.is_empty();
    game.clear([]);
}

// Topping out ends the zone, not the game, if the bank makes room.
fn rescue(game, reason, rescued) {
    if this.left == 0 || game.full_rows.is_empty() { return; }
    this.leave(game);
    true
}

fn score_clear(game, clear, points) {
    if this.paying { points + game.params.bonus * clear.lines ** 2 }
}

fn on_line_clear(game, clear) {
    if !this.paying { this.charge = min(game.params.lines, this.charge + clear.lines); }
    this.paying = false;
}

fn draw(game, hud) {
    if this.left > 0 {
        hud.meter("Zone", this.left, this.full, "white");
        hud.banner(`Zone: ${game.full_rows.len()} banked`);
    } else {
        hud.meter("Zone", this.charge, game.params.lines, if this.is_ready(game) { "gold" } else { "gray" });
    }
}

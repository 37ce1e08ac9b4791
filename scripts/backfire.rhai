// Backfire: big clears, spins and streaks attack, and the one attacked is you. Each attack waits a
// while, and then rises after the first piece that clears nothing.

const PARAMS = #{
    /// Rows to send [1 to 999]: Sending so many rows wins.
    rows: 40,
    /// Attack delay [0s to 30s by 0.5s]: How long an attack waits before it can rise.
    delay: "2s",
};

// The attack for 0 to 4 lines.
const CLEARS = [0, 0, 1, 2, 4];

fn on_start(game) {
    game.require(game.get("clears.full_rows"), "garbage needs rows that clear");
    game.require(game.width > 1, "garbage needs room for a hole");
    game.require(game.params.rows > 0, "`rows` must be at least 1");
    this.sent = 0;
    this.coming = []; // #{ rows, due }, the oldest first
}

fn attack(clear) {
    let rows = if clear.spin == "full" { 2 * clear.lines } else { CLEARS[min(clear.lines, 4)] };
    if clear.back_to_back { rows += 1; }
    if clear.perfect { rows += 4; }
    rows + min(clear.combo / 2, 4)
}

fn on_line_clear(game, clear) {
    let rows = attack(clear);
    if rows == 0 { return; }
    this.sent += rows;
    this.coming.push(#{ rows: min(rows, game.height), due: game.frame + game.frames(game.params.delay) });
    if this.sent >= game.params.rows { game.win(); }
}

// The rows of one attack share a hole.
fn on_settle(game) {
    while game.streak == 0 && !this.coming.is_empty() && this.coming[0].due <= game.frame {
        game.add_garbage(this.coming.shift().rows, game.random(game.width));
    }
}

fn draw(game, hud) {
    hud.stat("Sent", `${this.sent} / ${game.params.rows}`);
    let rows = this.coming.reduce(|sum, attack| sum + attack.rows, 0);
    let is_due = rows > 0 && this.coming[0].due <= game.frame;
    hud.meter("Coming", rows, game.height, if is_due { "red" } else { "orange" });
}

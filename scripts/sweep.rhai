// Sweep: every two-by-two of one colour is a square, and squares may overlap. A line crosses the board
// and takes hold of them. They go once it has passed them all, while the piece in play goes on.

const PARAMS = #{
    /// Time per column [50ms to 2000ms]: How long the line takes to cross a column.
    column_time: "250ms",
    /// Wait at the top [0s to 10s by 0.5s]: How long a new block hangs. It shrinks as the level rises.
    hang: "2s",
};

const SWEPT = #{ o: #{ color: "#ffd9a8", tag: "swept" }, w: #{ color: "#9fe8ff", tag: "swept" } };

fn on_start(game) {
    this.step = game.frames(game.params.column_time);
    game.require(this.step > 0, "`column_time` must be at least a frame");
    this.falls_at = 0;
    this.taken = 0;   // the squares that the line holds
    this.in_pass = 0; // the squares swept since it left the wall
    this.find_squares(game);
}

fn on_spawn(game, piece) { this.falls_at = game.frame + game.frames(game.params.hang) * 8 / (7 + max(game.level, 1)); }

// A block breaks over a ledge.
fn on_lock(game, piece) {
    game.collapse("cells");
    this.find_squares(game);
}

// Lights up the cells of each square, and notes its lower left one under its column.
fn find_squares(game) {
    let rows = game.board.to_lower().split("\n");
    rows.reverse();
    for cell in game.tagged("square") { game.set_cell(cell, rows[cell[1]][cell[0]]); }
    this.squares = [];
    this.squares.pad(game.width, []);
    for y in 1..rows.len() {
        for pair in ["oo", "ww"] {
            let x = rows[y].index_of(pair);
            while x >= 0 {
                if rows[y - 1].sub_string(x, 2) == pair { this.add_square(game, x, y - 1, pair[0]); }
                x = rows[y].index_of(pair, x + 1);
            }
        }
    }
}

fn add_square(game, x, y, letter) {
    this.squares[x].push(y);
    for cell in game.untagged("swept", cells_of(x, y)) { game.set_cell(cell, letter.to_upper()); }
}

fn cells_of(x, y) { [[x, y], [x + 1, y], [x, y + 1], [x + 1, y + 1]] }

fn on_frame(game) {
    if game.frame < this.falls_at && !game.is_down("soft_drop") { game.pull(0); }
    if this.squares == () { this.find_squares(game); }
    if game.frame % this.step != 0 { return; }

    // The line has crossed column x. It lets go once no square that it holds reaches further.
    let x = (game.frame / this.step - 1) % game.width;
    if x == 0 { this.in_pass = 0; }
    for y in this.squares[x] {
        let cell = game.cell(x, y);
        if cell == () || cell.letter.to_lower() !in SWEPT { continue; }
        game.change_cells(cells_of(x, y), SWEPT[cell.letter.to_lower()]);
        this.taken += 1;
    }
    let reaches_on = !this.squares[x].is_empty() || (x + 1 < game.width && !this.squares[x + 1].is_empty());
    if this.taken > 0 && !reaches_on { game.clear_now(game.tagged("swept")); }
}

// 40 for each square, or 160 for each in a clear that brings the pass to four or more.
fn score_clear(game, clear, points) {
    if clear.count("swept") == 0 { return; }
    this.taken * if this.in_pass + this.taken >= 4 { 160 } else { 40 } + if clear.perfect { 10000 } else { 0 }
}

// A square counts as a line, so that goals and modes that count lines work here too.
fn on_line_clear(game, clear) {
    game.lines += this.taken - clear.lines;
    game.level = game.start_level + game.lines / 20;
    this.in_pass += this.taken;
    this.taken = 0;
    this.squares = (); // to be found again once the stack has fallen
}

fn draw(game, hud) {
    hud.stat("Squares", game.lines);
    hud.stat("This pass", this.in_pass + this.taken);
    hud.join(game.tagged("square"));
    hud.join(game.tagged("swept"));
    let x = game.frame % (this.step * game.width);
    hud.line([x, 0], [x, game.height * this.step], "gold", this.step);
}

// Perfect clear: each board is made by lifting pieces out of full rows, so dropping them back in the
// opposite order always empties it. There are often other ways. A miss, or the button, shows that one.

const PARAMS = #{
    /// Boards [1 to 999]: Emptying so many boards wins.
    boards: 20,
    /// Misses allowed [0 to 999]: One more than this loses.
    misses: 20,
    /// Pieces per board [1 to 8]: How many pieces a board takes, if there is room.
    pieces: 4,
    /// Give-up key [button]: Starts the board again and shows a way, for one miss.
    button: "extra1",
};

const ROWS = 4;
const HINT_COLORS = ["#ec435090", "#f5d13090", "#52c94b90", "#3b9cf090", "#c45de690", "#f58f2990"];

fn on_start(game) {
    game.require(game.get("clears.full_rows"), "a perfect clear needs rows that clear");
    game.require(game.height >= 2 * ROWS, "the boards need eight rows");
    game.require(game.params.boards > 0, "`boards` must be at least 1");
    game.require(game.params.pieces in 1..=8, "`pieces` must be from 1 to 8");
    this.names = game.piece_names;
    this.solved = 0;
    this.misses = 0;
    this.notice = #{ text: "", ends: 0 };
    game.set("queue", #{ randomizer: "none", previews: max(game.params.pieces - 1, 1) });
    this.make_board(game);
    game.require(!this.answer.is_empty(), "none of these pieces can finish a row");
}

fn make_board(game) {
    let heights = [];
    heights.pad(game.width, ROWS);
    let names = [];
    this.answer = [];
    while this.answer.len() < game.params.pieces {
        // As from a bag, no piece comes twice while another would do.
        let lifted = lift_one(game, heights, names);
        if lifted == () {
            names = this.names;
            lifted = lift_one(game, heights, names);
        }
        if lifted == () { break; }
        names.remove(names.index_of(lifted.name));
        for cell in lifted.cells { heights[cell[0]] -= 1; }
        this.answer.insert(0, lifted);
    }

    // Rows that are still full are left out.
    this.floor = heights.reduce(|least, height| min(least, height), ROWS);
    this.lines_before = game.lines;
    this.shows_answer = false;
    game.board = "";
    for (height, x) in heights { for y in 0..height - this.floor { game.set_cell(x, y, '#'); } }
    game.queue = this.answer.map(|piece| piece.name);
    game.hold = ();
    game.save("board");
}

// Takes one of these pieces, in random order, until one can be lifted straight off the heights.
fn lift_one(game, heights, names) {
    while !names.is_empty() {
        let name = names.remove(game.random(names.len()));
        let ways = [];
        for state in ["0", "R", "2", "L"] { ways += ways_to_lift(game.shape(name, state), heights); }
        if !ways.is_empty() { return #{ name: name, cells: ways[game.random(ways.len())] }; }
    }
}

// Each set of cells on which a shape is flush with the surface. After the first, it must widen the hollow.
fn ways_to_lift(shape, heights) {
    let tops = [];
    for cell in shape {
        tops.pad(cell[0] + 1, 0);
        tops[cell[0]] = max(tops[cell[0]], cell[1] + 1);
    }
    for cell in shape {
        if cell[1] + 1 < tops[cell[0]] && [cell[0], cell[1] + 1] !in shape { return []; }
    }
    let is_untouched = heights.all(|height| height == ROWS);
    let ways = [];
    for x in 0..heights.len() - tops.len() + 1 {
        let y = heights[x] - tops[0];
        let is_flush = y >= 0;
        for (top, dx) in tops { is_flush = is_flush && heights[x + dx] == y + top; }
        if !is_flush { continue; }
        let beside = heights.extract(max(x - 1, 0)..=x + tops.len());
        if !is_untouched && beside.all(|height| height == ROWS) { continue; }
        let cells = [];
        for cell in shape { cells.push([x + cell[0], y + cell[1]]); }
        ways.push(cells);
    }
    ways
}

fn on_settle(game) {
    if game.stack_height > 0 { return; }
    this.solved += 1;
    if this.solved == game.params.boards { return game.win(); }
    this.announce(game, `Board ${this.solved + 1}`);
    this.make_board(game);
}

fn miss(game) {
    this.misses += 1;
    this.shows_answer = true;
    game.sound("warning");
    this.announce(game, "Try again");
    if this.misses > game.params.misses { game.lose("Too many misses"); } else { game.restore("board"); }
}

fn rescue(game, reason, rescued) {
    this.miss(game);
    true
}

fn filter_input(game, button) {
    if button != game.params.button { return; }
    this.miss(game);
    false
}

fn on_game_over(game) {
    if game.status == "won" { game.rank_by_least("Misses", this.misses); } else { game.unrank(); }
}

// Tells the player why the board has changed.
fn announce(game, text) { this.notice = #{ text: text, ends: game.frame + game.frames("1.5s") }; }

fn draw(game, hud) {
    if game.frame < this.notice.ends && game.status == "playing" { hud.notice(this.notice.text); }
    hud.stat("Solved", `${this.solved} / ${game.params.boards}`);
    hud.stat("Misses", `${this.misses} / ${game.params.misses}`);
    if !this.shows_answer { return; }
    let sunk = this.floor + game.lines - this.lines_before;
    for (piece, index) in this.answer {
        for cell in piece.cells {
            let place = [cell[0], cell[1] - sunk];
            if game.cell(place) == () { hud.cell(place, #{ color: HINT_COLORS[index % 6], text: index + 1 }); }
        }
    }
}

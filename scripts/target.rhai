// Target: fill the outlined places, and leave the crossed ones empty. Rows count from the floor up to the
// first that is wrong. Above the shape anything goes, and clearing lines is how mistakes are undone.

const PARAMS = #{
    // A file can give several rows, from the top down, such as "#.# ##.".
    /// Shape: Chevron, or a row to repeat, with # for a cell and . for a hole.
    shape: "chevron",
    /// Rows to build [1 to 19]: How high the shape is.
    rows: 10,
};

fn on_start(game) {
    game.require(game.get("clears.full_rows"), "a target needs rows that clear");
    game.require(game.width > 1, "a target needs room for a hole");
    game.require(game.params.rows > 0, "`rows` must be at least 1");
    this.holes = []; // the empty columns of each row
    for y in 0..min(game.params.rows, game.height - 1) {
        let holes = holes_in_row(game, y);
        game.require(holes.len() in 1..game.width, "each row of `shape` needs a `#` and a `.`");
        this.holes.push(holes);
    }
    this.best = 0;
    this.count_rows(game);
}

fn holes_in_row(game, y) {
    if game.params.shape.to_lower() == "chevron" {
        let last = game.width - 1;
        return [last - abs(last - y % (2 * last))];
    }
    let rows = game.params.shape.split().filter(|row| row != "");
    let row = if rows.is_empty() { "#" } else { rows[-1 - y % rows.len()] };
    let holes = [];
    for x in 0..game.width { if row[x % row.len()] == '.' { holes.push(x); } }
    holes
}

// Also notes what is left to do, so that `draw` need not look at every cell on every frame.
fn count_rows(game) {
    this.built = 0;
    this.to_fill = [];
    this.spoilt = [];
    for (holes, y) in this.holes {
        for x in 0..game.width {
            let is_filled = game.cell(x, y) != ();
            if x in holes && is_filled { this.spoilt.push([x, y]); }
            if x !in holes && !is_filled { this.to_fill.push([x, y]); }
        }
        if this.to_fill.is_empty() && this.spoilt.is_empty() { this.built = y + 1; }
    }
    this.best = max(this.best, this.built);
    game.rank_by_most("Rows", this.best);
}

fn on_settle(game) {
    let before = this.built;
    this.count_rows(game);
    if this.built > before { game.sound("combo"); }
    if this.built == this.holes.len() { game.win(); }
}

fn draw(game, hud) {
    hud.stat("Rows", `${this.built} / ${this.holes.len()}`);
    for cell in this.to_fill { hud.mark(cell, "#3d4766"); }
    for cell in this.spoilt { hud.cell(cell, #{ color: "#ff2020b0", text: "×" }); }
    for (holes, y) in this.holes {
        for x in holes { if game.cell(x, y) == () { hud.cell(x, y, #{ text: "×" }); } }
    }
}

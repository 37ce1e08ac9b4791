// Squares: whole pieces that fill a four-by-four become one block, of gold if they are all alike and
// otherwise of silver. Each row that is cleared through a block pays a bonus.

const PARAMS = #{
    /// Gold bonus [0 to 10000 by 100]: Points for each row of a gold block, times the level.
    gold: 1000,
    /// Silver bonus [0 to 10000 by 100]: Points for each row of a silver block, times the level.
    silver: 500,
    /// Avalanches: Whether a spin that clears breaks the stack above it into cells that fall.
    avalanche: true,
};

const SIDE = 4;
const GOLD = #{ letter: "$", color: "#ffc62e", tag: "gold" };
const SILVER = #{ letter: "%", color: "#d5dcea", tag: "silver" };

fn on_start(game) {
    game.require(game.get("clears.full_rows"), "squares need rows that clear");
    game.require(game.width >= SIDE, "a square needs four columns");
    for name in game.piece_names { game.require(game.cell_count(name) == 4, "squares need pieces of four cells"); }
    this.gold = 0;
    this.silver = 0;
    this.breaks_from = (); // the lowest row of a spin's clear
}

// A new square takes in all of the piece that has just locked.
fn on_lock(game, piece) {
    let right = piece.cells.reduce(|most, cell| max(most, cell[0]), 0);
    let top = piece.cells.reduce(|most, cell| max(most, cell[1]), 0);
    for y in max(0, top - SIDE + 1)..=piece.y {
        for x in max(0, right - SIDE + 1)..=piece.x {
            if this.try_square(game, x, y) { return; }
        }
    }
}

// Sixteen cells that come from only four pieces are four whole pieces.
fn try_square(game, left, bottom) {
    let places = [];
    let pieces = [];
    let letters = "";
    for index in 0..SIDE * SIDE {
        let place = [left + index % SIDE, bottom + index / SIDE];
        let cell = game.cell(place);
        if cell == () || cell.piece == 0 || cell.tag in ["gold", "silver"] { return false; }
        places.push(place);
        if cell.piece !in pieces { pieces.push(cell.piece); }
        if cell.letter !in letters { letters += cell.letter; }
    }
    if pieces.len() != 4 { return false; }

    // As the cells of one piece, they are drawn as one block.
    let metal = if letters.len() == 1 { GOLD } else { SILVER };
    game.change_cells(places, metal + #{ piece: pieces[0] });
    this[metal.tag] += 1;
    game.sound("perfect_clear");
    true
}

fn score_clear(game, clear, points) {
    let bonus = game.params.gold * clear.count("gold") + game.params.silver * clear.count("silver");
    points + bonus / SIDE * max(game.level, 1)
}

fn on_line_clear(game, clear) {
    if game.params.avalanche && clear.spin != "none" && clear.lines > 0 { this.breaks_from = clear.rows[0]; }
}

// What lies under the clear is held in place while the rest falls.
fn on_settle(game) {
    if this.breaks_from == () { return; }
    let below = [];
    let above = [];
    for cell in game.cells {
        if cell[1] >= this.breaks_from { above.push(cell); } else if !game.cell(cell).fixed { below.push(cell); }
    }
    this.breaks_from = ();
    game.change_cells(above, #{ letter: "#", color: "#7d8598", tag: "", piece: 0 });
    game.change_cells(below, #{ fixed: true });
    game.collapse("cells");
    game.change_cells(below, #{ fixed: false });
    game.clear([]);
}

fn draw(game, hud) {
    hud.stat("Gold", this.gold);
    hud.stat("Silver", this.silver);
}

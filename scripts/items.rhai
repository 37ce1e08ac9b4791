// Items: now and then a piece is marked. Clearing any of its cells pays a bonus, and sets its item off.

const PARAMS = #{
    /// Pieces per item [1 to 50]: One piece in so many is marked.
    every: 12,
    /// Points per item [0 to 10000 by 100]: The bonus for setting an item off.
    points: 500,
    /// Time in the dark [1s to 60s]: How long the stack stays dark after that item.
    dark: "6s",
};

// The items come in this order. `pieces` is how many pieces one lasts for.
const ITEMS = [
    #{ tag: "enlarge", letter: "E", color: "#ff6ad5", pieces: 1 },
    #{ tag: "mirror", letter: "M", color: "#b8fff0", pieces: 3 },
    #{ tag: "fall", letter: "F", color: "#ffffff", pieces: 1 },
    #{ tag: "darken", letter: "D", color: "#9a8cff", pieces: 1 },
];

fn on_start(game) {
    game.require(game.get("clears.full_rows"), "items need rows that clear");
    game.require(game.params.every > 0, "`every` must be at least 1");
    this.dealt = 0;
    this.left = #{ enlarge: 0, mirror: 0, fall: 0, darken: 0 }; // the pieces for which each is still to act
    this.dark_until = 0;
    this.banner = #{ text: "", ends: 0 };
}

fn next_piece(game, name) {
    this.dealt += 1;
    if name == () || this.dealt % game.params.every != 0 { return; }
    let item = ITEMS[(this.dealt / game.params.every - 1) % ITEMS.len()];
    let cells = [];
    cells.pad(game.cell_count(name), #{ letter: item.letter, color: item.color, tag: item.tag });
    #{ name: name, cells: cells }
}

// The piece's other cells are spent with it, and turn grey.
fn on_line_clear(game, clear) {
    for item in ITEMS {
        if clear.count(item.tag) == 0 { continue; }
        game.change_cells(game.tagged(item.tag), #{ letter: "#", color: "#7d8598", tag: "" });
        game.score += game.params.points;
        game.sound("warning");
        this.left[item.tag] += item.pieces;
        this.banner = #{ text: item.tag.to_upper(), ends: game.frame + game.frames("1.5s") };
    }
}

// Whether an item acts on this piece, which uses up one of its turns.
fn acts(tag) {
    if this.left[tag] == 0 { return false; }
    this.left[tag] -= 1;
    true
}

fn on_settle(game) {
    if this.acts("enlarge") { enlarge(game); }
    if this.acts("mirror") { mirror(game); }
    if this.acts("darken") { this.dark_until = game.frame + game.frames(game.params.dark); }
    if this.acts("fall") {
        game.collapse("cells");
        game.clear([]);
    }
}

// The next piece comes at twice the size, unless that is too large for the board or for any piece.
fn enlarge(game) {
    if game.queue.is_empty() { return; }
    let name = game.queue[0];
    let span = game.shape(name, "0").reduce(|most, cell| max(most, max(cell[0], cell[1]) + 1), 0);
    if 2 * span <= min(10, min(game.width, game.height)) { game.queue[0] = #{ name: name, scale: 2 }; }
}

fn mirror(game) {
    for y in 0..game.stack_height {
        for x in 0..game.width / 2 {
            let left = game.cell(x, y);
            game.set_cell(x, y, game.cell(game.width - 1 - x, y));
            game.set_cell(game.width - 1 - x, y, left);
        }
    }
}

fn draw(game, hud) {
    if game.frame < this.banner.ends { hud.banner(this.banner.text); }
    if game.frame < this.dark_until && game.status == "playing" {
        hud.opacity("stack", 6);
        hud.hide("ghost");
        hud.meter("Dark", this.dark_until - game.frame, game.frames(game.params.dark));
        return;
    }
    for item in ITEMS {
        for cell in game.tagged(item.tag) { hud.cell(cell, #{ text: item.letter }); }
    }
}

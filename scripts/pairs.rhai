// Pairs: four touching cells of one colour pop, and take any stones beside them along.
// Each new level drops stones on the stack.

const PARAMS = #{
    // The letters are those of [cells] in pairs.toml.
    /// Colours [rgb = 3, rgby = 4, rgbyp = 5]: Fewer colours make an easier game.
    colors: "rgby",
    /// Size of a group [3 to 12]: So many of a colour that touch will pop.
    group: 4,
    /// Stones per level [0 to 30]: So many stones drop at each new level.
    stones: 3,
};

// What a step of a chain, the number of its colours and the size of each group add to its multiplier.
const CHAIN_BONUS = [0, 8, 16, 32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 416, 448, 480, 512];
const COLOR_BONUS = [0, 3, 6, 12, 24];
const SIZE_BONUS = [0, 2, 3, 4, 5, 6, 7, 10];

fn on_start(game) {
    game.require(game.params.colors != "", "`colors` must name at least one");
    game.require(game.params.group > 2, "`group` must be at least 3");
    this.popped = 0;
    this.best_chain = 0;
}

fn next_piece(game, name) {
    if name == () { return; }
    let colors = game.params.colors;
    let cells = [];
    while cells.len() < game.cell_count(name) { cells.push(colors[game.random(colors.len())]); }
    #{ name: name, cells: cells }
}

// An upright pair with no room on either side turns over instead.
fn on_refuse(game, button) {
    let piece = game.piece;
    if button != "cw" && button != "ccw" { return; }
    if piece.state == "0" { game.turn_to(piece.x, piece.y, "2"); }
    if piece.state == "2" { game.turn_to(piece.x, piece.y, "0"); }
}

// The two halves fall apart.
fn on_lock(game, piece) { game.collapse("cells"); }

// The groups in the visible rows that are large enough to pop.
fn full_groups(game) {
    let visible = [];
    for cell in game.untagged("garbage", game.cells) { if cell[1] < game.height { visible.push(cell); } }
    let groups = [];
    for group in game.groups(visible) { if group.len() >= game.params.group { groups.push(group); } }
    groups
}

fn find_clears(game, cells) {
    for group in full_groups(game) { cells += group; }
    cells + game.tagged("garbage", game.neighbors(cells))
}

fn entry(list, index) { list[min(index, list.len() - 1)] }

fn score_clear(game, clear, points) {
    let multiplier = entry(CHAIN_BONUS, clear.chain - 1);
    let colors = [];
    let cells = 0;
    for group in full_groups(game) {
        let color = game.cell(group[0]).color;
        if color !in colors { colors.push(color); }
        multiplier += entry(SIZE_BONUS, group.len() - game.params.group);
        cells += group.len();
    }
    if cells == 0 { return; }
    multiplier += entry(COLOR_BONUS, colors.len() - 1);
    10 * cells * max(multiplier, 1) + if clear.perfect { 2100 } else { 0 }
}

// A group counts as a line, so that goals and modes that count lines work here too.
fn on_line_clear(game, clear) {
    game.lines += full_groups(game).len() - clear.lines;
    this.popped += clear.cells.len() - clear.count("garbage");
    this.best_chain = max(this.best_chain, clear.chain);
}

fn on_settle(game) {
    if game.level >= game.start_level + this.popped / 40 { return; }
    game.level += 1;
    game.sound("level_up");
    for stone in 0..game.params.stones {
        let x = game.random(game.width);
        if game.heights[x] < game.height - 2 { game.set_cell(x, game.heights[x], '#'); }
    }
}

fn draw(game, hud) {
    hud.stat("Best chain", this.best_chain);
    for group in game.groups(game.untagged("garbage", game.cells)) {
        if group.len() > 1 { hud.join(group); }
    }
}

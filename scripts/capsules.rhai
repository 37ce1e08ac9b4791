// Capsules: four of a colour in a row or a column go. Clear all the targets to win.

const PARAMS = #{
    /// Targets [1 to 64]: How many targets there are to clear.
    targets: 16,
    /// Length of a run [3 to 8]: So many of a colour in a line will clear.
    run: 4,
};

// From [cells] in capsules.toml.
const TARGETS = ["R", "Y", "B"];

// A board that comes with its own targets, as in a scenario, gets no more.
fn on_start(game) {
    game.require(game.params.run > 2, "`run` must be at least 3");
    if game.tagged("target").is_empty() { scatter(game); }
}

// Targets take random places in the lower two thirds of the board.
fn scatter(game) {
    let free = [];
    for place in 0..game.width * (game.height * 2 / 3) { free.push(place); }
    game.require(game.params.targets in 1..=free.len(), `there is room for 1 to ${free.len()} targets`);
    for count in 0..game.params.targets {
        let place = free.remove(game.random(free.len()));
        put_target(game, place % game.width, place / game.width, count);
    }
}

// The colours take turns, but one that would start the game with a run is passed over.
fn put_target(game, x, y, turn) {
    for next in turn..turn + TARGETS.len() {
        game.set_cell(x, y, TARGETS[next % TARGETS.len()]);
        if game.runs(3, false).is_empty() { return; }
    }
    game.set_cell(x, y, ());
}

fn find_clears(game, cells) {
    for run in game.runs(game.params.run, false) { cells += run; }
    cells
}

// 100 for one target, 300 for two, 700 for three; and again as much for each step of a chain.
fn score_clear(game, clear, points) {
    100 * (2 ** min(clear.count("target"), 10) - 1) * clear.chain
}

// A run counts as a line, so that goals and modes that count lines work here too.
fn on_line_clear(game, clear) {
    game.lines += game.runs(game.params.run, false).len();
    if clear.count("target") == game.tagged("target").len() { game.win(); }
}

fn on_settle(game) { game.level = game.start_level + game.pieces / 10; }

fn draw(game, hud) { hud.stat("Targets", game.tagged("target").len()); }

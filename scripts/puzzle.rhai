// Puzzle: empty the board with the pieces given. Running out of them, or a button, starts the stage again.

const PARAMS = #{
    /// First stage [1 to 12]: The stage to start from.
    first: 1,
    /// Retries [0 to 999]: How often a stage may be started again, in all.
    retries: 20,
    /// Retry key [button]: Starts the stage again, for one retry.
    button: "extra1",
    // Rows go from the top down. A stage is walled in to fit the board, and left out if it is too wide.
    stages: [
        #{ pieces: "T", rows: "#... ##.#" },
        #{ pieces: "LT", rows: "...# ...# ..##" },
        #{ pieces: "JZL", rows: "#... #... #... #..." },
        #{ pieces: "JST", rows: ".... ...# ...# #..#" },
        #{ pieces: "LO", rows: "##...# .....#" },
        #{ pieces: "SLI", rows: ".....# .....# #..###" },
        #{ pieces: "OTL", rows: "...... #.#..# ###..# ###.##" },
        #{ pieces: "TI", rows: "##.... #...## ##.###" },
        #{ pieces: "LZIJ", rows: ".... .... .... ##.. ##.." },
        #{ pieces: "OJLI", rows: "...... ...... ...### #.####" },
        #{ pieces: "OZILT", rows: ".....# .....# ..#..# ..#..# #.##.#" },
        #{ pieces: "OSTJL", rows: "...... ...... ...#.. #..### ##.###" },
    ],
};

fn on_start(game) {
    game.require(game.get("clears.full_rows"), "the puzzles need rows that clear");
    this.stages = [];
    for stage in game.params.stages {
        for name in stage.pieces {
            game.require(game.cell_count(`${name}`) == 4, `the puzzles need the ${name} tetromino`);
        }
        let rows = stage.rows.split(" ");
        if rows[0].len() <= game.width && rows.len() + 3 <= game.height { this.stages.push(stage); }
    }
    let count = this.stages.len();
    game.require(game.params.first in 1..=count, `there is no stage ${game.params.first}: ${count} fit this board`);
    game.set("queue", #{ randomizer: "none", previews: 5 });
    this.stage = game.params.first;
    this.retries = game.params.retries;
    this.notice = #{ text: "", ends: 0 };
    this.set_up(game);
}

fn set_up(game) {
    let stage = this.stages[this.stage - 1];
    game.board = "";
    for row in stage.rows.split(" ") {
        let walled = "";
        walled.pad((game.width - row.len()) / 2, '#');
        walled += row;
        walled.pad(game.width, '#');
        game.insert_row(0, walled);
    }
    game.queue = stage.pieces.to_chars();
    game.hold = ();
    game.save("stage");
}

fn on_settle(game) {
    if game.stack_height > 0 { return; }
    if this.stage == this.stages.len() { return game.win(); }
    this.stage += 1;
    game.sound("level_up");
    this.announce(game, `Stage ${this.stage}`);
    this.set_up(game);
}

// The checkpoint brings back the board and the pieces. This script's own `this` goes on.
fn retry(game) {
    if this.retries <= 0 { return game.lose("No retries left"); }
    this.retries -= 1;
    game.sound("warning");
    this.announce(game, "Try again");
    game.restore("stage");
}

fn filter_input(game, button) {
    if button != game.params.button { return; }
    this.retry(game);
    false
}

fn rescue(game, reason, rescued) {
    this.retry(game);
    true
}

// Tells the player why the board has changed.
fn announce(game, text) { this.notice = #{ text: text, ends: game.frame + game.frames("1.5s") }; }

fn draw(game, hud) {
    if game.frame < this.notice.ends && game.status == "playing" { hud.notice(this.notice.text); }
    hud.stat("Stage", `${this.stage} / ${this.stages.len()}`);
    hud.stat("Retries", this.retries);
}

// Sega's game of 1988: every button turns anticlockwise, and the level rises with lines or with time.

/// Turn both ways: Whether clockwise works too, as in later games.
const PARAMS = #{ both_turns: false };

fn on_start(game) { this.begin_level(game); }

fn filter_input(game, button) {
    if button == "cw" && !game.params.both_turns { "ccw" }
}

// The top of the well is solid, so a piece must fall a little before it can stand up.
fn choose_kicks(game, piece, turn, kicks) {
    let room = game.height - 1 - piece.turned(turn).reduce(|top, cell| max(top, cell[1]), 0);
    let offsets = [];
    for kick in kicks { if kick[1] <= room { offsets.push(kick); } }
    offsets
}

fn multiplier(game) { min(game.level / 2 + 1, 5) }

fn score_clear(game, clear, points) { points * multiplier(game) * if clear.perfect { 10 } else { 1 } }

fn begin_level(game) {
    this.lines = 0;
    this.ends = game.frame + 256 * if game.level in [0, 9, 10] || game.level >= 15 { 14 } else { 9 };
    game.set("scoring.soft_drop", multiplier(game));
}

fn on_line_clear(game, clear) { this.lines += clear.lines; }

// Four lines raise the level. So does a piece that clears nothing, once the level's time is up.
fn on_settle(game) {
    if this.lines >= 4 || (game.streak == 0 && game.frame >= this.ends) {
        game.level += 1;
        game.sound("level_up");
        this.begin_level(game);
    }
}

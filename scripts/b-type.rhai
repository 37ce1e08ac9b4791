// B-type: the game starts on rows of scattered cells. There is no need to clear them, but they are in the way.

/// Heap height [0 to 5]: How high the scattered cells lie at the start.
const PARAMS = #{ height: 3 };

// The rows for each height, on a board of twenty.
const ROWS = [0, 3, 5, 8, 10, 12];

fn on_start(game) {
    game.require(game.get("clears.full_rows"), "the heap needs rows that clear");
    game.require(game.width > 1, "the heap needs room for a hole");
    game.require(game.params.height in 0..=5, "`height` must be from 0 to 5");
    for y in 0..ROWS[game.params.height] * game.height / 20 { game.insert_row(0, scattered_row(game)); }
}

// About half the cells are filled, in the pieces' colours. One always is, and one never.
fn scattered_row(game) {
    let names = game.piece_names;
    let hole = game.random(game.width);
    let filled = (hole + 1 + game.random(game.width - 1)) % game.width;
    let row = "";
    for x in 0..game.width {
        let is_filled = x == filled || (x != hole && game.random(2) == 0);
        row += if !is_filled { '.' } else if names.is_empty() { '#' } else { names[game.random(names.len())][0] };
    }
    row
}

// Winning pays for the level and the height that were chosen.
fn on_game_over(game) {
    if game.status == "won" { game.score += 1000 * (game.start_level + game.params.height); }
}

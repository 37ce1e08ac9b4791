// Hatetris: deals the piece whose best placement leaves the highest stack, and then the most holes.
// Nothing is left to chance, so the same moves always meet the same pieces.

// A row of height outweighs all the holes that a board can have.
const ROW = 10000;

fn least_harm(game, name) {
    let least = 1000 * ROW; // for a piece with nowhere to go
    for placement in game.placements(name) {
        least = min(least, placement.stack_height * ROW + placement.holes);
    }
    least
}

fn next_piece(game, dealt) {
    if dealt == () { return; }
    let worst = dealt;
    let most = -1;
    for name in game.piece_names {
        let harm = least_harm(game, name);
        if harm > most {
            worst = name;
            most = harm;
        }
    }
    worst
}

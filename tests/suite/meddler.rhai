// Does things at random, from wherever the engine calls its hooks. Those that meddle print their
// names, so that a test can see that they have run.

fn on_start(game) {
    this.kick = [0, 0];
    game.save("saved");
}

fn choose_kicks(game, piece, turn, kicks) {
    kicks.reverse();
    if game.frame % 5 == 0 { [] } else { [this.kick] + kicks }
}

fn next_piece(game, name) {
    let has_room = game.width >= 6 && game.height >= 6;
    if name != () && has_room && game.random(5) == 0 { #{ name: name, scale: 2 } } else { name }
}

fn filter_input(game, button) {
    if button == "extra1" && game.random(3) == 0 { game.send(1); }
    true
}

fn filter_attack(game, clear, rows) {
    print("filter_attack");
    this.meddle(game);
    rows + game.random(2)
}

fn on_refuse(game, button) {
    print("on_refuse");
    this.meddle(game);
}

fn on_garbage(game, rows) {
    print("on_garbage");
    this.meddle(game);
}

fn meddle(game) {
    let piece = game.piece;
    let x = game.random(game.width);
    let y = game.random(game.height);
    this.kick = [game.random(5) - 2, game.random(5) - 2];
    switch game.random(20) {
        0 => game.send(1 + game.random(3)),
        1 => game.receive(1, x),
        2 => game.save("saved"),
        3 => game.restore("saved"),
        4 => game.clear([[x, y]]),
        5 => game.clear_now(game.around([[x, 0]], 1)),
        6 => game.remove_row(y),
        7 => game.stop_clock(),
        8 => game.start_clock(),
        9 => game.wait(2),
        10 => game.rank_by_most("Column", x),
        11 if game.delay > 0 => { game.delay = x % 3; }
        12 if piece != () => { game.lock_timer = y; }
        13 => { game.charge = x; }
        14 if game.width * game.stack_height <= 512 => { game.stack = game.stack.extract(0, 3); }
        15 if piece != () => game.lock(),
        16 if piece != () => game.declare_spin("full"),
        17 if piece != () => game.turn_to(piece.x, piece.y, "R"),
        18 if piece != () => game.turn_to(x, y, "0", game.piece_names[1]),
        _ => (),
    }
}

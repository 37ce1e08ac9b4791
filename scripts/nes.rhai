// What only the NES does: its opening pause, its soft drop and the points for it, and its delays.

fn on_start(game) {
    this.opening = true;
    this.falling = false;
}

fn on_spawn(game, piece) {
    this.falling = true;
    this.soft = 0;   // 0 until soft drop is pressed; then it counts to the next pull
    this.pushed = 0; // the pulls in this unbroken soft drop
}

fn on_frame(game) {
    if !this.falling { return; }
    let pressed = game.was_pressed("soft_drop");

    // The first piece hangs for 96 frames, or until soft drop is pressed.
    this.opening = this.opening && game.frame <= 96 && !pressed;
    if this.opening { return game.pull(0); }

    // Soft drop pulls on every second frame, beside gravity. Left or right breaks it off.
    let alone = game.is_down("soft_drop") && !game.is_down("left") && !game.is_down("right");
    if this.soft == 0 {
        if pressed && alone { this.soft = 1; }
    } else if !alone {
        this.soft = 0;
        this.pushed = 0;
    } else if this.soft == 1 {
        this.soft = 2;
    } else {
        this.soft = 1;
        this.pushed += 1;
        game.pull(1);
    }
}

fn on_lock(game, piece) {
    this.opening = false;
    this.falling = false;
    if this.pushed >= 2 { game.score = add_as_console(game.score, this.pushed - 1); }

    // The higher a piece locks, the longer the wait for the next.
    let entry = min(18, 10 + (piece.pivot[1] + 2) / 4 * 2);
    game.set("timing.entry_delay", entry);
    // Rows are wiped in steps that fall on every fourth frame.
    game.set("timing.clear_delay", 17 + (4 - (game.frame + entry) % 4) % 4);
}

// The console adds these points in binary to two decimal digits, and mends the result only in part.
fn add_as_console(score, points) {
    let low = score % 100;
    let sum = low / 10 * 16 + low % 10 + points;
    let mended = sum / 16 * 10 + sum % 16;
    if mended >= 100 { mended -= mended % 10; }
    score - low + mended
}

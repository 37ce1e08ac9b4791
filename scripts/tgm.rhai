// The Grand Master's levels and score: pieces and lines both raise the level, and speed pays.

fn on_start(game) {
    this.combo = 1;
    this.soft = 0;       // the frames that soft drop has been down for this piece
    this.locked = false; // neither the first piece nor one from hold raises the level
    this.set_level(game, game.level);
}

fn on_spawn(game, piece) {
    // Only a clear gets past the end of a section.
    let stopped = game.level % 100 == 99 || game.level == 998;
    if this.locked && !stopped { this.set_level(game, game.level + 1); }
    this.locked = false;
    this.soft = 0;
}

fn on_frame(game) {
    if game.is_down("soft_drop") && game.piece != () { this.soft += 1; }
}

fn on_lock(game, piece) { this.locked = true; }

fn score_clear(game, clear, points) {
    let rows = clear.lines;
    if rows == 0 {
        this.combo = 1;
        return;
    }
    this.combo += 2 * rows - 2;
    let bravo = if clear.perfect { 4 } else { 1 };
    points + ((game.level + rows + 3) / 4 + this.soft) * rows * this.combo * bravo
}

fn on_line_clear(game, clear) { this.set_level(game, game.level + clear.lines); }

fn set_level(game, level) {
    if level / 100 > game.level / 100 { game.sound("level_up"); }
    game.level = min(level, 999);
    if level >= 100 { game.set("display.ghost", false); }
}

fn draw(game, hud) { hud.stat("Level stop", min(game.level / 100 * 100 + 99, 998)); }

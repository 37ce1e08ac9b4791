// Death's time limit and its two grades.

/// Time to 500 [30s to 900s by 5s]: Reaching level 500 later than this ends the game.
const PARAMS = #{ limit: "205s" };

fn on_start(game) { this.through = false; }

fn on_spawn(game, piece) { this.check(game); }
fn on_line_clear(game, clear) { this.check(game); }

// Reaching level 500 too late ends the game there.
fn check(game) {
    if this.through || game.level < 500 { return; }
    this.through = game.frame <= game.frames(game.params.limit);
    if !this.through {
        game.level = 500;
        game.lose("Level 500 came too late");
    }
}

fn draw(game, hud) {
    hud.stat("Grade", if game.level >= 999 { "GM" } else if this.through { "M" } else { "-" });
    if !this.through {
        let limit = game.frames(game.params.limit);
        hud.meter("Time to 500", limit - game.frame, limit);
    }
}

// Blind: the piece fades as it appears, and has no ghost. Count your taps.

/// Fade time [0ms to 5000ms by 100ms]: How long a new piece takes to vanish.
const PARAMS = #{ shown: "400ms" };

fn on_start(game) { this.appeared = 0; }
fn on_spawn(game, piece) { this.appeared = game.frame; }

fn draw(game, hud) {
    if game.status != "playing" { return; }
    let shown = game.frames(game.params.shown);
    let left = max(this.appeared + shown - game.frame, 0);
    hud.opacity("piece", 100 * left / max(shown, 1));
    hud.hide("ghost");
    hud.stat("Piece", game.piece?.name ?? "-");
}

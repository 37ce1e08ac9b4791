// Blind: the piece fades as it appears, and has no ghost. Count your taps.

/// Fade time [0ms to 5000ms by 100ms]: How long a new piece takes to vanish.
const PARAMS = #{ fade: "400ms" };

fn on_start(game) { this.appeared = 0; }
fn on_spawn(game, piece) { this.appeared = game.frame; }

fn draw(game, hud) {
    if game.status != "playing" { return; }
    let fade = game.frames(game.params.fade);
    let left = max(this.appeared + fade - game.frame, 0);
    hud.opacity("piece", 100 * left / max(fade, 1));
    hud.hide("ghost");
    hud.stat("Piece", game.piece?.name ?? "-");
}

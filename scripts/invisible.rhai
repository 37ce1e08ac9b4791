// Invisible: each cell fades away soon after it locks. The stack is revealed at the end.

const PARAMS = #{
    /// Time in view [0s to 60s by 0.5s]: The wait before a locked cell starts to fade.
    shown: "2s", // how long a cell shows in full
    /// Fade time [0s to 60s by 0.5s]: The time from then until it is gone.
    fade: "1s",  // how long it then takes to vanish
};

// The ghost would give the stack's shape away.
fn on_start(game) { game.set("display.ghost", false); }

fn draw(game, hud) {
    if game.status == "playing" { hud.fade(game.params.shown, game.params.fade); }
}

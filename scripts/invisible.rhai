// Invisible: each cell fades away soon after it locks. The stack is revealed at the end.

const PARAMS = #{
    shown: "2s", // how long a cell shows in full
    fade: "1s",  // how long it then takes to vanish
};

// The ghost would give the stack's shape away.
fn on_start(game) { game.set("display.ghost", false); }

fn draw(game, hud) {
    if game.status == "playing" { hud.fade(game.params.shown, game.params.fade); }
}

// A script is a set of functions named after hooks. editor/tetris.d.rhai lists the hooks, and all
// that `game` and `hud` can do.

// Defaults, which the ruleset's [params] replace. A `///` note labels one for the menu.
const PARAMS = #{
    /// Bonus [0 to 5000 by 100]: The points for every second clear.
    bonus: 100,
};

// `this` is the script's own state.
fn on_start(game) {
    this.clears = 0;
}

fn on_line_clear(game, clear) {
    this.clears += 1;
    if this.clears % 2 == 0 {
        game.score += game.params.bonus;
        print(`bonus for clear ${this.clears}`); // shows in reports, and in the window on F3
    }
}

fn draw(game, hud) {
    hud.stat("Clears", this.clears);
}

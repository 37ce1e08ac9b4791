// Revenge: each row of garbage that rises charges a meter. Extra 1 sends half of the charge back, or
// the next attack of a full meter takes all of it along.

const PARAMS = #{
    /// Rows to charge [1 to 40]: So many rows of garbage fill the meter.
    charge: 8,
    /// Revenge key [button]: Sends half of the charge back at once.
    button: "extra1",
};

fn on_start(game) {
    game.require(game.params.charge > 0, "`charge` must be at least 1");
    this.charge = 0;
}

fn on_garbage(game, rows) {
    this.charge = min(this.charge + rows, game.params.charge);
}

fn filter_attack(game, clear, rows) {
    if rows == 0 || this.charge < game.params.charge { return; }
    this.charge = 0;
    rows + game.params.charge
}

fn filter_input(game, button) {
    if button != game.params.button || this.charge < 2 { return; }
    game.send(this.charge / 2);
    this.charge = 0;
}

fn draw(game, hud) {
    let is_full = this.charge == game.params.charge;
    hud.meter("Revenge", this.charge, game.params.charge, if is_full { "gold" } else { "orange" });
    if is_full && game.pending > 0 { hud.banner("Strike back"); }
}

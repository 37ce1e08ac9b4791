// Revenge: each row of garbage that rises charges a meter. Extra 1 empties it, and sends half of it
// back. A full meter joins the next attack whole.

const PARAMS = #{
    /// Rows to charge [1 to 40]: So many rows of garbage fill the meter.
    charge: 8,
    /// Revenge key [button]: Empties the meter, and sends half of it back.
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

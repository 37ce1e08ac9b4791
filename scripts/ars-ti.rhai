// A piece that turns again after a floor kick loses its lock delay, so it cannot climb and stall.

fn on_start(game) { this.delay = (); }

fn on_spawn(game, piece) { this.kicked = false; }

// The delay goes back before any later script sets its own for the next piece.
fn on_lock(game, piece) { this.give_back(game); }
fn on_hold(game, piece) { this.give_back(game); }

fn give_back(game) {
    if this.delay != () { game.set("timing.lock_delay", this.delay); }
    this.delay = ();
}

fn on_rotate(game, piece) {
    if this.kicked && this.delay == () {
        this.delay = game.get("timing.lock_delay");
        game.set("timing.lock_delay", 0);
    }
    if piece.kick != () && piece.kick[1] > 0 { this.kicked = true; }
}

//! Measures frames a second under random buttons, beside falling-tetromino-engine (the peer) on
//! the same rules and input.

mod mashing;

use std::time::Duration;

use cpu_time::ThreadTime;
use falling_tetromino_engine as peer;
use tetris::{Button, Game, Recipe, Ruleset, Setup, Status};

const FRAMES: usize = 1_000_000;
const ROUNDS: usize = 15;

/// The peer's defaults, on the guideline's board, kicks and bag.
const RULES: [&str; 8] = [
    "queue.previews=4",
    "timing.gravity=1s",
    "timing.lock_delay=500ms",
    "timing.entry_delay=50ms",
    "timing.clear_delay=200ms",
    "handling.das=167ms",
    "handling.arr=33ms",
    "handling.soft_drop=33ms",
];

/// How much play one round of `FRAMES` frames held.
#[derive(Clone, Copy, Default)]
struct Totals {
    /// The pieces locked in the games that ended.
    pieces: u64,
    /// The games that ended.
    games: u64,
}

fn run_ours(rules: &Ruleset) -> Totals {
    use Button::*;
    let buttons = [Left, Right, Ccw, Cw, SoftDrop, HardDrop, Hold];
    let mut game = Game::new(rules, 0).unwrap();
    let mut totals = Totals::default();
    for toggled in mashing::toggles(&buttons).take(FRAMES) {
        if let Some(button) = toggled {
            if game.is_down(button) {
                game.release(button);
            } else {
                game.press(button);
            }
        }
        game.step();
        if game.status() != Status::Playing {
            totals.pieces += game.pieces() as u64;
            totals.games += 1;
            game = game.again(&Setup::new(totals.games)).unwrap();
        }
    }
    totals
}

fn run_peer() -> Totals {
    use peer::Button::*;
    let buttons = [
        MoveLeft,
        MoveRight,
        RotateLeft,
        RotateRight,
        DropSoft,
        DropHard,
        HoldPiece,
    ];
    let new_game = |seed| {
        peer::Game::builder()
            .seed(seed)
            .rotation_system(peer::MiscPceRots::Super)
            .tetromino_generator(peer::MiscTetGens::bag())
            .send_notifications(false)
            .build()
    };
    let mut game = new_game(0);
    let mut frame = 0;
    let mut totals = Totals::default();
    for toggled in mashing::toggles(&buttons).take(FRAMES) {
        let input = toggled.map(|button| match game.state().active_buttons[button] {
            Some(_) => peer::Input::Deactivate(button),
            None => peer::Input::Activate(button),
        });
        frame += 1;
        let time = Duration::from_nanos(frame * 1_000_000_000 / 60);
        game.update(time, input).unwrap();
        if game.has_ended() {
            let locked: u32 = game.state().pieces_locked.iter().sum();
            totals.pieces += u64::from(locked);
            totals.games += 1;
            game = new_game(totals.games);
            frame = 0;
        }
    }
    totals
}

/// One engine's best CPU time over the rounds so far.
struct Measurement {
    engine: &'static str,
    best_time: Duration,
    totals: Totals,
}

impl Measurement {
    fn new(engine: &'static str) -> Self {
        Self {
            engine,
            best_time: Duration::MAX,
            totals: Totals::default(),
        }
    }

    fn time_round(&mut self, run: &dyn Fn() -> Totals) {
        let start = ThreadTime::now();
        self.totals = run();
        self.best_time = self.best_time.min(start.elapsed());
    }

    fn print(&self) {
        let name = self.engine;
        let rate = FRAMES as f64 / self.best_time.as_secs_f64() / 1e6;
        let Totals { pieces, games } = self.totals;
        println!(
            "{name:24} {rate:5.1} million frames a CPU second ({pieces} pieces in {games} games)"
        );
    }
}

fn main() {
    let recipe = RULES
        .into_iter()
        .fold(Recipe::built_in("guideline"), Recipe::set);
    let rules = recipe.load().unwrap();
    let mut ours = Measurement::new("tetris");
    let mut theirs = Measurement::new("falling-tetromino-engine");
    // The rounds alternate and the best of each counts, so that other work on the machine favours
    // neither engine.
    for _ in 0..ROUNDS {
        ours.time_round(&|| run_ours(&rules));
        theirs.time_round(&run_peer);
    }
    ours.print();
    theirs.print();
    println!(
        "ratio {:.2}",
        theirs.best_time.div_duration_f64(ours.best_time)
    );
}

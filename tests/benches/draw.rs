//! Measures the cost of drawing a busy 1920 x 1080 frame of one board and of eight, beside a plain
//! copy of it, and the time from a key press to the finished picture.

use std::hint::black_box;
use std::time::{Duration, Instant};

use tetris::{
    Button, Effects, Game, Input, Match, MatchEffects, Painter, Recipe, Ruleset, Seat, Setup,
};

const ROUNDS: usize = 2000;

fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    black_box(work());
    start.elapsed()
}

/// Sorts the times, and returns a percentile of them in milliseconds.
fn percentile_ms(times: &mut [Duration], percent: usize) -> f64 {
    times.sort();
    times[(times.len() - 1) * percent / 100].as_secs_f64() * 1000.0
}

fn tall_stack() -> Setup {
    let board = "IJLOSTZIJ.\nZTSOLJIZT.\n".repeat(9) + "LLLSS.ZZJJ";
    Setup::new(1).board(&board).queue("TI")
}

/// A game whose stack reaches the danger line, with a well down its right side and an I in play.
fn game_with_tall_stack(rules: &Ruleset) -> Game {
    let mut game = Game::start(rules, &tall_stack()).unwrap();
    game.press(Button::Hold);
    game
}

fn tap(game: &mut Game, effects: &mut Effects, rules: &Ruleset, button: Button) {
    effects.notice(game.press(button), rules);
    game.release(button);
}

/// Times a frame of the full stack, under the effects of a drop that clears four rows.
fn measure_busy_frame(painter: &mut Painter, rules: &Ruleset) {
    let mut game = game_with_tall_stack(rules);
    let mut effects = Effects::default();
    let view = game.view();
    tap(&mut game, &mut effects, rules, Button::Cw);
    for _ in 0..5 {
        tap(&mut game, &mut effects, rules, Button::Right);
    }
    tap(&mut game, &mut effects, rules, Button::HardDrop);
    assert_eq!(game.lines(), 4);
    assert_eq!(view.stack.len(), 171);
    effects.advance(Duration::from_millis(16));

    let empty = Game::new(rules, 2).unwrap().view();
    let no_effects = Effects::default();
    compare_with_copy("busy frame", painter, &|painter, is_busy| {
        let (view, effects) = if is_busy {
            (&view, &effects)
        } else {
            (&empty, &no_effects)
        };
        painter.draw_with(black_box(view), effects).pixels()
    });
}

/// Times a frame of eight full stacks, of which `featured` are drawn large. Every other one has just
/// cleared four rows, and those attacks are in flight.
fn measure_eight_boards(painter: &mut Painter, featured: usize) {
    use Button::*;
    let rules = Recipe::built_in("guideline").mode("versus").load().unwrap();
    let mut the_match = Match::new(&rules, &tall_stack(), vec![Seat::new("Seat"); 8], 3).unwrap();
    let mut effects = MatchEffects::default();
    let mut view = the_match.view();
    let mut notice = |the_match: &Match| {
        for (seat, event) in the_match.events() {
            effects.notice(*seat, std::slice::from_ref(event), &rules);
        }
    };
    for seat in [0, 2, 4, 6] {
        for button in [Hold, Cw, Right, Right, Right, Right, Right, HardDrop] {
            the_match.input(seat, Input::Act(button));
            notice(&the_match);
        }
        assert_eq!(the_match.games()[seat].attack_totals().sent, 4);
    }
    the_match.step();
    notice(&the_match);
    effects.advance(Duration::from_millis(16));
    let seats = vec![Seat::new("Other"); 8];
    let mut empty = Match::new(&rules, &Setup::new(2), seats, 3).unwrap().view();
    for seat in 0..featured {
        view.seats[seat].is_featured = true;
        empty.seats[seat].is_featured = true;
    }
    let no_effects = MatchEffects::default();
    let name = format!("eight boards, {featured} of them large");
    compare_with_copy(&name, painter, &|painter, is_busy| {
        let (view, effects) = if is_busy {
            (&view, &effects)
        } else {
            (&empty, &no_effects)
        };
        painter.draw_match(black_box(view), effects).pixels()
    });
}

/// Times a busy picture, turn about with a plain copy of its pixels. Only changes are painted, so
/// each follows a picture of empty boards, which is the worst case.
fn compare_with_copy(
    name: &str,
    painter: &mut Painter,
    draw: &dyn Fn(&mut Painter, bool) -> &[u32],
) {
    let source = draw(painter, true).to_vec();
    let mut destination = source.clone();
    let mut draw_times = Vec::with_capacity(ROUNDS);
    let mut copy_times = Vec::with_capacity(ROUNDS);
    for _ in 0..ROUNDS {
        draw(painter, false);
        draw_times.push(timed(|| draw(painter, true).len()));
        let copy = || black_box(&mut destination).copy_from_slice(black_box(&source));
        copy_times.push(timed(copy));
    }
    let draw = percentile_ms(&mut draw_times, 50);
    let copy = percentile_ms(&mut copy_times, 50);
    println!(
        "{name}: {draw:.2} ms, plain copy: {copy:.2} ms, ratio {:.2} (target: at most 3)",
        draw / copy
    );
}

/// Times all that the window does between receiving a key and having the picture.
fn measure_key_to_buffer(painter: &mut Painter, rules: &Ruleset) {
    use Button::*;
    let buttons = [
        Cw, Right, Right, Right, Right, Right, HardDrop, Left, Ccw, Hold, HardDrop,
    ];
    let mut game = game_with_tall_stack(rules);
    let mut effects = Effects::default();
    let mut times = Vec::new();
    for button in buttons.repeat(ROUNDS / 10) {
        times.push(timed(|| {
            tap(&mut game, &mut effects, rules, button);
            painter.draw_with(&game.view(), &effects).width()
        }));
        effects.advance(Duration::from_millis(50));
        if game.pieces() == 2 {
            game = game_with_tall_stack(rules);
        }
    }
    let median = percentile_ms(&mut times, 50);
    let worst = percentile_ms(&mut times, 99);
    println!(
        "key to buffer: median {median:.2} ms, 99th percentile {worst:.2} ms (target: at most 3)"
    );
}

fn main() {
    let rules = Ruleset::built_in("guideline").unwrap();
    let mut painter = Painter::new(1920, 1080);
    measure_busy_frame(&mut painter, &rules);
    measure_eight_boards(&mut painter, 0);
    measure_eight_boards(&mut painter, 1);
    measure_key_to_buffer(&mut painter, &rules);
}

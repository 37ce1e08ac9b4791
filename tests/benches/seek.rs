//! Measures seeking in a ten-minute replay, and how the cost of opening one grows with its length.

use std::time::{Duration, Instant};

use tetris::{Button, Game, Playback, Recipe, Replay, Status};

const FRAMES_PER_MINUTE: u64 = 60 * 60;
const FRAMES_PER_TAP: u64 = 5;
const SEEKS: u64 = 500;
/// A large prime, whose multiples scatter the seeks over the replay.
const SEEK_STRIDE: u64 = 104_729;

/// Records a game of twelve taps and two pieces a second. Zen mode keeps it from ending.
fn record_replay(ruleset: &str, frames: u64) -> String {
    use Button::*;
    let recipe = Recipe::built_in(ruleset).mode("zen").set("goal=false");
    let mut game = Game::new(&recipe.load().unwrap(), 1).unwrap();
    let buttons = [Left, Right, Cw, Left, Right, Ccw, Hold];
    for tap in 0..frames / FRAMES_PER_TAP {
        let button = if tap % 6 == 5 {
            HardDrop
        } else {
            buttons[(tap * tap / 3 % 7) as usize]
        };
        game.press(button);
        for _ in 0..FRAMES_PER_TAP {
            game.step();
        }
        game.release(button);
    }
    assert_eq!(game.status(), Status::Playing);
    Replay::record(&game).unwrap()
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    let result = work();
    (result, start.elapsed())
}

/// Times a seek to a frame, with the view of that frame.
fn time_seek(playback: &mut Playback, frame: u64) -> Duration {
    let start = Instant::now();
    playback.seek(frame);
    assert_eq!(playback.view().frame, frame);
    start.elapsed()
}

fn main() {
    println!("ruleset    minutes       KiB      read    verify  median seek  worst seek");
    for (ruleset, minutes) in [("guideline", 10), ("tgm", 10), ("guideline", 100)] {
        let frames = minutes * FRAMES_PER_MINUTE;
        let text = record_replay(ruleset, frames);
        let (mut playback, read) =
            timed(|| Playback::new(Replay::parse("", &text).unwrap()).unwrap());
        let (difference, verify) = timed(|| playback.first_difference());
        assert_eq!(difference, None);

        let mut seek_times: Vec<_> = (1..=SEEKS)
            .map(|seek| time_seek(&mut playback, seek * SEEK_STRIDE % frames))
            .collect();
        seek_times.sort();
        let median = seek_times[seek_times.len() / 2];
        let worst = seek_times[seek_times.len() - 1];
        let kib = text.len() / 1024;
        println!(
            "{ruleset:<10} {minutes:>7} {kib:>9} {read:>9.1?} {verify:>9.1?} {median:>12.2?} \
             {worst:>11.2?}"
        );
    }
}

//! A game without scripts allocates only when a piece locks.

#[path = "../benches/frames/mashing.rs"]
mod mashing;

use tetris::{Button, Game, Recipe, Status};

use crate::support::set_all;

/// Mashes every button, and asserts that no frame allocates unless a piece locks in it. Returns the
/// lines cleared in the games that ended.
fn assert_only_locks_allocate(recipe: Recipe) -> i64 {
    let rules = recipe.load().unwrap();
    let mut game = Game::new(&rules, 0).unwrap();
    let mut lines = 0;
    let mut total_allocations = 0;
    for (toggled, frame) in mashing::toggles(Button::ALL).zip(0..20_000) {
        let pieces_before = game.pieces();
        let allocations = allocation_counter::measure(|| {
            if let Some(button) = toggled {
                if game.is_down(button) {
                    game.release(button);
                } else {
                    game.press(button);
                }
            }
            game.step();
        });
        if game.pieces() == pieces_before {
            assert_eq!(
                allocations.count_total,
                0,
                "on frame {frame}: {:?}",
                game.events()
            );
        }
        total_allocations += allocations.count_total;
        if game.status() != Status::Playing {
            lines += game.lines();
            game = Game::new(&rules, frame).unwrap();
        }
    }
    assert!(
        total_allocations > 0,
        "the counter saw nothing, even at a lock"
    );
    lines
}

#[test]
fn a_frame_that_locks_no_piece_allocates_nothing() {
    for ruleset in ["guideline", "simple", "srs-plus", "pentomino"] {
        assert_only_locks_allocate(Recipe::built_in(ruleset));
    }
}

#[test]
fn nor_do_the_delays_and_the_collapse_after_a_clear() {
    let assignments = [
        "board.width=4",
        "timing.clear_delay=5",
        "timing.entry_delay=5",
        "input.sampled=['turn']",
    ];
    let lines = assert_only_locks_allocate(set_all(Recipe::built_in("guideline"), &assignments));
    assert!(lines > 20);
}

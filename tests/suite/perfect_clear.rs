//! The perfect-clear trainer deals only boards that can be emptied.

use tetris::{Button, Game, Recipe, Setup, Status};

use crate::support::tap;

/// Whether the pieces that are left can empty the board, by a search that knows nothing of how the
/// mode made it. `rows` is the height that they must fill.
fn can_be_solved(game: &mut Game, rows: i32) -> bool {
    let start = game.snapshot();
    let lines_before = game.lines();
    for placement in game.placements() {
        let Some(route) = game.route(&placement) else {
            continue;
        };
        if placement.cells.iter().any(|&(_, y)| y >= rows) || !follow(game, &route) {
            game.restore(&start);
            continue;
        }
        let pieces_before = game.pieces();
        tap(game, Button::HardDrop);
        let has_missed = game.pieces() <= pieces_before;
        let rows_left = rows - (game.lines() - lines_before) as i32;
        if game.status() == Status::Won || (!has_missed && can_be_solved(game, rows_left)) {
            return true;
        }
        game.restore(&start);
    }
    false
}

/// Takes a route, unless it needs a drop part of the way. Returns whether it did.
fn follow(game: &mut Game, route: &[tetris::Move]) -> bool {
    for &step in route {
        match step {
            tetris::Move::Tap(button) => tap(game, button),
            tetris::Move::Held(button @ (Button::Left | Button::Right)) => {
                for _ in 0..game.view().width {
                    tap(game, button);
                }
            }
            _ => return false,
        }
    }
    true
}

#[test]
fn every_perfect_clear_board_can_be_solved() {
    for (ruleset, seeds) in [("guideline", 12), ("pentomino", 3), ("tromino", 3)] {
        let recipe = Recipe::built_in(ruleset)
            .mode("perfect-clear")
            .set("params.perfect-clear = { boards = 1, pieces = 3 }");
        let rules = recipe.load().unwrap();
        for seed in 0..seeds {
            let mut game = Game::start(&rules, &Setup::new(seed)).unwrap();
            let view = game.view();
            let pieces = view.piece.iter().chain(&view.queue);
            let cells = view.stack.len() + pieces.map(|piece| piece.tiles.len()).sum::<usize>();
            assert_eq!(cells as i32 % view.width, 0);
            assert!(
                can_be_solved(&mut game, cells as i32 / view.width),
                "{ruleset}, seed {seed}"
            );
        }
    }
}

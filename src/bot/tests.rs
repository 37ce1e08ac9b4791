//! Checks how the built-in bot divides and bounds its thinking.

use super::{Bot, BotAction};
use crate::engine::Status;
use crate::game::Game;
use crate::ruleset::{Recipe, Ruleset};

/// Plays until so many pieces have locked. `inspect` sees the bot after each of its actions.
fn play(game: &mut Game, pieces: i64, mut inspect: impl FnMut(&Bot)) {
    let mut bot = Bot::built_in(game, None);
    while game.pieces() < pieces {
        assert_eq!(game.status(), Status::Playing);
        let action = bot.next_action(game).unwrap();
        inspect(&bot);
        match action {
            BotAction::Input(input) => game.input(input),
            BotAction::Frame => game.step(),
            BotAction::Thinking | BotAction::Busy => continue,
        };
    }
}

/// Asks until the bot has finished thinking. Returns how often it was busy, and what it then did.
fn think(bot: &mut Bot, game: &Game) -> (usize, BotAction) {
    let mut busy_count = 0;
    loop {
        match bot.next_action(game).unwrap() {
            BotAction::Busy => busy_count += 1,
            action => return (busy_count, action),
        }
    }
}

#[test]
fn it_is_busy_once_for_each_trial() {
    let game = Game::new(&Ruleset::built_in("columns").unwrap(), 3).unwrap();
    let (busy_count, _) = think(&mut Bot::built_in(&game, None), &game);
    // Each of six columns, with each of the three cells at the bottom.
    assert_eq!(busy_count, 6 * 3);
}

#[test]
fn it_starts_its_trials_over_if_the_game_moves_on() {
    let mut game = Game::new(&Ruleset::built_in("columns").unwrap(), 3).unwrap();
    let mut interrupted = Bot::built_in(&game, None);
    for _ in 0..5 {
        assert_eq!(interrupted.next_action(&game).unwrap(), BotAction::Busy);
    }
    game.set_cell(0, 0, Some('#')).unwrap();
    let mut fresh = Bot::built_in(&game, None);
    assert_eq!(think(&mut interrupted, &game), think(&mut fresh, &game));
}

fn versus_game(seed: u64) -> Game {
    let rules = Recipe::built_in("guideline").mode("versus").load().unwrap();
    Game::new(&rules, seed).unwrap()
}

#[test]
fn it_thinks_about_attack_in_slices_and_starts_over_if_the_game_moves_on() {
    let mut game = versus_game(3);
    let mut interrupted = Bot::built_in(&game, None);
    let mut work_before = 0;
    for _ in 0..2 {
        assert_eq!(interrupted.next_action(&game).unwrap(), BotAction::Busy);
        assert!(interrupted.work_on_piece() - work_before < 200_000);
        work_before = interrupted.work_on_piece();
    }
    game.set_cell(0, 0, Some('#')).unwrap();
    let mut fresh = Bot::built_in(&game, None);
    assert_eq!(think(&mut interrupted, &game), think(&mut fresh, &game));
}

#[test]
fn it_is_never_busy_in_a_game_of_rows_without_attack() {
    let game = Game::new(&Ruleset::built_in("guideline").unwrap(), 3).unwrap();
    assert_eq!(think(&mut Bot::built_in(&game, None), &game).0, 0);
}

#[test]
fn it_steers_within_its_allowance_where_a_whole_search_is_far_beyond_it() {
    // A whole search is 251 passes over 48 x 130 x 4 poses, with two turns from each.
    let kicks = "{ offset = [3, 4], limit = 250 }, { offset = [-6, -1], limit = 250 }";
    let rules = Recipe::built_in("guideline")
        .set("board.width=48")
        .set("board.height=100")
        .set("queue.pieces=['T']")
        .set(format!("kicks.few.any=[{kicks}]"))
        .set("pieces.T.kicks=few");
    let mut game = Game::new(&rules.load().unwrap(), 0).unwrap();
    let mut most_work = 0;
    play(&mut game, 3, |bot| {
        most_work = most_work.max(bot.driver.work_spent);
    });
    assert!((1_000_000..=6_000_000).contains(&most_work), "{most_work}");
    // Three pieces that were only dropped would stand six rows high.
    assert!(game.world.board.bits().stack_height() < 6);
}

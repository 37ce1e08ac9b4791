//! Checks what the bot makes of given positions and tables.

use super::slots::Spinner;
use super::stack::Surface;
use crate::bot::allowance::Allowance;
use crate::bot::predictor::Predictor;
use crate::bot::{Bot, BotAction, Level, PressRate};
use crate::engine::{Setup, Status};
use crate::game::Game;
use crate::ruleset::Recipe;
use crate::search::Search;

/// A slot for two rows, with its roof on the left.
const DOUBLE_SLOT: &str = "
    ####......
    ###...####
    ####.#####";
/// A slot for three rows, which only the last kick leads into.
const TRIPLE_SLOT: &str = "
    ##........
    #.........
    #.########
    #..#######
    #.########";
/// Four rows that lack only their last column, over a hole that rules out a perfect clear.
const READY_WELL: &str = "
    #########.
    #########.
    #########.
    #########.
    .#########";

fn start(mode: &str, sets: &[&str], setup: &Setup) -> Game {
    let recipe = Recipe::built_in("guideline").mode(mode);
    let recipe = sets.iter().fold(recipe, |recipe, &set| recipe.set(set));
    Game::start(&recipe.load().unwrap(), setup).unwrap()
}

fn position(board: &str, queue: &str) -> Setup {
    Setup::new(0)
        .board(&board.trim().replace(' ', ""))
        .queue(queue)
}

/// Has a good, quick bot lock so many more pieces. Returns the rows that each cleared.
fn play(game: &mut Game, pieces: i64) -> Vec<i64> {
    let mut bot = Bot::at_level(game, Level::new(8).unwrap(), Some(1));
    let mut lock_piece = |_| {
        let (pieces_before, lines_before) = (game.pieces(), game.lines());
        while game.pieces() == pieces_before {
            assert_eq!(game.status(), Status::Playing);
            match bot.next_action(game).unwrap() {
                BotAction::Input(input) => game.input(input),
                BotAction::Frame => game.step(),
                BotAction::Thinking | BotAction::Busy => continue,
            };
        }
        game.lines() - lines_before
    };
    (0..pieces).map(&mut lock_piece).collect()
}

/// The rows that the best slot for a piece would clear.
fn slot_lines(board: &str, piece: &str, sets: &[&str]) -> Option<usize> {
    let game = start("versus", sets, &position(board, "O"));
    let world = &game.world;
    let search = Search::new(&world.rules);
    let work = Default::default();
    let allowance = Allowance::for_piece(&work);
    let predictor = Predictor::new(world, &search, PressRate::Fixed(1), allowance);
    let board = world.board.bits();
    let surface = Surface::of(board, board.stack_height());
    let spinner = Spinner::new(world.rules.geometry.kind_named(piece).unwrap(), world)?;
    Some(spinner.best_slot(board, &surface, predictor)?.lines)
}

#[test]
fn slots_follow_from_the_shapes_the_kicks_and_the_spin_rules() {
    assert_eq!(slot_lines(DOUBLE_SLOT, "T", &[]), Some(2));
    assert_eq!(slot_lines(TRIPLE_SLOT, "T", &[]), Some(3));
    let no_kicks = ["kicks.still.any=[[0, 0]]", "pieces.T.kicks=still"];
    assert_eq!(slot_lines(DOUBLE_SLOT, "T", &no_kicks), Some(2));
    assert_eq!(slot_lines(TRIPLE_SLOT, "T", &no_kicks), None);

    let walled_in = "####.#####\n###...####\n####.#####";
    assert_eq!(slot_lines(walled_in, "T", &[]), None);

    let skewed = "####..####\n###..#####";
    assert_eq!(slot_lines(skewed, "S", &[]), None);
    assert_eq!(slot_lines(skewed, "S", &["spins.immobile='all'"]), Some(2));
}

#[test]
fn a_stack_is_measured() {
    let board = "
        .#........
        ##.#.....#
        #.###.#..#
        #####.####";
    let game = start("versus", &[], &position(board, "O"));
    let board = game.world.board.bits();
    let surface = Surface::of(board, 9);
    let heights: Vec<_> = (0..10).map(|x| surface.height(x)).collect();
    assert_eq!(heights, [3, 4, 2, 3, 2, 0, 2, 1, 1, 3]);
    assert_eq!((surface.pockets, surface.overhangs), (1, 0));
    assert_eq!((surface.rows_with_holes, surface.cover), (1, 2));
    let outline = surface.outline(board, 1);
    assert_eq!((outline.well_offset, outline.ready_rows), (4, 1));
    assert_eq!((outline.steps, outline.flats), (1 + 2 + 1 + 1 + 1 + 2, 2));
}

#[test]
fn it_steers_into_spins_at_any_gravity() {
    for gravity in ["timing.gravity=1s", "timing.gravity=20G"] {
        for (board, attack) in [(DOUBLE_SLOT, 4), (TRIPLE_SLOT, 6)] {
            let sets = [gravity, "hold.enabled=false", "attack.perfect_clear=0"];
            let mut game = start("versus", &sets, &position(board, "T O O O O O"));
            play(&mut game, 1);
            assert_eq!(game.attack_totals().attack, attack, "{gravity}{board}");
        }
    }
}

#[test]
fn it_sees_a_perfect_clear_coming() {
    let setup = position("####......\n####......", "J O J S Z S");
    let mut game = start("versus", &["hold.enabled=false"], &setup);
    play(&mut game, 3);
    assert_eq!(game.attack_totals().attack, 10);
}

#[test]
fn it_cancels_garbage_that_would_bury_it() {
    let mut game = start("versus", &[], &position(READY_WELL, "O I S Z S Z"));
    game.receive(10, None).unwrap();
    play(&mut game, 1);
    assert_eq!(game.attack_totals().cancelled, 4);
}

#[test]
fn it_digs_out_of_garbage() {
    let mut game = start("versus", &[], &Setup::new(1));
    game.receive(13, None).unwrap();
    play(&mut game, 40);
    assert!(game.attack_totals().garbage_cleared >= 8);
}

/// The rows that each of fifty pieces clears, under tables that pay for nothing but these.
fn clears_when_paid_for(pay: &[&str]) -> Vec<i64> {
    let mut sets = vec![
        "attack.clears=[0]",
        "attack.spins=[0]",
        "attack.minis=[0]",
        "attack.combo=[0]",
        "attack.back_to_back=0",
        "attack.perfect_clear=0",
        "queue.previews=3",
    ];
    sets.extend(pay);
    play(&mut start("versus", &sets, &Setup::new(2)), 50)
}

#[test]
fn it_makes_the_clears_that_the_tables_pay_for() {
    for (table, size) in [("[2, 0]", 1), ("[0, 4, 0]", 2), ("[0, 0, 0, 4]", 4)] {
        let clears = clears_when_paid_for(&[&format!("attack.clears={table}")]);
        let paid: i64 = clears.iter().filter(|&&lines| lines == size).sum();
        let all: i64 = clears.iter().sum();
        assert!(paid >= 8 && 3 * paid >= 2 * all, "{table}: {clears:?}");
    }
}

#[test]
fn it_makes_combos_if_only_they_pay() {
    let longest_combo = |table| {
        let clears = clears_when_paid_for(&[table]);
        clears.split(|&lines| lines == 0).map(<[_]>::len).max()
    };
    let for_combos = longest_combo("attack.combo=[0, 1, 2, 3, 4, 5]");
    let for_big_clears = longest_combo("attack.clears=[0, 0, 0, 4]");
    // It sees four pieces, so it can plan a combo of as many.
    assert!(for_combos >= Some(4), "{for_combos:?}");
    assert!(for_big_clears < for_combos, "{for_big_clears:?}");
}

//! A game of the first revision still plays as it did, wherever a later one has corrected it.

use super::Game;
use crate::engine::{Button, Happening, Setup};
use crate::ruleset::{Recipe, Revision, Spin};

/// Starts the same game on the first revision and on the current one.
fn both_revisions(set: &str, script: &str, setup: Setup) -> [Game; 2] {
    let scripts = format!("scripts = [{{ name = 'a', text = '{script}' }}]");
    let mut rules = Recipe::built_in("guideline")
        .set(set)
        .set(scripts)
        .load()
        .unwrap();
    [Revision::FIRST, Revision::CURRENT].map(|revision| {
        rules.revision = revision;
        Game::start(&rules, &setup).unwrap()
    })
}

#[test]
fn a_lift_cancelled_a_spin() {
    let script = "fn on_spawn(game, piece) { game.turn_to(1, 0, `2`); game.add_garbage(1, 9); }";
    let setup = Setup::new(0)
        .queue("T")
        .board("##........\n#...######\n##.#######");
    let spins = both_revisions("queue.previews=0", script, setup).map(|mut game| {
        game.press(Button::HardDrop)
            .iter()
            .find_map(|event| match event.what {
                Happening::Lock { spin, .. } => Some(spin),
                _ => None,
            })
    });
    assert_eq!(spins, [Some(Spin::None), Some(Spin::Full)]);
}

#[test]
fn found_cells_stayed_behind_when_their_row_rose() {
    let script = "fn find_clears(game, cells) { if game.streak == 0 { game.add_garbage(1, 0); } }";
    let setup = Setup::new(0).queue("I").board("###....###");
    let cells_left = both_revisions("queue.previews=0", script, setup).map(|mut game| {
        game.press(Button::HardDrop);
        game.view().stack.len()
    });
    assert_eq!(cells_left, [0, 9]);
}

#[test]
fn an_instant_repeat_crossed_a_gap_at_20g() {
    let setup = Setup::new(0)
        .level(20)
        .queue("O")
        .board("#######..#\n#######..#\n#######..#");
    let heights = both_revisions("handling.arr=0", "", setup).map(|mut game| {
        game.press(Button::Right);
        for _ in 0..12 {
            game.step();
        }
        game.view().piece.unwrap().tiles[0].y
    });
    assert_eq!(heights, [3, 0]);
}

#[test]
fn a_seats_handling_leaves_the_rules_at_their_revision() {
    let mut rules = Recipe::built_in("guideline").load().unwrap();
    rules.revision = Revision::FIRST;
    let handling = toml::Table::from_iter([("das".to_owned(), 5.into())]);
    let rules = rules.with_handling("", &handling).unwrap();
    assert_eq!(rules.revision, Revision::FIRST);
}

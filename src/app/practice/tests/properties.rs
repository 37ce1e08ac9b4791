//! Random sessions: undo and redo give the states that were seen, and a saved scenario and a
//! replay give the last.

use super::fumens::lesson;
use super::playing::shipped_games;
use super::*;
use crate::engine::{Button, Random};
use crate::game::{Playback, Replay};
use crate::ruleset::DropRule;

/// Does one thing that is a step of the history, unless it changes nothing.
fn take_step(user: &mut User, random: &mut Random) {
    let geometry = user.world().rules.geometry.clone();
    let mut place = || {
        let x = random.below(geometry.width as u64);
        (x as i32, random.below(8) as i32)
    };
    let places = [place(), place(), place()];
    let name = &geometry.pieces[random.index(&geometry.pieces)].name;
    match random.below(12) {
        0 | 1 => {
            user.signal(Signal::Scroll(1));
            user.paint(&places);
        }
        2 => user.drag(Signal::RightClick, &places),
        3 => user.enter(Key::N, &format!("{name} {name}")),
        4 if user.practice.can_use(Tool::Hold) => user.enter(Key::B, name),
        5 => user.paste(&lesson("#Q=[](T)IO")),
        6 => user.tap(&[Key::RightBracket]),
        _ => {
            let moves = [Key::Left, Key::Right, Key::X, Key::Z, Key::C];
            let step = user.practice.editor.history.step_number();
            for _ in 0..random.below(5) {
                user.hold(moves[random.index(&moves)], 1 + random.below(3) as u32);
            }
            place_piece(user, step);
        }
    }
}

/// Drops pieces until the history has moved on from this step. That can take more than one, since a
/// mode may give a piece back.
fn place_piece(user: &mut User, step: usize) {
    let has_moved_on = |user: &User| user.practice.editor.history.step_number() != step;
    for _ in 0..3600 {
        if has_moved_on(user) {
            user.signal(Signal::Up(Switch::Key(Key::Down)));
            return;
        }
        let has_hard_drop = user.world().tuning().drops.hard == DropRule::Lock;
        if user.world().in_control() {
            user.tap(&[Key::Space]);
            if !has_hard_drop && !user.game().is_down(Button::SoftDrop) {
                user.signal(Signal::Down(Switch::Key(Key::Down)));
            }
        }
        if !has_moved_on(user) {
            user.wait(1);
        }
    }
    panic!("no piece locks in {}", user.practice.name);
}

fn check_session(recipe: Recipe, seed: u64) {
    let mut random = Random::new(seed);
    let mut user = User::on(recipe);
    let mut seen = vec![user.state()];
    let mut current = 0usize;
    for _ in 0..50 {
        match random.below(8) {
            choice if choice < 2 || user.practice.editor.is_over() => {
                user.tap(&[Key::U]);
                current = current.saturating_sub(1);
            }
            2 => {
                user.tap(&[Key::Y]);
                current = (current + 1).min(seen.len() - 1);
            }
            _ => {
                take_step(&mut user, &mut random);
                if user.practice.editor.history.step_number() != current {
                    current += 1;
                    seen.truncate(current);
                    seen.push(user.state());
                }
            }
        }
        assert_eq!(user.practice.editor.history.step_number(), current);
        assert_eq!(user.state(), seen[current], "{}", user.practice.name);
    }
    user.tap(&[Key::G, Key::Left]);
    user.wait(70);
    let text = user.scenario();
    let report = Scenario::from_toml("s", &text).unwrap().report();
    assert!(report.is_ok(), "{text}\n{report:?}");
    let reopened = User::from_scenario(&text);
    assert_eq!(reopened.state(), user.state(), "{text}");
    assert_eq!(reopened.game().state_hash(), user.game().state_hash());

    let replay = Replay::parse("r", &Replay::record(user.game()).unwrap());
    let mut playback = Playback::new(replay.unwrap()).unwrap();
    assert_eq!(playback.first_difference(), None, "{text}");
    playback.seek(user.game().frame());
    assert_eq!(playback.game().state_hash(), user.game().state_hash());
}

#[test]
fn any_session_is_undone_redone_and_saved_exactly() {
    let guideline = || built_in("guideline");
    let recipes = [
        guideline(),
        guideline().mode("versus").set("board.width=7"),
        guideline().mode("bombs"),
        built_in("pentomino"),
        built_in("columns"),
        built_in("nes"),
        built_in("tgm"),
    ];
    for (recipe, seed) in recipes.iter().cycle().zip(0..21) {
        check_session(recipe.clone(), seed);
    }
}

#[test]
fn so_is_a_session_of_every_shipped_game() {
    for ((_, recipe), seed) in shipped_games().into_iter().zip(100..) {
        check_session(recipe, seed);
    }
}

//! Gravity, undo, retry and hints.

use super::*;
use crate::app::deadline::TimeSlice;
use crate::app::practice::hint::Hint;
use crate::engine::Status;

/// Every shipped ruleset, and the guideline with each shipped mode.
pub(super) fn shipped_games() -> Vec<(String, Recipe)> {
    let names_in = |folder: &str| -> Vec<String> {
        let pattern = format!("{}/{folder}/*.toml", env!("CARGO_MANIFEST_DIR"));
        let paths = glob::glob(&pattern).unwrap().flatten();
        paths
            .map(|path| path.file_stem().unwrap().to_string_lossy().into())
            .collect()
    };
    let mut games = Vec::new();
    for name in names_in("rulesets") {
        games.push((name.clone(), built_in(&name)));
    }
    for name in names_in("rulesets/modes") {
        games.push((name.clone(), built_in("guideline").mode(&name)));
    }
    assert!(games.len() > 40);
    games
}

impl User {
    fn hint(&self) -> Hint {
        self.practice.adviser.as_ref().unwrap().hint.clone()
    }

    /// The places that the hint shows, and whether it says to hold.
    fn hinted_places(&self) -> (Vec<Pos>, bool) {
        let Hint::Place { tiles, holds } = self.hint() else {
            panic!("{:?} on {}", self.hint(), self.practice.name);
        };
        (tiles.iter().map(|tile| (tile.x, tile.y)).collect(), holds)
    }
}

#[test]
fn in_every_game_the_piece_floats_until_it_is_dropped_and_the_bot_has_a_hint() {
    for (name, recipe) in shipped_games() {
        let mut user = User::on(recipe);
        user.play(&[Key::H, Key::P]);
        assert!(!user.hinted_places().0.is_empty(), "{name}");
        user.tap(&[Key::H]);
        let row = user.piece_row();
        user.wait(130);
        assert!(user.game().frame() > 100, "{name}");
        assert_eq!((user.piece_row(), user.game().pieces()), (row, 0), "{name}");
        user.hold(Key::Down, 6);
        assert!(user.piece_row() < row, "{name}");

        user.tap(&[Key::Space]);
        user.signal(Signal::Down(Switch::Key(Key::Down)));
        let locks = (0..200).any(|_| {
            user.wait(1);
            user.practice.editor.history.step_number() > 0 || user.world().spawn_count > 1
        });
        assert!(locks, "{name}");
    }
}

#[test]
fn a_piece_on_the_stack_locks_only_with_gravity_on() {
    let mut user = User::guideline();
    user.hold(Key::Down, 120);
    assert_eq!(user.piece_row(), 0);
    user.tap(&[Key::Left, Key::Right].repeat(20));
    user.wait(100);
    user.tap(&[Key::G]);
    user.wait(25);
    assert_eq!(user.game().pieces(), 0);
    user.wait(10);
    assert_eq!(user.game().pieces(), 1);
}

#[test]
fn with_gravity_on_an_undone_game_waits_for_a_key_and_keeps_its_gravity() {
    let mut user = User::guideline();
    let row = user.piece_row();
    user.play(&[Key::Space]);
    user.tap(&[Key::G, Key::U]);
    user.wait(200);
    assert_eq!(user.piece_row(), row);
    user.assert_shows("Paused");
    user.tap(&[Key::Left]);
    user.wait(125);
    assert_eq!(user.piece_row(), row - 2);
    user.signal(Signal::Blur);
    user.wait(200);
    assert_eq!(user.piece_row(), row - 2);
}

#[test]
fn undo_gives_back_the_hold_the_queue_the_random_streams_and_the_scripts() {
    let mut user = User::on(built_in("guideline").mode("bombs"));
    let start = user.state();
    user.play(&[Key::C, Key::Space]);
    user.play(&[Key::Left, Key::Space]);
    user.play(&[Key::X, Key::Space]);
    let end = user.state();
    user.tap(&[Key::Right, Key::U, Key::U, Key::U]);
    assert_eq!(user.state(), start);
    user.tap(&[Key::Y; 3]);
    assert_eq!(user.state(), end);
}

#[test]
fn a_top_out_is_undone_by_undo_or_by_an_edit() {
    let mut user = User::guideline();
    let mut before = user.state();
    while user.game().status() == Status::Playing {
        before = user.state();
        user.play(&[Key::Space]);
    }
    user.assert_shows("U undoes, and R retries");
    user.tap(&[Key::U]);
    assert_eq!(user.state(), before);
    user.play(&[Key::Space]);
    assert_eq!(user.game().status(), Status::Lost);
    user.paint(&[(0, 0)]);
    assert_eq!(user.game().status(), Status::Playing);
    assert!(user.rows().last().unwrap().starts_with('#'));

    user.practice.close(&mut user.context);
    let stored = std::fs::read_dir(user.home.path()).unwrap();
    assert_eq!(stored.count(), 0, "neither a record nor a replay is kept");
}

#[test]
fn retry_goes_back_to_the_last_edit_and_a_new_game_can_be_undone() {
    let mut user = User::guideline();
    let empty = user.state();
    user.play(&[Key::Space]);
    user.paint(&[(0, 0)]);
    let position = user.state();
    user.play(&[Key::Space]);
    user.play(&[Key::Space]);
    user.tap(&[Key::R]);
    assert_eq!(user.state(), position);
    user.click(Tool::NewGame);
    assert_eq!(user.state(), empty);
    user.play(&[Key::Left, Key::Space]);
    user.tap(&[Key::U, Key::U]);
    assert_eq!(user.state(), position);
    Scenario::from_toml("s", &user.scenario())
        .unwrap()
        .report()
        .unwrap();
}

#[test]
fn late_steps_take_no_more_memory_than_early_ones() {
    let mut user = User::guideline();
    let mut memory_for_steps = || {
        let edit_often = || {
            for _ in 0..256 {
                let cell = |letter| crate::engine::Edit::Cell { x: 0, y: 0, letter };
                let edits = [cell(Some('#')), cell(None)].repeat(128);
                user.practice.editor.edit(&edits);
            }
        };
        allocation_counter::measure(edit_often).bytes_current
    };
    // The least of several, since the list of steps doubles now and then.
    let mut least_of_four = || (0..4).map(|_| memory_for_steps()).min().unwrap();
    let early = least_of_four();
    let late = least_of_four();
    assert!(late < early * 11 / 10, "{early} {late}");
}

#[test]
fn a_hint_says_to_hold_and_stands_once_that_is_done() {
    let mut user = User::guideline();
    user.paint(&[
        (0, 0),
        (8, 0),
        (8, 1),
        (0, 1),
        (0, 2),
        (8, 2),
        (8, 3),
        (0, 3),
    ]);
    user.enter(Key::N, "[I]SSSSSS");
    let before = user.state();
    user.tap(&[Key::H]);
    user.wait(1);
    let well = vec![(9, 0), (9, 1), (9, 2), (9, 3)];
    assert_eq!(user.hinted_places(), (well.clone(), true));
    user.assert_shows("hold first");
    assert_eq!(user.state(), before);
    user.play(&[Key::C]);
    assert_eq!(user.hinted_places(), (well, false));
}

#[test]
fn a_hint_is_worked_out_a_slice_at_a_time_and_shows_the_colours_as_they_land() {
    let mut user = User::on(built_in("columns"));
    user.paint(&[(0, 0), (1, 0)]);
    user.enter(Key::N, "column:bgr");
    user.context.slice = TimeSlice::ONE_STEP;
    user.tap(&[Key::H]);
    user.wait(5);
    user.assert_shows("thinking");
    while user.hint() == Hint::Thinking {
        user.wait(1);
    }
    let Hint::Place { tiles, .. } = user.hint() else {
        panic!("there is no hint");
    };
    assert_eq!((tiles[0].x, tiles[0].y, tiles[0].letter), (2, 0, 'b'));
}

//! Tests of writing replays while their games go on.

use super::{start_game, temp_store, won_race};
use crate::app::store::*;
use crate::engine::Button;
use crate::game::Playback;
use crate::game::ReplayEncoder;
use crate::ruleset::Recipe;

#[test]
fn a_game_that_is_never_finished_is_on_disk_to_its_last_second() {
    let (_folder, store) = temp_store(&[]);
    let mut game = start_game(Recipe::built_in("guideline").set("name=../我的/..\\Game"));
    let mut writer = store
        .start_recording(ReplayEncoder::new(&game).unwrap())
        .unwrap();
    game.press(Button::Left);
    for _ in 0..150 {
        game.step();
        writer.record_frame(&game).unwrap();
    }
    let [(_, path)] = &store.replays()[..] else {
        panic!("one replay")
    };
    assert!(
        path.to_str().unwrap().ends_with("-我的-game.replay"),
        "{path:?}"
    );
    let mut playback = Playback::new(Replay::load(path).unwrap()).unwrap();
    assert_eq!(
        (playback.first_difference(), playback.replay().frames()),
        (None, 120)
    );
}

#[test]
fn games_in_one_second_get_a_file_each_and_an_untouched_one_gets_none() {
    let (_folder, store) = temp_store(&[]);
    for game in [
        won_race(1),
        won_race(2),
        won_race(3),
        start_game(Recipe::built_in("guideline")),
    ] {
        store
            .start_recording(ReplayEncoder::new(&game).unwrap())
            .unwrap()
            .finish(&game)
            .unwrap();
    }
    assert_eq!(store.replays().len(), 3);
}

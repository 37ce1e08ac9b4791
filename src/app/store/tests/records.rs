//! Tests of how records are ranked, and of which games share a table.

use super::{lost_game, read_text, start_game, temp_store, won_race};
use crate::app::store::*;
use crate::engine::{Button, Input, Setup, Status};
use crate::ruleset::{Counter, Recipe};

#[test]
fn a_race_ranks_the_quickest_wins() {
    let (_folder, store) = temp_store(&[]);
    let submit = |mut game| {
        let standing = store.submit_result(&mut game, None).unwrap();
        let best_time = standing.previous_best.map(|best| best.milliseconds);
        (standing.rank, standing.place, best_time)
    };
    assert_eq!(submit(won_race(120)), (Counter::Time, Some(1), None));
    assert_eq!(submit(won_race(60)), (Counter::Time, Some(1), Some(2000)));
    assert_eq!(submit(won_race(60)), (Counter::Time, Some(2), Some(1000)));
    assert_eq!(
        submit(lost_game(
            Recipe::built_in("guideline").set("goal.lines=1"),
            0
        )),
        (Counter::Time, None, Some(1000))
    );
}

/// A game that is lost after so many frames. Its script ranks it by `call`, in which `n` is its `lines`.
fn scripted_game(call: &str, lines: u32, frames: u64) -> Game {
    let script = format!(
        "fn on_game_over(game) {{ let n = game.lines; {call} }}
         fn draw(game, hud) {{ hud.stat(`Misses`, game.lines); hud.stat(`Zone`, `B`); hud.stat(`Aim`, 7); }}"
    );
    let scripts = format!("scripts = [{{ name = 's', text = '''{script}''' }}]");
    let mut game = start_game(Recipe::built_in("guideline").set(scripts));
    game.world.lines = lines.into();
    for _ in 0..frames {
        game.step();
    }
    while game.status() == Status::Playing {
        game.input(Input::Act(Button::HardDrop));
    }
    game
}

#[test]
fn a_scripts_figure_ranks_records_and_ties_go_to_the_shorter_time() {
    let (_folder, store) = temp_store(&[]);
    let call = "if n == 9 { game.unrank(); } else if n != 8 { game.rank_by_least(`Misses`, n); }";
    let place = |n, frames| {
        let mut game = scripted_game(call, n, frames);
        store.submit_result(&mut game, None).unwrap().place
    };
    assert_eq!(place(9, 0), None);
    assert_eq!(place(8, 0), Some(1));
    assert!(read_text(&store, "records.toml").starts_with("version = 1\n"));
    assert_eq!(place(4, 30), Some(1));
    assert_eq!(place(5, 0), Some(2));
    assert_eq!(place(4, 20), Some(1));
    assert_eq!(place(4, 20), Some(2));
    assert_eq!(place(3, 50), Some(1));
    assert!(read_text(&store, "records.toml").starts_with("version = 2\n"));

    let contests = store.records().unwrap().contests;
    let stats = contests[0].records[0].stats.iter();
    let stats: Vec<_> = stats
        .map(|(label, value)| format!("{label} {value}"))
        .collect();
    assert_eq!(stats, ["Zone B", "Aim 7"]);

    let most = "game.rank_by_most(`Grade`, n, `S${n}`);";
    for (n, place) in [(2, 1), (1, 2), (3, 1)] {
        let standing = store.submit_result(&mut scripted_game(most, n, 0), None);
        assert_eq!(standing.unwrap().place, Some(place));
    }
}

#[test]
fn the_rules_can_choose_what_ranks() {
    let (_folder, store) = temp_store(&[]);
    let rank = |recipe| {
        store
            .submit_result(&mut lost_game(recipe, 0), None)
            .unwrap()
            .rank
    };
    assert_eq!(rank(Recipe::built_in("guideline")), Counter::Score);
    assert_eq!(
        rank(Recipe::built_in("guideline").set("display.rank=pieces")),
        Counter::Pieces
    );
}

#[test]
fn games_that_end_at_once_lose_no_record_and_the_best_ten_stay() {
    let (_folder, store) = temp_store(&[]);
    std::thread::scope(|scope| {
        for score in 1..=12 {
            let store = &store;
            scope.spawn(move || {
                store
                    .submit_result(&mut lost_game(Recipe::built_in("guideline"), score), None)
                    .unwrap()
            });
        }
    });
    let kept = store.records().unwrap().contests.remove(0).records;
    assert!(
        kept.iter()
            .map(|record| record.result.score)
            .eq((3..=12).rev())
    );
}

#[test]
fn contests_are_split_by_rules_scripts_params_and_level_alone() {
    let dig = || Recipe::built_in("guideline").mode("dig");
    let script = |text: &str| {
        dig().set(format!(
            "scripts = [{{ name = 'a.rhai', text = '''{text}''' }}]"
        ))
    };
    let fingerprint = |recipe| start_game(recipe).fingerprint();
    let has_ten_rows = start_game(dig()).rules().scripts()[0]
        .text
        .contains("rows: 10");
    assert!(has_ten_rows, "the default that is restated below");
    for same in [
        "name=Mine",
        "about=Mine",
        "handling.das=1",
        "hold.uses=1",
        "params.dig.rows=10",
        "levels.start=1",
    ] {
        assert_eq!(fingerprint(dig().set(same)), fingerprint(dig()), "{same}");
    }
    for other in [
        "hold.uses=2",
        "board.width=9",
        "params.dig.rows=9",
        "levels.start=2",
        "handling.fixed=true",
    ] {
        assert_ne!(fingerprint(dig().set(other)), fingerprint(dig()), "{other}");
    }
    let at_level = start_game(dig()).again(&Setup::new(9).level(2)).unwrap();
    assert_eq!(
        at_level.fingerprint(),
        fingerprint(dig().set("levels.start=2"))
    );
    assert_eq!(
        fingerprint(script("const A = 1;")),
        fingerprint(script("// One\n\n  const A = 1; // unit"))
    );
    assert_ne!(
        fingerprint(script("const A = 1;")),
        fingerprint(script("const A = 2;"))
    );
}

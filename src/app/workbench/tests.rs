//! Tests of reloading, of saving a game as a scenario, and of the overlay.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::difference::Difference;
use super::input_log::InputLog;
use super::{EventOverlay, Reloader, Rerun};
use crate::app::deadline::TimeSlice;
use crate::engine::{Button, Input, Setup, Status};
use crate::game::Game;
use crate::ruleset::{Recipe, Ruleset};
use crate::scenario::{Capture, Scenario};

/// A recipe that finds only the built-in files, whatever the tester's own folder holds.
fn recipe(ruleset: &str) -> Recipe {
    Recipe {
        library: Default::default(),
        ..Recipe::built_in(ruleset)
    }
}

/// The guideline rules with one `key=value` set on top.
fn guideline(setting: &str) -> Ruleset {
    recipe("guideline").set(setting).load().unwrap()
}

/// Plays for up to `frames` frames, pressing and releasing buttons at random. Some frames get
/// several inputs.
fn play_at_random(rules: &Ruleset, setup: &Setup, frames: u64) -> Game {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(frames);
    let mut game = Game::start(rules, setup).unwrap();
    while game.frame() < frames && game.status() == Status::Playing {
        while random.next_u32() % 3 == 0 {
            let button = Button::ALL[random.next_u32() as usize % Button::ALL.len()];
            let input = if game.is_down(button) {
                Input::Release(button)
            } else {
                Input::Press(button)
            };
            game.input(input);
        }
        game.step();
    }
    game
}

/// Hard drops an O after 10, 20 and 30 frames, and plays on to frame 40.
fn three_drops() -> Game {
    let mut game = Game::start(&guideline("name=Old"), &Setup::new(0).queue("OOOO")).unwrap();
    for frame in 1..=40 {
        game.step();
        if [10, 20, 30].contains(&frame) {
            game.press(Button::HardDrop);
            game.release(Button::HardDrop);
        }
    }
    game
}

/// Plays a log under `rules` and under those of `old`, one step at a time. Returns the new game and
/// the first difference.
fn rerun(inputs: &InputLog, old: &Game, rules: &Ruleset) -> (Game, Option<Difference>) {
    let new = Game::start(rules, &inputs.setup).unwrap();
    let mut rerun = Rerun::comparing(new, old.again(&inputs.setup).unwrap());
    while !rerun.advance(inputs, TimeSlice::ONE_STEP.start()) {}
    (rerun.game, rerun.difference)
}

#[test]
fn a_rerun_names_the_first_frame_that_differs() {
    let old = three_drops();
    for (setting, expected) in [
        ("pieces.O.color=red", None),
        (
            "scripts=[{ name = 'say', text = 'fn on_frame(game) { print(1); }' }]",
            None,
        ),
        ("queue.previews=2", Some((0, "queue"))),
        ("timing.gravity=7f", Some((7, "piece"))),
        ("scoring.hard_drop=3", Some((10, "score"))),
        ("goal.pieces=2", Some((20, "outcome"))),
        (
            "scripts=[{ name = 's', text = 'fn on_frame(g) { \
             if g.frame == 33 { g.remove_row(0); } }' }]",
            Some((33, "board")),
        ),
    ] {
        let (_, difference) = rerun(&InputLog::from_game(&old), &old, &guideline(setting));
        assert_eq!(
            difference,
            expected.map(|(frame, what)| Difference { frame, what }),
            "{setting}"
        );
    }
}

#[test]
fn a_rerun_keeps_the_inputs_and_ends_on_the_same_frame() {
    let old = three_drops();
    let (new, _) = rerun(
        &InputLog::from_game(&old),
        &old,
        &guideline("scoring.hard_drop=1"),
    );
    assert_eq!((new.frame(), new.score()), (40, 19 + 17 + 15));
    assert_eq!(InputLog::from_game(&new), InputLog::from_game(&old));
}

#[test]
fn inputs_outlive_rules_that_end_the_game_early() {
    let old = three_drops();
    let input_log = InputLog::from_game(&old);
    let (short, _) = rerun(&input_log, &old, &guideline("goal.pieces=1"));
    assert_eq!((short.status(), short.frame()), (Status::Won, 10));
    assert!(input_log.covers(&short));
    let (mut long, _) = rerun(&input_log, &short, old.rules());
    assert_eq!((long.pieces(), long.frame()), (3, 40));
    long.step();
    assert!(!input_log.covers(&long));
}

#[test]
fn a_capture_reproduces_any_game() {
    let recipes = [
        recipe("guideline")
            .mode("dig")
            .set("params.dig.rows=4")
            .set("handling.das=1.5")
            .set("goal.lines=9"),
        recipe("simple")
            .script("dig")
            .set("hold.enabled=false")
            .set("timing.clear_delay=false"),
        recipe("nes"),
        recipe("tgm"),
        recipe("capsules"),
    ];
    let mut endings = Vec::new();
    for (recipe, seed) in recipes.iter().zip([u64::MAX, 1, 2, 3, 4]) {
        for frames in [0, 97, 900] {
            let mut game =
                play_at_random(&recipe.load().unwrap(), &Setup::new(seed).level(3), frames);
            let before = game.view();
            let capture = Capture::of(&mut game, recipe, "unused").unwrap();
            assert_eq!((capture.rules, game.view()), (None, before.clone()));

            let scenario = Scenario::from_toml("saved", &capture.scenario).unwrap();
            scenario.report().unwrap();
            let mut again = scenario.starting_game(None).unwrap();
            assert_eq!(
                (again.view(), InputLog::from_game(&again)),
                (before, InputLog::from_game(&game))
            );
            endings.push(game.status());
        }
    }
    assert!(endings.contains(&Status::Lost) && endings.contains(&Status::Playing));
}

#[test]
fn a_capture_names_its_parts_and_expects_a_scripts_result() {
    let script = "fn on_start(game) { game.stop_clock(); game.rank_by_least(`Slips`, 2); }";
    let folder = tempfile::tempdir().unwrap();
    let script_path = folder.path().join("slips.rhai");
    std::fs::write(&script_path, script).unwrap();
    let recipe = recipe("ti")
        .with("srs-plus")
        .script(script_path.to_str().unwrap());
    let mut game = play_at_random(&recipe.load().unwrap(), &Setup::new(1), 90);
    let text = Capture::of(&mut game, &recipe, "unused").unwrap().scenario;
    for line in ["with = [\"srs-plus.toml\"]", "milliseconds = 0", "rank = {"] {
        assert!(text.contains(line), "{text}");
    }
    Scenario::from_toml("saved", &text)
        .unwrap()
        .report()
        .unwrap();
}

#[test]
fn a_capture_expects_the_clear_in_progress_to_be_finished() {
    let recipe = recipe("simple");
    let mut game = Game::start(
        &recipe.load().unwrap(),
        &Setup::new(0).board("###....###").queue("I"),
    )
    .unwrap();
    game.input(Input::Act(Button::HardDrop));
    game.step();
    let text = Capture::of(&mut game, &recipe, "unused").unwrap().scenario;
    assert!(game.view().clearing.is_some());
    assert!(
        text.contains("lines = 1\n") && text.ends_with("board = \"\"\n"),
        "{text}"
    );
    Scenario::from_toml("saved", &text)
        .unwrap()
        .report()
        .unwrap();
}

#[test]
fn rules_that_no_name_leads_to_are_captured_too() {
    let recipe = Recipe::from_toml("typed", "extends = 'guideline'\nboard.width = 6");
    let mut game = play_at_random(&recipe.load().unwrap(), &Setup::new(5), 60);
    let folder = tempfile::tempdir().unwrap();
    let capture = Capture::of(&mut game, &recipe, "own.toml").unwrap();
    std::fs::write(folder.path().join("own.toml"), capture.rules.unwrap()).unwrap();
    std::fs::write(folder.path().join("saved.toml"), capture.scenario).unwrap();
    Scenario::load(folder.path().join("saved.toml"))
        .unwrap()
        .report()
        .unwrap();
}

#[test]
fn the_overlay_marks_what_blocked_the_last_turn_until_the_next_piece() {
    let mut game = Game::start(&guideline("name=Wall"), &Setup::new(0).queue("T")).unwrap();
    let mut overlay = EventOverlay::default();
    let mut act = |button| {
        overlay.record(game.input(Input::Act(button)));
        overlay.blocked_cells()
    };
    assert_eq!(act(Button::Cw), []);
    for _ in 0..4 {
        act(Button::Left);
    }
    assert_eq!(act(Button::Cw), [(-1, 19)], "the wall, beside the pivot");
    assert_eq!(act(Button::HardDrop), []);
}

#[test]
fn a_script_that_fails_on_the_way_is_a_broken_save() {
    let old = three_drops();
    for hook in ["on_lock(game, piece)", "draw(game, hud)"] {
        let rules = guideline(&format!(
            "scripts=[{{ name = 's', text = 'fn {hook} {{ throw 7; }}' }}]"
        ));
        let mut reloader = Reloader::new(old.rules());
        assert!(reloader.begin(&old, &rules).unwrap());
        let reload = reloader.advance(&old, TimeSlice::UNLIMITED.start());
        let error = reload.err().unwrap();
        assert!(error.message().ends_with("it threw 7"), "{error}");
    }
}

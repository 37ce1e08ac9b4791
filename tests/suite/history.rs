//! A game's log, its snapshots, and what may not reach them.

use serde_json::Value;
use tetris::{Button, Game, Loss, Playback, Recipe, Replay, Ruleset, Scenario, Setup, Status};

use crate::support::{Dice, TempFolder, set_all};

fn with_script(script: &str) -> Recipe {
    let toml =
        format!("extends = 'guideline'\nscripts = [{{ name = 's', text = '''{script}''' }}]");
    Recipe::from_toml("scripted.toml", &toml)
}

fn start(recipe: Recipe) -> Game {
    Game::new(&recipe.load().unwrap(), 3).unwrap()
}

fn open(text: &str) -> Playback {
    Playback::new(Replay::parse("game.replay", text).unwrap()).unwrap()
}

fn header(text: &str) -> Value {
    serde_json::from_str(text.lines().next().unwrap()).unwrap()
}

/// Checks that the game's replay verifies, and ends on the picture that the game shows.
fn assert_replays(game: &mut Game) {
    let mut playback = open(&Replay::record(game).unwrap());
    assert_eq!(playback.first_difference(), None);
    playback.seek(game.frame());
    assert_eq!(playback.view(), game.view());
}

/// Runs some frames, with presses, releases, garbage and edits between them.
fn mash(game: &mut Game, dice: &mut Dice, frames: i32) {
    for _ in 0..frames {
        for _ in 0..3 {
            let button = dice.pick(Button::ALL);
            if game.is_down(button) {
                game.release(button);
            } else {
                game.press(button);
            }
        }
        let column = dice.roll(0, 3);
        match dice.roll(0, 20) {
            0 => game.receive(1, dice.pick(&[None, Some(column)])).unwrap(),
            1 => game
                .set_cell(column, dice.roll(0, 5), dice.pick(&[None, Some('T')]))
                .unwrap(),
            _ => game.step(),
        };
    }
}

#[test]
fn after_any_restores_a_game_records_a_replay_that_verifies() {
    let endless = set_all(
        Recipe::built_in("guideline").mode("zen"),
        &["board.width=4", "goal=false"],
    );
    let mut forward_restores = 0;
    for seed in 0..4 {
        let mut dice = Dice::new(seed);
        let mut game = start(endless.clone());
        let mut snapshots = vec![game.snapshot()];
        for _ in 0..8 {
            mash(&mut game, &mut dice, 120);
            snapshots.push(game.snapshot());
            let frame = game.frame();
            game.restore(&snapshots[dice.roll(0, snapshots.len() as i32 - 1) as usize]);
            forward_restores += usize::from(game.frame() > frame);
        }
        mash(&mut game, &mut dice, 20);
        assert_replays(&mut game);
    }
    assert!(forward_restores > 0);
}

#[test]
fn a_replay_that_was_sought_can_be_recorded_again() {
    let mut game = start(Recipe::built_in("guideline").mode("zen"));
    mash(&mut game, &mut Dice::new(1), 400);
    let mut playback = open(&Replay::record(&game).unwrap());
    assert_eq!(playback.first_difference(), None);
    playback.seek(250);
    let mut shorter = open(&Replay::record(playback.game()).unwrap());
    assert_eq!(
        (shorter.first_difference(), shorter.replay().frames()),
        (None, 250)
    );
}

#[test]
fn a_snapshot_of_another_game_brings_its_rules_scripts_and_seed() {
    let mut plain = Game::new(&Ruleset::built_in("simple").unwrap(), 9).unwrap();
    let mut scripted = start(with_script("fn on_frame(game) { game.score += 1; }"));
    let plain_start = plain.snapshot();
    plain.restore(&scripted.snapshot());
    scripted.restore(&plain_start);
    for game in [&mut plain, &mut scripted] {
        game.step();
        assert_replays(game);
    }
    assert_eq!((plain.score(), scripted.score()), (1, 0));
}

#[test]
fn an_edit_lifts_the_piece_and_garbage_can_end_the_game() {
    let rules = Ruleset::built_in("guideline").unwrap();
    let mut game = Game::start(&rules, &Setup::new(0).queue("O")).unwrap();
    game.set_cell(4, 20, Some('#')).unwrap();
    assert_eq!(game.view().piece.unwrap().tiles[0].y, 21);
    // The board has 40 rows.
    game.receive(20, None).unwrap();
    assert_eq!(game.status(), Status::Playing);
    game.set_cell(4, 20, None).unwrap();
    game.set_cell(0, 20, Some('#')).unwrap();
    game.press(Button::HardDrop);
    assert_eq!(game.loss(), Some(&Loss::PushOut));
    assert_replays(&mut game);
}

#[test]
fn garbage_and_edits_that_do_not_fit_are_refused_in_a_game_and_in_a_file() {
    let mut game = start(Recipe::built_in("guideline"));
    assert!(game.receive(0, None).is_err());
    assert!(game.receive(1, Some(10)).is_err());
    for (x, y) in [(0, 40), (-1, 0), (256, 0)] {
        assert!(game.set_cell(x, y, None).is_err());
    }
    for (rows, hole) in [(0, None), (65_537, None), (1, Some(-1)), (1, Some(256))] {
        assert!(game.receive(rows, hole).is_err());
    }
    assert!(game.set_cell(0, 0, Some('?')).is_err());
    assert_eq!(header(&Replay::record(&game).unwrap())["version"], 1);

    game.set_cell(2, 3, Some('T')).unwrap();
    let text = Replay::record(&game).unwrap();
    assert_eq!(header(&text)["version"], 2);
    for word in [
        "0=10,3,T", "0=2,3,?", "0=2,3", "0=2,3,TT", "0^20000", "0^0", "0^1@", "0^1,10", "0^",
    ] {
        let error = Replay::parse("game.replay", &text.replace("0=2,3,T", word)).unwrap_err();
        assert_eq!(error.location().map(|(_, line, _)| line), Some(3), "{word}");
    }
}

#[test]
fn a_replay_keeps_its_revision_and_a_newer_one_is_named_as_such() {
    let text = Replay::record(&start(Recipe::built_in("guideline"))).unwrap();
    let revision = format!(",\"revision\":{}", header(&text)["revision"]);
    let first = open(&text.replace(&revision, ""));
    assert_eq!(
        header(&Replay::record(first.game()).unwrap())["revision"],
        1
    );
    let error = Replay::parse("", &text.replace(&revision, ",\"revision\":999")).unwrap_err();
    assert!(error.message().contains("from a newer tetris"), "{error}");
}

#[test]
fn unknown_fields_of_a_replay_are_ignored_at_every_depth() {
    let text = Replay::record(&start(with_script(""))).unwrap();
    let piece = r#""setup":{"piece":{"name":"T"},"#;
    let text = text.replace(r#""setup":{"#, piece);
    let with_unknown_fields = text.replace("{\"", "{\"seat\":1,\"");
    assert_eq!(open(&with_unknown_fields).view(), open(&text).view());
}

#[test]
fn whatever_draw_does_the_game_is_the_same() {
    let draws = [
        ("this.count.tag += 1; this.list[0].tag = 5;", false),
        ("this.count += 1;", true),
        ("this = ();", true),
        ("game.score = 1;", true),
        ("if game.status == `won` { throw 1; }", true),
        ("if game.frame == 2 { loop {} }", true),
    ];
    for (draw, fails) in draws {
        let script = format!(
            "fn on_start(game) {{ this.count = 0; this.list = [0]; }}
             fn on_lock(game, piece) {{ game.score += this.count.tag + this.list[0].tag; }}
             fn draw(game, hud) {{ {draw} }}"
        );
        let play = |is_drawn: bool| {
            let mut game = start(with_script(&script).set("goal.pieces=3"));
            for _ in 0..3 {
                game.step();
                game.press(Button::HardDrop);
                game.release(Button::HardDrop);
                if is_drawn {
                    game.view();
                }
            }
            game
        };
        let drawn = play(true);
        assert_eq!(drawn.status(), Status::Won, "{draw}");
        assert_eq!(drawn.error().is_some(), fails, "{draw}");
        assert_eq!(
            Replay::record(&drawn).unwrap(),
            Replay::record(&play(false)).unwrap()
        );
    }
}

#[test]
fn a_report_is_refused_if_a_script_fails_and_the_case_does_not_expect_it() {
    for (hook, expect, is_reported) in [
        ("on_start(game)", "{}", false),
        ("on_start(game)", "{ status = 'error' }", true),
        ("draw(game, hud)", "{ status = 'playing' }", false),
        ("draw(game, hud)", "{ error = true }", true),
    ] {
        let script = format!("[{{ name = 's', text = 'fn {hook} {{ throw 7; }}' }}]");
        let toml = format!("ruleset = 'guideline'\nset.scripts = {script}\nexpect = {expect}");
        match Scenario::from_toml("failing", &toml).unwrap().report() {
            Ok(report) => assert!(is_reported && report.contains("it threw 7"), "{toml}"),
            Err(error) => assert!(
                !is_reported && error.message().contains("it threw 7"),
                "{toml}"
            ),
        }
    }
}

/// Each second the script saves 5 MB of checkpoints, so that a seek point a second would be 200 MB.
#[test]
fn seek_points_stay_within_their_memory_whatever_scripts_save() {
    let script = "fn on_frame(game) {
        this.list = [];
        if game.frame % 60 == 30 {
            this.list.pad(20000, game.frame);
            for name in 0..16 { game.save(name); }
        }
    }";
    let mut game = start(with_script(script).set("timing.gravity=0G"));
    for _ in 0..40 * 60 {
        game.step();
    }
    let mut playback = open(&Replay::record(&game).unwrap());
    let usage = allocation_counter::measure(|| {
        assert_eq!(playback.first_difference(), None);
        playback.seek(39 * 60);
    });
    assert_eq!(playback.game().frame(), 39 * 60);
    assert!(usage.bytes_max < 64 << 20, "{} bytes", usage.bytes_max);
}

/// At level 1 the script takes 48 MB, and at level 2 it takes 131 MB. The limit is 64 MiB.
///
/// It must get there well within the limit on time. So the keys differ at their start, which makes
/// them quick to compare, and few threads ask the system for memory at once.
#[test]
fn a_scripts_memory_is_its_own_on_any_number_of_threads() {
    let script = "fn on_start(game) {
        let text = ``;
        text.pad(2, `x`);
        for doubling in 0..14 { text += text; }
        let map = #{};
        let keys = if game.level == 1 { 1450 } else { 4000 };
        for key in 0..keys { map[`${key}` + text + `.`] = 0; }
    }";
    let folder = TempFolder::with(&[("large.rhai", script)]);
    for (level, status) in [(1, "playing"), (2, "error")] {
        let sim = format!("sim --script large.rhai --games 8 --pieces 1 --level {level} --json");
        let alone = folder.run_line(&format!("{sim} --threads 1")).stdout;
        assert_eq!(
            alone.matches(&format!("\"status\":\"{status}\"")).count(),
            8,
            "{alone}"
        );
        assert_eq!(alone.contains("more memory"), status == "error");
        assert_eq!(folder.run_line(&format!("{sim} --threads 4")).stdout, alone);
    }
}

#[test]
fn edits_among_a_scenarios_steps_are_checked_before_any_is_played() {
    for (step, cause) in [
        ("paint T", "is not a step"),
        ("paint TT 1,1", "is not a step"),
        ("erase 1;1", "is not a step"),
        ("gravity", "is not a step"),
        ("paint X 1,1", "unknown cell `X`"),
        ("erase 10,0", "off a board of 10 x 40"),
        ("queue TIX", "unknown piece `X`"),
        ("queue [TI]", "more than one piece"),
        ("queue T:II", "has 4 cells, not 2"),
    ] {
        let text = format!("ruleset = 'guideline'\nsteps = [\n'{step}']");
        let report = tetris::Scenario::from_toml("s", &text).and_then(|it| it.report());
        let error = report.unwrap_err().to_string();
        assert!(error.contains(cause) && error.contains("s:3:"), "{error}");
    }
}

#[test]
fn a_scenario_edits_the_position_and_turns_gravity_off() {
    let text = r#"
        ruleset = "guideline"
        set = { "timing.gravity" = "20G" }
        gravity = false
        queue = "O:T..I O"
        steps = [
            "wait 600", { expect = { pieces = 0, piece.letters = "TOOI" } },
            "PAINT  t 0,0 1,0 2,0", "Erase 1,0", "queue [s](i)z",
            { expect = { board = "T.T.......", hold = "S", piece.name = "I" } },
            "queue []", "Gravity ON", "wait 31",
        ]
        expect = { board = "T.TIIII...", hold = false, piece.name = "Z" }
    "#;
    tetris::Scenario::from_toml("s", text)
        .unwrap()
        .report()
        .unwrap();
}

//! Scripts that decide turns and make pieces, in whole games. Single turns are in
//! `tests/scenarios/scripts/`.

use tetris::{Button, Game, Happening, Playback, Recipe, Replay, Status};

use crate::support::{TempFolder, tap, tap_randomly};

fn start_with_script(script: &str) -> Game {
    let scripts = format!("scripts = [{{ name = 'a', text = '''{script}''' }}]");
    Game::new(
        &Recipe::built_in("guideline").set(scripts).load().unwrap(),
        1,
    )
    .unwrap()
}

#[test]
fn choosing_kicks_can_change_nothing() {
    for (body, cause) in [
        ("game.score = 1;", "`choose_kicks` can change nothing"),
        ("game.random(2);", "draws no random numbers"),
        ("this.turns = 1;", "not even `this`"),
        ("[1, 0]", "a list of offsets"),
    ] {
        let mut game = start_with_script(&format!(
            "fn choose_kicks(game, piece, turn, kicks) {{ {body} }}"
        ));
        tap(&mut game, Button::Cw);
        let error = game.error().expect(body).to_string();
        assert!(error.contains(cause), "{error}");
        assert_eq!((game.status(), game.score()), (Status::Error, 0));
    }
}

#[test]
fn a_script_that_returns_the_tables_kicks_changes_no_game() {
    const SCRIPT: &str =
        "scripts = [{ name = 'a', text = 'fn choose_kicks(g, p, t, kicks) { kicks }' }]";
    let is_refused_kick =
        |event: &tetris::Event| matches!(event.what, Happening::KickRefused { .. });
    for system in ["srs", "ars-ti", "asc"] {
        let plain = Recipe::built_in("guideline")
            .with(system)
            .set("board.width=5");
        for seed in 0..10 {
            let [without, with] = [plain.clone(), plain.clone().set(SCRIPT)].map(|recipe| {
                let mut game = Game::new(&recipe.load().unwrap(), seed).unwrap();
                let mut events = tap_randomly(&mut game, seed, 100);
                events.retain(|event| !is_refused_kick(event));
                events
            });
            assert_eq!(without, with, "{system}, seed {seed}");
        }
    }
}

/// Deals a shape of its own for each piece: the bits of the piece's number, in two rows.
const NUMBERED_SHAPES: &str = r#"
    fn on_start(game) { this.dealt = 0; }
    fn next_piece(game, name) {
        this.dealt += 1;
        let rows = [[], []];
        for bit in 0..10 { rows[bit / 5].push((this.dealt >> bit) & 1); }
        #{ name: name, shape: rows }
    }
    fn on_lock(game, piece) { game.board = ""; }
"#;

#[test]
fn shapes_that_are_no_longer_used_make_room_for_more() {
    let mut game = start_with_script(NUMBERED_SHAPES);
    tap(&mut game, Button::Hold);
    for number in 2..600_u32 {
        let cells = game.view().piece.unwrap().tiles.len();
        assert_eq!(cells, number.count_ones() as usize, "piece {number}");
        tap(&mut game, Button::HardDrop);
    }
    assert_eq!(game.view().hold.unwrap().tiles.len(), 1);
}

#[test]
fn too_many_shapes_at_once_is_an_error() {
    let game = start_with_script(&format!(
        "{NUMBERED_SHAPES} fn on_spawn(game, piece) {{ for n in 0..300 {{ game.hold = this.deal(game); }} }}
         fn deal(game) {{ this.next_piece(game, `T`) }}"
    ));
    assert!(game.error().unwrap().message().contains("limit of 256"));
}

/// Plays one game with `tetris sim`, checks that its replay verifies, and returns its result.
fn simulate(script: &str, flags: &str) -> serde_json::Value {
    let folder = TempFolder::with(&[("mode.rhai", script)]);
    let line = format!("sim --script mode.rhai --games 1 --pieces 60 --json --replays . {flags}");
    let result = folder.run_line(&line).json_lines().remove(0);
    let mut playback = Playback::new(Replay::load(folder.path("0.replay")).unwrap()).unwrap();
    assert_eq!(playback.first_difference(), None);
    result
}

#[test]
fn the_bot_plans_again_when_a_script_kicks_elsewhere_and_an_outside_bot_is_refused() {
    let script = "fn choose_kicks(game, piece, turn, kicks) { [[1, 0], [-1, 0]] + kicks }";
    let result = simulate(script, "");
    assert_eq!(result["pieces"], 60);
    assert!(result["lines"].as_i64() >= Some(18), "{result}");

    let refused =
        TempFolder::with(&[("mode.rhai", script)]).run_line("sim --script mode.rhai --tbp none");
    assert!(
        refused.stderr.contains("a script chooses the kicks"),
        "{}",
        refused.stderr
    );
}

#[test]
fn the_bot_plays_enlarged_pieces() {
    let script = "fn next_piece(game, name) { #{ name: name, scale: 2 } }";
    let result = simulate(script, "--set board.width=20 --set board.height=40");
    assert_eq!(result["pieces"], 60);
    assert!(result["lines"].as_i64() >= Some(20), "{result}");
}

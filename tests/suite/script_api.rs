//! Calls every function in the script reference, from every hook, with extreme arguments.

use tetris::{Game, Playback, Recipe, Replay, Status};

use crate::support::{Dice, TempFolder, tap_randomly};

const MANUAL: &str = include_str!("../../docs/scripts.md");

// The Rhai expressions that arguments are drawn from, by type.
const INTS: &[&str] = &[
    "0",
    "1",
    "2",
    "3",
    "-1",
    "5",
    "19",
    "63",
    "64",
    "127",
    "128",
    "-1000",
    "2147483648",
    "-2147483649",
    "9223372036854775807",
    "(-9223372036854775807 - 1)",
    "game.width - 1",
    "game.height",
];
const STRINGS: &[&str] = &[
    r#""""#,
    r#""T""#,
    r#""R""#,
    r#""cw""#,
    r#""garbage""#,
    r#""linked""#,
    r#""cells""#,
    r#""red""#,
    r#""left""#,
    r#""previews""#,
    r#""20G""#,
    r#""0s""#,
    r#""999999min""#,
    r#""田\n\x00""#,
    r#""timing.gravity""#,
    r#""timing.entry_delay""#,
    r#""queue.previews""#,
    r#""queue.pieces""#,
    r#""spawn.raise""#,
    r#""goal.lines""#,
    r#""goal""#,
    r#""a.b.c""#,
    r#""top_out.block_out""#,
    r#""scoring.clears""#,
    r#""scoring.combo""#,
    "game.board",
    "solid(game)",
];
const ARRAYS: &[&str] = &[
    "[]",
    "[[]]",
    "[[0, 0], [0, 0]]",
    "[[-1, 9223372036854775807]]",
    r#"["I", "O"]"#,
    "[(), (), 'T', #{ fixed: true }]",
    "[999999999999]",
    "game.cells",
    "game.piece?.cells ?? []",
];
const OTHERS: &[&str] = &[
    "()",
    "true",
    "false",
    "'#'",
    "#{}",
    r#"#{ tag: "garbage", fixed: true }"#,
    r#"#{ name: "O", cells: "TTTT" }"#,
    r#"#{ color: "red", text: 7, opacity: 50 }"#,
    "game",
    "game.piece",
    "|x| x",
    "0..3",
];

/// A random Rhai expression of a type that the reference names. For any other type name, it may be
/// of any type.
fn random_value(dice: &mut Dice, type_name: &str) -> &'static str {
    let values = match type_name.trim() {
        "int" => INTS,
        "string" => STRINGS,
        "array" => ARRAYS,
        "bool" => &["true", "true", "false"],
        _ => dice.pick(&[INTS, STRINGS, ARRAYS, OTHERS]),
    };
    dice.pick(values)
}

/// A call of one of these methods, or a write to one of these properties, with random values. Its
/// failure is caught, so that the game goes on.
fn random_statement(dice: &mut Dice, signatures: &[&str]) -> String {
    let signature = dice.pick(signatures);
    let code = if let Some((method, rest)) = signature.split_once('(') {
        let parameters = rest.split(')').next().unwrap().split(',');
        let arguments: Vec<_> = parameters
            .filter_map(|parameter| parameter.split(':').nth(1))
            .map(|type_name| random_value(dice, type_name))
            .collect();
        format!("{method}({})", arguments.join(", "))
    } else {
        let (property, type_name) = signature.split_once(':').unwrap();
        format!("{property} = {}", random_value(dice, type_name))
    };
    format!("try {{ {code}; }} catch {{}}\n")
}

/// A script that defines about a third of the hooks, each with six random statements.
fn random_script(dice: &mut Dice) -> String {
    let mut script =
        "fn solid(game) { let row = \"\"; row.pad(game.width, '#'); row }\n".to_owned();
    for hook in signatures_starting_with("fn ") {
        let is_defined = dice.pick(&[true, false, false]);
        if !is_defined {
            continue;
        }
        let signatures = signatures_usable_in(hook);
        let body: String = (0..6)
            .map(|_| random_statement(dice, &signatures))
            .collect();
        let return_value = if hook.contains("rescue") { "true" } else { "" };
        script += &format!("{hook} {{\n{body}{return_value}}}\n");
    }
    script
}

/// The methods and properties of the objects that a hook is given.
fn signatures_usable_in(hook: &str) -> Vec<&'static str> {
    let words: Vec<_> = hook.split(['(', ')', ',', ' ']).collect();
    let mut signatures = Vec::new();
    for object in ["game", "hud", "piece", "clear"] {
        if words.contains(&object) {
            signatures.extend(signatures_starting_with(&format!("{object}.")));
        }
    }
    // These would end nearly every game at once.
    signatures.retain(|signature| {
        !signature.starts_with("game.win") && !signature.starts_with("game.lose")
    });
    signatures
}

/// The signatures with this prefix, from the first column of the reference's tables.
fn signatures_starting_with(prefix: &str) -> Vec<&'static str> {
    MANUAL
        .lines()
        .filter_map(|line| line.strip_prefix("| `")?.split('`').next())
        .filter(|signature| signature.starts_with(prefix))
        .collect()
}

/// Set `SCRIPT_GAMES` to play another number of games.
#[test]
fn no_argument_panics_the_engine_or_leaves_the_piece_in_the_stack() {
    let games = std::env::var("SCRIPT_GAMES").map_or(120, |games| games.parse().unwrap());
    let mut survivors = 0;
    for seed in 0..games {
        let mut dice = Dice::new(seed);
        let script = random_script(&mut dice);
        let board = dice.pick(&[
            "",
            "",
            "width = 4\nheight = 4\nhidden = 0",
            "width = 64\nheight = 6",
        ]);
        let clear_delay = dice.pick(&[0, 3]);
        let rules = format!(
            "extends = 'guideline'\nscripts = [{{ name = 'wild', text = '''{script}''' }}]\n\
             timing.clear_delay = {clear_delay}\n[board]\n{board}"
        );
        let mut game = Game::new(&Recipe::from_toml("wild", &rules).load().unwrap(), seed).unwrap();
        for round in 0..8 {
            tap_randomly(&mut game, seed + round, 5);
            let view = game.view();
            let mut tiles = view.piece.iter().flat_map(|piece| &piece.tiles);
            let overlaps = tiles.any(|a| view.stack.iter().any(|b| (a.x, a.y) == (b.x, b.y)));
            let may_overlap =
                view.status != Status::Playing || script.contains("top_out.block_out");
            assert!(!overlaps || may_overlap, "seed {seed}:\n{script}");
        }
        let error = game.error().map_or("", |error| error.message());
        assert!(!error.contains("panic"), "seed {seed}:\n{script}");
        if error.is_empty() {
            survivors += 1;
        }
    }
    assert!(
        survivors > games / 2,
        "only {survivors} games ran to their end"
    );
}

/// Starts a game of Guideline with one script.
fn start_with(script: &str) -> Result<Game, tetris::Error> {
    let scripts = format!("scripts = [{{ name = 'mode.rhai', text = '''{script}''' }}]");
    Game::new(&Recipe::built_in("guideline").set(scripts).load()?, 0)
}

#[test]
fn a_key_that_is_reset_reads_as_its_default_except_in_the_first_revision() {
    let script = r#"fn on_start(game) {
        for key in ["queue.previews", "display.ghost", "goal.lines"] { game.set(key, false); }
        if game.get("display.ghost") || game.get("goal.lines") { throw "they should be off"; }
        let previews = game.get("queue.previews");
        game.score = if previews == false { 99 } else { previews };
    }"#;
    let game = start_with(script).unwrap();
    assert_eq!((game.status(), game.score()), (Status::Playing, 1));

    let recorded = Replay::record(&game).unwrap();
    let (header, rest) = recorded.split_once('\n').unwrap();
    let mut header: serde_json::Value = serde_json::from_str(header).unwrap();
    header["revision"] = 1.into();
    let folder = TempFolder::with(&[("old.replay", &format!("{header}\n{rest}"))]);
    let playback = Playback::new(Replay::load(folder.path("old.replay")).unwrap()).unwrap();
    assert_eq!(playback.game().score(), 99);
}

#[test]
fn the_reason_for_a_requirement_stays_whole() {
    let require = r#"game.require(false, "too tall; too thin");"#;
    let refusal = start_with(&format!("fn on_start(game) {{ {require} }}"));
    let mut game = start_with(&format!("fn on_frame(game) {{ {require} }}")).unwrap();
    game.step();
    for error in [&refusal.err().unwrap(), game.error().unwrap()] {
        assert!(error.message().ends_with(": too tall; too thin"), "{error}");
    }
}

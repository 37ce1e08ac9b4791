//! What scripts can do since the second revision, and that the first still plays as it did.

use tetris::{Button, Game, Playback, Recipe, Replay, Scenario, Setup, Status};

use crate::sandbox::{printed_lines, run_script};
use crate::support::TempFolder;

fn start_with(scripts: &[&str]) -> Game {
    let entry = |(index, text)| format!("{{ name = 's{index}', text = '''{text}''' }}");
    let entries: Vec<_> = scripts.iter().enumerate().map(entry).collect();
    let recipe = Recipe::built_in("guideline").set(format!("scripts=[{}]", entries.join(", ")));
    Game::start(&recipe.load().unwrap(), &Setup::new(0).queue("TO")).unwrap()
}

/// Starts a game afresh by the first revision, drops one piece, and returns the status and score.
fn in_first_revision(game: &Game) -> (Status, i64) {
    let recorded = Replay::record(game).unwrap();
    let (header, rest) = recorded.split_once('\n').unwrap();
    let mut header: serde_json::Value = serde_json::from_str(header).unwrap();
    header["revision"] = 1.into();
    let folder = TempFolder::with(&[("old.replay", &format!("{header}\n{rest}"))]);
    let playback = Playback::new(Replay::load(folder.path("old.replay")).unwrap()).unwrap();
    let mut game = start_with(&[]);
    game.restore(&playback.game().snapshot());
    game.press(Button::HardDrop);
    (game.status(), game.score())
}

#[test]
fn true_lets_a_press_through_unless_an_earlier_script_has_swallowed_it() {
    let only_drops = r#"fn filter_input(game, button) { button == "hard_drop" }"#;
    let mut game = start_with(&[only_drops]);
    assert_eq!(in_first_revision(&game).0, Status::Error);
    game.press(Button::Left);
    game.press(Button::HardDrop);
    assert_eq!(game.view().stack[0].x, 3);

    let mut game = start_with(&[
        "fn filter_input(game, button) { false }",
        "fn filter_input(game, button) { true }",
    ]);
    game.press(Button::HardDrop);
    assert_eq!((game.status(), game.view().pieces), (Status::Playing, 0));
}

#[test]
fn a_map_may_lack_the_key_before_a_coalesce() {
    let script = r#"
        const WORTH = #{ T: 5, more: #{ I: 7 } };
        const FALLBACK = WORTH.Z ?? 1;
        fn on_spawn(game, piece) {
            if game.pieces > 0 { return; }
            this.list = [3, ()];
            let name = "S";
            print([WORTH["T"] ?? 0, WORTH[name] ?? WORTH.more.I ?? 0, FALLBACK]);
            print(`é ${this.unset ?? "-"} ${WORTH[WORTH.key ?? "T"] ?? 0} ${this["list"][1] ?? 4}`);
            print([game.hold ?? "none", piece.kick ?? 0, game.cell(0, 0)?.tag ?? "empty"]);
            print([this.list[-2] ?? 0, name[0] ?? '-', game.hold?["a"] ?? 2, [1] ?? 0, "a.b ?? c"]);
        }"#;
    assert_eq!(
        printed_lines(script),
        [
            "[5, 7, 1]",
            "é - 5 4",
            r#"["none", 0, "empty"]"#,
            r#"[3, 'S', 2, [1], "a.b ?? c"]"#
        ]
    );
    let game = start_with(&["fn on_start(game) { game.score = this.best ?? 8; }"]);
    assert_eq!(game.score(), 8);
    assert_eq!(in_first_revision(&game), (Status::Error, 0));
}

#[test]
fn other_mistakes_around_a_coalesce_still_fail_at_their_own_column() {
    for (body, cause, word) in [
        ("this.a ?? this[`b`] ?? this.cc;", "no property `cc`", "cc"),
        ("this.outer.inner ?? 0;", "no property `outer`", "outer"),
        ("game.scor ?? 0;", "`game` has no property `scor`", "scor"),
        ("let one = [1]; one[5] ?? 0;", "out of bounds", "[5]"),
    ] {
        let script = format!("fn on_start(game) {{ {body} }}");
        let error = run_script(&script, "").stderr;
        let place = format!("mode.rhai:1:{}\n", script.find(word).unwrap() + 1);
        assert!(error.contains(cause) && error.contains(&place), "{error}");
    }
}

#[test]
fn objects_print_their_properties() {
    let script = r#"
        fn on_start(game) { game.queue = ["O"]; game.set_cell(0, 0, #{ tag: "ore", color: "red" }); }
        fn on_lock(game, piece) {
            print(piece);
            print(`${game.cell(0, 0)}`);
            print(#{ rows: 0..2, found: [game.cell(0, 0)] });
            print("" + game);
        }
        fn score_clear(game, clear, points) { debug(clear); }"#;
    let cell = r##"cell #{"letter": "#", "color": "#ff0000", "tag": "ore", "fixed": false, "##;
    let starts = [
        r#"piece #{"name": "O", "state": "0", "x": 4, "y": 0, "#,
        cell,
        &format!(r#"#{{"found": [{cell}"#),
        r#"game #{"frame": 0, "score": "#,
        r#"clear #{"lines": 0, "rows": [], "#,
    ];
    let lines = printed_lines(script);
    assert_eq!(lines.len(), starts.len());
    for (line, start) in lines.iter().zip(starts) {
        assert!(line.starts_with(start), "{line}");
    }
    assert!(lines[2].ends_with(r#"}], "rows": 0..2}"#), "{}", lines[2]);

    let thrown = run_script("fn on_lock(game, piece) { throw [piece]; }", "").stderr;
    assert!(thrown.contains("it threw [an object]"), "{thrown}");
    let game = start_with(&["fn on_lock(game, piece) { game.score = `${piece}`.len(); }"]);
    assert_eq!(in_first_revision(&game).1, "Piece".len() as i64);
}

#[test]
fn a_script_may_write_a_grid_as_other_tools_do() {
    for call in [
        r#"game.board = "XX________""#,
        r#"game.insert_row(0, "GG........")"#,
    ] {
        let mut game = start_with(&[&format!("fn on_start(game) {{ {call}; }}")]);
        assert_eq!(game.view().stack.len(), 2);
        assert_eq!(in_first_revision(&game).0, Status::Error);
    }
}

#[test]
fn assigning_the_board_keeps_its_tags_only_if_the_grid_is_the_same() {
    let script = r##"fn on_start(game) {
        game.add_garbage(1, 0);
        game.board = game.board;
        print(game.tagged("garbage").len());
        game.board = "#.........\n" + game.board;
        print(game.tagged("garbage").len());
    }"##;
    assert_eq!(printed_lines(script), ["9", "0"]);
}

#[test]
fn a_report_hides_a_transparent_cell_but_keeps_the_letter_of_a_tinted_one() {
    let scenario = r##"
        ruleset = "guideline"
        scripts = [{ name = "glass", text = """fn on_start(game) {
            game.set_cell(0, 0, #{ letter: "T", color: "transparent" });
            game.set_cell(1, 0, #{ letter: "T", color: "#ff000080" });
        }""" }]"##;
    let report = Scenario::from_toml("glass", scenario)
        .unwrap()
        .report()
        .unwrap();
    assert!(report.contains("|?T........|"), "{report}");
}

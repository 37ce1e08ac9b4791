//! Loading rulesets: layers, the search for names, limits, and text encodings.

use serde_json::{Value, json};
use tetris::{Button, Game, Input, Recipe, Ruleset, Setup};

use crate::support::{TempFolder, list_folder, project_root, read_project_file};

/// Runs a scenario among some files, and returns its result.
fn run_scenario(files: &[(&str, &str)], scenario: &str) -> Value {
    let folder = TempFolder::with(files);
    folder.write("test.toml", scenario);
    folder
        .run(&["run", "test.toml", "--json"])
        .json_lines()
        .remove(0)
}

/// Asserts that `tetris show` refuses a ruleset among some files, and returns its error.
fn load_error(files: &[(&str, &str)], ruleset: &str) -> String {
    let output = TempFolder::with(files).run(&["show", ruleset]);
    assert_eq!(
        (output.status, &*output.stdout),
        (2, ""),
        "{}",
        output.stderr
    );
    output.stderr
}

/// The rules that a recipe gives once its layers are merged.
fn resolve(recipe: Recipe) -> toml::Table {
    recipe.load().unwrap().to_toml().parse().unwrap()
}

#[test]
fn the_four_ways_of_writing_a_shape_agree() {
    // The cells of a T of this shape after each of four turns.
    let states = |shape: &str| {
        let recipe = Recipe::built_in("guideline").set(format!("pieces.T.shape={shape}"));
        let mut game = Game::start(&recipe.load().unwrap(), &Setup::new(0).queue("T")).unwrap();
        let mut states: Vec<Vec<_>> = Vec::new();
        for _ in 0..4 {
            game.input(Input::Act(Button::Cw));
            let piece = game.view().piece.unwrap();
            states.push(piece.tiles.iter().map(|tile| (tile.x, tile.y)).collect());
        }
        states
    };
    let grid = states(r#"".#.\n###\n...""#);
    assert_eq!(grid[0], [(4, 18), (4, 19), (4, 20), (5, 19)]);
    for shape in [
        r#""  .t.\n\n  T T T  ""#,
        "[[0,1,0],[1,1,1],[0,0,0]]",
        r#"[".#.\n###\n...", [[0,1,0],[0,1,1],[0,1,0]], "...\n###\n.#.", ".#.\n##.\n.#."]"#,
        "{ cells = [[0,0],[1,0],[2,0],[1,1]], pivot = [1,0] }",
    ] {
        assert_eq!(states(shape), grid, "{shape}");
    }
}

#[test]
fn layers_apply_in_order() {
    let files = [
        (
            "base.toml",
            "extends = 'guideline'\nlevels.start = 2\nscoring.soft_drop = 2\n\
             queue.previews = 2\nboard.width = 8",
        ),
        (
            "game.toml",
            "extends = ['base']\nscoring.soft_drop = 3\nqueue.previews = 3\nboard.width = 7",
        ),
        ("mode.toml", "queue.previews = 4\nboard.width = 6"),
    ];
    let scenario = "ruleset = 'game'\nmode = 'mode'\nset = { 'board.width' = 4 }\n\
                    queue = 'I'\nsteps = ['soft_drop']";
    let result = run_scenario(&files, scenario);
    assert_eq!(result["level"], 2);
    assert_eq!(result["score"], 3);
    assert_eq!(result["queue"].as_array().unwrap().len(), 4);
    assert_eq!(result["piece"]["cells"][0], json!([0, 18]));
}

#[test]
fn goals_shapes_and_kick_tables_replace_whole_and_false_removes() {
    let sprint_with = |assignment| Recipe::built_in("simple").mode("sprint").set(assignment);

    let rules = resolve(sprint_with("goal.score=5"));
    assert_eq!(rules["goal"].to_string(), "{ score = 5 }");
    let rules = resolve(sprint_with("goal.score=5").set("goal.time=9"));
    assert_eq!(rules["goal"].to_string(), "{ score = 5, time = 9 }");
    let rules = resolve(sprint_with("goal=false"));
    assert!(!rules.contains_key("goal"));

    let rules = resolve(sprint_with("kicks.simple.cw=[]"));
    assert_eq!(rules["kicks"]["simple"].to_string(), "{ cw = [] }");
    let error = sprint_with("pieces.T.shape={ cells = [[0, 0]] }")
        .load()
        .unwrap_err();
    assert!(error.message().contains("pivot"));

    let rules = resolve(sprint_with("hold.enabled=false"));
    assert_eq!(rules["hold"]["enabled"], false.into());
    let rules = resolve(sprint_with("pieces.T=false"));
    assert_eq!(rules["pieces"].as_table().unwrap().len(), 6);
    let error = sprint_with("timing.gravty=false").load().unwrap_err();
    assert_eq!(error.message(), "unknown key `gravty`");
}

#[test]
fn two_variants_of_one_game_combine() {
    let both = resolve(Recipe::from_toml("both", "extends = ['big', 'srs-plus']"));
    assert_eq!(both["board"]["width"], 5.into());
    assert_eq!(both["rotation"]["half_turn"], true.into());
}

#[test]
fn every_part_goes_on_every_tetromino_game() {
    for path in list_folder(&project_root().join("rulesets/parts")) {
        let part = path.file_name().unwrap().display();
        for ruleset in ["guideline", "simple", "nes", "tgm"] {
            let text = format!("extends = ['{ruleset}', 'parts/{part}']");
            let rules = Recipe::from_toml("two-lines", &text).load().unwrap();
            let mut game = Game::new(&rules, 1).unwrap();
            for _ in 0..1400 {
                game.step();
            }
            assert!(game.pieces() > 0 && game.error().is_none(), "{text}");
        }
    }
}

#[test]
fn scripts_accumulate_each_once_and_can_be_dropped() {
    // Each script appends a digit to the score, which so lists the scripts that ran, in order.
    let appending =
        |digit: u32| format!("fn on_start(game) {{ game.score = game.score * 10 + {digit}; }}");
    let files = [
        ("a.rhai", &*appending(1)),
        ("b.rhai", &appending(2)),
        ("c.rhai", &appending(3)),
        ("base.toml", "extends = 'simple'\nscripts = ['a', 'b.rhai']"),
        ("more.toml", "extends = 'base'\nscripts = ['c', './a.rhai']"),
        ("less.toml", "extends = 'more'\ndrop_scripts = 'b'"),
    ];
    assert_eq!(
        run_scenario(&files, "ruleset = 'more'\nscripts = ['b']")["score"],
        123
    );
    assert_eq!(run_scenario(&files, "ruleset = 'less'")["score"], 13);
}

#[test]
fn a_name_resolves_beside_its_file_then_in_the_users_folder_then_among_the_built_ins() {
    let folder = TempFolder::with(&[
        (
            "home/rulesets/guideline.toml",
            "extends = 'guideline'\nboard.width = 7",
        ),
        ("near/guideline.toml", "extends = 'simple'\nboard.width = 6"),
        ("near/game.toml", "extends = 'guideline'"),
        ("test.toml", "ruleset = 'guideline'\nboard = '#.........'"),
    ]);
    let width = |name| {
        let rules: toml::Table = folder.run(&["show", name]).stdout.parse().unwrap();
        rules["board"]["width"].clone()
    };
    assert_eq!(width("near/game"), 6.into());
    assert_eq!(
        width("guideline.toml"),
        7.into(),
        "a file never resolves to itself"
    );
    assert_eq!(width("srs-plus"), 10.into(), "built-ins see only built-ins");
    assert_eq!(
        folder.run(&["run", "test.toml"]).status,
        0,
        "scenarios skip the user's folder"
    );
}

#[test]
fn a_name_is_shown_and_never_inherited() {
    let name_and_about = |text| {
        let rules = Recipe::from_toml("我的.toml", text).load().unwrap();
        (rules.name().to_owned(), rules.about().to_owned())
    };
    assert_eq!(
        name_and_about("extends = 'simple'"),
        ("我的".into(), String::new())
    );
    assert_eq!(
        name_and_about("extends = 'simple'\nname = \"A\\u001b[2J\"\nabout = 'B'"),
        ("A\\u{1b}[2J".into(), "B".into())
    );
}

#[test]
fn an_error_points_into_the_file_that_holds_it_through_any_depth() {
    let files = [
        ("a.toml", "extends = 'b'\ntiming.lock_delay = 5"),
        ("b.toml", "extends = 'c'\n[pieces.T]\ncolor = 'red'"),
        (
            "c.toml",
            "extends = 'guideline'\n\n[pieces.T]\n  kicks = 'nope'",
        ),
    ];
    assert!(load_error(&files, "a").contains("c.toml:4:11"));
}

#[test]
fn every_built_in_resolves_to_toml_that_loads_by_itself() {
    for entry in TempFolder::empty().run(&["list", "--json"]).json_lines() {
        if entry["kind"] != "ruleset" {
            continue;
        }
        let id = entry["id"].as_str().unwrap();
        let text = Ruleset::built_in(id).unwrap().to_toml();
        let reloaded = Recipe::from_toml("shown", &text).load().unwrap();
        assert_eq!(reloaded.to_toml(), text);
    }
}

#[test]
fn a_file_from_a_windows_editor_gives_the_clean_result() {
    let clean = read_project_file("rulesets/parts/srs.toml");
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let utf16: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = TempFolder::empty();
    folder.write("clean/规则 一.toml", clean);
    folder.write("bom/规则 一.toml", windows);
    folder.write("wide/规则 一.toml", utf16);
    let show = |subfolder: &str| {
        folder
            .run(&["show", &format!("{subfolder}/规则 一")])
            .stdout
    };
    let expected = show("clean");
    assert!(expected.contains("规则 一"));
    assert_eq!(show("bom"), expected);
    assert_eq!(show("wide"), expected);

    // The name is in GBK.
    folder.write(
        "legacy.toml",
        b"extends = 'simple'\nname = '\xb7\xbd\xbf\xe9'",
    );
    let error = folder.run(&["show", "legacy"]).stderr;
    assert!(
        error.contains("not UTF-8") && error.contains("legacy.toml:2:"),
        "{error}"
    );
}

/// Asserts that `toml_for(limit)` loads on top of guideline, and that `toml_for(limit + 1)` is
/// refused with an error that gives the limit.
#[track_caller]
fn assert_limit(limit: usize, toml_for: impl Fn(usize) -> String) {
    let ruleset_for = |n| format!("extends = 'guideline'\n{}", toml_for(n));
    let folder = TempFolder::with(&[("a.toml", &ruleset_for(limit))]);
    assert_eq!(folder.run(&["show", "a"]).status, 0, "{limit}");
    let error = load_error(&[("a.toml", &ruleset_for(limit + 1))], "a");
    assert!(
        error.contains("limit") && error.contains(&format!(" {limit}")),
        "{error}"
    );
}

#[test]
fn each_limit_is_allowed_and_one_more_is_refused_by_name() {
    assert_limit(64, |width| format!("board.width = {width}"));
    // Guideline has 20 visible rows and 7 pieces of its own.
    assert_limit(128, |rows| format!("board.hidden = {}", rows - 20));
    assert_limit(256, |pieces| {
        (7..pieces)
            .map(|n| format!("pieces.p{n}.shape = '#'\n"))
            .collect()
    });
    assert_limit(256, |cell_types| {
        let letters = ('一'..).take(cell_types);
        letters
            .map(|letter| format!("cells.'{letter}' = {{}}\n"))
            .collect()
    });
    assert_limit(10, |span| {
        format!("pieces.I.shape = '{}'", "#".repeat(span))
    });
    assert_limit(64, |kicks| {
        format!("kicks.srs.any = [{}]", "[0, 0],".repeat(kicks))
    });
    assert_limit(1, |mebibytes| {
        format!("#{}", " ".repeat((mebibytes << 20) - 100))
    });
}

#[test]
fn extends_goes_sixteen_deep() {
    let folder = TempFolder::with(&[("0.toml", "pieces.I.shape = '#'")]);
    for n in 1..=17 {
        folder.write(&format!("{n}.toml"), format!("extends = '{}'", n - 1));
    }
    assert_eq!(folder.run(&["show", "16"]).status, 0);
    assert!(folder.run(&["show", "17"]).stderr.contains("limit of 16"));
}

#[test]
fn nesting_that_would_overflow_the_stack_is_refused() {
    let level = format!("{{ {} = ", ["a"; 70].join("."));
    let text = format!("x = {}1{}", level.repeat(70), " }".repeat(70));
    let error = Recipe::from_toml("deep", &text).load().unwrap_err();
    assert!(error.message().contains("limit of 16"));
}

#[test]
fn guideline_gravity_follows_its_formula_and_never_slows() {
    let rules = Recipe::built_in("guideline")
        .set("board={ height = 120, hidden = 4 }")
        .load()
        .unwrap();
    for level in (1..=20).chain([100, 1000]) {
        // The speed stops rising at level 19, where it reaches 20 rows a frame.
        let speed_ups = level.min(19) - 1;
        let seconds_per_row = (0.8 - 0.007 * f64::from(speed_ups)).powi(speed_ups as i32);
        let rows_per_frame = (1.0 / seconds_per_row / 60.0).min(20.0);
        let frames = (100.5 / rows_per_frame) as u32;
        let mut game = Game::start(&rules, &Setup::new(0).level(level).queue("I")).unwrap();
        for _ in 0..frames {
            game.step();
        }
        let fallen = 119 - game.view().piece.unwrap().tiles[0].y;
        let expected = (f64::from(frames) * rows_per_frame) as i32;
        assert_eq!(fallen, expected, "level {level}");
    }
}

#[test]
fn a_queue_is_read_in_any_spelling_up_to_its_limit() {
    let rules = Recipe::built_in("guideline")
        .set("pieces.长条.shape='#####'")
        .load()
        .unwrap();
    let start = |queue: &str| Game::start(&rules, &Setup::new(0).queue(queue));
    let view = start("i, 长条  tS,Z").unwrap().view();
    let names: Vec<_> = view
        .queue
        .iter()
        .map(|piece| piece.name.to_string())
        .collect();
    assert_eq!(names[..4], ["长条", "T", "S", "Z"]);
    assert!(start(&"I".repeat(100_000)).is_ok());
    let error = start(&"I".repeat(100_001)).err().unwrap();
    assert!(error.message().contains("limit of 100000"));
}

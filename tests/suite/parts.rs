//! `--with`: parts as layers, and rotation systems in place of a game's own.

use tetris::Recipe;
use toml::{Table, Value};

use crate::support::TempFolder;

fn resolve(recipe: Recipe) -> Table {
    recipe.load().unwrap().to_toml().parse().unwrap()
}

/// The value at a dotted key.
fn get<'a>(rules: &'a Table, key: &str) -> Option<&'a Value> {
    let mut path = key.split('.');
    let first = rules.get(path.next()?)?;
    path.try_fold(first, |value, key| value.get(key))
}

fn script_names(rules: &Table) -> Vec<&str> {
    let scripts = rules.get("scripts").and_then(Value::as_array);
    let scripts = scripts.into_iter().flatten();
    scripts
        .filter_map(|script| script["name"].as_str())
        .collect()
}

fn piece_names(rules: &Table) -> Vec<&String> {
    rules["pieces"].as_table().unwrap().keys().collect()
}

/// The ids of the built-in parts of one kind.
fn listed_parts(kind: &str) -> Vec<String> {
    let lines = TempFolder::empty()
        .run_line("list --parts --json")
        .json_lines();
    let of_kind = lines.iter().filter(|line| line["kind"] == kind);
    of_kind
        .map(|line| line["id"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn every_shipped_part_is_a_rotation_system_but_the_piece_sets() {
    assert_eq!(listed_parts("part"), ["pentominoes", "trominoes"]);
    assert!(listed_parts("rotation").contains(&"ars-ti".to_owned()));
}

#[test]
fn a_rotation_system_turns_the_same_on_every_game_which_keeps_its_colours() {
    for system in listed_parts("rotation") {
        let alone = resolve(Recipe::built_in(format!("parts/{system}")));
        for ruleset in ["simple", "srs-plus", "nes", "ti", "big"] {
            let game = resolve(Recipe::built_in(ruleset));
            let both = resolve(Recipe::built_in(ruleset).with(&system));
            let assert_from = |source: &Table, key: &str| {
                assert_eq!(
                    get(&both, key),
                    get(source, key),
                    "{key}: {ruleset} with {system}"
                );
            };
            assert_eq!(piece_names(&both), piece_names(&game));
            for piece in piece_names(&game) {
                assert_from(&game, &format!("pieces.{piece}.color"));
                assert_from(&alone, &format!("pieces.{piece}.shape"));
                assert_from(&alone, &format!("pieces.{piece}.kicks"));
            }
            for table in alone
                .get("kicks")
                .and_then(Value::as_table)
                .into_iter()
                .flatten()
            {
                assert_from(&alone, &format!("kicks.{}", table.0));
            }
            assert_from(&alone, "rotation");
            assert_from(&game, "queue");
            assert_from(&game, "timing.gravity");
        }
    }
}

#[test]
fn a_systems_script_and_spawn_go_with_it_and_the_games_own_stay() {
    let ti = resolve(Recipe::built_in("ti").with("srs"));
    assert_eq!(script_names(&ti)[0], "tgm.rhai");
    assert!(!script_names(&ti).contains(&"ars-ti.rhai"));
    assert_eq!(get(&ti, "spawn.row"), Some(&"above".into()));
    assert_eq!(get(&ti, "kicks.ars-ti-i"), None);

    let once = Recipe::built_in("srs-plus").with("ars-ti");
    let plus = resolve(once.clone());
    assert_eq!(script_names(&plus), ["ars-ti.rhai"]);
    assert_eq!(get(&plus, "spawn.raise"), Some(&1.into()));

    let twice = resolve(once.with("srs"));
    assert_eq!(twice["name"].as_str(), Some("SRS+ / ARS-TI / SRS"));
    assert!(script_names(&twice).is_empty());
    assert_eq!(get(&twice, "spawn.drop"), Some(&0.into()));
}

#[test]
fn pieces_are_matched_by_their_cells_and_others_are_left_alone() {
    let game = r###"
        [pieces]
        bar = { shape = "#\n#\n#\n#", spawn = [0, 30], color = "teal" }
        L = { shape = "#..\n###", kicks = "old" }
        dot = { shape = "#", spawn = [1, 30], kicks = "own" }
        gap = { shape = "##.##" }
        [kicks]
        old.any = [[0, 0], [3, 0]]
        own.any = [[0, 0], [0, 1]]
    "###;
    let rules = resolve(Recipe::from_toml("odd", game).with("ars"));
    let ars = resolve(Recipe::built_in("parts/ars"));
    assert_eq!(piece_names(&rules), ["bar", "L", "dot", "gap"]);
    assert_eq!(get(&rules, "pieces.bar.shape"), get(&ars, "pieces.I.shape"));
    assert_eq!(get(&rules, "pieces.bar.spawn"), None);
    assert_eq!(get(&rules, "pieces.bar.color"), Some(&"teal".into()));
    assert_eq!(get(&rules, "pieces.L"), get(&ars, "pieces.J"));
    assert_eq!(get(&rules, "pieces.gap.shape"), Some(&"##.##".into()));
    assert!(get(&rules, "pieces.dot.spawn").is_some() && get(&rules, "kicks.own").is_some());
    assert_eq!(get(&rules, "kicks.old"), None);

    let error = Recipe::built_in("tromino").with("srs").load().unwrap_err();
    assert!(error.message().contains("no tetrominoes"), "{error}");
}

#[test]
fn any_other_part_is_a_layer_between_the_ruleset_and_the_mode() {
    let folder = TempFolder::with(&[
        (
            "short.toml",
            "goal.lines = 3\nboard.width = 7\npieces.T.color = 'red'",
        ),
        (
            "home/rulesets/parts/wide.toml",
            "name = 'Wide'\nboard.width = 14",
        ),
    ]);
    let shown = folder.run_line("show srs-plus --mode sprint --with big --with short --with wide");
    let rules: Table = shown.stdout.parse().unwrap();
    assert_eq!(
        rules["name"].as_str(),
        Some("SRS+ / Big / short / Wide / Sprint")
    );
    assert_eq!(get(&rules, "board.width"), Some(&14.into()));
    assert_eq!(get(&rules, "goal.lines"), Some(&40.into()));
    assert_eq!(get(&rules, "pieces.T.color"), Some(&"red".into()));
    assert_eq!(get(&rules, "rotation.half_turn"), Some(&true.into()));
}

#[test]
fn a_scenario_names_parts_and_the_flag_comes_after_them() {
    let scenario = r#"
        ruleset = "guideline"
        queue = "T"
        steps = ["180"]
        [[case]]
        with = "parts/srs-plus"
        [[case]]
    "#;
    let folder = TempFolder::with(&[("half.toml", scenario)]);
    let states = |line| -> Vec<_> {
        let results = folder.run_line(line).json_lines();
        results
            .iter()
            .map(|result| result["piece"]["state"].clone())
            .collect()
    };
    assert_eq!(states("run half.toml --json"), ["2", "0"]);
    assert_eq!(states("run half.toml --json --with srs"), ["0", "0"]);
}

#[test]
fn a_mistake_in_a_part_is_shown_at_its_line() {
    let folder =
        TempFolder::with(&[("parts/mine.toml", "extends = 'ars'\npieces.S.kicks = 'srs'")]);
    for line in ["check parts", "show --with parts/mine"] {
        let output = folder.run_line(line);
        assert_eq!(output.status, 2);
        assert!(output.stderr.contains("mine.toml:2:"), "{}", output.stderr);
    }
    let misspelt = folder.run_line("show --with parts/ars-tj").stderr;
    assert!(misspelt.contains("`ars-ti`"), "{misspelt}");
}

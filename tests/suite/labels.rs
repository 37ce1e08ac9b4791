//! The words that files carry for the player: notes on params, descriptions and translations.

use tetris::{Button, Game, Recipe, Scenario};

use crate::support::{TempFolder, assert_snapshot, set_all, tap};

fn about(mode: &str, assignments: &[&str]) -> String {
    let recipe = Recipe::from_toml("test", "extends = 'guideline'").mode(mode);
    let rules = set_all(recipe, assignments).load().unwrap();
    rules.about().to_owned()
}

#[test]
fn a_description_follows_the_keys_that_it_quotes() {
    let sprint = |lines| format!("Clear {lines} lines as fast as you can");
    assert_eq!(about("sprint", &[]), sprint(40));
    assert_eq!(about("sprint", &["goal.lines=20"]), sprint(20));
    assert_eq!(about("sprint", &["goal.time=1min"]), "");
    assert_eq!(about("sprint", &["goal.lines=9", "about=40 {x}"]), "40 {x}");
    assert_eq!(
        about("ultra", &["goal.time=2min"]),
        "Score all you can in two minutes"
    );
    assert_eq!(
        about("ultra", &["goal.time=90s"]),
        "Score all you can in 90s"
    );
    assert!(about("tsd", &["params.tsd.doubles=5"]).starts_with("Make 5 T-spin"));
    assert!(about("zen", &["goal=false"]).starts_with("No hurry, no loss and no end"));
}

#[test]
fn only_whole_words_are_replaced_and_braces_are_left_alone() {
    let text = "extends = 'guideline'\nabout = '{goal.lines}: 140, 40 or 9'\n\
                goal = { lines = 40, score = 9 }\n\
                menu.follows = { 40 = 'goal.lines', 9 = 'goal.score' }";
    let recipe = Recipe::from_toml("test", text);
    let rules = set_all(recipe, &["goal.lines=9", "goal.score=5"]).load();
    assert_eq!(rules.unwrap().about(), "{goal.lines}: 140, 9 or 5");
}

#[test]
fn translations_and_menu_keys_reach_no_stored_rules_diff_or_pin() {
    let words = "extends = 'simple'\nmenu.group = 'Mine'\ntranslations.fr.Mine = 'Les miens'";
    let folder = TempFolder::with(&[("words.toml", words)]);
    assert_eq!(folder.run_line("diff simple words --effort 1").status, 0);
    // Only what differs from the base is pinned: the gravity, and any of these keys taken for a rule.
    let pin = "pin words --base simple --set timing.gravity=30f --effort 1";
    for line in ["show --ruleset words", pin] {
        let output = folder.run_line(line);
        let printed = format!("{}{}", output.stdout, output.stderr);
        assert!(printed.contains("gravity"), "{printed}");
        assert!(!printed.contains("menu") && !printed.contains("translations"));
    }
}

#[test]
fn a_range_binds_only_the_menu() {
    let folder = TempFolder::empty();
    let output = folder.run_line("check dig --set params.dig.rows=5000");
    assert_eq!((output.status, &*output.stderr), (0, ""));
}

#[test]
fn check_finds_mistakes_in_notes_descriptions_and_translations() {
    let notes = r#"const PARAMS = #{
    /// Sound [1 to 9 by 2]: This note is right,
    /// over two lines.
    sound: 3,
    /// 速度 [1s　to  5s]：也是对的
    speed: "2s",
    /// Open [1 to 9: help
    open: 1,
    /// Backwards [9 to 1]
    backwards: 5,
    /// Outside [1 to 9]
    outside: 10,
    /// Unlisted [a, b = B]
    unlisted: "c",
    /// Mixed [1s to 9s]
    mixed: 1,
    /// Key [button] to press
    key: "hold",
    /// this is prose, and far too long for any label
    prose: 1,
};"#;
    let files = [
        ("notes.rhai", notes),
        (
            "follows.toml",
            "about = 'Clear 9'\n[menu.follows]\n8 = 'goal.lines'\n9 = 'goal.line'",
        ),
        ("menu.toml", "[menu]\ngruop = 'A'"),
        ("tag.toml", "[translations.chinese]\nA = '甲'"),
        ("blank.toml", "[translations.zh]\n'Stage {n}' = '第 {m} 关'"),
        ("touching.toml", "[translations.zh]\n'A {a}{b}' = '甲'"),
        ("flat.toml", "[translations]\nname = '甲'"),
    ];
    let folder = TempFolder::with(&files);
    let mut printed = String::new();
    for (name, _) in files {
        let output = folder.run(&["check", name]);
        printed += &format!("== {name}, exit {}\n{}\n", output.status, output.stderr);
    }
    assert_snapshot("check-labels", &printed);
}

#[test]
fn the_shipped_files_pass_check_without_a_warning() {
    let root = crate::support::project_root();
    let folders = ["rulesets", "scripts"].map(|name| root.join(name).display().to_string());
    let output = TempFolder::empty().run(&["check", &folders[0], &folders[1]]);
    assert_eq!((output.status, &*output.stderr), (0, ""));
}

#[test]
fn puzzle_tells_the_player_of_a_restart_or_a_new_stage_but_reports_neither() {
    let recipe = Recipe::from_toml("test", "extends = 'guideline'").mode("puzzle");
    let mut game = Game::new(&recipe.load().unwrap(), 0).unwrap();
    assert!(game.view().hud.notices.is_empty());
    tap(&mut game, Button::HardDrop);
    assert_eq!(game.view().hud.notices, ["Try again"]);
    for _ in 0..90 {
        game.step();
    }
    assert!(game.view().hud.notices.is_empty());
    for button in [Button::Cw, Button::Cw, Button::Right, Button::HardDrop] {
        tap(&mut game, button);
    }
    assert_eq!(game.view().hud.notices, ["Stage 2"]);

    let scenario = "ruleset = 'guideline'\nmode = 'puzzle'\nsteps = ['hard_drop']";
    let report = Scenario::from_toml("test", scenario)
        .unwrap()
        .report()
        .unwrap();
    assert!(report.contains("Retries: 19") && !report.contains("Try again"));
}

#[test]
fn translations_into_too_many_languages_are_refused() {
    let load = |count: usize| {
        let languages = (0..count).map(|region| format!("translations.es-{region:03} = {{}}\n"));
        let toml = format!("extends = 'guideline'\n{}", String::from_iter(languages));
        tetris::Recipe::from_toml("many", &toml).load()
    };
    assert!(load(100).is_ok());
    let error = load(101).unwrap_err();
    assert_eq!(error.message(), "101 languages are over the limit of 100");
}

//! `tetris diff` finds a game that tells two rulesets apart, and prints it as a scenario.

use toml::Table;

use crate::support::{TempFolder, assert_snapshot};

/// A folder in which `b.toml` is guideline with these keys.
fn guideline_with(keys: &str) -> TempFolder {
    TempFolder::with(&[("b.toml", &format!("extends = 'guideline'\n{keys}"))])
}

/// Runs a `diff` that must find a scenario, and checks that it passes as it is and fails with the
/// flag for B. Returns the scenario.
fn find(folder: &TempFolder, arguments: &str, flag_for_b: &str) -> Table {
    let output = folder.run_line(&format!("diff {arguments}"));
    assert_eq!(output.status, 1, "{output:?}");
    // It must work from any folder.
    folder.write("elsewhere/found.toml", &output.stdout);
    let with_a = folder.run_line("test elsewhere/found.toml");
    assert_eq!((with_a.status, &*with_a.stderr), (0, ""), "{output:?}");
    let with_b = folder.run_line(&format!("test elsewhere/found.toml {flag_for_b}"));
    assert_eq!(with_b.status, 1, "{output:?}\n{with_b:?}");
    output.stdout.parse().unwrap()
}

fn find_in_guideline(keys: &str) -> Table {
    let folder = guideline_with(keys);
    find(&folder, "guideline b.toml", "--ruleset b.toml")
}

/// Like [`find_in_guideline`], where `a.toml` is guideline with keys too, and B is built on it.
fn find_between(keys_a: &str, keys_b: &str) -> Table {
    let folder = TempFolder::with(&[
        ("a.toml", &format!("extends = 'guideline'\n{keys_a}")),
        ("b.toml", &format!("extends = 'a.toml'\n{keys_b}")),
    ]);
    find(&folder, "a.toml b.toml", "--ruleset b.toml")
}

fn steps(scenario: &Table) -> Vec<&str> {
    let steps = scenario["steps"].as_array().unwrap().iter();
    steps.map(|step| step.as_str().unwrap()).collect()
}

#[test]
fn the_scenario_shows_the_keys_that_differ_and_both_outcomes() {
    let folder = guideline_with("scoring.clears = [100, 300, 500, 900]");
    let output = folder.run_line("diff guideline b.toml");
    assert_eq!(output.status, 1);
    assert_snapshot("diff-scenario", &output.stdout);
}

#[test]
fn it_finds_the_last_kick_of_one_turn() {
    let folder = TempFolder::empty();
    let mut rules: Table = folder.run_line("show guideline").stdout.parse().unwrap();
    let kicks = rules["kicks"]["srs-i"]["L>0"].as_array_mut().unwrap();
    kicks.pop();
    folder.write("b.toml", rules.to_string());
    let found = find(&folder, "guideline b.toml", "--ruleset b.toml");
    assert_eq!(steps(&found), ["cw"]);
    assert_eq!(found["piece"]["name"].as_str(), Some("I"));
    assert_eq!(found["piece"]["state"].as_str(), Some("L"));
    // One cell blocks each of the four kicks before it, at most.
    assert!(found["board"].as_str().unwrap().matches('#').count() <= 4);
}

#[test]
fn it_finds_a_back_to_back_perfect_clear() {
    let found = find_between(
        "scoring.hard_drop = 0",
        "scoring.perfect_back_to_back = 3201",
    );
    assert_eq!(found["back_to_back"].as_bool(), Some(true));
    // A quad with half as much again, and the bonus.
    assert_eq!(found["expect"]["score"].as_integer(), Some(1200 + 3200));
}

#[test]
fn it_finds_the_sixteenth_reset() {
    let found = find_in_guideline("lock.resets = 16");
    assert_eq!(found["expect"]["pieces"].as_integer(), Some(1));
    assert!(steps(&found).len() <= 4, "{found}");
}

#[test]
fn it_finds_the_speed_of_one_level() {
    let found = find_between(
        "timing.gravity = [[1, '60f'], [10, '4f'], [11, '3f']]",
        "timing.gravity = [[1, '60f'], [10, '5f'], [11, '3f']]",
    );
    assert_eq!(found["level"].as_integer(), Some(10));
    assert_eq!(steps(&found).len(), 1);
}

#[test]
fn it_survives_until_a_time_limit() {
    let found = find_in_guideline("goal.time = '3min'");
    assert_eq!(found["expect"]["status"].as_str(), Some("playing"));
    // A game by the bot would take hundreds.
    assert!(steps(&found).len() < 24, "{found}");
}

#[test]
fn it_finds_a_scripts_special_case() {
    let hook =
        "fn score_clear(game, clear, points) { if game.level == 17 && clear.lines == 3 { 0 } }";
    let found = find_in_guideline(&format!("scripts = [{{ name = 'b', text = '{hook}' }}]"));
    assert_eq!(found["level"].as_integer(), Some(17));
    assert_eq!(found["expect"]["score"].as_integer(), Some(17 * 500));
}

#[test]
fn it_finds_the_kicks_that_a_script_chooses() {
    let hook = "fn choose_kicks(game, piece, turn, kicks) { kicks.truncate(4); kicks }";
    let found = find_in_guideline(&format!("scripts = [{{ name = 'b', text = '{hook}' }}]"));
    assert_eq!(steps(&found).len(), 1);
}

#[test]
fn it_finds_each_condition_of_a_kick() {
    let table =
        |condition: &str| format!("kicks.srs.'R>2' = [[0, 0], {{ offset = [1, 0], {condition} }}]");
    for condition in ["wall", "blocked_right", "left_held", "soft_drop_held"] {
        let found = find_between(
            &table("when = []"),
            &table(&format!("unless = ['{condition}']")),
        );
        assert_eq!(found["piece"]["state"].as_str(), Some("R"), "{condition}");
    }
}

#[test]
fn it_finds_the_limit_of_a_kick() {
    let table = |limit: u8| {
        let lists = format!("'R>2' = [[0, 0], {{ offset = [0, 1], limit = {limit} }}]");
        format!("kicks.srs = {{ any = [[0, 0]], {lists} }}")
    };
    let found = find_between(&table(2), &table(3));
    let turns = steps(&found).into_iter().filter(|step| *step == "cw");
    assert_eq!(turns.count(), 3, "{found}");
}

#[test]
fn it_finds_the_rules_of_the_moment_between_two_pieces() {
    for keys in [
        "rotation.initial_kicks = true",
        "handling.spawn_guard = 3",
        "input.fresh_soft_drop = true",
        "input.cancel_delays = ['entry']",
        "top_out.clutch = true",
    ] {
        find_between("timing.entry_delay = 6", keys);
    }
}

#[test]
fn it_finds_the_rules_of_attack_and_garbage() {
    let versus = "attack.clears = [0, 1, 2, 4]\ngarbage.cap = 8";
    let found = find_between(versus, "attack.clears = [0, 1, 2, 5]");
    assert_eq!(found["expect"]["attack"].as_integer(), Some(4));
    let found = find_between(versus, "garbage.cap = 9");
    assert_eq!(found["expect"]["pending"].as_integer(), Some(1));
}

#[test]
fn it_compares_modes_and_games_of_other_sizes() {
    let folder = TempFolder::with(&[("short.toml", "extends = 'modes/sprint'\ngoal.lines = 39")]);
    let found = find(&folder, "sprint short.toml", "--mode short.toml");
    assert_eq!(found["expect"]["status"].as_str(), Some("playing"));
    find(&folder, "nes capsules", "--ruleset capsules");
}

#[test]
fn the_result_is_the_same_on_any_number_of_threads() {
    // Each round finds a game of its own for this, so the quickest thread must not win.
    let folder = guideline_with("scoring.combo = 51");
    let run = |flags| folder.run_line(&format!("diff guideline b.toml --seed 5 {flags}"));
    let on_one = run("--threads 1");
    assert_eq!(on_one.status, 1);
    assert_eq!(run("--threads 3").stdout, on_one.stdout);
}

#[test]
fn finding_nothing_is_not_called_a_proof() {
    // A bag has no rolls.
    let output = guideline_with("queue.rolls = 5").run_line("diff guideline b.toml --effort 1");
    assert_eq!(output.status, 0);
    assert!(output.stdout.starts_with("Found no difference in "));
    assert!(output.stdout.contains("That is no proof"));
    assert!(output.stdout.ends_with("  queue.rolls: 4 | 5\n"));
}

#[test]
fn names_and_looks_are_no_difference() {
    let folder = guideline_with("name = 'Other'\npieces.T.color = 'red'\ndisplay.ghost = false");
    assert_eq!(
        folder.run_line("diff guideline b.toml --effort 1").status,
        0
    );
}

#[test]
fn out_saves_a_new_file_that_names_the_rules_from_there() {
    let folder = guideline_with("hold.enabled = false");
    folder.write("tests/notes.txt", "mine");
    let output = folder.run_line("diff b.toml guideline --out tests/found.toml");
    assert_eq!(output.status, 1);
    assert_eq!(folder.read("tests/found.toml"), output.stdout);
    assert!(output.stdout.contains("\nruleset = \"../b.toml\"\n"));
    assert_eq!(folder.run_line("test tests").status, 0);

    for file in ["tests/notes.txt", "tests/found.toml", "b.toml"] {
        let before = folder.read(file);
        let output = folder.run_line(&format!("diff guideline b.toml --out {file}"));
        assert_eq!(output.status, 2, "{file}");
        assert_eq!(folder.read(file), before);
    }
}

#[test]
fn bad_input_exits_with_2_and_prints_no_scenario() {
    let folder = guideline_with("board.width = 0");
    for (arguments, message) in [
        ("guideline b.toml", "b.toml:2:15"),
        ("guidelin nes", "did you mean"),
        (
            "sprint nes",
            "`sprint` is a mode, but `nes` is a whole game",
        ),
        ("nes tgm --ruleset simple", "--ruleset cannot go with it"),
        ("nes tgm --effort 0", "--effort"),
        ("nes tgm --out nowhere/found.toml", "cannot open the folder"),
    ] {
        let output = folder.run_line(&format!("diff {arguments}"));
        assert_eq!((output.status, &*output.stdout), (2, ""), "{arguments}");
        assert!(output.stderr.contains(message), "{}", output.stderr);
    }
}

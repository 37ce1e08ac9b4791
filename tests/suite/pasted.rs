//! Text as it comes from chats, wikis, word processors and input methods.

use serde_json::{Value as Json, json};

use crate::support::{CommandOutput, TempFolder};

/// Runs a scenario on guideline that has these further lines.
fn run_scenario(lines: &str) -> CommandOutput {
    let scenario = format!("ruleset = 'guideline'\n{lines}");
    TempFolder::with(&[("case.toml", &scenario)]).run(&["run", "case.toml", "--json"])
}

fn result_of(lines: &str) -> Json {
    run_scenario(lines).json_lines().remove(0)
}

#[track_caller]
fn assert_refused(output: &CommandOutput, phrases: &[&str]) {
    let has_all = phrases.iter().all(|phrase| output.stderr.contains(phrase));
    assert!(
        output.status == 2 && has_all,
        "{phrases:?}\n{}",
        output.stderr
    );
}

/// Checks a file, which must be refused for a character with this code and this remedy.
#[track_caller]
fn assert_look_alike(file: &str, text: &str, code: &str, remedy: &str) {
    let output = TempFolder::with(&[(file, text)]).run(&["check", file]);
    assert_refused(&output, &[code, remedy, &format!("--> {file}:")]);
}

#[test]
fn a_look_alike_is_named_in_rules() {
    for (text, code, remedy) in [
        ("name = ‘Mine’", "U+2018", "type `'`"),
        ("name = \"Mine”", "U+201D", "type `\"`"),
        ("about = \"快，快\"\ngoal.lines＝4", "U+FF1D", "type `=`"),
        ("【goal】\nlines = 4", "U+3010", "type `[`"),
        ("[goal]\n\u{3000}lines = 4", "U+3000", "an ordinary space"),
        ("goal.lines = 4\u{200b}", "U+200B", "delete it"),
        ("goal.lines = ４", "U+FF14", "type `4`"),
        ("kicks.x.any = [[0, −1]]", "U+2212", "type `-`"),
        ("timing.gravity = '２０G'", "U+FF12", "type `2`"),
        ("'g\u{43e}al'.lines = 4", "U+043E", "type `o`"),
        ("kicks.x.'0＞R' = [[0, 0]]", "U+FF1E", "type `>`"),
    ] {
        assert_look_alike("rules.toml", text, code, remedy);
    }
}

#[test]
fn a_look_alike_is_named_in_a_scenario() {
    for (line, code, remedy) in [
        ("queue = 'I、O'", "U+3001", "type `,`"),
        ("steps = ['left ×3']", "U+00D7", "or `x`"),
        ("board = '＃.........'", "U+FF03", "type `#`"),
        ("board = '#######…'", "U+2026", "type `...`"),
    ] {
        let text = format!("ruleset = 'guideline'\n{line}");
        assert_look_alike("case.toml", &text, code, remedy);
    }
}

#[test]
fn a_look_alike_is_named_in_a_script() {
    for (body, code, remedy) in [
        ("game.win()；", "U+FF1B", "type `;`"),
        ("print(“hi”);", "U+201C", "type `\"`"),
        ("print(\"hi”);", "U+201D", "type `\"`"),
        ("\n\u{a0}game.win();", "U+00A0", "an ordinary space"),
        ("print(`${1 ≥ 2}`);", "U+2265", "type `>=`"),
        ("game.sc\u{43e}re = 1;", "U+043E", "type `o`"),
        ("game.score = 1０;", "U+FF10", "type `0`"),
    ] {
        let text = format!("fn on_start(game) {{ {body} }}");
        assert_look_alike("mode.rhai", &text, code, remedy);
    }
}

#[test]
fn a_look_alike_is_named_on_the_command_line() {
    let folder = TempFolder::with(&[("board.txt", "．#########")]);
    for (arguments, code) in [
        (&["show", "--set", "goal.lines＝4"][..], "U+FF1D"),
        (&["show", "--set", "goal。lines=4"], "U+3002"),
        (&["show", "--set", "scoring.clears=[1，2]"], "U+FF0C"),
        (&["show", "--set", "scoring.clears=[1,\u{a0}2]"], "U+00A0"),
        (&["perft", "--board", "board.txt", "--queue", "T"], "U+FF0E"),
    ] {
        assert_refused(&folder.run(arguments), &[code]);
    }
}

#[test]
fn a_look_alike_where_it_may_be_meant_is_not_blamed() {
    let text = "extends = 'guideline'\nname = '“快”，快' # 注：是\nabout = '''\n（一）'''\n";
    let folder = TempFolder::with(&[
        ("good.toml", text),
        ("bad.toml", &format!("{text}goal = ['，' 4] # ，")),
        ("key.toml", "'цель'.lines = 4"),
        ("bad.rhai", "fn on_start(game) { print(\"，\" 1); } // ；"),
    ]);
    assert_eq!(folder.run(&["check", "good.toml"]).status, 0);
    for file in ["bad.toml", "key.toml", "bad.rhai"] {
        let output = folder.run(&["check", file]);
        assert!(
            output.status == 2 && !output.stderr.contains("U+"),
            "{output:?}"
        );
    }
}

#[test]
fn a_markdown_fence_is_named() {
    let folder = TempFolder::with(&[
        ("rules.toml", "```toml\nextends = 'guideline'\n```\n"),
        (
            "mode.rhai",
            "```rhai\nfn on_start(game) { game.win(); }\n```\n",
        ),
    ]);
    let rules = folder.run_line("check rules.toml");
    assert_refused(&rules, &["Markdown fence", "rules.toml:1:1"]);
    let script = folder.run_line("check mode.rhai");
    assert_eq!(script.status, 0);
    assert!(script.stderr.contains("none of it runs"), "{script:?}");
}

#[test]
fn boards_are_read_as_other_tools_write_them() {
    for (board, rows) in [
        ("XXxx__GGgg", json!(["####..####"])),
        ("|T_______II|\n+----------+", json!(["T.......II"])),
        ("|XX  XXXXXX|", json!(["##..######"])),
        ("| X X . . X X X X X X |", json!(["##..######"])),
        ("🟥🟧🟨🟩🟦🟪🟫⬜⬛\u{fe0f}⬛", json!(["ZLOSJT##.."])),
        ("🟩🟩⬜⬜⬜⬜⬜⬜⬜⬜", json!(["SS........"])),
    ] {
        assert_eq!(result_of(&format!("board = '''{board}'''"))["board"], rows);
    }
    let own_cells = "set = { 'cells.X' = {}, 'cells._' = {}, 'cells.|' = {}, 'pieces.L' = false }";
    let result = result_of(&format!("{own_cells}\nboard = '|X_G🟧....|'"));
    assert_eq!(result["board"], json!(["|X_##....|"]));

    let shape = r#"set = { "pieces.T.shape" = "_X_\nXXX\n___" }"#;
    let result = result_of(&format!("{shape}\nqueue = 'T'\nsteps = ['hard_drop']"));
    assert_eq!(result["board"], json!(["....T.....", "...TTT...."]));
}

#[test]
fn a_turn_may_be_written_with_an_arrow() {
    for key in ["0->R", "0 → r", "0=>R"] {
        let kicks = format!("set = {{ 'kicks.srs' = {{ '{key}' = [[-3, 0]] }} }}");
        let result = result_of(&format!(
            "{kicks}\nqueue = 'T'\nsteps = ['cw', 'hard_drop']"
        ));
        assert_eq!(
            result["board"],
            json!([".T........", ".TT.......", ".T........"])
        );
    }
    let twice = "set = { 'kicks.srs' = { '0>R' = [], '0->R' = [] } }";
    assert_refused(&run_scenario(twice), &["repeated turn"]);
}

#[test]
fn a_quiz_gives_the_hold_the_piece_and_the_queue() {
    for (lines, hold) in [
        ("queue = '[L](J)OS'", json!("L")),
        ("queue = '#Q=[l] (j) O S;find the spin'", json!("L")),
        ("queue = '[](J)OS'", Json::Null),
        ("queue = '[L]JOS'\nhold = 'L'", json!("L")),
        (
            "queue = '(J)OS'\npiece = { name = 'J', at = [0, 0] }",
            Json::Null,
        ),
    ] {
        let result = result_of(lines);
        assert_eq!(result["hold"], hold, "{lines}");
        assert_eq!(result["piece"]["name"], "J", "{lines}");
        assert_eq!(
            result["queue"].as_array().unwrap()[..2],
            ["O", "S"],
            "{lines}"
        );
    }
    assert_refused(&run_scenario("queue = '[L](J)'\nhold = 'T'"), &["`hold`"]);
    assert_refused(&run_scenario("queue = '[Q](J)'"), &["unknown piece `Q`"]);
}

/// A fumen with this comment, whose floor has one grey cell at the right wall.
fn fumen_with_comment(comment: &str) -> String {
    let mut fumen = fumen::Fumen::default();
    let page = fumen.add_page();
    page.field[0][9] = fumen::CellColor::Grey;
    page.comment = Some(comment.into());
    fumen.encode()
}

#[test]
fn a_fumen_is_found_in_a_link_however_that_is_wrapped() {
    let fumen = fumen_with_comment("~~~ a note ~~~");
    let encode =
        |text: &str| -> String { text.bytes().map(|byte| format!("%{byte:02x}")).collect() };
    let link = format!("https://example.org/?{fumen}");
    for board in [
        format!("https://example.org/#?d={}&page=1", encode(&fumen)),
        format!("https://example.org/?to={}", encode(&encode(&link))),
        format!("<{link}>"),
        format!("[by @me: v115@bh...]({link} \"opener\")"),
        format!("`{}`", fumen.replace("v115", "m115")),
        format!("see {link}."),
    ] {
        let result = result_of(&format!("board = '{board}'"));
        assert_eq!(result["board"], json!([".........#"]), "{board}");
    }
    for (board, cause) in [
        ("https://example.org/?d105%40abc", "old version 105"),
        ("<https://example.org/short>", "holds no fumen"),
    ] {
        assert_refused(&run_scenario(&format!("board = '{board}'")), &[cause]);
    }
}

#[test]
fn a_fumens_quiz_is_warned_of_unless_the_case_has_a_queue() {
    let board = fumen_with_comment("#Q=[O](L)JT");
    let scenario = format!("ruleset = 'guideline'\nboard = '{board}'\nexpect.score = 0\n");
    let folder = TempFolder::with(&[
        ("bare.toml", &scenario),
        ("dealt.toml", &format!("{scenario}queue = '[O](L)JT'")),
    ]);
    for command in ["check", "test", "run"] {
        let output = folder.run(&[command, "bare.toml"]);
        let gives_queue = output.stderr.contains(r#"`queue = "[O](L)JT"`"#);
        assert!(output.status == 0 && gives_queue, "{output:?}");
        assert_eq!(folder.run(&[command, "dealt.toml"]).stderr, "");
    }
}

#[test]
fn files_whose_lines_end_in_cr_are_read_line_by_line() {
    let script = "// Notes.\rconst PARAMS = #{\r    /// Rows [1 to 5]\r    rows: 9,\r};\r";
    let folder = TempFolder::with(&[
        ("noted.rhai", script),
        ("low.toml", "extends = 'guideline'\rboard.width = 4\r\n"),
        ("board.txt", "#..#\r#..#\r"),
    ]);
    let warnings = folder.run_line("check noted.rhai").stderr;
    let is_located = warnings.contains("noted.rhai:3:5");
    assert!(is_located && warnings.contains("outside"), "{warnings}");
    // The O fits into the gap, or rests on either side of it.
    let perft = folder.run_line("perft --ruleset low --queue O --board board.txt");
    assert_eq!(perft.stdout, "3 nodes\n");
}

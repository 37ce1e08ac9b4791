//! Playing with outside bots over the Tetris Bot Protocol, using the small one in `tests/bots/`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

use crate::support::{CommandOutput, TempFolder, project_root};

/// The path of the small bot, which is compiled on first use. The space in its name tests quoting.
static BOT: LazyLock<PathBuf> = LazyLock::new(|| {
    let name = format!("small bot{}", std::env::consts::EXE_SUFFIX);
    let bot = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc
        .args(["--edition", "2024", "-o"])
        .arg(&bot)
        .arg(project_root().join("tests/bots/tbp.rs"));
    assert!(rustc.status().unwrap().success());
    bot
});

/// Runs `tetris sim` with the small bot. The bot's arguments are its behaviour and, if wanted, the
/// name of its log.
fn run_sim(folder: &TempFolder, bot_arguments: &str, flags: &str) -> CommandOutput {
    let command = format!("'{}' {bot_arguments}", BOT.display());
    let mut arguments = vec!["sim", "--json", "--threads", "1"];
    arguments.extend(["--tbp-think", "0", "--tbp", &command]);
    arguments.extend(flags.split_whitespace());
    folder.run(&arguments)
}

/// How many messages of each of these types the bot has logged.
fn count_messages<const N: usize>(folder: &TempFolder, types: [&str; N]) -> [usize; N] {
    let log = folder.read("log");
    types.map(|name| {
        let prefix = format!(r#"{{"type":"{name}""#);
        log.lines().filter(|line| line.starts_with(&prefix)).count()
    })
}

#[test]
fn each_move_is_played_as_suggested_so_a_game_is_started_once() {
    for (behaviour, flags) in [
        ("normal", ""),
        ("untidy", "--set timing.entry_delay=5"),
        ("normal", "--level 20"),
    ] {
        let folder = TempFolder::empty();
        let sim_flags = format!("--games 2 --pieces 30 {flags}");
        let games = run_sim(&folder, &format!("{behaviour} log"), &sim_flags).json_lines();
        for game in games {
            assert_eq!(game["pieces"], 30, "{game}");
            assert!(game["lines"].as_i64() > Some(5), "{game}");
        }
        assert_eq!(
            count_messages(&folder, ["rules", "start", "play", "stop", "quit"]),
            [1, 2, 60, 1, 1],
            "{flags}"
        );
    }
}

#[test]
fn garbage_starts_the_bot_afresh() {
    let script = "fn on_settle(game) { if game.pieces == 3 { game.add_garbage(2); } }";
    let folder = TempFolder::with(&[("rise.rhai", script)]);
    run_sim(&folder, "normal log", "--games 1 --pieces 8 --script rise").json_lines();
    assert_eq!(
        count_messages(&folder, ["start", "stop", "play"]),
        [2, 1, 8]
    );
    // The second `start` has two rows of garbage, each with one hole.
    assert_eq!(folder.read("log").matches(r#""G""#).count(), 18);
}

/// The `start` messages that the bot has logged.
fn start_messages(folder: &TempFolder) -> Vec<Value> {
    let log = folder.read("log");
    let messages = log.lines().map(|line| serde_json::from_str(line).unwrap());
    messages
        .filter(|message: &Value| message["type"] == "start")
        .collect()
}

/// How many cells of garbage a `start` message has.
fn garbage_cells(start: &Value) -> usize {
    start["board"].to_string().matches('G').count()
}

#[test]
fn a_seat_is_told_of_garbage_and_starts_each_round_afresh() {
    let folder = TempFolder::empty();
    // Every clear attacks, and nothing is cancelled.
    let flags = "--mode versus --set attack.clears=[2] --set garbage.cancel=false \
                 --seats tbp,bot:3 --pace 2 --games 2";
    let rounds = run_sim(&folder, "normal log", flags).json_lines();
    assert_eq!(rounds.len(), 2);
    for round in &rounds {
        assert_eq!(round["finished"], true, "{round}");
        assert!(round["seats"][0]["received"].as_i64() > Some(0), "{round}");
        assert!(round["seats"][0]["sent"].as_i64() > Some(0), "{round}");
    }
    let starts = start_messages(&folder);
    let is_empty = |start: &&Value| !start["board"].to_string().contains('"');
    assert_eq!(starts.iter().filter(is_empty).count(), 2);
    // The first rise is of whole clears, at two rows each, with nine cells in a row.
    let first_garbage = garbage_cells(&starts[1]);
    assert!(first_garbage > 0 && first_garbage.is_multiple_of(18));
    assert_eq!(
        count_messages(&folder, ["rules", "stop", "quit"]),
        [1, starts.len() - 1, 1]
    );
}

#[test]
fn two_seats_each_have_a_bot_of_their_own() {
    let flags = "--mode versus --seats tbp,tbp --games 2 --pieces 25";
    for round in run_sim(&TempFolder::empty(), "normal", flags).json_lines() {
        assert_eq!(round["seats"][0], round["seats"][1]);
        assert_eq!(round["seats"][0]["pieces"], 25, "{round}");
    }
}

#[test]
fn a_bot_is_told_when_the_rules_count_a_streak_otherwise_than_it_would() {
    let folder = TempFolder::empty();
    let flags = "--mode versus --set scoring.difficult_lines=1 --games 1 --pieces 20";
    run_sim(&folder, "normal log", flags).json_lines();
    let starts = start_messages(&folder);
    let streaks = |start: &Value| (start["combo"].as_i64(), start["back_to_back"].as_bool());
    assert_eq!(streaks(&starts[0]), (Some(0), Some(false)));
    // Its first clear is a difficult one here.
    assert_eq!(streaks(&starts[1]), (Some(1), Some(true)));
}

#[test]
fn a_bot_that_misbehaves_is_an_error() {
    for (behaviour, status, message) in [
        ("crash", 1, r"out of \u{1b}[31mideas"),
        ("hang", 1, "no suggestion within 1000 ms"),
        ("chatter", 1, "no suggestion within 1000 ms"),
        ("no-moves", 1, "no move within 1000 ms"),
        ("endless-line", 1, "over the limit of 1 MiB"),
        ("not-json", 1, r"the line was: hello \u{1b}[2J"),
        ("malformed", 1, "not in the protocol"),
        ("floating", 1, "no move that can be played"),
        ("refuse", 2, "unsupported_rules"),
    ] {
        let timeout = if message.contains("within") {
            "--tbp-timeout 1000"
        } else {
            ""
        };
        let output = run_sim(&TempFolder::empty(), behaviour, timeout);
        assert!(
            output.status == status && output.stdout.is_empty() && output.stderr.contains(message),
            "{behaviour}: {output:?}"
        );
        let is_silent = message.starts_with("no suggestion");
        assert_eq!(output.stderr.contains("flush"), is_silent, "{behaviour}");
    }
}

#[test]
fn a_command_that_cannot_run_is_unusable() {
    for (command, message) in [
        ("./nowhere", "cannot start"),
        ("", "not a command"),
        ("'open", "not a command"),
    ] {
        let output = TempFolder::empty().run(&["sim", "--tbp", command]);
        assert!(
            output.status == 2 && output.stderr.contains(message),
            "{output:?}"
        );
    }
}

#[test]
fn rules_that_the_protocol_cannot_express_are_refused_with_the_reason() {
    // The standard offsets, with something in place of the mark on each last kick.
    let srs = include_str!("../../rulesets/parts/srs.toml");
    let kicks_with = |extra| srs.replace(r#"spin = "full""#, extra);
    let folder = TempFolder::with(&[
        ("odd.rhai", "fn find_clears(game, cells) { [] }"),
        ("limited.toml", &kicks_with("limit = 3")),
        ("resting.toml", &kicks_with("when = ['resting']")),
    ]);
    for (flags, reason) in [
        ("--set board.width=8", "the board is 8 x 20"),
        (
            "--ruleset pentomino --set board.width=10 --set board.height=20",
            "the piece",
        ),
        ("--ruleset nes", "shapes"),
        ("--ruleset simple", "kick"),
        ("--mode limited.toml", "a condition or a limit"),
        ("--mode resting.toml", "a condition or a limit"),
        ("--set hold.enabled=false", "no hold"),
        ("--set queue.previews=0", "no preview"),
        ("--set clears.collapse=cells", "collapse"),
        ("--script odd", "a script decides"),
    ] {
        let output = run_sim(&folder, "normal log", flags);
        assert!(
            output.status == 2
                && output.stderr.contains("cannot express")
                && output.stderr.contains(reason),
            "{output:?}"
        );
    }
    assert!(!folder.path("log").exists());
}

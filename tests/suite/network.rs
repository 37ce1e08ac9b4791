//! `tetris host` and `tetris join` on real sockets. Delays and cheats are tested in `src/net/`.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};

use serde_json::Value;

use crate::headless::{CODE, Headless};
use crate::support::TempFolder;

/// A well so low that rounds between weak bots are short.
const SHORT: &str = "--mode versus --seed 7 --set board.height=8 --set attack.clears=[2,4,6,8]";

fn host(flags: &str) -> (Headless, String) {
    Headless::host(TempFolder::empty(), &format!("--code {CODE} {flags}"))
}

fn join(address: &str, flags: &str) -> Headless {
    let flags = format!("--code {CODE} {flags}");
    Headless::join(TempFolder::empty(), address, &flags)
}

/// Verifies a program's replay, and returns its text.
fn verified_replay(program: &Headless) -> String {
    let name = program.replay_name().unwrap();
    let output = program.folder.run(&["replay", &name, "--verify"]);
    assert_eq!(output.status, 0, "{}{}", output.stdout, output.stderr);
    program.folder.read(&name)
}

/// The rounds of a match for which these programs all print the same lines and keep one replay.
fn agreed_rounds(programs: &mut [Headless]) -> Vec<Value> {
    let rounds = programs[0].finish().json_lines();
    let replay = verified_replay(&programs[0]);
    for program in &mut programs[1..] {
        assert_eq!(program.finish().json_lines(), rounds);
        assert!(program.folder.read(&program.replay_name().unwrap()) == replay);
    }
    rounds
}

#[test]
fn two_bots_play_to_so_many_wins_and_print_sims_lines() {
    let flags = format!("{SHORT} --rounds 2 --seats bot:1");
    let (host, address) = Headless::host(TempFolder::empty(), &flags);
    let flags = format!("--code {} --seats bot:4", host.word_after("code: "));
    let guest = Headless::join(TempFolder::empty(), &address, &flags);
    let rounds = agreed_rounds(&mut [host, guest]);

    let winner = &rounds.last().unwrap()["winner"];
    assert_eq!(
        rounds.iter().filter(|it| it["winner"] == *winner).count(),
        2
    );
    let sim = format!("sim {SHORT} --seats bot:1,bot:4 --games 1 --pieces 5 --json");
    let alone = &TempFolder::empty().run_line(&sim).json_lines()[0];
    let keys = |line: &Value| Vec::from_iter(line.as_object().unwrap().keys().cloned());
    for (index, round) in rounds.iter().enumerate() {
        assert_eq!(round["seed"], 7 + index);
        assert_eq!(round["seats"][0]["player"], "bot:1");
        assert_eq!(keys(round), keys(alone));
        assert_eq!(keys(&round["seats"][1]), keys(&alone["seats"][1]));
    }
}

#[test]
fn eight_bots_finish_in_agreement() {
    let (host, address) = host(&format!("{SHORT} --players 8 --rounds 1 --seats bot:2"));
    let mut programs = vec![host];
    for level in [1, 2, 3, 1, 2, 3, 4] {
        programs.push(join(&address, &format!("--seats bot:{level}")));
    }
    let last = agreed_rounds(&mut programs).pop().unwrap();
    let seats = last["seats"].as_array().unwrap();
    let with_status = |status| seats.iter().filter(|it| it["status"] == status).count();
    assert_eq!([with_status("playing"), with_status("lost")], [1, 7]);
    assert!(seats.iter().all(|it| it["reason"] != "forfeit"));
    assert!(seats.iter().any(|it| it["received"].as_i64() > Some(0)));
}

#[test]
fn a_guest_plays_the_hosts_files_and_never_its_own() {
    let files = |rules, script| {
        TempFolder::with(&[
            ("mine.toml", rules),
            ("mine.rhai", script),
            ("home/rulesets/mine.toml", rules),
        ])
    };
    let hosts = files(
        "name = '我的'\nextends = 'guideline'\nscripts = ['mine.rhai']",
        "fn on_lock(game, piece) { if game.pieces == 3 { game.win(); } }",
    );
    let flags = format!("--ruleset mine.toml --rounds 1 --code {CODE} --seats bot:1");
    let (host, address) = Headless::host(hosts, &flags);
    let guests = files("not TOML", "not Rhai");
    let guest = Headless::join(guests, &address, &format!("--code {CODE} --seats bot:9"));
    let rounds = agreed_rounds(&mut [host, guest]);
    assert_eq!(rounds[0]["winner"], 1);
    assert_eq!(rounds[0]["seats"][1]["pieces"], 3);
}

#[test]
fn a_wrong_code_junk_silence_and_a_flood_do_not_keep_a_guest_from_playing() {
    let (host, address) = host(&format!("{SHORT} --rounds 1 --seats bot:1"));
    let flags = "--code guess --seats bot:1";
    let refused = Headless::join(TempFolder::empty(), &address, flags).finish();
    assert_eq!((refused.status, &*refused.stdout), (2, ""));
    assert_eq!(refused.stderr.trim(), "error: The code is wrong");

    let connect = || TcpStream::connect(&address).unwrap();
    let _silent: Vec<_> = (0..50).map(|_| connect()).collect();
    let mut junk = connect();
    junk.write_all(b"\xff\0 nonsense\n").unwrap();
    assert_eq!(junk.read(&mut [0]).unwrap_or(0), 0);
    let mut flood = connect();
    assert!((0..1000).any(|_| flood.write_all(&[b'a'; 1 << 20]).is_err()));

    let guest = join(&address, "--seats bot:4");
    agreed_rounds(&mut [host, guest]);
}

#[test]
fn a_guest_that_is_killed_forfeits() {
    let (mut host, address) = host("--mode versus --rounds 3 --seats bot:1 --real-time");
    let guest = join(&address, "--seats bot:1 --name 小明");
    host.wait_for_play();
    drop(guest);
    let output = host.finish();
    assert!(output.stderr.contains("小明 has left, and forfeits"));
    let [round] = &output.json_lines()[..] else {
        panic!("{}", output.stdout);
    };
    assert_eq!(round["winner"], 0);
    assert_eq!(round["seats"][1]["reason"], "forfeit");
    verified_replay(&host);
}

#[test]
fn a_guest_whose_host_is_killed_is_told_and_keeps_its_replay() {
    let (host, address) = host("--mode versus --seats bot:1 --real-time");
    let mut guest = join(&address, "--seats bot:1");
    guest.wait_for_play();
    drop(host);
    let output = guest.finish();
    assert_eq!((output.status, &*output.stdout), (1, ""));
    assert!(
        output
            .stderr
            .contains("connection to the host has been lost")
    );
    verified_replay(&guest);
}

#[test]
fn bots_that_would_go_on_for_ever_stop_at_the_limit_on_pieces() {
    let (host, address) = host("--mode versus --seats bot:2 --pieces 5");
    let guest = join(&address, "--seats bot:2");
    let rounds = agreed_rounds(&mut [host, guest]);
    assert_eq!(rounds.len(), 1);
    assert!(rounds[0]["finished"] == false && rounds[0]["winner"].is_null());
}

#[test]
fn bots_that_would_draw_for_ever_stop_at_the_same_limit() {
    let (host, address) = host("--set goal.pieces=2 --seats bot:10 --pieces 5");
    let guest = join(&address, "--seats bot:10");
    let rounds = agreed_rounds(&mut [host, guest]);
    // Two rounds of two pieces are drawn, and the first piece of the third is the fifth.
    let are_finished: Vec<_> = rounds.iter().map(|it| it["finished"] == true).collect();
    assert_eq!(are_finished, [true, true, false]);
}

#[test]
fn what_cannot_be_done_is_refused_with_its_cause() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let taken = listener.local_addr().unwrap();
    // This end of a connection holds a port on which nothing listens.
    let connection = TcpStream::connect(taken).unwrap();
    let deaf = connection.local_addr().unwrap();
    let host = "host --headless --listen 127.0.0.1:0";
    for (line, cause) in [
        (
            format!("host --headless --seats bot --listen {taken}"),
            "cannot listen on",
        ),
        (
            format!("join {deaf} --code a --headless --seats bot"),
            "cannot be reached",
        ),
        (format!("{host} --seats bot,bot"), "plays one seat"),
        (format!("{host} --seats bot --players 9"), "2..=8"),
        (format!("{host} --seats bot --mode nothing"), "nothing"),
        (format!("{host} --seats bot --code="), "from 1 to 64 bytes"),
        ("join 127.0.0.1:x --code a".into(), "write an address"),
    ] {
        let output = TempFolder::empty().run_line(&line);
        assert_eq!((output.status, &*output.stdout), (2, ""), "{line}");
        assert!(output.stderr.contains(cause), "{}", output.stderr);
    }
}

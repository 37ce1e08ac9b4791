//! A guest takes nothing from its host on trust either.

use std::time::Duration;

use serde_json::{Value, json};

use super::lan::{FRAME, Lan, SECOND, code, offer, person};
use crate::engine::Button;
use crate::net::limits::MAX_HOST_LINE_BYTES;
use crate::net::peer::{HOST_LINK, LinkEvent, Peer};
use crate::net::{Disconnection, Ending};
use crate::versus::Verdict;
use crate::versus::tests::triggered_rules;

/// A guest who has had these lines from its host.
fn guest_after(lines: &[Value]) -> Peer {
    let mut guest = Peer::guest(&code(), person(""), Duration::ZERO);
    for line in lines {
        hear(&mut guest, format!("{line}\n"), Duration::ZERO);
    }
    guest
}

fn hear(guest: &mut Peer, text: String, now: Duration) {
    guest.handle(LinkEvent::Received(HOST_LINK, text.into()), now);
    guest.tick(now, &|| true);
}

fn disconnection(guest: &Peer) -> String {
    guest.client.disconnection().unwrap().describe()
}

/// The message that starts a match for the second of two seats.
fn real_start() -> Value {
    let mut lan = Lan::start(&triggered_rules(&[]), 1, &[FRAME], 1);
    let heard = lan.wire(1).down.text();
    let line = heard.lines().find(|it| it.starts_with("{\"start\""));
    serde_json::from_str(line.unwrap()).unwrap()
}

/// That message, with a change to one line of its opening.
fn start_with(index: usize, change: impl FnOnce(&mut Value)) -> Value {
    let mut start = real_start();
    let opening = &mut start["start"]["opening"];
    let lines = opening.as_str().unwrap().lines();
    let mut lines: Vec<Value> = lines.map(|it| it.parse().unwrap()).collect();
    change(&mut lines[index]);
    *opening = String::from_iter(lines.iter().map(|it| it.to_string() + "\n")).into();
    start
}

#[test]
fn the_hosts_rules_cannot_name_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut attempts = Vec::new();
    for (key, name, text) in [
        ("extends", "mine.toml", "extends = 'guideline'"),
        ("scripts", "mine.rhai", "fn on_start(game) {}"),
    ] {
        let path = folder.path().join(name);
        std::fs::write(&path, text).unwrap();
        attempts.push(format!("{key} = [{}]\n", json!(path)));
    }
    attempts.push("extends = 'guideline'\n".to_owned());
    for attempt in attempts {
        let start = start_with(1, |line| {
            line["rules"] = (attempt + line["rules"].as_str().unwrap()).into();
            line["scripts"] = json!([]);
        });
        let guest = guest_after(&[start]);
        let Some(Disconnection::Failed(error)) = guest.client.disconnection() else {
            panic!("the rules were taken");
        };
        assert!(error.message().contains("file"), "{error}");
    }
    assert!(
        guest_after(&[real_start()])
            .client
            .disconnection()
            .is_none()
    );
}

#[test]
fn a_script_that_never_ends_is_stopped_everywhere() {
    let script = "scripts = [{ name = 'spin', text = 'fn on_hold(game, piece) { loop {} }' }]";
    let mut lan = Lan::start(&triggered_rules(&[script]), 3, &[FRAME * 3], 1);
    lan.plan(1, 10, &[Button::Hold]);
    lan.run_to_end();
    for machine in 0..2 {
        assert_eq!(lan.the_match(machine).verdict(), Some(Verdict::Failed));
    }
}

#[test]
fn rules_that_are_too_large_to_send_are_refused_before_anyone_joins() {
    let text = format!("// {}", "\"".repeat(900_000));
    let script = |name| format!("{{ name = '{name}', text = '{text}' }}");
    let scripts = format!("scripts = [{}, {}]", script("a"), script("b"));
    let offer = offer(&triggered_rules(&[&scripts]), 1);
    let error = Peer::host(offer, code(), person(""), Duration::ZERO).err();
    assert!(error.unwrap().message().contains("too large to send"));
}

#[test]
fn a_host_cannot_change_the_terms_or_speak_out_of_turn() {
    let start = real_start();
    let with_field = |name: &str, value: Value| {
        let mut changed = start.clone();
        changed["start"][name] = value;
        changed
    };
    let slow_handling = start_with(2, |line| line["seats"][1]["handling"] = "das = 60".into());
    let cases = [
        vec![slow_handling],
        vec![start_with(2, |line| line["lag"] = 0.into())],
        vec![with_field("seat", 2.into())],
        vec![with_field("is_hurried", true.into())],
        vec![with_field("players", json!(["keys"]))],
        vec![start.clone(), start.clone()],
        vec![start.clone(), json!("taken")],
        vec![start.clone(), json!({ "play": [1, ["4", 0]] })],
        vec![start.clone(), json!({ "play": [2, ["4", 0]] })],
        vec![start.clone(), json!({ "forfeit": [9, "left"] })],
        vec![start, json!({ "end": { "seat": 5, "offence": "flood" } })],
    ];
    for (index, lines) in cases.iter().enumerate() {
        let told = disconnection(&guest_after(lines));
        assert_eq!(told, "The host has broken the protocol", "case {index}");
    }
    let mut guest = guest_after(&[]);
    hear(&mut guest, " ".repeat(MAX_HOST_LINE_BYTES + 1), SECOND);
    assert_eq!(disconnection(&guest), "The host has broken the protocol");
}

#[test]
fn a_hosts_words_stay_text() {
    let odd = "\u{1b}]0;x\u{7}".repeat(500);
    let is_safe = |text: &str| text.len() < 300 && !text.contains(char::is_control);
    let told = disconnection(&guest_after(&[json!({ "version": odd })]));
    assert!(told.starts_with("The host has version") && is_safe(&told));

    let lobby = json!({ "lobby": {
        "rules": odd, "about": odd, "wins": 1, "players": [[odd, true]], "seat": 0,
    } });
    let guest = guest_after(&[lobby]);
    let lobby = guest.client.lobby().unwrap();
    assert!(is_safe(&lobby.rules) && is_safe(&lobby.about) && is_safe(&lobby.players[0].0));
}

#[test]
fn a_host_that_talks_but_does_not_play_is_given_up() {
    let mut guest = guest_after(&[real_start(), json!("round")]);
    for second in 1..=30 {
        assert!(guest.client.disconnection().is_none());
        hear(&mut guest, "{\"ping\":[0,[]]}\n".into(), second * SECOND);
    }
    assert_eq!(disconnection(&guest), "The host's match has stopped moving");
    let remote = guest.client.latest_match().unwrap();
    assert_eq!(remote.ending(), Some(Ending::Abandoned));
    // Its own board went on for as long as an attack may take.
    assert_eq!(remote.own_game().frame(), 8 * 60);
}

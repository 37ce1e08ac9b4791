//! Feeds mutated messages to the parser, and to hosts and guests in the middle of a match.

use std::fmt::Debug;
use std::time::{Duration, Instant, UNIX_EPOCH};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::lan::{FRAME, Lan, SECOND};
use crate::engine::Random;
use crate::net::limits::MAX_GUEST_LINE_BYTES;
use crate::net::lines::{Junk, LineReader, decode, encode};
use crate::net::message::{Hello, ToGuest, ToHost};
use crate::ruleset::Ruleset;
use crate::versus::tests::triggered_rules;

const STREAMS_A_SEED: usize = 2000;

/// Messages that a match between honest players does not have.
const RARE_LINES: &[&str] = &[
    r#"{"done":{"seat":1,"offence":"flood"}}"#,
    r#"{"end":{"seat":0,"offence":"wrong_hash"}}"#,
    r#"{"forfeit":[1,"silent"]}"#,
    r#"{"bye":"full"}"#,
    r#"{"version":"9"}"#,
    r#"{"ready":false}"#,
    r#""wrong_code""#,
];
/// What is put in, with a bar between each.
const TOKENS: &str = "\"|\\|\n|\r\n|\0|[|]|{|}|,|:| |null|true|end|^|@|+|-|!|方|\\ud800|\\u001b| 255 \
                      | ^4@0 | ^65535@255 | +hard_drop | !extra1 ";
const NUMBERS: &str = "0 1 2 7 8 255 256 65535 65536 4294967296 18446744073709551615 -1 0.5 1e999";

struct Mutator {
    /// A few lines of each kind of message.
    corpus: Vec<Vec<u8>>,
    dice: Random,
}

impl Mutator {
    fn pick<'a>(&mut self, list: &'a str, separator: char) -> &'a [u8] {
        let items: Vec<_> = list.split(separator).collect();
        items[self.dice.index(&items)].as_bytes()
    }

    fn line(&mut self) -> Vec<u8> {
        self.corpus[self.dice.index(&self.corpus)].clone()
    }

    fn mutate(&mut self, mut bytes: Vec<u8>) -> Vec<u8> {
        for _ in 0..=self.dice.below(3) {
            let start = self.dice.below(bytes.len() as u64 + 1) as usize;
            let end = bytes.len().min(start + self.dice.below(12) as usize);
            let skip = |from: usize, is_digit: bool| {
                let run = bytes[from..].iter();
                from + run.take_while(|it| it.is_ascii_digit() == is_digit).count()
            };
            let number = skip(start, false)..skip(skip(start, false), true);
            let (range, new) = match self.dice.below(9) {
                0 => (start..end, Vec::new()),
                1 => (start..end, vec![self.dice.below(256) as u8]),
                2 => {
                    let count = 1 << self.dice.below(10);
                    (start..end, bytes[start..end].repeat(count))
                }
                3 | 4 => (start..start, self.pick(TOKENS, '|').to_vec()),
                5 | 6 => (number, self.pick(NUMBERS, ' ').to_vec()),
                7 => (0..0, self.line()),
                _ => (0..bytes.len(), self.line()),
            };
            bytes.splice(range, new);
        }
        bytes
    }
}

fn corpus(rules: &Ruleset) -> Vec<Vec<u8>> {
    let mut lan = Lan::start(rules, 1, &[FRAME], 0);
    lan.mash();
    lan.run_to_end();
    lan.run_for(SECOND);
    let text = [lan.wire(1).up.text(), lan.wire(1).down.text()].concat();
    let mut lines: Vec<_> = text.lines().chain(RARE_LINES.iter().copied()).collect();
    // Lines that have the same letters are of one kind.
    let letters = |line: &&str| line.replace(|c: char| !c.is_alphabetic(), "");
    lines.sort_by_key(letters);
    lines.dedup_by_key(|line| letters(line));
    lines.iter().map(|it| format!("{it}\n").into()).collect()
}

/// The lines of a stream that comes in packets of one size, up to any that is too long.
fn read_lines(stream: &[u8], packet_size: usize) -> Vec<Result<Vec<u8>, Junk>> {
    let mut reader = LineReader::new(MAX_GUEST_LINE_BYTES);
    let mut lines = Vec::new();
    for mut packet in stream.chunks(packet_size) {
        while let Some(line) = reader.next_line(&mut packet).transpose() {
            let is_junk = line.is_err();
            lines.push(line);
            if is_junk {
                return lines;
            }
        }
    }
    lines
}

/// Whether a line is a message. If so, that must be written as one line that reads back the same.
fn is_message<T: Debug + PartialEq + Serialize + DeserializeOwned>(line: &[u8]) -> bool {
    let Ok(message) = decode::<T>(line) else {
        return false;
    };
    let written = encode(&message);
    assert!(!written[..written.len() - 1].contains(&b'\n'));
    assert_eq!(decode(&written), Ok(message));
    true
}

/// Returns how many of the lines were messages.
fn fuzz_parser(mutator: &mut Mutator) -> usize {
    let mut message_count = 0;
    for _ in 0..STREAMS_A_SEED {
        let line = mutator.line();
        let stream = mutator.mutate(line);
        let packet_size = 1 + mutator.dice.below(40) as usize;
        let lines = read_lines(&stream, packet_size);
        assert_eq!(lines, read_lines(&stream, usize::MAX));
        // A host's lines may be longer than the reader took.
        for line in stream.split_inclusive(|&byte| byte == b'\n') {
            let is_known = is_message::<Hello>(line)
                | is_message::<ToHost>(line)
                | is_message::<ToGuest>(line);
            message_count += usize::from(is_known);
        }
    }
    message_count
}

/// Plays a match of three in which one guest's wire goes bad. The other two must agree on its end.
fn fuzz_match(rules: &Ruleset, mut mutator: Mutator, seed: u64) {
    let mut lan = Lan::start(rules, 1, &[FRAME * 4, FRAME], seed);
    lan.mash();
    lan.run_for(FRAME * mutator.dice.below(300) as u32);
    let is_upstream = mutator.dice.below(2) == 0;
    let wire = lan.wire(2);
    let pipe = if is_upstream {
        &mut wire.up
    } else {
        &mut wire.down
    };
    pipe.tamper = Some(Box::new(move |bytes| match mutator.dice.below(8) {
        0 => mutator.mutate(bytes),
        _ => bytes,
    }));
    lan.run_to_end();
    assert_eq!(lan.remote(0).ending(), lan.remote(1).ending());
    assert_eq!(lan.machines[0].replay, lan.machines[1].replay);
    assert_eq!(lan.disconnection(1), None);
    lan.verify_replay(0);
}

/// Returns how many seeds were tried, and how many lines were messages.
fn fuzz(seeds: impl Iterator<Item = u64>) -> (usize, usize) {
    let rules = triggered_rules(&[]);
    let corpus = corpus(&rules);
    let (mut seed_count, mut message_count) = (0, 0);
    for seed in seeds {
        println!("seed {seed}");
        let mut mutator = Mutator {
            corpus: corpus.clone(),
            dice: Random::new(seed),
        };
        message_count += fuzz_parser(&mut mutator);
        fuzz_match(&rules, mutator, seed);
        seed_count += 1;
    }
    (seed_count, message_count)
}

#[test]
fn mutated_messages_break_nothing() {
    let (seed_count, message_count) = fuzz(0..10);
    // Otherwise the mutations are too rough to get past the JSON.
    assert!(message_count > seed_count * STREAMS_A_SEED / 10);
}

#[test]
#[ignore = "takes ten minutes"]
fn ten_minutes_of_mutated_messages() {
    let end = Instant::now() + Duration::from_secs(600);
    // Each run tries new seeds, and prints them.
    let first_seed = UNIX_EPOCH.elapsed().unwrap().as_millis() as u64;
    let (seed_count, message_count) = fuzz((first_seed..).take_while(|_| Instant::now() < end));
    let streams = seed_count * STREAMS_A_SEED;
    println!("{seed_count} matches, and {streams} streams with {message_count} messages in them");
}

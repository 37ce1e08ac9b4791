//! A host and its guests on made-up wires, with a made-up clock.

use std::collections::{BTreeMap, VecDeque};
use std::net::Ipv4Addr;
use std::time::Duration;

use crate::engine::{Button, Input, Random, Setup};
use crate::game::Game;
use crate::net::peer::{HOST_LINK, LinkEvent, LinkId, Output, Peer};
use crate::net::{Client, Code, Ending, Entrant, Offer, RemoteMatch};
use crate::ruleset::Ruleset;
use crate::versus::tests::{random_button, read};
use crate::versus::{Match, Verdict};

pub const FRAME: Duration = Duration::from_nanos(16_666_667);
pub const SECOND: Duration = Duration::from_secs(1);
pub const CODE: &str = "kitchen";
/// Short enough that no board runs two frames in one.
const TICK: Duration = Duration::from_millis(8);
/// A guest's link has the number of its machine. Those with no machine count from here.
const FIRST_STRANGER: LinkId = 1000;

type Tamper = Box<dyn FnMut(Vec<u8>) -> Vec<u8>>;

/// One direction of a connection.
#[derive(Default)]
pub struct Pipe {
    /// Bytes, or the end of the stream, each with when it is due. They arrive in order.
    in_transit: VecDeque<(Duration, Option<Vec<u8>>)>,
    /// All that has been put in.
    pub carried: Vec<u8>,
    pub tamper: Option<Tamper>,
    pub is_closed: bool,
}

impl Pipe {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.carried).into_owned()
    }

    /// Replaces a text wherever it passes.
    pub fn replace(&mut self, old: &'static str, new: &'static str) {
        let replace = move |bytes| String::from_utf8(bytes).unwrap().replace(old, new).into();
        self.tamper = Some(Box::new(replace));
    }

    /// Sends bytes in packets of random sizes, each late by up to a frame.
    fn send(&mut self, mut bytes: Vec<u8>, due: Duration, dice: &mut Random) {
        if self.is_closed {
            return;
        }
        if let Some(tamper) = &mut self.tamper {
            bytes = tamper(bytes);
        }
        self.carried.extend(&bytes);
        while !bytes.is_empty() {
            let rest = bytes.split_off(bytes.len().min(1 + 2 * dice.index(&bytes)));
            let jitter = FRAME * dice.below(100) as u32 / 100;
            self.in_transit.push_back((due + jitter, Some(bytes)));
            bytes = rest;
        }
    }

    fn close(&mut self, due: Duration) {
        self.is_closed = true;
        self.in_transit.push_back((due, None));
    }

    fn deliver(&mut self, peer: &mut Peer, link: LinkId, now: Duration) {
        while let Some((_, packet)) = self.in_transit.pop_front_if(|(due, _)| *due <= now) {
            let event = match packet {
                Some(bytes) => LinkEvent::Received(link, bytes),
                None => LinkEvent::Closed(link),
            };
            peer.handle(event, now);
        }
    }
}

#[derive(Default)]
pub struct Wire {
    /// To the host, and from it.
    pub up: Pipe,
    pub down: Pipe,
    /// Each way.
    pub delay: Duration,
}

pub struct Machine {
    pub peer: Peer,
    /// The replays of all its matches, end to end.
    pub replay: String,
    pub notices: Vec<String>,
    /// While it is, it neither reads nor plays nor sends.
    pub is_frozen: bool,
    /// What its player does, each after so many frames of a round.
    plan: VecDeque<(u64, Button)>,
    /// The dice of a player who mashes the buttons.
    masher: Option<Random>,
}

impl Machine {
    fn new(peer: Peer) -> Self {
        Self {
            peer,
            replay: String::new(),
            notices: Vec::new(),
            is_frozen: false,
            plan: VecDeque::new(),
            masher: None,
        }
    }

    fn tick(&mut self, now: Duration) -> Vec<Output> {
        let outputs = self.peer.tick(now, &|| true);
        self.keep_records();
        let remote = self.peer.client.latest_match_mut();
        if let Some(remote) = remote.filter(|it| it.is_own_board_running()) {
            let frame = remote.own_game().frame();
            while let Some((_, button)) = self.plan.pop_front_if(|(due, _)| *due <= frame) {
                remote.input(Input::Act(button));
            }
            if let Some(button) = self.masher.as_mut().and_then(random_button) {
                remote.input(Input::Act(button));
            }
        }
        outputs
    }

    fn keep_records(&mut self) {
        self.notices.extend(self.peer.client.take_notices());
        if let Some(remote) = self.peer.client.latest_match_mut() {
            remote.take_events();
            self.replay += &remote.take_replay_lines().unwrap();
        }
    }
}

pub struct Lan {
    pub now: Duration,
    /// The host, and then the guests in the order in which they came.
    pub machines: Vec<Machine>,
    wires: BTreeMap<LinkId, Wire>,
    dice: Random,
}

pub fn offer(rules: &Ruleset, wins: u32) -> Offer {
    Offer::new(rules.clone(), Box::new(|| Setup::new(5)), wins)
}

pub fn person(name: &str) -> Entrant {
    Entrant::person(name, Default::default())
}

pub fn code() -> Code {
    CODE.parse().unwrap()
}

impl Lan {
    /// A lobby with only its host, who is called S0.
    pub fn open(offer: Offer, seed: u64) -> Self {
        let host = Peer::host(offer, code(), person("S0"), Duration::ZERO).unwrap();
        Self {
            now: Duration::ZERO,
            machines: vec![Machine::new(host)],
            wires: BTreeMap::new(),
            dice: Random::new(seed),
        }
    }

    /// A match that has just been started, with guests S1, S2 and so on at these delays.
    pub fn start(rules: &Ruleset, wins: u32, delays: &[Duration], seed: u64) -> Self {
        let mut lan = Self::open(offer(rules, wins), seed);
        for (index, &delay) in delays.iter().enumerate() {
            lan.join(person(&format!("S{}", index + 1)), delay);
        }
        lan.start_match();
        lan
    }

    /// Makes everyone who is still there ready, and waits for their match.
    pub fn start_match(&mut self) {
        let count = self.client(0).match_count() + 1;
        for machine in &mut self.machines {
            machine.peer.client.set_ready(true);
        }
        let has_it = |it: &Client| it.match_count() == count || it.disconnection().is_some();
        self.run_until(|lan| lan.machines.iter().all(|it| has_it(&it.peer.client)));
    }

    /// Adds a guest, and waits until it is in or has been turned away. Returns its machine's number.
    pub fn join(&mut self, entrant: Entrant, delay: Duration) -> usize {
        self.join_with_code(&code(), entrant, delay)
    }

    pub fn join_with_code(&mut self, code: &Code, entrant: Entrant, delay: Duration) -> usize {
        let number = self.machines.len();
        let guest = Peer::guest(code, entrant, self.now);
        self.machines.push(Machine::new(guest));
        self.connect(number as LinkId, 1);
        self.wire(number).delay = delay;
        let is_answered = |it: &Client| it.lobby().is_some() || it.disconnection().is_some();
        self.run_until(|lan| is_answered(lan.client(number)));
        number
    }

    /// Opens a connection with no program behind it, from 127.0.0.N. Returns its wire's number.
    pub fn connect_stranger(&mut self, address: u8) -> usize {
        let link = FIRST_STRANGER + self.wires.len() as LinkId;
        self.connect(link, address);
        link as usize
    }

    fn connect(&mut self, link: LinkId, address: u8) {
        self.wires.insert(link, Wire::default());
        let opened = LinkEvent::Opened(link, Ipv4Addr::new(127, 0, 0, address).into());
        self.machines[0].peer.handle(opened, self.now);
    }

    pub fn wire(&mut self, number: usize) -> &mut Wire {
        self.wires.get_mut(&(number as LinkId)).unwrap()
    }

    /// Sends the host some bytes on a wire.
    pub fn say(&mut self, number: usize, bytes: impl Into<Vec<u8>>) {
        self.carry(number, vec![Output::Send(HOST_LINK, bytes.into())]);
    }

    /// Breaks a wire at once. What was on it is lost.
    pub fn cut(&mut self, number: usize) {
        let now = self.now;
        let Wire { up, down, .. } = self.wire(number);
        for pipe in [up, down] {
            pipe.in_transit.clear();
            pipe.close(now);
        }
    }

    pub fn leave(&mut self, number: usize) {
        let machine = &mut self.machines[number];
        let outputs = machine.peer.leave(self.now, &|| true);
        machine.keep_records();
        self.carry(number, outputs);
    }

    fn carry(&mut self, sender: usize, outputs: Vec<Output>) {
        for output in outputs {
            let (Output::Send(link, _) | Output::Close(link)) = output;
            let link = if sender == 0 { link } else { sender as LinkId };
            let Some(Wire { up, down, delay }) = self.wires.get_mut(&link) else {
                continue;
            };
            let pipe = if sender == 0 { down } else { up };
            match output {
                Output::Send(_, bytes) => pipe.send(bytes, self.now + *delay, &mut self.dice),
                Output::Close(_) => pipe.close(self.now + *delay),
            }
        }
    }

    pub fn tick(&mut self) {
        self.now += TICK;
        for number in 0..self.machines.len() {
            let machine = &mut self.machines[number];
            if machine.is_frozen {
                continue;
            }
            for (&link, wire) in &mut self.wires {
                if number == 0 {
                    wire.up.deliver(&mut machine.peer, link, self.now);
                } else if link == number as LinkId {
                    wire.down.deliver(&mut machine.peer, HOST_LINK, self.now);
                }
            }
            let outputs = machine.tick(self.now);
            self.carry(number, outputs);
        }
    }

    pub fn run_for(&mut self, time: Duration) {
        let until = self.now + time;
        self.run_until(|lan| lan.now >= until);
    }

    /// Returns how long it took.
    pub fn run_until(&mut self, mut is_done: impl FnMut(&Self) -> bool) -> Duration {
        let start = self.now;
        while !is_done(self) {
            assert!(self.now < start + 600 * SECOND, "it never happened");
            self.tick();
        }
        self.now - start
    }

    /// Runs until a machine's own board has run so many frames.
    pub fn run_to_frame(&mut self, number: usize, frame: u64) {
        self.run_until(|lan| lan.remote(number).own_game().frame() >= frame);
    }

    /// Runs until the match is over at every machine that is running.
    pub fn run_to_end(&mut self) -> Duration {
        let is_over = |it: &Machine| {
            let remote = it.peer.client.latest_match();
            it.is_frozen || remote.is_none_or(|it| it.ending().is_some())
        };
        self.run_until(|lan| lan.machines.iter().all(is_over))
    }

    /// Has a player do these things after so many frames.
    pub fn plan(&mut self, number: usize, frame: u64, buttons: &[Button]) {
        let plan = &mut self.machines[number].plan;
        plan.extend(buttons.iter().map(|&button| (frame, button)));
    }

    /// Has a player drop pieces on one spot until they have lost, with no frame passing.
    pub fn plan_top_out(&mut self, number: usize, frame: u64) {
        self.plan(number, frame, &[Button::HardDrop; 30]);
    }

    pub fn mash(&mut self) {
        for machine in &mut self.machines {
            machine.masher = Some(Random::new(self.dice.below(u64::MAX)));
        }
    }

    pub fn client(&self, number: usize) -> &Client {
        &self.machines[number].peer.client
    }

    pub fn remote(&self, number: usize) -> &RemoteMatch {
        self.client(number).latest_match().unwrap()
    }

    pub fn remote_mut(&mut self, number: usize) -> &mut RemoteMatch {
        let client = &mut self.machines[number].peer.client;
        client.latest_match_mut().unwrap()
    }

    pub fn the_match(&self, number: usize) -> &Match {
        self.remote(number).the_match()
    }

    /// Why a machine is no longer with the host, as its player is told.
    pub fn disconnection(&self, number: usize) -> Option<String> {
        self.client(number).disconnection().map(|it| it.describe())
    }

    /// Why a machine's match has no result, as its player is told.
    pub fn reason(&self, number: usize) -> Option<String> {
        let ending = self.remote(number).ending()?;
        ending.describe(self.the_match(number).terms())
    }

    /// Checks that a machine's replay, if it has one, verifies and has the verdict that it saw.
    pub fn verify_replay(&self, number: usize) {
        let (text, the_match) = (&self.machines[number].replay, self.the_match(number));
        assert_eq!(text.is_empty(), the_match.is_untouched());
        if !text.is_empty() {
            let mut playback = read(text).unwrap();
            assert_eq!(playback.first_difference().unwrap(), None);
            assert_eq!(playback.replay().verdict(), the_match.verdict());
        }
    }

    /// The verdict of a match that these machines have all seen decided, with one replay.
    pub fn agreed_verdict(&self, numbers: &[usize]) -> Verdict {
        let first = numbers[0];
        for &number in numbers {
            let ending = self.remote(number).ending();
            assert_eq!(ending, Some(Ending::Decided), "at {number}");
            assert_eq!(self.machines[number].replay, self.machines[first].replay);
            assert_eq!(
                hashes(self.the_match(number)),
                hashes(self.the_match(first))
            );
        }
        self.verify_replay(first);
        self.the_match(first).verdict().unwrap()
    }
}

pub fn hashes(the_match: &Match) -> Vec<u64> {
    the_match.games().iter().map(Game::state_hash).collect()
}

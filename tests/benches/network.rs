//! Measures network play with the real program on the loopback address: the time from a key to the
//! picture, the traffic, and a host's load. It needs Linux's `/proc`, Xvfb and xdotool.

#![allow(
    dead_code,
    reason = "the tests use the rest of what is shared with them"
)]

#[path = "../window/desktop.rs"]
mod desktop;
#[path = "../suite/headless.rs"]
mod headless;
mod processor;
#[path = "../suite/support.rs"]
mod support;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use desktop::{Desktop, Window};
use headless::{CODE, Headless};
use processor::processor_use;
use support::TempFolder;

const ROUND_TRIP: Duration = Duration::from_millis(200);
const WATCH_TIME: Duration = Duration::from_secs(20);
const TURNS: usize = 8;
const KEYS_A_TURN: usize = 25;
/// Each hard drop clears a line, which the window's title shows once the picture has been sent.
const BARS: (&str, &str) = (
    "bars.toml",
    "extends = 'guideline'\ngoal = false\nboard.width = 4\nqueue.pieces = ['I']\n\
     timing.gravity = '0G'",
);

/// Passes one connection on to a host late, and counts its bytes.
struct Relay {
    address: String,
    /// To the host, and from it.
    byte_counts: [Arc<AtomicU64>; 2],
}

impl Relay {
    fn to(host: &str, round_trip: Duration) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let relay = Self {
            address: listener.local_addr().unwrap().to_string(),
            byte_counts: Default::default(),
        };
        let [up, down] = relay.byte_counts.clone();
        let host = host.to_owned();
        thread::spawn(move || {
            let (guest, _) = listener.accept().unwrap();
            let host = TcpStream::connect(host).unwrap();
            pass_on(&guest, &host, round_trip / 2, up);
            pass_on(&host, &guest, round_trip / 2, down);
        });
        relay
    }

    fn take_byte_counts(&self) -> [u64; 2] {
        let counts = self.byte_counts.each_ref();
        counts.map(|count| count.swap(0, Ordering::Relaxed))
    }
}

fn pass_on(from: &TcpStream, to: &TcpStream, delay: Duration, byte_count: Arc<AtomicU64>) {
    let mut from = from.try_clone().unwrap();
    let mut to = to.try_clone().unwrap();
    to.set_nodelay(true).unwrap();
    let (sender, packets) = mpsc::channel();
    thread::spawn(move || {
        let mut buffer = [0; 1 << 16];
        while let Ok(count @ 1..) = from.read(&mut buffer) {
            byte_count.fetch_add(count as u64, Ordering::Relaxed);
            let packet = (Instant::now() + delay, buffer[..count].to_vec());
            sender.send(packet).ok();
        }
    });
    thread::spawn(move || {
        for (due, bytes) in packets {
            thread::sleep(due.saturating_duration_since(Instant::now()));
            to.write_all(&bytes).ok();
        }
    });
}

/// The time from a hard drop until the title changes. One xdotool presses the key and then prints
/// the title again and again, so its own start is left out.
fn time_key(desktop: &Desktop, window: &Window) -> Duration {
    let print_title = ["getwindowname", &window.id, "sleep", "0.0003"];
    let mut xdotool = Command::new("xdotool")
        .env("DISPLAY", &desktop.display)
        .args(&print_title[..2])
        .args(["key", "--delay", "0", "space"])
        .args(print_title.repeat(200))
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let titles = BufReader::new(xdotool.stdout.as_mut().unwrap()).lines();
    let mut titles = titles.map(Result::unwrap);
    let before = titles.next().unwrap();
    let start = Instant::now();
    assert!(titles.any(|title| title != before), "{before}");
    let time = start.elapsed();
    xdotool.wait().unwrap();
    time
}

/// Times some keys in a window that plays alone, or else as a guest at this round trip.
fn time_keys(round_trip: Option<Duration>) -> Vec<Duration> {
    let desktop = Desktop::with(&[BARS]);
    let _host;
    let window = if let Some(round_trip) = round_trip {
        let flags = format!("--ruleset bars.toml --code {CODE} --seats bot:5");
        let address;
        (_host, address) = Headless::host(TempFolder::with(&[BARS]), &flags);
        let relay = Relay::to(&address, round_trip);
        let window = desktop.open(&["join", &relay.address, "--code", CODE]);
        window.wait_for_title("1 of 2 ready");
        window.tap_keys("Return");
        window
    } else {
        desktop.open(&["--ruleset", "bars.toml"])
    };
    window.wait_for_title("playing");
    Vec::from_iter((0..KEYS_A_TURN).map(|_| time_key(&desktop, &window)))
}

/// Prints the times from a key to the picture. The ways take turns, so that the machine's other
/// work slows them alike.
fn measure_keys() {
    let mut ways = [
        ("alone", None, Vec::new()),
        ("as a guest with no delay", Some(Duration::ZERO), Vec::new()),
        ("at 200 ms of round trip", Some(ROUND_TRIP), Vec::new()),
    ];
    for _ in 0..TURNS {
        for (_, round_trip, times) in &mut ways {
            times.extend(time_keys(*round_trip));
        }
    }
    let mut alone = None;
    for (label, _, mut times) in ways {
        times.sort();
        let [median, late] = [50, 90].map(|it| 1e3 * times[times.len() * it / 100].as_secs_f64());
        println!(
            "key to picture, {label}: median {median:.1} ms, 90th percentile {late:.1} ms; \
             {:.2} times alone",
            median / *alone.get_or_insert(median)
        );
    }
}

/// Prints the traffic and the host's load in a match of the fastest bots, none of whom is out.
fn measure_match(players: u64) {
    let own = format!("--code {CODE} --seats bot:10 --real-time");
    let flags = format!("{own} --mode versus --seed 1 --players {players} --set garbage.cap=1");
    let (host, address) = Headless::host(TempFolder::empty(), &flags);
    let relays = Vec::from_iter((1..players).map(|_| Relay::to(&address, ROUND_TRIP)));
    let join = |relay: &Relay| Headless::join(TempFolder::empty(), &relay.address, &own);
    let _guests = Vec::from_iter(relays.iter().map(join));
    host.wait_for_play();
    for relay in &relays {
        relay.take_byte_counts();
    }
    let load = processor_use(host.process.id(), WATCH_TIME);
    let counts = Vec::from_iter(relays.iter().map(Relay::take_byte_counts));
    let replay = host.folder.read(&host.replay_name().unwrap());
    assert!(!replay.contains("\"end\""), "a board has stopped");

    let most = |way: usize| counts.iter().map(|it| it[way]).max().unwrap() / WATCH_TIME.as_secs();
    let [sent, received] = [0, 1].map(most);
    println!(
        "{players} players: a guest sends {sent} and receives {received} bytes a second, \
         which is {} for each player (target: under 2000)",
        (sent + received) / players
    );
    println!("{players} players: the host uses {load:.1}% of a core (target: under 10)");
}

fn main() {
    measure_keys();
    measure_match(2);
    measure_match(8);
}

//! Measures the real program in a real window: time to the first frame, processor use, and memory.
//! It needs Linux's `/proc`, Xvfb and xdotool.

#![allow(
    dead_code,
    reason = "the tests use the rest of what is shared with them"
)]

#[path = "../window/desktop.rs"]
mod desktop;
mod processor;
#[path = "../suite/support.rs"]
mod support;

use std::fs;
use std::process::Command;
use std::time::{Duration, Instant};

use desktop::{Desktop, KillOnDrop, Window};
use minifb::{ScaleMode, WindowOptions};

/// The argument that makes this program the window to compare with.
const ALONE: &str = "--minifb-alone";

/// Prints the median time from starting the program to its first frame.
///
/// The title changes once the first picture has been sent. The time includes xdotool's search for
/// that title.
fn measure_first_frame(desktop: &Desktop, screen: &str, arguments: &[&str]) {
    let mut times = Vec::new();
    for _ in 0..11 {
        let start = Instant::now();
        let _process = desktop.spawn(arguments);
        desktop.wait_for_window();
        times.push(start.elapsed().as_millis());
    }
    times.sort();
    let median = times[times.len() / 2];
    println!("first frame of {screen}: median {median} ms (target: at most 150)");
}

/// Watches the program for three seconds, and returns its processor use in percent of one core.
fn processor_use(window: &Window) -> f64 {
    processor::processor_use(window.process_id(), Duration::from_secs(3))
}

/// The most memory that the program has had resident.
fn peak_megabytes(window: &Window) -> f64 {
    let status = fs::read_to_string(format!("/proc/{}/status", window.process_id())).unwrap();
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))
        .unwrap();
    let kibibytes: f64 = peak.trim_end_matches("kB").trim().parse().unwrap();
    kibibytes * 1024.0 / 1e6
}

/// Sends one picture 60 times a second, and does nothing else, until it is killed.
fn run_minifb_alone() {
    let options = WindowOptions {
        resize: true,
        scale_mode: ScaleMode::UpperLeft,
        ..WindowOptions::default()
    };
    let mut window = minifb::Window::new("tetris - alone", 1200, 700, options).unwrap();
    window.set_target_fps(0);
    let mut buffer = Vec::new();
    let mut next_frame = Instant::now();
    loop {
        let (width, height) = window.get_size();
        buffer.resize(width * height, 0x102030);
        window.update_with_buffer(&buffer, width, height).unwrap();
        // minifb's own limiter sleeps too long, and would send fewer.
        next_frame += Duration::from_secs(1) / 60;
        std::thread::sleep(next_frame.saturating_duration_since(Instant::now()));
    }
}

/// Compares the processor use of two games with that of minifb alone, at one size. They take turns,
/// since the cost of sending varies by half with the cores that the program and the server get.
fn compare_with_minifb(desktop: &Desktop, (width, height): (u32, u32)) {
    const TURNS: u32 = 8;
    let use_of = |window: Window| {
        window.resize(width, height);
        // The countdown is over by then.
        std::thread::sleep(Duration::from_millis(1500));
        processor_use(&window) / f64::from(TURNS)
    };
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.arg(ALONE).env("DISPLAY", &desktop.display);
    let game = ["--mode", "marathon", "--seed", "1"];
    let [mut alone, mut with_no_keys, mut with_bot] = [0.0; 3];
    for _ in 0..TURNS {
        alone += use_of(desktop.window_of(KillOnDrop::spawn(&mut command)));
        with_no_keys += use_of(desktop.open(&game));
        with_bot += use_of(desktop.open(&[&game[..], &["--bot"]].concat()));
    }
    println!("{width} x {height}, minifb alone: {alone:.1}% of a core");
    for (name, used) in [("no keys", with_no_keys), ("the bot playing", with_bot)] {
        println!(
            "  {name}: {used:.1}%, ratio {:.2} (target: at most 1.2)",
            used / alone
        );
    }
}

fn main() {
    if std::env::args().any(|argument| argument == ALONE) {
        return run_minifb_alone();
    }
    let desktop = Desktop::with(&[]);
    compare_with_minifb(&desktop, (1200, 700));
    compare_with_minifb(&desktop, (1920, 1080));
    measure_first_frame(&desktop, "the menu", &[]);
    measure_first_frame(&desktop, "a game", &["--mode", "dig"]);

    let window = desktop.open(&[]);
    window.resize(1920, 1080);
    println!(
        "menu at 1920 x 1080: {:.1}% of a core",
        processor_use(&window)
    );
    window.tap_keys("Return");
    window.wait_for_title("playing");
    window.tap_keys("p");
    window.wait_for_title("paused");
    println!(
        "paused: {:.1}% of a core (target: under 5)",
        processor_use(&window)
    );
    println!(
        "most resident: {:.0} MB (target: under 60)",
        peak_megabytes(&window)
    );
}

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
use std::time::{Duration, Instant};

use desktop::{Desktop, Window};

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

/// Watches the program for five seconds, and returns its processor use in percent of one core.
fn processor_use(window: &Window) -> f64 {
    processor::processor_use(window.process_id(), Duration::from_secs(5))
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

fn main() {
    let desktop = Desktop::with(&[]);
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
    println!("playing: {:.1}% of a core", processor_use(&window));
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

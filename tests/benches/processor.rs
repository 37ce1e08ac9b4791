//! Measures a running program's use of the processor, through Linux's `/proc`.

use std::fs;
use std::time::{Duration, Instant};

/// The processor time that all a program's threads have used so far.
fn processor_nanoseconds(process_id: u32) -> f64 {
    let threads = fs::read_dir(format!("/proc/{process_id}/task")).unwrap();
    threads
        .flatten()
        .filter_map(|thread| fs::read_to_string(thread.path().join("schedstat")).ok())
        .map(|stats| stats.split(' ').next().unwrap().parse::<f64>().unwrap())
        .sum()
}

/// Watches a program for a time, and returns its processor use in percent of one core.
pub fn processor_use(process_id: u32, time: Duration) -> f64 {
    let before = processor_nanoseconds(process_id);
    let start = Instant::now();
    std::thread::sleep(time);
    let used = processor_nanoseconds(process_id) - before;
    100.0 * used / start.elapsed().as_nanos() as f64
}

//! Runs `tetris host` and `tetris join` side by side with no window, on the loopback address.

use std::fs::File;
use std::process::Child;
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::support::{CommandOutput, TempFolder};

/// Enough for a debug build on a machine that is busy with other things.
const TIMEOUT: Duration = Duration::from_secs(180);
pub const CODE: &str = "kitchen";

/// A program with a folder of its own, in whose `kept` it leaves its replay. Dropping it kills it.
pub struct Headless {
    pub folder: TempFolder,
    pub process: Child,
}

impl Headless {
    /// Hosts on a port that is free, and returns the address too.
    pub fn host(folder: TempFolder, flags: &str) -> (Self, String) {
        let host = Self::spawn(folder, &format!("host --listen 127.0.0.1:0 {flags}"));
        let address = host.word_after("listening on ");
        (host, address)
    }

    pub fn join(folder: TempFolder, address: &str, flags: &str) -> Self {
        Self::spawn(folder, &format!("join {address} {flags}"))
    }

    fn spawn(folder: TempFolder, line: &str) -> Self {
        let mut command = folder.command();
        command
            .args(line.split_whitespace())
            .args(["--headless", "--replays", "kept"])
            .stdout(File::create(folder.path("stdout")).unwrap())
            .stderr(File::create(folder.path("stderr")).unwrap());
        let process = command.spawn().unwrap();
        Self { folder, process }
    }

    /// Waits for a line of standard error that has `text`, and returns the word that follows that.
    pub fn word_after(&self, text: &str) -> String {
        let rest = wait(&self.folder, || {
            let stderr = self.folder.read("stderr");
            let (line, _) = stderr.split_once(text)?.1.split_once('\n')?;
            Some(line.to_owned())
        });
        rest.split(' ').next().unwrap().to_owned()
    }

    /// Waits until the match has had its first frame.
    pub fn wait_for_play(&self) {
        wait(&self.folder, || self.replay_name());
    }

    /// The path of its replay in its folder, once there is one.
    pub fn replay_name(&self) -> Option<String> {
        let entries = self.folder.path("kept").read_dir().ok()?.flatten();
        let mut names = entries.filter_map(|it| it.file_name().into_string().ok());
        let name = names.find(|it| it.ends_with(".replay"))?;
        Some(format!("kept/{name}"))
    }

    pub fn finish(&mut self) -> CommandOutput {
        let status = wait(&self.folder, || self.process.try_wait().unwrap());
        CommandOutput {
            status: status.code().expect("no signal"),
            stdout: self.folder.read("stdout"),
            stderr: self.folder.read("stderr"),
        }
    }
}

impl Drop for Headless {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

fn wait<T>(folder: &TempFolder, mut poll: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = poll() {
            return value;
        }
        assert!(start.elapsed() < TIMEOUT, "{}", folder.read("stderr"));
        sleep(Duration::from_millis(5));
    }
}

//! Runs an outside bot's process. A thread serves each of its pipes, so nothing that the bot does
//! can block the game.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::messages::{FromBot, ToBot};
use crate::source::{Error, printable};

const MAX_LINE_BYTES: usize = 1 << 20;
/// How many of its lines may wait to be read, before the bot is made to wait.
const MAX_UNREAD_LINES: usize = 16;
/// How long a bot that is exiting has to finish.
const EXIT_GRACE: Duration = Duration::from_millis(200);

/// A running bot. Dropping this asks the bot to quit, and kills it if it does not.
pub(super) struct BotProcess {
    child: Child,
    /// The messages to write to its standard input.
    outbox: Sender<ToBot>,
    /// The lines read from its standard output.
    inbox: Receiver<Vec<u8>>,
    /// Signalled when all of its standard error has been passed on.
    stderr_done: Receiver<()>,
}

impl BotProcess {
    /// Starts a bot. `command` is a program's path, or a program and its arguments, quoted as in a
    /// shell.
    pub fn launch(command: &str) -> Result<Self, Error> {
        let words = if Path::new(command).is_file() {
            Some(vec![command.into()])
        } else if cfg!(windows) {
            shlex::split(&escape_backslashes(command))
        } else {
            shlex::split(command)
        };
        let Some([program, arguments @ ..]) = words.as_deref() else {
            return Err(Error::new(format!("`{command}` is not a command"))
                .help("write a program and its arguments, and close every quote"));
        };
        let mut command = Command::new(program);
        command
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let started = command.spawn().and_then(Self::spawn_pipe_threads);
        started.map_err(|error| {
            Error::new(format!("cannot start the bot `{program}`: {error}"))
                .help("give its path, as in ./bot, or a name on your PATH")
        })
    }

    fn spawn_pipe_threads(mut child: Child) -> io::Result<Self> {
        let (Some(mut stdin), Some(stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        let (outbox, outbox_receiver) = mpsc::channel();
        let (inbox_sender, inbox) = mpsc::sync_channel(MAX_UNREAD_LINES);
        let (signal_done, stderr_done) = mpsc::channel();
        let process = Self {
            child,
            outbox,
            inbox,
            stderr_done,
        };
        thread::Builder::new().spawn(move || -> io::Result<()> {
            for message in outbox_receiver {
                let line = serde_json::to_string(&message)? + "\n";
                stdin.write_all(line.as_bytes())?;
            }
            Ok(())
        })?;
        thread::Builder::new()
            .spawn(move || read_lines(stdout).try_for_each(|line| inbox_sender.send(line)))?;
        thread::Builder::new().spawn(move || {
            relay_stderr(stderr);
            signal_done.send(())
        })?;
        Ok(process)
    }

    /// Queues a message. This cannot fail: a bot that has died is noticed by [`Self::receive`].
    pub fn send(&self, message: ToBot) {
        self.outbox.send(message).ok();
    }

    /// The next message, if one comes within `wait`.
    pub fn receive(&mut self, wait: Duration) -> Result<Option<FromBot>, Error> {
        match self.inbox.recv_timeout(wait) {
            Ok(line) if line.len() > MAX_LINE_BYTES => Err(Error::new(
                "the bot sent a line that is over the limit of 1 MiB",
            )),
            Ok(line) => parse_message(&String::from_utf8_lossy(&line)).map(Some),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(self.exit_error()),
        }
    }

    /// The error for a bot whose output has ended.
    fn exit_error(&mut self) -> Error {
        // Let the rest of its log be printed before our error is.
        self.stderr_done.recv_timeout(EXIT_GRACE).ok();
        Error::new(match self.wait_for_exit() {
            Some(status) => format!("the bot ended ({status})"),
            None => "the bot closed its output".to_owned(),
        })
    }

    /// The bot's exit status, if it exits within [`EXIT_GRACE`].
    fn wait_for_exit(&mut self) -> Option<ExitStatus> {
        let deadline = Instant::now() + EXIT_GRACE;
        loop {
            match self.child.try_wait() {
                Ok(None) if Instant::now() < deadline => thread::sleep(Duration::from_millis(1)),
                status => return status.ok()?,
            }
        }
    }
}

impl Drop for BotProcess {
    fn drop(&mut self) {
        self.send(ToBot::Quit);
        if self.wait_for_exit().is_none() && self.child.kill().is_ok() {
            self.child.wait().ok();
        }
    }
}

/// Doubles each backslash that a shell would take for an escape, since on Windows it is part of a
/// path. Between single quotes none is.
fn escape_backslashes(command: &str) -> String {
    let mut escaped = String::new();
    let mut open_quote = None;
    for character in command.chars() {
        match character {
            '\\' if open_quote != Some('\'') => escaped.push('\\'),
            '\'' | '"' if open_quote.is_none() => open_quote = Some(character),
            _ if open_quote == Some(character) => open_quote = None,
            _ => {}
        }
        escaped.push(character);
    }
    escaped
}

fn parse_message(line: &str) -> Result<FromBot, Error> {
    let line = line.trim_start_matches('\u{feff}').trim();
    serde_json::from_str(line).map_err(|error| {
        Error::new(format!(
            "the bot sent a line that is not in the protocol: {error}"
        ))
        .help(format!("bots log to standard error; the line was: {line}"))
    })
}

/// Reads the lines that are not blank. A long line is cut at the limit plus one byte, so that
/// `receive` notices.
fn read_lines(pipe: impl Read) -> impl Iterator<Item = Vec<u8>> {
    let mut pipe = BufReader::new(pipe);
    let next_line = move || {
        let mut line = Vec::new();
        let length = pipe
            .by_ref()
            .take(MAX_LINE_BYTES as u64 + 1)
            .read_until(b'\n', &mut line)
            .ok()?;
        (length > 0).then_some(line)
    };
    std::iter::from_fn(next_line).filter(|line| !line.trim_ascii().is_empty())
}

/// Copies the bot's log to our standard error, made printable. If the bot inherited our standard
/// error, it could send the terminal control codes, and anything that it left running would hold
/// the pipe open.
fn relay_stderr(pipe: impl Read) {
    for line in read_lines(pipe) {
        let text = String::from_utf8_lossy(&line);
        writeln!(io::stderr(), "bot: {}", printable(text.trim_end())).ok();
    }
}

#[test]
fn a_windows_command_keeps_its_backslashes_however_it_is_quoted() {
    let command = r#".\bots\a.exe "C:\O'Neil\my dir\" '\\server\a b' c\d"#;
    assert_eq!(
        shlex::split(&escape_backslashes(command)).unwrap(),
        [
            r".\bots\a.exe",
            r"C:\O'Neil\my dir\",
            r"\\server\a b",
            r"c\d"
        ]
    );
}

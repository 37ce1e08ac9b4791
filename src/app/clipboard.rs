//! The system's clipboard, for text.
//!
//! One thread owns it for as long as the window is open. On X11 a paste waits for the program that
//! copied, for up to four seconds, and what we copy can be pasted only while we keep the clipboard
//! open. Under Wayland it is reached through XWayland.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use crate::language::tr;

/// How long the end of the program waits for a clipboard manager to take over what was copied.
const HANDOVER_TIME: Duration = Duration::from_millis(300);

/// The way to the clipboard's thread, once there is one.
static JOBS: Mutex<Option<Sender<Job>>> = Mutex::new(None);

/// Why the clipboard could not be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ClipboardError {
    /// It is empty, or holds something other than text.
    NoText,
    Unavailable,
}

impl ClipboardError {
    /// What to tell the player.
    pub fn message(self) -> String {
        match self {
            Self::NoText => tr!("common-clipboard-empty"),
            Self::Unavailable => tr!("common-clipboard-unavailable"),
        }
    }
}

impl From<arboard::Error> for ClipboardError {
    fn from(error: arboard::Error) -> Self {
        match error {
            arboard::Error::ContentNotAvailable | arboard::Error::ConversionFailure => Self::NoText,
            _ => Self::Unavailable,
        }
    }
}

/// A copy or a paste that is under way. Dropping it cancels nothing.
pub(crate) struct Request<T>(Receiver<Result<T, ClipboardError>>);

impl<T> Request<T> {
    /// The outcome, if it has come. It never waits, and gives the outcome only once.
    pub fn poll(&self) -> Option<Result<T, ClipboardError>> {
        match self.0.try_recv() {
            Ok(outcome) => Some(outcome),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err(ClipboardError::Unavailable)),
        }
    }
}

enum Job {
    Copy(String, Sender<Result<(), ClipboardError>>),
    Paste(Sender<Result<String, ClipboardError>>),
    /// Close the clipboard, and then drop this.
    Close(Sender<()>),
}

/// Puts text on the clipboard.
pub(crate) fn copy(text: String) -> Request<()> {
    let (reply, outcome) = mpsc::channel();
    submit(Job::Copy(text, reply));
    Request(outcome)
}

/// Asks for the text on the clipboard.
pub(crate) fn paste() -> Request<String> {
    let (reply, outcome) = mpsc::channel();
    submit(Job::Paste(reply));
    Request(outcome)
}

/// Closes the clipboard, if it was used, so that a clipboard manager can keep what was copied.
pub(super) fn close() {
    if let Some(jobs) = JOBS.lock().unwrap_or_else(PoisonError::into_inner).take() {
        let (reply, closed) = mpsc::channel();
        jobs.send(Job::Close(reply)).ok();
        closed.recv_timeout(HANDOVER_TIME).ok();
    }
}

/// Hands a job to the clipboard's thread. If there can be none, the job's request fails.
fn submit(job: Job) {
    if cfg!(test) {
        return answer_from_memory(job);
    }
    let mut jobs = JOBS.lock().unwrap_or_else(PoisonError::into_inner);
    let jobs = jobs.get_or_insert_with(|| {
        let (sender, receiver) = mpsc::channel();
        thread::Builder::new().spawn(|| serve(receiver)).ok();
        sender
    });
    jobs.send(job).ok();
}

fn serve(jobs: Receiver<Job>) {
    let Ok(mut clipboard) = arboard::Clipboard::new() else {
        return;
    };
    for job in jobs {
        match job {
            Job::Copy(text, reply) => {
                let outcome = clipboard.set_text(text);
                reply.send(outcome.map_err(Into::into)).ok();
            }
            Job::Paste(reply) => {
                reply.send(clipboard.get_text().map_err(Into::into)).ok();
            }
            Job::Close(_reply) => return drop(clipboard),
        }
    }
}

/// Gives each unit test a clipboard of its own, which leaves the developer's alone.
fn answer_from_memory(job: Job) {
    thread_local! {
        static TEXT: std::cell::RefCell<Option<String>> = Default::default();
    }
    match job {
        Job::Copy(text, reply) => {
            TEXT.set(Some(text));
            reply.send(Ok(())).ok();
        }
        Job::Paste(reply) => {
            let text = TEXT.with_borrow(Option::clone);
            reply.send(text.ok_or(ClipboardError::NoText)).ok();
        }
        Job::Close(_) => {}
    }
}

//! Replays: files that hold a game's rules, setup and log.
//!
//! They also hold hashes of its state, which show whether it still plays the same.

mod check_bytes;
mod entry_text;
mod format;
mod hash;
mod keyframes;
mod playback;
mod read;
mod recorder;
mod write;

pub(crate) use check_bytes::CheckBytes;
pub use format::GameResult;
pub(crate) use format::Stretch;
pub use playback::Playback;
pub(crate) use read::{ReplaySummary, is_match_replay, read_opening};
pub(crate) use recorder::Recorder;
pub(crate) use write::{ReplayEncoder, ReplayLines};

use crate::engine::{Entry, Input, Setup};
use crate::game::Log;
use crate::ruleset::Ruleset;

/// A recorded game. It names no other file, and is safe to take from a stranger.
///
/// ```
/// use tetris::{Button, Game, Playback, Replay, Ruleset};
///
/// let mut game = Game::new(&Ruleset::built_in("guideline")?, 7)?;
/// game.press(Button::HardDrop);
/// game.step();
/// let text = Replay::record(&game)?;
///
/// let mut playback = Playback::new(Replay::parse("drop.replay", &text)?)?;
/// assert_eq!(playback.first_difference(), None);
/// playback.seek(1);
/// assert_eq!(playback.game().score(), game.score());
/// # Ok::<(), tetris::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Replay {
    rules: Ruleset,
    setup: Setup,
    log: Log,
    /// One byte of the state hash after each frame.
    checks: Vec<u8>,
    /// The whole state hash at the end of each line of play.
    hash_points: Vec<HashPoint>,
    /// How the game stood at the end, or `None` if the recording was cut off.
    ending: Option<GameResult>,
}

/// The whole state hash after a given number of frames and entries.
#[derive(Clone, Copy, Debug)]
struct HashPoint {
    frame: u64,
    entry_count: usize,
    hash: u64,
}

impl Replay {
    /// The file extension of replays.
    pub(crate) const EXTENSION: &str = "replay";

    /// The rules that the game was played by, with the player's handling.
    pub fn rules(&self) -> &Ruleset {
        &self.rules
    }

    /// What the game started from.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Each input in order, with how many frames had run before it. Attacks that arrived and edits
    /// are left out; a [`Playback`] applies those too.
    pub fn inputs(&self) -> impl Iterator<Item = (u64, Input)> {
        self.log.iter().filter_map(|(frame, entry)| match entry {
            Entry::Input(input) => Some((frame, input)),
            Entry::Receive(_) | Entry::Edit(_) => None,
        })
    }

    /// Its length in frames.
    pub fn frames(&self) -> u64 {
        self.checks.len() as u64
    }

    pub(crate) fn log(&self) -> &Log {
        &self.log
    }

    /// How the game stood at the end, unless the recording was cut off.
    pub fn ending(&self) -> Option<&GameResult> {
        self.ending.as_ref()
    }

    /// Whether the recording reaches the moment when the game ended or was left.
    pub fn is_whole(&self) -> bool {
        self.ending.is_some()
    }
}

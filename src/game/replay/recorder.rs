//! Turning a game's frames and entries into stretches of play, as it goes.

use std::fmt::Write;

use super::CheckBytes;
use super::entry_text::format_entry;
use super::format::{self, GameResult, Stretch};
use super::hash::check_byte;
use crate::game::Game;
use crate::ruleset::MAX_HOURS;
use crate::source::Error;

/// Follows one game. Each method returns the stretch that is then due to be written, if one is.
#[derive(Default)]
pub(crate) struct Recorder {
    /// The last frame that was recorded.
    frame: u64,
    /// The check bytes of the frames since the last stretch, in hex.
    checks: String,
    entries_written: usize,
    is_finished: bool,
}

impl Recorder {
    /// Follows a game whose frames so far have these check bytes.
    pub(super) fn resume(game: &Game, checks: &CheckBytes) -> Result<Self, Error> {
        check_length(game)?;
        let mut recorder = Self::default();
        for &byte in checks.first(game.frame()).ok_or_else(jump_error)? {
            recorder.push_frame(byte);
        }
        Ok(recorder)
    }

    /// Records the frame that has just run, and must be called straight after each one. A stretch is
    /// due for each second of play.
    pub fn record_frame(&mut self, game: &Game) -> Result<Option<Stretch>, Error> {
        if game.frame() == self.frame {
            return Ok(None);
        }
        if game.frame() != self.frame + 1 {
            return Err(jump_error());
        }
        check_length(game)?;
        self.push_frame(check_byte(game));
        let frames_per_second = game.rules().tuning.timing.frame_rate.frames(1);
        if !self.frame.is_multiple_of(frames_per_second) {
            return Ok(None);
        }
        self.end_stretch(game, None).map(Some)
    }

    fn push_frame(&mut self, check_byte: u8) {
        self.frame += 1;
        write!(self.checks, "{check_byte:02x}").ok();
    }

    /// Whatever has happened since the last stretch.
    pub fn flush(&mut self, game: &Game) -> Result<Option<Stretch>, Error> {
        let is_up_to_date = self.checks.is_empty() && self.entries_written == game.log().len();
        if is_up_to_date {
            return Ok(None);
        }
        self.end_stretch(game, None).map(Some)
    }

    /// The last stretch, which holds the game's result, unless it has been given already.
    pub fn finish(&mut self, game: &Game) -> Result<Option<Stretch>, Error> {
        if self.is_finished {
            return Ok(None);
        }
        self.is_finished = true;
        self.end_stretch(game, Some(GameResult::of(game))).map(Some)
    }

    /// The frames and entries since the last stretch.
    fn end_stretch(&mut self, game: &Game, end: Option<GameResult>) -> Result<Stretch, Error> {
        if game.frame() != self.frame || game.log().len() < self.entries_written {
            return Err(jump_error());
        }
        let entries = game.log().iter_from(self.entries_written);
        let words: Vec<_> = entries.map(format_entry).collect();
        self.entries_written += words.len();
        Ok(Stretch {
            frame: self.frame,
            inputs: words.join(" "),
            checks: std::mem::take(&mut self.checks),
            hash: format!("{:016x}", game.state_hash()),
            end,
        })
    }
}

/// Fails if a game has run more frames than a replay may hold.
fn check_length(game: &Game) -> Result<(), Error> {
    if game.frame() > format::max_frames(game.rules()) {
        return Err(Error::new(format!(
            "the game is longer than a replay's limit of {MAX_HOURS} hours"
        )));
    }
    Ok(())
}

/// The error for a game that has gone back, or has run frames that were not recorded.
fn jump_error() -> Error {
    Error::new("the game has jumped to another frame")
}

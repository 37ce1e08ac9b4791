//! What the game keeps in the user's folder: settings, records and replays.

mod bindings;
mod controls;
pub(super) mod disk;
mod draft;
mod history;
mod players;
mod records;
mod replay_writer;
mod settings;
#[cfg(test)]
mod tests;
pub(crate) mod whole;

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use indexmap::IndexMap;

pub(crate) use bindings::{Action, Bindings};
pub(crate) use controls::{Control, Pad};
pub(crate) use draft::Draft;
pub(crate) use players::Profile;
pub(crate) use records::{Contest, Record, Records, Standing};
pub(crate) use replay_writer::{ReplayFile, ReplayWriter};
pub(crate) use settings::{Settings, check_handling};

use crate::game::{Game, GameResult, Replay, ReplayEncoder};
use crate::source::Error;

/// The user's folder. Any use of it can fail, and none of those failures need stop play.
#[derive(Clone, Debug)]
pub(crate) struct Store {
    folder: Option<PathBuf>,
}

impl Store {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder }
    }

    /// The path of something in the folder. It fails if the user has no folder.
    pub fn path(&self, name: &str) -> Result<PathBuf, Error> {
        let Some(folder) = &self.folder else {
            return Err(Error::new("there is no folder to save in").help("set TETRIS_HOME to one"));
        };
        Ok(folder.join(name))
    }

    pub fn settings(&self) -> Result<Settings, Error> {
        Settings::load(&self.path("settings.toml")?)
    }

    /// Saves what has changed between `before` and `after`.
    pub fn save_settings(&self, before: &Settings, after: &Settings) -> Result<(), Error> {
        after.save(before, &self.path("settings.toml")?)
    }

    pub fn records(&self) -> Result<Records, Error> {
        Records::load(&self.path("records.toml")?)
    }

    /// Ranks a game that has ended, and keeps its result if it is among the best. If a script ranks
    /// the game, this runs the `draw` hooks to keep their stats too.
    pub fn submit_result(&self, game: &mut Game, replay: Option<&Path>) -> Result<Standing, Error> {
        let replay_name = replay.and_then(|path| path.file_name()?.to_str());
        // Other games keep no stats, so that their records stay in a file that every release reads.
        let stats = match game.world.rank() {
            Some(_) => game.view().other_stats().cloned().collect(),
            None => IndexMap::new(),
        };
        let record = Record {
            date: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
            replay: replay_name.map(str::to_owned),
            result: GameResult::of(game),
            stats,
        };
        let standing = Records::submit(&self.path("records.toml")?, game, record.clone())?;
        if standing.has_counted {
            // The record is safe, and a gap in a chart is not worth an alarm over the results.
            history::append(&self.history_path(game.fingerprint())?, &record).ok();
        }
        Ok(standing)
    }

    fn history_path(&self, fingerprint: u64) -> Result<PathBuf, Error> {
        Ok(self
            .path("history")?
            .join(format!("{fingerprint:016x}.jsonl")))
    }

    /// Every result that has counted in a contest since it had a history, the oldest first.
    pub fn history(&self, contest: &Contest) -> Result<Vec<Record>, Error> {
        match contest.fingerprint() {
            Some(fingerprint) => history::load(&self.history_path(fingerprint)?),
            None => Ok(Vec::new()),
        }
    }

    pub fn delete_replay(&self, path: &Path) -> Result<(), Error> {
        std::fs::remove_file(path)
            .map_err(|cause| Error::new(format!("cannot delete {}: {cause}", path.display())))
    }

    /// Starts writing the replay that an encoder has begun.
    pub fn start_recording(&self, encoder: ReplayEncoder) -> Result<ReplayWriter, Error> {
        Ok(ReplayWriter::new(encoder, self.new_replay_file()?))
    }

    /// A replay's file, which is not made until it is first written to.
    pub fn new_replay_file(&self) -> Result<ReplayFile, Error> {
        Ok(ReplayFile::new(self.path("replays")?))
    }

    /// Lists the replay files, each with its age, the newest first.
    pub fn replays(&self) -> Vec<(Duration, PathBuf)> {
        let now = SystemTime::now();
        let Ok(folder) = self.path("replays") else {
            return Vec::new();
        };
        let Ok(entries) = std::fs::read_dir(folder) else {
            return Vec::new();
        };
        let mut files = Vec::new();
        for entry in entries.flatten() {
            let Ok(modified) = entry.metadata().and_then(|metadata| metadata.modified()) else {
                continue;
            };
            let path = entry.path();
            let extension = path.extension().unwrap_or_default();
            if extension.eq_ignore_ascii_case(Replay::EXTENSION) {
                let age = now.duration_since(modified).unwrap_or_default();
                files.push((age, path));
            }
        }
        files.sort();
        files
    }

    /// The path of a record's replay, if the file is still there.
    pub fn replay_path(&self, record: &Record) -> Option<PathBuf> {
        let name = record.replay_name()?;
        let path = self.path("replays").ok()?.join(name);
        path.is_file().then_some(path)
    }
}

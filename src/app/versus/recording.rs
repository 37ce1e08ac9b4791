//! The file to which a match's replay is written as it is played.

use std::path::{Path, PathBuf};

use crate::app::screen::Context;
use crate::app::store::ReplayFile;
use crate::source::Error;
use crate::versus::Match;

/// A failure stops the recording, and not the match.
pub(crate) struct MatchRecording(Option<ReplayFile>);

impl MatchRecording {
    /// Records among the player's own replays.
    pub fn in_store(context: &mut Context) -> Self {
        let file = context.store.new_replay_file();
        Self(context.or_report(file))
    }

    pub fn in_folder(folder: PathBuf) -> Self {
        Self(Some(ReplayFile::new(folder)))
    }

    /// The file, once it has been made.
    pub fn path(&self) -> Option<&Path> {
        self.0.as_ref()?.path()
    }

    /// Adds lines to the file. Only the first failure is returned.
    pub fn append(&mut self, lines: Result<String, Error>, the_match: &Match) -> Result<(), Error> {
        let written = match (&mut self.0, lines) {
            (None, _) => Ok(()),
            (_, Ok(lines)) if lines.is_empty() => Ok(()),
            (Some(file), lines) => {
                lines.and_then(|lines| file.append(the_match.terms().rules.name(), &lines))
            }
        };
        written.inspect_err(|_| self.0 = None)
    }

    /// Like [`Self::append`], and tells the player of a failure.
    pub fn write(
        &mut self,
        lines: Result<String, Error>,
        the_match: &Match,
        context: &mut Context,
    ) {
        let written = self.append(lines, the_match);
        context.or_report(written);
    }
}

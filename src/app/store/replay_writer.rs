//! Writing a game's replay file while the game is played.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::Draft;
use crate::engine::Status;
use crate::game::{Game, Replay, ReplayEncoder};
use crate::source::Error;

/// How many characters of the game's name go into the file's name, counting hyphens.
const MAX_SLUG_CHARS: usize = 40;

/// Records a game to a file. Each line is written as soon as it is complete, so a crash loses at
/// most a second.
pub(crate) struct ReplayWriter {
    encoder: ReplayEncoder,
    file: ReplayFile,
}

impl ReplayWriter {
    pub(super) fn new(encoder: ReplayEncoder, file: ReplayFile) -> Self {
        Self { encoder, file }
    }

    /// Records a frame. Call it straight after each one.
    pub fn record_frame(&mut self, game: &Game) -> Result<(), Error> {
        self.encoder.record_frame(game)?;
        self.write_pending(game)
    }

    /// Writes the part of a second that is left over when play stops for a while.
    pub fn flush(&mut self, game: &Game) -> Result<(), Error> {
        self.encoder.flush(game)?;
        self.write_pending(game)
    }

    /// Ends the replay, and returns the path of its file if one was created.
    pub fn finish(mut self, game: &Game) -> Result<Option<PathBuf>, Error> {
        self.encoder.finish(game)?;
        self.write_pending(game)?;
        Ok(self.file.path().map(Path::to_owned))
    }

    /// Writes the lines that the encoder has ready, unless the game is still untouched.
    fn write_pending(&mut self, game: &Game) -> Result<(), Error> {
        if game.log().is_empty() && game.status() == Status::Playing {
            return Ok(());
        }
        let lines = self.encoder.take_lines();
        self.file.append(game.rules().name(), &lines)
    }
}

/// The file of one replay. It is created once there is something to keep, so that a game given up
/// untouched leaves none.
pub(crate) struct ReplayFile {
    folder: PathBuf,
    open: Option<(PathBuf, File)>,
}

impl ReplayFile {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, open: None }
    }

    /// Its path, once it has been created.
    pub fn path(&self) -> Option<&Path> {
        self.open.as_ref().map(|(path, _)| path.as_path())
    }

    /// Appends lines. The first create the file, with the game's `title` in its name.
    pub fn append(&mut self, title: &str, lines: &str) -> Result<(), Error> {
        let written = match &mut self.open {
            Some((_, file)) => file.write_all(lines.as_bytes()),
            None => create_file(&self.folder, title, lines).map(|open| self.open = Some(open)),
        };
        written.map_err(|cause| {
            let folder = self.folder.display();
            Error::new(format!("cannot write in {folder}: {cause}"))
        })
    }
}

/// Creates a file named for the time and the game: `2027-01-31-180509-guideline-sprint.replay`.
/// If that name is taken, it adds `_2`, `_3` and so on. The file appears with its first lines, since
/// without them it is no replay.
fn create_file(folder: &Path, title: &str, first_lines: &str) -> io::Result<(PathBuf, File)> {
    fs::create_dir_all(folder)?;
    let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
    let timestamp = now.replace([':', 'Z'], "").replace('T', "-");
    let slug = slugify(title);
    let mut draft = Draft::with_text(&folder.join(&timestamp), first_lines)?;
    for attempt in 1u64.. {
        let suffix = if attempt > 1 {
            format!("_{attempt}")
        } else {
            String::new()
        };
        let path = folder.join(format!("{timestamp}{slug}{suffix}.{}", Replay::EXTENSION));
        match draft.save_new(&path) {
            Ok(()) => {
                let file = File::options().append(true).open(&path)?;
                return Ok((path, file));
            }
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {}
            Err(cause) => return Err(cause),
        }
    }
    Err(io::ErrorKind::AlreadyExists.into())
}

/// The words of a title in lower case, each after a hyphen, as in `-guideline-sprint`.
fn slugify(title: &str) -> String {
    let words = title
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty());
    let slug: String = words
        .flat_map(|word| "-".chars().chain(word.chars()))
        .take(MAX_SLUG_CHARS)
        .collect();
    slug.to_lowercase()
}

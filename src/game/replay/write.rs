//! Writing a replay as its game goes, so that any whole number of its lines is a replay too.

use serde::Serialize;

use super::format::{BUTTONS_VERSION, FORMAT, Header, Script, Start, Stretch, VERSION};
use super::recorder::Recorder;
use super::{CheckBytes, Replay};
use crate::engine::{Entry, Setup};
use crate::game::Game;
use crate::ruleset::Ruleset;
use crate::source::{Error, MAX_FILE_MIB};

/// Builds a replay's text a line at a time. The caller takes the lines as they come, and stores
/// them.
pub(crate) struct ReplayEncoder {
    lines: ReplayLines,
    recorder: Recorder,
}

impl Replay {
    /// The text of a replay of a game so far.
    pub fn record(game: &Game) -> Result<String, Error> {
        let mut encoder = ReplayEncoder::new(game)?;
        encoder.finish(game)?;
        Ok(encoder.take_lines())
    }
}

impl ReplayEncoder {
    /// Begins a replay of a game. One that is under way is played again from its start, to hash the
    /// frames that have already run.
    pub fn new(game: &Game) -> Result<Self, Error> {
        let mut encoder = Self {
            lines: ReplayLines::for_game(game)?,
            recorder: Recorder::default(),
        };
        if game.frame() > 0 {
            let mut rerun = game.again(game.setup())?;
            while rerun.follow(game.log(), game.frame()) {
                encoder.record_frame(&rerun)?;
            }
        }
        Ok(encoder)
    }

    /// Begins a replay of a game whose frames so far have these check bytes, and runs nothing. The
    /// first line of play will hold all of those frames.
    pub fn resume(game: &Game, checks: &CheckBytes) -> Result<Self, Error> {
        Ok(Self {
            recorder: Recorder::resume(game, checks)?,
            lines: ReplayLines::for_game(game)?,
        })
    }

    /// Records the frame that has just run, and must be called straight after each one. It writes a
    /// line for each second of play.
    pub fn record_frame(&mut self, game: &Game) -> Result<(), Error> {
        let stretch = self.recorder.record_frame(game)?;
        self.write(stretch)
    }

    /// Writes whatever has happened since the last line.
    pub fn flush(&mut self, game: &Game) -> Result<(), Error> {
        let stretch = self.recorder.flush(game)?;
        self.write(stretch)
    }

    /// Writes the last line, which holds the game's result.
    pub fn finish(&mut self, game: &Game) -> Result<(), Error> {
        let stretch = self.recorder.finish(game)?;
        self.write(stretch)
    }

    /// Takes the lines that have been written since the last call.
    pub fn take_lines(&mut self) -> String {
        self.lines.take()
    }

    fn write(&mut self, stretch: Option<Stretch>) -> Result<(), Error> {
        stretch.map_or(Ok(()), |stretch| self.lines.write(&stretch))
    }
}

/// A replay's text, which is held to its size limit.
pub(crate) struct ReplayLines {
    /// The lines that have not yet been taken.
    untaken: String,
    /// The size of all lines so far, taken or not.
    total_bytes: u64,
}

impl ReplayLines {
    fn for_game(game: &Game) -> Result<Self, Error> {
        let is_button = |(_, entry)| matches!(entry, Entry::Input(_));
        let suits_first_release = game.log().iter().all(is_button)
            && game.setup().suits_first_release()
            && !game.rules().has_attack();
        let mut header = header(game.rules());
        if suits_first_release {
            header.version = BUTTONS_VERSION;
        }
        Self::new(&header, game.rules(), game.setup())
    }

    /// The first two lines of a match's replay.
    pub fn for_match(rules: &Ruleset, setup: &Setup) -> Result<Self, Error> {
        let mut header = header(rules);
        header.is_match = true;
        Self::new(&header, rules, setup)
    }

    fn new(header: &Header, rules: &Ruleset, setup: &Setup) -> Result<Self, Error> {
        let mut lines = Self {
            untaken: String::new(),
            total_bytes: 0,
        };
        lines.write(header)?;
        lines.write(&start_line(rules, setup)?)?;
        Ok(lines)
    }

    /// Writes a value as one line of JSON, unless that takes the replay over its size limit.
    pub fn write(&mut self, value: &impl Serialize) -> Result<(), Error> {
        let mut line =
            serde_json::to_string(value).map_err(|cause| Error::new(cause.to_string()))?;
        line.push('\n');
        self.total_bytes += line.len() as u64;
        if self.total_bytes > (MAX_FILE_MIB << 20) {
            return Err(Error::new(format!(
                "the replay has reached the limit of {MAX_FILE_MIB} MiB"
            )));
        }
        self.untaken += &line;
        Ok(())
    }

    /// Takes the lines that have been written since the last call.
    pub fn take(&mut self) -> String {
        std::mem::take(&mut self.untaken)
    }
}

fn header(rules: &Ruleset) -> Header {
    Header {
        format: FORMAT.into(),
        version: VERSION,
        name: rules.name().into(),
        revision: rules.revision,
        is_match: false,
    }
}

/// The line that holds the setup, the rules and the scripts.
fn start_line(rules: &Ruleset, setup: &Setup) -> Result<Start, Error> {
    let mut keys = rules.to_table();
    keys.remove("scripts");
    let scripts = rules.scripts().iter().map(|script| Script {
        name: format!("{}.rhai", script.stem()),
        text: script.text.to_string(),
    });
    let start = Start {
        setup: setup.clone(),
        rules: keys.to_string(),
        scripts: scripts.collect(),
    };
    start.check_sizes()?;
    Ok(start)
}

//! Reading a replay, which may be damaged, cut off by a crash, or a stranger's.

use std::path::Path;

use serde::de::DeserializeOwned;

use super::entry_text::parse_entry;
use super::format::{self, FORMAT, GameResult, Header, Script, Start, Stretch, VERSION};
use super::{HashPoint, Replay};
use crate::engine::Setup;
use crate::game::Log;
use crate::ruleset::{MAX_HOURS, MAX_SCRIPTS, Ruleset};
use crate::source::{
    Error, Fault, MAX_FILE_MIB, Origin, Source, check_size, check_version, printable,
};

/// One line of a file that is not blank.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    file: &'a Source,
    /// The byte offset in the file at which the line starts.
    start: usize,
    text: &'a str,
}

fn non_blank_lines(file: &Source) -> impl Iterator<Item = Line<'_>> {
    let mut offset = 0;
    let lines = file.text.split_inclusive('\n').map(move |text| {
        let start = offset;
        offset += text.len();
        Line { file, start, text }
    });
    lines.filter(|line| !line.text.trim().is_empty())
}

impl Line<'_> {
    /// Parses the line as JSON. An error points at its place in the file.
    pub fn parse<T: DeserializeOwned>(self) -> Result<T, Error> {
        serde_json::from_str(self.text.trim_end()).map_err(|error| {
            let at = self.start + error.column().saturating_sub(1);
            let message = error.to_string();
            // The position that ends the message counts from this line, not from the file's start.
            let cause = message
                .rsplit_once(" at line ")
                .map_or(&*message, |(cause, _)| cause);
            Error::new(format!("this replay is damaged: {cause}")).at(self.file, at..at)
        })
    }

    /// Whether it is the last line and has no end, as when the program crashed while writing it.
    pub fn is_cut_short(self) -> bool {
        !self.text.ends_with('\n')
    }

    /// Where a quote is in the line, but not as the end of a longer number, as `5+left` is in `15+left`.
    fn find(self, quote: &str) -> Option<usize> {
        let starts_with_digit = quote.starts_with(|c: char| c.is_ascii_digit());
        let follows_digit = |at: usize| self.text[..at].ends_with(|c: char| c.is_ascii_digit());
        let mut places = self.text.match_indices(quote).map(|(at, _)| at);
        places.find(|&at| !(starts_with_digit && follows_digit(at)))
    }

    /// Turns a fault into an error that points at the text it quotes, or else at the line's start.
    pub fn locate(self, fault: Fault) -> Error {
        let column = fault.quote.as_ref().and_then(|quote| self.find(quote));
        let at = self.start + column.unwrap_or(0);
        Error::from(fault).at(self.file, at..at)
    }
}

impl Replay {
    /// Reads a replay's file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read(&Source::read_appended(path.as_ref())?)
    }

    /// Reads a replay's text. Errors in it carry `name`.
    pub fn parse(name: &str, text: &str) -> Result<Self, Error> {
        check_size(name, text.len(), MAX_FILE_MIB)?;
        Self::read(&Source::new(name, text, Origin::Sealed))
    }

    pub(crate) fn read(file: &Source) -> Result<Self, Error> {
        if is_match_replay(file)? {
            let message = format!("{} is a replay of a match, not of one game", file.name);
            return Err(Error::new(message));
        }
        let (rules, setup, lines) = read_opening(file)?;
        let mut replay = Self::empty(rules, setup);
        for line in lines {
            match line.parse() {
                Ok(stretch) => replay
                    .append(&stretch)
                    .map_err(|fault| line.locate(fault))?,
                Err(_) if line.is_cut_short() && replay.ending.is_none() => break,
                Err(error) => return Err(error),
            }
        }
        Ok(replay)
    }

    /// A replay of a game that has not begun.
    pub(crate) fn empty(rules: Ruleset, setup: Setup) -> Self {
        Self {
            rules,
            setup,
            log: Log::default(),
            checks: vec![],
            hash_points: vec![],
            ending: None,
        }
    }

    /// Checks a line of play against those before it, and adds it.
    pub(crate) fn append(&mut self, stretch: &Stretch) -> Result<(), Fault> {
        if self.ending.is_some() {
            return Err(Fault::new("this replay goes on after its end"));
        }
        if stretch.frame > format::max_frames(&self.rules) {
            return Err(Fault::new(format!(
                "this replay is longer than the limit of {MAX_HOURS} hours"
            )));
        }
        let mut earliest = self.frames();
        for word in stretch.inputs.split_whitespace() {
            let (frame, entry) = parse_entry(word).map_err(|fault| fault.quoting(word))?;
            entry
                .check(&self.rules.geometry)
                .map_err(|fault| fault.quoting(word))?;
            if !(earliest..=stretch.frame).contains(&frame) {
                return Err(Fault::new(format!("the input `{word}` is out of order")).quoting(word));
            }
            earliest = frame;
            self.log.push(frame, entry);
        }
        let checks = parse_hex_bytes(&stretch.checks)
            .ok_or_else(|| Fault::new("each check is two hex digits").quoting("\"checks\""))?;
        self.checks.extend(checks);
        if self.frames() != stretch.frame {
            return Err(Fault::new(format!(
                "the checks reach frame {}, not {}",
                self.frames(),
                stretch.frame
            ))
            .help("a line is missing or damaged: each frame has two hex digits"));
        }
        let hash = u64::from_str_radix(&stretch.hash, 16)
            .map_err(|_| Fault::new("a hash is sixteen hex digits").quoting("\"hash\""))?;
        self.hash_points.push(HashPoint {
            frame: stretch.frame,
            entry_count: self.log.len(),
            hash,
        });
        self.ending.clone_from(&stretch.end);
        Ok(())
    }
}

/// Reads a text that is nothing but pairs of hex digits.
fn parse_hex_bytes(text: &str) -> Option<Vec<u8>> {
    let digit = |byte: u8| char::from(byte).to_digit(16);
    let to_byte = |pair: &[u8]| Some((16 * digit(pair[0])? + digit(*pair.get(1)?)?) as u8);
    text.as_bytes().chunks(2).map(to_byte).collect()
}

/// Whether a replay is that of a match.
pub(crate) fn is_match_replay(file: &Source) -> Result<bool, Error> {
    Ok(read_header(file)?.is_match)
}

/// Reads the first two lines. Returns the rules, the setup and the lines that follow.
pub(crate) fn read_opening(
    file: &Source,
) -> Result<(Ruleset, Setup, impl Iterator<Item = Line<'_>>), Error> {
    let header = read_header(file)?;
    let mut lines = non_blank_lines(file).skip(1);
    let line = lines
        .next()
        .ok_or_else(|| Error::new(format!("{} ends before its rules", file.name)))?;
    let start: Start = line.parse()?;
    let toml = rules_with_scripts(&start).map_err(|fault| line.locate(fault))?;
    let mut rules = Ruleset::sealed(&format!("the rules in {}", file.name), &toml)?;
    rules.revision = header.revision;
    start
        .setup
        .world(&rules)
        .map_err(|fault| line.locate(fault))?;
    Ok((rules, start.setup, lines))
}

/// Reads the first line, and checks that the file is a replay of a version that can be read.
fn read_header(file: &Source) -> Result<Header, Error> {
    let not_a_replay = || {
        Error::new(format!("{} is not a replay", file.name)).help(
            "games are recorded in the `replays` folder of your own folder, \
             and by `tetris sim --replays`",
        )
    };
    let line = non_blank_lines(file).next().ok_or_else(not_a_replay)?;
    let header: Header = match line.parse() {
        Err(_) if !line.text.contains(FORMAT) => return Err(not_a_replay()),
        parsed => parsed?,
    };
    if header.format != FORMAT {
        return Err(not_a_replay());
    }
    check_version(header.version, VERSION)
        .map_err(|fault| line.locate(fault.quoting("\"version\"")))?;
    header
        .revision
        .check()
        .map_err(|fault| line.locate(fault.quoting("\"revision\"")))?;
    Ok(header)
}

/// The rules as one TOML text, with the scripts put back inside.
fn rules_with_scripts(start: &Start) -> Result<String, Fault> {
    #[derive(serde::Serialize)]
    struct Inline<'a> {
        scripts: &'a [Script],
    }

    start.check_sizes()?;
    let scripts = &start.scripts;
    if scripts.is_empty() {
        return Ok(start.rules.clone());
    }
    if scripts.len() > MAX_SCRIPTS {
        return Err(Fault::new(format!(
            "there are more scripts than the limit of {MAX_SCRIPTS}"
        )));
    }
    let scripts_toml =
        toml::to_string(&Inline { scripts }).map_err(|cause| Fault::new(cause.to_string()))?;
    Ok(format!("{}\n{scripts_toml}", start.rules))
}

/// A replay's name and result, for a list of replays. It is read without loading the rules.
#[derive(Clone, Debug)]
pub(crate) struct ReplaySummary {
    pub name: String,
    pub result: Option<GameResult>,
}

impl ReplaySummary {
    pub fn read(file: &Source) -> Result<Self, Error> {
        let last_line = file
            .text
            .lines()
            .rfind(|line| !line.trim().is_empty())
            .unwrap_or_default();
        let ending = serde_json::from_str::<Stretch>(last_line)
            .ok()
            .and_then(|stretch| stretch.end);
        Ok(Self {
            name: printable(&read_header(file)?.name),
            result: ending,
        })
    }
}

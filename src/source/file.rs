//! The text of a user's file, and where it came from.

use std::borrow::Cow;
use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::Encoding;

use super::{Error, Fault};

/// The largest ruleset or script, in MiB.
pub(crate) const MAX_RULES_MIB: u64 = 1;
/// The largest of any other file, such as a scenario or a replay, in MiB.
pub(crate) const MAX_FILE_MIB: u64 = 32;

/// Where a text came from, which decides where the names in it are looked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// Read from this path.
    Disk(PathBuf),
    /// Embedded in the binary.
    BuiltIn,
    /// Typed on the command line or handed over by a program.
    Typed,
    /// Part of an untrusted file, such as a replay. It may name no other file.
    Sealed,
}

/// A named text, with LF line ends and no byte-order mark. Cheap to clone.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub name: Arc<str>,
    pub text: Arc<str>,
    pub origin: Origin,
}

impl Source {
    pub fn new(name: &str, text: &str, origin: Origin) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        Self {
            name: name.into(),
            text: text.into(),
            origin,
        }
    }

    /// Reads a UTF-8 file of at most `max_mib` MiB.
    pub fn read(path: &Path, max_mib: u64) -> Result<Self, Error> {
        Self::decode(path, &read_bytes(path, max_mib)?)
    }

    /// Reads a file to which this program appends lines. A crash may have cut one off inside a
    /// character, and that part of a character is left out.
    pub fn read_appended(path: &Path) -> Result<Self, Error> {
        let bytes = read_bytes(path, MAX_FILE_MIB)?;
        if Encoding::for_bom(&bytes).is_some() || str::from_utf8(&bytes).is_ok() {
            return Self::decode(path, &bytes);
        }
        let mut mended = Vec::with_capacity(bytes.len() + 1);
        for line in bytes.split(|&byte| byte == b'\n') {
            mended.extend(whole_characters(line));
            mended.push(b'\n');
        }
        // The last line had no end.
        mended.pop();
        Self::decode(path, &mended)
    }

    fn decode(path: &Path, bytes: &[u8]) -> Result<Self, Error> {
        let name = path.display().to_string();
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        let source = Self::new(&name, &with_lf_for_cr(text), Origin::Disk(path.to_owned()));
        if malformed && let Some(offset) = source.text.find(char::REPLACEMENT_CHARACTER) {
            return Err(Error::new("this is not UTF-8 text")
                .at(&source, offset..offset)
                .help("save the file as UTF-8"));
        }
        Ok(source)
    }

    /// The file's name without folder or extension.
    pub fn stem(&self) -> &str {
        Path::new(&*self.name)
            .file_stem()
            .and_then(|stem| stem.to_str())
            .unwrap_or(&self.name)
    }

    /// The path, if the text is a file on disk.
    pub fn path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::Disk(path) => Some(path),
            _ => None,
        }
    }

    /// Whether both are the same file, even if their paths are written differently.
    pub fn is_same_file(&self, other: &Self) -> bool {
        match (self.path(), other.path()) {
            (Some(a), Some(b)) => is_same_file(a, b),
            _ => self.origin == other.origin && self.name == other.name,
        }
    }

    /// The byte offset of a line and a column of characters, both counted from 1.
    pub fn offset(&self, line: usize, column: usize) -> usize {
        let line_start = self
            .text
            .split_inclusive('\n')
            .take(line.saturating_sub(1))
            .map(str::len)
            .sum();
        let before_column = self.text[line_start..]
            .chars()
            .take_while(|&c| c != '\n')
            .take(column.saturating_sub(1));
        line_start + before_column.map(char::len_utf8).sum::<usize>()
    }
}

fn read_bytes(path: &Path, max_mib: u64) -> Result<Vec<u8>, Error> {
    let name = path.display();
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take((max_mib << 20) + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::new(format!("cannot read {name}: {cause}")))?;
    check_size(name, bytes.len(), max_mib)?;
    Ok(bytes)
}

/// Checks that a file or a text, of so many bytes, is within its limit.
pub(crate) fn check_size(name: impl Display, bytes: usize, max_mib: u64) -> Result<(), Fault> {
    if bytes as u64 > max_mib << 20 {
        return Err(Fault::new(format!(
            "{name} is larger than the limit of {max_mib} MiB"
        )));
    }
    Ok(())
}

/// A line of UTF-8, without the start of any character in which it ends.
fn whole_characters(line: &[u8]) -> &[u8] {
    match str::from_utf8(line) {
        Err(error) if error.error_len().is_none() => &line[..error.valid_up_to()],
        _ => line,
    }
}

/// Converts a file whose lines end in CR alone. In any other, a lone CR is part of its line.
fn with_lf_for_cr(text: Cow<str>) -> Cow<str> {
    if text.trim_end().contains('\n') {
        return text;
    }
    text.replace("\r\n", "\n").replace('\r', "\n").into()
}

/// Whether two paths lead to one file, even if they are written differently.
pub(crate) fn is_same_file(a: &Path, b: &Path) -> bool {
    match (a.canonicalize(), b.canonicalize()) {
        (Ok(a), Ok(b)) => a == b,
        _ => a == b,
    }
}

/// Checks that a text which is about to be written could be read back. `what` names it.
pub(crate) fn check_readable_size(what: &str, text: &str, max_mib: u64) -> Result<(), Error> {
    if text.len() as u64 > max_mib << 20 {
        return Err(Error::new(format!(
            "{what} would be larger than the limit of {max_mib} MiB, and could not be loaded again"
        )));
    }
    Ok(())
}

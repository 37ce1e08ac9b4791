//! Turns messages into lines, and a stream of bytes back into messages.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// A line that is too long, is no message, or has no place where it came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Junk;

pub(super) fn encode(message: &impl Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(message).expect("every message can be written as JSON");
    line.push(b'\n');
    line
}

pub(super) fn decode<T: DeserializeOwned>(line: &[u8]) -> Result<T, Junk> {
    serde_json::from_slice(line).map_err(|_| Junk)
}

/// Finds the lines in a stream, however it is split. It never holds more than one.
pub(super) struct LineReader {
    /// The start of a line whose end has yet to come.
    partial: Vec<u8>,
    max_bytes: usize,
}

impl LineReader {
    pub fn new(max_bytes: usize) -> Self {
        Self {
            partial: Vec::new(),
            max_bytes,
        }
    }

    /// Takes from the front of `bytes` up to the end of a line, and returns that line. If there is no
    /// end, it takes them all.
    pub fn next_line(&mut self, bytes: &mut &[u8]) -> Result<Option<Vec<u8>>, Junk> {
        let end = bytes.iter().position(|&byte| byte == b'\n');
        let (taken, rest) = bytes.split_at(end.map_or(bytes.len(), |end| end + 1));
        if self.partial.len() + taken.len() > self.max_bytes {
            return Err(Junk);
        }
        self.partial.extend_from_slice(taken);
        *bytes = rest;
        Ok(end.map(|_| std::mem::take(&mut self.partial)))
    }
}

//! A game's log: every entry that has come into it, in order. With the rules and the setup, that is
//! enough to play it again.

use std::sync::Arc;

use crate::engine::Entry;

/// The entries in a full chunk. It is also more than any player spends on one piece.
const CHUNK_LENGTH: usize = 256;

/// An entry, and how many frames had run before it.
pub(crate) type TimedEntry = (u64, Entry);

/// A list that only grows, and is cheap to copy. Copies share all but the latest entries, so every
/// snapshot can own its whole history.
#[derive(Clone, Debug, Default)]
pub(crate) struct Log {
    /// The older entries, in full chunks, which never change.
    chunks: Option<Arc<Vec<Arc<[TimedEntry]>>>>,
    /// The entries after those.
    tail: Vec<TimedEntry>,
}

impl Log {
    pub fn len(&self) -> usize {
        self.chunks().len() * CHUNK_LENGTH + self.tail.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn get(&self, index: usize) -> Option<TimedEntry> {
        let chunks = self.chunks();
        match chunks.get(index / CHUNK_LENGTH) {
            Some(chunk) => Some(chunk[index % CHUNK_LENGTH]),
            None => self.tail.get(index - chunks.len() * CHUNK_LENGTH).copied(),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = TimedEntry> {
        self.iter_from(0)
    }

    /// The entries from this index on.
    pub fn iter_from(&self, start: usize) -> impl Iterator<Item = TimedEntry> {
        (start..).map_while(|index| self.get(index))
    }

    pub fn starts_with(&self, prefix: &Self) -> bool {
        self.iter().take(prefix.len()).eq(prefix.iter())
    }

    /// The first so many entries.
    pub fn prefix(&self, length: usize) -> Self {
        let whole_chunks = (length / CHUNK_LENGTH).min(self.chunks().len());
        let shared_length = whole_chunks * CHUNK_LENGTH;
        let tail = self.iter_from(shared_length).take(length - shared_length);
        Self {
            chunks: Some(Arc::new(self.chunks()[..whole_chunks].to_vec())),
            tail: tail.collect(),
        }
    }

    /// Appends an entry that came after `frame` frames had run.
    #[inline]
    pub fn push(&mut self, frame: u64, entry: Entry) {
        if self.tail.len() == self.tail.capacity() {
            self.make_room();
        }
        self.tail.push((frame, entry));
    }

    /// Allocates now what the next chunk's worth of entries will need. A game calls this when a
    /// piece locks, so that its other frames allocate nothing.
    pub fn make_room(&mut self) {
        while self.tail.len() >= CHUNK_LENGTH {
            let chunk = self.tail.drain(..CHUNK_LENGTH).collect();
            Arc::make_mut(self.chunks.get_or_insert_default()).push(chunk);
        }
        self.tail.reserve_exact(2 * CHUNK_LENGTH - self.tail.len());
    }

    fn chunks(&self) -> &[Arc<[TimedEntry]>] {
        self.chunks.as_deref().map_or(&[], Vec::as_slice)
    }
}

impl PartialEq for Log {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Button, Input};

    fn extend(log: &mut Log, frames: std::ops::Range<u64>) {
        for frame in frames {
            log.push(frame, Entry::Input(Input::Act(Button::Left)));
        }
    }

    fn frames(log: &Log) -> Vec<u64> {
        log.iter().map(|(frame, _)| frame).collect()
    }

    #[test]
    fn copies_keep_their_own_entries_across_chunks() {
        for length in [0, 255, 256, 257, 512, 513, 1500] {
            let mut log = Log::default();
            extend(&mut log, 0..length);
            let shared = log.clone();
            let mut branch = log.clone();
            extend(&mut log, length..length + 700);
            extend(&mut branch, 5000..5700);

            assert_eq!(frames(&shared), Vec::from_iter(0..length));
            assert_eq!(frames(&log), Vec::from_iter(0..length + 700));
            assert_eq!(
                frames(&branch),
                Vec::from_iter((0..length).chain(5000..5700))
            );
            assert!(log.starts_with(&shared) && !shared.starts_with(&log));
            assert!(!log.starts_with(&branch));
            assert_eq!(branch.prefix(length as usize), shared);
            assert_eq!(branch.prefix(branch.len()), branch);
        }
    }
}

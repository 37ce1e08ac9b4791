//! A moment of a game to go back to, for those who keep very many.

use super::{Game, Log, Snapshot};
use crate::engine::World;

/// A [`Snapshot`] that holds only the length of its log. All the bookmarks of one line of play can
/// share its longest log, so each takes the same memory however long the game has been.
pub(crate) struct Bookmark {
    snapshot: Snapshot,
    log_length: usize,
}

impl Game {
    pub(crate) fn bookmark(&self) -> Bookmark {
        Bookmark {
            snapshot: self.snapshot_with(Log::default()),
            log_length: self.log.len(),
        }
    }

    /// Becomes the game that was bookmarked. `log` is that game's, from then or from later on.
    pub(crate) fn go_to(&mut self, bookmark: &Bookmark, log: &Log) {
        self.restore(&bookmark.snapshot);
        self.log = log.prefix(bookmark.log_length);
    }
}

impl Bookmark {
    pub fn world(&self) -> &World {
        &self.snapshot.world
    }
}

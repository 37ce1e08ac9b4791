//! Snapshots spread over a replay, from which a seek can play on.

use crate::game::{Game, Snapshot};

/// The most keyframes, however long the replay is.
const MAX_KEYFRAMES: u64 = 256;
/// The fewest frames from one keyframe to the next.
const MIN_INTERVAL: u64 = 60;
/// The most memory for all keyframes. Scripts can make a single one take tens of megabytes.
const MAX_BYTES: usize = 64 << 20;

pub(super) struct Keyframes {
    /// In order, from frame 0, with `interval` frames between them.
    snapshots: Vec<Snapshot>,
    interval: u64,
    /// An estimate of the memory taken by all but the first.
    bytes: usize,
    max_bytes: usize,
}

impl Keyframes {
    /// The keyframes of a replay that is `frames` long, so far only that of its start. The
    /// memory limit is split among `open_replays`.
    pub fn new(start: &Game, frames: u64, open_replays: usize) -> Self {
        Self {
            snapshots: vec![start.snapshot()],
            interval: frames.div_ceil(MAX_KEYFRAMES).max(MIN_INTERVAL),
            bytes: 0,
            max_bytes: MAX_BYTES / open_replays,
        }
    }

    /// Keeps a game that has just run a frame, if a keyframe is due on it.
    pub fn offer(&mut self, game: &Game) {
        if !game.frame().is_multiple_of(self.interval) {
            return;
        }
        let snapshot = game.snapshot();
        self.bytes += snapshot.bytes_beyond(self.at_or_before(game.frame()));
        self.snapshots.push(snapshot);
        while self.bytes > self.max_bytes {
            self.drop_every_other();
        }
    }

    /// Trades the speed of seeking for memory.
    fn drop_every_other(&mut self) {
        self.interval *= 2;
        self.snapshots
            .retain(|snapshot| snapshot.frame().is_multiple_of(self.interval));
        let pairs = self.snapshots.windows(2);
        self.bytes = pairs.map(|pair| pair[1].bytes_beyond(&pair[0])).sum();
    }

    /// The last keyframe that is not after this frame.
    pub fn at_or_before(&self, frame: u64) -> &Snapshot {
        let later = self
            .snapshots
            .partition_point(|snapshot| snapshot.frame() <= frame);
        &self.snapshots[later - 1]
    }
}

//! A game at one moment, to go back or forward to.

use std::rc::Rc;

use super::{Beginning, Game, Log};
use crate::engine::World;
use crate::script::ScriptState;

/// A whole game at one moment, with all that led to it. [`Game::restore`] returns to it.
#[derive(Clone)]
pub struct Snapshot {
    beginning: Rc<Beginning>,
    pub(super) world: World,
    script_state: ScriptState,
    log: Log,
}

impl Game {
    /// The game as it is now, random streams and the scripts' state included.
    pub fn snapshot(&self) -> Snapshot {
        self.snapshot_with(self.log.clone())
    }

    pub(super) fn snapshot_with(&self, log: Log) -> Snapshot {
        Snapshot {
            beginning: self.beginning.clone(),
            world: self.world.clone(),
            script_state: self.host.save_state(),
            log,
        }
    }

    /// Becomes the game of which the snapshot was taken, as it was then. The snapshot may be from
    /// earlier or later, from another branch of play or from another game: a replay that is
    /// recorded afterwards holds the play that led to it.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.beginning = snapshot.beginning.clone();
        self.world.clone_from(&snapshot.world);
        self.host.restore_state(&snapshot.script_state, &self.world);
        self.log.clone_from(&snapshot.log);
        self.draw_error = None;
    }
}

impl Snapshot {
    /// How many frames had run.
    pub(crate) fn frame(&self) -> u64 {
        self.world.frame
    }

    /// A generous estimate of the memory that this takes, beyond what it shares with `earlier`.
    pub(crate) fn bytes_beyond(&self, earlier: &Self) -> usize {
        self.world.estimated_bytes() + self.script_state.bytes_beyond(&earlier.script_state)
    }
}

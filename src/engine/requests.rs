//! What hooks ask the stepper to do, and how it does so between two stages.

use super::event::Happening;
use super::hooks::Hooks;
use super::outcome::{Loss, Outcome};
use super::stage::{Chain, ChainCause, Stage};
use super::stepper::Stepper;
use super::world::World;
use crate::ruleset::Ticks;

/// A checkpoint's name, and which script it belongs to.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct CheckpointId {
    pub script: usize,
    pub name: String,
}

/// What the stepper is to do at the next boundary between stages.
#[derive(Clone, Debug, Default)]
pub(crate) struct Requests {
    /// Whether something below is set, or a hook has run and the piece in play needs checking.
    pub pending: bool,
    /// End the game.
    pub end: Option<Outcome>,
    /// Lose the game, unless the `rescue` hook prevents it.
    pub top_out: Option<Loss>,
    /// Save these checkpoints.
    pub saves: Vec<CheckpointId>,
    /// Go back to this checkpoint.
    pub restore: Option<CheckpointId>,
    /// The pause that a script has just asked for. It is kept here too, to outlast a restore.
    pub wait: Ticks,
    /// Lock the piece in play.
    pub lock: bool,
    /// Clear the cells that a script has marked.
    pub clear: bool,
    /// Skip the clear delay, if that starts a chain.
    pub clear_at_once: bool,
}

impl Requests {
    /// Whether the game is about to end or go back to a checkpoint, so no further hook should run.
    pub fn interrupts(&self) -> bool {
        self.end.is_some() || self.restore.is_some()
    }

    /// Asks for the game to end. The first outcome stands, unless a script fails afterwards.
    pub fn end(&mut self, outcome: Outcome) {
        if self.end.is_none() || matches!(outcome, Outcome::Failed(_)) {
            self.end = Some(outcome);
        }
        self.pending = true;
    }

    /// Asks for a loss that the `rescue` hook may prevent.
    pub fn top_out(&mut self, loss: Loss) {
        self.top_out = Some(loss);
        self.pending = true;
    }
}

impl<H: Hooks> Stepper<'_, H> {
    pub(super) fn handle_requests(&mut self) {
        let mut requests = std::mem::take(&mut self.world.requests);
        if let Some(outcome) = requests.end.take() {
            self.end_game(outcome);
            return;
        }
        if matches!(self.world.stage, Stage::Falling) {
            self.world.lift_piece_clear();
        }
        self.world.start_lock_or_clear(&requests);
        for id in requests.saves {
            self.hooks.save(self.world, id);
        }
        if let Some(saved) = requests.restore.and_then(|id| self.hooks.restore(&id)) {
            self.world.restore_checkpoint(saved);
            self.world.pause = self.world.pause.max(requests.wait);
        } else if let Some(loss) = requests.top_out {
            let is_forgiven = loss == Loss::PushOut && self.world.reached_goal();
            if !is_forgiven {
                self.top_out(loss);
            }
        }
    }
}

impl World {
    /// Changes the stage to start a requested lock or clear. One that cannot start now stays
    /// requested, and waits for a stage in which it can.
    fn start_lock_or_clear(&mut self, requests: &Requests) {
        let script_clear = |entry_wait| {
            Stage::Finding(Chain {
                is_instant: requests.clear_at_once,
                ..Chain::new(ChainCause::Script { entry_wait })
            })
        };
        self.requests.clear = requests.clear;
        self.requests.clear_at_once = requests.clear && requests.clear_at_once;
        self.requests.lock = false;
        match self.stage {
            Stage::Falling if requests.lock => self.stage = Stage::Locking,
            Stage::Finding(_) | Stage::Clearing { .. } | Stage::Settling(_) => {
                self.requests.lock = requests.lock;
            }
            Stage::Falling if requests.clear => self.stage = script_clear(0),
            Stage::Entry { wait, .. } if requests.clear => self.stage = script_clear(wait),
            // A rescue may make room by a clear, or wait for room. The piece goes back into the
            // queue, and spawns again afterwards.
            Stage::Arriving if requests.clear || requests.wait > 0 => {
                if let Some(piece) = self.piece.take() {
                    self.queue.push_front(piece.spec);
                }
                self.stage = if requests.clear {
                    script_clear(0)
                } else {
                    Stage::Entry {
                        wait: 0,
                        after_delay: false,
                    }
                };
            }
            _ => {}
        }
    }

    /// Replaces this world with a saved one. The frame count, the time, the press count, the
    /// buttons, the waiting garbage, the events and whether gravity is on stay as they are, since
    /// neither time nor what others have done can be undone. Whether the clock runs is as it was
    /// saved, like the rules.
    fn restore_checkpoint(&mut self, saved: World) {
        let current = std::mem::replace(self, saved);
        self.frame = current.frame;
        let saved_clock = std::mem::replace(&mut self.clock, current.clock);
        self.clock.set_running(saved_clock.is_running(), self.frame);
        self.presses = current.presses;
        // The restored piece counts as a new one.
        self.spawn_count = current.spawn_count + 1;
        self.controls = current.controls;
        let saved_garbage = std::mem::replace(&mut self.garbage, current.garbage);
        self.garbage.requeue_risen_since(&saved_garbage);
        // Those of a chain that was under way may have been sent since.
        self.unsent_packets.clear();
        self.events = current.events;
        if self.has_gravity != current.has_gravity {
            self.set_gravity(current.has_gravity);
        }
        self.emit(Happening::Restore);
    }
}

//! The workbench's keys in play: F3 for the overlay, F4 to step a frame, F6 to save a scenario.

use super::{Phase, Play, announce};
use crate::app::screen::{Context, Transition};
use crate::app::signal::{Signal, Switch};
use crate::app::store::{Action, Settings};
use crate::app::window::Key;
use crate::app::workbench;
use crate::language::tr;

impl Play {
    /// Handles a signal if it is for the workbench, and returns `None` if it is not. A key that the
    /// player has bound to an action is never one of the workbench's keys.
    pub(super) fn handle_workbench_keys(
        &mut self,
        signal: Signal,
        context: &mut Context,
    ) -> Option<Transition> {
        let key = unbound_key(signal, &context.settings);
        let is_repeat = matches!(signal, Signal::Repeat(_));
        if key == Some(Key::F3) && !is_repeat {
            self.workbench.shows_overlay = !self.workbench.shows_overlay;
        } else if key == Some(Key::F6) && !is_repeat {
            self.save_scenario(context);
        } else if self.workbench.reloader.is_broken() {
            // The dialog about broken rules swallows everything but its own key.
            if key == Some(Key::M) {
                return Some(Transition::Back);
            }
        } else if key == Some(Key::F4) {
            self.pause_or_step(is_repeat, context);
        } else if self.is_stepping() && !signal.triggers(Action::Retry, &context.settings) {
            // The pause dialog is hidden, so the keys that would work it are left to the game.
            if signal.triggers(Action::Pause, &context.settings) {
                self.workbench.is_stepping = false;
                self.session.clock.resume(context.now);
            }
        } else {
            return None;
        }
        Some(Transition::Stay)
    }

    /// Whether the game is being run one frame at a time.
    pub(super) fn is_stepping(&self) -> bool {
        self.workbench.is_stepping && self.session.clock.phase == Phase::Paused
    }

    /// Pauses a running game, or runs one frame of a paused one. A held key's frames are left to
    /// the next tick, or else they would pile up faster than a slow script runs them.
    fn pause_or_step(&mut self, is_repeat: bool, context: &Context) {
        if self.session.clock.phase == Phase::Paused {
            self.workbench.is_altered = true;
            self.session.request_step();
            if !is_repeat {
                self.session.run_requested_step(context.slice.start());
            }
        }
        self.session.pause();
        self.workbench.is_stepping = self.session.clock.phase == Phase::Paused;
    }

    fn save_scenario(&mut self, context: &mut Context) {
        let saved = workbench::save_scenario(&mut self.session.game, &self.launch.recipe);
        if let Some(name) = context.or_report(saved) {
            announce(&tr!("play-saved", name = name), context);
        }
    }
}

/// The key that a signal presses or repeats, unless the player has bound it to an action.
fn unbound_key(signal: Signal, settings: &Settings) -> Option<Key> {
    let (Signal::Down(switch) | Signal::Repeat(switch)) = signal else {
        return None;
    };
    match switch {
        Switch::Key(key) if switch.actions(settings).is_empty() => Some(key),
        _ => None,
    }
}

//! Swaps in the reloaded game when its rules are saved, and pauses play while they are broken.
//!
//! Playing a long game again can take many ticks, as can the opening of a scenario on a retry. No
//! frame runs meanwhile, but the keys are heard.

use std::io::Write;
use std::time::Duration;

use super::{Phase, Play, announce};
use crate::app::deadline::Deadline;
use crate::app::screen::Context;
use crate::app::workbench::{BrokenRules, Reload, Rerun};
use crate::language::tr;
use crate::source::Error;

/// A reload that is done within this time is not shown, and the game goes on with no countdown.
const QUIET_RELOAD_TIME: Duration = Duration::from_millis(250);

/// The wait for a game that is being played again.
pub(super) struct ReloadWait {
    since: Duration,
    /// The progress that the screen shows, once the wait has lasted long enough to be shown.
    shown_percent: Option<u64>,
}

impl Play {
    /// Looks for saved rules, and works until the deadline on any game that is being played again.
    pub(super) fn reload(&mut self, deadline: Deadline, context: &mut Context) {
        if let Some(opening) = self.workbench.advance_opening(deadline) {
            self.restart(opening.game, &opening.checks, context);
        } else if !self.workbench.is_playing_opening() {
            match self.advance_reload(deadline, context) {
                Ok(Reload::Pending) => {}
                Ok(Reload::Unchanged) => self.clear_broken_rules(context),
                Ok(Reload::Finished { rerun, message }) => {
                    announce(&message, context);
                    self.switch_to_reloaded(*rerun, context);
                    self.clear_broken_rules(context);
                }
                Err(error) => self.pause_for_broken_rules(error, context),
            }
        }
        self.update_reload_wait(context);
    }

    /// Loads the rules if their files have changed, and plays the game so far again under them.
    fn advance_reload(&mut self, deadline: Deadline, context: &Context) -> Result<Reload, Error> {
        let workbench = &mut self.workbench;
        let game = &self.session.game;
        if workbench.reloader.is_due(context.now) {
            let rules = workbench
                .load_rules(&self.launch.recipe, &context.settings)
                .inspect_err(|_| workbench.reloader.cancel())?;
            if !workbench.reloader.begin(game, &rules)? {
                return Ok(Reload::Unchanged);
            }
        }
        workbench.reloader.advance(game, deadline)
    }

    fn switch_to_reloaded(&mut self, rerun: Rerun, context: &mut Context) {
        self.workbench.is_altered = true;
        self.workbench.overlay = rerun.overlay;
        self.has_reported_draw_error = false;
        self.close_archive(context);
        self.session.replace_game(rerun.game);
        self.begin_game(&rerun.checks, context);
    }

    /// Keeps track of the wait. Once it is long enough to notice, the screen says so, and the game
    /// will go on after a countdown.
    fn update_reload_wait(&mut self, context: &mut Context) {
        let Some(percent) = self.workbench.percent_rerun() else {
            context.redraw |= self.reload_wait.take().is_some();
            return;
        };
        let wait = self.reload_wait.get_or_insert(ReloadWait {
            since: context.now,
            shown_percent: None,
        });
        if context.now < wait.since + QUIET_RELOAD_TIME {
            return;
        }
        if wait.shown_percent.is_none() {
            // It would lie over the progress.
            context.notice = None;
        }
        context.redraw |= wait.shown_percent != Some(percent);
        wait.shown_percent = Some(percent);
        self.session.hold(context.now);
    }

    pub(super) fn is_reload_shown(&self) -> bool {
        self.reload_message().is_some()
    }

    /// What the screen says during a wait that is long enough to be shown.
    pub(super) fn reload_message(&self) -> Option<String> {
        let percent = self.reload_wait.as_ref()?.shown_percent?;
        Some(tr!("play-reloading", percent = percent))
    }

    /// Forgets that the rules were broken, if they were, and resumes play if that had stopped it.
    fn clear_broken_rules(&mut self, context: &mut Context) {
        if let Some(broken) = self.workbench.reloader.broken.take() {
            context.redraw = true;
            if broken.stopped_play {
                self.session.clock.resume(context.now);
            }
        }
    }

    /// Pauses the game and keeps the error for the dialog. The terminal gets the error only when it
    /// differs from the last one.
    fn pause_for_broken_rules(&mut self, error: Error, context: &mut Context) {
        let previous = self.workbench.reloader.broken.take();
        let is_new_error = previous
            .as_ref()
            .is_none_or(|previous| previous.error.to_string() != error.to_string());
        if is_new_error {
            writeln!(std::io::stderr(), "{error}").ok();
            context.notice = None;
            context.redraw = true;
        }
        let stopped_play = match previous {
            Some(previous) => previous.stopped_play,
            None => matches!(
                self.session.clock.phase,
                Phase::Running { .. } | Phase::Countdown { .. }
            ),
        };
        self.workbench.reloader.broken = Some(BrokenRules {
            error,
            stopped_play,
        });
        self.session.pause();
    }
}

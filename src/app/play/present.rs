//! Runs the game's frames, and shows, sounds and reports what comes of them.

use std::io::Write;
use std::mem::discriminant;
use std::time::Duration;

use super::clock::Phase;
use super::{Play, announce, echo_script_prints};
use crate::app::deadline::Deadline;
use crate::app::results;
use crate::app::screen::Context;
use crate::engine::{Event, Status};
use crate::language::tr;
use crate::render::Effects;

/// The time between pictures while the game makes up for a stall, so that most of the time goes to
/// its frames.
const CATCH_UP_INTERVAL: Duration = Duration::from_millis(50);

impl Play {
    /// Runs the frames that are due, and says so if the game proves too slow to keep up. Returns
    /// whether they call for a new picture.
    pub(super) fn run_frames(&mut self, deadline: Deadline, context: &mut Context) -> bool {
        let was_too_slow = self.session.clock.lag.is_too_slow();
        let has_stepped = self.session.tick(context.now, deadline);
        if self.session.clock.lag.is_too_slow() && !was_too_slow {
            announce(&tr!("play-too-slow"), context);
        }
        let skips_picture = self.session.clock.lag.is_catching_up()
            && self.animation.elapsed(context.now) < CATCH_UP_INTERVAL;
        has_stepped && !skips_picture
    }

    /// Shows, sounds and reports what the session has done since the last call. It runs no frame.
    pub(super) fn present(&mut self, needs_picture: bool, context: &mut Context) {
        self.session.notice_end(context.now);
        if let Some(error) = self.session.bot_error.take() {
            context.report_script_failure(&error);
        }
        let events = self.session.take_events();
        self.sounds.play(self.session.clock.phase, &events, context);
        self.report_archive_errors(context);
        self.workbench.overlay.record(&events);
        echo_script_prints(&events);
        if needs_picture || self.is_animation_due(context.now) || !events.is_empty() {
            self.animate(&events, context);
        }
        self.handle_phase_change(context);
    }

    /// Reports a `draw` hook that has failed, once. The game and its record stand, since drawing is
    /// no part of them.
    pub(super) fn report_draw_error(&mut self, context: &mut Context) {
        if let Some(error) = self.session.game.draw_error()
            && !self.has_reported_draw_error
        {
            context.report_script_failure(error);
            self.has_reported_draw_error = true;
        }
    }

    /// Stores the game that has just ended, and reports the script error that ended it, if any.
    fn finish(&mut self, context: &mut Context) {
        self.close_archive(context);
        if let Some(error) = self.session.game.fatal_error() {
            writeln!(std::io::stderr(), "{error}").ok();
            context.script_failed = true;
        }
    }

    /// Whether an animation needs a new picture that no frame of the game is going to ask for.
    fn is_animation_due(&self, now: Duration) -> bool {
        let is_animating =
            self.effects.is_moving() || matches!(self.last_phase, Phase::Countdown { .. });
        is_animating
            && !self.session.clock.phase.is_running()
            && self.reload_wait.is_none()
            && self.animation.is_due(now)
    }

    /// Brings the effects up to the present, and starts those of the new events.
    fn animate(&mut self, events: &[Event], context: &mut Context) {
        self.effects
            .advance(self.animation.take_elapsed(context.now));
        self.effects.notice(events, self.session.game.rules());
        // A win that took no doing is not celebrated.
        if !events.is_empty() && self.session.game.status() == Status::Won {
            let view = self.session.game.view_without_hud();
            if !results::has_achieved(&view, &self.session.tally) {
                self.effects = Effects::default();
            }
        }
        context.redraw = true;
    }

    /// If the phase has changed since the last tick, resets the dialog's selection and finishes a
    /// game that is over.
    pub(super) fn handle_phase_change(&mut self, context: &mut Context) {
        let phase = self.session.clock.phase;
        let has_changed = discriminant(&phase) != discriminant(&self.last_phase);
        self.last_phase = phase;
        if has_changed {
            self.choice_list.select_first();
            context.redraw = true;
            if phase.is_over() {
                self.finish(context);
            }
        }
    }
}

//! Opens and closes the archive of the game in play, and decides whether it may set a record.

use super::{BestRun, Origin, Play};
use crate::app::screen::Context;
use crate::game::CheckBytes;

impl Play {
    /// Whether the game may set a record: it has been played from its start, by the player alone
    /// and in real time.
    pub(super) fn is_ranked(&self) -> bool {
        self.workbench.allows_record()
            && matches!(self.origin, Origin::Start(_))
            && self.session.bot.is_none()
            && !self.session.clock.lag.is_too_slow()
    }

    /// Starts looking for the game to chase, if this one could beat it, and stops chasing if not.
    pub(super) fn look_for_best_run(&mut self, context: &Context) {
        if !self.is_ranked() {
            self.best_run = None;
        } else if self.best_run.is_none() && context.settings.splits {
            self.best_run = Some(BestRun::find(
                &context.store,
                self.session.game.fingerprint(),
            ));
        }
    }

    /// Starts recording the session's game, whose frames so far have these check bytes.
    pub(super) fn open_archive(&mut self, checks: &CheckBytes, context: &Context) {
        let session = &mut self.session;
        session.archive.open(&context.store, &session.game, checks);
    }

    /// Stores the replay and any result of a game that has ended, or is about to be left or
    /// replaced.
    pub(super) fn close_archive(&mut self, context: &mut Context) {
        let is_ranked = self.is_ranked();
        self.session
            .archive
            .close(&mut self.session.game, is_ranked);
        self.report_archive_errors(context);
    }

    pub(super) fn report_archive_errors(&mut self, context: &mut Context) {
        for error in self.session.archive.errors.drain(..) {
            context.report(&error);
        }
    }
}

//! Leaves a game, and starts another try at it.

use super::Play;
use crate::app::screen::Context;
use crate::app::workbench::Workbench;
use crate::figures::Tally;
use crate::game::{CheckBytes, Game, Snapshot};
use crate::source::Error;

/// Where each try begins.
pub(super) enum Origin {
    /// At the start of a new game. It holds the player's handling as that game was given it.
    Start(toml::Table),
    /// At a scenario's position, to which the workbench plays.
    Scenario,
    /// Where a replay was taken over.
    TakeOver(Box<Position>),
}

/// A game in the middle, with all that is needed to go on from there.
pub(super) struct Position {
    pub snapshot: Snapshot,
    pub checks: CheckBytes,
    pub tally: Tally,
}

impl Play {
    /// Starts another try on the same rules. One that opens with a scenario's steps starts once the
    /// ticks that follow have played those.
    pub(super) fn retry(&mut self, context: &mut Context) {
        self.close_archive(context);
        let has_new_best = self
            .session
            .archive
            .standing
            .as_ref()
            .is_some_and(|it| it.place == Some(1));
        if has_new_best {
            self.best_run = None;
        }
        let started = self.start_next_try(context);
        context.or_report(started);
    }

    fn start_next_try(&mut self, context: &mut Context) -> Result<(), Error> {
        let game = &self.session.game;
        if let Origin::TakeOver(position) = &self.origin {
            let mut game = game.fork();
            game.restore(&position.snapshot);
            let checks = position.checks.clone();
            let tally = position.tally.clone();
            self.restart(game, &checks, context);
            self.session.tally = tally;
        } else if self.has_older_handling(context) {
            let game = self.launch.start(context)?;
            self.origin = Origin::Start(context.settings.handling.clone());
            let shows_overlay = self.workbench.shows_overlay;
            self.workbench = Workbench::new(&game);
            self.workbench.shows_overlay = shows_overlay;
            self.best_run = None;
            self.restart(game, &CheckBytes::default(), context);
        } else if let Some(game) = self.workbench.retry(game, &self.launch.setup())? {
            self.restart(game, &CheckBytes::default(), context);
        }
        Ok(())
    }

    /// Whether the player has changed their handling since the game began, and the next try will
    /// have it. A game keeps the handling that its replay names.
    pub(super) fn has_older_handling(&self, context: &Context) -> bool {
        let is_free = !self.session.game.rules().tuning.handling.fixed;
        matches!(&self.origin, Origin::Start(handling) if is_free && *handling != context.settings.handling)
    }

    pub(super) fn restart(&mut self, game: Game, checks: &CheckBytes, context: &mut Context) {
        self.workbench.reset_tools();
        self.session.restart(game, context.now);
        self.begin_game(checks, context);
    }
}

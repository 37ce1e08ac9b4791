//! Draws the game and what lies over it: the countdown, the dialogs and the workbench's panels.

mod breakdown;
pub(crate) mod countdown;
mod pause;
pub(crate) mod results;
mod standing;
mod workbench;

use super::{Phase, Play};
use crate::app::figures::Figures;
use crate::app::results::Results;
use crate::app::screen::Context;
use crate::app::{goal, presentation, ui, wording};
use crate::game::View;
use crate::render::{Layout, Painter, Rect};

impl Play {
    pub(super) fn draw_screen(&mut self, painter: &mut Painter, context: &Context) {
        let view = self.session.view();
        self.sounds.warn_of_danger(&view, context);
        let game = &self.session.game;
        let shown = presentation::for_player((*view).clone(), game.rules(), context);
        let window = painter.scene.bounds();
        painter.reduced_motion = context.settings.reduced_motion;
        let layout = painter.draw_in(window, &shown, &self.effects);
        if !self.session.clock.phase.is_over() {
            let tally = &self.session.tally;
            let split = self.best_run.as_ref().and_then(|best| best.split_of(tally));
            let sheet = Figures {
                game,
                view: &view,
                tally,
            }
            .sheet(split, &context.settings);
            painter.draw_figures(window, &layout, &shown, &sheet);
        }
        self.name = shown.name;
        self.draw_over_game(painter, &layout, &view, context);
        if let Some(message) = self.reload_message() {
            ui::notice(painter, &message);
        }
    }

    /// Draws the dialog of the current phase, or what the workbench shows in its place, and then
    /// the event overlay.
    fn draw_over_game(
        &mut self,
        painter: &mut Painter,
        layout: &Layout,
        view: &View,
        context: &Context,
    ) {
        if let Some(broken) = &self.workbench.reloader.broken {
            workbench::draw_broken_rules(painter, &broken.error);
            return;
        }
        if self.is_stepping() {
            workbench::draw_stepping_hints(painter, context);
        } else {
            match self.session.clock.phase {
                Phase::Countdown { .. } if self.is_reload_shown() => {}
                Phase::Countdown { until } => {
                    countdown::draw(painter, layout.well, layout.unit, until, context);
                    let rules = self.session.game.rules();
                    let about = wording::translate(rules.about(), rules, context);
                    countdown::draw_goal(
                        painter,
                        layout,
                        goal::describe_all(&view.goals).as_deref(),
                        &about,
                    );
                    countdown::draw_pause_hint(painter, context);
                }
                Phase::Running { .. } => {}
                Phase::Paused => self.draw_pause(painter, context),
                Phase::Over { .. } => self.draw_results(painter, layout, view, context),
            }
        }
        if self.workbench.shows_overlay {
            let game = &self.session.game;
            self.workbench.overlay.draw(painter, game, view);
        }
    }

    fn draw_results(
        &mut self,
        painter: &mut Painter,
        layout: &Layout,
        view: &View,
        context: &Context,
    ) {
        let game = &self.session.game;
        let tally = &self.session.tally;
        let results = Results::new(Figures { game, view, tally }, context);
        let extras = results::Extras {
            standing: Some(self.standing_line(view, context)),
            error: game.fatal_error(),
            choice_count: self.choices().len(),
        };
        let choices_area = results::draw(painter, layout, &results, &extras);
        self.draw_choices(painter, choices_area, context);
    }

    /// Draws the open dialog's choices as a list, each with its shortcut key.
    fn draw_choices(&mut self, painter: &mut Painter, rect: Rect, context: &Context) {
        let choices = self.choices().iter();
        let rows: Vec<_> = choices.map(|choice| choice.row(context)).collect();
        self.choice_list.draw(painter, rect, &rows);
    }
}

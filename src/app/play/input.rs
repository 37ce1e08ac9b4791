//! Routes the player's input to the game's buttons, the workbench and the dialogs.

use super::Play;
use super::buttons::is_disabled;
use super::choices::{Choice, could_dismiss_by_accident};
use crate::app::replays::Viewer;
use crate::app::screen::{Context, Transition};
use crate::app::settings::SettingsPage;
use crate::app::signal::Signal;
use crate::app::store::{Action, Profile};
use crate::engine::Button;
use crate::language::tr;

impl Play {
    /// Offers a signal to the game, then to the workbench, and then to the open dialog.
    pub(super) fn handle_signal(&mut self, signal: Signal, context: &mut Context) -> Transition {
        let is_game_button = self.update_game_buttons(signal, context);
        if let Some(transition) = self.handle_workbench_keys(signal, context) {
            return transition;
        }
        if is_game_button
            && could_dismiss_by_accident(signal, self.session.clock.phase, context.now)
        {
            return Transition::Stay;
        }
        match self.choice_list.read(signal, self.choices(), context) {
            Some(Choice::Resume) => self.session.clock.resume(context.now),
            Some(Choice::Retry) => self.retry(context),
            Some(Choice::Menu) => return Transition::Menu,
            Some(Choice::Watch) => return self.watch_replay(context),
            Some(Choice::Settings) => return self.open_settings(context),
            None => {
                let has_player_left = signal == Signal::Blur && self.session.bot.is_none();
                if has_player_left || signal.triggers(Action::Pause, &context.settings) {
                    self.session.pause();
                }
            }
        }
        Transition::Stay
    }

    /// Presses or releases the game buttons that a signal is bound to. Returns whether it was the
    /// press, or the repeat, of one.
    fn update_game_buttons(&mut self, signal: Signal, context: &mut Context) -> bool {
        let buttons = signal.pressed_buttons(Profile::Alone, &context.settings);
        match signal {
            Signal::Up(switch) => self.session.release(switch),
            Signal::Down(switch) => {
                for &button in &buttons {
                    self.explain_if_disabled(button, context);
                    self.session.press(switch, button);
                }
            }
            _ => {}
        }
        !buttons.is_empty()
    }

    /// Says that a button does nothing under these rules, the first time that it is pressed in play.
    fn explain_if_disabled(&mut self, button: Button, context: &mut Context) {
        let is_in_play = self.session.clock.phase.is_running() && self.session.bot.is_none();
        if is_in_play
            && !self.explained_buttons.contains(&button)
            && is_disabled(button, &self.session.game)
        {
            self.explained_buttons.push(button);
            context.notify(tr!(
                "play-button-disabled",
                action = Action::Game(button).label()
            ));
        }
    }

    /// Opens the handling, beside the values that these rules have without the player's.
    fn open_settings(&mut self, context: &mut Context) -> Transition {
        self.is_at_settings = true;
        let rules = self.launch.recipe.load();
        let rules = rules.unwrap_or_else(|_| self.session.game.rules().clone());
        SettingsPage::open_for_game(rules, Profile::Alone, context)
    }

    fn watch_replay(&self, context: &mut Context) -> Transition {
        match &self.session.archive.replay_path {
            Some(path) => Viewer::open(path, context),
            None => Transition::Stay,
        }
    }
}

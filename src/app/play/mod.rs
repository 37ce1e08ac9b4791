//! The screen on which a game is played, paused and finished.

mod archive;
mod best_run;
pub(super) mod buttons;
pub(super) mod choices;
pub(super) mod clock;
pub(super) mod draw;
pub(super) mod held;
mod input;
mod launch;
mod present;
mod records;
mod reload;
mod retry;
mod session;
pub(super) mod sounds;
#[cfg(test)]
mod tests;
mod workbench_keys;

use std::io::Write;
use std::time::Duration;

use best_run::BestRun;
use choices::{Choice, ChoiceList};
use clock::Phase;
pub(crate) use launch::Launch;
use reload::ReloadWait;
use retry::{Origin, Position};
pub(crate) use session::Session;
use sounds::SoundTriggers;

use super::animation::AnimationClock;
use super::results;
use super::screen::{Context, Screen, Transition};
use super::signal::Signal;
use super::workbench::Workbench;
use crate::engine::{Button, Event, Happening, Status};
use crate::figures::Tally;
use crate::game::{CheckBytes, Game, Playback};
use crate::language::{tr, word};
use crate::render::{Effects, Painter};
use crate::scenario::Scenario;
use crate::source::{Error, printable};

/// The play screen: a [`Session`] with its dialogs, effects, sounds and author's tools.
pub(crate) struct Play {
    launch: Launch,
    origin: Origin,
    pub session: Session,
    workbench: Workbench,
    effects: Effects,
    sounds: SoundTriggers,
    choice_list: ChoiceList,
    /// The session's phase at the last tick, kept to detect a change.
    last_phase: Phase,
    animation: AnimationClock,
    /// The wait for a reload or for a scenario's opening, while there is one.
    reload_wait: Option<ReloadWait>,
    /// Whether the failure of a `draw` hook has been reported since the rules were loaded.
    has_reported_draw_error: bool,
    /// The game to chase, once it has been asked for.
    best_run: Option<BestRun>,
    /// The disabled buttons that the player has been told of.
    explained_buttons: Vec<Button>,
    /// Whether the player has gone to the settings from the pause, and has yet to come back.
    is_at_settings: bool,
    /// The rules' name in the player's language, for the title bar.
    name: String,
}

impl Play {
    /// Loads the rules and starts a new game.
    pub fn new(launch: Launch, context: &mut Context) -> Result<Self, Error> {
        let game = launch.start(context)?;
        Ok(Self::from_game(
            game,
            &CheckBytes::default(),
            launch,
            context,
        ))
    }

    /// Starts from the position of a scenario's first case.
    pub fn from_scenario(
        scenario: &Scenario,
        steps: Option<usize>,
        context: &mut Context,
    ) -> Result<Self, Error> {
        let position = scenario.starting_game(steps)?;
        let launch = Launch {
            recipe: scenario.recipe()?,
            level: None,
            seed: None,
        };
        let (workbench, opening) =
            Workbench::from_position(&position, &launch.recipe, &context.settings)?;
        Ok(Self {
            workbench,
            origin: Origin::Scenario,
            ..Self::from_game(opening.game, &opening.checks, launch, context)
        })
    }

    /// Plays on from the middle of a replay, with its rules and for no record. `tally` is that of
    /// the game so far.
    pub fn take_over(playback: &Playback, tally: &Tally, context: &mut Context) -> Self {
        let game = playback.take_over();
        let launch = Launch::from_replayed_game(&game);
        let position = Position {
            snapshot: game.snapshot(),
            checks: playback.computed_checks().clone(),
            tally: tally.clone(),
        };
        let mut play = Self::from_game(game, &position.checks, launch, context);
        play.session.tally = tally.clone();
        play.origin = Origin::TakeOver(Box::new(position));
        play
    }

    /// Goes on from a game in any position, given the check bytes of its frames so far.
    fn from_game(game: Game, checks: &CheckBytes, launch: Launch, context: &mut Context) -> Self {
        let workbench = Workbench::new(&game);
        let name = super::wording::translate(game.rules().name(), game.rules(), context);
        let mut session = Session::new(game, context.now);
        session.archive.open(&context.store, &session.game, checks);
        Self {
            launch,
            origin: Origin::Start(context.settings.handling.clone()),
            last_phase: session.clock.phase,
            session,
            workbench,
            effects: Effects::default(),
            sounds: SoundTriggers::default(),
            choice_list: ChoiceList::default(),
            animation: AnimationClock::new(context.now),
            reload_wait: None,
            has_reported_draw_error: false,
            best_run: None,
            explained_buttons: Vec::new(),
            is_at_settings: false,
            name,
        }
    }

    /// Starts recording and showing a game that has just taken the place of another.
    fn begin_game(&mut self, checks: &CheckBytes, context: &mut Context) {
        self.open_archive(checks, context);
        let rules = self.session.game.rules();
        self.name = super::wording::translate(rules.name(), rules, context);
        self.effects = Effects::default();
        self.reload_wait = None;
        context.redraw = true;
        // Note the phase now, or a game that is already over would pass for the one before it.
        self.handle_phase_change(context);
    }

    /// The choices in the open dialog. There are none during the countdown or in play.
    fn choices(&self) -> &'static [Choice] {
        let has_replay = self.session.archive.replay_path.is_some();
        Choice::offered(self.session.clock.phase, has_replay)
    }

    /// The state of the game in a word or two, for the title bar.
    fn state_label(&self) -> String {
        let game = &self.session.game;
        let is_paused = self.session.clock.phase == Phase::Paused;
        let state = match (game.status(), self.session.clock.phase) {
            _ if self.is_reload_shown() && is_paused => "paused-reloading",
            _ if self.is_reload_shown() => "reloading",
            _ if self.workbench.reloader.is_broken() => "broken-rules",
            (Status::Won, _) if results::is_time_up(&game.view_without_hud()) => "time-up",
            (Status::Won, _) => "you-win",
            (Status::Lost, _) => "lost",
            (Status::Error, _) => "error",
            (_, Phase::Countdown { .. }) => "ready",
            (_, Phase::Paused) => "paused",
            _ => "playing",
        };
        word("state", state)
    }
}

impl Screen for Play {
    fn title(&self) -> String {
        let lines = tr!("state-lines", count = self.session.game.lines());
        let mut parts = vec![self.state_label(), lines];
        if self.session.clock.lag.is_too_slow() {
            parts.push(tr!("state-too-slow"));
        }
        parts.push(self.name.clone());
        parts.join(" - ")
    }

    fn signal(&mut self, signal: Signal, context: &mut Context) -> Transition {
        self.report_draw_error(context);
        let transition = self.handle_signal(signal, context);
        self.present(false, context);
        transition
    }

    fn tick(&mut self, context: &mut Context) {
        let deadline = context.slice.start();
        self.report_draw_error(context);
        if std::mem::take(&mut self.is_at_settings) && self.has_older_handling(context) {
            context.notify(tr!("play-handling-next-try"));
        }
        self.look_for_best_run(context);
        self.reload(deadline, context);
        let needs_picture = self.reload_wait.is_none() && self.run_frames(deadline, context);
        self.present(needs_picture, context);
    }

    fn draw(&mut self, painter: &mut Painter, context: &Context) {
        self.draw_screen(painter, context);
    }

    fn close(&mut self, context: &mut Context) {
        self.report_draw_error(context);
        self.close_archive(context);
    }

    fn next_work(&self) -> Option<Duration> {
        match self.session.clock.phase {
            Phase::Running { next_frame } if self.reload_wait.is_none() => Some(next_frame),
            _ => None,
        }
    }

    fn is_urgent(&self) -> bool {
        self.choices().is_empty() || self.reload_wait.is_some()
    }
}

/// Writes what scripts have printed to the terminal, for their author.
pub(super) fn echo_script_prints(events: &[Event]) {
    for event in events {
        if let Happening::Print { script, text } = &event.what {
            writeln!(std::io::stderr(), "{}: {text}", printable(script)).ok();
        }
    }
}

/// Shows a message on the screen, and also on the terminal, where it outlasts the window.
pub(super) fn announce(message: &str, context: &mut Context) {
    writeln!(std::io::stderr(), "{message}").ok();
    context.notify(message);
}

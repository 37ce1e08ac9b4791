//! The practice board: a game whose position the player can edit, undo and save. It stores no
//! record and no replay.

mod brush;
mod draw;
mod editor;
mod hint;
mod history;
mod input;
mod panel;
mod prompt;
mod sharing;
#[cfg(test)]
mod tests;
mod tools;

use brush::Brush;
use editor::Editor;
use hint::Adviser;
use history::History;
use panel::Target;
use prompt::Prompt;

use super::animation::AnimationClock;
use super::clipboard::Request;
use super::play::sounds::SoundTriggers;
use super::play::{Launch, Session, echo_script_prints};
use super::screen::{Context, Screen, Transition};
use super::signal::Signal;
use crate::engine::{Entry, Setup};
use crate::game::Game;
use crate::language::tr;
use crate::render::{Effects, Layout, Painter, Rect};
use crate::scenario::Scenario;
use crate::source::Error;

pub(crate) struct Practice {
    launch: Launch,
    /// The rules' name, as it was last drawn in the player's language.
    name: String,
    editor: Editor,
    brush: Brush,
    /// What gives hints, while they are on.
    adviser: Option<Adviser>,
    prompt: Option<Prompt>,
    exchange: Option<Exchange>,
    /// The [`Self::progress`] when the board was opened or last saved.
    saved: (u64, i64),
    /// Whether the player has asked once to leave, and has been warned.
    is_leaving: bool,
    has_reported_script_failure: bool,
    effects: Effects,
    animation: AnimationClock,
    sounds: SoundTriggers,
    pointer: Option<(i32, i32)>,
    /// Where the game and the panel's targets were last drawn.
    layout: Option<Layout>,
    targets: Vec<(Rect, Target)>,
    /// How many lines of a page's comment are scrolled out of sight.
    comment_scroll: usize,
}

/// What is being waited for from the clipboard.
enum Exchange {
    Paste(Request<String>),
    /// With what to tell the player once it is done.
    Copy(Request<()>, String),
}

/// The setup of a new game, which starts with gravity off.
fn practice_setup(launch: &Launch) -> Setup {
    Setup {
        gravity: Some(false),
        ..launch.setup()
    }
}

impl Practice {
    /// Opens a board on the launch's rules.
    pub fn open(launch: Launch, context: &mut Context) -> Result<Box<dyn Screen>, Error> {
        Ok(Box::new(Self::from_launch(launch, context)?))
    }

    fn from_launch(launch: Launch, context: &Context) -> Result<Self, Error> {
        let rules = context.settings.apply_handling(&launch.recipe.load()?)?;
        let game = Game::start(&rules, &practice_setup(&launch))?;
        let history = History::new(&game);
        let session = Session::new(game, context.now);
        Ok(Self::new(launch, session, history, context))
    }

    /// Opens at the position of a scenario's first case, where the steps that led there can be
    /// undone. Gravity is off, unless the case says how it is.
    pub fn from_scenario(
        scenario: &Scenario,
        steps: Option<usize>,
        context: &Context,
    ) -> Result<Self, Error> {
        let position = scenario.starting_game(steps)?;
        let launch = Launch {
            recipe: scenario.recipe()?,
            level: position.start_level().try_into().ok(),
            seed: None,
        };
        // A scenario's presses were written for its own handling.
        let has_presses = position
            .log()
            .iter()
            .any(|(_, entry)| matches!(entry, Entry::Input(_)));
        let game = if has_presses {
            position.again(position.setup())?
        } else {
            Game::start(
                &context.settings.apply_handling(position.rules())?,
                position.setup(),
            )?
        };
        let mut session = Session::new(game, context.now);
        let history = History::retrace(&mut session, &position);
        let mut practice = Self::new(launch, session, history, context);
        if position.setup().gravity.is_none() {
            practice.editor.set_gravity(false);
            practice.saved = practice.progress();
        }
        Ok(practice)
    }

    fn new(launch: Launch, session: Session, history: History, context: &Context) -> Self {
        let game = &session.game;
        Self {
            launch,
            name: game.rules().name().to_owned(),
            brush: Brush::new(game.rules()),
            saved: (0, game.pieces()),
            editor: Editor::new(session, history),
            adviser: None,
            prompt: None,
            exchange: None,
            is_leaving: false,
            has_reported_script_failure: false,
            effects: Effects::default(),
            animation: AnimationClock::new(context.now),
            sounds: SoundTriggers::default(),
            pointer: None,
            layout: None,
            targets: Vec::new(),
            comment_scroll: 0,
        }
    }

    /// A value that changes with every edit, undo and lock.
    fn progress(&self) -> (u64, i64) {
        (self.editor.revision(), self.editor.game().pieces())
    }

    fn has_unsaved_work(&self) -> bool {
        self.progress() != self.saved
    }

    /// Finishes a copy or a paste, once the clipboard has answered.
    fn poll_clipboard(&mut self, context: &mut Context) {
        let outcome = match &self.exchange {
            Some(Exchange::Copy(request, message)) => request
                .poll()
                .map(|outcome| outcome.map(|()| message.clone())),
            Some(Exchange::Paste(request)) => request.poll().map(|outcome| {
                self.brush.lift();
                self.comment_scroll = 0;
                outcome.map(|text| sharing::paste(&text, &mut self.editor))
            }),
            None => None,
        };
        if let Some(outcome) = outcome {
            self.exchange = None;
            context.notify(outcome.unwrap_or_else(|error| error.message()));
        }
    }

    /// Shows, sounds and reports what has happened in the game since the last call.
    fn present(&mut self, has_changed: bool, context: &mut Context) {
        let session = &mut self.editor.session;
        session.notice_end(context.now);
        let events = session.take_events();
        self.sounds.play(session.clock.phase, &events, context);
        echo_script_prints(&events);
        if let Some(error) = session.game.error()
            && !self.has_reported_script_failure
        {
            self.has_reported_script_failure = true;
            context.report_script_failure(error);
        }
        let is_animation_due = self.effects.is_moving()
            && !session.clock.phase.is_running()
            && self.animation.is_due(context.now);
        if has_changed || is_animation_due || !events.is_empty() {
            self.effects
                .advance(self.animation.take_elapsed(context.now));
            self.effects.notice(&events, session.game.rules());
            context.redraw = true;
        }
    }
}

impl Screen for Practice {
    fn title(&self) -> String {
        let game = self.editor.game();
        tr!(
            "practice-title",
            step = self.editor.history.step_number(),
            cells = game.world.board.cells().count(),
            lines = game.lines(),
            name = self.name,
        )
    }

    fn signal(&mut self, signal: Signal, context: &mut Context) -> Transition {
        let revision = self.editor.revision();
        let transition = self.handle_signal(signal, context);
        let has_changed = self.editor.revision() != revision;
        if has_changed {
            // They belong to a position that has gone.
            self.effects = Effects::default();
        }
        self.present(has_changed, context);
        transition
    }

    fn tick(&mut self, context: &mut Context) {
        let deadline = context.slice.start();
        self.poll_clipboard(context);
        let has_changed = self.editor.tick(context.now, deadline);
        if let Some(adviser) = &mut self.adviser {
            context.redraw |= adviser.tick(&self.editor, deadline);
        }
        if let Some(prompt) = &mut self.prompt {
            context.redraw |= prompt.tick();
        }
        self.present(has_changed, context);
    }

    fn draw(&mut self, painter: &mut Painter, context: &Context) {
        self.draw_screen(painter, context);
    }

    /// Even while the game stands still: a click is seen only if it outlasts a read of the mouse.
    fn is_urgent(&self) -> bool {
        true
    }
}

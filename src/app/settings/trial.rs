//! The board on the settings screen, on which the player tries their handling.

use crate::app::play::Session;
use crate::app::presentation;
use crate::app::screen::Context;
use crate::app::signal::Signal;
use crate::app::store::Profile;
use crate::game::Game;
use crate::render::{Painter, Rect};
use crate::ruleset::Ruleset;
use crate::source::Error;

pub(super) struct TrialBoard {
    pub session: Session,
    profile: Profile,
}

impl TrialBoard {
    /// Starts a game with a profile's handling. It moves only while it is ticked.
    pub fn new(rules: &Ruleset, profile: Profile, context: &Context) -> Result<Self, Error> {
        let rules = rules.with_handling("settings.toml", context.settings.handling_of(profile))?;
        let mut session = Session::new(Game::new(&rules, seed(context))?, context.now);
        session.clock.count_down(0, context.now);
        Ok(Self { session, profile })
    }

    /// Presses or releases the game's buttons that a signal is bound to.
    pub fn signal(&mut self, signal: Signal, context: &Context) {
        match signal {
            Signal::Up(switch) => self.session.release(switch),
            Signal::Down(switch) => {
                for button in signal.pressed_buttons(self.profile, &context.settings) {
                    self.session.press(switch, button);
                }
            }
            _ => {}
        }
    }

    /// Runs the frames that are due. A game that has ended makes way for another.
    pub fn tick(&mut self, context: &mut Context) {
        let session = &mut self.session;
        context.redraw |= session.tick(context.now, context.slice.start());
        let volume = context.settings.effective_volume();
        context.speaker.play_events(&session.take_events(), volume);
        session.clock.resume(context.now);
        if session.clock.phase.is_over()
            && let Ok(game) = session
                .game
                .again(&crate::engine::Setup::new(seed(context)))
        {
            session.restart(game, context.now);
        }
    }

    pub fn draw(&mut self, painter: &mut Painter, rect: Rect, context: &Context) {
        let view = (*self.session.view()).clone();
        let view =
            presentation::for_profile(view, self.session.game.rules(), self.profile, context);
        painter.board(rect, &view);
    }
}

/// Any seed will do, and the time gives another for each try.
fn seed(context: &Context) -> u64 {
    context.now.as_millis() as u64
}

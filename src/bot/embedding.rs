//! The bot as other programs make it and play with it.

use std::fmt;

use super::{Bot, BotAction, Level, PressRate, Strategy, USUAL_FRAMES_PER_PRESS};
use crate::engine::{Input, Status};
use crate::game::Game;
use crate::ruleset::Ruleset;
use crate::search::Placement;
use crate::source::Error;

/// The most frames from one press to the next.
pub(crate) const MAX_FRAMES_PER_PRESS: u32 = 120;

impl Bot {
    /// The built-in bot at a level from 1, the weakest, to 10, with that level's speed. It plays as
    /// the seat `bot:LEVEL` does, and the same game always gets the same input from it.
    pub fn new(rules: &Ruleset, level: u8) -> Result<Self, Error> {
        let level = Level::new(level).ok_or_else(|| {
            let strongest = Level::STRONGEST;
            Error::new(format!(
                "a bot's level is from 1 to {strongest}, not {level}"
            ))
        })?;
        Ok(Self::opponent(rules, level))
    }

    /// A bot that steers each piece to where `strategy` says.
    ///
    /// The strategy gives placements, best first, of the piece in play or of
    /// [the one that hold would bring](Game::piece_after_hold). The bot plays the first that it can
    /// reach before the piece locks, with its spin if that can be had. With none, it lets the piece
    /// drop. It asks once for each piece, and again if the board changes or the way gets blocked.
    ///
    /// ```
    /// use tetris::{Bot, Game, Ruleset, Setup};
    ///
    /// let rules = Ruleset::built_in("guideline")?;
    /// let mut bot = Bot::with_strategy(&rules, |game| {
    ///     let placements = game.placements().into_iter().map(|view| view.placement());
    ///     placements.min_by_key(|placement| placement.at().1)
    /// });
    /// let mut game = Game::start(&rules, &Setup::new(0).queue("OOOOO"))?;
    /// while game.pieces() < 5 {
    ///     match bot.next_input(&game) {
    ///         Some(input) => game.input(input),
    ///         None => game.step(),
    ///     };
    /// }
    /// assert_eq!(game.lines(), 2);
    /// # Ok::<(), tetris::Error>(())
    /// ```
    pub fn with_strategy<P: IntoIterator<Item = Placement>>(
        rules: &Ruleset,
        mut strategy: impl FnMut(&Game) -> P + 'static,
    ) -> Self {
        let choose = Box::new(move |game: &Game| strategy(game).into_iter().collect());
        let press_rate = PressRate::Relaxed(USUAL_FRAMES_PER_PRESS);
        Self::from_parts(Strategy::Own(choose), rules, press_rate)
    }

    /// Keeps to so many pieces a minute by waiting to drop each, or with `None` never waits.
    pub fn pieces_per_minute(self, pieces: impl Into<Option<u32>>) -> Self {
        Self {
            pieces_per_minute: pieces.into(),
            ..self
        }
    }

    /// Leaves so many frames, from 1 to 120, from one press to the next. Otherwise that is a few,
    /// and fewer as gravity rises.
    pub fn frames_per_press(self, frames: u32) -> Self {
        Self {
            press_rate: PressRate::Fixed(frames.clamp(1, MAX_FRAMES_PER_PRESS)),
            ..self
        }
    }

    /// The next input to apply to the game, after which the bot must be asked again. `None` if it
    /// has no more before the next frame, or the game is over.
    ///
    /// A bot plays one game at a time. It starts afresh when given one that has run fewer frames
    /// than the last, as in a new round.
    pub fn next_input(&mut self, game: &Game) -> Option<Input> {
        if game.frame() < self.last_frame {
            self.reset();
        }
        self.last_frame = game.frame();
        while game.status() == Status::Playing {
            // Only an outside bot can fail or keep its caller waiting, and none is made here.
            match self.next_action(game).ok()? {
                BotAction::Input(input) => return Some(input),
                BotAction::Frame | BotAction::Thinking => break,
                BotAction::Busy => {}
            }
        }
        None
    }
}

impl fmt::Debug for Bot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bot")
            .field("pieces_per_minute", &self.pieces_per_minute)
            .finish_non_exhaustive()
    }
}

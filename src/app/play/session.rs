//! Runs one game in real time, for the player or a bot.
//!
//! The time and the deadline are always arguments; no clock is read here.

use std::rc::Rc;
use std::time::Duration;

use super::archive::Archive;
use super::clock::{Due, GameClock, Phase, frame_time};
use super::held::HeldButtons;
use crate::app::deadline::Deadline;
use crate::app::signal::Switch;
use crate::bot::{Bot, BotAction};
use crate::engine::{Button, Edit, Entry, Event, Input, Status};
use crate::figures::Tally;
use crate::game::{Bookmark, Game, Log, View};
use crate::source::Error;

/// A game that is being played in real time, by the player or by a bot.
pub(crate) struct Session {
    pub game: Game,
    pub clock: GameClock,
    /// The bot that plays the game, if any. With one, the player's buttons do nothing.
    pub bot: Option<Bot>,
    /// The failure of an outside bot, kept until the screen has reported it.
    pub bot_error: Option<Error>,
    pub archive: Archive,
    /// The counts for the figures, since the game was handed over.
    pub tally: Tally,
    /// Whether one frame has been asked of the paused game, and has yet to run.
    is_step_requested: bool,
    /// The last view, until the game changes.
    view: Option<Rc<View>>,
    held: HeldButtons,
    /// The events that have yet to be taken.
    events: Vec<Event>,
}

impl Session {
    /// Starts the countdown to a game.
    pub fn new(game: Game, now: Duration) -> Self {
        Self {
            events: game.events().to_vec(),
            clock: GameClock::new(now),
            tally: Tally::new(&game),
            game,
            bot: None,
            bot_error: None,
            archive: Archive::default(),
            is_step_requested: false,
            view: None,
            held: HeldButtons::default(),
        }
    }

    /// Starts another game, after a countdown that is just long enough to see its first piece.
    pub fn restart(&mut self, game: Game, now: Duration) {
        self.events = game.events().to_vec();
        self.set_game(game);
        self.clock.count_down(1, now);
    }

    /// Swaps in the same game as played again under other rules. A game that was over and no longer
    /// is waits, paused.
    pub fn replace_game(&mut self, game: Game) {
        self.events = Vec::new();
        self.set_game(game);
        match self.clock.phase {
            Phase::Over { .. } => self.clock.phase = Phase::Paused,
            Phase::Running { .. } => self.sync_held_buttons(),
            Phase::Countdown { .. } | Phase::Paused => {}
        }
    }

    /// Takes a new game, and forgets all that was known of the old one.
    fn set_game(&mut self, game: Game) {
        self.game = game;
        self.forget_old_game();
    }

    /// Goes to a moment of this game or another, and pauses there. `log` leads through that moment,
    /// and `tally` is as it was then.
    pub fn go_to(&mut self, bookmark: &Bookmark, log: &Log, tally: &Tally) {
        self.game.go_to(bookmark, log);
        self.events.clear();
        self.forget_old_game();
        self.tally = tally.clone();
        self.clock.phase = Phase::Paused;
    }

    fn forget_old_game(&mut self) {
        self.tally = Tally::new(&self.game);
        self.clock.lag = Default::default();
        self.is_step_requested = false;
        self.view = None;
        if let Some(bot) = &mut self.bot {
            bot.reset();
        }
    }

    /// What there is to draw. The scripts' `draw` hooks run only if the game has changed.
    pub fn view(&mut self) -> Rc<View> {
        let view = self.view.get_or_insert_with(|| Rc::new(self.game.view()));
        Rc::clone(view)
    }

    /// Returns the events since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// Runs the frames that are due until the deadline, and returns whether any ran. Those left
    /// over wait for the next tick, unless the game has proved too slow ever to make them up.
    pub fn tick(&mut self, now: Duration, deadline: Deadline) -> bool {
        self.tick_watched(now, deadline, &mut |_| {})
    }

    /// Like [`Self::tick`], and shows the session to `watch` after each frame that falls due.
    pub fn tick_watched(
        &mut self,
        now: Duration,
        deadline: Deadline,
        watch: &mut dyn FnMut(&Self),
    ) -> bool {
        let frame_before = self.game.frame();
        self.run_requested_step(deadline);
        self.run_due_frames(now, deadline, watch);
        self.clock.end_tick(now);
        self.game.frame() != frame_before
    }

    fn run_due_frames(&mut self, now: Duration, deadline: Deadline, watch: &mut dyn FnMut(&Self)) {
        let mut has_time = true;
        loop {
            self.notice_end(now);
            if self.bot_error.is_some() && self.clock.phase.is_running() {
                self.pause();
            }
            let frame_time = frame_time(self.game.rules());
            match self.clock.take_due(now, frame_time) {
                Some(Due::Pause) => self.pause(),
                Some(Due::Start) => self.take_up_held_directions(),
                Some(Due::Frame) if has_time => {
                    if self.step(deadline) {
                        self.clock.count_frame(frame_time);
                        watch(self);
                    }
                    has_time = !deadline.has_passed();
                }
                _ => break,
            }
        }
    }

    /// Goes on from a pause with no countdown.
    pub fn run_from(&mut self, now: Duration) {
        let next_frame = now + frame_time(self.game.rules());
        self.clock.phase = Phase::Running { next_frame };
        self.take_up_held_directions();
    }

    fn take_up_held_directions(&mut self) {
        self.held.keep_directions();
        self.sync_held_buttons();
    }

    /// Moves on to the results if the game has ended.
    pub fn notice_end(&mut self, now: Duration) {
        if self.game.status() != Status::Playing {
            self.clock.end(now);
        }
    }

    /// Asks for one frame of a paused game, with the buttons that are down now. Requests do not add
    /// up.
    pub fn request_step(&mut self) {
        self.sync_held_buttons();
        self.is_step_requested = true;
    }

    /// Runs the frame that has been asked for, if any. The request stands if the bot needs more
    /// time.
    pub fn run_requested_step(&mut self, deadline: Deadline) {
        self.is_step_requested &= self.clock.phase == Phase::Paused;
        if !self.is_step_requested {
            return;
        }
        let has_run = self.step(deadline);
        self.is_step_requested = !has_run && self.bot_error.is_none();
        self.flush_archive();
    }

    /// Applies the bot's inputs, if there is a bot, and runs one frame, whatever the time. Returns
    /// `false`, with the frame not run, if the bot fails or the deadline passes between two of its
    /// actions.
    fn step(&mut self, deadline: Deadline) -> bool {
        while self.game.status() == Status::Playing
            && let Some(bot) = &mut self.bot
        {
            match bot.next_action(&self.game) {
                Ok(BotAction::Input(input)) => self.apply_input(input),
                Ok(BotAction::Busy) => {}
                Ok(BotAction::Frame | BotAction::Thinking) => break,
                Err(error) => {
                    self.bot_error = Some(error);
                    return false;
                }
            }
            if deadline.has_passed() {
                return false;
            }
        }
        self.view = None;
        self.events.extend_from_slice(self.game.step());
        self.tally.observe(&self.game);
        self.archive.record_frame(&self.game);
        true
    }

    /// Presses a game button, which `switch` then holds down.
    pub fn press(&mut self, switch: Switch, button: Button) {
        let inputs = self.held.press(switch, button, &self.game);
        self.apply_player_inputs(inputs);
    }

    /// Releases the buttons that `switch` held.
    pub fn release(&mut self, switch: Switch) {
        let inputs = self.held.release(switch, &self.game);
        self.apply_player_inputs(inputs);
    }

    /// Makes the game's buttons match those that the player holds. A game that a bot plays is left
    /// alone.
    fn sync_held_buttons(&mut self) {
        if self.bot.is_none() {
            for input in self.held.inputs_to_match(&self.game) {
                self.apply_input(input);
            }
        }
    }

    /// Applies inputs if the game is running with no bot.
    fn apply_player_inputs(&mut self, inputs: Vec<Input>) {
        if self.clock.phase.is_running() && self.bot.is_none() {
            for input in inputs {
                self.apply_input(input);
            }
        }
    }

    fn apply_input(&mut self, input: Input) {
        self.apply(Entry::Input(input));
    }

    /// Changes the position, whether or not the game is running.
    pub fn edit(&mut self, edit: Edit) {
        self.apply(Entry::Edit(edit));
    }

    fn apply(&mut self, entry: Entry) {
        self.view = None;
        self.events.extend_from_slice(self.game.apply(entry));
        self.tally.observe(&self.game);
    }

    /// Pauses the game, unless it is over. Every button is released first, since the game gets no
    /// releases until it goes on.
    pub fn pause(&mut self) {
        self.apply_player_inputs(HeldButtons::default().inputs_to_match(&self.game));
        self.flush_archive();
        self.clock.pause();
    }

    fn flush_archive(&mut self) {
        if self.game.status() == Status::Playing {
            self.archive.flush(&self.game);
        }
    }

    /// Stops a game that is not paused or over at the start of a countdown. It stays there for as
    /// long as this is called in place of [`Self::tick`].
    pub fn hold(&mut self, now: Duration) {
        if matches!(
            self.clock.phase,
            Phase::Running { .. } | Phase::Countdown { .. }
        ) {
            self.pause();
            self.clock.resume(now);
        }
    }
}

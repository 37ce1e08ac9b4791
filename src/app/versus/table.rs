//! Runs a match in real time, with a person or a bot in each seat.
//!
//! The time and the deadline are always arguments; no clock is read here.

use std::time::Duration;

use super::buttons::read_game_buttons;
use crate::app::deadline::Deadline;
use crate::app::play::clock::{Due, GameClock, frame_time};
use crate::app::play::held::HeldButtons;
use crate::app::signal::Signal;
use crate::app::store::{Profile, Settings};
use crate::bot::{Bot, BotAction};
use crate::engine::{Event, Input, Status};
use crate::source::Error;
use crate::versus::Match;

/// How many times as fast the bots play out a round once every person is out of it.
const SPEED_WITHOUT_PEOPLE: u32 = 4;

/// Who plays a seat.
pub(super) enum Controller {
    Person { profile: Profile, held: HeldButtons },
    Bot(Box<Bot>),
}

impl Controller {
    pub fn profile(&self) -> Option<Profile> {
        match self {
            Self::Person { profile, .. } => Some(*profile),
            Self::Bot(_) => None,
        }
    }
}

pub(super) struct Table {
    pub the_match: Match,
    pub controllers: Vec<Controller>,
    pub clock: GameClock,
    /// The failure of an outside bot, kept until the screen has reported it.
    pub bot_error: Option<Error>,
    /// The first seat whose bot has yet to act before the next frame.
    next_bot_seat: usize,
    /// Each seat's events that have yet to be taken.
    events: Vec<Vec<Event>>,
}

impl Table {
    /// Starts the countdown to the first round.
    pub fn new(the_match: Match, controllers: Vec<Controller>, now: Duration) -> Self {
        let mut table = Self {
            events: vec![Vec::new(); controllers.len()],
            the_match,
            controllers,
            clock: GameClock::new(now),
            bot_error: None,
            next_bot_seat: 0,
        };
        table.the_match.keep_tallies();
        table.collect_events();
        table
    }

    /// Starts the countdown to the round that `the_match` has just begun.
    pub fn begin_round(&mut self, now: Duration) {
        for controller in &mut self.controllers {
            if let Controller::Bot(bot) = controller {
                bot.reset();
            }
        }
        self.the_match.keep_tallies();
        self.clock = GameClock::new(now);
        self.next_bot_seat = 0;
        self.collect_events();
    }

    /// The seats in which people sit.
    pub fn people(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.controllers.len()).filter(|&seat| self.controllers[seat].profile().is_some())
    }

    /// Whether the round goes on between bots, with people waiting for its end.
    pub fn are_people_out(&self) -> bool {
        let is_playing = |seat: usize| self.the_match.games()[seat].status() == Status::Playing;
        self.people().next().is_some() && !self.people().any(is_playing)
    }

    /// Returns each seat's events since the last call.
    pub fn take_events(&mut self) -> Vec<Vec<Event>> {
        self.events.iter_mut().map(std::mem::take).collect()
    }

    fn collect_events(&mut self) {
        for (seat, event) in self.the_match.events() {
            self.events[*seat].push(event.clone());
        }
    }

    fn apply(&mut self, seat: usize, inputs: impl IntoIterator<Item = Input>) {
        for input in inputs {
            self.the_match.input(seat, input);
            self.collect_events();
        }
    }

    /// Presses or releases the game buttons that a signal is bound to, for everyone. Returns whether
    /// it was the press, or the repeat, of one.
    pub fn signal(&mut self, signal: Signal, settings: &Settings) -> bool {
        let mut is_game_button = false;
        for seat in 0..self.controllers.len() {
            let Controller::Person { profile, held } = &mut self.controllers[seat] else {
                continue;
            };
            let game = &self.the_match.games()[seat];
            let inputs = read_game_buttons(signal, *profile, held, game, settings);
            is_game_button |= !signal.pressed_buttons(*profile, settings).is_empty();
            if self.clock.phase.is_running() {
                self.apply(seat, inputs);
            }
        }
        is_game_button
    }

    /// Runs the frames that are due until the deadline, and returns whether any ran.
    pub fn tick(&mut self, now: Duration, deadline: Deadline) -> bool {
        let frame_before = self.the_match.frame();
        let mut frame_time = frame_time(&self.the_match.terms().rules);
        if self.are_people_out() {
            frame_time /= SPEED_WITHOUT_PEOPLE;
        }
        let mut has_time = true;
        loop {
            match self.clock.take_due(now, frame_time) {
                Some(Due::Pause) => self.pause(),
                Some(Due::Start) => self.press_held_directions(),
                Some(Due::Frame) if has_time => {
                    if self.let_bots_act(deadline) {
                        self.step(now, frame_time);
                    }
                    has_time = !deadline.has_passed();
                }
                _ => break,
            }
        }
        self.clock.end_tick(now);
        self.the_match.frame() != frame_before
    }

    fn step(&mut self, now: Duration, frame_time: Duration) {
        self.the_match.step();
        self.collect_events();
        self.clock.count_frame(frame_time);
        self.next_bot_seat = 0;
        let is_round_over = self.the_match.round_verdict().is_some();
        if is_round_over {
            self.clock.end(now);
        }
        // An outside bot goes on thinking until it is told that its game is over.
        for (controller, game) in self.controllers.iter_mut().zip(self.the_match.games()) {
            if let Controller::Bot(bot) = controller
                && (is_round_over || game.status() != Status::Playing)
            {
                bot.reset();
            }
        }
    }

    /// Applies each bot's inputs before the next frame. Returns `false` if a bot fails, which pauses
    /// the match, or if the deadline passes first.
    fn let_bots_act(&mut self, deadline: Deadline) -> bool {
        while let Some(controller) = self.controllers.get_mut(self.next_bot_seat) {
            let seat = self.next_bot_seat;
            let game = &self.the_match.games()[seat];
            let action = match controller {
                Controller::Bot(bot) if game.status() == Status::Playing => bot.next_action(game),
                _ => Ok(BotAction::Frame),
            };
            match action {
                Ok(BotAction::Input(input)) => self.apply(seat, [input]),
                Ok(BotAction::Busy) => {}
                Ok(BotAction::Frame | BotAction::Thinking) => {
                    self.next_bot_seat += 1;
                    continue;
                }
                Err(error) => {
                    self.bot_error = Some(error);
                    self.pause();
                    return false;
                }
            }
            if deadline.has_passed() {
                return false;
            }
        }
        true
    }

    /// Lets a direction that was held through the countdown take effect.
    fn press_held_directions(&mut self) {
        for seat in 0..self.controllers.len() {
            if let Controller::Person { held, .. } = &mut self.controllers[seat] {
                held.keep_directions();
                let inputs = held.inputs_to_match(&self.the_match.games()[seat]);
                self.apply(seat, inputs);
            }
        }
    }

    /// Pauses, unless the round is over. People's buttons are released first, since their games get
    /// no releases until it goes on.
    pub fn pause(&mut self) {
        for seat in Vec::from_iter(self.people()) {
            let releases = HeldButtons::default().inputs_to_match(&self.the_match.games()[seat]);
            self.apply(seat, releases);
        }
        self.the_match.flush_replay();
        self.clock.pause();
    }
}

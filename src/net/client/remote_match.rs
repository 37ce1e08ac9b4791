//! One match as a player has it: their own board, the referee, and how far the match has got.

use std::collections::VecDeque;
use std::time::Duration;

use super::endings::{Disconnection, Ending, describe_forfeit};
use super::pace::Pace;
use super::{Audience, Entrant};
use crate::bot::{Bot, BotAction, Player};
use crate::engine::{Event, Input};
use crate::figures::Tally;
use crate::game::Game;
use crate::net::lines::Junk;
use crate::net::message::{Play, Start, ToGuest, ToHost};
use crate::source::{Error, Origin, Source};
use crate::versus::{
    Match, MatchReplay, MatchView, OwnBoard, Progress, Referee, Segment, Verdict, max_lag,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MatchState {
    /// Before the first round or after one, until the host starts the next.
    Waiting,
    Countdown {
        until: Duration,
    },
    Playing,
    Over(Ending),
}

pub(crate) struct RemoteMatch {
    referee: Referee,
    own: OwnBoard,
    bot: Option<Bot>,
    players: Vec<Player>,
    max_pieces: Option<u32>,
    /// The pieces of the rounds that have been drawn since the last was won. They count towards
    /// `max_pieces`, since equal bots can draw for ever.
    pieces_in_draws: i64,
    state: MatchState,
    pub(super) pace: Pace,
    /// The segments that have been sent, and that the host has yet to take.
    untaken: VecDeque<Segment>,
    /// How the match is to end once the logs have been played, unless they end it first.
    stop: Option<Ending>,
    /// When the referee last ended a frame, or a round began.
    pub(super) last_moved: Duration,
    /// Each seat's events that have yet to be taken.
    events: Vec<Vec<Event>>,
    outgoing: Vec<ToHost>,
}

impl RemoteMatch {
    /// The host's terms are read as a stranger's replay is, also at the host.
    pub(super) fn new(
        start: &Start,
        entrant: &Entrant,
        now: Duration,
    ) -> Result<Self, Disconnection> {
        let opening = Source::new("the host's match", &start.opening, Origin::Sealed);
        let terms = MatchReplay::read(&opening)?.terms;
        let players: Result<Vec<_>, _> = start.players.iter().map(|it| it.parse()).collect();
        let players = players.map_err(|_| Junk)?;
        let own_seat = terms.seats.get(start.seat).ok_or(Junk)?;
        let is_as_agreed = players.len() == terms.seats.len()
            && own_seat.handling == entrant.handling
            && terms.lag == max_lag(&terms.rules)
            && (entrant.audience == Audience::Nobody || !start.is_hurried);
        if !is_as_agreed {
            return Err(Disconnection::HostJunk);
        }
        let pace = Pace::new(terms.rules.frame_rate(), start.is_hurried);
        let mut referee = Referee::new(terms)?;
        if entrant.audience == Audience::Window {
            referee.the_match.keep_tallies();
        }
        let own = OwnBoard::new(&referee, start.seat)?;
        Ok(Self {
            bot: (entrant.create_bot)(own.game())?,
            referee,
            own,
            events: vec![Vec::new(); players.len()],
            players,
            max_pieces: start.max_pieces,
            pieces_in_draws: 0,
            state: MatchState::Waiting,
            pace,
            untaken: VecDeque::new(),
            stop: None,
            last_moved: now,
            outgoing: vec![ToHost::Prepared],
        })
    }

    /// The match as far as all the logs are known. It is the same for every player.
    pub fn the_match(&self) -> &Match {
        &self.referee.the_match
    }

    pub fn players(&self) -> &[Player] {
        &self.players
    }

    pub fn seat(&self) -> usize {
        self.own.seat
    }

    /// This player's game as it is now.
    pub fn own_game(&self) -> &Game {
        self.own.game()
    }

    pub fn state(&self) -> MatchState {
        self.state
    }

    pub fn ending(&self) -> Option<Ending> {
        match self.state {
            MatchState::Over(ending) => Some(ending),
            _ => None,
        }
    }

    /// When this player's next frame is due.
    pub fn next_frame(&self) -> Duration {
        self.pace.next_own_frame()
    }

    pub fn is_own_board_running(&self) -> bool {
        self.state == MatchState::Playing && self.stop.is_none() && self.own.is_playing()
    }

    /// Whether this player's board has had to stop, since the others' logs are so far behind it.
    pub fn is_held_up(&self) -> bool {
        self.is_own_board_running() && self.pace.must_wait(&self.own, &self.referee)
    }

    pub(super) fn is_waiting_for_logs(&self) -> bool {
        self.referee.is_between_frames() && self.referee.frames_in_hand() == 0
    }

    /// Applies a person's input at once.
    pub fn input(&mut self, input: Input) {
        if self.is_own_board_running() && self.bot.is_none() {
            self.own.input(input);
        }
    }

    /// Everything there is to draw. This runs the scripts' `draw` hooks.
    pub fn view(&mut self) -> MatchView {
        self.referee.view(&mut self.own)
    }

    pub fn tallied_games(&self) -> Vec<(&Game, &Tally)> {
        self.referee.tallied_games(&self.own)
    }

    /// Returns each seat's events since the last call.
    pub fn take_events(&mut self) -> Vec<Vec<Event>> {
        self.events[self.own.seat] = self.own.take_events();
        self.events.iter_mut().map(std::mem::take).collect()
    }

    /// Takes the replay's new lines. There are none until a frame has been played.
    pub fn take_replay_lines(&mut self) -> Result<String, Error> {
        if self.the_match().is_untouched() {
            return Ok(String::new());
        }
        self.referee.the_match.take_replay_lines()
    }

    pub(super) fn take_outgoing(&mut self) -> Vec<ToHost> {
        std::mem::take(&mut self.outgoing)
    }

    pub(super) fn stop(&mut self, ending: Ending) {
        self.stop.get_or_insert(ending);
    }

    /// Takes a message about the match. Returns what to tell the player, if anything.
    pub(super) fn handle(
        &mut self,
        message: ToGuest,
        now: Duration,
    ) -> Result<Option<String>, Disconnection> {
        let is_seat = |seat: usize| seat < self.players.len();
        let is_other_seat = |seat: usize| is_seat(seat) && seat != self.seat();
        match message {
            _ if self.stop.is_some() => {}
            ToGuest::Round if self.state == MatchState::Waiting => self.begin_round(now)?,
            ToGuest::Play(seat, Play(segment)) if is_other_seat(seat) => {
                self.referee.append(seat, &segment);
            }
            ToGuest::Taken => {
                let segment = self.untaken.pop_front().ok_or(Junk)?;
                self.referee.append(self.own.seat, &segment);
            }
            ToGuest::Forfeit(seat, reason) if is_other_seat(seat) => {
                let is_news = self.referee.note_leaving(seat);
                let name = &self.the_match().terms().seats[seat].name;
                return Ok(is_news.then(|| describe_forfeit(name, reason)));
            }
            ToGuest::End(foul) if foul.is_none_or(|it| is_seat(it.seat)) => {
                self.stop(foul.map_or(Ending::Abandoned, Ending::Foul));
            }
            _ => return Err(Disconnection::HostJunk),
        }
        Ok(None)
    }

    fn begin_round(&mut self, now: Duration) -> Result<(), Error> {
        if self.the_match().round_verdict().is_some() {
            self.referee.next_round()?;
            self.own = OwnBoard::new(&self.referee, self.seat())?;
        }
        self.untaken.clear();
        self.last_moved = now;
        let until = self.pace.count_down(now);
        self.state = MatchState::Countdown { until };
        Ok(())
    }

    /// Plays what is due, for as long as there is time. Only an outside bot can make it fail.
    pub(super) fn tick(&mut self, now: Duration, has_time: &dyn Fn() -> bool) -> Result<(), Error> {
        match self.state {
            MatchState::Countdown { until } if until <= now || self.stop.is_some() => {
                self.state = MatchState::Playing;
            }
            MatchState::Waiting if let Some(ending) = self.stop => self.end(ending),
            _ => {}
        }
        if self.state != MatchState::Playing {
            return Ok(());
        }
        let played = self.run_own_board(now, has_time);
        for segment in self.own.take_segments() {
            self.outgoing.push(ToHost::Play(Play(segment.clone())));
            self.untaken.push_back(segment);
        }
        self.run_referee(now, has_time);
        // An outside bot goes on thinking until it is told that its game is over.
        if !self.is_own_board_running()
            && let Some(bot) = &mut self.bot
        {
            bot.reset();
        }
        played
    }

    fn run_own_board(&mut self, now: Duration, has_time: &dyn Fn() -> bool) -> Result<(), Error> {
        while self.is_own_board_running() && self.pace.is_own_frame_due(now) {
            if self.is_held_up() {
                self.pace.wait(now);
                break;
            }
            let action = self.bot.as_mut().map(|it| it.next_action(self.own.game()));
            match action.unwrap_or(Ok(BotAction::Frame))? {
                BotAction::Input(input) if self.own.may_input() => self.own.input(input),
                BotAction::Busy => {}
                BotAction::Thinking if self.pace.is_hurried => break,
                _ => {
                    self.own.step();
                    self.pace.count_own_frame();
                }
            }
            if !has_time() {
                break;
            }
        }
        Ok(())
    }

    fn run_referee(&mut self, now: Duration, has_time: &dyn Fn() -> bool) {
        while self.state == MatchState::Playing {
            if self.is_waiting_for_logs() {
                if let Some(ending) = self.stop {
                    self.end(ending);
                }
                return;
            }
            let is_paced = self.referee.is_between_frames() && self.stop.is_none();
            if is_paced && !self.pace.take_referee_frame(&self.own, &self.referee, now) {
                return;
            }
            match self.referee.advance() {
                Ok(Progress::FrameEnded) => self.end_frame(now),
                Ok(_) => self.collect_events(),
                Err(foul) => self.end(Ending::Foul(foul)),
            }
            if !has_time() {
                return;
            }
        }
    }

    /// Keeps the events of the others' boards. This player's own were taken as they happened.
    fn collect_events(&mut self) {
        for (seat, event) in self.referee.the_match.events() {
            if *seat != self.own.seat {
                self.events[*seat].push(event.clone());
            }
        }
    }

    fn end_frame(&mut self, now: Duration) {
        self.last_moved = now;
        let the_match = self.the_match();
        let most_pieces = the_match
            .games()
            .iter()
            .map(Game::pieces)
            .max()
            .unwrap_or(0);
        let undecided_pieces = match the_match.round_verdict() {
            Some(Verdict::Winner(_)) => 0,
            _ => self.pieces_in_draws + most_pieces,
        };
        if the_match.verdict().is_some() {
            self.end(Ending::Decided);
        } else if self
            .max_pieces
            .is_some_and(|it| undecided_pieces >= it.into())
        {
            self.end(Ending::PieceLimit);
        } else if the_match.round_verdict().is_some() {
            self.pieces_in_draws = undecided_pieces;
            self.state = MatchState::Waiting;
            self.outgoing.push(ToHost::Prepared);
        } else {
            self.own.receive_attacks(&self.referee);
        }
    }

    fn end(&mut self, ending: Ending) {
        self.state = MatchState::Over(ending);
        self.referee.finish_replay();
        self.outgoing.push(ToHost::Done(match ending {
            Ending::Foul(foul) => Some(foul),
            _ => None,
        }));
    }
}

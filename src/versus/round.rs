//! One round: every seat's game, run frame by frame together.

use super::exchange::Exchange;
use super::terms::Terms;
use crate::engine::{Entry, Event, Input, Status};
use crate::figures::Tally;
use crate::game::Game;
use crate::source::Error;

/// How a round or a match has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// This seat, counting from 0, has won.
    Winner(usize),
    /// Nobody has.
    Draw,
    /// A script has failed, so there is no result.
    Failed,
}

impl Verdict {
    /// The verdict on a round whose games stand so, if it is over: the winner is the one to reach
    /// the rules' goal, or else the last one left.
    pub(super) fn of_round(statuses: &[Status]) -> Option<Self> {
        let seats_with = |status| (0..statuses.len()).filter(move |&seat| statuses[seat] == status);
        let at_goal: Vec<_> = seats_with(Status::Won).collect();
        let playing: Vec<_> = seats_with(Status::Playing).collect();
        match (&at_goal[..], &playing[..]) {
            _ if statuses.contains(&Status::Error) => Some(Self::Failed),
            (&[seat], _) | ([], &[seat]) => Some(Self::Winner(seat)),
            ([], [_, _, ..]) => None,
            _ => Some(Self::Draw),
        }
    }

    /// The seat that has won, if one has.
    pub fn winner(self) -> Option<usize> {
        match self {
            Self::Winner(seat) => Some(seat),
            Self::Draw | Self::Failed => None,
        }
    }
}

/// How a seat stands in its round: as its game does, but that a forfeit is a loss.
pub(super) fn standing(status: Status, has_forfeited: bool) -> Status {
    if has_forfeited { Status::Lost } else { status }
}

pub(super) struct Round {
    /// Which round of its match it is, from 0.
    pub index: usize,
    pub games: Vec<Game>,
    /// Whether each seat has left while its game was going. Only one across a network can.
    pub forfeits: Vec<bool>,
    /// Each seat's counts for its live figures. There are none unless they have been asked for.
    pub tallies: Vec<Tally>,
    pub exchange: Exchange,
    pub frame: u64,
    /// How many frames an attack takes to arrive. Only tests play with any: across a network the
    /// logs say when each arrives.
    lag: u64,
    pub verdict: Option<Verdict>,
    /// Each seat's events since the last input or frame began.
    pub events: Vec<(usize, Event)>,
}

impl Round {
    pub fn new(terms: &Terms, index: usize) -> Result<Self, Error> {
        let mut round = Self {
            index,
            games: terms.start_games(index)?,
            forfeits: vec![false; terms.seats.len()],
            tallies: Vec::new(),
            exchange: Exchange::new(terms.seats.len()),
            frame: 0,
            lag: terms.lag,
            verdict: None,
            events: Vec::new(),
        };
        for seat in 0..round.games.len() {
            round.collect_events(seat);
        }
        Ok(round)
    }

    /// Takes the events of what a seat's game has just done.
    pub fn collect_events(&mut self, seat: usize) {
        if let Some(tally) = self.tallies.get_mut(seat) {
            tally.observe(&self.games[seat]);
        }
        let events = self.games[seat].events();
        self.exchange.note_attacks(seat, events);
        let with_seat = events.iter().map(|event| (seat, event.clone()));
        self.events.extend(with_seat);
    }

    pub fn input(&mut self, seat: usize, input: Input) {
        self.events.clear();
        if self.verdict.is_none() && seat < self.games.len() {
            self.games[seat].input(input);
            self.collect_events(seat);
        }
    }

    /// Runs a frame of each game, sends off the attacks, and judges the round.
    pub fn run_frame(&mut self) {
        self.events.clear();
        if self.verdict.is_some() {
            return;
        }
        for seat in 0..self.games.len() {
            self.games[seat].step();
            self.collect_events(seat);
        }
        self.end_frame();
    }

    pub fn status(&self, seat: usize) -> Status {
        standing(self.games[seat].status(), self.forfeits[seat])
    }

    /// Once each game has run the frame, sends off the attacks and judges the round.
    pub fn end_frame(&mut self) {
        self.frame += 1;
        let games: Vec<_> = self.games.iter().collect();
        let statuses: Vec<_> = (0..games.len()).map(|seat| self.status(seat)).collect();
        self.exchange.send_attacks(&games, &statuses, self.frame);
        self.verdict = Verdict::of_round(&statuses);
    }

    /// Enters each attack that is due in its target's log. They come in the order in which they
    /// were sent.
    pub fn deliver(&mut self) {
        let Some(last_due) = self.frame.checked_sub(self.lag) else {
            return;
        };
        while self.verdict.is_none()
            && let Some((from, to)) = self.exchange.first_sent_by(last_due)
            && let Some(arrival) = self.exchange.arrive(from, to)
        {
            self.games[to].apply(Entry::Receive(arrival));
            self.collect_events(to);
        }
    }
}

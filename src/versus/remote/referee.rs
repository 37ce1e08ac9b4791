//! Plays every seat's log together, as far as they are all known, and takes none of them on trust.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::own_board::OwnBoard;
use super::segment::{Segment, Step, hash_state, max_inputs};
use crate::engine::{Arrival, Entry, Status};
use crate::figures::Tally;
use crate::game::Game;
use crate::source::{Error, choice};
use crate::versus::{Match, MatchView, Terms};

/// The most steps of one log that may wait to be played.
const MAX_WAITING_STEPS: usize = 100_000;

choice! {
    /// What is wrong with a seat's log.
    pub(crate) enum Offence as "offence" {
        /// It does not lead to the state that its player says it does.
        WrongHash = "wrong_hash",
        /// It has an attack that nobody sent.
        FalseAttack = "false_attack",
        /// It goes on for too long without an attack that was sent.
        MissedAttack = "missed_attack",
        /// It does not end where its game does.
        WrongEnd = "wrong_end",
        /// It has more steps than the limits allow.
        Flood = "flood",
        /// Nothing that the host can see, but its player's copy of the round has gone wrong.
        Disagreement = "disagreement",
    }
}

/// Why a round cannot go on, and whose doing that is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Foul {
    pub seat: usize,
    pub offence: Offence,
}

/// What a call of [`Referee::advance`] has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    /// A part of a frame.
    Stepped,
    FrameEnded,
    /// Nothing, since a log does not reach the next frame, or the round is over.
    Waiting,
}

#[derive(Clone, Copy)]
enum Item {
    Step(Step),
    /// The end of a segment, with the hash that the state must have.
    Check(u32),
    /// Where the log passed its limits, and was closed. It counts once it is reached, as any other
    /// foul does, so that every machine blames the same round.
    Flood,
}

/// What has come of one seat's log in this round.
#[derive(Clone, Default)]
struct SeatLog {
    unplayed: VecDeque<Item>,
    /// How many frames and inputs there have been, played or not.
    frames: u64,
    inputs: u64,
    /// Whether it takes no more, as when its player has said that the game is over.
    is_ended: bool,
}

pub(crate) struct Referee {
    pub the_match: Match,
    logs: Vec<SeatLog>,
    /// Whether each seat has left the match. It forfeits where its log runs out.
    has_left: Vec<bool>,
    /// The seat that is being brought to the next frame, unless all are between frames.
    moving_seat: Option<usize>,
}

impl Referee {
    pub fn new(terms: Terms) -> Result<Self, Error> {
        let seat_count = terms.seats.len();
        Ok(Self {
            the_match: Match::recorded(terms)?,
            logs: vec![SeatLog::default(); seat_count],
            has_left: vec![false; seat_count],
            moving_seat: None,
        })
    }

    /// Starts the round after one that is over.
    pub fn next_round(&mut self) -> Result<(), Error> {
        self.logs.fill(SeatLog::default());
        self.the_match.next_round()
    }

    /// Adds to a seat's log, unless that is closed.
    pub fn append(&mut self, seat: usize, segment: &Segment) {
        if !self.is_open(seat) || self.the_match.round_verdict().is_some() {
            return;
        }
        let log = &mut self.logs[seat];
        log.frames += segment.frames();
        log.inputs += segment.inputs();
        if log.inputs > max_inputs(&self.the_match.terms.rules, log.frames)
            || log.unplayed.len() > MAX_WAITING_STEPS
        {
            log.unplayed.push_back(Item::Flood);
            log.is_ended = true;
            return;
        }
        let steps = segment.steps.iter().copied().map(Item::Step);
        log.unplayed.extend(steps);
        let check = Item::Check(segment.expected_state());
        log.unplayed.push_back(check);
        log.is_ended = segment.is_last;
    }

    /// Closes a seat's log for the rest of the match. Returns whether that is news.
    pub fn note_leaving(&mut self, seat: usize) -> bool {
        !std::mem::replace(&mut self.has_left[seat], true)
    }

    fn is_open(&self, seat: usize) -> bool {
        !self.logs[seat].is_ended && !self.has_left[seat]
    }

    /// How many more frames could be played with the logs as they are.
    pub fn frames_in_hand(&self) -> u64 {
        let round = &self.the_match.round;
        let is_awaited =
            |&seat: &usize| self.is_open(seat) && round.status(seat) == Status::Playing;
        let awaited = (0..self.logs.len()).filter(is_awaited);
        let known = awaited.map(|seat| self.logs[seat].frames).min();
        known.map_or(u64::MAX, |frames| frames - round.frame)
    }

    /// Whether no board is part of the way through a frame.
    pub fn is_between_frames(&self) -> bool {
        self.moving_seat.is_none()
    }

    /// Plays one entry or frame of one board, or ends the frame. The match's events are then those
    /// of that. After a foul it must not be called again.
    pub fn advance(&mut self) -> Result<Progress, Foul> {
        self.the_match.round.events.clear();
        let first = match self.moving_seat {
            Some(seat) => seat,
            None if self.the_match.round_verdict().is_none() && self.frames_in_hand() > 0 => 0,
            None => return Ok(Progress::Waiting),
        };
        let round = &self.the_match.round;
        let is_playing = |&seat: &usize| round.status(seat) == Status::Playing;
        let Some(seat) = (first..self.logs.len()).find(is_playing) else {
            self.moving_seat = None;
            self.the_match.round.end_frame();
            self.the_match.record_frame();
            return Ok(Progress::FrameEnded);
        };
        self.moving_seat = Some(seat);
        let played = self.play_item(seat).and_then(|()| self.check_state(seat));
        played.map_err(|offence| Foul { seat, offence })?;
        Ok(Progress::Stepped)
    }

    fn play_item(&mut self, seat: usize) -> Result<(), Offence> {
        let round = &mut self.the_match.round;
        let log = &mut self.logs[seat];
        let step = match log.unplayed.front() {
            Some(&Item::Step(step)) => step,
            Some(Item::Check(_)) => return Ok(()),
            Some(Item::Flood) => return Err(Offence::Flood),
            None if log.is_ended => return Err(Offence::WrongEnd),
            None => {
                round.forfeits[seat] = true;
                return Ok(());
            }
        };
        log.unplayed.pop_front();
        match step {
            Step::Frames(count) => {
                let lag = self.the_match.terms.lag;
                if round.exchange.is_overdue(seat, round.frame, lag) {
                    return Err(Offence::MissedAttack);
                }
                if count > 1 {
                    log.unplayed.push_front(Item::Step(Step::Frames(count - 1)));
                }
                self.moving_seat = Some(seat + 1);
                round.games[seat].step()
            }
            Step::Input(input) => round.games[seat].input(input),
            Step::Receive { rows, from } => {
                let arrival = Arrival {
                    rows,
                    hole: None,
                    from: Some(from),
                };
                if !round.exchange.accept(seat, arrival) {
                    return Err(Offence::FalseAttack);
                }
                round.games[seat].apply(Entry::Receive(arrival))
            }
        };
        round.collect_events(seat);
        Ok(())
    }

    /// Compares the hashes, if a seat has come to the end of a segment. A game can end only with the
    /// last of them.
    fn check_state(&mut self, seat: usize) -> Result<(), Offence> {
        let game = &self.the_match.round.games[seat];
        let log = &mut self.logs[seat];
        // A script may pass its limit on time at one machine only, which is no player's doing.
        if game.status() == Status::Error {
            return Ok(());
        }
        if let Some(&Item::Check(expected)) = log.unplayed.front() {
            log.unplayed.pop_front();
            if expected != hash_state(game) {
                return Err(Offence::WrongHash);
            }
        }
        let is_at_end = log.is_ended && log.unplayed.is_empty();
        if game.status() != Status::Playing && !is_at_end {
            return Err(Offence::WrongEnd);
        }
        Ok(())
    }

    /// Ends the replay of a match that is not played on. Within a frame it is left cut off.
    pub fn finish_replay(&mut self) {
        if self.is_between_frames() {
            self.the_match.finish_replay();
        }
    }

    /// Everything there is to draw, with one's own board as it is now. That may have run past the
    /// end of the round, so from then on it is shown as it was at the end.
    pub fn view(&mut self, own: &mut OwnBoard) -> MatchView {
        let is_over = self.the_match.round_verdict().is_some();
        let mut views = Vec::new();
        for (seat, game) in self.the_match.round.games.iter_mut().enumerate() {
            let is_live = seat == own.seat && !is_over;
            views.push(if is_live {
                own.game.view()
            } else {
                game.view()
            });
        }
        self.the_match.view_of(views)
    }

    /// The games that [`Self::view`] shows, with their tallies if those are kept.
    pub fn tallied_games<'a>(&'a self, own: &'a OwnBoard) -> Vec<(&'a Game, &'a Tally)> {
        let mut games = self.the_match.tallied_games();
        if let (None, Some(tally)) = (self.the_match.round_verdict(), &own.tally) {
            games[own.seat] = (&own.game, tally);
        }
        games
    }
}

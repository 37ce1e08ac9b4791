//! A match: several games that attack one another, in rounds. It does no I/O and reads no clock.

mod exchange;
mod remote;
mod replay;
mod results;
mod round;
mod targeting;
mod terms;
#[cfg(test)]
pub(crate) mod tests;
mod totals;
mod view;

pub(crate) use remote::{Foul, Offence, OwnBoard, Progress, Referee, Segment, Step};
pub(crate) use replay::{MatchPlayback, MatchReplay, read_wins};
pub(crate) use results::MatchResults;
pub use round::Verdict;
pub use terms::Seat;
pub(crate) use terms::{MAX_SEATS, MAX_WINS, Terms, max_lag};
pub(crate) use totals::Totals;
pub use view::{MatchView, SeatView};

use std::fmt;

use crate::engine::{Event, Input, Setup};
use crate::figures::Tally;
use crate::game::{Game, View};
use crate::ruleset::Ruleset;
use crate::source::Error;
use replay::MatchEncoder;
use round::Round;

/// Two to eight seats, which play rounds until one has won enough. In a round every seat gets the
/// same pieces, and no seat is favoured.
///
/// ```
/// use tetris::{Button, Input, Match, Recipe, Seat, Setup, Verdict};
///
/// let rules = Recipe::built_in("guideline").mode("versus").load()?;
/// let seats = vec![Seat::new("Hasty"), Seat::new("Idle")];
/// let mut the_match = Match::new(&rules, &Setup::new(7), seats, 1)?;
/// while the_match.round_verdict().is_none() {
///     the_match.input(0, Input::Act(Button::HardDrop));
///     the_match.step();
/// }
/// assert_eq!(the_match.verdict(), Some(Verdict::Winner(1)));
/// # Ok::<(), tetris::Error>(())
/// ```
pub struct Match {
    terms: Terms,
    round: Round,
    /// The verdict of each round before this one.
    earlier_verdicts: Vec<Verdict>,
    /// Each seat's totals over those rounds.
    earlier_totals: Vec<Totals>,
    /// `None` unless it is being recorded.
    encoder: Option<MatchEncoder>,
}

impl fmt::Debug for Match {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Match")
            .field("seats", &self.terms.seats)
            .field("round_index", &self.round_index())
            .field("wins", &self.wins())
            .field("games", &self.games())
            .finish_non_exhaustive()
    }
}

impl Match {
    /// Starts the first round. Each later round has the next seed.
    pub fn new(
        rules: &Ruleset,
        setup: &Setup,
        seats: Vec<Seat>,
        wins_needed: u32,
    ) -> Result<Self, Error> {
        Self::on_terms(Terms::new(rules, setup, seats, wins_needed)?)
    }

    pub(crate) fn on_terms(terms: Terms) -> Result<Self, Error> {
        Ok(Self {
            round: Round::new(&terms, 0)?,
            earlier_verdicts: Vec::new(),
            earlier_totals: vec![Totals::default(); terms.seats.len()],
            encoder: None,
            terms,
        })
    }

    /// Like [`Self::on_terms`], for a match whose replay is written as it goes.
    pub(crate) fn recorded(terms: Terms) -> Result<Self, Error> {
        let encoder = Some(MatchEncoder::new(&terms));
        Ok(Self {
            encoder,
            ..Self::on_terms(terms)?
        })
    }

    pub(crate) fn terms(&self) -> &Terms {
        &self.terms
    }

    /// Each seat's game in this round.
    pub fn games(&self) -> &[Game] {
        &self.round.games
    }

    /// Counts what each seat's live figures need, in this round and the rest.
    pub(crate) fn keep_tallies(&mut self) {
        self.round.tallies = self.games().iter().map(Tally::new).collect();
    }

    /// Each seat's game with its tally, if those are kept.
    pub(crate) fn tallied_games(&self) -> Vec<(&Game, &Tally)> {
        self.games().iter().zip(&self.round.tallies).collect()
    }

    /// Which round this is, from 0.
    pub fn round_index(&self) -> usize {
        self.round.index
    }

    /// How many rounds each seat has won.
    pub fn wins(&self) -> Vec<u32> {
        self.terms.wins_by_seat(&self.verdicts())
    }

    /// Whether a seat has left this round while its game was going.
    pub(crate) fn has_forfeited(&self, seat: usize) -> bool {
        self.round.forfeits[seat]
    }

    /// How many frames this round has run.
    pub fn frame(&self) -> u64 {
        self.round.frame
    }

    /// The rows from one seat to another that crossing has cancelled, and those on their way.
    #[cfg(test)]
    pub(crate) fn crossed_and_in_flight(&self, from: usize, to: usize) -> (i64, i64) {
        self.round.exchange.crossed_and_in_flight(from, to)
    }

    /// Whether no frame of the match has run.
    pub(crate) fn is_untouched(&self) -> bool {
        self.round.index == 0 && self.round.frame == 0
    }

    /// Applies one seat's input between two frames, and returns what happened at once. It is
    /// ignored once the round is over, and for a seat that there is not.
    pub fn input(&mut self, seat: usize, input: Input) -> &[(usize, Event)] {
        self.round.input(seat, input);
        self.events()
    }

    /// Runs one frame of every game, hands over the attacks that were made in it or since the last,
    /// and returns what happened. Only here can a round end, so games that end within a frame of
    /// each other draw.
    pub fn step(&mut self) -> &[(usize, Event)] {
        self.round.run_frame();
        self.record_frame();
        self.round.deliver();
        self.events()
    }

    fn record_frame(&mut self) {
        if let Some(encoder) = &mut self.encoder {
            encoder.record_frame(&self.round);
        }
    }

    /// What happened to each seat in the last frame or input, or at the start of the round.
    pub fn events(&self) -> &[(usize, Event)] {
        &self.round.events
    }

    /// How this round has ended, if it has.
    pub fn round_verdict(&self) -> Option<Verdict> {
        self.round.verdict
    }

    /// The verdict of each round that is over.
    fn verdicts(&self) -> Vec<Verdict> {
        let earlier = self.earlier_verdicts.iter().copied();
        earlier.chain(self.round.verdict).collect()
    }

    /// How the match has ended, if it has.
    pub fn verdict(&self) -> Option<Verdict> {
        self.round.verdict?;
        self.terms.verdict(&self.verdicts(), &self.round.forfeits)
    }

    /// The failure of a script that has ended a game of this round.
    pub(crate) fn fatal_error(&self) -> Option<&Error> {
        self.games().iter().find_map(Game::fatal_error)
    }

    /// Starts the next round, provided that this one is over and the match is not.
    pub fn next_round(&mut self) -> Result<(), Error> {
        let Some(verdict) = self.round.verdict.filter(|_| self.verdict().is_none()) else {
            return Ok(());
        };
        let next = Round::new(&self.terms, self.round.index + 1)?;
        self.earlier_totals = self.totals();
        self.earlier_verdicts.push(verdict);
        let keeps_tallies = !self.round.tallies.is_empty();
        self.round = next;
        if keeps_tallies {
            self.keep_tallies();
        }
        Ok(())
    }

    /// Each seat's totals over all rounds so far.
    fn totals(&self) -> Vec<Totals> {
        let mut totals = self.earlier_totals.clone();
        for (total, game) in totals.iter_mut().zip(self.games()) {
            *total += Totals::of(game);
        }
        totals
    }

    pub(crate) fn results(&self) -> MatchResults {
        let round_count = self.round.index + 1;
        MatchResults::new(
            &self.terms,
            self.verdict(),
            round_count,
            &self.wins(),
            &self.totals(),
        )
    }

    /// Everything there is to draw. This runs the scripts' `draw` hooks.
    pub fn view(&mut self) -> MatchView {
        let views = self.round.games.iter_mut().map(Game::view).collect();
        self.view_of(views)
    }

    /// The match, with these views of its boards.
    fn view_of(&self, views: Vec<View>) -> MatchView {
        let view = MatchView::new(&self.terms, self.round.index, &self.verdicts(), views);
        view.with_forfeits(&self.round.forfeits)
    }

    /// Takes the lines of the replay that have been written since the last call. After an error no
    /// more are written.
    pub(crate) fn take_replay_lines(&mut self) -> Result<String, Error> {
        let lines = self.encoder.as_mut().map(MatchEncoder::take_lines);
        if matches!(lines, Some(Err(_))) {
            self.encoder = None;
        }
        lines.unwrap_or(Ok(String::new()))
    }

    /// Writes the replay up to now, for when play stops for a while.
    pub(crate) fn flush_replay(&mut self) {
        if let Some(encoder) = &mut self.encoder {
            encoder.flush(&self.round);
        }
    }

    /// Ends the replay of a match that is being left. It must not be played on.
    pub(crate) fn finish_replay(&mut self) {
        if let Some(encoder) = &mut self.encoder {
            encoder.finish_round(&self.round);
        }
    }
}

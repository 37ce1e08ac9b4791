//! Works out a recorded match's results, which its file does not hold, by playing every board through.

use super::MatchReplay;
use crate::game::Game;
use crate::source::Error;
use crate::versus::results::MatchResults;
use crate::versus::totals::Totals;

/// Plays the rounds in order, a step at a time, so that a window can do it between pictures.
pub(super) struct Recount {
    /// How many rounds have been begun.
    rounds_begun: usize,
    /// The games of the last of those that have yet to be added up. The last seat's goes first.
    games: Vec<Game>,
    totals: Vec<Totals>,
}

impl Recount {
    pub fn new(replay: &MatchReplay) -> Self {
        Self {
            rounds_begun: 0,
            games: Vec::new(),
            totals: vec![Totals::default(); replay.terms.seats.len()],
        }
    }

    fn is_done(&self, replay: &MatchReplay) -> bool {
        self.games.is_empty() && self.rounds_begun == replay.rounds.len()
    }

    /// Plays one more entry or frame, or begins the next round. Returns whether there was any left.
    pub fn step(&mut self, replay: &MatchReplay) -> Result<bool, Error> {
        if self.is_done(replay) {
            return Ok(false);
        }
        let Some(seat) = self.games.len().checked_sub(1) else {
            self.games = replay.terms.start_games(self.rounds_begun)?;
            self.rounds_begun += 1;
            return Ok(true);
        };
        let board = &replay.rounds[self.rounds_begun - 1].boards[seat];
        let game = &mut self.games[seat];
        if !game.follow(board.log(), board.frames()) {
            self.totals[seat] += Totals::of(game);
            self.games.pop();
        }
        Ok(true)
    }

    /// The results, once every round has been played.
    pub fn results(&self, replay: &MatchReplay) -> Option<MatchResults> {
        self.is_done(replay).then(|| {
            let wins = replay.wins_by_seat();
            MatchResults::new(
                &replay.terms,
                replay.verdict(),
                replay.rounds.len(),
                &wins,
                &self.totals,
            )
        })
    }
}

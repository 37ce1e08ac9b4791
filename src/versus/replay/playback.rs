//! Playing a match's replay back. Its rounds lie end to end, each followed by a pause unless the
//! recording stops before the match has ended.

use super::MatchReplay;
use super::audit::{Audit, Difference};
use super::recount::Recount;
use crate::engine::Event;
use crate::figures::{ReplayTally, Tally};
use crate::game::{Game, Playback};
use crate::source::Error;
use crate::versus::results::MatchResults;
use crate::versus::view::MatchView;

/// How long the end of a round is shown before the next one starts, or the results.
const PAUSE_SECONDS: i64 = 2;

/// A match's replay that is being played. Only the round that is shown is held as games.
pub(crate) struct MatchPlayback {
    replay: MatchReplay,
    /// The frame of the whole on which each round starts.
    starts: Vec<u64>,
    /// The length of the whole.
    frames: u64,
    open: OpenRound,
    /// The frame of the whole that has been reached.
    frame: u64,
    /// The first difference in the rounds that were open earlier.
    earlier_difference: Option<Difference>,
    /// `None` if the recording stops before the match has ended, which leaves it no results.
    recount: Option<Recount>,
}

struct OpenRound {
    index: usize,
    boards: Vec<Playback>,
    audit: Audit,
    /// Each seat's counts for its live figures. There are none unless they have been asked for.
    tallies: Vec<ReplayTally>,
}

impl OpenRound {
    fn new(replay: &MatchReplay, index: usize) -> Result<Self, Error> {
        let round = &replay.rounds[index];
        let mut boards = Vec::new();
        for board in &round.boards {
            let scripts = &replay.terms.scripts;
            boards.push(Playback::sharing_memory(
                round.boards.len(),
                board.clone(),
                scripts,
            )?);
        }
        Ok(Self {
            index,
            audit: Audit::new(&replay.terms, index, round, &boards),
            boards,
            tallies: Vec::new(),
        })
    }
}

impl MatchPlayback {
    /// Starts before the first frame of the first round.
    pub fn new(replay: MatchReplay) -> Result<Self, Error> {
        let rate = replay.terms.rules.tuning.timing.frame_rate;
        let pause = rate.frames(PAUSE_SECONDS);
        let mut starts = Vec::new();
        let mut next_start = 0;
        for round in &replay.rounds {
            starts.push(next_start);
            next_start += round.frames() + pause;
        }
        let has_ended = replay.verdict().is_some();
        let frames = if has_ended {
            next_start
        } else {
            next_start - pause
        };
        Ok(Self {
            open: OpenRound::new(&replay, 0)?,
            recount: has_ended.then(|| Recount::new(&replay)),
            replay,
            starts,
            frames,
            frame: 0,
            earlier_difference: None,
        })
    }

    pub fn replay(&self) -> &MatchReplay {
        &self.replay
    }

    /// Counts what each seat's live figures need. Call it before anything has been played.
    pub fn keep_tallies(&mut self) {
        self.open.tallies = self.open.boards.iter().map(ReplayTally::new).collect();
    }

    /// The length of the whole.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// The frame of the whole on which the last round stops.
    pub fn last_played_frame(&self) -> u64 {
        let last = self.starts.len() - 1;
        self.starts[last] + self.replay.rounds[last].frames()
    }

    /// The frame of the whole that has been reached.
    pub fn frame(&self) -> u64 {
        self.frame
    }

    /// Which round is shown, from 0.
    pub fn round_index(&self) -> usize {
        self.open.index
    }

    /// The frame of the whole on which a difference lies.
    pub fn frame_of(&self, difference: Difference) -> u64 {
        self.starts[difference.round] + difference.frame
    }

    /// Each seat's game in the round that is shown.
    pub fn games(&self) -> impl Iterator<Item = &Game> {
        self.open.boards.iter().map(Playback::game)
    }

    /// Each of those games with its tally, if those are kept.
    pub fn tallied_games(&self) -> impl Iterator<Item = (&Game, &Tally)> {
        self.games()
            .zip(self.open.tallies.iter().map(|tally| &tally.shown))
    }

    /// Opens another round at its start. If its scripts refuse to start, nothing changes.
    fn open_round(&mut self, index: usize) -> Result<(), Error> {
        if index != self.open.index {
            let round = OpenRound::new(&self.replay, index)?;
            self.earlier_difference = self.difference();
            let keeps_tallies = !self.open.tallies.is_empty();
            self.open = round;
            if keeps_tallies {
                self.keep_tallies();
            }
            self.frame = self.starts[index];
        }
        Ok(())
    }

    /// Opens the round in which a frame of the whole lies. Returns that frame of the round.
    fn open_round_at(&mut self, frame: u64) -> Result<u64, Error> {
        let index = self.starts.partition_point(|&start| start <= frame) - 1;
        self.open_round(index)?;
        Ok((frame - self.starts[index]).min(self.replay.rounds[index].frames()))
    }

    /// Jumps to the keyframes from which [`Self::advance`] gets to a frame soonest.
    pub fn jump_to_keyframe(&mut self, frame: u64) -> Result<(), Error> {
        let round_frame = self.open_round_at(frame)?;
        for (seat, board) in self.open.boards.iter_mut().enumerate() {
            match self.open.tallies.get_mut(seat) {
                Some(tally) => tally.jump_to_keyframe(board, round_frame),
                None => board.jump_to_keyframe(round_frame),
            }
        }
        Ok(())
    }

    /// Applies one entry or runs one frame of one board, on the way to frame `until`. Returns that
    /// board's seat and events, or `None` once all are there.
    pub fn advance(&mut self, until: u64) -> Result<Option<(usize, &[Event])>, Error> {
        let until = until.min(self.frames());
        let round_frame = self.open_round_at(until)?;
        let boards = &mut self.open.boards;
        let mut seats: Vec<_> = (0..boards.len()).collect();
        seats.sort_by_key(|&seat| boards[seat].game().frame());
        match seats
            .iter()
            .find(|&&seat| boards[seat].advance(round_frame))
        {
            Some(&seat) => {
                let game = boards[seat].game();
                if let Some(tally) = self.open.tallies.get_mut(seat) {
                    tally.shown.observe(game);
                }
                self.frame = self.starts[self.open.index] + game.frame();
                Ok(Some((seat, game.events())))
            }
            None => {
                self.frame = until;
                Ok(None)
            }
        }
    }

    /// Everything there is to draw at the frame that has been reached.
    pub fn view(&mut self) -> MatchView {
        let index = self.open.index;
        let round = &self.replay.rounds[index];
        let round_frame = self.frame.saturating_sub(self.starts[index]);
        let is_at_end = round_frame >= round.frames();
        let has_forfeited = |seat: usize| {
            round.forfeits[seat] && (is_at_end || round_frame > round.boards[seat].frames())
        };
        let forfeits: Vec<_> = (0..round.boards.len()).map(has_forfeited).collect();
        let mut verdicts = self.replay.round_verdicts();
        verdicts.truncate(index + usize::from(is_at_end));
        let views = self.open.boards.iter_mut().map(Playback::view).collect();
        MatchView::new(&self.replay.terms, index, &verdicts, views).with_forfeits(&forfeits)
    }

    /// Verifies one more entry or frame of the round that is shown. Returns whether there may be
    /// more to verify.
    pub fn verify_step(&mut self) -> bool {
        let has_more = self.open.audit.step(&mut self.open.boards);
        for (tally, board) in self.open.tallies.iter_mut().zip(&self.open.boards) {
            tally.observe_verifier(board);
        }
        has_more
    }

    /// Works a little more on the results. Returns whether there may be more to do. There are no
    /// results if a round's scripts refuse to start, which is reported when it is opened.
    pub fn count_step(&mut self) -> bool {
        let recount = self.recount.as_mut();
        recount.is_some_and(|recount| recount.step(&self.replay).unwrap_or(false))
    }

    /// The results of a match that was played out, once [`Self::count_step`] has no more to do.
    pub fn results(&self) -> Option<MatchResults> {
        self.recount.as_ref()?.results(&self.replay)
    }

    /// The first difference that has been found.
    pub fn difference(&self) -> Option<Difference> {
        self.earlier_difference.or(self.open.audit.difference)
    }

    /// Verifies every round up to the first difference, and returns that. A script that failed in
    /// the match is an error.
    pub fn first_difference(&mut self) -> Result<Option<Difference>, Error> {
        for index in 0..self.starts.len() {
            self.open_round(index)?;
            while self.difference().is_none() && self.verify_step() {}
            if self.difference().is_some() {
                break;
            }
            let mut games = self.open.boards.iter().map(Playback::verified_game);
            if let Some(error) = games.find_map(Game::error) {
                return Err(error.clone());
            }
        }
        Ok(self.difference())
    }
}

//! Writing a match's replay as it goes.

use super::{BoardLine, SeatFields, SeatsLine};
use crate::engine::Status;
use crate::game::{Game, Recorder, ReplayLines, Stretch};
use crate::source::Error;
use crate::versus::round::Round;
use crate::versus::terms::Terms;

/// Builds the replay's text a line at a time. A failure stops the recording, and not the match.
pub(in crate::versus) struct MatchEncoder {
    lines: Result<ReplayLines, Error>,
    /// The index of the round that the recorders follow.
    round: usize,
    recorders: Vec<Recorder>,
}

/// What to ask of a recorder, given its game and how its seat stands.
type RecorderCall = fn(&mut Recorder, &Game, Status) -> Result<Option<Stretch>, Error>;

impl MatchEncoder {
    pub fn new(terms: &Terms) -> Self {
        Self {
            lines: opening_lines(terms),
            round: 0,
            recorders: Vec::new(),
        }
    }

    /// Records the frame that has just run, and must be called before anything else happens.
    pub fn record_frame(&mut self, round: &Round) {
        self.write(round, |recorder, game, _| recorder.record_frame(game));
        if round.verdict.is_some() {
            self.finish_round(round);
            return;
        }
        self.write(round, |recorder, game, status| match status {
            Status::Playing => Ok(None),
            _ => recorder.finish(game),
        });
    }

    /// Writes whatever has happened since the last lines.
    pub fn flush(&mut self, round: &Round) {
        self.write(round, |recorder, game, _| recorder.flush(game));
    }

    /// Writes the last line of each board that has not had one.
    pub fn finish_round(&mut self, round: &Round) {
        self.write(round, |recorder, game, _| recorder.finish(game));
    }

    /// Takes the lines that have been written since the last call.
    pub fn take_lines(&mut self) -> Result<String, Error> {
        match &mut self.lines {
            Ok(lines) => Ok(lines.take()),
            Err(error) => Err(error.clone()),
        }
    }

    /// Asks each board's recorder, and writes the stretches that they give.
    fn write(&mut self, round: &Round, call: RecorderCall) {
        if let Err(error) = self.try_write(round, call) {
            self.lines = Err(error);
        }
    }

    fn try_write(&mut self, round: &Round, call: RecorderCall) -> Result<(), Error> {
        let Ok(lines) = &mut self.lines else {
            return Ok(());
        };
        if self.round != round.index {
            self.round = round.index;
            self.recorders.clear();
        }
        self.recorders
            .resize_with(round.games.len(), Recorder::default);
        for (seat, game) in round.games.iter().enumerate() {
            if let Some(play) = call(&mut self.recorders[seat], game, round.status(seat))? {
                lines.write(&BoardLine {
                    round: round.index,
                    seat,
                    forfeit: round.forfeits[seat] && play.end.is_some(),
                    play,
                })?;
            }
        }
        Ok(())
    }
}

impl Terms {
    /// The lines with which a replay of the match begins. They hold all of these terms.
    pub fn to_opening(&self) -> Result<String, Error> {
        Ok(opening_lines(self)?.take())
    }
}

fn opening_lines(terms: &Terms) -> Result<ReplayLines, Error> {
    let mut lines = ReplayLines::for_match(&terms.rules, &terms.setup)?;
    let seats = terms.seats.iter().map(|seat| SeatFields {
        name: seat.name.clone(),
        handling: seat.handling.to_string(),
    });
    lines.write(&SeatsLine {
        seats: seats.collect(),
        wins: terms.wins_needed,
        lag: terms.lag,
    })?;
    Ok(lines)
}

//! Reading a match's replay, which may be damaged, cut off by a crash, or a stranger's.

use super::{BoardLine, MatchReplay, RoundReplay, SeatFields, SeatsLine};
use crate::engine::{Entry, Status};
use crate::game::{Replay, read_opening};
use crate::source::{Error, Fault, MAX_RULES_MIB, Origin, Source, check_readable_size};
use crate::versus::round::{Verdict, standing};
use crate::versus::terms::{MAX_SEATS, Seat, Terms, max_lag};

impl MatchReplay {
    pub fn read(file: &Source) -> Result<Self, Error> {
        let (rules, setup, mut lines) = read_opening(file)?;
        let line = lines
            .next()
            .ok_or_else(|| Error::new(format!("{} ends before its seats", file.name)))?;
        let SeatsLine { seats, wins, lag } = line.parse()?;
        let seats: Result<_, _> = seats.iter().map(read_seat).collect();
        let terms = seats.and_then(|seats| Terms::new(&rules, &setup, seats, wins));
        let mut replay = Self {
            terms: terms.map_err(|error| line.locate(Fault::new(error.message())))?,
            rounds: Vec::new(),
        };
        if lag > max_lag(&rules) {
            let message = format!(
                "an attack takes at most {} frames, not {lag}",
                max_lag(&rules)
            );
            return Err(line.locate(Fault::new(message).quoting("\"lag\"")));
        }
        replay.terms.lag = lag;
        replay.add_round();
        for line in lines {
            match line.parse() {
                Ok(board_line) => replay
                    .append(&board_line)
                    .map_err(|fault| line.locate(fault))?,
                Err(_) if line.is_cut_short() && replay.verdict().is_none() => break,
                Err(error) => return Err(error),
            }
        }
        Ok(replay)
    }

    fn add_round(&mut self) {
        let setup = self.terms.round_setup(self.rounds.len());
        let seat_rules = self.terms.seat_rules.iter().cloned();
        let boards = seat_rules.map(|rules| Replay::empty(rules, setup.clone()));
        self.rounds.push(RoundReplay {
            boards: boards.collect(),
            forfeits: vec![false; self.terms.seats.len()],
        });
    }

    /// Checks a line of play against those before it, and adds it.
    fn append(&mut self, line: &BoardLine) -> Result<(), Fault> {
        let may_begin =
            || self.round_verdicts().len() == self.rounds.len() && self.verdict().is_none();
        if line.round == self.rounds.len() && may_begin() {
            self.add_round();
        }
        if line.round != self.rounds.len() - 1 {
            let message = format!("round {} is out of order", line.round);
            return Err(Fault::new(message).quoting("\"round\""));
        }
        let no_seat = |seat| Fault::new(format!("this match has no seat {seat}"));
        let RoundReplay { boards, forfeits } = &mut self.rounds[line.round];
        let seat_count = boards.len();
        let board = boards
            .get_mut(line.seat)
            .ok_or_else(|| no_seat(line.seat).quoting("\"seat\""))?;
        let earlier_entries = board.log().len();
        board.append(&line.play)?;
        if line.forfeit
            && board
                .ending()
                .is_none_or(|end| end.status != Status::Playing)
        {
            let message = "only a game that is left while it is going can be forfeited";
            return Err(Fault::new(message).quoting("\"forfeit\""));
        }
        forfeits[line.seat] = line.forfeit;
        for (_, entry) in board.log().iter_from(earlier_entries) {
            if let Entry::Receive(arrival) = entry
                && let Some(from) = arrival.from.map(usize::from)
                && from >= seat_count
            {
                return Err(no_seat(from).quoting(&format!("@{from}")));
            }
        }
        Ok(())
    }
}

fn read_seat(fields: &SeatFields) -> Result<Seat, Error> {
    check_readable_size("a seat's handling", &fields.handling, MAX_RULES_MIB)?;
    let handling = Source::new("", &fields.handling, Origin::Sealed).table()?;
    Ok(Seat::new(&fields.name).with_handling(handling))
}

/// Who played a match and how many rounds each won, for a list of replays. It is read without
/// loading the rules, and is empty if the file is damaged.
pub(crate) fn read_wins(file: &Source) -> Vec<(String, u32)> {
    let lines = file.text.lines().filter(|line| !line.trim().is_empty());
    let mut lines = lines.skip(2);
    let Some(Ok(SeatsLine { seats, .. })) = lines.next().map(serde_json::from_str) else {
        return Vec::new();
    };
    let to_entry = |seat: &SeatFields| (Seat::new(&seat.name).name, 0);
    let mut wins: Vec<_> = seats.iter().take(MAX_SEATS).map(to_entry).collect();
    let last_lines = lines.filter(|line| line.contains("\"end\""));
    let mut endings: Vec<_> = last_lines
        .filter_map(|line| {
            let line: BoardLine = serde_json::from_str(line).ok()?;
            let status = standing(line.play.end?.status, line.forfeit);
            Some((line.round, line.seat, status))
        })
        .collect();
    endings.sort_by_key(|&(round, seat, _)| (round, seat));
    for round in endings.chunk_by(|a, b| a.0 == b.0) {
        let statuses: Vec<_> = round.iter().map(|&(.., status)| status).collect();
        if statuses.len() == wins.len()
            && let Some(Verdict::Winner(seat)) = Verdict::of_round(&statuses)
        {
            wins[seat].1 += 1;
        }
    }
    wins
}

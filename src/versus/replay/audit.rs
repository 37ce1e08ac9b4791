//! Checks a recorded round: each board against its hashes, and what arrives against what was sent.

use std::fmt;

use super::RoundReplay;
use crate::engine::{Entry, Status};
use crate::game::{Game, Playback};
use crate::versus::exchange::Exchange;
use crate::versus::round::{Verdict, standing};
use crate::versus::terms::Terms;

/// The first thing in a match that is not as its recording says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Difference {
    pub round: usize,
    pub seat: usize,
    pub frame: u64,
    pub kind: DifferenceKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DifferenceKind {
    Hash,
    UnsentAttack,
    MissingAttack,
    EarlyStop,
    PlayAfterTheEnd,
}

impl fmt::Display for DifferenceKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Hash => "differs from its recording",
            Self::UnsentAttack => "gets something that no opponent sent",
            Self::MissingAttack => "does not get an attack that was sent",
            Self::EarlyStop => "stops playing before the round is over",
            Self::PlayAfterTheEnd => "plays on after the round is over",
        })
    }
}

/// Runs the verifiers of a round's playbacks frame by frame together, as the round was played.
pub(super) struct Audit {
    round: usize,
    exchange: Exchange,
    /// How many frames every board has run, unless its game is over.
    frame: u64,
    /// The round's length.
    frames: u64,
    /// The most frames that an attack may take.
    lag: u64,
    /// The seat that is being brought to the next frame.
    seat: usize,
    /// Whether each seat's recording ends in a forfeit.
    ends_in_forfeit: Vec<bool>,
    /// Whether each seat has come to that forfeit.
    forfeits: Vec<bool>,
    is_round_over: bool,
    pub difference: Option<Difference>,
}

impl Audit {
    pub fn new(terms: &Terms, round: usize, recorded: &RoundReplay, boards: &[Playback]) -> Self {
        let mut exchange = Exchange::new(boards.len());
        for (seat, board) in boards.iter().enumerate() {
            exchange.note_attacks(seat, board.verified_game().events());
        }
        Self {
            round,
            exchange,
            frame: 0,
            frames: recorded.frames(),
            lag: terms.lag,
            seat: 0,
            ends_in_forfeit: recorded.forfeits.clone(),
            forfeits: vec![false; boards.len()],
            is_round_over: false,
            difference: None,
        }
    }

    /// Verifies one more entry or frame of one board. Returns whether there may be more.
    pub fn step(&mut self, boards: &mut [Playback]) -> bool {
        if self.frame > self.frames {
            return false;
        }
        let board = &mut boards[self.seat];
        let entries_before = board.verified_game().log().len();
        let has_moved = board.verify_step();
        let game = board.verified_game();
        let has_run_frame = game.frame() > self.frame;
        if has_moved {
            self.exchange.note_attacks(self.seat, game.events());
        }
        let entry = game.log().get(entries_before).map(|(_, entry)| entry);
        let is_forfeit = !has_moved && self.ends_in_forfeit[self.seat];
        let was_out = std::mem::replace(&mut self.forfeits[self.seat], is_forfeit);
        let has_stopped = !has_moved && !is_forfeit && game.status() == Status::Playing;
        if board.difference().is_some() {
            self.found(DifferenceKind::Hash, game);
        } else if (has_moved || (is_forfeit && !was_out)) && self.is_round_over {
            self.found(DifferenceKind::PlayAfterTheEnd, game);
        } else if entry.is_some_and(|entry| !self.is_fair(entry)) {
            self.found(DifferenceKind::UnsentAttack, game);
        } else if has_run_frame && self.exchange.is_overdue(self.seat, self.frame, self.lag) {
            self.found(DifferenceKind::MissingAttack, game);
        } else if has_stopped && self.frame < self.frames {
            self.found(DifferenceKind::EarlyStop, game);
        }
        if has_run_frame || !has_moved {
            self.go_to_next_seat(boards);
        }
        true
    }

    /// Whether an entry is a button, or else the next packet that its sender had aimed here.
    fn is_fair(&mut self, entry: Entry) -> bool {
        match entry {
            Entry::Input(_) => true,
            Entry::Receive(arrival) => self.exchange.accept(self.seat, arrival),
            Entry::Edit { .. } => false,
        }
    }

    fn found(&mut self, kind: DifferenceKind, game: &Game) {
        self.difference.get_or_insert(Difference {
            round: self.round,
            seat: self.seat,
            frame: game.frame(),
            kind,
        });
    }

    /// After the last seat, ends the frame as a round does.
    fn go_to_next_seat(&mut self, boards: &[Playback]) {
        self.seat = (self.seat + 1) % boards.len();
        if self.seat > 0 {
            return;
        }
        self.frame += 1;
        let games: Vec<_> = boards.iter().map(Playback::verified_game).collect();
        let status_of = |seat: usize| standing(games[seat].status(), self.forfeits[seat]);
        let statuses: Vec<_> = (0..games.len()).map(status_of).collect();
        self.exchange.send_attacks(&games, &statuses, self.frame);
        self.is_round_over = Verdict::of_round(&statuses).is_some();
    }
}

//! A match at one moment, as plain data for whatever draws it.

use super::round::{Verdict, standing};
use super::terms::Terms;
use crate::engine::Status;
use crate::game::View;

/// Everything there is to draw of a match.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MatchView {
    /// Each seat, in order.
    pub seats: Vec<SeatView>,
    /// How many rounds win the match.
    pub wins_needed: u32,
    /// Which round this is, from 0.
    pub round_index: usize,
    /// How this round has ended, if it has.
    pub round_verdict: Option<Verdict>,
}

/// One seat of a match.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SeatView {
    /// Who plays it.
    pub name: String,
    /// How many rounds it has won.
    pub wins: u32,
    /// Its game. That of a round's winner is shown as won.
    pub view: View,
    /// Whether its player has left a match across a network. Its game is then shown as lost.
    pub has_forfeited: bool,
    /// Whether it is to be drawn larger than the others. No board is, unless the caller says so.
    pub is_featured: bool,
}

impl MatchView {
    /// `verdicts` has one for each earlier round, and one for this round if it is over.
    pub(super) fn new(terms: &Terms, round: usize, verdicts: &[Verdict], views: Vec<View>) -> Self {
        let round_verdict = verdicts.get(round).copied();
        let wins = terms.wins_by_seat(verdicts);
        let mut seats = Vec::new();
        for (seat, mut view) in views.into_iter().enumerate() {
            if round_verdict == Some(Verdict::Winner(seat)) {
                view.status = Status::Won;
                view.ghost = None;
            }
            seats.push(SeatView {
                name: terms.seats[seat].name.clone(),
                wins: wins[seat],
                view,
                has_forfeited: false,
                is_featured: false,
            });
        }
        Self {
            seats,
            wins_needed: terms.wins_needed,
            round_index: round,
            round_verdict,
        }
    }

    /// Marks the seats that have forfeited.
    pub(super) fn with_forfeits(mut self, forfeits: &[bool]) -> Self {
        for (seat, &has_forfeited) in self.seats.iter_mut().zip(forfeits) {
            seat.has_forfeited = has_forfeited;
            seat.view.status = standing(seat.view.status, has_forfeited);
        }
        self
    }
}

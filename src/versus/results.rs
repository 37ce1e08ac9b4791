//! What a match has come to, whether it was just played or is read from its replay.

use super::round::Verdict;
use super::terms::Terms;
use super::totals::Totals;

#[derive(Debug, PartialEq)]
pub(crate) struct MatchResults {
    /// `None` if the match has not been played out.
    pub verdict: Option<Verdict>,
    /// How many rounds have been begun.
    pub round_count: usize,
    /// Each seat, in order.
    pub seats: Vec<SeatResult>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct SeatResult {
    pub name: String,
    pub wins: u32,
    /// Over all the rounds.
    pub totals: Totals,
}

impl MatchResults {
    /// `wins` and `totals` have an item for each seat.
    pub(super) fn new(
        terms: &Terms,
        verdict: Option<Verdict>,
        round_count: usize,
        wins: &[u32],
        totals: &[Totals],
    ) -> Self {
        let to_result = |seat: usize| SeatResult {
            name: terms.seats[seat].name.clone(),
            wins: wins[seat],
            totals: totals[seat],
        };
        Self {
            verdict,
            round_count,
            seats: (0..terms.seats.len()).map(to_result).collect(),
        }
    }
}

//! What a match has come to, whether it was just played or is read from its replay.

use std::cmp::Reverse;

use super::round::Verdict;
use super::terms::Terms;
use super::totals::Totals;

#[derive(Debug, PartialEq)]
pub(crate) struct MatchResults {
    /// `None` if the match has not been played out.
    pub verdict: Option<Verdict>,
    /// How many rounds have been begun.
    pub round_count: usize,
    pub wins_needed: u32,
    /// Each seat, in order.
    pub seats: Vec<SeatStanding>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct SeatStanding {
    pub name: String,
    pub wins: u32,
    /// Over all the rounds.
    pub totals: Totals,
}

impl MatchResults {
    /// Whether it has a winner who is short of wins, because all the others have left.
    pub fn is_by_forfeit(&self) -> bool {
        let winner = self.verdict.and_then(Verdict::winner);
        winner.is_some_and(|seat| self.seats[seat].wins < self.wins_needed)
    }

    /// The seats from first to last: the winner, then by wins, and of equals by how long they lasted.
    pub fn ranking(&self) -> Vec<&SeatStanding> {
        let mut ranked: Vec<_> = self.seats.iter().enumerate().collect();
        ranked.sort_by_key(|&(index, seat)| {
            let is_winner = self.verdict == Some(Verdict::Winner(index));
            Reverse((is_winner, seat.wins, seat.totals.milliseconds))
        });
        ranked.into_iter().map(|(_, seat)| seat).collect()
    }

    /// `wins` and `totals` have an item for each seat.
    pub(super) fn new(
        terms: &Terms,
        verdict: Option<Verdict>,
        round_count: usize,
        wins: &[u32],
        totals: &[Totals],
    ) -> Self {
        let to_result = |seat: usize| SeatStanding {
            name: terms.seats[seat].name.clone(),
            wins: wins[seat],
            totals: totals[seat],
        };
        Self {
            verdict,
            round_count,
            wins_needed: terms.wins_needed,
            seats: (0..terms.seats.len()).map(to_result).collect(),
        }
    }
}

#[test]
fn the_winner_ranks_first_even_by_forfeit_and_equal_wins_go_by_who_lasted() {
    let terms = super::tests::terms_with_lag(0, 4, 3, &[]);
    let totals = [10, 20, 30, 5].map(|milliseconds| Totals {
        milliseconds,
        ..Totals::default()
    });
    let results_with =
        |wins: [u32; 4]| MatchResults::new(&terms, Some(Verdict::Winner(3)), 5, &wins, &totals);
    let results = results_with([2, 0, 0, 1]);
    let names = results.ranking().into_iter().map(|seat| seat.name.as_str());
    assert!(names.eq(["S3", "S0", "S2", "S1"]));
    assert!(results.is_by_forfeit() && !results_with([2, 0, 0, 3]).is_by_forfeit());
}

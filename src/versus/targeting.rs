//! Chooses the opponent that an attack goes to, as `attack.target` says.

use crate::engine::Status;
use crate::game::Game;
use crate::ruleset::Target;

/// What the choice depends on, beyond the games.
#[derive(Clone)]
pub(super) struct Targeting {
    /// The rows that have been sent to each seat.
    rows_sent_to: Vec<i64>,
    /// The seat whose attack last reached each seat.
    last_attacker: Vec<Option<usize>>,
}

impl Targeting {
    pub fn new(seats: usize) -> Self {
        Self {
            rows_sent_to: vec![0; seats],
            last_attacker: vec![None; seats],
        }
    }

    pub fn note_sent(&mut self, to: usize, rows: i64) {
        self.rows_sent_to[to] += rows;
    }

    pub fn note_arrival(&mut self, from: usize, to: usize) {
        self.last_attacker[to] = Some(from);
    }

    /// Chooses a target among the opponents who are still playing.
    ///
    /// Ties go by the hashes of the games, which are as good as chance and know nothing of seats.
    /// Among games that are just the same, the next after the attacker is taken, so that equal
    /// players each get one attack.
    pub fn choose(&self, from: usize, games: &[&Game], statuses: &[Status]) -> Option<usize> {
        let preference = |seat: usize| match games[from].world.tuning().attack.target {
            Target::Even => 0,
            Target::Highest => {
                let game = games[seat];
                let height = game.world.board.bits().stack_height();
                i64::from(height) + game.attack_totals().pending()
            }
            Target::Attacker => i64::from(self.last_attacker[from] == Some(seat)),
        };
        let seats_after = (1..games.len()).map(|offset| (from + offset) % games.len());
        let opponents = seats_after.filter(|&seat| statuses[seat] == Status::Playing);
        opponents.min_by_key(|&seat| {
            let hash = games[seat].state_hash();
            (-preference(seat), self.rows_sent_to[seat], hash)
        })
    }
}

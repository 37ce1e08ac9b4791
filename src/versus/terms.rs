//! What a match is played under: the rules, the seats and the wins that it takes.

use toml::Table;

use super::round::Verdict;
use crate::engine::Setup;
use crate::game::Game;
use crate::ruleset::Ruleset;
use crate::script::Scripts;
use crate::source::{Error, printable, shorten};

pub(crate) const MAX_SEATS: usize = 8;
pub(crate) const MAX_WINS: u32 = 99;
/// A match that has had so many rounds, draws included, is itself a draw.
pub(super) const MAX_ROUNDS: usize = 1000;
const MAX_NAME_BYTES: usize = 48;
/// The most seconds of its target's play within which an attack must arrive. A match across a
/// network allows them all, which covers the wait for a player who has fallen silent.
const MAX_LAG_SECONDS: i64 = 8;

/// The most frames that an attack may take to arrive, in any match on these rules.
pub(crate) fn max_lag(rules: &Ruleset) -> u64 {
    rules.tuning.timing.frame_rate.frames(MAX_LAG_SECONDS)
}

/// One place in a match.
#[derive(Clone, Debug)]
pub struct Seat {
    pub(crate) name: String,
    /// The keys of `[handling]` that its player has set.
    pub(crate) handling: Table,
}

impl Seat {
    /// A seat with the rules' own handling. A long name is cut short.
    pub fn new(name: &str) -> Self {
        // One from another machine or from a replay may have been cut already.
        let name = match name.strip_suffix("...") {
            Some(start) if printable(start).len() <= MAX_NAME_BYTES => printable(name),
            _ => shorten(name, MAX_NAME_BYTES),
        };
        Self {
            name,
            handling: Table::new(),
        }
    }

    pub(crate) fn with_handling(self, handling: Table) -> Self {
        Self { handling, ..self }
    }
}

/// All that is settled before a match begins.
#[derive(Clone)]
pub(crate) struct Terms {
    /// The rules without anyone's handling.
    pub rules: Ruleset,
    /// The first round's setup.
    pub setup: Setup,
    pub seats: Vec<Seat>,
    pub wins_needed: u32,
    /// The most frames that an attack may take to arrive. At one machine it is 0.
    pub lag: u64,
    /// The rules with each seat's handling.
    pub(super) seat_rules: Vec<Ruleset>,
    pub(super) scripts: Scripts,
}

impl Terms {
    pub fn new(
        rules: &Ruleset,
        setup: &Setup,
        seats: Vec<Seat>,
        wins_needed: u32,
    ) -> Result<Self, Error> {
        if !(2..=MAX_SEATS).contains(&seats.len()) {
            let count = seats.len();
            let message = format!("a match has from 2 to {MAX_SEATS} seats, not {count}");
            return Err(Error::new(message));
        }
        if !(1..=MAX_WINS).contains(&wins_needed) {
            let message = format!("a match takes from 1 to {MAX_WINS} wins, not {wins_needed}");
            return Err(Error::new(message));
        }
        let with_handling = |seat: &Seat| {
            let name = format!("the handling of {}", seat.name);
            rules.with_handling(&name, &seat.handling)
        };
        Ok(Self {
            seat_rules: seats.iter().map(with_handling).collect::<Result<_, _>>()?,
            scripts: Scripts::compile(rules)?,
            rules: rules.clone(),
            setup: setup.clone(),
            seats,
            wins_needed,
            lag: 0,
        })
    }

    /// The setup of every game in a round, counting from 0.
    pub(super) fn round_setup(&self, round: usize) -> Setup {
        let mut setup = self.setup.clone();
        setup.seed = setup.seed.wrapping_add(round as u64);
        setup
    }

    /// Starts each seat's game for a round.
    pub(super) fn start_games(&self, round: usize) -> Result<Vec<Game>, Error> {
        let setup = self.round_setup(round);
        let start = |rules| Game::with_scripts(rules, &self.scripts, &setup, Error::from);
        self.seat_rules.iter().map(start).collect()
    }

    /// How many of these rounds each seat has won.
    pub(super) fn wins_by_seat(&self, rounds: &[Verdict]) -> Vec<u32> {
        let wins_of = |seat| {
            let won = rounds.iter().filter(|&&it| it == Verdict::Winner(seat));
            won.count() as u32
        };
        (0..self.seats.len()).map(wins_of).collect()
    }

    /// How the match has ended after these rounds, if it has. `forfeits` are those of the last. A seat
    /// whose opponents have all forfeited has won.
    pub(super) fn verdict(&self, rounds: &[Verdict], forfeits: &[bool]) -> Option<Verdict> {
        let remaining: Vec<_> = (0..forfeits.len()).filter(|&it| !forfeits[it]).collect();
        let wins = self.wins_by_seat(rounds);
        if let Some(seat) = wins.iter().position(|&wins| wins >= self.wins_needed) {
            Some(Verdict::Winner(seat))
        } else if rounds.contains(&Verdict::Failed) {
            Some(Verdict::Failed)
        } else if let [seat] = remaining[..] {
            Some(Verdict::Winner(seat))
        } else {
            (remaining.is_empty() || rounds.len() >= MAX_ROUNDS).then_some(Verdict::Draw)
        }
    }
}

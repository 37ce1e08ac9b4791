//! A contest's results in the order in which they were played, as a chart.

use crate::app::headline::Headline;
use crate::app::store::{Contest, Record};
use crate::app::ui;
use crate::render::{Chart, Painter, Rect};
use crate::source::printable;

/// The most games that are charted. They are the latest.
const MAX_GAMES: usize = 200;

pub(super) struct Progress {
    /// How many games have counted, charted or not.
    pub game_count: usize,
    /// The merit of each game, where more is better.
    games: Vec<f64>,
    /// The best merit up to each game.
    bests: Vec<f64>,
    worst: (f64, String),
    best: (f64, String),
    first_and_last_day: [String; 2],
}

impl Progress {
    /// Charts a contest's history, with those of its records that are from before it had one.
    /// `None` unless two games can be compared.
    pub fn of(contest: &Contest, mut history: Vec<Record>) -> Option<Self> {
        for record in &contest.records {
            let is_same =
                |other: &Record| other.date == record.date && other.result == record.result;
            if !history.iter().any(is_same) {
                history.push(record.clone());
            }
        }
        history.sort_by(|a, b| a.date.cmp(&b.date));
        let games: Vec<_> = history
            .iter()
            .filter_map(|record| Some((contest.merit(&record.result)?, record)))
            .collect();
        let first_charted = games.len().saturating_sub(MAX_GAMES);
        let [first, .., last] = games[first_charted..] else {
            return None;
        };
        let bests = games.iter().scan(i64::MIN, |best, &(merit, _)| {
            *best = merit.max(*best);
            Some(*best as f64)
        });
        let by_merit = |(merit, _): &&(i64, &Record)| *merit;
        let to_edge = |&(merit, record): &(i64, &Record)| {
            (
                merit as f64,
                Headline::of(&record.result, contest.rank).value,
            )
        };
        let charted = &games[first_charted..];
        Some(Self {
            game_count: games.len(),
            games: charted.iter().map(|&(merit, _)| merit as f64).collect(),
            bests: bests.skip(first_charted).collect(),
            worst: charted.iter().min_by_key(by_merit).map(to_edge)?,
            best: games.iter().max_by_key(by_merit).map(to_edge)?,
            first_and_last_day: [first, last].map(|(_, record)| day_of(record)),
        })
    }

    /// Draws a dot for each game, and a line for the best so far. Better is always higher.
    pub fn draw(&self, painter: &mut Painter, rect: Rect) {
        let chart = Chart {
            line: &self.bests,
            dots: &self.games,
            bottom: self.worst.clone(),
            top: self.best.clone(),
            ends: self.first_and_last_day.clone(),
        };
        painter.draw_chart(rect, ui::unit(painter), &chart);
    }
}

/// As in `2027-01-31`.
pub(super) fn day_of(record: &Record) -> String {
    printable(&record.date).chars().take(10).collect()
}

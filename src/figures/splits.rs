//! How far a game is ahead of another, or behind it, at the same point of their course.

use crate::game::{Game, GameResult};
use crate::ruleset::{Counter, Ruleset};

/// What two games are compared by: one counter, where another is equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Course {
    pub along: Counter,
    pub measure: Counter,
}

impl Course {
    /// The course on which games on these rules chase their `best`. A race compares times on the
    /// way to its goal. Any other game compares the counter that ranks it: at the same time if time
    /// is limited, and otherwise at the same lines or, with none, pieces.
    pub fn to_chase(best: &GameResult, rules: &Ruleset) -> Self {
        let goal = &rules.tuning.goal;
        let distance = goal.counts().next().map(|(counter, _)| counter);
        let measure = match best.rank {
            Some(_) => Counter::Time,
            None => rules.rank(),
        };
        let along = match measure {
            Counter::Time => distance.unwrap_or(rules.tuning.display.section_counter),
            Counter::Lines | Counter::Pieces => Counter::Time,
            _ if goal.time.is_some() => Counter::Time,
            _ if best.lines > 0 => Counter::Lines,
            _ => Counter::Pieces,
        };
        Self { along, measure }
    }
}

/// A difference from the best game, in the measure of the course.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Split {
    pub measure: Counter,
    pub difference: i64,
}

impl Split {
    /// Less time is better, and more of anything else. A tie counts as ahead.
    pub fn is_ahead(self) -> bool {
        match self.measure {
            Counter::Time => self.difference <= 0,
            _ => self.difference >= 0,
        }
    }
}

/// Every counter of a game at one moment.
#[derive(Clone, Copy, Debug)]
pub(super) struct Counters([i64; Counter::ALL.len()]);

impl Counters {
    pub fn of(game: &Game) -> Self {
        Self(std::array::from_fn(|index| {
            game.counter(Counter::ALL[index])
        }))
    }

    pub fn get(self, counter: Counter) -> i64 {
        self.0[counter as usize]
    }
}

/// For each counter, the game as it was when that counter last rose to a new height. For time, that
/// is the latest lock.
#[derive(Clone)]
pub(super) struct Milestones([Counters; Counter::ALL.len()]);

impl Milestones {
    pub fn new(game: &Game) -> Self {
        Self([Counters::of(game); Counter::ALL.len()])
    }

    pub fn observe(&mut self, game: &Game, has_locked: bool) {
        let now = Counters::of(game);
        for &counter in Counter::ALL {
            let milestone = &mut self.0[counter as usize];
            let is_reached = match counter {
                Counter::Time => has_locked,
                _ => now.get(counter) > milestone.get(counter),
            };
            if is_reached {
                *milestone = now;
            }
        }
    }

    pub fn point_on(&self, course: Course) -> Point {
        let counters = self.0[course.along as usize];
        Point {
            along: counters.get(course.along),
            measure: counters.get(course.measure),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Point {
    along: i64,
    measure: i64,
}

/// The way that one game went along a course.
#[derive(Clone, Debug)]
pub(crate) struct Trace {
    course: Course,
    /// From the start of the game, each further along than the last.
    points: Vec<Point>,
}

impl Trace {
    /// Starts on a game that has not begun.
    pub fn new(course: Course, game: &Game) -> Self {
        let start = Milestones::new(game).point_on(course);
        Self {
            course,
            points: vec![start],
        }
    }

    /// Adds where its game has got to, as that game's tally has it.
    pub fn extend(&mut self, tally: &super::Tally) {
        let point = tally.milestones.point_on(self.course);
        let last = self.points.len() - 1;
        if point.along > self.points[last].along {
            self.points.push(point);
        } else if point.along == self.points[last].along {
            self.points[last] = point;
        }
    }

    /// How another game compares with this one. There is no split at the start, or in a race that
    /// has got further than this one did.
    pub fn split_of(&self, other: &super::Tally) -> Option<Split> {
        let point = other.milestones.point_on(self.course);
        Some(Split {
            measure: self.course.measure,
            difference: point.measure.saturating_sub(self.measure_at(point.along)?),
        })
    }

    /// The measure at some way along. Between two points it is taken to rise evenly, so that a game
    /// of singles compares fairly with one of quads.
    fn measure_at(&self, along: i64) -> Option<i64> {
        let next = self.points.partition_point(|point| point.along < along);
        let before = self.points[next.checked_sub(1)?];
        let Some(after) = self.points.get(next) else {
            return (self.course.measure != Counter::Time).then_some(before.measure);
        };
        let from_before = |to: i64, from: i64| to as f64 - from as f64;
        let share = from_before(along, before.along) / from_before(after.along, before.along);
        let rise = share * from_before(after.measure, before.measure);
        Some(before.measure.saturating_add(rise.round() as i64))
    }
}

//! The time that each section of a game takes, such as each hundred levels.

use std::collections::VecDeque;

use crate::game::Game;
use crate::ruleset::Counter;

/// How many sections are remembered.
const MAX_SECTIONS: usize = 10;

/// One section, by the value of its counter at which it ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Section {
    pub until: i64,
    pub milliseconds: i64,
}

#[derive(Clone)]
pub(super) struct Sections {
    /// The latest that have ended, the oldest first.
    ended: VecDeque<Section>,
    /// Where the section under way ends.
    until: i64,
    /// The clock when it began.
    since: i64,
}

impl Sections {
    pub fn new(game: &Game) -> Self {
        Self {
            ended: VecDeque::new(),
            until: end_of_section(game),
            since: game.world.milliseconds() as i64,
        }
    }

    /// Ends the section under way if the game has passed its end.
    pub fn observe(&mut self, game: &Game) {
        let until = end_of_section(game);
        if until <= self.until {
            return;
        }
        if self.ended.len() == MAX_SECTIONS {
            self.ended.pop_front();
        }
        self.ended.push_back(self.under_way(game));
        self.until = until;
        self.since = game.world.milliseconds() as i64;
    }

    /// The latest sections, ending with the one under way unless it has taken no time.
    pub fn latest(&self, game: &Game) -> Vec<Section> {
        let mut sections = Vec::from(self.ended.clone());
        let under_way = self.under_way(game);
        if under_way.milliseconds > 0 || sections.is_empty() {
            sections.push(under_way);
        }
        sections.split_off(sections.len().saturating_sub(MAX_SECTIONS))
    }

    fn under_way(&self, game: &Game) -> Section {
        Section {
            until: self.until,
            // A return to a checkpoint can turn the clock back.
            milliseconds: (game.world.milliseconds() as i64 - self.since).max(0),
        }
    }
}

/// The next multiple of the sections' length above the counter that they go by.
fn end_of_section(game: &Game) -> i64 {
    let display = &game.world.tuning().display;
    let length = match display.section_counter {
        Counter::Time => display.section_length.0.saturating_mul(1000),
        _ => display.section_length.0,
    };
    let reached = game.counter(display.section_counter);
    (reached.div_euclid(length).saturating_add(1)).saturating_mul(length)
}

//! Playing a game again when its rules are saved.

use std::time::Duration;

use super::course::{Course, Difference};
use super::watch::Watch;
use crate::game::Game;
use crate::ruleset::Ruleset;
use crate::source::Error;

const BETWEEN_LOOKS: Duration = Duration::from_millis(100);
const BETWEEN_RETRIES: Duration = Duration::from_millis(250);

/// What is wrong with the files, until they are mended.
pub(crate) struct Broken {
    pub error: Error,
    /// A game that was paused already, as when an editor has the keyboard, stays so after the mend.
    pub stopped_play: bool,
}

pub(crate) struct Reloader {
    watch: Watch,
    next_look: Duration,
    pub broken: Option<Broken>,
    /// The inputs that the last reload played.
    course: Option<Course>,
}

impl Reloader {
    pub(super) fn new(rules: &Ruleset) -> Self {
        Self { watch: Watch::new(rules), next_look: Duration::ZERO, broken: None, course: None }
    }

    pub(super) fn forget(&mut self) {
        self.course = None;
    }

    /// Whether the rules should be loaded again. Broken ones always should, since the mend may be in
    /// a file that has never loaded.
    pub fn is_due(&mut self, now: Duration) -> bool {
        if now < self.next_look {
            return false;
        }
        self.next_look = now + if self.broken.is_some() { BETWEEN_RETRIES } else { BETWEEN_LOOKS };
        self.watch.changed() || self.broken.is_some()
    }

    /// The game as it goes under these rules, and a line that says what changed. None if they are its own.
    pub fn rerun(&mut self, game: &Game, rules: &Ruleset) -> Result<Option<(Game, String)>, Error> {
        self.watch.follow(rules);
        if rules.to_toml() == game.rules().to_toml() {
            return Ok(None);
        }
        self.course.take_if(|course| !course.covers(game));
        let (game, difference) = self.course.get_or_insert_with(|| Course::of(game)).rerun(game, rules)?;
        let news = match difference {
            Some(Difference { frame, what }) => format!("Reloaded: {what} first differs at frame {frame}"),
            None => format!("Reloaded: play is the same up to frame {}", game.frame()),
        };
        Ok(Some((game, news)))
    }
}

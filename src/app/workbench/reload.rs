//! Plays a game's inputs again under the new rules when its rules are saved.

use std::time::Duration;

use super::input_log::InputLog;
use super::rerun::Rerun;
use super::watch::FileWatcher;
use crate::app::deadline::Deadline;
use crate::game::Game;
use crate::language::tr;
use crate::ruleset::Ruleset;
use crate::source::Error;

/// The time between checks of the files.
const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// The time between attempts to load rules that are broken.
const RETRY_INTERVAL: Duration = Duration::from_millis(250);

/// What is wrong with the rules' files, kept until they are mended.
pub(crate) struct BrokenRules {
    pub error: Error,
    /// Whether it was the error that paused the game. A game that was paused already, as when an
    /// editor has the keyboard, stays paused once the rules are mended.
    pub stopped_play: bool,
}

/// Where a reload stands.
pub(crate) enum Reload {
    /// There is nothing new yet.
    Pending,
    /// The files load, and give the rules that the game already has.
    Unchanged,
    /// The game has been played again under new rules, and `message` says what changed.
    Finished { rerun: Box<Rerun>, message: String },
}

/// Rules under which a script failed, and how it failed.
struct FailedRerun {
    rules_toml: String,
    error: Error,
}

/// Decides when to load the rules again, and reruns the game under them.
pub(crate) struct Reloader {
    watcher: FileWatcher,
    next_poll: Duration,
    pub broken: Option<BrokenRules>,
    /// The game under the new rules, until it has had all the inputs.
    rerun: Option<Rerun>,
    /// The inputs that the latest reload plays or played.
    input_log: Option<InputLog>,
    /// Kept so that each attempt to load the same rules does not play the whole game again.
    last_failure: Option<FailedRerun>,
}

impl Reloader {
    pub(super) fn new(rules: &Ruleset) -> Self {
        Self {
            watcher: FileWatcher::new(rules),
            next_poll: Duration::ZERO,
            broken: None,
            rerun: None,
            input_log: None,
            last_failure: None,
        }
    }

    /// Forgets the inputs of the last reload, for when another game starts. If one was under way,
    /// it is given up, and its game is returned for the sake of the new rules.
    pub(super) fn forget_inputs(&mut self) -> Option<Game> {
        self.input_log = None;
        self.rerun.take().map(|rerun| rerun.game)
    }

    /// Gives up any reload that is under way.
    pub fn cancel(&mut self) {
        self.rerun = None;
    }

    /// How far a reload that is under way has got, from 0 to 100.
    pub(super) fn percent_done(&self) -> Option<u64> {
        let game = &self.rerun.as_ref()?.game;
        Some(self.input_log.as_ref()?.percent_played(game))
    }

    pub fn is_broken(&self) -> bool {
        self.broken.is_some()
    }

    /// Polls the files if it is time to, and returns whether the rules should be loaded again.
    /// Broken ones always should, since the fix may be in a file that has never loaded.
    pub fn is_due(&mut self, now: Duration) -> bool {
        if now < self.next_poll {
            return false;
        }
        let interval = if self.is_broken() {
            RETRY_INTERVAL
        } else {
            POLL_INTERVAL
        };
        self.next_poll = now + interval;
        let has_changed = self.watcher.poll();
        has_changed || self.is_broken()
    }

    /// Begins to play the game again under `rules`, unless that is under way. Returns `false` if
    /// they are the rules that it has.
    pub fn begin(&mut self, game: &Game, rules: &Ruleset) -> Result<bool, Error> {
        self.watcher.watch(rules);
        let rules_toml = rules.to_toml();
        let has_these_rules = |game: &Game| game.rules().to_toml() == rules_toml;
        self.rerun.take_if(|rerun| !has_these_rules(&rerun.game));
        if self.rerun.is_some() {
            return Ok(true);
        }
        if has_these_rules(game) {
            return Ok(false);
        }
        if let Some(failure) = &self.last_failure
            && failure.rules_toml == rules_toml
            && self.is_broken()
        {
            return Err(failure.error.clone());
        }
        let new_game = Game::start(rules, game.setup())?;
        self.rerun = Some(Rerun::comparing(new_game, game.again(game.setup())?));
        Ok(true)
    }

    /// Works on the reload, if one is under way, until the deadline. The inputs are taken from
    /// `game` each time, so that a key that is struck meanwhile is not lost.
    pub fn advance(&mut self, game: &Game, deadline: Deadline) -> Result<Reload, Error> {
        let Some(mut rerun) = self.rerun.take() else {
            return Ok(Reload::Pending);
        };
        let input_log = match &mut self.input_log {
            Some(input_log) if input_log.covers(game) => input_log,
            outdated => outdated.insert(InputLog::from_game(game)),
        };
        if !rerun.advance(input_log, deadline) {
            self.rerun = Some(rerun);
            return Ok(Reload::Pending);
        }
        if let Some(error) = new_failure(game, &mut rerun.game) {
            self.last_failure = Some(FailedRerun {
                rules_toml: rerun.game.rules().to_toml(),
                error: error.clone(),
            });
            return Err(error);
        }

        let message = match &rerun.difference {
            Some(difference) => difference.message(),
            None => tr!("practice-reloaded-same", frame = rerun.game.frame()),
        };
        rerun.overlay.reload_message = Some(message.clone());
        Ok(Reload::Finished {
            rerun: Box::new(rerun),
            message,
        })
    }
}

/// How a script fails in the new game, unless the old game had failed as badly.
fn new_failure(old: &Game, new: &mut Game) -> Option<Error> {
    if old.fatal_error().is_some() {
        return None;
    }
    if old.draw_error().is_none() {
        // Taking a view runs the scripts' `draw` hooks, which may fail too.
        new.view();
    }
    new.error().cloned()
}

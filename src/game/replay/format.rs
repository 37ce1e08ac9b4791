//! The lines of a replay file, each one JSON object: a [`Header`], a [`Start`], and then any number
//! of [`Stretch`]es of play.

use serde::{Deserialize, Serialize};

use crate::engine::{Rank, Setup, Status};
use crate::game::Game;
use crate::ruleset::{Counter, MAX_HOURS, Revision, Ruleset};
use crate::source::{Fault, MAX_RULES_MIB, check_size};

pub(super) const FORMAT: &str = "tetris replay";
/// The version of a replay that holds nothing but buttons, in lines that every release can read.
/// Its rules may still have keys, or a revision, that an earlier release lacks.
pub(super) const BUTTONS_VERSION: i64 = 1;
/// The newest version, which can hold a match, garbage, edits and every key of a setup too.
pub(super) const VERSION: i64 = 2;

/// The most frames that a replay may hold at these rules' frame rate.
pub(super) fn max_frames(rules: &Ruleset) -> u64 {
    rules.tuning.timing.frame_rate.frames(MAX_HOURS * 3600)
}

/// The first line, which says what the file is.
#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    pub format: String,
    pub version: i64,
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub revision: Revision,
    /// Whether the lines after the second are those of a match.
    #[serde(rename = "match", default, skip_serializing_if = "std::ops::Not::not")]
    pub is_match: bool,
}

/// The second line, which holds all that is needed to start the game.
#[derive(Serialize, Deserialize)]
pub(super) struct Start {
    pub setup: Setup,
    /// The rules as TOML, without the scripts. Those are stored apart, so that each text can be
    /// held to its size limit before any is parsed.
    pub rules: String,
    pub scripts: Vec<Script>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Script {
    pub name: String,
    pub text: String,
}

impl Start {
    /// Fails if the rules or any script is over the size limit.
    pub fn check_sizes(&self) -> Result<(), Fault> {
        for script in &self.scripts {
            check_size(&script.name, script.text.len(), MAX_RULES_MIB)?;
        }
        check_size("the ruleset", self.rules.len(), MAX_RULES_MIB)
    }
}

/// A line of play: the frames and entries from the end of the previous line up to `frame`.
#[derive(Serialize, Deserialize)]
pub(crate) struct Stretch {
    pub frame: u64,
    /// The log's entries, as words such as `12+left`, with spaces between them.
    pub inputs: String,
    /// The check byte of each frame, as two hex digits.
    pub checks: String,
    /// The state hash at the end of the line, as sixteen hex digits.
    pub hash: String,
    /// The result, on the last line only.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end: Option<GameResult>,
}

/// How a game stood when it ended or was left.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GameResult {
    /// The figure by which a script ranks it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rank: Option<Rank>,
    /// Whether a script has said that it has no rank.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unranked: bool,
    /// How it ended. One that was left is still playing.
    pub status: Status,
    /// The score.
    pub score: i64,
    /// The lines cleared.
    pub lines: i64,
    /// The level.
    pub level: i64,
    /// The pieces locked.
    pub pieces: i64,
    /// The time on its clock.
    pub milliseconds: u64,
}

impl GameResult {
    /// How a game stands now.
    pub(crate) fn of(game: &Game) -> Self {
        Self {
            rank: game.world.rank().cloned(),
            unranked: game.world.ranking.is_unranked(),
            status: game.status(),
            score: game.score(),
            lines: game.lines(),
            level: game.level(),
            pieces: game.pieces(),
            milliseconds: game.world.milliseconds(),
        }
    }

    /// A counter's value, with time in milliseconds.
    pub fn counter(&self, counter: Counter) -> i64 {
        match counter {
            Counter::Score => self.score,
            Counter::Level => self.level,
            Counter::Lines => self.lines,
            Counter::Time => self.milliseconds as i64,
            Counter::Pieces => self.pieces,
        }
    }
}

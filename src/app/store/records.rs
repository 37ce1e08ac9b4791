//! The records file, which keeps the best results of each game.

use std::ffi::OsStr;
use std::path::Path;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::disk;
use crate::engine::Status;
use crate::game::{Game, GameResult};
use crate::ruleset::{Counter, Revision};
use crate::source::{Error, MAX_FILE_MIB, Source, TomlPath, decode_versioned};

/// The newest version of the file, in which a contest can state its `revision`, and a record a
/// script's `rank` and `stats`.
const VERSION: i64 = 2;
/// The version of a file that has none of those, which every release can read.
const PLAIN_VERSION: i64 = 1;
/// How many results a contest keeps.
const MAX_RECORDS: usize = 10;

/// The contents of `records.toml`.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Records {
    version: i64,
    /// The one last played comes first.
    #[serde(default, rename = "contest")]
    pub contests: Vec<Contest>,
}

/// The leaderboard of one set of rules at one start level.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Contest {
    /// The game's fingerprint, in hex. It alone identifies the contest.
    pub rules: String,
    pub name: String,
    pub start_level: i64,
    /// The counter that ranks the results for which no script has named a figure.
    pub rank: Counter,
    /// The revision of its latest game, stated only if the game has been corrected since the first.
    revision: Option<Revision>,
    /// The best comes first.
    #[serde(default, rename = "record")]
    pub records: Vec<Record>,
}

/// One result on a leaderboard.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Record {
    /// In UTC, as in `2027-01-31T18:05:09Z`.
    pub date: String,
    /// The name of its replay's file, in the replays folder.
    pub replay: Option<String>,
    pub result: GameResult,
    /// The scripts' stats at the end, by label, if a script ranked the game.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub stats: IndexMap<String, String>,
}

/// What orders results: higher is better. A script's figure comes before any counter.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum SortKey {
    Counter(i64),
    Rank((i64, i64)),
}

/// How a game that has just ended compares with the records.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Standing {
    /// The counter that ranks the results for which no script has named a figure.
    pub rank: Counter,
    /// Whether it could have had a place, as a race that was not won could not.
    pub has_counted: bool,
    /// Its place, counted from 1, if it is among the best.
    pub place: Option<usize>,
    /// The best result before this game.
    pub previous_best: Option<GameResult>,
}

impl Record {
    /// The name of its replay's file, without any folder that an edit has put before it.
    pub fn replay_name(&self) -> Option<&OsStr> {
        Path::new(self.replay.as_ref()?).file_name()
    }
}

impl Contest {
    /// The contest that a game belongs to, with no records in it.
    fn for_game(game: &Game) -> Self {
        let is_corrected = Revision::FIRST.has_older_rules_for(game.rules().name());
        Self {
            revision: is_corrected.then_some(game.rules().revision),
            rules: format!("{:016x}", game.fingerprint()),
            name: game.rules().name().to_owned(),
            start_level: game.start_level(),
            rank: game.rules().rank(),
            records: Vec::new(),
        }
    }

    /// `None` if the file has something else in its place.
    pub fn fingerprint(&self) -> Option<u64> {
        u64::from_str_radix(&self.rules, 16).ok()
    }

    /// A result's ranking figure, turned so that more is better. `None` unless it can be compared
    /// with the best record's.
    pub fn merit(&self, result: &GameResult) -> Option<i64> {
        match (
            self.sort_key(&self.records.first()?.result)?,
            self.sort_key(result)?,
        ) {
            (SortKey::Counter(_), SortKey::Counter(merit))
            | (SortKey::Rank(_), SortKey::Rank((merit, _))) => Some(merit),
            _ => None,
        }
    }

    /// Whether its game has been corrected since these results were played.
    pub fn has_older_rules(&self) -> bool {
        self.revision
            .unwrap_or_default()
            .has_older_rules_for(&self.name)
    }

    /// Whether it uses a field that the first release lacks.
    fn needs_newest_version(&self) -> bool {
        let is_scripted =
            |record: &Record| record.result.rank.is_some() || !record.stats.is_empty();
        self.revision.is_some() || self.records.iter().any(is_scripted)
    }

    /// What orders a result. It is `None` if the result does not count, as for a race that was not
    /// won.
    fn sort_key(&self, result: &GameResult) -> Option<SortKey> {
        if result.unranked || matches!(result.status, Status::Playing | Status::Error) {
            return None;
        }
        if let Some(rank) = &result.rank {
            return Some(SortKey::Rank(rank.sort_key(result.counter(Counter::Time))));
        }
        let merit = match (self.rank, result.status) {
            (Counter::Time, Status::Won) => result.counter(Counter::Time).saturating_neg(),
            (Counter::Time, _) => return None,
            (counter, _) => result.counter(counter),
        };
        Some(SortKey::Counter(merit))
    }

    /// The index at which a result belongs, if it is among the best. In a tie, the earlier result
    /// stays ahead.
    fn index_for(&self, result: &GameResult) -> Option<usize> {
        let key = self.sort_key(result)?;
        let is_ahead = |record: &&Record| self.sort_key(&record.result) >= Some(key);
        let index = self.records.iter().take_while(is_ahead).count();
        (index < MAX_RECORDS).then_some(index)
    }

    /// Ranks a record, and keeps it if it is among the best.
    fn submit(&mut self, record: Record) -> Standing {
        let best = self.records.first();
        let previous_best = best.map(|best| best.result.clone());
        let has_counted = self.sort_key(&record.result).is_some();
        let index = self.index_for(&record.result);
        if let Some(index) = index {
            self.records.insert(index, record);
            self.records.truncate(MAX_RECORDS);
        }
        Standing {
            rank: self.rank,
            has_counted,
            place: index.map(|index| index + 1),
            previous_best,
        }
    }
}

impl Records {
    /// The contest of the games that have this fingerprint.
    pub fn contest(&self, fingerprint: u64) -> Option<&Contest> {
        let mut contests = self.contests.iter();
        contests.find(|contest| contest.fingerprint() == Some(fingerprint))
    }

    /// Reads the file. If there is no such file, or it has no keys, there are no records.
    pub fn load(path: &Path) -> Result<Self, Error> {
        Self::parse(disk::read(path, MAX_FILE_MIB)?)
    }

    fn parse(file: Option<Source>) -> Result<Self, Error> {
        let no_records = Self {
            version: VERSION,
            contests: Vec::new(),
        };
        let Some(file) = file else {
            return Ok(no_records);
        };
        let table = file.table()?;
        if table.is_empty() {
            return Ok(no_records);
        }
        decode_versioned(table, VERSION).map_err(|fault| TomlPath::from(file).locate(fault))
    }

    /// Ranks a game that has ended among what the file holds at this moment, and saves it there.
    pub(super) fn submit(path: &Path, game: &Game, record: Record) -> Result<Standing, Error> {
        disk::update(path, MAX_FILE_MIB, |file| {
            let mut records = Self::parse(file)?;
            let mut contest = Contest::for_game(game);
            let is_same_contest = |other: &Contest| other.rules == contest.rules;
            if let Some(index) = records.contests.iter().position(is_same_contest) {
                contest.records = records.contests.remove(index).records;
            }
            let standing = contest.submit(record);
            if !contest.records.is_empty() {
                records.contests.insert(0, contest);
            }
            records.version = if records.contests.iter().any(Contest::needs_newest_version) {
                VERSION
            } else {
                PLAIN_VERSION
            };
            let text = toml::to_string(&records).map_err(|cause| Error::new(cause.to_string()))?;
            Ok((text, standing))
        })
    }
}

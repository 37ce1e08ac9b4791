//! The protocol. Each message is one line of JSON.

use serde::{Deserialize, Serialize};

use crate::ruleset::Revision;
use crate::source::choice;
use crate::versus::{Foul, Segment, Step};

/// It goes up with any change to the messages.
const PROTOCOL: u32 = 1;

/// What two programs must have in common to play each other.
pub(super) fn version() -> String {
    let release = env!("CARGO_PKG_VERSION");
    format!("{release}/{PROTOCOL}/{}", Revision::CURRENT)
}

/// A guest's first line. Every version must be able to read it, and the two refusals that it can get.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Hello {
    pub code: String,
    pub version: String,
    /// A [`PlayerInfo`], if the version is this one.
    #[serde(default)]
    pub profile: serde_json::Value,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct PlayerInfo {
    /// If it is empty, the host gives one.
    pub name: String,
    /// A word of `--seats`.
    pub player: String,
    /// The keys of `[handling]`, as TOML.
    pub handling: String,
    /// Whether it is a bot that nobody watches. Among those alone, a match does not keep to the clock.
    pub can_hurry: bool,
}

/// What a player says to the host after that.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum ToHost {
    /// In the lobby: whether I want the match to start.
    Ready(bool),
    /// I have loaded the rules, or played to the end of the round, and wait for the next.
    Prepared,
    Play(Play),
    /// The match is over for me, perhaps because of a foul.
    Done(Option<Foul>),
    /// The number of a `Ping`.
    Pong(u64),
}

/// What the host says to a player.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum ToGuest {
    WrongCode,
    /// The host's version, which is not yours.
    Version(String),
    Lobby(Lobby),
    Start(Start),
    /// Start the countdown to the next round.
    Round,
    /// More of another seat's log.
    Play(usize, Play),
    /// Your oldest `Play` has been relayed. Only now does it count, so that all go by the same logs.
    Taken,
    /// A seat has left the match, so its log ends here.
    Forfeit(usize, ByeReason),
    /// The match is over, perhaps because of a foul.
    End(Option<Foul>),
    /// A number to send back, and each seat's round trip in milliseconds.
    Ping(u64, Vec<u16>),
    Bye(ByeReason),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lobby {
    /// The name of the rules, and the line that describes them.
    pub rules: String,
    pub about: String,
    pub wins: u32,
    /// How many players the host waits for, unless any two will do.
    pub size: Option<usize>,
    /// Each player's name, and whether they are ready. The host is the first.
    pub players: Vec<(String, bool)>,
    /// Which of them you are.
    pub seat: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Start {
    /// The first lines of the match's replay: the rules, scripts, seed, names and handling.
    pub opening: String,
    /// Each seat's word of `--seats`.
    pub players: Vec<String>,
    pub seat: usize,
    pub is_hurried: bool,
    /// The match is stopped once a seat has locked so many pieces with no round being won.
    pub max_pieces: Option<u32>,
}

choice! {
    /// Why a player is sent away, or has gone.
    pub(crate) enum ByeReason as "reason" {
        Left = "left",
        Silent = "silent",
        TooSlow = "too_slow",
        TooFast = "too_fast",
        Junk = "junk",
        Flood = "flood",
        Full = "full",
        Busy = "busy",
        BadHandling = "bad_handling",
        HostLeft = "host_left",
    }
}

/// A [`Segment`], written as `["2 +left 1 -left 1",CHECK]`. The last of a game has the word `end`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "(String, u32)", into = "(String, u32)")]
pub(super) struct Play(pub Segment);

const LAST_WORD: &str = "end";

impl From<Play> for (String, u32) {
    fn from(Play(segment): Play) -> Self {
        let mut words: Vec<_> = segment.steps.iter().map(Step::to_string).collect();
        words.extend(segment.is_last.then(|| LAST_WORD.to_owned()));
        (words.join(" "), segment.check)
    }
}

impl TryFrom<(String, u32)> for Play {
    type Error = &'static str;

    fn try_from((text, check): (String, u32)) -> Result<Self, Self::Error> {
        let words = text.split_ascii_whitespace();
        let mut words: Vec<_> = words.take(Segment::MAX_STEPS + 2).collect();
        let is_last = words.pop_if(|word| *word == LAST_WORD).is_some();
        if words.len() > Segment::MAX_STEPS {
            return Err("too many steps");
        }
        let steps: Option<_> = words.into_iter().map(Step::parse).collect();
        Ok(Self(Segment {
            steps: steps.ok_or("a word that is no step")?,
            check,
            is_last,
        }))
    }
}

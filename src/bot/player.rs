//! Who plays in a seat of a match.

use std::fmt;
use std::str::FromStr;

use super::level::Level;
use crate::language::tr;

/// One word of `--seats`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Player {
    /// A person, by keys or a gamepad.
    Keys,
    BuiltIn(Level),
    /// A program that speaks the Tetris Bot Protocol.
    Outside,
}

impl Player {
    /// What to call each of these players on the screen. No two get the same name.
    pub fn names(players: &[Self]) -> Vec<String> {
        let mut names = Vec::new();
        for (seat, player) in players.iter().enumerate() {
            let count_in = |seats: &[Self]| seats.iter().filter(|&other| other == player).count();
            let number = count_in(&players[..=seat]);
            let letter = char::from(b'A' + (number - 1) as u8);
            names.push(match (player, count_in(players)) {
                (Self::Keys, 1) => tr!("match-player"),
                (Self::Keys, _) => tr!("match-player-number", number = number),
                (Self::BuiltIn(level), 1) => tr!("match-bot", level = level.to_string()),
                (Self::BuiltIn(level), _) => tr!("match-bot", level = format!("{level}{letter}")),
                (Self::Outside, 1) => tr!("match-outside-bot"),
                (Self::Outside, _) => format!("{} {letter}", tr!("match-outside-bot")),
            });
        }
        names
    }
}

impl FromStr for Player {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let word = word.trim().to_lowercase();
        let level = word.strip_prefix("bot:").map(|level| level.trim().parse());
        match (&*word, level) {
            ("keys", _) => Ok(Self::Keys),
            ("tbp", _) => Ok(Self::Outside),
            ("bot", _) => Ok(Self::BuiltIn(Level::USUAL)),
            (_, Some(Ok(number))) if let Some(level) = Level::new(number) => {
                Ok(Self::BuiltIn(level))
            }
            _ => Err(format!(
                "write keys, bot, bot:1 to bot:{} or tbp, with commas between",
                Level::STRONGEST
            )),
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Keys => f.write_str("keys"),
            Self::BuiltIn(level) => write!(f, "bot:{level}"),
            Self::Outside => f.write_str("tbp"),
        }
    }
}

//! The keys and handling of each of several people who share the machine in a match.

use serde::Deserialize;
use toml::Table;

use super::bindings::Bindings;
use super::settings::{Settings, check_handling};
use crate::app::window::Key;
use crate::source::{Fault, Within, decode};
use crate::versus::MAX_SEATS;

/// Whose keys and handling are meant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Profile {
    /// Those of the only person who plays.
    #[default]
    Alone,
    /// Those of one among several, counting from 0.
    Player(usize),
}

impl Profile {
    /// That of whoever has a seat, given the seats of all the people at this machine.
    pub fn of_seat(seat: usize, people: &[usize]) -> Option<Self> {
        let player = people.iter().position(|&other| other == seat)?;
        Some(match people {
            [_] => Self::Alone,
            _ => Self::Player(player),
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PlayerSettings {
    keys: Bindings<Key>,
    handling: Table,
}

/// One `[players.N]` of the file.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct PlayerKeys {
    keys: Table,
    handling: Table,
}

impl PlayerSettings {
    fn usual(player: usize) -> Self {
        Self {
            keys: Bindings::for_player(player),
            handling: Table::new(),
        }
    }

    /// The default settings of every player.
    pub(super) fn all_usual() -> Vec<Self> {
        (0..MAX_SEATS).map(Self::usual).collect()
    }

    /// Reads `[players]`.
    pub(super) fn read_all(table: &Table) -> Result<Vec<Self>, Fault> {
        let mut players = Self::all_usual();
        for (number, keys) in table {
            let is_player = |number: &usize| (1..=MAX_SEATS).contains(number);
            let Some(player) = number.parse().ok().filter(is_player) else {
                let message = format!("players are numbered from 1 to {MAX_SEATS}");
                return Err(Fault::new(message).in_key().within(number));
            };
            players[player - 1] = Self::read(player - 1, keys).within(number)?;
        }
        Ok(players)
    }

    fn read(player: usize, value: &toml::Value) -> Result<Self, Fault> {
        let PlayerKeys { keys, handling } = decode(value.clone())?;
        check_handling(&handling).within("handling")?;
        if player == 0 && !handling.is_empty() {
            let fault = Fault::new("the first player's handling is the file's own `[handling]`");
            return Err(fault.in_key().within("handling"));
        }
        let usual_keys = Bindings::for_player(player);
        Ok(Self {
            keys: usual_keys.with_overrides(&keys).within("keys")?,
            handling,
        })
    }

    /// `[players]`, with only those who have changed something.
    pub(super) fn to_table(players: &[Self]) -> Table {
        let mut table = Table::new();
        for (index, player) in players.iter().enumerate() {
            if *player != Self::usual(index) {
                let mut keys = Table::new();
                keys.insert("keys".into(), player.keys.to_table().into());
                keys.insert("handling".into(), player.handling.clone().into());
                table.insert((index + 1).to_string(), keys.into());
            }
        }
        table
    }
}

impl Settings {
    pub fn keys_of(&self, profile: Profile) -> &Bindings<Key> {
        match profile {
            Profile::Alone => &self.keys,
            Profile::Player(player) => &self.players[player].keys,
        }
    }

    pub fn keys_of_mut(&mut self, profile: Profile) -> &mut Bindings<Key> {
        match profile {
            Profile::Alone => &mut self.keys,
            Profile::Player(player) => &mut self.players[player].keys,
        }
    }

    /// The keys of `[handling]` that a profile has set. The first player is taken to be the one who
    /// plays alone, and keeps that handling.
    pub fn handling_of(&self, profile: Profile) -> &Table {
        match profile {
            Profile::Alone | Profile::Player(0) => &self.handling,
            Profile::Player(player) => &self.players[player].handling,
        }
    }

    pub fn handling_of_mut(&mut self, profile: Profile) -> &mut Table {
        match profile {
            Profile::Alone | Profile::Player(0) => &mut self.handling,
            Profile::Player(player) => &mut self.players[player].handling,
        }
    }
}

//! Who plays at this machine.

use toml::Table;

use crate::bot::{Bot, Player};
use crate::game::Game;
use crate::net::message::PlayerInfo;
use crate::source::Error;
use crate::versus::Seat;

/// Starts the bot that plays a game, unless a person does.
pub(crate) type CreateBot = Box<dyn Fn(&Game) -> Result<Option<Bot>, Error>>;

/// Who follows the play at a machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Audience {
    Window,
    /// Nobody, but it is to keep to the clock.
    Clock,
    /// If that is so everywhere, the match runs as fast as it can.
    Nobody,
}

pub(crate) struct Entrant {
    /// If it is empty, the host gives one.
    pub name: String,
    pub player: Player,
    pub handling: Table,
    pub audience: Audience,
    pub create_bot: CreateBot,
}

impl Entrant {
    pub fn person(name: &str, handling: Table) -> Self {
        Self {
            name: name.to_owned(),
            player: Player::Keys,
            handling,
            audience: Audience::Window,
            create_bot: Box::new(|_| Ok(None)),
        }
    }

    pub(in crate::net) fn profile(&self) -> PlayerInfo {
        PlayerInfo {
            name: Seat::new(self.name.trim()).name,
            player: self.player.to_string(),
            handling: self.handling.to_string(),
            can_hurry: self.audience == Audience::Nobody,
        }
    }
}

//! The flags that say who plays and how, shared by the window and `sim`.

use std::time::Duration;

use clap::{Args, value_parser};

use crate::bot::{Bot, MAX_FRAMES_PER_PRESS, Player, TbpConfig};
use crate::game::Game;
use crate::source::Error;
use crate::versus::MAX_SEATS;

/// The longest that an outside bot may be given to think or to answer: an hour.
const MAX_WAIT_MILLISECONDS: u64 = 3_600_000;

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Bots")]
pub(super) struct PlayerFlags {
    /// Play a match: two to eight of bot, bot:1 (weakest) to bot:10, tbp and, in a window, keys; as in bot:3,bot:7
    #[arg(long, value_name = "WHO", value_delimiter = ',')]
    seats: Vec<Player>,
    /// Frames from one of a bot's presses to the next [default: 4, and fewer as gravity rises]
    #[arg(long, value_name = "FRAMES", value_parser = value_parser!(u32).range(1..=i64::from(MAX_FRAMES_PER_PRESS)))]
    pace: Option<u32>,
    /// Let this program play, by the Tetris Bot Protocol
    #[arg(long, value_name = "COMMAND")]
    tbp: Option<String>,
    /// The time that it may think about each piece
    #[arg(long, value_name = "MS", default_value_t = 20, requires = "tbp")]
    #[arg(value_parser = value_parser!(u64).range(..=MAX_WAIT_MILLISECONDS))]
    tbp_think: u64,
    /// The time that it may take to answer
    #[arg(long, value_name = "MS", default_value_t = 5000, requires = "tbp")]
    #[arg(value_parser = value_parser!(u64).range(1..=MAX_WAIT_MILLISECONDS))]
    tbp_timeout: u64,
}

impl PlayerFlags {
    /// Whether any flag is given that makes sense only when a bot plays.
    pub fn implies_bot(&self) -> bool {
        self.tbp.is_some() || self.pace.is_some()
    }

    /// Who is to play a match, if `--seats` is given.
    pub fn seats(&self) -> Result<Option<&[Player]>, Error> {
        let count = self.seats.len();
        if count == 0 {
            return Ok(None);
        }
        if !(2..=MAX_SEATS).contains(&count) {
            let message = format!("a match has from 2 to {MAX_SEATS} seats, not {count}");
            return Err(Error::new(message).help("write them as in --seats bot:3,bot:7"));
        }
        self.check_outside_bot()?;
        Ok(Some(&self.seats))
    }

    /// Who plays at this machine, in a match across a network.
    pub fn own_seat(&self) -> Result<Player, Error> {
        self.check_outside_bot()?;
        match self.seats[..] {
            [] => Ok(Player::Keys),
            [player] => Ok(player),
            _ => Err(Error::new("across a network, each program plays one seat")
                .help("start another with `tetris join` for each other player")),
        }
    }

    fn check_outside_bot(&self) -> Result<(), Error> {
        match (
            self.seats.contains(&Player::Outside),
            self.has_outside_bot(),
        ) {
            (true, false) => {
                Err(Error::new("the seat `tbp` needs a program")
                    .help("give its command with --tbp"))
            }
            (false, true) => Err(Error::new("the program of --tbp has no seat")
                .help("give it one, as in --seats bot,tbp")),
            _ => Ok(()),
        }
    }

    pub fn has_outside_bot(&self) -> bool {
        self.tbp.is_some()
    }

    /// Starts the bot that plays a seat's game, unless a person does.
    pub fn create_seat_bot(&self, player: Player, game: &Game) -> Result<Option<Bot>, Error> {
        Ok(match player {
            Player::Keys => None,
            Player::BuiltIn(level) => Some(Bot::at_level(game, level, self.pace)),
            Player::Outside => Some(self.create_bot(game)?),
        })
    }

    /// Starts the outside bot if one is named, and otherwise the built-in one.
    pub fn create_bot(&self, game: &Game) -> Result<Bot, Error> {
        let Some(command) = &self.tbp else {
            return Ok(Bot::built_in(game, self.pace));
        };
        let config = TbpConfig {
            command: command.clone(),
            think: Duration::from_millis(self.tbp_think),
            timeout: Duration::from_millis(self.tbp_timeout),
        };
        Bot::outside(&config, game, self.pace)
    }
}

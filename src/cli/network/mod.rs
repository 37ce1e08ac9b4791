//! `tetris host` and `tetris join`: a match across a network, in the window or with none.

mod headless;

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};

use super::player::PlayerFlags;
use super::rules::RulesFlags;
use super::{Failure, play, print_error};
use crate::app::lobby::Room;
use crate::app::{Context, Launch, Lineup};
use crate::bot::Player;
use crate::net::{
    Audience, Code, DEFAULT_LISTEN_ADDRESS, Entrant, HostAddress, ListenAddress, Offer, Session,
};
use crate::source::Error;
use crate::versus::{MAX_SEATS, MAX_WINS};

const SEATS_HELP: &str =
    "Who plays here: keys, bot, bot:1 (weakest) to bot:10, or tbp [default: keys]";

/// Host a match for others on your network to join
#[derive(Args)]
#[command(mut_arg("seats", |seats| seats.help(SEATS_HELP)), after_help = "Examples:
  tetris host --mode league
  tetris host --ruleset nes --mode versus --players 4 --rounds 3 --code kitchen
  tetris host --mode versus --listen 127.0.0.1:0 --seats bot:3 --headless

Traffic is not encrypted. Play on a LAN or a VPN.")]
pub(super) struct HostCommand {
    /// The IP address and port to listen on; port 0 is any that is free
    #[arg(long, value_name = "ADDRESS", default_value = DEFAULT_LISTEN_ADDRESS)]
    listen: ListenAddress,
    /// The word that lets others in [default: one that is made up]
    #[arg(long, value_name = "WORD")]
    code: Option<Code>,
    /// How many play, you included [default: any from 2 to 8 who are ready; for a bot, 2]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(2..=MAX_SEATS as i64))]
    players: Option<u8>,
    /// How many rounds win a match
    #[arg(long, value_name = "N", default_value_t = Lineup::USUAL_WINS)]
    #[arg(value_parser = value_parser!(u32).range(1..=MAX_WINS as i64))]
    rounds: u32,
    /// Stop a match of bots alone once one has locked so many pieces with no round being won
    #[arg(long, value_name = "N", default_value_t = Offer::USUAL_MAX_PIECES)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    pieces: u32,
    #[command(flatten)]
    own: OwnFlags,
    #[command(flatten)]
    rules: RulesFlags,
}

/// Join a match that someone is hosting; its rules come from there
#[derive(Args)]
#[command(mut_arg("seats", |seats| seats.help(SEATS_HELP)), after_help = "Examples:
  tetris join 192.168.1.20:7420 --code kitchen --name Ada
  tetris join 127.0.0.1 --code kitchen --seats bot:7 --headless")]
pub(super) struct JoinCommand {
    /// The host's name or IP address, with its port unless that is 7420
    address: HostAddress,
    /// The word that the host has passed on
    #[arg(long, value_name = "WORD")]
    code: Code,
    #[command(flatten)]
    own: OwnFlags,
}

/// How this machine takes part.
#[derive(Args)]
struct OwnFlags {
    /// What the others see you as
    #[arg(long)]
    name: Option<String>,
    /// Open no window: let a bot play one match, and print a JSON line for each round
    #[arg(long)]
    headless: bool,
    /// Keep to the clock, even if all the players are headless
    #[arg(long, requires = "headless")]
    real_time: bool,
    /// Write each match's replay to this folder
    #[arg(long, value_name = "DIR")]
    replays: Option<PathBuf>,
    #[command(flatten)]
    player: PlayerFlags,
}

/// Hosts or joins, as this player.
type StartSession<'a> = &'a dyn Fn(Entrant) -> Result<Session, Error>;

impl HostCommand {
    pub fn opens_window(&self) -> bool {
        !self.own.headless
    }

    pub fn run(&self, out: &mut dyn Write) -> Result<(), Failure> {
        self.own.run(&|entrant| self.host(entrant), out)
    }

    fn host(&self, entrant: Entrant) -> Result<Session, Error> {
        let launch = Launch {
            recipe: self.rules.recipe(),
            level: self.rules.level,
            seed: self.rules.seed,
        };
        let mut offer = Offer::new(
            self.rules.load()?,
            Box::new(move || launch.setup()),
            self.rounds,
        );
        // A bot is ready at once, so it cannot wait to see who else comes.
        let usual_size = (entrant.player != Player::Keys).then_some(2);
        offer.size = self.players.map(usize::from).or(usual_size);
        offer.max_pieces = self.pieces;
        let code = self.code.clone().unwrap_or_else(Code::random);
        let session = Session::host(self.listen, code, offer, entrant, Duration::ZERO)?;
        if let Some(address) = session.listening {
            print_error(format!("listening on {address}\ncode: {}", session.code));
            print_error(format!("others join with: {}", session.invitation()));
        }
        Ok(session)
    }
}

impl JoinCommand {
    pub fn opens_window(&self) -> bool {
        !self.own.headless
    }

    pub fn run(&self, out: &mut dyn Write) -> Result<(), Failure> {
        let Self { address, code, own } = self;
        let join = |entrant| Session::join(address.clone(), code.clone(), entrant, Duration::ZERO);
        own.run(&join, out)
    }
}

impl OwnFlags {
    fn run(&self, start_session: StartSession, out: &mut dyn Write) -> Result<(), Failure> {
        let mut entrant = self.entrant()?;
        if self.headless {
            return headless::run(start_session(entrant)?, self.replays.as_deref(), out);
        }
        let context = Context::for_window();
        if entrant.player == Player::Keys {
            entrant.handling = context.settings.handling.clone();
        }
        let room = Room::new(start_session(entrant)?, self.replays.clone());
        play::open_window(context, Some(Box::new(room)))
    }

    fn entrant(&self) -> Result<Entrant, Error> {
        let player = self.player.own_seat()?;
        if self.headless && player == Player::Keys {
            let error = Error::new("with no window, a bot must play");
            return Err(error.help("name one, as in --seats bot:5"));
        }
        let flags = self.player.clone();
        Ok(Entrant {
            name: self.name.clone().unwrap_or_default(),
            player,
            handling: Default::default(),
            audience: match (self.headless, self.real_time) {
                (false, _) => Audience::Window,
                (true, true) => Audience::Clock,
                (true, false) => Audience::Nobody,
            },
            create_bot: Box::new(move |game| flags.create_seat_bot(player, game)),
        })
    }
}

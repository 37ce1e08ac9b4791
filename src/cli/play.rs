//! `tetris` with no command: opens the menu, or the game that the flags name.

use std::path::PathBuf;

use clap::{Args, value_parser};

use super::Failure;
use super::files::open_scenario;
use super::player::PlayerFlags;
use super::rules::RulesFlags;
use crate::app::{self, Context, Launch, Lineup, MatchScreen, Play, Practice, Screen};
use crate::bot::{Level, Player};
use crate::game::Game;
use crate::scenario::Scenario;
use crate::source::Error;
use crate::versus::MAX_WINS;

#[derive(Args)]
#[command(next_help_heading = "Starting from a position")]
pub(super) struct ScenarioFlags {
    /// Open the practice board, to paint, undo and save positions
    #[arg(long, conflicts_with_all = ["bot", "seats", "pace", "tbp", "rounds"])]
    practice: bool,
    /// Play from a scenario's position
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seats", "rounds"])]
    scenario: Option<PathBuf>,
    /// The case of this name, and not the first
    #[arg(long, value_name = "NAME", requires = "scenario")]
    case: Option<String>,
    /// After this many of its steps [default: none if it sets out a board or piece and has no `gravity` key, or else all]
    #[arg(long, value_name = "N", requires = "scenario")]
    steps: Option<usize>,
}

impl ScenarioFlags {
    fn open_scenario(&self, rules: &RulesFlags) -> Result<Option<Scenario>, Error> {
        let open = |file: &PathBuf| open_scenario(file, self.case.as_deref(), rules);
        self.scenario.as_ref().map(open).transpose()
    }
}

#[derive(Args)]
#[command(next_help_heading = "Bots")]
pub(super) struct BotFlags {
    /// Watch the built-in bot play
    #[arg(long, conflicts_with_all = ["tbp", "seats"])]
    bot: bool,
    #[command(flatten)]
    player: PlayerFlags,
    /// How many rounds win a match [default: 2]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_WINS as i64))]
    rounds: Option<u32>,
}

impl BotFlags {
    /// Who plays, if that is a match: `--seats` is given, or the rules have attack.
    fn lineup(&self, rules: &RulesFlags) -> Result<Option<Lineup>, Error> {
        let opponent = Player::BuiltIn(Level::USUAL);
        let players = match self.player.seats()? {
            Some(players) => players.to_vec(),
            None if !rules.load()?.has_attack() => {
                return match self.rounds {
                    Some(_) => Err(Error::new("only a match has rounds")
                        .help("add --mode versus, or name its players with --seats")),
                    None => Ok(None),
                };
            }
            None if self.player.has_outside_bot() => vec![Player::Outside, opponent],
            None if self.bot => vec![Player::BuiltIn(Level::STRONGEST), opponent],
            None => vec![Player::Keys, opponent],
        };
        let wins = self.rounds.unwrap_or(Lineup::USUAL_WINS);
        Ok(Some(Lineup {
            players,
            wins_needed: wins,
        }))
    }
}

pub(super) fn run(
    rules: &RulesFlags,
    start: &ScenarioFlags,
    bot: &BotFlags,
) -> Result<(), Failure> {
    let mut context = Context::for_window();
    let launch = Launch {
        recipe: rules.recipe(),
        level: rules.level,
        seed: rules.seed,
    };
    if start.practice {
        let screen = match start.open_scenario(rules)? {
            Some(scenario) => Box::new(Practice::from_scenario(&scenario, start.steps, &context)?),
            None => Practice::open(launch, &mut context)?,
        };
        return open_window(context, Some(screen));
    }
    let has_bot = bot.bot || bot.player.implies_bot();
    let lineup = match start.scenario {
        Some(_) => None,
        None => bot.lineup(rules)?,
    };
    if let Some(lineup) = lineup {
        let create_bot = |player, game: &Game| bot.player.create_seat_bot(player, game);
        let screen = MatchScreen::new(launch, &lineup, &create_bot, &mut context)?;
        return open_window(context, Some(Box::new(screen)));
    }
    let mut play = match start.open_scenario(rules)? {
        Some(scenario) => Play::from_scenario(&scenario, start.steps, &mut context)?,
        None if *rules == RulesFlags::default() && !has_bot => return open_window(context, None),
        None => Play::new(launch, &mut context)?,
    };
    play.session.bot = if has_bot {
        Some(bot.player.create_bot(&play.session.game)?)
    } else {
        None
    };
    open_window(context, Some(Box::new(play)))
}

/// Opens the window at this screen, or else at the menu, and runs it until the player leaves.
pub(super) fn open_window(
    context: Context,
    first_screen: Option<Box<dyn Screen>>,
) -> Result<(), Failure> {
    if app::run(context, first_screen)?.script_failed {
        return Err(Failure::Reported);
    }
    Ok(())
}

//! `tetris` with no command: the menu, or the game that the flags name.

use std::path::PathBuf;

use clap::Args;

use super::Failure;
use super::files::open_scenario;
use super::rules::RulesFlags;
use crate::app::{self, Context, Launch, Play, Screen};
use crate::source::Library;

#[derive(Args)]
#[command(next_help_heading = "Starting from a scenario")]
pub(super) struct ScenarioFlags {
    /// Play from a scenario's position
    #[arg(long, value_name = "FILE")]
    scenario: Option<PathBuf>,
    /// The case of this name, and not the first
    #[arg(long, value_name = "NAME", requires = "scenario")]
    case: Option<String>,
    /// After this many of its steps [default: none if it sets out a board or piece, or else all]
    #[arg(long, value_name = "N", requires = "scenario")]
    steps: Option<usize>,
}

pub(super) fn run(flags: &RulesFlags, start: &ScenarioFlags) -> Result<(), Failure> {
    let mut context = Context::new(Library::with_user_folder());
    if let Some(file) = &start.scenario {
        let scenario = open_scenario(file, start.case.as_deref(), flags)?;
        let play = Play::from_scenario(&scenario, start.steps, &mut context)?;
        return show(context, Some(Box::new(play)));
    }
    let launch = Launch { recipe: flags.recipe(), level: flags.level, seed: flags.seed };
    let play = (*flags != RulesFlags::default()).then(|| Play::new(launch, &mut context)).transpose()?;
    show(context, play.map(|play| Box::new(play) as _))
}

/// Opens the window at this screen, or else at the menu, until the player leaves.
pub(super) fn show(context: Context, first: Option<Box<dyn Screen>>) -> Result<(), Failure> {
    if app::run(context, first)?.script_failed { Err(Failure::Check) } else { Ok(()) }
}

//! `tetris` with no command: the menu, or the game that the flags name.

use super::Failure;
use super::rules::RulesFlags;
use crate::app::{self, Context, Launch, Play, Screen};
use crate::source::Library;

pub(super) fn run(flags: &RulesFlags) -> Result<(), Failure> {
    let mut context = Context::new(Library::with_user_folder());
    let launch = Launch { recipe: flags.recipe(), level: flags.level, seed: flags.seed };
    let play = (*flags != RulesFlags::default()).then(|| Play::new(launch, &mut context)).transpose()?;
    show(context, play.map(|play| Box::new(play) as _))
}

/// Opens the window at this screen, or else at the menu, until the player leaves.
pub(super) fn show(context: Context, first: Option<Box<dyn Screen>>) -> Result<(), Failure> {
    if app::run(context, first)?.script_failed { Err(Failure::Check) } else { Ok(()) }
}

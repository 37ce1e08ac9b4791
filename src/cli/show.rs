//! `tetris show`

use std::io::Write;

use clap::Args;

use super::Failure;
use super::rules::RulesFlags;
use crate::script::Scripts;

/// Print the resolved rules, as TOML that loads by itself
#[derive(Args)]
#[command(after_help = "Examples:
  tetris show guideline --mode sprint > my-game.toml
  tetris show my-game.toml --png pieces.png")]
pub(super) struct Show {
    /// The game: a file, or a name from `tetris list`
    #[arg(value_name = "R", conflicts_with = "ruleset")]
    game: Option<String>,
    #[command(flatten)]
    rules: RulesFlags,
}

impl Show {
    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        let mut flags = self.rules.clone();
        flags.ruleset = self.game.clone().or(flags.ruleset);
        flags.set.extend(flags.level.map(|level| format!("levels.start={level}")));
        let rules = flags.load()?;
        Scripts::compile(&rules)?;
        Ok(write!(out, "{}", rules.to_toml())?)
    }
}

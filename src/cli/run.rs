//! `tetris run`

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use super::{Failure, complain};
use crate::scenario::Scenario;

/// Play a scenario without a window, and report what happened
#[derive(Args)]
pub(super) struct Run {
    /// The scenario
    file: PathBuf,
    /// Print one JSON line for each case
    #[arg(long)]
    json: bool,
}

impl Run {
    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        let mut passed = true;
        for (index, run) in Scenario::load(&self.file)?.runs().enumerate() {
            let run = run?;
            match self.json {
                true => writeln!(out, "{}", run.to_json())?,
                false => write!(out, "{}{}", if index > 0 { "\n" } else { "" }, run.report())?,
            }
            for error in run.game.error().cloned().into_iter().chain(run.unmet()) {
                out.flush()?;
                complain(error);
                passed = false;
            }
        }
        if passed { Ok(()) } else { Err(Failure::Check) }
    }
}

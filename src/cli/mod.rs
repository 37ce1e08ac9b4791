//! The command line: one file for each command.

mod list;
mod replay;
mod rules;
mod run;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::source::Error;

/// A falling-block game that plays whatever rules you give it.
#[derive(Parser)]
#[command(name = "tetris", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    rules: rules::RulesFlags,
}

#[derive(Subcommand)]
enum Command {
    List(list::List),
    Replay(replay::Replay),
    Run(run::Run),
}

/// Why a command did not succeed.
enum Failure {
    /// An expectation or a verification failed, or a script did in play. It has been reported.
    Check,
    /// The input cannot be used.
    Input(Error),
    Output(io::Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Input(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// Writes to standard error. If that is closed, there is nobody left to tell.
fn complain(message: impl std::fmt::Display) {
    writeln!(io::stderr(), "{message}").ok();
}

/// Runs the `tetris` program.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let out = &mut io::BufWriter::new(io::stdout());
    let done = match cli.command {
        Some(Command::List(list)) => list.run(out),
        Some(Command::Replay(replay)) => replay.run(out),
        Some(Command::Run(run)) => run.run(out),
        None => cli.rules.load().map(drop).map_err(Failure::from),
    };
    let flushed = out.flush().map_err(Failure::from);
    match done.and(flushed) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Check) => return ExitCode::FAILURE,
        // Whoever was reading has all that they wanted.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(Failure::Output(error)) => complain(Error::new(format!("cannot write the output: {error}"))),
        Err(Failure::Input(error)) => complain(error),
    }
    ExitCode::from(2)
}

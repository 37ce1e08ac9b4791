//! Parses the command line and runs a command. Each command has a file of its own.

mod check;
mod clip;
mod completions;
mod diff;
mod files;
mod list;
mod network;
mod new;
mod notices;
mod output;
mod pasting;
mod perft;
mod pin;
mod play;
mod player;
mod pool;
mod replay;
mod reporter;
mod rules;
mod run;
mod schema;
mod search_flags;
mod show;
mod sim;
mod test;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::app;
use crate::source::Error;
use output::DiscardIfUnread;

const EXAMPLES: &str = "Examples:
  tetris                                     open the menu
  tetris --ruleset guideline --mode sprint   play 40 lines
  tetris --set board.width=6 --seed 7        change one rule
  tetris --mode versus --seats keys,bot:3    play against the bot
  tetris host --mode league                  play across a network
  tetris --ruleset nes --bot                 watch the bot play
  tetris new my-game                         start a game of your own
  tetris test my-game                        run its scenarios

Exit status: 0 for success, 1 for a failed expectation or a script failing in play, 2 for unusable input.";

/// A falling-block game that plays whatever rules you give it.
#[derive(Parser)]
#[command(name = "tetris", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    rules: rules::RulesFlags,
    #[command(flatten)]
    scenario: play::ScenarioFlags,
    #[command(flatten)]
    bot: play::BotFlags,
}

impl Cli {
    fn opens_window(&self) -> bool {
        match &self.command {
            None => true,
            Some(Command::Replay(replay)) => replay.opens_window(),
            Some(Command::Host(host)) => host.opens_window(),
            Some(Command::Join(join)) => join.opens_window(),
            Some(_) => false,
        }
    }
}

#[derive(Subcommand)]
enum Command {
    List(list::ListCommand),
    Replay(replay::ReplayCommand),
    Host(network::HostCommand),
    Join(network::JoinCommand),
    New(new::NewCommand),
    Check(check::CheckCommand),
    Run(run::RunCommand),
    Test(test::TestCommand),
    Diff(diff::DiffCommand),
    Pin(pin::PinCommand),
    Show(show::ShowCommand),
    Sim(sim::SimCommand),
    Perft(perft::PerftCommand),
    Schema(schema::SchemaCommand),
    Completions(completions::CompletionsCommand),
    Notices(notices::NoticesCommand),
}

/// Why a command did not succeed.
enum Failure {
    /// An expectation or a verification failed, or a script failed in play. The details have
    /// already been printed.
    Reported,
    /// The input cannot be used.
    Input(Error),
    /// Standard output cannot be written.
    Output(io::Error),
}

impl Failure {
    /// Whether the reader has closed the pipe, as `head` does once it has all that it wanted.
    fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe)
    }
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

/// Prints a line to standard error. A failure is ignored, as there is nowhere left to report it.
fn print_error(message: impl std::fmt::Display) {
    writeln!(io::stderr(), "{message}").ok();
}

/// Runs the `tetris` program.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    if cli.opens_window() {
        app::prepare_for_window();
    }
    let out = &mut io::BufWriter::new(io::stdout());
    let result = match cli.command {
        Some(Command::List(list)) => list.run(out),
        Some(Command::Replay(replay)) => replay.run(out),
        Some(Command::Host(host)) => host.run(&mut DiscardIfUnread::new(&mut *out)),
        Some(Command::Join(join)) => join.run(&mut DiscardIfUnread::new(&mut *out)),
        Some(Command::New(new)) => new.run(out),
        Some(Command::Check(check)) => check.run(&mut DiscardIfUnread::new(&mut *out)),
        Some(Command::Run(run)) => run.run(&mut DiscardIfUnread::new(&mut *out)),
        Some(Command::Test(test)) => test.run(&mut DiscardIfUnread::new(&mut *out)),
        Some(Command::Diff(diff)) => diff.run(&mut DiscardIfUnread::new(&mut *out)),
        Some(Command::Pin(pin)) => pin.run(&mut DiscardIfUnread::new(&mut *out)),
        Some(Command::Show(show)) => show.run(out),
        Some(Command::Sim(sim)) => sim.run(out),
        Some(Command::Perft(perft)) => perft.run(out),
        Some(Command::Schema(schema)) => schema.run(out),
        Some(Command::Completions(completions)) => completions.run(out),
        Some(Command::Notices(notices)) => notices.run(out),
        None => play::run(&cli.rules, &cli.scenario, &cli.bot),
    };
    let flushed = out.flush().map_err(Failure::from);
    match result.and(flushed) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Reported) => return ExitCode::FAILURE,
        Err(failure) if failure.is_closed_pipe() => return ExitCode::SUCCESS,
        Err(Failure::Output(error)) => {
            print_error(Error::new(format!("cannot write the output: {error}")))
        }
        Err(Failure::Input(error)) => print_error(error),
    }
    ExitCode::from(2)
}

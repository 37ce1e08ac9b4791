//! `tetris sim`: lets a bot play many games, and sums them up.

mod games;
mod ranks;
mod result;
mod rounds;
mod summary;

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressFinish};
use serde::Serialize;

use super::files::file_error;
use super::player::PlayerFlags;
use super::pool::{self, CancelFlag};
use super::rules::RulesFlags;
use super::{Failure, print_error};
use crate::app::whole;
use crate::bot::Player;
use crate::game::Replay;
use crate::source::Error;
use games::Games;
pub(super) use rounds::RoundResult;
use rounds::Rounds;

/// Let a bot play many games without a window, and sum them up
#[derive(Args)]
#[command(after_help = "Examples:
  tetris sim --mode sprint --games 200
  tetris sim --ruleset nes --level 18 --pieces 500 --json
  tetris sim --mode versus --seats bot:3,bot:7
  tetris sim --tbp ./cold-clear-2 --games 4")]
pub(super) struct SimCommand {
    /// How many games, or rounds with --seats; game i, counting from 0, uses seed + i
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = value_parser!(u64).range(1..))]
    games: u64,
    /// Stop each game once so many pieces have locked
    #[arg(long, value_name = "N", default_value_t = 1000)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    pieces: u32,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print one JSON line for each game, in place of the summary
    #[arg(long)]
    json: bool,
    /// Write each game to this folder, as SEED.replay
    #[arg(long, value_name = "DIR")]
    replays: Option<PathBuf>,
    #[command(flatten)]
    player: PlayerFlags,
    #[command(flatten)]
    rules: RulesFlags,
}

/// Why a game has no result.
enum SimError {
    /// The game or the bot could not be started, or the replay could not be saved.
    Input(Error),
    /// An outside bot failed in the game with this seed.
    Bot { seed: u64, error: Error },
}

impl From<Error> for SimError {
    fn from(error: Error) -> Self {
        Self::Input(error)
    }
}

impl SimError {
    /// Converts the error to the command's failure. A bot's error is printed here, with its seed.
    fn report(self) -> Failure {
        match self {
            Self::Input(error) => Failure::Input(error),
            Self::Bot { seed, error } => {
                print_game_error(seed, &error);
                Failure::Reported
            }
        }
    }
}

/// One kind of thing that can be played many times, each with a seed of its own.
trait Simulation: Sync {
    /// What a thread keeps from one to the next.
    type Worker: Default;
    /// A line of `--json`.
    type Outcome: Serialize + Send;
    type Summary: Default;

    /// Plays one, and saves its replay if `--replays` is given.
    fn play(
        &self,
        worker: &mut Self::Worker,
        seed: u64,
        cancel: &CancelFlag,
    ) -> Result<Self::Outcome, SimError>;

    fn script_error(outcome: &Self::Outcome) -> Option<&Error>;

    fn add(summary: &mut Self::Summary, outcome: &Self::Outcome);

    fn write_summary(&self, summary: &Self::Summary, out: &mut dyn Write) -> io::Result<()>;
}

impl SimCommand {
    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        let command = self;
        let rules = &self.rules.load()?;
        let Some(players) = self.player.seats()? else {
            return self.simulate(&Games { command, rules }, out);
        };
        if players.contains(&Player::Keys) {
            let error = Error::new("`sim` has no window, so no seat can be `keys`");
            return Err(error.help("leave out `sim` to play").into());
        }
        let rounds = Rounds {
            command,
            rules,
            players,
        };
        self.simulate(&rounds, out)
    }

    fn simulate<S: Simulation>(&self, simulation: &S, out: &mut dyn Write) -> Result<(), Failure> {
        let progress = ProgressBar::new(self.games).with_finish(ProgressFinish::AndClear);
        let mut summary = S::Summary::default();
        let mut script_failed = false;
        let make_worker = || {
            let mut worker = S::Worker::default();
            move |index, cancel: &CancelFlag| {
                let seed = self.rules.seed.unwrap_or(0).wrapping_add(index);
                (seed, simulation.play(&mut worker, seed, cancel))
            }
        };
        let on_result = |(seed, result): (u64, Result<_, SimError>)| -> Result<(), Failure> {
            progress.inc(1);
            let outcome = result.map_err(|error| progress.suspend(|| error.report()))?;
            S::add(&mut summary, &outcome);
            let written = progress.suspend(|| self.write_json(&outcome, out));
            // One report is enough: the other games most likely fail on the same line.
            if !script_failed && let Some(error) = S::script_error(&outcome) {
                script_failed = true;
                progress.suspend(|| print_game_error(seed, error));
            }
            Ok(written?)
        };
        let played = pool::run_in_order(
            self.games,
            pool::thread_count(self.threads),
            make_worker,
            on_result,
        );
        // Clear the progress bar before the summary is written.
        drop(progress);
        let finished = played.and_then(|()| {
            if !self.json {
                simulation.write_summary(&summary, out)?;
            }
            Ok(())
        });
        match finished {
            Err(failure) if !failure.is_closed_pipe() => Err(failure),
            _ if script_failed => Err(Failure::Reported),
            _ => Ok(()),
        }
    }

    /// Prints a line at once, if `--json` is given.
    fn write_json(&self, outcome: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
        if !self.json {
            return Ok(());
        }
        writeln!(out, "{}", serde_json::to_string(outcome)?)?;
        out.flush()
    }

    /// Saves the text that `record` gives as `SEED.replay`, if `--replays` is given.
    fn save_replay(
        &self,
        seed: u64,
        cancel: &CancelFlag,
        record: &mut dyn FnMut() -> Result<String, Error>,
    ) -> Result<(), Error> {
        let Some(folder) = self.replays.as_ref().filter(|_| !cancel.is_cancelled()) else {
            return Ok(());
        };
        let path = folder.join(format!("{seed}.{}", Replay::EXTENSION));
        let text = record()?;
        let written =
            fs::create_dir_all(folder).and_then(|()| whole::write(&path, text.as_bytes()));
        written.map_err(|cause| file_error("write", &path, &cause))
    }
}

/// Prints an error, with the seed of the game in which it happened.
fn print_game_error(seed: u64, error: &Error) {
    print_error(format!(
        "{error}\nnote: this was the game with --seed {seed}"
    ));
}

//! `tetris diff`: finds a game that two rulesets play differently, and prints it as a scenario.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressFinish};

use super::files::{has_contents, save_text};
use super::rules::RulesFlags;
use super::search_flags::{SearchFlags, is_mode};
use super::{Failure, pool};
use crate::compare::{Header, Pair, Round, Search, Side, differences_as_written, scenario_text};
use crate::ruleset::Ruleset;
use crate::scenario::{Overrides, pluralize};
use crate::source::{Error, printable};

/// Find a game that two rulesets play differently, and print it as a scenario
#[derive(Args)]
#[command(after_help = "Examples:
  tetris diff guideline srs-plus
  tetris diff old.toml new.toml --out tests/change.toml
  tetris diff sprint my-sprint.toml --ruleset nes

Exit status: 0 if no such game was found, 1 if one was, 2 for unusable input.")]
pub(super) struct DiffCommand {
    /// The game or the mode with which the scenario passes
    #[arg(value_name = "A")]
    a: String,
    /// The game or the mode with which it fails
    #[arg(value_name = "B")]
    b: String,
    /// Also save the scenario as a new file, and name A by its path from there
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// How long to search before giving up, in rounds of a few hundred games, and thrice that if scripts differ
    #[arg(long, value_name = "N", default_value_t = 80)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    effort: u32,
    #[command(flatten)]
    flags: SearchFlags,
}

/// The two rulesets, and how a scenario names each.
struct Rivals {
    a: Ruleset,
    b: Ruleset,
    /// The keys that name A.
    header: Header,
    /// The flag that turns a scenario of A to B.
    switch: Overrides,
}

/// Why the rounds stopped early.
enum Stop {
    /// This scenario tells the rulesets apart.
    Found(String),
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl DiffCommand {
    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        if let Some(file) = self.out.as_ref().filter(|file| has_contents(file)) {
            let message = format!("{} already exists", file.display());
            return Err(Error::new(message).help("give --out a new file").into());
        }
        let rivals = self.load()?;
        let mut games = 0;
        match self.run_rounds(&rivals, &mut games) {
            Ok(()) => Ok(write_nothing_found(games, &rivals, out)?),
            Err(Stop::Failed(error)) => Err(error.into()),
            Err(Stop::Found(text)) => {
                if let Some(file) = &self.out {
                    save_text(&text, file)?;
                }
                out.write_all(text.as_bytes())?;
                Err(Failure::Reported)
            }
        }
    }

    fn load(&self) -> Result<Rivals, Error> {
        let flags_a = self.flags.for_name(&self.a)?;
        let (flags_b, switch) = self.flags_for_b(&flags_a)?;
        let a = flags_a.load()?;
        let b = flags_b.load()?;
        let mut header = Header::new(&flags_a.recipe(), &a, self.out.as_deref())?;
        header.add_settings(&flags_b.recipe(), &b);
        Ok(Rivals {
            a,
            b,
            header,
            switch,
        })
    }

    /// Searches until a round finds a scenario, and counts the `games` played.
    fn run_rounds(&self, rivals: &Rivals, games: &mut u64) -> Result<(), Stop> {
        // Scripts cannot be shared between threads, so each has a search of its own.
        let new_search = || {
            let pair = Pair::new(Side::new(&rivals.a)?, Side::new(&rivals.b)?);
            Ok::<_, Error>(Search::new(pair, self.flags.seed))
        };
        let make_worker = || {
            let search = new_search();
            move |index, _: &_| Ok(search.as_ref().map_err(Error::clone)?.round(index))
        };
        let search = new_search()?;
        let rounds = search.round_count(self.effort.into());
        let progress = ProgressBar::new(rounds).with_finish(ProgressFinish::AndClear);
        let on_round = |round: Result<Round, Error>| {
            let round = round?;
            progress.inc(1);
            *games += round.games;
            let Some(witness) = round.found.and_then(|probe| search.shrink(&probe)) else {
                return Ok(());
            };
            let intro = self.intro(&rivals.switch);
            let text = scenario_text(&intro, &rivals.header, &witness, [&rivals.a, &rivals.b]);
            if rivals.are_told_apart_by(&text) {
                return Err(Stop::Found(text));
            }
            Ok(())
        };
        let threads = pool::thread_count(self.flags.threads);
        pool::run_in_order(rounds, threads, make_worker, on_round)
    }

    /// The flags that choose B, and the one flag that turns a scenario of A to it.
    fn flags_for_b(&self, flags_a: &RulesFlags) -> Result<(RulesFlags, Overrides), Error> {
        let mut flags = flags_a.clone();
        let mut switch = Overrides::default();
        if is_mode(&self.b)? {
            flags.mode = Some(self.b.clone());
            switch.mode.clone_from(&flags.mode);
        } else if is_mode(&self.a)? {
            let message = format!("`{}` is a mode, but `{}` is a whole game", self.a, self.b);
            return Err(Error::new(message).help("name the game first"));
        } else {
            flags.ruleset = Some(self.b.clone());
            switch.ruleset.clone_from(&flags.ruleset);
        }
        Ok((flags, switch))
    }

    fn intro(&self, switch: &Overrides) -> [String; 2] {
        let Self { a, b, .. } = self;
        let flag = if switch.mode.is_some() {
            "mode"
        } else {
            "ruleset"
        };
        let quoted = super::pasting::quote(b);
        [
            format!("A is {a}, and B is {b}."),
            format!("This scenario passes as it is, and fails with --{flag} {quoted}"),
        ]
    }
}

impl Rivals {
    /// Whether `tetris test` would pass a scenario's text as it is, and fail it with B.
    fn are_told_apart_by(&self, text: &str) -> bool {
        let passes = |overrides| {
            let scenario = self.header.read(text, overrides).ok()?;
            let run = scenario.run_cases().next()?.ok()?;
            Some(run.has_passed())
        };
        passes(Overrides::default()) == Some(true) && passes(self.switch.clone()) == Some(false)
    }
}

fn write_nothing_found(games: u64, rivals: &Rivals, out: &mut impl Write) -> io::Result<()> {
    let games = pluralize(games, "game");
    writeln!(
        out,
        "Found no difference in {games}. That is no proof: --effort and --seed search further."
    )?;
    for line in differences_as_written(&rivals.a, &rivals.b) {
        writeln!(out, "{}", printable(&line))?;
    }
    Ok(())
}

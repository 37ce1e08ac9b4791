//! `tetris pin`: changes each rule in turn, and writes a case for each change that no scenario
//! would notice.

mod case_file;
mod listing;

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressFinish};

use super::files::files_under;
use super::rules::RulesFlags;
use super::search_flags::{SearchFlags, is_mode};
use super::{Failure, pool, print_error};
use crate::compare::{Coverage, PinnedRule, Pinner, Rule, Side, rules_of};
use crate::ruleset::Ruleset;
use crate::scenario::{Overrides, Scenario, SnapshotFile, pluralize};
use crate::source::{Error, Fault, MAX_FILE_MIB, Source, printable};
use case_file::CaseFile;

/// Find the rules that no scenario tests, and write a case for each
#[derive(Args)]
#[command(after_help = "Examples:
  tetris pin my-game.toml --out pinned.test.toml
  tetris pin my-game.toml tests --base guideline --out tests/pinned.toml
  tetris pin guideline tests --only scoring")]
pub(super) struct PinCommand {
    /// The game or the mode whose rules are changed
    #[arg(value_name = "R")]
    name: String,
    /// Scenarios, or folders to search for them
    #[arg(default_value = ".", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Write the new cases here. If it is a scenario of these rules already, they are added to it
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Change only the rules under this key, as in scoring or kicks.srs; repeat for more
    #[arg(long, value_name = "KEY")]
    only: Vec<String>,
    /// Leave alone the rules that this game has too [default: for a mode, the game below it]
    #[arg(long, value_name = "R")]
    base: Option<String>,
    /// Print one JSON line for each change, in place of the lists
    #[arg(long)]
    json: bool,
    /// How long to search for each change, in rounds of a few hundred games
    #[arg(long, value_name = "N", default_value_t = 8)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    effort: u32,
    #[command(flatten)]
    flags: SearchFlags,
}

impl PinCommand {
    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        let flags = self.flags.for_name(&self.name)?;
        let ruleset = &flags.load()?;
        let rules = self.chosen_rules(ruleset, &flags)?;
        let mut files = Vec::new();
        for path in &self.paths {
            files.extend(files_under(path, &["toml"])?);
        }
        let open = |file: &Path| CaseFile::open(file, &flags.recipe(), ruleset);
        let case_file = self.out.as_deref().map(open).transpose()?;
        let coverage = self.read_scenarios(&files, ruleset)?;

        let pinned = self.pin_all(&rules, ruleset, &coverage)?;
        let cases = pinned.iter().flat_map(|rule| &rule.cases);
        let cases: Vec<_> = cases.map(String::as_str).collect();
        let closing_line = match &case_file {
            Some(file) => save(&cases, file)?,
            None if cases.is_empty() => "No case is needed.".to_owned(),
            None => format!("--out FILE would write {}.", pluralize(cases.len(), "case")),
        };
        if self.json {
            return Ok(listing::write_json(&pinned, out)?);
        }
        listing::write_text(&pinned, coverage.case_count(), out)?;
        Ok(writeln!(out, "{closing_line}")?)
    }

    /// The rules that `--only` and `--base` leave.
    fn chosen_rules(&self, ruleset: &Ruleset, flags: &RulesFlags) -> Result<Vec<Rule>, Error> {
        let mut rules = rules_of(&Side::new(ruleset)?);
        for key in &self.only {
            if !rules.iter().any(|rule| rule.is_under(key)) {
                let names = rules.iter().map(|rule| rule.name.as_str());
                let sections = names.clone().filter_map(|name| name.split('.').next());
                return Err(Fault::unknown("rule", key, sections.chain(names)).into());
            }
        }
        if !self.only.is_empty() {
            rules.retain(|rule| self.only.iter().any(|key| rule.is_under(key)));
        }
        let base = match &self.base {
            Some(name) => Ruleset::load(name)?,
            None if is_mode(&self.name)? => {
                let mut below = flags.clone();
                below.mode = None;
                below.set.clear();
                below.load()?
            }
            None => return Ok(rules),
        };
        let base = rules_of(&Side::new(&base)?);
        let shared: HashSet<_> = base.iter().map(Rule::identity).collect();
        rules.retain(|rule| !shared.contains(&rule.identity()));
        Ok(rules)
    }

    /// Runs the scenarios as they are. One that cannot be used is passed over with a warning, unless
    /// it was named on the command line.
    fn read_scenarios(&self, files: &[PathBuf], ruleset: &Ruleset) -> Result<Coverage, Error> {
        let mut coverage = Coverage::new(ruleset);
        for file in files {
            let is_named = self.paths.contains(file);
            let mut add = || {
                let source = Source::read(file, MAX_FILE_MIB)?;
                if !is_named && !Scenario::is_scenario(&source.table()?) {
                    return Ok(());
                }
                let scenario = Scenario::new(&source, Overrides::default())?;
                coverage.add(scenario, SnapshotFile::beside(file).read()?.as_deref())
            };
            match add() {
                Err(error) if !is_named => print_error(format_args!("{}\n", error.warning())),
                result => result?,
            }
        }
        if coverage.failing_cases > 0 {
            let cases = pluralize(coverage.failing_cases, "case");
            let warning = Error::new(format!("left out {cases} that cannot pass even now"));
            print_error(warning.help("`tetris test` shows why").warning());
        }
        Ok(coverage)
    }

    fn pin_all<'a>(
        &self,
        rules: &'a [Rule],
        ruleset: &Ruleset,
        coverage: &'a Coverage,
    ) -> Result<Vec<PinnedRule<'a>>, Error> {
        let count = rules.len() as u64;
        let progress = ProgressBar::new(count).with_finish(ProgressFinish::AndClear);
        let make_worker = || {
            let mut pinner = Pinner::new(ruleset, coverage, self.flags.seed, self.effort.into());
            move |index, _: &_| {
                let pinner = pinner.as_mut().map_err(|error| error.clone())?;
                Ok(pinner.pin(&rules[index as usize]))
            }
        };
        let mut pinned = Vec::new();
        let threads = pool::thread_count(self.flags.threads);
        pool::run_in_order(count, threads, make_worker, |rule: Result<_, Error>| {
            progress.inc(1);
            pinned.push(rule?);
            Ok::<_, Error>(())
        })?;
        Ok(pinned)
    }
}

/// Adds the cases to their file, and returns a line that says what came of it.
fn save(cases: &[&str], file: &CaseFile) -> Result<String, Error> {
    let added = file.add(cases)?;
    let name = printable(&file.path.to_string_lossy());
    if added == 0 {
        return Ok(format!("No new case is needed, so {name} is not written."));
    }
    let mut line = format!("Wrote {} to {name}.", pluralize(added, "case"));
    if SnapshotFile::beside(&file.path).path.exists() {
        line += " `tetris test --update` adds what is new to its snapshot.";
    }
    Ok(line)
}

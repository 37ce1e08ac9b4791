//! Scenarios: games played without a window, from a file that gives a position and some steps.

mod capture;
mod case;
mod comparison;
mod describe;
mod drawn;
mod edit_step;
mod event_log;
mod event_pattern;
mod expect;
mod expect_form;
pub(crate) mod explain;
pub(crate) mod fumen;
mod matching;
mod opening_edits;
mod overrides;
mod patience;
mod rehearsal;
mod report;
mod result;
mod run;
mod snapshot_file;
mod step;
mod step_player;
mod warnings;

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

pub(crate) use capture::{Capture, rules_header};
use case::Case;
pub(crate) use comparison::{Change, Comparison, significant_lines};
pub(crate) use describe::{describe, pluralize};
pub(crate) use matching::{to_toml, value_matches};
pub(crate) use overrides::Overrides;
pub(crate) use rehearsal::Rehearsal;
use report::GatheredReports;
pub(crate) use run::CaseRun;
use run::Runner;
pub(crate) use snapshot_file::SnapshotFile;
pub(crate) use step::Step;

use crate::game::Game;
use crate::ruleset::Recipe;
use crate::source::{Error, Fault, MAX_FILE_MIB, Origin, Source};

/// A scenario file, read and checked for form.
///
/// ```
/// let scenario = tetris::Scenario::from_toml("drop", r#"
///     ruleset = "guideline"
///     queue = "O"
///     steps = ["hard_drop"]
///     expect = { score = 38 }
/// "#)?;
/// assert!(scenario.report()?.contains("|....OO....|"));
/// # Ok::<(), tetris::Error>(())
/// ```
#[derive(Debug)]
pub struct Scenario {
    /// There is always at least one.
    cases: Vec<Case>,
    /// Whether runs record what `--explain` shows.
    explain: bool,
}

impl Scenario {
    /// Reads a scenario file. The names in it are looked for beside it, then among the built-ins.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let source = Source::read(path.as_ref(), MAX_FILE_MIB)?;
        Self::new(&source, Overrides::default())
    }

    /// Reads a scenario's text. The names in it are looked for in the working directory, then among
    /// the built-ins.
    pub fn from_toml(name: &str, text: &str) -> Result<Self, Error> {
        let source = Source::new(name, text, Origin::Typed);
        Self::new(&source, Overrides::default())
    }

    pub(crate) fn new(source: &Source, overrides: Overrides) -> Result<Self, Error> {
        Ok(Self {
            cases: Case::read_all(source, overrides)?,
            explain: false,
        })
    }

    /// Whether a file's top-level keys are a scenario's and not a ruleset's.
    pub(crate) fn is_scenario(file: &toml::Table) -> bool {
        ["ruleset", "case", "steps", "expect"]
            .iter()
            .any(|&key| file.contains_key(key))
    }

    /// Sets whether runs record what `--explain` shows.
    pub(crate) fn with_explain(self, explain: bool) -> Self {
        Self { explain, ..self }
    }

    pub(crate) fn case_count(&self) -> usize {
        self.cases.len()
    }

    /// Whether any flag changes its cases' keys.
    fn is_overridden(&self) -> bool {
        self.cases[0].is_overridden()
    }

    /// The cases' names. Any number of cases can share the file's, which is given only once.
    pub(crate) fn case_names(&self) -> impl Iterator<Item = Arc<str>> {
        let mut seen = HashSet::new();
        let names = self.cases.iter().map(|case| case.name.clone());
        names.filter(move |name| seen.insert(name.as_ptr()))
    }

    pub(crate) fn has_case(&self, name: &str) -> bool {
        self.cases.iter().any(|case| case.is_named(name))
    }

    /// Leaves out every case but the first of this name.
    pub(crate) fn select_case(mut self, name: &str) -> Result<Self, Error> {
        let Some(index) = self.cases.iter().position(|case| case.is_named(name)) else {
            return Err(Fault::unknown("case", name, self.case_names()).into());
        };
        self.cases = vec![self.cases.swap_remove(index)];
        Ok(self)
    }

    /// Loads each case's rules and sets up its position, without playing it.
    pub(crate) fn check(&self) -> Result<(), Error> {
        let mut runner = Runner::default();
        for case in &self.cases {
            runner.check(case)?;
        }
        Ok(())
    }

    /// The recipe for the first case's rules.
    pub(crate) fn recipe(&self) -> Result<Recipe, Error> {
        self.cases[0].recipe()
    }

    /// The first case's game after this many of its steps, for a player to take over.
    ///
    /// Without a number, it is the position that the case sets out or, if it sets out none or was
    /// saved from the practice board, the one that all its steps lead to.
    pub(crate) fn starting_game(&self, steps: Option<usize>) -> Result<Game, Error> {
        let case = &self.cases[0];
        let default_steps = if case.sets_out_position() {
            0
        } else {
            usize::MAX
        };
        Runner::default().play_first_steps(case, steps.unwrap_or(default_steps))
    }

    /// Runs the cases one at a time, as the iterator is advanced.
    pub(crate) fn run_cases(&self) -> impl Iterator<Item = Result<CaseRun<'_>, Error>> {
        self.run_cases_named(None).map(|(_, run)| run)
    }

    /// Like [`Self::run_cases`], for only the cases of this name if there is one. Each run comes
    /// with the index of its case.
    pub(crate) fn run_cases_named(
        &self,
        name: Option<&str>,
    ) -> impl Iterator<Item = (usize, Result<CaseRun<'_>, Error>)> {
        let mut runner = Runner::default();
        let cases = self.cases.iter().enumerate();
        cases
            .filter(move |(_, case)| name.is_none_or(|name| case.is_named(name)))
            .map(move |(index, case)| (index, runner.run(case, self.explain)))
    }

    /// Runs every case, and returns the report that a snapshot stores. No `expect` is looked at.
    pub(crate) fn report_to_store(&self) -> Result<String, Error> {
        let mut comparison = Comparison::new(self, "");
        for (index, run) in self.run_cases_named(None) {
            comparison.add(index, &run?)?;
        }
        Ok(comparison.merged())
    }

    /// Runs every case, and returns the text that `tetris run` prints, ready for a snapshot. As in
    /// `tetris test`, it is an error if a case does not meet its `expect`, or a script fails that
    /// the case does not expect to. So is a text of more than 100 MiB.
    pub fn report(&self) -> Result<String, Error> {
        let mut reports = GatheredReports::default();
        for run in self.run_cases() {
            reports.add(&passed(run?)?)?;
        }
        Ok(reports.text)
    }

    /// Like [`Self::report`], for one case at a time: its name, and its report or why it failed.
    ///
    /// ```
    /// let scenario = tetris::Scenario::from_toml("drops", r#"
    ///     ruleset = "guideline"
    ///     steps = ["hard_drop"]
    ///     case = [{ name = "wrong", expect.pieces = 2 }, { name = "right", expect.pieces = 1 }]
    /// "#)?;
    /// let passed = scenario.case_reports().filter(|(_, report)| report.is_ok());
    /// assert_eq!(Vec::from_iter(passed.map(|(name, _)| name)), ["right"]);
    /// # Ok::<(), tetris::Error>(())
    /// ```
    pub fn case_reports(&self) -> impl Iterator<Item = (&str, Result<String, Error>)> {
        let report = |run| {
            let mut reports = GatheredReports::default();
            reports.add(&passed(run)?)?;
            Ok(reports.text)
        };
        self.run_cases_named(None)
            .map(move |(index, run)| (&*self.cases[index].name, run.and_then(report)))
    }
}

/// The run, provided that it met its `expect` and no script failed that it did not expect to.
fn passed(run: CaseRun<'_>) -> Result<CaseRun<'_>, Error> {
    if let Some(error) = run.unexpected_error() {
        return Err(error.clone());
    }
    if let Some(unmet) = run.unmet_expectations().first() {
        return Err(run.locate(unmet));
    }
    Ok(run)
}

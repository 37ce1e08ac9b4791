//! `tetris test`: runs scenarios, and compares each case with its `expect` and its snapshot.

mod cases;
mod report_diff;
mod snapshots;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;

use super::files::files_under;
use super::reporter::FailureReporter;
use super::rules::RulesFlags;
use super::{Failure, print_error};
use crate::scenario::{Scenario, SnapshotFile, pluralize};
use crate::source::{Error, Fault, MAX_FILE_MIB, Source, printable};
use snapshots::{Mode, SnapshotNote};

/// Run scenarios, and hold each case to its `expect` and its snapshot
#[derive(Args)]
#[command(after_help = "Examples:
  tetris test
  tetris test --update
  tetris test spins.toml --case 'T-spin double'
  tetris test spins.toml kicks/ --ruleset my-game.toml")]
pub(super) struct TestCommand {
    /// Scenarios, or folders to search for them
    #[arg(default_value = ".", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Run only the cases of this name
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// Store each scenario's report as snapshots/NAME.snap beside it, for later runs to compare with
    #[arg(long)]
    update: bool,
    #[command(flatten)]
    rules: RulesFlags,
}

impl TestCommand {
    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        let mut tester = Tester {
            command: self,
            mode: self.mode()?,
            out,
            passed_cases: 0,
            reporter: FailureReporter::default(),
            unusable_files: 0,
            skipped_names: Vec::new(),
        };
        for path in &self.paths {
            tester.test_path(path)?;
        }
        tester.finish()
    }

    fn mode(&self) -> Result<Mode, Error> {
        let has_flags = self.rules != RulesFlags::default();
        match (self.update, has_flags) {
            (false, false) => Ok(Mode::Compare),
            (false, true) => Ok(Mode::TryOut),
            (true, false) => Ok(Mode::Update),
            (true, true) => {
                let message = "--update cannot go with flags that change the rules, seed or level";
                let help = "a snapshot is of the scenario as it is written, so write them there";
                Err(Error::new(message).help(help))
            }
        }
    }
}

/// One run of the command, with its totals so far.
struct Tester<'a> {
    command: &'a TestCommand,
    mode: Mode,
    out: &'a mut dyn Write,
    passed_cases: usize,
    /// Counts the failed cases.
    reporter: FailureReporter,
    unusable_files: usize,
    /// The names of the cases in the files that lack the one that `--case` names.
    skipped_names: Vec<Arc<str>>,
}

impl Tester<'_> {
    /// Prints the totals, and turns them into the command's result.
    fn finish(self) -> Result<(), Failure> {
        let passed = self.passed_cases;
        let failed = self.reporter.failed_cases;
        if let Some(name) = &self.command.case
            && passed + failed + self.unusable_files == 0
        {
            return Err(Error::from(Fault::unknown("case", name, self.skipped_names)).into());
        }
        writeln!(self.out, "{passed} passed, {failed} failed")?;
        if self.unusable_files > 0 {
            let files = pluralize(self.unusable_files, "file");
            return Err(Error::new(format!("could not run {files}")).into());
        }
        if failed > 0 {
            return Err(Failure::Reported);
        }
        Ok(())
    }

    /// Prints an error or a warning, after all the output so far.
    fn print(&mut self, error: &Error) -> io::Result<()> {
        self.out.flush()?;
        print_error(format_args!("{error}\n"));
        Ok(())
    }

    /// Runs the scenario at `path`, or all those under it. Finding none is an error.
    fn test_path(&mut self, path: &Path) -> Result<(), Failure> {
        let mut found = false;
        for file in files_under(path, &["toml"])? {
            let is_explicit = file == path;
            match self.test_file(&file, is_explicit) {
                Ok(is_scenario) => found |= is_scenario,
                Err(Failure::Input(error)) => {
                    self.print(&error)?;
                    found = true;
                    self.unusable_files += 1;
                }
                Err(failure) => return Err(failure),
            }
        }
        if !found {
            let message = format!("found no scenario in {}", path.display());
            let help = "a scenario is a .toml file with `ruleset` and `steps`; \
                        `tetris new NAME` writes one";
            return Err(Error::new(message).help(help).into());
        }
        if path.is_dir() && self.command.case.is_none() {
            self.find_stale_snapshots(path)?;
        }
        Ok(())
    }

    /// Warns of each snapshot under a folder whose scenario has gone, or with `--update` removes it.
    fn find_stale_snapshots(&mut self, folder: &Path) -> Result<(), Failure> {
        for path in files_under(folder, &["snap"])? {
            let Some(snapshot) = SnapshotFile::stale_at(&path) else {
                continue;
            };
            let name = printable(&path.to_string_lossy());
            if self.mode == Mode::Update {
                snapshots::remove(&snapshot)?;
                writeln!(self.out, "removed {name}, whose scenario has gone")?;
            } else {
                let help = "rename it with its scenario, or let `tetris test --update` remove it";
                let message = format!("{name} is the snapshot of a scenario that has gone");
                self.print(&Error::new(message).help(help).warning())?;
            }
        }
        Ok(())
    }

    /// Runs a file's cases if it is a scenario, and returns whether it is one. A file that was
    /// named explicitly on the command line has to be.
    fn test_file(&mut self, file: &Path, is_explicit: bool) -> Result<bool, Failure> {
        let source = Source::read(file, MAX_FILE_MIB)?;
        if !is_explicit && !Scenario::is_scenario(&source.table()?) {
            return Ok(false);
        }
        let scenario = Scenario::new(&source, self.command.rules.overrides())?;
        let wanted_case = self.command.case.as_deref();
        if wanted_case.is_some_and(|name| !scenario.has_case(name)) {
            self.skipped_names.extend(scenario.case_names());
            return Ok(true);
        }
        if self.mode == Mode::Update && !file.is_file() {
            let message = format!(
                "{} is not a file, so it can have no snapshot",
                file.display()
            );
            return Err(Error::new(message).into());
        }
        let snapshot = SnapshotFile::beside(file);
        let has_snapshot = self.mode == Mode::Update || snapshot.path.exists();
        for warning in [
            scenario.idle_warnings(has_snapshot),
            scenario.quiz_warnings(),
        ]
        .concat()
        {
            self.print(&warning)?;
        }
        let (result, note) = if self.mode == Mode::Update {
            self.update(&scenario, &snapshot)?
        } else {
            self.compare(&scenario, &snapshot)?
        };

        let name = printable(&source.name);
        let cases = pluralize(result.cases, "case");
        match result.failed_cases {
            0 if note == SnapshotNote::OutOfDate => write!(self.out, "FAIL  {name}: {cases}")?,
            0 => write!(self.out, "ok    {name}: {cases}")?,
            failed => write!(self.out, "FAIL  {name}: {failed} of {cases}")?,
        }
        writeln!(self.out, "{}", note.suffix())?;
        Ok(true)
    }
}

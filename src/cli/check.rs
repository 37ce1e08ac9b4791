//! `tetris check`: finds mistakes in rulesets, modes, scripts and scenarios.

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;

use super::files::files_under;
use super::rules::RulesFlags;
use super::{Failure, print_error};
use crate::game::Game;
use crate::ruleset::{Part, Ruleset};
use crate::scenario::{Scenario, SnapshotFile, pluralize};
use crate::script::Scripts;
use crate::source::{Error, FileKind, FileRef, Library, MAX_FILE_MIB, Source, printable};

/// Find mistakes in rulesets, modes, scripts and scenarios
#[derive(Args)]
#[command(after_help = "Examples:
  tetris check my-game/
  tetris check my-mode.toml bonus.rhai --ruleset nes")]
pub(super) struct CheckCommand {
    /// Files, or folders to search for them. Parts, modes and scripts are checked on top of --ruleset
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    rules: RulesFlags,
}

/// The result of checking a file that has no errors.
struct CheckedFile {
    /// What the file turned out to be, as in "scenario, 3 cases".
    description: String,
    warnings: Vec<Error>,
}

impl CheckCommand {
    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        // Several files can lead to the same mistake, which is printed only once.
        let mut printed = HashSet::new();
        let mut print_once = |error: &Error| {
            let is_new = printed.insert(error.to_string());
            if is_new {
                print_error(format_args!("{error}\n"));
            }
        };
        let mut unusable_files = 0;
        for file in self.find_files()? {
            let name = printable(&file.to_string_lossy());
            match self.check_file(&file) {
                Ok(CheckedFile {
                    description,
                    warnings,
                }) => {
                    for warning in &warnings {
                        print_once(warning);
                    }
                    let status = if warnings.is_empty() { "ok" } else { "warn" };
                    writeln!(out, "{status:<5} {name}: {description}")?;
                }
                Err(error) => {
                    print_once(&error);
                    writeln!(out, "FAIL  {name}")?;
                    unusable_files += 1;
                }
            }
            out.flush()?;
        }
        if unusable_files > 0 {
            let files = pluralize(unusable_files, "file");
            return Err(Error::new(format!("{files} cannot be used")).into());
        }
        Ok(())
    }

    /// Lists the files to check. A folder that holds none is an error.
    fn find_files(&self) -> Result<Vec<PathBuf>, Error> {
        let mut files = Vec::new();
        for path in &self.paths {
            let found = files_under(path, &["toml", "rhai"])?;
            if found.is_empty() {
                let message = format!("found nothing to check in {}", path.display());
                return Err(Error::new(message));
            }
            files.extend(found);
        }
        Ok(files)
    }

    /// Works out what kind of file this is, from its name and its keys, and checks it as that.
    fn check_file(&self, file: &Path) -> Result<CheckedFile, Error> {
        let name = file.to_string_lossy().into_owned();
        if name.to_lowercase().ends_with(".d.rhai") && file.is_file() {
            return Ok(CheckedFile {
                description: "definitions for editors, not checked".into(),
                warnings: Vec::new(),
            });
        }
        if name.to_lowercase().ends_with(".rhai") {
            return self.check_script(name);
        }
        let source = if file.is_file() {
            Source::read(file, MAX_FILE_MIB)?
        } else {
            Library::with_user_folder().find(FileKind::Ruleset, &FileRef::typed(&name))?
        };
        if Scenario::is_scenario(&source.table()?) {
            self.check_scenario(&source)
        } else {
            self.check_rules(name, &source)
        }
    }

    fn check_scenario(&self, source: &Source) -> Result<CheckedFile, Error> {
        let scenario = Scenario::new(source, self.rules.overrides())?;
        scenario.check()?;
        let has_snapshot = source
            .path()
            .is_some_and(|path| SnapshotFile::beside(path).path.exists());
        Ok(CheckedFile {
            description: format!("scenario, {}", pluralize(scenario.case_count(), "case")),
            warnings: [
                scenario.event_warnings(),
                scenario.idle_warnings(has_snapshot),
                scenario.quiz_warnings(),
                scenario.script_warnings(),
            ]
            .concat(),
        })
    }

    /// Checks a ruleset, a rotation system in a `parts` folder, or a mode. A file is taken for a mode
    /// if it is in a `modes` folder, or is not a whole game by itself.
    fn check_rules(&self, name: String, source: &Source) -> Result<CheckedFile, Error> {
        let folder = Path::new(&*source.name).parent().unwrap_or(Path::new(""));
        let mut flags = self.rules.clone();
        let recipe = flags.recipe();
        let kind = if folder.ends_with("parts")
            && Part::read(source.clone(), &recipe.library)?.is_rotation_system()
        {
            flags.with.push(source.name.to_string());
            "rotation system"
        } else if !folder.ends_with("modes") && recipe.is_whole_game(source)? {
            flags.ruleset = Some(name);
            "ruleset"
        } else {
            flags.mode = Some(name);
            "mode"
        };
        let rules = flags.load()?;
        let scripts = self.start_game(&rules)?;
        Ok(CheckedFile {
            description: format!("{kind} {}", rules.name()),
            warnings: [rules.warnings(source), scripts.warnings(&rules)].concat(),
        })
    }

    /// Compiles a script. It may be made for any game, so a game is started with it only if the
    /// flags say which.
    fn check_script(&self, name: String) -> Result<CheckedFile, Error> {
        let mut flags = self.rules.clone();
        flags.script.push(name);
        let rules = flags.load()?;
        let names_game = flags.ruleset.is_some() || flags.mode.is_some() || !flags.with.is_empty();
        let scripts = if names_game {
            self.start_game(&rules)?
        } else {
            Scripts::compile(&rules)?
        };
        Ok(CheckedFile {
            description: "script".into(),
            warnings: scripts.warnings(&rules),
        })
    }

    /// Starts a game and takes its first view, to see whether a script fails in either. Returns the
    /// compiled scripts.
    fn start_game(&self, rules: &Ruleset) -> Result<Scripts, Error> {
        let scripts = Scripts::compile(rules)?;
        let setup = self.rules.setup(self.rules.seed.unwrap_or(0));
        let mut game = Game::with_scripts(rules, &scripts, &setup, Error::from)?;
        game.view();
        match game.error() {
            Some(error) => Err(error.clone()),
            None => Ok(scripts),
        }
    }
}

//! Games without a window: a position, some steps, and what came of them.

mod case;
mod describe;
mod expect;
mod report;
mod result;
mod run;
mod step;

use std::path::Path;

pub(crate) use case::Case;
pub(crate) use run::Run;
use run::Shelf;

use crate::source::{Error, Origin, SCENARIO_LIMIT, Source};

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
    pub(crate) cases: Vec<Case>,
}

impl Scenario {
    /// Reads a scenario file. The names in it are looked for beside it, then among the built-ins.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Case::all_in(&Source::read(path.as_ref(), SCENARIO_LIMIT)?).map(|cases| Self { cases })
    }

    /// Reads a scenario's text. The names in it are looked for in the working directory, then among the built-ins.
    pub fn from_toml(name: &str, text: &str) -> Result<Self, Error> {
        Case::all_in(&Source::new(name, text, Origin::Typed)).map(|cases| Self { cases })
    }

    /// Runs the cases one at a time.
    pub(crate) fn runs(&self) -> impl Iterator<Item = Result<Run<'_>, Error>> {
        let mut shelf = Shelf::default();
        self.cases.iter().map(move |case| Run::new(case, &mut shelf))
    }

    /// Runs every case, and returns the text that `tetris run` prints, ready for a snapshot.
    /// A case whose `expect` is not met is an error.
    pub fn report(&self) -> Result<String, Error> {
        let reports = self.runs().map(|run| {
            let run = run?;
            run.unmet().into_iter().next().map_or_else(|| Ok(run.report()), Err)
        });
        Ok(reports.collect::<Result<Vec<_>, _>>()?.join("\n"))
    }
}

//! The file that `pin` writes its cases to. Nothing that it holds already is ever removed.

use std::fs;
use std::path::{Path, PathBuf};

use crate::cli::files::{file_error, has_contents, save_text};
use crate::compare::Header;
use crate::ruleset::{Recipe, Ruleset};
use crate::source::{Error, MAX_FILE_MIB, Origin, Source, check_readable_size, is_same_file};

/// The start of a new file.
const BANNER: &str = "\
# Written by `tetris pin`. Each case holds one rule as it is now, right or wrong.
# When you change a rule on purpose, delete the cases that fail and run `tetris pin` again.
";

pub(super) struct CaseFile {
    pub path: PathBuf,
    /// What comes before the new cases.
    start: String,
}

impl CaseFile {
    /// Fails unless the file is new, or a scenario of these rules to which cases can be added.
    pub fn open(path: &Path, recipe: &Recipe, rules: &Ruleset) -> Result<Self, Error> {
        if rules.paths().any(|read| is_same_file(read, path)) {
            let message = format!("{} is one of the rules' own files", path.display());
            return Err(Error::new(message).help("give --out another file"));
        }
        let header = Header::new(recipe, rules, Some(path))?;
        let mut file = Self {
            path: path.to_owned(),
            start: format!("{BANNER}{header}"),
        };
        if !has_contents(path) {
            return Ok(file);
        }
        let wanted_keys = file.source(&file.start).table()?;
        // Once its size and encoding have passed, it is read as it is, so that its line ends stay.
        Source::read(path, MAX_FILE_MIB)?;
        file.start = fs::read_to_string(path).map_err(|cause| file_error("read", path, &cause))?;
        // Any other key at its top would be a default for the new cases.
        let mut keys = file.source(&file.text_with(&["name = 'new'\n"])).table();
        if let Ok(keys) = &mut keys {
            keys.remove("case");
        }
        if keys.is_ok_and(|keys| keys == wanted_keys) {
            return Ok(file);
        }
        let message = format!("{} exists, and cannot take more cases", path.display());
        let header = header.to_string().trim_end().replace('\n', "` and `");
        let help = format!("give --out a new file, or one with only `{header}` and `[[case]]`s");
        Err(Error::new(message).help(help))
    }

    /// Adds those of the cases that it lacks, and returns how many. With none, it writes nothing.
    pub fn add(&self, cases: &[&str]) -> Result<usize, Error> {
        let old = self.source(&self.start);
        let mut cases = cases.to_vec();
        cases.retain(|case| !old.text.contains(case));
        if !cases.is_empty() {
            let text = self.text_with(&cases);
            check_readable_size("the file of cases", &text, MAX_FILE_MIB)?;
            save_text(&text, &self.path)?;
        }
        Ok(cases.len())
    }

    fn text_with(&self, cases: &[&str]) -> String {
        let line_end = if self.start.contains("\r\n") {
            "\r\n"
        } else {
            "\n"
        };
        let mut text = self.start.clone();
        for case in cases {
            text += &format!("\n[[case]]\n{case}").replace('\n', line_end);
        }
        text
    }

    fn source(&self, text: &str) -> Source {
        Source::new(&self.path.to_string_lossy(), text, Origin::Typed)
    }
}

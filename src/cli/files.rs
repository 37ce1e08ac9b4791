//! Finds, reads and writes the files that are named on the command line.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::rules::RulesFlags;
use crate::app::whole;
use crate::render::Canvas;
use crate::scenario::Scenario;
use crate::source::{Error, MAX_FILE_MIB, Source};

/// Lists a folder's files with these extensions, at any depth and sorted by name. Hidden entries,
/// `target` and `Cargo.toml` are skipped. A path that is not a folder is returned as it is.
pub(super) fn files_under(path: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>, Error> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let is_searched = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || name == "target" || name == "Cargo.toml")
    };
    let entries = WalkDir::new(path)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_searched);
    let mut files = Vec::new();
    for entry in entries {
        let file = entry
            .map_err(|cause| file_error("search", path, &cause))?
            .into_path();
        let extension = file.extension().unwrap_or_default();
        let has_wanted_extension = extensions
            .iter()
            .any(|wanted| extension.eq_ignore_ascii_case(wanted));
        if has_wanted_extension && file.is_file() {
            files.push(file.strip_prefix(".").unwrap_or(&file).to_owned());
        }
    }
    Ok(files)
}

/// Reads a scenario and applies the flags to it. If `case` names a case, only that one is kept.
pub(super) fn open_scenario(
    path: &Path,
    case: Option<&str>,
    flags: &RulesFlags,
) -> Result<Scenario, Error> {
    let source = Source::read(path, MAX_FILE_MIB)?;
    let scenario = Scenario::new(&source, flags.overrides())?;
    match case {
        Some(name) => scenario.select_case(name),
        None => Ok(scenario),
    }
}

pub(super) fn save_png(picture: &Canvas, path: &Path) -> Result<(), Error> {
    let mut png = Vec::new();
    let saved = picture
        .write_png(&mut png)
        .and_then(|()| whole::write(path, &png));
    saved.map_err(|cause| file_error("write", path, &cause))
}

pub(super) fn save_text(text: &str, path: &Path) -> Result<(), Error> {
    whole::write(path, text.as_bytes()).map_err(|cause| file_error("write", path, &cause))
}

/// The error for a file or a folder to which something could not be done.
pub(super) fn file_error(verb: &str, path: &Path, cause: &dyn Display) -> Error {
    Error::new(format!("cannot {verb} {}: {cause}", path.display()))
}

/// Whether writing to a path would replace something: it is a file, and not an empty one.
pub(super) fn has_contents(path: &Path) -> bool {
    path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0)
}

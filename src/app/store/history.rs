//! Every result that has counted in a contest, for the chart of progress.
//!
//! The records keep only the best ten. Each contest's history is a file of JSON lines, which is
//! only ever appended to.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use super::records::Record;
use crate::source::{Error, Source, check_version};

const VERSION: i64 = 1;

/// Adds a result to the file, which is made if there is none.
pub(super) fn append(path: &Path, record: &Record) -> Result<(), Error> {
    try_append(path, record)
        .map_err(|cause| Error::new(format!("cannot save {}: {cause}", path.display())))
}

fn try_append(path: &Path, record: &Record) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let mut file = File::options().create(true).append(true).open(path)?;
    let mut text = String::new();
    if file.metadata()?.len() == 0 {
        text = format!("{{\"version\":{VERSION}}}");
    }
    // The line break comes first, so that a line which a crash cut short spoils no other.
    text.push('\n');
    text.push_str(&serde_json::to_string(record)?);
    file.write_all(text.as_bytes())
}

/// The results in the file, the oldest first. A line that cannot be read is left out.
pub(super) fn load(path: &Path) -> Result<Vec<Record>, Error> {
    if !path.exists() {
        return Ok(Vec::new());
    }
    let file = Source::read_appended(path)?;
    let first_line = file.text.trim_start().lines().next().unwrap_or_default();
    let header: serde_json::Value = serde_json::from_str(first_line).unwrap_or_default();
    check_version(header["version"].as_i64().unwrap_or(VERSION), VERSION)
        .map_err(|fault| Error::from(fault).at(&file, 0..first_line.len()))?;
    let records = file.text.lines().map(serde_json::from_str);
    Ok(records.flatten().collect())
}

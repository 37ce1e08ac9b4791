//! What `tetris test` says about snapshots, and how it stores and removes them.

use std::fs;
use std::path::Path;

use super::report_diff::diff_lines;
use crate::cli::files::{file_error, save_text};
use crate::scenario::{Change, SnapshotFile};
use crate::source::Error;

/// What a run of `tetris test` does with snapshots.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    /// Compares with them, and leaves each changed one pending.
    Compare,
    /// Compares with them and writes nothing, since flags have changed the games.
    TryOut,
    /// Stores them.
    Update,
}

/// What became of one scenario's snapshot.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum SnapshotNote {
    /// It has none.
    None,
    Matches,
    OutOfDate,
    Stored,
    /// It was to be stored, but a case failed.
    NotStored,
}

impl SnapshotNote {
    /// How the scenario's line of output ends.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::None => "",
            Self::Matches => ", snapshot matches",
            Self::OutOfDate => ", snapshot differs",
            Self::Stored => ", snapshot stored",
            Self::NotStored => ", snapshot not stored",
        }
    }
}

/// The error for a case whose report is not as it is stored.
pub(super) fn change_error(
    case: &str,
    change: &Change,
    snapshot: &SnapshotFile,
    mode: Mode,
    with_diff: bool,
) -> Error {
    let path = snapshot.path.display();
    let Some(stored) = change.stored else {
        let help = "to add it, run `tetris test --update`";
        return Error::new(format!("{case}: this case is not in {path}")).help(help);
    };
    let error = Error::new(format!("{case}: the report differs from {path}"));
    if !with_diff {
        return error;
    }
    let help = if mode == Mode::TryOut {
        "`-` is stored, and `+` is with these flags"
    } else {
        "`-` is stored, and `+` is new; to accept it, run `tetris test --update`"
    };
    error.help(help).picture(diff_lines(stored, change.fresh))
}

/// Stores a report, in place of any that is pending.
pub(super) fn store(snapshot: &SnapshotFile, report: &str) -> Result<(), Error> {
    fs::create_dir_all(snapshot.folder())
        .map_err(|cause| file_error("make", snapshot.folder(), &cause))?;
    save_text(&snapshot.text(report), &snapshot.path)?;
    remove_pending(snapshot)
}

/// Leaves a report beside the stored one, for `cargo insta review`.
pub(super) fn leave_pending(snapshot: &SnapshotFile, report: &str) -> Result<(), Error> {
    save_text(&snapshot.text(report), &snapshot.pending_path())
}

pub(super) fn remove_pending(snapshot: &SnapshotFile) -> Result<(), Error> {
    remove_file(&snapshot.pending_path())
}

/// Removes a snapshot, and any report that is pending for it.
pub(super) fn remove(snapshot: &SnapshotFile) -> Result<(), Error> {
    remove_file(&snapshot.path)?;
    remove_pending(snapshot)
}

/// Removes a file, if it is there.
fn remove_file(path: &Path) -> Result<(), Error> {
    match fs::remove_file(path) {
        Err(cause) if path.exists() => Err(file_error("remove", path, &cause)),
        _ => Ok(()),
    }
}

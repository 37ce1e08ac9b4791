//! Changing a stored file so that neither a crash nor a second game can lose what is in it.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use super::whole;
use crate::source::{Error, Source, check_readable_size};

/// The file's text, or `None` if there is no such file yet.
pub(crate) fn read(path: &Path, max_mib: u64) -> Result<Option<Source>, Error> {
    path.exists()
        .then(|| Source::read(path, max_mib))
        .transpose()
}

/// Replaces a file with what `change` makes of it, whole or not at all. Other running games wait
/// their turn. If `change` cannot understand the file, it stays as it is.
pub(crate) fn update<T>(
    path: &Path,
    max_mib: u64,
    change: impl FnOnce(Option<Source>) -> Result<(String, T), Error>,
) -> Result<T, Error> {
    let failed = |cause: io::Error| Error::new(format!("cannot save {}: {cause}", path.display()));
    let _lock = lock(path).map_err(failed)?;
    let (text, result) = change(read(path, max_mib)?)?;
    check_readable_size(&path.display().to_string(), &text, max_mib)?;
    whole::write_private(path, &text).map_err(failed)?;
    Ok(result)
}

/// Locks the folder of `path` until the result is dropped. The lock is on a file of its own,
/// because the stored one is replaced.
fn lock(path: &Path) -> io::Result<File> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    // It is not truncated, since on Windows another game's lock forbids any change to it.
    let mut options = File::options();
    options.write(true).create(true).truncate(false);
    let file = options.open(path.with_file_name(".lock"))?;
    file.lock()?;
    Ok(file)
}

//! A temporary file, which gets its real name only once it is complete.
//!
//! A folder's drafts are `.tetris-0.tmp`, `.tetris-1.tmp` and so on, each locked by its writer. One
//! that is not locked was left by a program that was killed, and the next writer removes it, so
//! they do not pile up.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use same_file::Handle;

/// The waits between tries at a rename, in milliseconds: about half a second in all.
const RENAME_WAITS: [u64; 6] = [10, 20, 40, 80, 160, 200];
/// Windows' errors for a file that is in use: access denied, and a sharing or a lock violation.
const IN_USE_ERRORS: [i32; 3] = [5, 32, 33];

/// A file being written. If it is dropped before it is saved, it is removed.
pub(crate) struct Draft {
    pub(super) file: File,
    pub(super) path: PathBuf,
    is_renamed: bool,
}

impl Draft {
    /// Creates an empty draft in the folder of `target`.
    pub(super) fn beside(target: &Path) -> io::Result<Self> {
        for number in 0u64.. {
            let path = target.with_file_name(format!(".tetris-{number}.tmp"));
            remove_if_abandoned(&path);
            let file = match File::create_new(&path) {
                Err(cause) if cause.kind() == ErrorKind::AlreadyExists => continue,
                created => created?,
            };
            // Until it is locked, another writer may take it for abandoned. Where the file system
            // has no locks, none can.
            let is_taken = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
            if !is_taken && is_at(&file, &path) {
                return Ok(Self {
                    file,
                    path,
                    is_renamed: false,
                });
            }
        }
        Err(ErrorKind::AlreadyExists.into())
    }

    /// Creates a draft that holds `text`, in the folder of `target`.
    pub fn with_text(target: &Path, text: &str) -> io::Result<Self> {
        let mut draft = Self::beside(target)?;
        draft.file.write_all(text.as_bytes())?;
        Ok(draft)
    }

    /// Gives the draft its name, in place of any file that has it.
    pub(super) fn save(&mut self, target: &Path) -> io::Result<()> {
        if target.exists() {
            // Otherwise a power cut could lose both the old contents and the new.
            self.file.sync_all()?;
        }
        rename(&self.path, target)?;
        self.is_renamed = true;
        // On Windows a lock keeps readers out too.
        self.file.unlock().ok();
        Ok(())
    }

    /// Gives the draft its name, or fails with [`ErrorKind::AlreadyExists`] if that is taken.
    pub fn save_new(&mut self, target: &Path) -> io::Result<()> {
        // A link never replaces a file, but not every file system has links.
        if fs::hard_link(&self.path, target).is_ok() {
            return Ok(());
        }
        check_unused(target)?;
        self.save(target)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        if !self.is_renamed {
            fs::remove_file(&self.path).ok();
        }
    }
}

/// Renames a file or a folder. Windows refuses while a virus scanner or an indexer has it open, which
/// they do just after it is written, so there it is tried again.
pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let waits: &[u64] = if cfg!(windows) { &RENAME_WAITS } else { &[] };
    retry_while_in_use(waits, || fs::rename(from, to))
}

fn retry_while_in_use(
    waits: &[u64],
    mut attempt: impl FnMut() -> io::Result<()>,
) -> io::Result<()> {
    let is_in_use = |cause: &io::Error| {
        cause
            .raw_os_error()
            .is_some_and(|code| IN_USE_ERRORS.contains(&code))
    };
    for &wait in waits {
        match attempt() {
            Err(cause) if is_in_use(&cause) => thread::sleep(Duration::from_millis(wait)),
            outcome => return outcome,
        }
    }
    attempt()
}

/// Fails with [`ErrorKind::AlreadyExists`] if anything has this path, even a broken link.
pub(super) fn check_unused(path: &Path) -> io::Result<()> {
    match path.symlink_metadata() {
        Ok(_) => Err(ErrorKind::AlreadyExists.into()),
        Err(_) => Ok(()),
    }
}

fn remove_if_abandoned(path: &Path) {
    if path.is_file()
        && let Ok(file) = File::options().write(true).open(path)
        && file.try_lock().is_ok()
        && is_at(&file, path)
    {
        fs::remove_file(path).ok();
    }
}

/// Whether an open file still has this path, and has not been renamed or removed meanwhile.
fn is_at(file: &File, path: &Path) -> bool {
    let opened = file.try_clone().and_then(Handle::from_file);
    match (opened, Handle::from_path(path)) {
        (Ok(opened), Ok(named)) => opened == named,
        // If the system cannot tell files apart, the name has to do.
        _ => path.exists(),
    }
}

#[test]
fn only_a_file_in_use_is_tried_again_and_not_for_ever() {
    let outcome_after = |errors: &[i32]| {
        let mut errors = errors
            .iter()
            .map(|&code| io::Error::from_raw_os_error(code));
        let outcome = retry_while_in_use(&[0, 0], || errors.next().map_or(Ok(()), Err));
        outcome.map_err(|cause| cause.raw_os_error())
    };
    assert_eq!(outcome_after(&[32, 5]), Ok(()));
    assert_eq!(outcome_after(&[32, 32, 33]), Err(Some(33)));
    assert_eq!(outcome_after(&[2]), Err(Some(2)));
}

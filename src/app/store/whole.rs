//! Writes a file or a folder whole or not at all, even if the disk fills or the program is killed.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::draft::{Draft, check_unused, rename};

/// How many symbolic links in a row are followed. It is Linux's own limit.
const MAX_LINKS: usize = 40;

/// Writes `bytes` as [`write_with`] does.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_with(path, &mut |out| out.write_all(bytes))
}

/// Creates or replaces a file with what `fill` writes. If that fails, the old file stays.
///
/// As with [`File::create`], a symbolic link is followed, an old file keeps its permissions, and a
/// read-only one is refused. What cannot be replaced, such as a pipe, is written in place.
pub(crate) fn write_with(
    path: &Path,
    fill: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut fill_file = |file: &File| {
        let mut out = BufWriter::new(file);
        fill(&mut out)?;
        out.flush()
    };
    let Some(target) = replaceable_file(path) else {
        return fill_file(&File::create(path)?);
    };
    if target.exists() {
        // Renaming would take no notice that the file is read-only.
        File::options().write(true).open(&target)?;
    }
    let mut draft = match Draft::beside(&target) {
        // A file can be writable in a folder that is not.
        Err(cause) if cause.kind() == ErrorKind::PermissionDenied => {
            return fill_file(&File::create(path)?);
        }
        draft => draft?,
    };
    copy_permissions(&target, &draft);
    fill_file(&draft.file)?;
    draft.save(&target)
}

/// Creates or replaces one of the player's own files. Nobody else can read a new one.
pub(super) fn write_private(path: &Path, text: &str) -> io::Result<()> {
    let Some(target) = replaceable_file(path) else {
        return fs::write(path, text);
    };
    let mut draft = Draft::beside(&target)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let owner_only = fs::Permissions::from_mode(0o600);
        draft.file.set_permissions(owner_only).ok();
    }
    copy_permissions(&target, &draft);
    draft.file.write_all(text.as_bytes())?;
    draft.save(&target)
}

/// Creates a folder with these files, by path and text. Fails if it exists, even if it is empty.
///
/// `finish` can add more. It is given the path that the folder has until it is whole.
pub(crate) fn create_folder(
    folder: &Path,
    files: &[(String, String)],
    finish: &dyn Fn(&Path) -> io::Result<()>,
) -> io::Result<()> {
    check_unused(folder)?;
    fs::create_dir_all(folder.parent().unwrap_or(Path::new("")))?;
    // A folder cannot be locked everywhere, so a draft reserves a name for it.
    let reservation = Draft::beside(folder)?;
    let unfinished = reservation.path.with_extension("folder.tmp");
    fs::remove_dir_all(&unfinished).ok();
    let created = fill_folder(&unfinished, files)
        .and_then(|()| finish(&unfinished))
        .and_then(|()| rename(&unfinished, folder));
    if created.is_err() {
        fs::remove_dir_all(&unfinished).ok();
    }
    created
}

fn fill_folder(folder: &Path, files: &[(String, String)]) -> io::Result<()> {
    fs::create_dir(folder)?;
    for (name, text) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, text)?;
    }
    Ok(())
}

/// Where a path leads through any symbolic links, if a regular file is there or nothing is.
fn replaceable_file(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        // These stand for a file that is already open, as `/dev/stdout` does. Whoever opened it
        // would not see a replacement.
        if path.starts_with("/proc") || path.starts_with("/dev/fd") {
            return None;
        }
        match path.read_link() {
            Ok(link) => path = path.parent()?.join(link),
            Err(_) => {
                let is_replaceable = path.is_file() || !path.exists();
                return is_replaceable.then_some(path);
            }
        }
    }
    None
}

/// Gives a draft the permissions of the file that it will replace, if there is one. Some file
/// systems have none to give, which is no failure.
fn copy_permissions(old: &Path, draft: &Draft) {
    if let Ok(metadata) = old.metadata() {
        draft.file.set_permissions(metadata.permissions()).ok();
    }
}

//! Finds rulesets, parts, modes and scripts by name.
//!
//! A name is looked for beside the file that names it, then in the user's own folder, then among
//! the built-ins.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::{
    Error, Fault, MAX_RULES_MIB, Origin, Source, TomlPath, did_you_mean, file_stems,
    find_with_extension,
};

static RULESETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/rulesets");
static SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scripts");

/// The user's own folder: `TETRIS_HOME`, or `tetris` in the platform's config folder.
fn user_folder() -> Option<PathBuf> {
    std::env::var_os("TETRIS_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(dirs::config_dir()?.join("tetris")))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileKind {
    Ruleset,
    Part,
    Mode,
    Script,
}

impl FileKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ruleset => "ruleset",
            Self::Part => "part",
            Self::Mode => "mode",
            Self::Script => "script",
        }
    }

    fn extension(self) -> &'static str {
        if self == Self::Script { "rhai" } else { "toml" }
    }

    /// The folders to look in, starting with the kind's main one. The user's folder is laid out
    /// like the built-ins.
    fn folders(self) -> &'static [&'static str] {
        match self {
            Self::Ruleset => &["rulesets/", "rulesets/parts/", "rulesets/modes/", ""],
            Self::Part => &["rulesets/parts/", "rulesets/", "rulesets/modes/", ""],
            Self::Mode => &["rulesets/modes/", "rulesets/", "rulesets/parts/", ""],
            Self::Script => &["scripts/", ""],
        }
    }

    /// The folder that files of this kind belong in.
    fn main_folder(self) -> &'static str {
        self.folders()[0]
    }
}

/// A reference to a file by name or path.
#[derive(Clone, Debug)]
pub(crate) struct FileRef {
    pub name: String,
    /// Where the name was written. `None` if it was typed, and so starts from the working
    /// directory.
    pub place: Option<TomlPath>,
}

impl FileRef {
    /// A name from the command line or from a program, not from a file.
    pub fn typed(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            place: None,
        }
    }

    /// A name that finds this very file, whatever else goes by its name.
    pub fn to(file: &Source) -> Self {
        match file.path() {
            Some(path) => Self::typed(path.to_string_lossy()),
            None => Self {
                name: file.name.to_string(),
                place: Some(Source::new("", "", Origin::BuiltIn).into()),
            },
        }
    }

    /// Turns a fault into an error that points at where the name was written.
    pub fn locate(&self, fault: Fault) -> Error {
        match &self.place {
            Some(place) => place.locate(fault),
            None => fault.into(),
        }
    }
}

/// The files that can be found by name: the built-ins, and those in the user's folder.
#[derive(Clone, Debug, Default)]
pub(crate) struct Library {
    /// The user's own folder. Scenarios have none, so that they mean the same on every machine.
    pub user: Option<PathBuf>,
    /// Whether nothing is looked for on disk, not even in the working directory.
    is_built_in_only: bool,
}

impl Library {
    pub fn with_user_folder() -> Self {
        Self {
            user: user_folder(),
            is_built_in_only: false,
        }
    }

    /// With this as the user's own folder.
    #[cfg(test)]
    pub fn with_folder(user: impl Into<PathBuf>) -> Self {
        Self {
            user: Some(user.into()),
            is_built_in_only: false,
        }
    }

    pub fn built_in_only() -> Self {
        Self {
            user: None,
            is_built_in_only: true,
        }
    }

    /// Finds and reads a file, whose name may leave out its extension. The file that holds the
    /// reference is skipped, so a file can extend another of the same name.
    pub fn find(&self, kind: FileKind, file_ref: &FileRef) -> Result<Source, Error> {
        let referrer = file_ref.place.as_ref().map(|place| &place.source);
        let is_referrer = |found: &Source| referrer.is_some_and(|file| file.is_same_file(found));
        let name = file_ref.name.trim().replace('\\', "/");
        let disk_folders = match referrer.map_or(&Origin::Typed, |file| &file.origin) {
            Origin::Sealed => {
                return Err(file_ref.locate(Fault::new("stored rules cannot name other files")));
            }
            Origin::BuiltIn => Vec::new(),
            _ if self.is_built_in_only => Vec::new(),
            Origin::Typed => self.disk_folders(kind, Path::new("")),
            Origin::Disk(path) => self.disk_folders(kind, path.parent().unwrap_or(Path::new(""))),
        };
        for folder in &disk_folders {
            let with_extension = find_with_extension(folder, &name, kind.extension());
            let as_written = Some(folder.join(&name)).filter(|path| path.is_file());
            for path in [with_extension, as_written].into_iter().flatten() {
                let found = Source::read(&path, MAX_RULES_MIB)?;
                if !is_referrer(&found) {
                    return Ok(found);
                }
            }
        }
        let file_names = [format!("{name}.{}", kind.extension()), name];
        for folder in kind.folders() {
            for file_name in &file_names {
                if let Some(found) = read_built_in(&format!("{folder}{file_name}"))
                    && !is_referrer(&found)
                {
                    return Ok(found);
                }
            }
        }
        Err(file_ref.locate(self.not_found(kind, &file_ref.name)))
    }

    /// The fault for a name that matches no file, with a suggestion.
    fn not_found(&self, kind: FileKind, name: &str) -> Fault {
        let stem = name
            .trim_end_matches(kind.extension())
            .trim_end_matches('.');
        let stem = match kind {
            FileKind::Part => stem.trim_start_matches("parts/"),
            _ => stem,
        };
        let help = did_you_mean(stem, self.list(kind));
        let built_in = if self.is_built_in_only {
            "built-in "
        } else {
            ""
        };
        Fault::new(format!(
            "cannot find the {built_in}{} `{name}`",
            kind.name()
        ))
        .help(help)
    }

    /// Reads the file for a name from [`Self::list`], ignoring the working directory.
    pub fn find_listed(&self, kind: FileKind, name: &str) -> Result<Source, Error> {
        let folder = kind.main_folder();
        if let Some(user) = &self.user
            && let Some(path) = find_with_extension(&user.join(folder), name, kind.extension())
        {
            return Source::read(&path, MAX_RULES_MIB);
        }
        read_built_in(&format!("{folder}{name}.{}", kind.extension()))
            .ok_or_else(|| Error::new(format!("cannot find the {} `{name}`", kind.name())))
    }

    /// The folders on disk to look in: `first`, then those in the user's folder.
    fn disk_folders(&self, kind: FileKind, first: &Path) -> Vec<PathBuf> {
        let mut folders = vec![first.to_owned()];
        if let Some(user) = &self.user {
            folders.extend(kind.folders().iter().map(|folder| user.join(folder)));
        }
        folders
    }

    /// The names of all built-in and user's files of a kind, sorted, without extensions.
    pub fn list(&self, kind: FileKind) -> Vec<String> {
        let built_in_folder = match kind {
            FileKind::Ruleset => Some(&RULESETS),
            FileKind::Part => RULESETS.get_dir("parts"),
            FileKind::Mode => RULESETS.get_dir("modes"),
            FileKind::Script => Some(&SCRIPTS),
        };
        let mut names: Vec<String> = built_in_folder
            .into_iter()
            .flat_map(Dir::files)
            .filter_map(|file| Some(file.path().file_stem()?.to_str()?.to_owned()))
            .collect();
        if let Some(user) = &self.user {
            names.extend(file_stems(&user.join(kind.main_folder()), kind.extension()));
        }
        names.sort();
        names.dedup();
        names
    }
}

/// The embedded file at a path such as `rulesets/guideline.toml`, in any letter case.
fn read_built_in(path: &str) -> Option<Source> {
    let path = path.to_lowercase();
    let file = match path.split_once('/')? {
        ("rulesets", rest) => RULESETS.get_file(rest)?,
        ("scripts", rest) => SCRIPTS.get_file(rest)?,
        _ => return None,
    };
    Some(Source::new(&path, file.contents_utf8()?, Origin::BuiltIn))
}

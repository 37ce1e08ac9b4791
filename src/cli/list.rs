//! `tetris list`: lists the rulesets, modes and parts.

use std::io::{self, Write};

use clap::Args;
use serde::Serialize;

use super::Failure;
use crate::ruleset::{Part, Title};
use crate::source::{Error, FileKind, Library, printable};

/// The `kind` of a part that is a rotation system.
const ROTATION: &str = "rotation";
/// Each `kind`, in order, with its heading.
const HEADINGS: [(&str, &str); 4] = [
    ("ruleset", "rulesets (--ruleset)"),
    ("mode", "modes (--mode)"),
    (ROTATION, "rotation systems (--with)"),
    ("part", "other parts (--with)"),
];

/// List the rulesets, modes and parts: the built-in ones and your own
#[derive(Args)]
pub(super) struct ListCommand {
    /// Print one JSON line for each ruleset and mode, or with --parts for each part
    #[arg(long)]
    json: bool,
    /// List only the rotation systems and other parts
    #[arg(long)]
    parts: bool,
}

/// One file. This is a line of `--json`.
#[derive(Serialize)]
struct Entry {
    kind: &'static str,
    id: String,
    name: String,
    about: String,
    /// Why it cannot be read.
    error: Option<String>,
}

impl Entry {
    fn read(library: &Library, file_kind: FileKind, id: String) -> Self {
        let mut entry = Self {
            kind: file_kind.name(),
            name: printable(&id),
            id,
            about: String::new(),
            error: None,
        };
        if let Err(error) = entry.read_file(library, file_kind) {
            entry.error = Some(error.message().to_owned());
        }
        entry
    }

    /// Fills in what only the file can tell.
    fn read_file(&mut self, library: &Library, file_kind: FileKind) -> Result<(), Error> {
        let title = if file_kind == FileKind::Part {
            let part = Part::read_listed(&self.id, library)?;
            if part.is_rotation_system() {
                self.kind = ROTATION;
            }
            part.title
        } else {
            Title::of(&library.find_listed(file_kind, &self.id)?)?
        };
        self.name = title.name;
        self.about = title.about;
        Ok(())
    }

    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let about = match &self.error {
            Some(error) => format!("broken: {}", printable(error)),
            None => self.about.clone(),
        };
        writeln!(out, "  {:<13} {about}", printable(&self.id))
    }
}

impl ListCommand {
    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        let library = Library::with_user_folder();
        let mut entries = Vec::new();
        for &file_kind in self.file_kinds() {
            for id in library.list(file_kind) {
                entries.push(Entry::read(&library, file_kind, id));
            }
        }
        for (kind, heading) in HEADINGS {
            let of_kind = entries.iter().filter(|entry| entry.kind == kind);
            for (index, entry) in of_kind.enumerate() {
                if self.json {
                    writeln!(out, "{}", serde_json::json!(entry))?;
                    continue;
                }
                if index == 0 {
                    writeln!(out, "{heading}")?;
                }
                entry.write_text(out)?;
            }
        }
        Ok(())
    }

    /// What to list. Programs take each line of `--json` for something to play, so it has parts
    /// only when they are asked for.
    fn file_kinds(&self) -> &'static [FileKind] {
        if self.parts {
            &[FileKind::Part]
        } else if self.json {
            &[FileKind::Ruleset, FileKind::Mode]
        } else {
            &[FileKind::Ruleset, FileKind::Mode, FileKind::Part]
        }
    }
}

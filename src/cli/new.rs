//! `tetris new`: writes a folder with the files of a new game.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::schema::SchemaKind;
use super::{Failure, pasting};
use crate::app::whole;
use crate::scenario::{Scenario, SnapshotFile};
use crate::source::{Error, printable};

/// Start a game of your own: a folder with a ruleset, a script, a scenario and its snapshot
#[derive(Args)]
#[command(after_help = "Example:\n  tetris new my-game")]
pub(super) struct NewCommand {
    /// The folder to make. The files in it are named after it
    name: PathBuf,
}

impl NewCommand {
    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        let folder = &self.name;
        let name = self.game_name()?;
        let add_snapshot =
            |folder: &Path| store_snapshot(&folder.join(format!("{name}.test.toml")));
        whole::create_folder(folder, &starter_files(name), &add_snapshot).map_err(|cause| {
            match cause.kind() {
                ErrorKind::AlreadyExists => {
                    Error::new(format!("{} already exists", folder.display()))
                        .help("choose another name; nothing has been changed")
                }
                _ => Error::new(format!("cannot make {}: {cause}", folder.display())),
            }
        })?;
        Ok(write_next_steps(folder, name, out)?)
    }

    /// The game's name, which is the last part of the folder's path.
    ///
    /// The files name each other, so it must be a name that can be written in them and found again.
    fn game_name(&self) -> Result<&str, Error> {
        match self.name.file_name().and_then(|name| name.to_str()) {
            Some(name) if cfg!(windows) && is_barred_by_windows(name) => {
                let message = format!("Windows does not let a file be called `{name}`");
                Err(Error::new(message).help("use a name such as my-game"))
            }
            Some(name) if is_plain_name(name) => Ok(name),
            _ => {
                let message = format!("`{}` cannot name a game", self.name.display());
                Err(Error::new(message).help("use a name such as my-game"))
            }
        }
    }
}

fn is_plain_name(name: &str) -> bool {
    name == name.trim() && name == printable(name) && !name.contains('\\') && !name.starts_with('.')
}

/// Whether a name is a device's, with or without an extension, or has a character that no file's can.
fn is_barred_by_windows(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).to_ascii_lowercase();
    let is_device = matches!(
        stem.as_bytes(),
        b"con"
            | b"prn"
            | b"aux"
            | b"nul"
            | [b'c', b'o', b'm', b'1'..=b'9']
            | [b'l', b'p', b't', b'1'..=b'9']
    );
    is_device || name.ends_with('.') || name.contains(['<', '>', ':', '"', '|', '?', '*'])
}

/// The path and the text of each file of a new game.
fn starter_files(name: &str) -> [(String, String); 5] {
    let quote = |text: &str| serde_json::Value::from(text).to_string();
    let ruleset_file = format!("{name}.toml");
    let script_file = format!("{name}.rhai");
    // Split first, so that a name that looks like a placeholder stays as it is.
    let ruleset_parts: Vec<_> = include_str!("new/ruleset.toml")
        .split("{name}")
        .map(|part| part.replace("{script}", &quote(&script_file)))
        .collect();
    let scenario = include_str!("new/scenario.toml").replace("{ruleset}", &quote(&ruleset_file));
    [
        (format!("{name}.test.toml"), scenario),
        (ruleset_file, ruleset_parts.join(&quote(name))),
        (script_file, include_str!("new/script.rhai").into()),
        (
            "editor/ruleset.schema.json".into(),
            SchemaKind::Ruleset.text(),
        ),
        ("editor/tetris.d.rhai".into(), SchemaKind::Script.text()),
    ]
}

/// Plays a scenario, and stores its report as its snapshot.
fn store_snapshot(scenario: &Path) -> io::Result<()> {
    let report = Scenario::load(scenario)
        .and_then(|scenario| scenario.report_to_store())
        .map_err(|error| io::Error::other(error.message()))?;
    let snapshot = SnapshotFile::beside(scenario);
    fs::create_dir(snapshot.folder())?;
    fs::write(&snapshot.path, snapshot.text(&report))
}

/// Says what was made, and suggests commands to try on it.
fn write_next_steps(folder: &Path, name: &str, out: &mut impl Write) -> io::Result<()> {
    let shell_quote = |path: &Path| pasting::quote(&path.to_string_lossy());
    let ruleset = shell_quote(&folder.join(format!("{name}.toml")));
    let scenario = shell_quote(&folder.join(format!("{name}.test.toml")));
    let pinned = shell_quote(&folder.join("pinned.toml"));
    let folder = shell_quote(folder);
    writeln!(
        out,
        "Made {folder}, with a ruleset, a script, a scenario and its snapshot. Next:\n"
    )?;
    let suggestions = [
        (
            "play it, and edit as you play",
            format!("--ruleset {ruleset}"),
        ),
        ("look for mistakes", format!("check {folder}")),
        (
            "write a test for each rule of yours that has none",
            format!("pin {ruleset} {folder} --base guideline --out {pinned}"),
        ),
        ("run its tests", format!("test {folder}")),
        (
            "accept a change that you meant",
            format!("test {folder} --update"),
        ),
        (
            "see why a case comes out so",
            format!("run {scenario} --explain"),
        ),
    ];
    for (purpose, command) in suggestions {
        writeln!(out, "  # {purpose}\n  tetris {command}")?;
    }
    Ok(())
}

#[test]
fn windows_refuses_its_devices_and_its_punctuation() {
    for name in ["con", "Nul", "COM1.old", "lpt9", "a:b", "what?", "end."] {
        assert!(is_barred_by_windows(name), "{name}");
    }
    for name in ["console", "com", "com10", "my.con", "规则"] {
        assert!(!is_barred_by_windows(name), "{name}");
    }
}

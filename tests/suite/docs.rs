//! The manual's examples run, and its links lead somewhere.
//!
//! A fence whose opening line has `file=NAME` is written to the page's temporary folder, and one
//! with `edit=NAME` puts its `+` line in place of its `-` line in that file. In a `console` fence,
//! each `$ tetris` line is run there: it must exit with 0, or with N after `# exit N`, and print
//! each line that is shown under it.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{TempFolder, list_folder, project_root, read_project_file};

/// What opens or closes a fence. Splitting a page at it gives prose and fences in turn.
const FENCE_MARKER: &str = "\n```";

/// The path and the text of each page of the manual, and of the README.
fn pages() -> Vec<(PathBuf, String)> {
    let mut paths = list_folder(&project_root().join("docs"));
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "md"));
    paths.push(project_root().join("README.md"));
    paths
        .into_iter()
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect()
}

/// Each fence's opening line and its body.
fn fences(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split(FENCE_MARKER)
        .skip(1)
        .step_by(2)
        .map(|fence| fence.split_once('\n').unwrap_or((fence, "")))
}

/// Runs an example, which is a command and the output shown under it. An error says how the real
/// result differs.
fn check_example(folder: &TempFolder, example: &str) -> Result<(), String> {
    let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
    let expected_status = command
        .split_once("# exit ")
        .map_or(0, |(_, status)| status.trim().parse().unwrap());
    let words = shlex::split(command).unwrap();
    if words[0] != "tetris" {
        return Err(format!(
            "`{command}` cannot be run; put it in an `sh` fence"
        ));
    }
    let arguments: Vec<_> = words[1..].iter().map(String::as_str).collect();
    let output = folder.run(&arguments);
    let printed = format!("{}{}", output.stdout, output.stderr);
    if output.status != expected_status {
        return Err(format!(
            "`{command}` exited with {}:\n{printed}",
            output.status
        ));
    }
    for line in shown.lines().map(str::trim) {
        if line != "..." && !printed.contains(line) {
            return Err(format!("`{command}` did not print `{line}`:\n{printed}"));
        }
    }
    Ok(())
}

/// Replaces a line of a file, as a `-` line and the `+` line after it say.
fn edit(folder: &TempFolder, name: &str, lines: &str) {
    let (old, new) = lines.trim_start_matches("- ").split_once("\n+ ").unwrap();
    let text = folder.read(name);
    assert!(text.contains(old), "{name} does not have `{old}`");
    folder.write(name, text.replacen(old, new, 1));
}

#[test]
fn examples_run_as_shown() {
    let mut failures = Vec::new();
    let mut examples_run = 0;
    for (path, page) in pages() {
        let folder = TempFolder::empty();
        for (opening, body) in fences(&page) {
            if let Some((_, name)) = opening.split_once("file=") {
                folder.write(name.trim(), format!("{body}\n"));
            } else if let Some((_, name)) = opening.split_once("edit=") {
                edit(&folder, name.trim(), body);
            } else if opening == "console" {
                for example in format!("\n{body}").split("\n$ ").skip(1) {
                    examples_run += 1;
                    if let Err(reason) = check_example(&folder, example) {
                        failures.push(format!("{}: {reason}", path.display()));
                    }
                }
            }
        }
    }
    assert!(examples_run > 0);
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// Whether a page has the heading that an anchor such as `pieces-and-kicks` stands for.
fn has_heading(page: &Path, anchor: &str) -> bool {
    let text = fs::read_to_string(page).unwrap();
    let headings = text.lines().filter_map(|line| line.strip_prefix('#'));
    let to_anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase();
        let kept = words.replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), "");
        kept.replace(' ', "-")
    };
    headings.map(to_anchor).any(|other| other == anchor)
}

#[test]
fn links_lead_to_files_and_the_readme_lists_every_page() {
    let readme = read_project_file("README.md");
    for (path, page) in pages() {
        let prose: String = page.split(FENCE_MARKER).step_by(2).collect();
        let without_code: String = prose.split('`').step_by(2).collect();
        for rest in without_code.split("](").skip(1) {
            let link = rest.split(')').next().unwrap();
            if link.starts_with("http") {
                continue;
            }
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                path.clone()
            } else {
                path.with_file_name(file)
            };
            let is_found = target.exists() && (anchor.is_empty() || has_heading(&target, anchor));
            assert!(is_found, "{}: {link}", path.display());
        }
        let name = path.file_name().unwrap().to_str().unwrap();
        assert!(
            name == "README.md" || readme.contains(&format!("(docs/{name})")),
            "the README does not list {name}"
        );
    }
}

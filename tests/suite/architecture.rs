//! The source keeps to the layers of `docs/architecture.md`.

use crate::support::rust_files;

/// The folders of `src/`. Each imports only from those before it.
const LAYERS: [&str; 16] = [
    "source", "language", "ruleset", "engine", "search", "script", "game", "figures", "versus",
    "render", "scenario", "bot", "net", "compare", "app", "cli",
];

/// A Rust file in one of the layers.
struct SourceFile {
    path: String,
    /// An index into `LAYERS`.
    layer: usize,
    /// The text without comment lines or unit tests.
    code: String,
}

fn source_files() -> Vec<SourceFile> {
    let mut files = Vec::new();
    for (path, text) in rust_files("src/") {
        if path.ends_with("/tests.rs") || path.contains("/tests/") {
            continue;
        }
        // A file directly in `src/` belongs to no layer.
        let Some((folder, _)) = path.strip_prefix("src/").unwrap().split_once('/') else {
            continue;
        };
        let layer = LAYERS
            .iter()
            .position(|&layer| layer == folder)
            .unwrap_or_else(|| panic!("{path} is in no layer"));
        let code = strip_comments_and_tests(&text);
        files.push(SourceFile { path, layer, code });
    }
    files
}

fn strip_comments_and_tests(text: &str) -> String {
    let before_tests = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let lines: Vec<_> = before_tests
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"))
        .collect();
    lines.join("\n")
}

#[test]
fn a_folder_imports_only_from_those_above_it() {
    let files = source_files();
    assert!(files.len() > 100);
    for SourceFile { path, layer, code } in files {
        for import in code.split("crate::").skip(1) {
            let folder = import.split(|c: char| !c.is_alphanumeric()).next().unwrap();
            assert!(
                LAYERS[..=layer].contains(&folder),
                "{path} uses crate::{folder}"
            );
        }
    }
}

#[test]
fn libraries_and_the_clock_stay_in_their_folders() {
    // Each word, and the only paths under which it may appear.
    let restrictions: [(&str, &[&str]); 12] = [
        ("minifb", &["src/app/window/backend.rs"]),
        ("x11rb", &["src/app/window/system/"]),
        ("maudio", &["src/app/"]),
        ("gilrs", &["src/app/"]),
        ("rhai::", &["src/script/"]),
        ("clap", &["src/cli/"]),
        // The logic of network play knows addresses, and no more.
        ("std::net", &["src/net/"]),
        ("Tcp", &["src/net/sockets.rs"]),
        ("Udp", &[]),
        ("ToSocketAddrs", &["src/net/address.rs"]),
        ("if_addrs", &["src/net/address.rs"]),
        // Outside the window, the clock only ends what has run too long, or stands in for the
        // window in network play.
        (
            "Instant",
            &[
                "src/app/",
                "src/script/resource_limits.rs",
                "src/bot/",
                "src/cli/network/headless.rs",
            ],
        ),
    ];
    for SourceFile { path, code, .. } in source_files() {
        for (word, allowed_paths) in restrictions {
            let is_allowed = allowed_paths.iter().any(|prefix| path.starts_with(prefix));
            assert!(is_allowed || !code.contains(word), "{path} uses {word}");
        }
    }
}

#[test]
fn the_engine_has_no_floats_no_io_and_no_names_of_games() {
    let forbidden = [
        "f32",
        "f64",
        "std::fs",
        "std::io",
        "std::env",
        "guideline",
        "srs",
        "\"T\"",
        "\"I\"",
    ];
    for SourceFile { path, code, .. } in source_files() {
        if !path.starts_with("src/engine/") {
            continue;
        }
        for word in forbidden {
            assert!(!code.contains(word), "{path} has {word}");
        }
    }
}

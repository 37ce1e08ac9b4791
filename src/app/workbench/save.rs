//! Saves a game as a scenario, so that it can be run as a test.

use std::path::Path;
use std::{fs, io};

use crate::app::store::Draft;
use crate::game::Game;
use crate::language::tr;
use crate::ruleset::Recipe;
use crate::scenario::Capture;
use crate::source::Error;

/// Saves the game so far as a new scenario in the working directory, and returns the file's name.
pub(crate) fn save_scenario(game: &mut Game, recipe: &Recipe) -> Result<String, Error> {
    let (scenario_name, rules_name) = unused_file_names();
    let capture = Capture::of(game, recipe, &rules_name)?;
    write_capture(&capture, scenario_name.as_ref(), rules_name.as_ref()).map_err(|cause| {
        let cause = cause.to_string();
        Error::new(tr!(
            "practice-cannot-write",
            file = scenario_name,
            cause = cause
        ))
    })?;
    Ok(scenario_name)
}

/// Names for a scenario and for its rules, with the lowest number at which neither is taken.
fn unused_file_names() -> (String, String) {
    let is_unused = |name: &str| Path::new(name).symlink_metadata().is_err();
    let mut number = 1u64;
    loop {
        let scenario_name = format!("play-{number}.test.toml");
        let rules_name = format!("play-{number}.rules.toml");
        if is_unused(&scenario_name) && is_unused(&rules_name) {
            return (scenario_name, rules_name);
        }
        number += 1;
    }
}

/// Writes the scenario, and the rules if they need a file of their own: both or neither.
fn write_capture(capture: &Capture, scenario_path: &Path, rules_path: &Path) -> io::Result<()> {
    let mut scenario = Draft::with_text(scenario_path, &capture.scenario)?;
    let Some(rules) = &capture.rules else {
        return scenario.save_new(scenario_path);
    };
    Draft::with_text(rules_path, rules)?.save_new(rules_path)?;
    let saved = scenario.save_new(scenario_path);
    if saved.is_err() {
        fs::remove_file(rules_path).ok();
    }
    saved
}

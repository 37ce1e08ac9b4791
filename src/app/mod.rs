//! The window: screens, keys, sound, settings and records.

mod animation;
mod clipboard;
mod deadline;
mod figures;
#[cfg(feature = "gamepad")]
mod gamepad;
mod goal;
mod headline;
mod lag;
pub(crate) mod lobby;
mod menu;
#[cfg(test)]
mod pictures;
mod play;
mod practice;
mod presentation;
mod records;
mod replays;
mod results;
mod screen;
mod settings;
mod shell;
mod signal;
mod sound;
mod store;
mod system_font;
#[cfg(test)]
mod test_window;
mod ui;
mod versus;
mod window;
mod wording;
mod workbench;

pub(crate) use play::{Launch, Play};
pub(crate) use practice::Practice;
pub(crate) use replays::{Recording, Show, Viewer};
pub(crate) use screen::{Context, Screen};
pub(crate) use store::whole;
pub(crate) use versus::{Lineup, MatchScreen};
pub(crate) use window::prepare_for_window;

use crate::source::Error;

/// Opens the window at the `first` screen, or else at the menu, and returns when it has closed.
pub(crate) fn run(mut context: Context, first: Option<Box<dyn Screen>>) -> Result<Context, Error> {
    context.speaker = sound::Speaker::open();
    context.slice = deadline::TimeSlice::WINDOW;
    let mut shell = shell::Shell::new(context, first);
    shell.use_system_font();
    let result = window::run(&mut shell);
    shell.quit();
    clipboard::close();
    result?;
    Ok(shell.context)
}

//! What the game keeps in the user's folder: settings, records and replays.

mod bindings;
mod controls;
mod disk;
mod settings;

pub(crate) use bindings::{Action, Bindings};
pub(crate) use controls::{Control, Pad};
pub(crate) use settings::Settings;

//! The window: screens, keys, sound, settings and records.

mod sound;
mod store;
mod workbench;

//! The Rhai host: compiles a ruleset's scripts and plays the engine's hooks through them.

mod api;
mod budget;
mod compile;
mod definitions;
mod failure;
mod host;
mod hud;
mod lint;
mod plain;
mod sandbox;
mod slot;

pub(crate) use api::reference;
pub(crate) use compile::Scripts;
pub(crate) use definitions::definitions;
pub(crate) use host::{Host, Memory};
pub use hud::{Hud, Meter};

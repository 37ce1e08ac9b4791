//! The Rhai host: compiles a ruleset's scripts and plays the engine's hooks through them.

mod api;
mod budget;
mod compile;
mod failure;
mod host;
mod hud;
mod plain;
mod sandbox;
mod slot;

pub(crate) use api::reference;
pub(crate) use compile::Scripts;
pub(crate) use host::{Host, Memory};
pub use hud::{Hud, Meter};

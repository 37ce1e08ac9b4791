//! The Rhai host: compiles a ruleset's scripts and plays the engine's hooks through them.

mod api;
mod backstop;
mod budget;
mod checkpoint;
mod compile;
mod definitions;
mod failure;
mod hooks;
mod host;
mod hud;
mod lint;
mod plain;
mod print;
mod sandbox;
mod slips;
mod slot;
mod tamed;

pub(crate) use compile::Scripts;
pub(crate) use definitions::definitions;
pub(crate) use host::{Host, Memory};
pub use hud::{Hud, Meter};

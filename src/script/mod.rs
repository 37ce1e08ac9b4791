//! The Rhai host: compiles a ruleset's scripts and runs them as the engine's hooks.

mod actions;
mod api;
mod budget;
mod checkpoint;
mod coalesce;
mod compile;
mod definitions;
mod failure;
mod hook_set;
mod hooks;
mod host;
mod hud;
mod lint;
mod load_checks;
mod memory;
mod params;
mod plain;
mod preset;
mod print;
mod resource_limits;
mod safe_builtins;
mod sandbox;
mod slot;
mod syntax_errors;
mod tokens;

pub(crate) use budget::operations_on_this_thread;
pub(crate) use compile::Scripts;
pub(crate) use definitions::definitions;
pub(crate) use host::{ScriptHost, ScriptState};
pub(crate) use hud::scale_opacity;
pub use hud::{Hud, HudCell, HudElement, HudLine, Meter};
pub(crate) use params::{Amount, Choice, Param, Range, Values};

pub use memory::measure_script_memory_with;

//! A falling-block game that is a ruleset interpreter.
//!
//! Load rules with [`Ruleset::load`] or a [`Recipe`], drive a [`Game`], and read its [`View`] and its
//! [`Event`]s; or run a [`Scenario`] and snapshot its report.

// Parts of the lower layers serve only the program, and are checked for use when it is built.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod source;

mod language;

mod ruleset;

mod engine;

mod search;

mod script;

mod game;

mod figures;

mod versus;

mod render;
mod scenario;

#[cfg(feature = "cli")]
mod bot;

#[cfg(feature = "cli")]
mod net;

#[cfg(feature = "cli")]
mod compare;

#[cfg(feature = "cli")]
mod app;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use engine::{
    AttackTotals, Best, Button, DropKind, Event, Happening, Input, Loss, Rank, Refusal, ScorePart,
    Setup, Sound, Status,
};
pub use game::{
    Game, GarbageView, PieceView, PlacementView, Playback, Replay, Snapshot, Tile, View,
};
pub use render::{Canvas, Effects, MatchEffects, Painter};
pub use ruleset::{Color, Counter, Recipe, Ruleset, Spin, State, Turn};
pub use scenario::Scenario;
pub use script::{Element, Hud, HudCell, HudLine, Meter, measure_script_memory_with};
pub use search::Move;
pub use source::Error;
pub use versus::{BoardView, Match, MatchView, Seat, Verdict};

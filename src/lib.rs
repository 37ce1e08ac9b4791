//! A falling-block game that is a ruleset interpreter.
//!
//! | To | Start at |
//! |---|---|
//! | load rules | [`Ruleset`], or a [`Recipe`] for a mode and settings |
//! | play, and read what there is to draw | [`Game`], with its [`Event`]s and its [`View`] |
//! | find where a piece can go, and put it there | [`Search`], [`Game::place`] |
//! | let a bot play, the built-in one or your own | [`Bot`] |
//! | play games against one another | [`Match`] |
//! | read a recorded game | [`Replay`], [`Playback`] |
//! | snapshot a ruleset's behaviour | [`Scenario`] |
//!
//! A script that runs away is stopped by unwinding, so do not build with `panic = "abort"`.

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

/// The manual's page on the library, so that its examples are tested.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;

pub use bot::Bot;
pub use engine::{
    AttackTotals, Best, Bitboard, Button, DropKind, Event, Happening, Input, Loss, Rank, Refusal,
    ScorePart, Setup, Sound, Status,
};
pub use game::{
    Game, GameResult, GarbageView, PieceView, PlacementView, Playback, Replay, Snapshot, Tile, View,
};
pub use render::{Canvas, Effects, MatchEffects, Painter};
pub use ruleset::{Color, Counter, PieceKind, Recipe, Ruleset, Spin, State, Turn};
pub use scenario::Scenario;
pub use script::{Hud, HudCell, HudElement, HudLine, Meter, measure_script_memory_with};
pub use search::{Move, Placement, Search};
pub use source::Error;
pub use versus::{Match, MatchView, Seat, SeatView, Verdict};

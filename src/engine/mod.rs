//! The rules interpreter. A [`World`] is a game's whole state; a [`Referee`] moves it on.
//!
//! Nothing here does I/O, holds a float, or names a piece, rotation system, game or mode.

mod bitboard;
mod board;
mod button;
mod clearing;
mod collapse;
mod controls;
mod dealer;
mod event;
mod falling;
mod hooks;
mod input;
mod motion;
mod outcome;
mod pace;
mod patterns;
mod piece;
mod points;
mod random;
mod referee;
mod setup;
mod spawning;
mod stage;
mod world;

pub(crate) use bitboard::{Bitboard, SKY};
pub(crate) use board::{Board, Cell, Spot};
pub use button::{Button, Input};
pub(crate) use clearing::Clear;
pub use event::{DropKind, Event, Happening, Refusal, ScorePart, Sound};
pub(crate) use hooks::{Hook, Hooks, News};
pub(crate) use motion::{Mover, Pose};
pub(crate) use outcome::Outcome;
pub use outcome::{Loss, Status};
pub(crate) use piece::{Dealt, Piece};
#[cfg(test)]
pub(crate) use random::Random;
pub(crate) use referee::Referee;
pub use setup::Setup;
pub(crate) use setup::{PlacedPiece, Queue};
pub(crate) use stage::{Mark, Stage};
pub(crate) use world::World;

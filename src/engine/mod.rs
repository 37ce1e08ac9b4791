//! The rules interpreter. A [`World`] is a game's whole state; a [`Stepper`] moves it on.
//!
//! `world.rs` holds the state and its accessors. Each rule lives in the file for its subject, as
//! methods of `World` if it calls no hook, and of `Stepper` if it does. In the order that a piece
//! meets them, those are `spawning`, `input`, `auto_repeat`, `active_piece`, `turning`,
//! `falling`, `locking`, `clearing`, `scoring`, `attacking`, `garbage` and `ending`. The rules in
//! `motion`, `spin`, `physics` and `attack_table` need no world, so that the search and the bot can call them too.
//!
//! What most frames run is marked `#[inline(always)]`, as a release is compiled in many units that
//! would otherwise call one another. `cargo bench --bench frames` shows the effect of a change.
//!
//! Nothing here does I/O, holds a float, or names a piece, rotation system, game or mode.

mod active_piece;
mod attack_table;
mod attacking;
mod auto_repeat;
mod bitboard;
mod board;
mod button;
mod clearing;
mod clock;
mod collapse;
mod controls;
mod edit;
mod ending;
mod entry;
mod event;
mod falling;
mod garbage;
mod garbage_queue;
mod hooks;
mod input;
mod level_timing;
mod locking;
mod motion;
mod outcome;
mod patterns;
mod physics;
mod piece;
mod points;
mod queue_text;
mod quiz;
mod random;
mod randomizer;
mod rank;
mod remark;
mod requests;
mod rows;
mod rule_changes;
mod scoring;
mod setup;
mod spawning;
mod spin;
mod stage;
mod stepper;
mod turning;
mod world;
mod written_piece;

pub(crate) use attack_table::{ClearFacts, MAX_PACKET_ROWS};
pub use attacking::AttackTotals;
pub use bitboard::Bitboard;
pub(crate) use bitboard::SKY_ROWS;
pub(crate) use board::{Board, Cell, Pos};
pub(crate) use button::Buttons;
pub use button::{Button, Input};
pub(crate) use clearing::Clear;
pub(crate) use edit::{Edit, Slot};
pub(crate) use entry::{Arrival, Entry};
pub use event::{DropKind, Event, Happening, Refusal, ScorePart, Sound};
pub(crate) use hooks::{Hook, HookArgs, Hooks};
pub(crate) use level_timing::LevelTiming;
pub(crate) use motion::{Mover, Pose};
pub(crate) use outcome::Outcome;
pub use outcome::{Loss, Status};
pub(crate) use physics::{LockTest, Physics, spawn_pose};
pub(crate) use piece::{Piece, PieceSpec};
pub(crate) use queue_text::{read_queue_edits, write_edited_pieces, write_pieces};
pub(crate) use random::Random;
pub use rank::{Best, Rank};
pub(crate) use remark::{MAX_REMARK_MIB, Remark, TimedRemark};
pub(crate) use requests::CheckpointId;
pub use setup::Setup;
pub(crate) use setup::{PlacedPiece, Queue};
pub(crate) use spin::SpinReason;
pub(crate) use stage::Stage;
pub(crate) use stepper::Stepper;
pub(crate) use world::World;
pub(crate) use written_piece::WrittenPiece;

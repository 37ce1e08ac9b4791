//! Bringing a piece into play, from the queue or from hold.

use super::button::{Button, Buttons};
use super::event::Happening;
use super::hooks::{Hook, HookArgs, Hooks};
use super::motion::Pose;
use super::outcome::Loss;
use super::piece::{Piece, PieceSpec};
use super::stage::Stage;
use super::stepper::Stepper;
use super::world::World;
use crate::ruleset::{Initial, PieceKind, Spin};

impl<H: Hooks> Stepper<'_, H> {
    /// Runs [`Stage::Starting`]: calls `on_start`, and then brings in the piece that the setup
    /// placed, if it placed one.
    pub(super) fn start(&mut self) {
        let placed = self.world.piece.take();
        self.call_hook(Hook::Start);
        self.world.stage = Stage::Entry {
            wait: 0,
            after_delay: false,
        };
        if placed.is_some() {
            self.fill_previews();
            self.world.piece = placed;
            self.world.lift_piece_clear();
            self.start_falling();
        }
    }

    /// Ends [`Stage::Entry`]: spawns the next piece, and applies an initial hold.
    pub(super) fn spawn_next(&mut self, after_delay: bool) {
        self.world.forget_unused_variants();
        // Once the queue has run out, the held piece is played last.
        let Some(spec) = self.pop_queue().or_else(|| self.world.hold.take()) else {
            self.world.requests.top_out(Loss::EmptyQueue);
            return;
        };
        let initial_hold = self.world.tuning().handling.initial_hold;
        let wants_hold = after_delay
            && self
                .world
                .initial_buttons(initial_hold)
                .contains(Button::Hold);
        if self.world.pieces > 0 {
            let guard = self.world.level_timing.spawn_guard;
            self.world.controls.guard_hard_drop(guard);
        }
        self.spawn(spec, after_delay);
        if wants_hold {
            self.hold(after_delay);
        }
    }

    /// Puts the piece in play into hold, if the rules allow it and there is another to replace it.
    pub(super) fn hold(&mut self, after_delay: bool) {
        if !self.world.can_hold() {
            return;
        }
        let has_replacement = self.world.hold.is_some() || self.fill_queue(1);
        if !has_replacement {
            return;
        }
        let world = &mut *self.world;
        let Some(piece) = world.piece.take() else {
            return;
        };
        world.holds_used += 1;
        let from_hold = world.hold.replace(piece.spec.clone());
        world.stage = Stage::Swapping {
            from_hold,
            after_delay,
        };
        let name = world.rules.geometry[piece.kind()].name.clone();
        world.emit_with(|| Happening::Hold { piece: name });
        if self.has_hook(Hook::Hold) {
            self.hooks
                .notify(self.world, HookArgs::Piece(Hook::Hold, &piece, Spin::None));
        }
    }

    /// Runs [`Stage::Swapping`]: spawns the piece that came out of hold, or else the next one.
    pub(super) fn swap_in(&mut self, from_hold: Option<PieceSpec>, after_delay: bool) {
        match from_hold.or_else(|| self.pop_queue()) {
            Some(spec) => self.spawn(spec, after_delay),
            None => {
                self.world.stage = Stage::Entry {
                    wait: 0,
                    after_delay,
                }
            }
        }
    }

    /// Puts a new piece at its spawn position, with any initial turn.
    fn spawn(&mut self, spec: PieceSpec, after_delay: bool) {
        let world = &mut *self.world;
        let pose = world.spawn_pose(spec.kind);
        world.piece = Some(Piece::new(spec, pose, world.frame));
        world.stage = Stage::Arriving;
        let buttons = world.initial_buttons(world.tuning().handling.initial_rotation);
        if after_delay && let Some(turn) = world.turn_for(buttons) {
            self.turn_initially(turn);
        }
    }

    /// Takes the next piece from the queue, and refills the previews.
    fn pop_queue(&mut self) -> Option<PieceSpec> {
        self.fill_queue(1);
        let next = self.world.queue.pop_front()?;
        self.fill_previews();
        Some(next)
    }

    fn fill_previews(&mut self) {
        self.fill_queue(self.world.tuning().queue.previews.0 as usize);
    }

    /// Deals as many pieces as the queue is short of `length`. Returns whether there were enough.
    fn fill_queue(&mut self, length: usize) -> bool {
        for _ in self.world.queue.len()..length {
            let rules = &self.world.rules.tuning.randomizer_rules;
            let mut spec = self.world.randomizer.deal(rules).map(PieceSpec::from);
            if self.has_hook(Hook::NextPiece) {
                spec = self.hooks.next_piece(self.world, spec);
            }
            let Some(spec) = spec else {
                return false;
            };
            self.world.queue.push_back(spec);
        }
        true
    }

    /// Runs [`Stage::Arriving`]: tests for a block-out, and applies `spawn.drop` and
    /// `spawn.gravity`.
    pub(super) fn finish_spawn(&mut self) {
        let world = &mut *self.world;
        if world.tuning().top_out.clutch && world.clear_streak > 0 {
            world.lift_piece_clear();
        }
        let fits = world
            .piece
            .as_ref()
            .is_some_and(|piece| world.mover(piece.kind()).fits(piece.pose));
        if !fits && world.tuning().top_out.block_out {
            world.requests.top_out(Loss::BlockOut);
            return;
        }
        if let Some((piece, physics)) = world.piece_and_physics() {
            piece.overlaps_stack = !fits;
            physics.drop_at_spawn(piece);
        }
        self.start_falling();
        let world = &mut *self.world;
        let pull = world.gravity_override;
        let frame = world.frame;
        if world.in_control()
            && world.has_gravity
            && !world.requests.lock
            && let Some((piece, physics)) = world.piece_and_physics()
        {
            physics.fall_at_spawn(piece, pull, frame);
        }
    }

    /// Hands the new piece to the player, with its event and a call of `on_spawn`.
    fn start_falling(&mut self) {
        let world = &mut *self.world;
        let Some(Piece { spec, pose, .. }) = &world.piece else {
            return;
        };
        let piece = world.rules.geometry[spec.kind].name.clone();
        let pose = *pose;
        world.emit_with(|| Happening::Spawn {
            piece,
            state: pose.state,
            at: (pose.x, pose.y),
        });
        world.stage = Stage::Falling;
        world.spawn_count += 1;
        world.controls.tapped = Buttons::default();
        world.apply_das_cut();
        // A clear that a script asked for while the piece was spawning may start now.
        world.requests.pending |= world.requests.clear;
        self.call_piece_hook(Hook::Spawn);
    }
}

impl World {
    /// Whether the rules have a hold slot, with a use of it left before the next lock.
    pub fn can_hold(&self) -> bool {
        self.tuning().hold.enabled && self.holds_used < self.tuning().hold.uses.0
    }

    /// Where a piece appears, before `spawn.drop` and any initial turn.
    pub fn spawn_pose(&self, kind: PieceKind) -> Pose {
        self.physics(kind).spawn_pose()
    }

    /// Drops the variants that no waiting piece has, once a script has made many. It may be called
    /// only while no other piece exists, since it gives the rest new kinds.
    #[inline]
    fn forget_unused_variants(&mut self) {
        const MANY_VARIANTS: usize = 32;
        if self.rules.geometry.variant_rules().len() > MANY_VARIANTS {
            let waiting = self.queue.iter_mut().chain(&mut self.hold);
            let mut in_use = waiting.map(|spec| &mut spec.kind);
            self.rules.geometry = self.rules.geometry.keeping_variants(&mut in_use).into();
        }
    }

    /// The buttons that count towards an initial hold or turn.
    fn initial_buttons(&self, rule: Initial) -> Buttons {
        match rule {
            Initial::Off => Buttons::default(),
            Initial::Held => self.controls.down,
            Initial::Tapped => self.controls.down.union(self.controls.tapped),
        }
    }
}

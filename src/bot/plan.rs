//! The bot's plan for a piece: where it is to go, and the steps that are left.

use super::buttons::ButtonPlan;
use super::predictor::{Landing, PlanStep, Predictor};
use super::timed_search::TimedSearch;
use crate::engine::{Bitboard, Button, Piece, Pose, World};
use crate::game::Game;
use crate::ruleset::{PieceKind, Spin, Turn};
use crate::search::Placement;

/// The most frames for which a plan is followed. A step that has not been taken by then is being
/// swallowed by a script.
const MAX_PLAN_FRAMES: u64 = 3600;

/// Where the bot wants a piece to lock.
#[derive(Clone, Copy, Debug)]
pub(super) struct Target {
    /// Whether the piece is the one that hold brings.
    pub hold: bool,
    pub kind: PieceKind,
    pub pose: Pose,
    /// The spin to earn there, if it matters.
    pub spin: Option<Spin>,
    /// Clockwise turns to make first, for the sake of what a script does on each.
    pub extra_turns: u8,
}

impl Target {
    pub fn new(kind: PieceKind, pose: Pose) -> Self {
        Self {
            hold: false,
            kind,
            pose,
            spin: None,
            extra_turns: 0,
        }
    }

    /// A placement of the piece in play, or else of the one that hold would bring. `None` if it is
    /// of neither.
    pub fn for_placement(placement: Placement, game: &Game) -> Option<Self> {
        let Placement { kind, pose, spin } = placement;
        let hold = game.piece() != Some(kind);
        let target = Self {
            hold,
            spin: (spin != Spin::None).then_some(spin),
            ..Self::new(kind, pose)
        };
        (!hold || game.piece_after_hold() == Some(kind)).then_some(target)
    }

    /// Whether a landing is on this target. Any state that fills the same cells will do, unless it
    /// may matter which colour goes where.
    pub fn is_met_by(&self, Landing { pose, spin }: Landing, world: &World) -> bool {
        if pose.x != self.pose.x || pose.y != self.pose.y {
            return false;
        }
        let rule = &world.rules.geometry[self.kind];
        let same_cells = rule.shape(pose.state).rows == rule.shape(self.pose.state).rows;
        let ignores_colors = world.tuning().clears.full_rows;
        let state_matches = pose.state == self.pose.state || (same_cells && ignores_colors);
        state_matches && self.spin.is_none_or(|wanted| wanted == spin)
    }
}

/// The steps to a target, and enough of the game to tell when they no longer apply.
pub(super) struct Plan {
    /// With no target, the piece is dropped wherever it is.
    target: Option<Target>,
    steps: Vec<PlanStep>,
    /// The frame of the last try at a drop, or at first the frame on which the plan was made.
    last_drop_frame: u64,
    origin: PlanOrigin,
}

/// The parts of the [`World`] that a plan depends on, as they were when it was made.
struct PlanOrigin {
    frame: u64,
    spawn_count: u64,
    pieces: i64,
    board: Bitboard,
}

impl Plan {
    /// A plan to drop the piece wherever it is.
    pub fn drop_in_place(world: &World) -> Self {
        Self {
            target: None,
            steps: Vec::new(),
            last_drop_frame: world.frame,
            origin: PlanOrigin {
                frame: world.frame,
                spawn_count: world.spawn_count,
                pieces: world.pieces,
                board: world.board.bits().clone(),
            },
        }
    }

    /// A plan that reaches a target in time, if there is one. If the target's spin cannot be had,
    /// the plan does without it.
    pub fn for_target(mut target: Target, predictor: Predictor, in_play: &Piece) -> Option<Self> {
        let mut piece = if target.hold {
            predictor.spawn(target.kind)?
        } else {
            in_play.clone()
        };
        let mut steps = vec![PlanStep::Turn(Turn::Cw); target.extra_turns.into()];
        for &step in &steps {
            let still_in_play = predictor.take_step(&mut piece, step)?;
            if !still_in_play {
                return None;
            }
        }
        let mut route = find_route(&target, predictor, &piece);
        if route.is_none() && target.spin.is_some() {
            target.spin = None;
            route = find_route(&target, predictor, &piece);
        }
        steps.extend(route?);
        Some(Self {
            target: Some(target),
            steps,
            ..Self::drop_in_place(predictor.world)
        })
    }

    /// Whether the piece in play is the one that this plan was made for.
    fn is_for_piece_in_play(&self, world: &World) -> bool {
        self.origin.spawn_count == world.spawn_count
    }

    /// Whether another piece has come, other than by hold, and time has passed.
    pub fn is_finished(&self, world: &World) -> bool {
        !self.is_for_piece_in_play(world)
            && world.frame != self.origin.frame
            && self.valid_target(world).is_none()
    }

    /// The target, if it still makes sense in this world. Once hold has brought its piece, it no
    /// longer asks for hold.
    pub fn valid_target(&self, world: &World) -> Option<Target> {
        let target = self.target?;
        if self.origin.pieces != world.pieces || self.origin.board != *world.board.bits() {
            return None;
        }
        let is_in_play = world.piece.as_ref()?.spec.kind == target.kind;
        let spawns_since = world.spawn_count.saturating_sub(self.origin.spawn_count);
        match (target.hold, spawns_since) {
            (true, 0) => world.can_hold().then_some(target),
            (true, 1) | (false, 0) => is_in_play.then_some(Target {
                hold: false,
                ..target
            }),
            _ => None,
        }
    }

    /// Removes the steps that are done, and returns whether the rest still lead to the target. A
    /// plan that has run out of time becomes a drop.
    pub fn revalidate(&mut self, predictor: Predictor, piece: &Piece) -> bool {
        let world = predictor.world;
        if !self.is_for_piece_in_play(world) {
            return false;
        }
        if world.frame > self.origin.frame + MAX_PLAN_FRAMES {
            *self = Self::drop_in_place(world);
        }
        let Some(target) = self.target else {
            return true;
        };
        if self.valid_target(world).is_none() {
            return false;
        }
        if target.hold {
            // A press of hold that worked would have brought another piece.
            return false;
        }
        while let Some(&step) = self.steps.first()
            && ButtonPlan::for_step(step, world, piece).is_none()
        {
            self.steps.remove(0);
        }
        predictor
            .landing_after(piece, &self.steps)
            .is_some_and(|landing| target.is_met_by(landing, world))
    }

    /// What the buttons should do now: hold, take the next step, or lock the piece if it
    /// `may_drop`.
    pub fn next_buttons(&self, world: &World, piece: &Piece, may_drop: bool) -> ButtonPlan {
        if self.target.is_some_and(|target| target.hold) {
            ButtonPlan::Tap(Button::Hold)
        } else if let Some(&step) = self.steps.first() {
            ButtonPlan::for_step(step, world, piece).unwrap_or(ButtonPlan::Nothing)
        } else if !may_drop || world.frame == self.last_drop_frame {
            // However fast the bot is, a frame passes before each try at a drop.
            ButtonPlan::Nothing
        } else {
            ButtonPlan::for_lock(world)
        }
    }

    /// Counts a tap as a step done, whether or not it did what it should. With no steps left, the
    /// tap is a try at a drop.
    pub fn record_tap(&mut self, world: &World) {
        if self.steps.is_empty() {
            self.last_drop_frame = world.frame;
        } else {
            self.steps.remove(0);
        }
    }
}

/// The steps to a target: the fewest presses if there is time for them, as there mostly is, and
/// otherwise any that beat gravity.
fn find_route(target: &Target, predictor: Predictor, piece: &Piece) -> Option<Vec<PlanStep>> {
    let is_on_target = |landing| target.is_met_by(landing, predictor.world);
    if predictor.frames_per_press > 0
        && !predictor.is_gravity_fast()
        && let Some(steps) = shortest_route(target, predictor.with_share(8), piece)
        && predictor
            .landing_after(piece, &steps)
            .is_some_and(is_on_target)
    {
        return Some(steps);
    }
    TimedSearch::new(predictor.with_share(2), piece).route(is_on_target)
}

/// The fewest presses to a target, by geometry alone.
fn shortest_route(target: &Target, predictor: Predictor, piece: &Piece) -> Option<Vec<PlanStep>> {
    let placement = Placement {
        kind: target.kind,
        pose: target.pose,
        spin: target.spin.unwrap_or_default(),
    };
    let route = predictor.search.route_from(
        predictor.board,
        piece.into(),
        placement,
        &predictor.allowance,
    )?;
    Some(route.into_iter().map(PlanStep::from).collect())
}

//! Evaluates moves, and the games that they leave, by the [`Weights`].

use std::ops::Range;

use super::SHORT_SIGHT;
use super::moves::Standing;
use super::payoff::{Payoff, attack_of, streak_gains};
use super::reach::Travel;
use super::slots::{Slot, Spinner};
use super::stack::Surface;
use super::weights::{BOLD, ROW_OF_ATTACK, WARY, Weights};
use crate::bot::Target;
use crate::bot::eval::Eval;
use crate::bot::level::Skill;
use crate::bot::predictor::Predictor;
use crate::engine::{Bitboard, ClearFacts, World};
use crate::ruleset::{PieceKind, Spin};
use crate::search::WorkMeter;

/// If no more kinds than this can spin, each is worth building for and keeping. With more, the bot
/// builds only for the one in hold, and the search comes upon the others' spins.
const FEW_SPINNERS: usize = 2;
/// A bot with less ambition than this builds no spins.
const AMBITION_FOR_SPINS: Eval = 50;
/// The most rows by a well that count as ready.
const MAX_READY_ROWS: i32 = 10;

pub(super) struct Judge {
    weights: &'static Weights,
    payoff: Payoff,
    /// In percent.
    ambition: Eval,
    spinners: Vec<Spinner>,
    /// `None` while gravity is slow.
    travel: Option<Travel>,
    /// The board on which a slot is filled, to see what it would leave.
    scratch: Bitboard,
}

impl Judge {
    /// A judge for a search that looks at `sight` pieces.
    pub fn new(predictor: Predictor, skill: Skill, sight: usize, spawn_row: i32) -> Self {
        let world = predictor.world;
        let payoff = Payoff::new(world);
        let mut spinners = Vec::new();
        if payoff.spin_gain > 0 && skill.ambition >= AMBITION_FOR_SPINS {
            let kinds = world.rules.geometry.kinds();
            let dealt = kinds.filter(|kind| world.tuning().randomizer_rules.pieces.contains(kind));
            spinners.extend(dealt.filter_map(|kind| Spinner::new(kind, world)));
        }
        Self {
            weights: if sight > SHORT_SIGHT { &BOLD } else { &WARY },
            payoff,
            ambition: skill.ambition,
            spinners,
            travel: Travel::new(predictor, spawn_row),
            scratch: predictor.board.clone(),
        }
    }

    /// The columns that a piece is likely to get to, or `None` if gravity is no hindrance.
    pub fn reachable_columns(&self, surface: &Surface) -> Option<Range<i32>> {
        Some(self.travel?.reachable_columns(surface))
    }

    /// Weighs so many hundredths of a row of attack.
    fn weigh(&self, weight: Eval, hundredths: Eval) -> Eval {
        weight * hundredths * self.ambition / (100 * 100)
    }

    /// For a clear that is so many moves away: its attack, less what its rows might have paid.
    pub fn clear_reward(&self, facts: ClearFacts, attack: i64, depth: usize) -> Eval {
        let weights = self.weights;
        let per_row = ROW_OF_ATTACK + weights.later_attack * depth as Eval;
        let spent = self.payoff.per_row * facts.lines as Eval;
        self.weigh(per_row, 100 * attack) + self.weigh(weights.spent_row, spent)
    }

    /// For how a piece is used, whatever it clears.
    pub fn placement_reward(&self, target: &Target, is_tucked: bool) -> Eval {
        let mut reward = 0;
        if is_tucked && self.travel.is_none() {
            reward += self.weights.tuck;
        }
        if target.spin != Some(Spin::Full) && self.is_rare_spinner(target.kind) {
            reward += self.weigh(self.weights.wasted_spinner, self.payoff.spin_gain);
        }
        reward
    }

    fn is_rare_spinner(&self, kind: PieceKind) -> bool {
        let is_of_kind = |spinner: &Spinner| spinner.kind == kind;
        self.spinners.len() <= FEW_SPINNERS && self.spinners.iter().any(is_of_kind)
    }

    /// The worth of a game whose board is no higher than `height`, with these pieces `coming`.
    pub fn worth(
        &mut self,
        predictor: Predictor,
        board: &Bitboard,
        height: i32,
        standing: &Standing,
        coming: &[PieceKind],
    ) -> Eval {
        let world = predictor.world;
        let surface = measure(predictor, board, height);
        let mut stack = self.stack_worth(board, &surface);
        if let Some(slot) = self.best_slot(predictor, board, &surface, standing) {
            let is_in_sight =
                standing.supply.hold == Some(slot.kind) || coming.contains(&slot.kind);
            let with_slot = self.slot_worth(slot, is_in_sight, world)
                + self.stack_worth_after(predictor, board, height, slot);
            stack = stack.max(with_slot);
        }
        stack + self.danger(&surface, standing, world) + self.streaks_worth(standing, world)
    }

    fn best_slot(
        &self,
        predictor: Predictor,
        board: &Bitboard,
        surface: &Surface,
        standing: &Standing,
    ) -> Option<Slot> {
        if surface.roofed_rows.is_empty() {
            return None;
        }
        let are_few = self.spinners.len() <= FEW_SPINNERS;
        self.spinners
            .iter()
            .filter(|spinner| are_few || standing.supply.hold == Some(spinner.kind))
            .filter_map(|spinner| spinner.best_slot(board, surface, predictor))
            .max_by_key(|slot| slot.lines)
    }

    /// For having a slot, and for what its spin would attack with.
    fn slot_worth(&self, slot: Slot, is_in_sight: bool, world: &World) -> Eval {
        let weights = self.weights;
        let facts = ClearFacts {
            lines: slot.lines,
            spin: Spin::Full,
            ..ClearFacts::default()
        };
        let attack = 100 * attack_of(facts, world);
        let weight = if is_in_sight {
            weights.slot_attack_in_sight
        } else {
            weights.slot_attack
        };
        self.weigh(weights.slot, self.payoff.spin_gain) + self.weigh(weight, attack)
    }

    /// The worth of the stack that is left once a slot has been filled.
    fn stack_worth_after(
        &mut self,
        predictor: Predictor,
        board: &Bitboard,
        height: i32,
        slot: Slot,
    ) -> Eval {
        let Slot { kind, pose, .. } = slot;
        let shape = predictor.world.rules.geometry[kind].shape(pose.state);
        self.scratch.rows_mut().copy_from_slice(board.rows());
        if self.scratch.toggle(shape, pose.x, pose.y) {
            self.scratch.remove_full_rows();
        }
        let surface = measure(predictor, &self.scratch, height.max(pose.y + shape.height));
        self.stack_worth(&self.scratch, &surface)
    }

    /// For a stack's holes, its outline and its well.
    fn stack_worth(&self, board: &Bitboard, surface: &Surface) -> Eval {
        let weights = self.weights;
        let outline = surface.outline(board, self.payoff.well_width);
        let mut worth = weights.row_with_hole * Eval::from(surface.rows_with_holes)
            + weights.overhang * Eval::from(surface.overhangs)
            + weights.pocket * Eval::from(surface.pockets)
            + weights.cover * Eval::from(surface.cover)
            + weights.first_cover * Eval::from(surface.first_cover)
            + weights.step * Eval::from(outline.steps)
            + weights.squared_step * Eval::from(outline.squared_steps)
            + weights.flat * Eval::from(outline.flats)
            + weights.shaft * Eval::from(outline.shafts);
        worth += match outline.well_offset {
            0 => weights.well_at_wall,
            1 => weights.well_near_wall,
            _ => 0,
        };
        if let Some(columns) = self.reachable_columns(surface) {
            let unreachable = surface.width() - (columns.end - columns.start);
            worth += weights.unreachable_column * Eval::from(unreachable);
            worth += weights.outward_rise * Eval::from(outline.outward_rises);
            worth += weights.well_at_wall_when_fast * Eval::from(outline.well_offset == 0);
        }
        let ready = outline.ready_rows.min(MAX_READY_ROWS);
        let wanted = ready.min(self.payoff.well_depth);
        let ready_worth =
            weights.ready_row * Eval::from(wanted) + weights.spare_row * Eval::from(ready - wanted);
        worth + self.weigh(ready_worth, self.payoff.per_row)
    }

    /// The penalty for height, with all the garbage that has come or is waiting. It grows ever
    /// faster, so near the top the bot digs and cancels whatever that costs.
    fn danger(&self, surface: &Surface, standing: &Standing, world: &World) -> Eval {
        let weights = self.weights;
        let field_height = Eval::from(world.rules.geometry.height);
        let garbage = Eval::from(standing.risen_rows) + standing.pending_rows.min(field_height);
        let peak = Eval::from(surface.stack_height()) + garbage;
        let middle = Eval::from(surface.middle_height()) + garbage;
        weights.height * peak
            + weights.risen_row * Eval::from(standing.risen_rows)
            + weights.high_peak * (peak - field_height * 2 / 5).max(0).pow(2)
            + weights.high_middle * (middle - field_height * 3 / 5).max(0).pow(2)
    }

    /// For what the streaks will add to later clears.
    fn streaks_worth(&self, standing: &Standing, world: &World) -> Eval {
        let weights = self.weights;
        let (combo, surge) = streak_gains(standing.clear_streak, standing.difficult_streak, world);
        let mut worth =
            self.weigh(weights.combo, 100 * combo) + self.weigh(weights.surge, 100 * surge);
        if standing.difficult_streak > 0 {
            worth += self.weigh(weights.back_to_back, self.payoff.back_to_back);
        }
        worth
    }
}

/// Measures a stack, and counts the work of making and evaluating it.
fn measure(predictor: Predictor, board: &Bitboard, height: i32) -> Surface {
    let surface = Surface::of(board, height);
    let holes = surface.overhangs + surface.pockets;
    let work = board.rows().len() as i32 / 4 + 2 * board.width() + surface.stack_height() + holes;
    predictor.allowance.spend(work as u64);
    surface
}

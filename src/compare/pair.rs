//! Plays a probe under two rulesets at once, and finds where the games part.

use std::cell::Cell;

use super::events::first_different_events;
use super::evidence::Evidence;
use super::probe::{Probe, with_length};
use crate::engine::{Hook, Stage, World};
use crate::game::Game;
use crate::ruleset::Ruleset;
use crate::scenario::{Rehearsal, Step};
use crate::script::{Scripts, operations_on_this_thread};
use crate::source::Error;

/// The work of starting a game and reading its result. A frame or an action is 1.
const GAME_WORK: u64 = 60;
/// How many operations of a script take as long as a frame.
const OPERATIONS_PER_WORK: u64 = 4;

/// A ruleset with its scripts compiled.
#[derive(Clone)]
pub(crate) struct Side {
    pub rules: Ruleset,
    pub scripts: Scripts,
}

impl Side {
    /// Fails unless a game can start on these rules.
    pub fn new(rules: &Ruleset) -> Result<Self, Error> {
        Ok(Self {
            scripts: Game::new(rules, 0)?.scripts().clone(),
            rules: rules.clone(),
        })
    }
}

/// A probe that comes out differently under the two rulesets, and how.
pub(crate) struct Witness {
    pub probe: Probe,
    pub evidence: Evidence,
}

/// The two rulesets that are being compared. It counts the work done with them, which stands in for
/// time so that a search gives the same result on every machine.
pub(crate) struct Pair {
    pub a: Side,
    pub b: Side,
    work: Cell<u64>,
}

impl Pair {
    pub fn new(a: Side, b: Side) -> Self {
        let work = Cell::new(0);
        Self { a, b, work }
    }

    pub(super) fn spend(&self, work: u64) {
        self.work.set(self.work.get() + work);
    }

    /// An allowance of work, from now.
    pub(super) fn budget(&self, work: u64) -> Budget<'_> {
        Budget {
            pair: self,
            work,
            start: self.work.get(),
            start_operations: operations_on_this_thread(),
        }
    }

    /// Sets up a probe's position on one side, if it is a position there.
    pub(super) fn start(&self, side: &Side, probe: &Probe) -> Option<Rehearsal> {
        self.spend(GAME_WORK + probe.board.len() as u64 / 4);
        let setup = probe.setup(self.a.rules.geometry.width);
        let game = Game::with_scripts(&side.rules, &side.scripts, &setup, Error::from);
        game.ok().map(Rehearsal::new)
    }

    /// Plays a probe under both rulesets, up to the first frame or action after which a scenario
    /// could tell them apart. `None` if there is none, or if either cannot play the probe.
    pub(super) fn tell_apart(&self, probe: &Probe) -> Option<Witness> {
        let mut a = self.start(&self.a, probe)?;
        let mut b = self.start(&self.b, probe)?;
        let steps = self.play_until_apart(&mut a, &mut b, &probe.steps)?;
        let is_cut_short = steps != probe.steps;
        if let Some(evidence) = Evidence::of(a, b) {
            let probe = probe.with_steps(steps);
            return Some(Witness { probe, evidence });
        }
        // What differed cannot be put in an `expect`, but what follows from it may.
        if !is_cut_short {
            return None;
        }
        let evidence = Evidence::of(self.play(&self.a, probe)?, self.play(&self.b, probe)?)?;
        let probe = probe.clone();
        Some(Witness { probe, evidence })
    }

    /// Plays all of a probe on one side.
    pub(super) fn play(&self, side: &Side, probe: &Probe) -> Option<Rehearsal> {
        let mut rehearsal = self.start(side, probe)?;
        for step in &probe.steps {
            rehearsal.play(step)?;
        }
        self.spend(rehearsal.game().frame() + probe.steps.len() as u64);
        Some(rehearsal)
    }

    /// Plays the steps a frame or an action at a time, until the games differ or both are over.
    /// Returns the steps that were played.
    fn play_until_apart(
        &self,
        a: &mut Rehearsal,
        b: &mut Rehearsal,
        steps: &[Step],
    ) -> Option<Vec<Step>> {
        let draws = a.game().has_hook(Hook::Draw) || b.game().has_hook(Hook::Draw);
        let mut played = Vec::new();
        let mut is_apart = !are_alike(a, b);
        for step in steps {
            if is_apart || a.game().world.outcome().is_some() {
                break;
            }
            let unit = with_length(step, step.length().min(1));
            let mut length = 0;
            loop {
                let start_frame = a.game().frame();
                a.play(&unit)?;
                b.play(&unit)?;
                self.spend((a.game().frame() - start_frame).max(1));
                length += unit.length();
                is_apart = !are_alike(a, b);
                if is_apart || length == step.length() || a.game().world.outcome().is_some() {
                    break;
                }
            }
            played.push(with_length(step, length));
            if draws && !is_apart {
                self.spend(GAME_WORK / 4);
                is_apart = a.view().hud != b.view().hud;
            }
        }
        Some(played)
    }
}

/// An allowance of work for a [`Pair`].
pub(super) struct Budget<'a> {
    pair: &'a Pair,
    work: u64,
    start: u64,
    start_operations: u64,
}

impl Budget<'_> {
    pub fn is_spent(&self) -> bool {
        let operations = operations_on_this_thread().wrapping_sub(self.start_operations);
        self.pair.work.get() - self.start + operations / OPERATIONS_PER_WORK >= self.work
    }
}

/// A quick test, made after every frame, that two games are still the same.
fn are_alike(a: &Rehearsal, b: &Rehearsal) -> bool {
    let counters = |world: &World| {
        let status = world.status();
        (status, world.frame, world.score, world.lines, world.level())
    };
    let piece = |world: &World| {
        let piece = world.piece.as_ref()?;
        let shape = world.rules.geometry[piece.kind()].shape(piece.pose.state);
        Some((piece.pose.x, piece.pose.y, shape.rows))
    };
    let world_a = &a.game().world;
    let world_b = &b.game().world;
    if counters(world_a) != counters(world_b) || piece(world_a) != piece(world_b) {
        return false;
    }
    first_different_events(a.latest_events(), b.latest_events()).is_none()
        && have_same_stack(world_a, world_b)
}

/// Whether the same cells are filled. During a clear delay they count as the same, since a result
/// finishes the clear first.
fn have_same_stack(a: &World, b: &World) -> bool {
    let is_clearing = |world: &World| matches!(world.stage, Stage::Clearing { .. });
    let height = a.board.bits().stack_height() as usize;
    is_clearing(a)
        || is_clearing(b)
        || (b.board.bits().stack_height() as usize == height
            && a.board.bits().rows()[..height] == b.board.bits().rows()[..height])
}

//! Computer players. They use the buttons as a person does, so their games can be replayed.
//!
//! A [`Strategy`], built in (`beam`, `attack`, `trial`), outside (`tbp`) or a caller's own, chooses a [`Target`]
//! for the piece. A [`Plan`] holds the steps that lead there, and `buttons` turns each step into
//! presses.

mod allowance;
mod attack;
mod beam;
mod built_in;
mod buttons;
mod embedding;
mod eval;
mod level;
mod place;
mod plan;
mod player;
mod predictor;
mod supply;
mod tbp;
#[cfg(test)]
mod tests;
mod timed_search;
mod trial;

use std::cell::Cell;
use std::time::Duration;

pub(crate) use embedding::MAX_FRAMES_PER_PRESS;
pub(crate) use level::Level;
pub(crate) use player::Player;
pub(crate) use tbp::TbpConfig;

use crate::engine::{Input, Piece, World};
use crate::game::Game;
use crate::ruleset::Ruleset;
use crate::search::{Placement, Search};
use crate::source::Error;
use allowance::Allowance;
use built_in::{BuiltIn, Thought};
use buttons::{ButtonPlan, held_button};
use plan::{Plan, Target};
use predictor::Predictor;
use tbp::{Answer, TbpClient};

/// The most plans for one piece. After that something must keep undoing them, and the bot lets the
/// piece drop.
const MAX_PLANS: u32 = 48;
/// Only this many of a piece's first plans may use hold, in case hold is what does not work.
const MAX_HOLD_PLANS: u32 = 2;
/// The frames from one press to the next, unless a level or the user says otherwise.
const USUAL_FRAMES_PER_PRESS: u32 = 4;
/// How long to block on an outside bot before returning to the caller.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// The time from one press to the next.
#[derive(Clone, Copy, Debug)]
pub(crate) enum PressRate {
    /// So many frames, and fewer as gravity rises.
    Relaxed(u32),
    /// Like `Relaxed`, but under fast gravity no time at all where the rules allow it. Outside bots
    /// need this, since the protocol tells them nothing of gravity.
    Instant,
    /// So many frames.
    Fixed(u32),
}

/// What a bot does next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BotAction {
    /// Apply this, and ask again.
    Input(Input),
    /// Nothing more before the next frame.
    Frame,
    /// An outside bot has not yet answered. Ask again, with or without a frame passing.
    Thinking,
    /// The built-in bot has done part of its thinking. Ask again, and let no frame pass: if the game
    /// moves on, the bot starts over.
    Busy,
}

/// A computer player: the built-in one, or your own strategy with the same hands. It presses
/// buttons as a person does, in the game's own time, so every rule and script applies to it.
///
/// ```
/// use tetris::{Bot, Game, Ruleset};
///
/// let rules = Ruleset::built_in("nes")?;
/// let mut game = Game::new(&rules, 7)?;
/// let mut bot = Bot::new(&rules, 10)?;
/// for _ in 0..2000 {
///     while let Some(input) = bot.next_input(&game) {
///         game.input(input);
///     }
///     game.step();
/// }
/// assert!(game.lines() > 0);
/// # Ok::<(), tetris::Error>(())
/// ```
pub struct Bot {
    strategy: Strategy,
    press_rate: PressRate,
    /// The pace that it keeps to, if any, by waiting before it drops each piece.
    pieces_per_minute: Option<u32>,
    search: Search,
    driver: Driver,
    /// The frame on which [`Self::next_input`] was last called.
    last_frame: u64,
}

/// What chooses where each piece goes.
enum Strategy {
    BuiltIn(BuiltIn),
    Outside(Box<TbpClient>),
    Own(Box<OwnStrategy>),
}

/// The strategy of a program that embeds the library. It gives placements, best first.
type OwnStrategy = dyn FnMut(&Game) -> Vec<Placement>;

/// How far a [`Strategy`] has got with a piece.
enum Choice {
    /// Its targets, best first.
    Made(Vec<Target>),
    /// It must be asked again, and this tells the bot's caller so.
    Pending(BotAction),
}

impl Strategy {
    /// Goes on choosing targets for the piece. `thought` holds what is kept from one call to the
    /// next.
    fn choose_targets(
        &mut self,
        game: &Game,
        predictor: Predictor,
        piece: &Piece,
        thought: &mut Option<Thought>,
        wait: Duration,
    ) -> Result<Choice, Error> {
        Ok(match self {
            Self::BuiltIn(bot) => bot.choose_targets(game, predictor, piece, thought),
            Self::Own(choose) => {
                let to_target = |placement| Target::for_placement(placement, game);
                Choice::Made(choose(game).into_iter().filter_map(to_target).collect())
            }
            Self::Outside(client) => match client.poll(predictor, wait)? {
                Answer::Thinking => Choice::Pending(BotAction::Thinking),
                Answer::Play(target) => Choice::Made(vec![target]),
                Answer::Resign => Choice::Made(Vec::new()),
            },
        })
    }
}

/// Makes plans and carries them out. This is all that the bot remembers of one game.
#[derive(Default)]
struct Driver {
    plan: Option<Plan>,
    /// How many plans have been made for this piece.
    plan_count: u32,
    /// How much of this piece's [`Allowance`] those plans have taken.
    work_spent: u64,
    thought: Option<Thought>,
    /// No press comes before this frame.
    next_press_frame: u64,
}

impl Bot {
    /// The built-in bot at its strongest. What it does depends on nothing but the game and
    /// `frames_per_press`.
    pub(crate) fn built_in(game: &Game, frames_per_press: Option<u32>) -> Self {
        let strategy = Strategy::BuiltIn(BuiltIn::new(Level::STRONGEST.skill()));
        let usual_rate = PressRate::Relaxed(USUAL_FRAMES_PER_PRESS);
        let press_rate = frames_per_press.map_or(usual_rate, PressRate::Fixed);
        Self::from_parts(strategy, game.rules(), press_rate)
    }

    /// The built-in bot as an opponent. `frames_per_press` replaces its level's own pace.
    pub(crate) fn at_level(game: &Game, level: Level, frames_per_press: Option<u32>) -> Self {
        let bot = Self::opponent(game.rules(), level);
        match frames_per_press {
            Some(frames) => bot.frames_per_press(frames).pieces_per_minute(None),
            None => bot,
        }
    }

    /// The built-in bot at a level's own pace.
    fn opponent(rules: &Ruleset, level: Level) -> Self {
        let strategy = Strategy::BuiltIn(BuiltIn::new(level.skill()));
        let press_rate = PressRate::Relaxed(level.frames_per_press());
        Self::from_parts(strategy, rules, press_rate).pieces_per_minute(level.pieces_per_minute())
    }

    /// Launches an outside bot, unless the protocol cannot express this game.
    pub(crate) fn outside(
        config: &TbpConfig,
        game: &Game,
        frames_per_press: Option<u32>,
    ) -> Result<Self, Error> {
        tbp::check_supported(game)?;
        let strategy = Strategy::Outside(Box::new(TbpClient::launch(config)?));
        let press_rate = frames_per_press.map_or(PressRate::Instant, PressRate::Fixed);
        Ok(Self::from_parts(strategy, game.rules(), press_rate))
    }

    fn from_parts(strategy: Strategy, rules: &Ruleset, press_rate: PressRate) -> Self {
        Self {
            strategy,
            press_rate,
            pieces_per_minute: None,
            search: Search::new(rules),
            driver: Driver::default(),
            last_frame: 0,
        }
    }

    /// The work that it has done on its plans for the latest piece, in a `WorkMeter`'s units.
    pub(crate) fn work_on_piece(&self) -> u64 {
        self.driver.work_spent
    }

    /// Gets ready for another game. An outside bot stops thinking until then.
    pub(crate) fn reset(&mut self) {
        self.driver = Driver::default();
        if let Strategy::Outside(client) = &mut self.strategy {
            client.stop();
        }
    }

    /// What to do next, without blocking. Only an outside bot can fail.
    pub(crate) fn next_action(&mut self, game: &Game) -> Result<BotAction, Error> {
        self.next_action_within(game, Duration::ZERO)
    }

    /// What to do next, blocking for a short while on an outside bot. This is for a game that
    /// stands still while the bot thinks.
    pub(crate) fn wait_for_action(&mut self, game: &Game) -> Result<BotAction, Error> {
        self.next_action_within(game, POLL_INTERVAL)
    }

    fn next_action_within(&mut self, game: &Game, wait: Duration) -> Result<BotAction, Error> {
        let world = &game.world;
        let driver = &mut self.driver;
        let piece = match &world.piece {
            Some(piece) if world.in_control() && world.frame >= driver.next_press_frame => piece,
            _ => return Ok(ButtonPlan::Nothing.next_action(world)),
        };
        self.search.sync_rules(&world.rules);
        let work = Cell::new(0);
        let allowance = Allowance::for_piece(&work);
        let predictor = Predictor::new(world, &self.search, self.press_rate, allowance);
        let plan_works = driver
            .plan
            .as_mut()
            .is_some_and(|plan| plan.revalidate(predictor, piece));
        if !plan_works {
            // Some rules want a fresh press for each piece, so release what the last plan held.
            if let Some(button) = held_button(world) {
                return Ok(BotAction::Input(Input::Release(button)));
            }
            driver.forget_stale_work(game);
            // Only making plans counts against the allowance, and not checking them.
            work.set(driver.work_spent);
            let pending = driver.replan(&mut self.strategy, game, predictor, piece, wait)?;
            driver.work_spent = work.get();
            if let Some(action) = pending {
                return Ok(action);
            }
        }
        let may_drop = self
            .pieces_per_minute
            .is_none_or(|pace| is_drop_due(world, pace.into()));
        Ok(driver.follow_plan(predictor, piece, may_drop))
    }
}

/// Whether one more piece would keep the game within this pace. That is counted from its start, so
/// the time that a slow piece takes is made up by those after it.
fn is_drop_due(world: &World, pieces_per_minute: u64) -> bool {
    let frames_per_minute = world.tuning().timing.frame_rate.frames(60);
    world.frame * pieces_per_minute >= (world.pieces as u64 + 1) * frames_per_minute
}

impl Driver {
    /// Forgets the last piece's plans, and any thought that the game has moved on from.
    fn forget_stale_work(&mut self, game: &Game) {
        let world = &game.world;
        let is_finished = self
            .plan
            .as_ref()
            .is_some_and(|plan| plan.is_finished(world));
        let is_interrupted = self
            .thought
            .as_ref()
            .is_some_and(|thought| !thought.is_for(game));
        if is_finished || is_interrupted {
            *self = Self::default();
        }
    }

    /// Replaces a plan that no longer works. If the strategy must be asked again first, returns the
    /// action that says so.
    fn replan(
        &mut self,
        strategy: &mut Strategy,
        game: &Game,
        predictor: Predictor,
        piece: &Piece,
        wait: Duration,
    ) -> Result<Option<BotAction>, Error> {
        let is_outside_bot = matches!(strategy, Strategy::Outside(_));
        let plan = match self.repair_plan(predictor, piece, is_outside_bot) {
            Some(repaired) => repaired,
            None => {
                // The other half is for finding a route to a target.
                let choosing = predictor.with_share(2);
                match strategy.choose_targets(game, choosing, piece, &mut self.thought, wait)? {
                    Choice::Made(targets) => self.make_plan(targets, predictor, piece),
                    Choice::Pending(action) => return Ok(Some(action)),
                }
            }
        };
        self.plan = Some(plan);
        self.plan_count += 1;
        Ok(None)
    }

    /// A plan for the first of these targets that can be reached, or else a drop.
    fn make_plan(&self, targets: Vec<Target>, predictor: Predictor, piece: &Piece) -> Plan {
        targets
            .into_iter()
            .take_while(|_| !predictor.allowance.is_low())
            .filter(|target| !target.hold || self.plan_count < MAX_HOLD_PLANS)
            .find_map(|target| Plan::for_target(target, predictor, piece))
            .unwrap_or_else(|| Plan::drop_in_place(predictor.world))
    }

    /// The plan's next action. A tap counts as a step done, and puts off the next press.
    fn follow_plan(&mut self, predictor: Predictor, piece: &Piece, may_drop: bool) -> BotAction {
        let Some(plan) = &mut self.plan else {
            return BotAction::Frame;
        };
        let world = predictor.world;
        let buttons = plan.next_buttons(world, piece, may_drop);
        let action = buttons.next_action(world);
        if let (ButtonPlan::Tap(_), BotAction::Input(Input::Press(_))) = (buttons, action) {
            plan.record_tap(world);
            self.next_press_frame = world.frame + predictor.frames_per_press;
        }
        action
    }

    /// Replaces a plan that no longer works: with another way to the same target, or with a drop if
    /// there is no point in choosing again. `None` means that a new target must be chosen.
    fn repair_plan(
        &self,
        predictor: Predictor,
        piece: &Piece,
        is_outside_bot: bool,
    ) -> Option<Plan> {
        let world = predictor.world;
        let plan = self.plan.as_ref()?;
        if self.thought.is_some() {
            // The repair has failed already.
            return None;
        }
        if self.plan_count >= MAX_PLANS || predictor.allowance.is_low() {
            return Some(Plan::drop_in_place(world));
        }
        let target = plan.valid_target(world)?;
        if target.extra_turns > 0 || target.hold {
            return None;
        }
        let repaired = Plan::for_target(target, predictor, piece);
        if repaired.is_none() && is_outside_bot {
            // It knows nothing of what got in the way, and would only choose the same again.
            return Some(Plan::drop_in_place(world));
        }
        repaired
    }
}

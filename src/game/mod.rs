//! A game: a world, its scripts, and the log of what has come into it.

mod bookmark;
mod driver;
mod fingerprint;
mod joins;
mod log;
mod looks;
mod placements;
mod position;
mod replay;
#[cfg(test)]
mod revision_tests;
mod snapshot;
mod view;

pub(crate) use bookmark::Bookmark;
pub(crate) use joins::{Joins, joined_shapes};
pub(crate) use log::{Log, TimedEntry};
pub use placements::PlacementView;
pub(crate) use replay::{
    CheckBytes, Recorder, ReplayEncoder, ReplayLines, ReplaySummary, Stretch, is_match_replay,
    read_opening,
};
pub use replay::{GameResult, Playback, Replay};
pub use snapshot::Snapshot;
pub use view::{GarbageView, PieceView, Tile, View};

use std::fmt;
use std::rc::Rc;

use crate::engine::{
    AttackTotals, Button, Event, Hook, Hooks, Loss, Outcome, Setup, Status, Stepper, World,
};
use crate::ruleset::{Counter, Ruleset};
use crate::script::{ScriptHost, Scripts};
use crate::source::{Error, Fault};

/// One game, driven by presses, releases and frames. The same rules, setup and input always give
/// the same game.
///
/// A clone plays on by itself, scripts and random streams included. A game is not `Send`: its
/// scripts' values are shared by `Rc`, as Rhai would otherwise pay for atomics and locks. Give each
/// thread the [`Ruleset`] and a [`Setup`], and let it start its own.
///
/// ```
/// use tetris::{Button, Game, Ruleset};
///
/// let mut game = Game::new(&Ruleset::built_in("guideline")?, 7)?;
/// game.press(Button::HardDrop);
/// game.release(Button::HardDrop);
/// game.step();
/// assert_eq!((game.pieces(), game.score()), (1, 38));
/// # Ok::<(), tetris::Error>(())
/// ```
pub struct Game {
    pub(crate) world: World,
    host: ScriptHost,
    beginning: Rc<Beginning>,
    log: Log,
    /// The first failure of a `draw` hook. It is no part of the game's state.
    draw_error: Option<Error>,
}

impl Clone for Game {
    fn clone(&self) -> Self {
        let mut game = self.fork();
        game.world.events = self.world.events.copy();
        game.draw_error = self.draw_error.clone();
        game
    }
}

/// The counters and the position, without the rules, the scripts' state or the log.
impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |kind| &*self.world.rules.geometry[kind].name;
        f.debug_struct("Game")
            .field("rules", &self.rules().name())
            .field("status", &self.status())
            .field("frame", &self.frame())
            .field("score", &self.score())
            .field("lines", &self.lines())
            .field("level", &self.level())
            .field("pieces", &self.pieces())
            .field("piece", &self.piece().map(name))
            .field("held_piece", &self.held_piece().map(name))
            .field("previews", &Vec::from_iter(self.previews().map(name)))
            .field("board", &self.world.board.to_rows())
            .finish_non_exhaustive()
    }
}

/// What a game started from.
struct Beginning {
    /// The rules as they were loaded. The world's own copy changes when a script sets a key.
    rules: Ruleset,
    setup: Setup,
}

impl Game {
    /// Starts a game on an empty board, with the first piece in play.
    pub fn new(rules: &Ruleset, seed: u64) -> Result<Self, Error> {
        Self::start(rules, &Setup::new(seed))
    }

    /// Starts a game from a position. This fails if a script does not compile, or says that it
    /// cannot work on these rules. A script that fails in play ends the game with
    /// [`Status::Error`].
    pub fn start(rules: &Ruleset, setup: &Setup) -> Result<Self, Error> {
        Self::with_scripts(rules, &Scripts::compile(rules)?, setup, Error::from)
    }

    /// Starts another game on the same rules, without compiling the scripts again.
    pub fn again(&self, setup: &Setup) -> Result<Self, Error> {
        Self::with_scripts(self.rules(), self.host.scripts(), setup, Error::from)
    }

    /// Starts a game with scripts that are already compiled. `locate` turns a fault in the setup
    /// into an error that points at where it was written.
    pub(crate) fn with_scripts(
        rules: &Ruleset,
        scripts: &Scripts,
        setup: &Setup,
        locate: impl Fn(Fault) -> Error,
    ) -> Result<Self, Error> {
        let world = setup.world(rules).map_err(&locate)?;
        Self::begin(world, scripts, setup, &locate)
    }

    /// Like [`Self::with_scripts`], for a game that makes the remarks that `--explain` shows.
    pub(crate) fn explained(
        rules: &Ruleset,
        scripts: &Scripts,
        setup: &Setup,
        locate: impl Fn(Fault) -> Error,
    ) -> Result<Self, Error> {
        let mut world = setup.world(rules).map_err(&locate)?;
        world.events.start_remarks();
        Self::begin(world, scripts, setup, &locate)
    }

    /// Runs the world that `setup` has made up to its first piece.
    fn begin(
        world: World,
        scripts: &Scripts,
        setup: &Setup,
        locate: &dyn Fn(Fault) -> Error,
    ) -> Result<Self, Error> {
        let rules = world.rules.clone();
        let mut host = ScriptHost::new(scripts, &world);
        if let Some(preset) = &setup.this {
            host.preset_this(preset.clone());
        }
        let mut game = Self {
            world,
            host,
            beginning: Rc::new(Beginning {
                rules,
                setup: setup.clone(),
            }),
            log: Log::default(),
            draw_error: None,
        };
        game.log.make_room();
        game.stepper().advance();
        if let Some(fault) = game.host.take_preset_fault() {
            return Err(locate(fault.within("this")));
        }
        match game.error() {
            Some(error) if game.host.refused_rules() => Err(error.clone()),
            _ => Ok(game),
        }
    }

    /// A clone without what has been reported of this game: its latest events, and a failure to draw.
    pub(crate) fn fork(&self) -> Self {
        let world = self.world.clone();
        let mut host = ScriptHost::new(self.scripts(), &world);
        host.restore_state(&self.host.save_state(), &world);
        Self {
            world,
            host,
            beginning: self.beginning.clone(),
            log: self.log.clone(),
            draw_error: None,
        }
    }

    /// A stepper for one input or frame, with a fresh budget for the scripts.
    fn stepper(&mut self) -> Stepper<'_, ScriptHost> {
        Stepper::new(&mut self.world, self.host.with_fresh_budget())
    }

    /// Whether a button has been pressed and not released.
    pub fn is_down(&self, button: Button) -> bool {
        self.world.controls.physical.contains(button)
    }

    /// Ends a clear in progress at once, with no frame passing and no piece appearing.
    pub(crate) fn finish_clear(&mut self) -> &[Event] {
        self.stepper().finish_clear();
        self.events()
    }

    /// What happened in the last frame or input, or at the start.
    pub fn events(&self) -> &[Event] {
        self.world.events.as_slice()
    }

    /// Everything there is to draw. This runs the scripts' `draw` hooks, which cannot change the
    /// game: if one fails, play goes on, and [`Self::error`] says how it failed.
    pub fn view(&mut self) -> View {
        if self.status() == Status::Error {
            return self.view_without_hud();
        }
        let (hud, error) = self.host.draw(&mut self.world);
        if self.draw_error.is_none() {
            self.draw_error = error;
        }
        View::new(&self.world, hud)
    }

    /// What there is to draw without running any script.
    pub(crate) fn view_without_hud(&self) -> View {
        View::new(&self.world, Default::default())
    }

    pub(crate) fn scripts(&self) -> &Scripts {
        self.host.scripts()
    }

    /// Each script's `this`, by the script's name.
    pub(crate) fn this_by_script(&self) -> serde_json::Map<String, serde_json::Value> {
        self.host.this_by_script()
    }

    /// The rules as they were loaded.
    pub fn rules(&self) -> &Ruleset {
        &self.beginning.rules
    }

    /// Whether a script defines this hook.
    pub(crate) fn has_hook(&self, hook: Hook) -> bool {
        self.host.is_defined(hook)
    }

    /// What the game started from.
    pub fn setup(&self) -> &Setup {
        &self.beginning.setup
    }

    pub(crate) fn log(&self) -> &Log {
        &self.log
    }

    /// Whether the game is still going.
    pub fn status(&self) -> Status {
        self.world.status()
    }

    /// Why the game was lost, if it was.
    pub fn loss(&self) -> Option<&Loss> {
        self.world.loss()
    }

    /// How a script failed, if one did. A failure in play ends the game with [`Status::Error`]. One
    /// in a `draw` hook is known only once [`Self::view`] has met it, and ends nothing.
    pub fn error(&self) -> Option<&Error> {
        self.fatal_error().or(self.draw_error())
    }

    /// The failure that ended the game.
    pub(crate) fn fatal_error(&self) -> Option<&Error> {
        match self.world.outcome()? {
            Outcome::Failed(error) => Some(error),
            _ => None,
        }
    }

    /// The first failure of a `draw` hook.
    pub(crate) fn draw_error(&self) -> Option<&Error> {
        self.draw_error.as_ref()
    }

    /// How many frames have run.
    pub fn frame(&self) -> u64 {
        self.world.frame
    }

    /// The score.
    pub fn score(&self) -> i64 {
        self.world.score
    }

    /// The lines cleared.
    pub fn lines(&self) -> i64 {
        self.world.lines
    }

    /// The level.
    pub fn level(&self) -> i64 {
        self.world.level()
    }

    /// A counter's value, with time in milliseconds.
    pub(crate) fn counter(&self, counter: Counter) -> i64 {
        match counter {
            Counter::Score => self.score(),
            Counter::Level => self.level(),
            Counter::Lines => self.lines(),
            Counter::Time => self.world.milliseconds() as i64,
            Counter::Pieces => self.pieces(),
        }
    }

    /// What it has attacked with and been attacked with.
    pub fn attack_totals(&self) -> AttackTotals {
        self.world.garbage.totals
    }

    /// The pieces locked.
    pub fn pieces(&self) -> i64 {
        self.world.pieces
    }
}

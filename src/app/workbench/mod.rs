//! Tools in the window for the author of a ruleset: an overlay that explains events, stepping by
//! frames, reloading on save, and saving a game as a test scenario.

mod difference;
mod input_log;
mod overlay;
mod reload;
mod rerun;
mod save;
#[cfg(test)]
mod tests;
mod watch;

use input_log::InputLog;
pub(crate) use overlay::EventOverlay;
pub(crate) use reload::{BrokenRules, Reload, Reloader};
pub(crate) use rerun::Rerun;
pub(crate) use save::save_scenario;

use super::deadline::{Deadline, TimeSlice};
use super::store::Settings;
use crate::engine::Setup;
use crate::game::Game;
use crate::ruleset::{Recipe, Ruleset};
use crate::source::Error;

/// The state of the author's tools on one play screen.
pub(crate) struct Workbench {
    pub overlay: EventOverlay,
    pub shows_overlay: bool,
    pub reloader: Reloader,
    /// Whether the game is paused with no dialog over it, to be run a frame at a time.
    pub is_stepping: bool,
    /// Whether the game has been reloaded or stepped.
    pub is_altered: bool,
    /// The inputs by which a scenario reached the position that each try starts from.
    opening: Option<InputLog>,
    /// The next try, while it is on its way to that position.
    next_try: Option<Rerun>,
}

impl Workbench {
    pub fn new(game: &Game) -> Self {
        Self {
            overlay: EventOverlay::default(),
            shows_overlay: false,
            reloader: Reloader::new(game.rules()),
            is_stepping: false,
            is_altered: false,
            opening: None,
            next_try: None,
        }
    }

    /// Makes a workbench whose games all start from a scenario's position, and the first of those
    /// games. This comes before the window opens, and so takes as long as it needs.
    pub fn from_position(
        position: &Game,
        recipe: &Recipe,
        settings: &Settings,
    ) -> Result<(Self, Rerun), Error> {
        let opening = InputLog::from_game(position);
        let workbench = Self {
            opening: Some(opening.clone()),
            ..Self::new(position)
        };
        let rules = workbench.load_rules(recipe, settings)?;
        let mut first_try = Rerun::new(Game::start(&rules, &opening.setup)?);
        first_try.advance(&opening, TimeSlice::UNLIMITED.start());
        Ok((workbench, first_try))
    }

    /// Whether the game may set a record: it is unaltered, and did not start from a scenario.
    pub fn allows_record(&self) -> bool {
        !self.is_altered && self.opening.is_none()
    }

    /// Loads the rules as their files are now. A scenario's steps were written for the rules' own
    /// handling, so the player's handling applies only if no steps have been played.
    pub fn load_rules(&self, recipe: &Recipe, settings: &Settings) -> Result<Ruleset, Error> {
        let rules = recipe.load()?;
        if self.opening.as_ref().is_none_or(InputLog::is_empty) {
            settings.apply_handling(&rules)
        } else {
            Ok(rules)
        }
    }

    /// Starts another try on the rules of `game`, or on those that are being reloaded. It starts
    /// from `setup` and is returned, unless it is to start from a scenario's position: then it
    /// comes from [`Self::advance_opening`].
    pub fn retry(&mut self, game: &Game, setup: &Setup) -> Result<Option<Game>, Error> {
        let reloading = self.reloader.forget_inputs();
        let game = reloading.as_ref().unwrap_or(game);
        let Some(opening) = &self.opening else {
            return game.again(setup).map(Some);
        };
        if self.next_try.is_none() {
            self.next_try = Some(Rerun::new(game.again(&opening.setup)?));
        }
        Ok(None)
    }

    /// Puts the tools as they are at the start of a try.
    pub fn reset_tools(&mut self) {
        self.is_stepping = false;
        self.is_altered = false;
        self.overlay = EventOverlay::default();
    }

    /// Whether a try is on its way to the scenario's position.
    pub fn is_playing_opening(&self) -> bool {
        self.next_try.is_some()
    }

    /// Plays that try on until the deadline, and returns it once it has arrived.
    pub fn advance_opening(&mut self, deadline: Deadline) -> Option<Rerun> {
        let opening = self.opening.as_ref()?;
        self.next_try
            .take_if(|next_try| next_try.advance(opening, deadline))
    }

    /// How far the opening or a reload has been played, from 0 to 100, while one is under way.
    pub fn percent_rerun(&self) -> Option<u64> {
        match (&self.opening, &self.next_try) {
            (Some(opening), Some(next_try)) => Some(opening.percent_played(&next_try.game)),
            _ => self.reloader.percent_done(),
        }
    }
}

//! Playing one case's steps.

use std::collections::HashMap;

use super::case::Case;
use super::step::Step;
use crate::engine::{Button, Event, Input, Status};
use crate::game::{Game, View};
use crate::ruleset::Ruleset;
use crate::script::Scripts;
use crate::source::{Error, Fault};

const LONGEST_HOURS: i64 = 24;
const MOST_EVENTS: usize = 1_000_000;

/// Rules that earlier cases have loaded and compiled.
#[derive(Default)]
pub(super) struct Shelf(HashMap<String, (Ruleset, Scripts)>);

impl Shelf {
    fn rules_for(&mut self, case: &Case) -> Result<(Ruleset, Scripts), Error> {
        const KEPT: usize = 32;
        let key = case.rules_key();
        if let Some(loaded) = self.0.get(&key) {
            return Ok(loaded.clone());
        }
        let rules = case.recipe()?.load()?;
        let loaded = (rules.clone(), Scripts::compile(&rules)?);
        if self.0.len() == KEPT {
            self.0.clear();
        }
        self.0.insert(key, loaded.clone());
        Ok(loaded)
    }
}

/// A case that has been played.
pub(crate) struct Run<'a> {
    pub case: &'a Case,
    pub game: Game,
    pub before: View,
    pub after: View,
    pub events: Vec<Event>,
}

impl<'a> Run<'a> {
    pub(super) fn new(case: &'a Case, shelf: &mut Shelf) -> Result<Self, Error> {
        let (rules, scripts) = shelf.rules_for(case)?;
        let mut game = Game::with_scripts(&rules, &scripts, &case.setup(), |fault| case.blame(fault))?;
        let before = game.view();
        let longest = rules.tuning.timing.frame_rate.frames(LONGEST_HOURS * 3600);
        let mut player = Player { events: game.events().to_vec(), game, longest };
        player.play(case.steps()).map_err(|fault| case.blame(fault.within("steps")))?;
        let Player { mut game, mut events, .. } = player;
        events.extend_from_slice(game.finish_clear());
        Ok(Self { case, before, after: game.view(), game, events })
    }
}

struct Player {
    game: Game,
    events: Vec<Event>,
    /// The most frames that may run.
    longest: u64,
}

impl Player {
    fn play(&mut self, steps: &[Step]) -> Result<(), Fault> {
        let mut length = 0u64;
        for (index, step) in steps.iter().enumerate() {
            length = length.saturating_add(step.length());
            self.check_length(length).map_err(|fault| fault.within(index))?;
        }
        steps
            .iter()
            .enumerate()
            .try_for_each(|(index, step)| self.take(step).map_err(|fault| fault.within(index)))
    }

    fn check_length(&self, frames: u64) -> Result<(), Fault> {
        match frames > self.longest {
            true => Err(Fault::new(format!(
                "the steps are over the limit of {LONGEST_HOURS} hours ({} frames)",
                self.longest
            ))),
            false => Ok(()),
        }
    }

    fn is_playing(&self) -> bool {
        self.game.status() == Status::Playing
    }

    fn take(&mut self, step: &Step) -> Result<(), Fault> {
        self.hold_only(if let Step::Keys(buttons, _) = step { buttons } else { &[] })?;
        for _ in 0..step.length() {
            match step {
                _ if !self.is_playing() => break,
                Step::Keys(..) => self.advance(None)?,
                Step::Act(button, _) => {
                    while self.is_playing() && !self.game.world.in_control() {
                        self.advance(None)?;
                    }
                    self.advance(Some(Input::Act(*button)))?;
                }
            }
        }
        Ok(())
    }

    fn hold_only(&mut self, buttons: &[Button]) -> Result<(), Fault> {
        for &button in Button::ALL {
            if self.game.is_down(button) && !buttons.contains(&button) {
                self.advance(Some(Input::Release(button)))?;
            }
        }
        for &button in buttons {
            if !self.game.is_down(button) {
                self.advance(Some(Input::Press(button)))?;
            }
        }
        Ok(())
    }

    /// Applies an input or, with none, runs a frame.
    fn advance(&mut self, input: Option<Input>) -> Result<(), Fault> {
        self.events.extend_from_slice(match input {
            Some(input) => self.game.input(input),
            None => self.game.step(),
        });
        if self.events.len() > MOST_EVENTS {
            return Err(Fault::new(format!("this case is over the limit of {MOST_EVENTS} events")));
        }
        self.check_length(self.game.frame())
    }
}

//! Plays a case's steps, within limits on game time and on events.

use super::case::Case;
use super::event_log::EventLog;
use super::expect::{Expect, Moment, Unmet};
use super::explain::{self, StateNote};
use super::patience::Patience;
use super::step::{Step, StepItem};
use crate::engine::{Button, Entry, Input, Stage, Status};
use crate::game::Game;
use crate::ruleset::MAX_HOURS;
use crate::source::{Error, Fault, Within};

/// The most events that one case may cause.
const MAX_EVENTS: usize = 1_000_000;
/// The most memory, in MiB, that one case's events and explanations may take.
const MAX_RECORDED_MIB: usize = 160;
/// The most events that the `expect`s among one case's steps may look through, all told.
const MAX_SEARCHED_EVENTS: usize = 20_000_000;

/// Feeds steps to a game, and collects the events that they cause.
pub(super) struct StepPlayer {
    pub game: Game,
    pub events: EventLog,
    /// The memory that the notes for `--explain` take.
    note_bytes: usize,
    /// Each script's `this` as of the last note.
    explained_this: serde_json::Map<String, serde_json::Value>,
    /// How many events the `expect`s so far have had to look through.
    searched_events: usize,
    /// The most frames that the case may run.
    max_frames: u64,
}

impl StepPlayer {
    pub fn new(mut game: Game, max_frames: u64) -> Self {
        let mut events = EventLog::default();
        events.record(&mut game);
        Self {
            game,
            events,
            note_bytes: 0,
            explained_this: Default::default(),
            searched_events: 0,
            max_frames,
        }
    }

    /// Checks that the steps, as written, fit the board and the limit on game time.
    pub fn check_steps(&self, items: &[StepItem]) -> Result<(), Fault> {
        let mut length = 0u64;
        for (index, item) in items.iter().enumerate() {
            length = length.saturating_add(item.step().map_or(0, Step::length));
            self.check_frame_limit(length).within(index)?;
            let geometry = &self.game.rules().geometry;
            match item.step() {
                Some(&Step::Receive(arrival)) => Entry::Receive(arrival).check(geometry),
                Some(Step::Edit(step)) => step.edits(geometry).map(drop),
                _ => Ok(()),
            }
            .within(index)?;
        }
        Ok(())
    }

    fn check_frame_limit(&self, frames: u64) -> Result<(), Fault> {
        if frames > self.max_frames {
            let message = format!("this takes the scenario over the limit of {MAX_HOURS} hours");
            let help = format!("this case can run {} frames", self.max_frames);
            return Err(Fault::new(message).help(help));
        }
        Ok(())
    }

    /// Counts the events that an `expect` will look through towards their limit.
    pub fn count_search(&mut self, expect: &toml::Table) -> Result<(), Fault> {
        if expect.contains_key("events") || expect.contains_key("never") {
            self.searched_events += self.events.len();
        }
        if self.searched_events > MAX_SEARCHED_EVENTS {
            let message = format!(
                "this case's `expect`s look through more than the limit of {MAX_SEARCHED_EVENTS} events"
            );
            return Err(Fault::new(message).help("each looks from the start, so split the case"));
        }
        Ok(())
    }

    /// Compares the game with an `expect`, as though the steps ended here. A clear in progress is
    /// finished in a copy, so that the game goes on as it would have.
    pub fn compare(
        &mut self,
        case: &Case,
        expect: Expect,
        steps_played: usize,
    ) -> Result<Vec<Unmet>, Error> {
        let mut copy;
        let mut finishing_events = EventLog::default();
        let mut game = &mut self.game;
        if matches!(game.world.stage, Stage::Clearing { .. }) {
            copy = game.fork();
            finishing_events.extend(copy.finish_clear());
            game = &mut copy;
        }
        let view = game.view();
        let moment = Moment {
            case,
            game,
            view: &view,
            events: [&self.events, &finishing_events],
        };
        let heading = match steps_played {
            0 => format!("{}, at the start", case.name),
            number => format!("{}, after step {number}", case.name),
        };
        Ok(moment.compare(expect, &heading))
    }

    /// Explains the game's state, and counts the note towards the limit on memory.
    pub fn explain_state(&mut self) -> StateNote {
        let mut lines = explain::state(&self.game);
        let this = self.game.this_by_script();
        lines.extend(explain::changed_this(&self.explained_this, &this));
        self.explained_this = this;
        let text_bytes: usize = lines.iter().map(String::capacity).sum();
        self.note_bytes += size_of::<StateNote>() + size_of_val(&*lines) + text_bytes;
        StateNote {
            event_count: self.events.len(),
            remark_count: self.events.remarks.len(),
            lines,
        }
    }

    fn is_playing(&self) -> bool {
        self.game.status() == Status::Playing
    }

    /// Plays one step, stopping early if the game ends. An action first waits until the player is
    /// in control.
    pub fn play_step(&mut self, step: &Step) -> Result<(), Fault> {
        match step {
            Step::Keys(buttons, _) => self.hold_only(buttons)?,
            Step::Act(..) => self.hold_only(&[])?,
            Step::Receive(_) | Step::Edit(_) => {}
        }
        for _ in 0..step.length() {
            if !self.is_playing() {
                break;
            }
            match step {
                Step::Keys(..) => self.run_frame()?,
                Step::Act(button, _) => {
                    self.wait_for_piece()?;
                    self.send_input(Input::Act(*button))?;
                }
                Step::Receive(arrival) => self.send(Entry::Receive(*arrival))?,
                Step::Edit(step) => {
                    for edit in step.edits(&self.game.rules().geometry)? {
                        self.send(Entry::Edit(edit))?;
                    }
                }
            }
        }
        self.check_limits()
    }

    /// Runs frames until the player is in control, or the game ends.
    fn wait_for_piece(&mut self) -> Result<(), Fault> {
        let mut patience = Patience::new(self.max_frames);
        while self.is_playing() && !self.game.world.in_control() {
            patience.wait_frame(&self.game.world)?;
            self.run_frame()?;
        }
        Ok(())
    }

    /// Releases and then presses buttons, so that exactly these are down.
    fn hold_only(&mut self, buttons: &[Button]) -> Result<(), Fault> {
        for &button in Button::ALL {
            if self.game.is_down(button) && !buttons.contains(&button) {
                self.send_input(Input::Release(button))?;
            }
        }
        for &button in buttons {
            if !self.game.is_down(button) {
                self.send_input(Input::Press(button))?;
            }
        }
        Ok(())
    }

    fn send_input(&mut self, input: Input) -> Result<(), Fault> {
        self.send(Entry::Input(input))
    }

    fn send(&mut self, entry: Entry) -> Result<(), Fault> {
        self.game.apply(entry);
        self.events.record(&mut self.game);
        self.check_limits()
    }

    fn run_frame(&mut self) -> Result<(), Fault> {
        self.game.step();
        self.events.record(&mut self.game);
        self.check_limits()
    }

    /// Checks the events and the frames so far against their limits.
    fn check_limits(&self) -> Result<(), Fault> {
        if self.events.len() > MAX_EVENTS {
            return Err(Fault::new(format!(
                "this case is over the limit of {MAX_EVENTS} events"
            )));
        }
        if self.events.bytes() + self.note_bytes > MAX_RECORDED_MIB << 20 {
            let message =
                format!("this case's events are over the limit of {MAX_RECORDED_MIB} MiB");
            return Err(Fault::new(message).help("play fewer steps in one case"));
        }
        self.check_frame_limit(self.game.frame())
    }
}

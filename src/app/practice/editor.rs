//! A game in real time that can be edited and undone.
//!
//! After anything but play, the game stands still until the player next presses one of its buttons.

use std::time::Duration;

use super::history::History;
use crate::app::deadline::Deadline;
use crate::app::play::Session;
use crate::app::play::clock::Phase;
use crate::app::signal::Switch;
use crate::engine::{Button, Edit, Pos, Status};
use crate::game::Game;

pub(super) struct Editor {
    pub session: Session,
    pub history: History,
    /// What the player has chosen. It is no part of a step, so undo leaves it alone.
    has_gravity: bool,
    /// Whether the game is to stand still as soon as there is a piece to play.
    should_wait: bool,
    /// How many times the game has changed by anything but play.
    revision: u64,
}

impl Editor {
    pub fn new(mut session: Session, history: History) -> Self {
        let has_gravity = session.game.world.has_gravity;
        session.pause();
        Self {
            session,
            history,
            has_gravity,
            should_wait: true,
            revision: 0,
        }
    }

    pub fn game(&self) -> &Game {
        &self.session.game
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn is_over(&self) -> bool {
        self.game().status() != Status::Playing
    }

    pub fn is_waiting(&self) -> bool {
        self.session.clock.phase == Phase::Paused
    }

    /// Runs the frames that are due, and returns whether the game looks any different.
    pub fn tick(&mut self, now: Duration, deadline: Deadline) -> bool {
        let was_waiting = self.is_waiting();
        if was_waiting && !self.is_ready() {
            self.should_wait = true;
            self.session.run_from(now);
        }
        let history = &mut self.history;
        let has_run = self
            .session
            .tick_watched(now, deadline, &mut |session| history.observe(session));
        if self.should_wait {
            self.wait();
        }
        has_run || self.is_waiting() != was_waiting
    }

    /// Whether there is a piece that any button would act on.
    fn is_ready(&self) -> bool {
        let world = &self.game().world;
        world.in_control() && world.controls.drop_guard == 0
    }

    /// Makes the game stand still, once any delay has run out.
    pub fn wait(&mut self) {
        self.should_wait = true;
        if self.is_ready() && !self.is_waiting() {
            self.session.pause();
        }
    }

    pub fn resume(&mut self, now: Duration) {
        self.should_wait = false;
        if self.is_waiting() {
            self.session.run_from(now);
        }
    }

    pub fn press(&mut self, switch: Switch, button: Button, now: Duration) {
        self.resume(now);
        self.session.press(switch, button);
        self.history.observe(&self.session);
    }

    pub fn has_gravity(&self) -> bool {
        self.has_gravity
    }

    pub fn set_gravity(&mut self, is_on: bool) {
        self.has_gravity = is_on;
        if self.game().world.has_gravity != is_on {
            self.session.edit(Edit::Gravity(is_on));
            self.revision += 1;
        }
    }

    /// Makes these edits as one step. In a game that is over, they are made to the step before.
    pub fn edit(&mut self, edits: &[Edit]) {
        self.reopen();
        self.history.keep_play(&self.session);
        self.apply(edits);
        self.history.add_position(&self.session);
    }

    /// Makes these edits as part of the step that the last call of [`Self::edit`] made.
    pub fn edit_further(&mut self, edits: &[Edit]) {
        self.apply(edits);
        self.history.amend_position(&self.session);
    }

    fn apply(&mut self, edits: &[Edit]) {
        for &edit in edits {
            self.session.edit(edit);
        }
        self.session.tally.notice_edit(&self.session.game);
        self.revision += 1;
        self.wait();
    }

    /// Undoes the end of the game, if it has ended.
    pub fn reopen(&mut self) {
        if self.is_over() {
            self.history.go_back_into_play();
            self.go_to_current_step();
        }
    }

    /// The edits that give these places these cells, for those that are on the board and differ.
    pub fn cell_edits(&self, cells: &[(Pos, Option<char>)]) -> Vec<Edit> {
        let board = &self.game().world.board;
        let mut edits = Vec::new();
        for &((x, y), letter) in cells {
            let old_letter = board.get((x, y)).map(|cell| cell.cell_type.letter);
            if board.bits().contains(x, y)
                && old_letter != letter
                && let (Ok(x), Ok(y)) = (x.try_into(), y.try_into())
            {
                edits.push(Edit::Cell { x, y, letter });
            }
        }
        edits
    }

    /// The edits that turn the board into one with `letter_at` each place. Those of one letter come
    /// together, which makes them one step of a saved scenario.
    pub fn board_edits(&self, letter_at: &dyn Fn(Pos) -> Option<char>) -> Vec<Edit> {
        let geometry = &self.game().rules().geometry;
        let places = (0..geometry.rows).flat_map(|y| (0..geometry.width).map(move |x| (x, y)));
        let mut cells: Vec<_> = places.map(|place| (place, letter_at(place))).collect();
        cells.sort_by_key(|&(_, letter)| letter);
        self.cell_edits(&cells)
    }

    /// Goes on with another game. Undo leads back to this one.
    pub fn start(&mut self, game: &Game) {
        self.history.keep_play(&self.session);
        self.history.add_game(game);
        self.go_to_current_step();
    }

    pub fn undo(&mut self) {
        if self.history.can_undo(&self.session.game) {
            self.history.undo(&self.session);
            self.go_to_current_step();
        }
    }

    pub fn redo(&mut self) {
        if self.history.can_redo() {
            self.history.redo();
            self.go_to_current_step();
        }
    }

    pub fn retry(&mut self) {
        self.history.retry();
        self.go_to_current_step();
    }

    fn go_to_current_step(&mut self) {
        self.history.restore(&mut self.session);
        self.set_gravity(self.has_gravity);
        self.revision += 1;
        self.should_wait = true;
    }
}

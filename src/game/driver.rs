//! The one way in which a game moves on: an entry or a frame at a time, live or from a log.

use super::{Game, Log};
use crate::engine::{Arrival, Button, Edit, Entry, Event, Input, Status};
use crate::source::Error;

impl Game {
    /// Runs one frame, and returns what happened in it.
    pub fn step(&mut self) -> &[Event] {
        let pieces_before = self.world.pieces;
        self.stepper().frame();
        self.make_room_after_lock(pieces_before);
        self.events()
    }

    /// Applies an input between two frames, and returns what happened at once.
    pub fn input(&mut self, input: Input) -> &[Event] {
        self.apply(Entry::Input(input))
    }

    /// Puts a button down.
    pub fn press(&mut self, button: Button) -> &[Event] {
        self.input(Input::Press(button))
    }

    /// Lets a button up.
    pub fn release(&mut self, button: Button) -> &[Event] {
        self.input(Input::Release(button))
    }

    /// Queues an attack, which rises as the rules' `[garbage]` says. Its holes are in this column,
    /// or else where the rules choose. Like an input, this is part of the game's replay.
    ///
    /// ```
    /// let mut game = tetris::Game::new(&tetris::Ruleset::built_in("guideline")?, 7)?;
    /// game.receive(2, Some(0))?;
    /// assert_eq!(game.attack_totals().pending(), 2);
    /// game.press(tetris::Button::HardDrop);
    /// assert_eq!(game.view().stack.len(), 2 * 9 + 4);
    /// # Ok::<(), tetris::Error>(())
    /// ```
    pub fn receive(&mut self, rows: u32, hole: Option<i32>) -> Result<&[Event], Error> {
        let arrival = Arrival::from_outside(rows, hole, &self.rules().geometry)?;
        Ok(self.apply(Entry::Receive(arrival)))
    }

    /// Fills a place with the cell that a grid's character stands for, or with `None` empties it.
    /// Like an input, this is part of the game's replay.
    pub fn set_cell(&mut self, x: i32, y: i32, letter: Option<char>) -> Result<&[Event], Error> {
        let edit = Edit::cell(x, y, letter, &self.rules().geometry)?;
        Ok(self.apply(Entry::Edit(edit)))
    }

    /// Logs an entry and applies it. A game that is over ignores it.
    pub(crate) fn apply(&mut self, entry: Entry) -> &[Event] {
        if self.status() == Status::Playing {
            self.log.push(self.world.frame, entry);
        }
        let pieces_before = self.world.pieces;
        self.stepper().apply(entry);
        self.make_room_after_lock(pieces_before);
        self.events()
    }

    fn make_room_after_lock(&mut self, pieces_before: i64) {
        if self.world.pieces != pieces_before {
            self.log.make_room();
        }
    }

    /// How many frames it has run, and how many entries it has had. Each step of [`Self::follow`]
    /// adds one to either.
    pub(crate) fn progress(&self) -> (u64, usize) {
        (self.frame(), self.log.len())
    }

    /// Takes one step along `log`, of which this game's own log must be the start: applies the next
    /// entry if it is due, or else runs a frame. Returns `false`, and does neither, if the game is
    /// over, or has reached frame `until` and had the entries that follow it.
    pub(crate) fn follow(&mut self, log: &Log, until: u64) -> bool {
        if self.status() != Status::Playing {
            return false;
        }
        match log.get(self.log.len()) {
            Some((frame, entry)) if frame == self.frame() => self.apply(entry),
            _ if self.frame() < until => self.step(),
            _ => return false,
        };
        true
    }
}

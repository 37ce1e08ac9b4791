//! Where the world sits while a script has it.

use std::cell::{Cell, Ref, RefCell, RefMut};
use std::collections::BTreeMap;
use std::rc::Rc;

use rhai::{Dynamic, EvalAltResult};

use super::compile::{Program, Scripts};
use crate::engine::{Mark, World};
use crate::source::printable;

pub(super) type Outcome<T> = Result<T, Box<EvalAltResult>>;

/// A world, and each script's `this` at that moment.
pub(super) struct Checkpoint {
    pub world: World,
    pub states: Vec<Dynamic>,
}

/// Shared, so that a snapshot copies none of them until one is saved.
pub(super) type Checkpoints = Rc<BTreeMap<Mark, Rc<Checkpoint>>>;

/// The host swaps the world in for one call and out again, so no borrow crosses Rhai.
pub(super) struct Slot {
    pub scripts: Scripts,
    pub world: RefCell<World>,
    /// Which script is running.
    pub script: Cell<usize>,
    pub drawing: Cell<bool>,
    pub checkpoints: RefCell<Checkpoints>,
    /// The script has said that it cannot work on these rules.
    pub refused: Cell<bool>,
}

/// What scripts know as `game`.
#[derive(Clone)]
pub(super) struct Game(pub Rc<Slot>);

impl Game {
    pub fn read(&self) -> Ref<'_, World> {
        self.0.world.borrow()
    }

    pub fn write(&self) -> Outcome<RefMut<'_, World>> {
        match self.0.drawing.get() {
            true => {
                Err("`draw` can change nothing, and draws no random numbers; do this in another hook".into())
            }
            false => Ok(self.0.world.borrow_mut()),
        }
    }

    /// The world, to leave a request in for the referee.
    pub fn request(&self) -> Outcome<RefMut<'_, World>> {
        let world = self.write()?;
        match world.outcome() {
            Some(_) => Err("the game is already over; to play on after a top-out, define `rescue`".into()),
            None => Ok(world),
        }
    }

    pub fn program(&self) -> &Program {
        &self.0.scripts.0[self.0.script.get()]
    }
}

const MOST_PRINTS: usize = 100;
const LONGEST_PRINT: usize = 1000;

thread_local! {
    static PRINTED: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

pub(super) fn print(text: &str) {
    super::budget::charge(100);
    PRINTED.with_borrow_mut(|printed| {
        if printed.len() < MOST_PRINTS {
            printed.push(printable(&text[..text.floor_char_boundary(LONGEST_PRINT)]));
        }
    });
}

pub(super) fn take_printed() -> Vec<String> {
    PRINTED.take()
}

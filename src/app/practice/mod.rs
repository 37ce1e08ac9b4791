//! The practice board: a game whose position the player can edit, undo and save.

use super::play::Launch;
use super::screen::{Context, Screen};
use crate::source::Error;

pub(crate) struct Practice;

impl Practice {
    /// Opens a board on the launch's rules.
    pub fn open(_launch: Launch, _context: &mut Context) -> Result<Box<dyn Screen>, Error> {
        Err(Error::new("there is no practice board"))
    }
}

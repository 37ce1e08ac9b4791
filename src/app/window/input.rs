//! Passes the keyboard's, the mouse's and the gamepads' events to the shell.

use super::Key;
#[cfg(feature = "gamepad")]
use crate::app::gamepad::Gamepads;
use crate::app::shell::Shell;
use crate::app::signal::{Signal, Switch};
use crate::app::store::{Profile, Settings};
use crate::versus::MAX_SEATS;

/// Something that has happened to the window, told alike on every desktop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Event {
    /// A press, or a repeat if the key is already down.
    Down(Key),
    Up(Key),
    Typed(char),
    /// The key just pressed begins the system's shortcuts, so the player may be leaving.
    SystemKey(Key),
    Focus(bool),
    Mouse(Mouse),
    Close,
}

/// Which of the mouse's buttons are down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Buttons {
    pub left: bool,
    pub right: bool,
}

/// The mouse at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Mouse {
    pub at: (i32, i32),
    pub is_inside: bool,
    pub buttons: Buttons,
    /// How the wheel has just turned: 1 towards the end of a list, -1 towards its start, or 0.
    pub scroll: i32,
}

#[derive(Default)]
pub(super) struct Input {
    queued: Vec<Event>,
    /// Where the mouse pointer is, if it is in the window or was dragged out of it.
    pointer: Option<(i32, i32)>,
    buttons: Buttons,
    #[cfg(feature = "gamepad")]
    gamepads: Gamepads,
}

impl Input {
    pub fn queue(&mut self, events: Vec<Event>) {
        self.queued.extend(events);
    }

    pub fn deliver(&mut self, shell: &mut Shell) {
        for event in std::mem::take(&mut self.queued) {
            match event {
                Event::Down(key) => shell.set_switch(Switch::Key(key), true),
                Event::Up(key) => shell.set_switch(Switch::Key(key), false),
                Event::Typed(character) => shell.signal(Signal::Typed(character)),
                Event::SystemKey(key) if is_bound(key, &shell.context.settings) => {}
                Event::SystemKey(_) => shell.signal(Signal::Blur),
                Event::Focus(has_focus) => {
                    #[cfg(feature = "gamepad")]
                    self.gamepads.set_focus(has_focus);
                    shell.set_focus(has_focus);
                }
                Event::Mouse(mouse) => self.deliver_mouse(mouse, shell),
                Event::Close => shell.quit(),
            }
        }
        #[cfg(feature = "gamepad")]
        for (switch, is_down) in self.gamepads.poll() {
            shell.set_switch(switch, is_down);
        }
    }

    /// Signals how the mouse differs from its last state.
    fn deliver_mouse(&mut self, mouse: Mouse, shell: &mut Shell) {
        let now = mouse.buttons;
        let before = std::mem::replace(&mut self.buttons, now);
        let is_dragging = before.left || before.right;
        let pointer = (mouse.is_inside || is_dragging).then_some(mouse.at);
        let has_moved = pointer != self.pointer;
        self.pointer = pointer;
        let Some((x, y)) = pointer else { return };

        // The move goes first, so that a drag reaches the place where it was let go.
        if has_moved {
            shell.signal(Signal::Point(x, y));
        }
        if (before.left && !now.left) || (before.right && !now.right) {
            shell.signal(Signal::Unclick);
        }
        if now.left && !before.left {
            shell.signal(Signal::Click(x, y));
        }
        if now.right && !before.right {
            shell.signal(Signal::RightClick(x, y));
        }
        if mouse.scroll != 0 {
            shell.signal(Signal::Scroll(mouse.scroll));
        }
    }
}

/// Whether any player has an action on a key.
fn is_bound(key: Key, settings: &Settings) -> bool {
    let mut profiles = (0..MAX_SEATS).map(Profile::Player).chain([Profile::Alone]);
    profiles.any(|profile| !Switch::Key(key).actions_for(profile, settings).is_empty())
}

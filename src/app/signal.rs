//! The input events that screens receive from the keyboard, the mouse and gamepads.

use super::store::{Action, Pad, Profile, Settings};
use crate::app::window::Key;
use crate::engine::Button;

/// A key or a gamepad button: anything that is either down or up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Switch {
    Key(Key),
    /// A button, and which gamepad it is on: they count from 0 in the order of their first presses.
    #[cfg_attr(not(feature = "gamepad"), allow(dead_code))]
    Pad(Pad, usize),
}

/// One input event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Signal {
    Down(Switch),
    /// The system's own auto-repeat, which suits menus and not play.
    Repeat(Switch),
    Up(Switch),
    Typed(char),
    /// The pointer has moved to this pixel.
    Point(i32, i32),
    /// The left mouse button has gone down at this pixel.
    Click(i32, i32),
    RightClick(i32, i32),
    /// A mouse button has come up, which ends a drag.
    Unclick,
    /// The wheel has turned: 1 is towards the end of a list.
    Scroll(i32),
    /// The player has left the game: the window has lost the keyboard focus, or is being dragged.
    Blur,
}

/// A command for moving through menus and lists. These cannot be rebound, so that nobody is ever
/// locked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Nav {
    Up,
    Down,
    Left,
    Right,
    Next,
    Confirm,
    Back,
}

impl Switch {
    /// The actions that the player has bound it to.
    pub fn actions(self, settings: &Settings) -> Vec<Action> {
        self.actions_for(Profile::Alone, settings)
    }

    /// The actions that it has for one profile. Alone, any gamepad will do; among several, each
    /// player has the gamepad of their number.
    pub fn actions_for(self, profile: Profile, settings: &Settings) -> Vec<Action> {
        match (self, profile) {
            (Self::Key(key), _) => settings.keys_of(profile).actions(key).collect(),
            (Self::Pad(_, gamepad), Profile::Player(player)) if gamepad != player => Vec::new(),
            (Self::Pad(pad, _), _) => settings.gamepad.actions(pad).collect(),
        }
    }

    /// The navigation command that it stands for, if any.
    fn nav(self) -> Option<Nav> {
        let nav = match self {
            Self::Key(Key::Up) | Self::Pad(Pad::Up, _) => Nav::Up,
            Self::Key(Key::Down) | Self::Pad(Pad::Down, _) => Nav::Down,
            Self::Key(Key::Left) | Self::Pad(Pad::Left, _) => Nav::Left,
            Self::Key(Key::Right) | Self::Pad(Pad::Right, _) => Nav::Right,
            Self::Key(Key::Tab) | Self::Pad(Pad::R1, _) => Nav::Next,
            Self::Key(Key::Enter | Key::NumPadEnter | Key::Space) | Self::Pad(Pad::South, _) => {
                Nav::Confirm
            }
            Self::Key(Key::Escape) | Self::Pad(Pad::East, _) => Nav::Back,
            _ => return None,
        };
        Some(nav)
    }
}

impl Signal {
    /// The game buttons of which it is the press, or the repeat.
    pub fn pressed_buttons(self, profile: Profile, settings: &Settings) -> Vec<Button> {
        let (Self::Down(switch) | Self::Repeat(switch)) = self else {
            return Vec::new();
        };
        let to_button = |action| match action {
            Action::Game(button) => Some(button),
            _ => None,
        };
        let actions = switch.actions_for(profile, settings).into_iter();
        actions.filter_map(to_button).collect()
    }

    /// The navigation command that it gives, if any. `Confirm` and `Back` do not repeat: a held
    /// Enter must not carry on through the next screen.
    pub fn nav(self) -> Option<Nav> {
        match self {
            Self::Down(switch) => switch.nav(),
            Self::Repeat(switch) => switch
                .nav()
                .filter(|nav| !matches!(nav, Nav::Confirm | Nav::Back)),
            _ => None,
        }
    }

    /// Whether it is the press of something bound to this action.
    pub fn triggers(self, action: Action, settings: &Settings) -> bool {
        matches!(self, Self::Down(switch) if switch.actions(settings).contains(&action))
    }
}

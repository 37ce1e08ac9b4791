//! Reading gamepads through gilrs.

use gilrs::{Axis, Button, Gamepad, GamepadId, Gilrs};

use super::signal::Switch;
use super::store::Pad;

/// How far the stick must tilt to press a direction.
const PRESS_THRESHOLD: f32 = 0.6;
/// How far the stick must come back to release it.
const RELEASE_THRESHOLD: f32 = 0.4;

pub(crate) struct Gamepads {
    /// `None` if the system does not support gamepads.
    gilrs: Option<Gilrs>,
    /// Each gamepad that has been used, in that order, with its buttons that are down.
    known: Vec<(GamepadId, Vec<Pad>)>,
    /// Whether the player has gone to another window. Linux and macOS go on reporting buttons then.
    has_lost_focus: bool,
}

impl Default for Gamepads {
    fn default() -> Self {
        Self {
            gilrs: Gilrs::new().ok(),
            known: Vec::new(),
            has_lost_focus: false,
        }
    }
}

impl Gamepads {
    pub fn set_focus(&mut self, has_focus: bool) {
        self.has_lost_focus = !has_focus;
    }

    /// Returns each press (`true`) and release (`false`) since the last call, in order. Unplugging
    /// a gamepad releases its buttons. There are none while another window has the focus.
    pub fn poll(&mut self) -> Vec<(Switch, bool)> {
        let mut changes = Vec::new();
        let Some(gilrs) = &mut self.gilrs else {
            return changes;
        };
        while let Some(event) = gilrs.next_event() {
            let gamepad = gilrs.gamepad(event.id);
            let strength_of = |pad| {
                if gamepad.is_connected() {
                    strength(&gamepad, pad)
                } else {
                    0.0
                }
            };
            let known_index = self.known.iter().position(|(id, _)| *id == event.id);
            let index = known_index.unwrap_or(self.known.len());
            let mut pressed = known_index.map_or(Vec::new(), |index| self.known[index].1.clone());
            let own_changes = update_pressed(&mut pressed, strength_of);
            match known_index {
                Some(index) => self.known[index].1 = pressed,
                // A gamepad gets its number with its first press.
                None if !own_changes.is_empty() => self.known.push((event.id, pressed)),
                None => {}
            }
            let to_switch = |(pad, is_down)| (Switch::Pad(pad, index), is_down);
            changes.extend(own_changes.into_iter().map(to_switch));
        }
        if self.has_lost_focus {
            changes.clear();
        }
        changes
    }
}

/// How hard a button is pressed, or how far the left stick is tilted in its direction, up to 1.
fn strength(gamepad: &Gamepad, pad: Pad) -> f32 {
    let mut x = gamepad.value(Axis::LeftStickX);
    let mut y = gamepad.value(Axis::LeftStickY);
    // Only the stronger axis counts: a sideways push is never quite level, and must not hard drop.
    if x.abs() >= y.abs() {
        y = 0.0;
    } else {
        x = 0.0;
    }
    let (button, tilt) = match pad {
        Pad::Left => (Button::DPadLeft, -x),
        Pad::Right => (Button::DPadRight, x),
        Pad::Up => (Button::DPadUp, y),
        Pad::Down => (Button::DPadDown, -y),
        Pad::South => (Button::South, 0.0),
        Pad::East => (Button::East, 0.0),
        Pad::West => (Button::West, 0.0),
        Pad::North => (Button::North, 0.0),
        Pad::L1 => (Button::LeftTrigger, 0.0),
        Pad::R1 => (Button::RightTrigger, 0.0),
        Pad::L2 => (Button::LeftTrigger2, 0.0),
        Pad::R2 => (Button::RightTrigger2, 0.0),
        Pad::L3 => (Button::LeftThumb, 0.0),
        Pad::R3 => (Button::RightThumb, 0.0),
        Pad::Select => (Button::Select, 0.0),
        Pad::Start => (Button::Start, 0.0),
    };
    if gamepad.is_pressed(button) {
        1.0
    } else {
        tilt
    }
}

/// Brings `pressed` up to date, and returns the changes: the releases, and then the presses.
fn update_pressed(pressed: &mut Vec<Pad>, strength: impl Fn(Pad) -> f32) -> Vec<(Pad, bool)> {
    let is_pressed = |&pad: &Pad| {
        let threshold = if pressed.contains(&pad) {
            RELEASE_THRESHOLD
        } else {
            PRESS_THRESHOLD
        };
        strength(pad) > threshold
    };
    let now_pressed: Vec<_> = Pad::ALL.iter().copied().filter(is_pressed).collect();
    let releases = pressed
        .iter()
        .filter(|pad| !now_pressed.contains(pad))
        .map(|&pad| (pad, false));
    let presses = now_pressed
        .iter()
        .filter(|pad| !pressed.contains(pad))
        .map(|&pad| (pad, true));
    let changes = releases.chain(presses).collect();
    *pressed = now_pressed;
    changes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trembling_stick_presses_once_and_releases_before_it_presses_the_other_way() {
        let mut pressed = Vec::new();
        let mut tilt = |x: f32| {
            update_pressed(&mut pressed, |pad| match pad {
                Pad::Left => -x,
                Pad::Right => x,
                _ => 0.0,
            })
        };
        let changes = [0.5, 0.7, 0.5, 0.7, -1.0, 0.0].map(&mut tilt).concat();
        assert_eq!(
            changes,
            [
                (Pad::Right, true),
                (Pad::Right, false),
                (Pad::Left, true),
                (Pad::Left, false)
            ]
        );
    }
}

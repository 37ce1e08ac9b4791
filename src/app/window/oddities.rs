//! What minifb does differently on each desktop, and the cure for each.
//!
//! The desktop is an argument, so all of this is tested on any one of them. What minifb does not
//! report at all is asked of the [system](super::system), and `docs/platforms.md` has what is left.

use std::time::Duration;

use super::Key;
use super::input::{Buttons, Event, Mouse};
use crate::source::Error;

const USUAL_SIZE: (usize, usize) = (1200, 700);
/// An update that takes longer than this was held by the player, and not just slow.
const MAX_UPDATE_TIME: Duration = Duration::from_millis(250);
const REPEAT_DELAY: Duration = Duration::from_millis(400);
const REPEAT_INTERVAL: Duration = Duration::from_millis(35);

/// One of minifb's back ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(dead_code, reason = "each system makes only its own")]
pub(super) enum Desktop {
    X11,
    Wayland,
    Windows,
    MacOs,
}

impl Desktop {
    /// Which way the wheel has turned, as [`Mouse::scroll`] counts. minifb's figure is positive
    /// upwards, except under Wayland.
    pub fn scroll(self, wheel: f32) -> i32 {
        let downwards = if self == Self::Wayland { wheel } else { -wheel };
        i32::from(downwards > 0.0) - i32::from(downwards < 0.0)
    }

    /// Whether the player held the window during an update that took this long. On Windows no update
    /// returns while the title bar or an edge is held, and on macOS while an edge or a menu is.
    pub fn has_held_window(self, update_time: Duration) -> bool {
        matches!(self, Self::Windows | Self::MacOs) && update_time > MAX_UPDATE_TIME
    }
}

/// The size to open at, given the most that the screen has room for, if that is known. minifb opens
/// any size, and Windows lets it run under the task bar.
pub(super) fn initial_size(room: Option<(usize, usize)>) -> (usize, usize) {
    let Some((room_width, room_height)) = room else {
        return USUAL_SIZE;
    };
    // A tenth is left for the window's frame, and for where the system puts it.
    let fit = |usual: usize, room: usize| usual.min(room - room / 10);
    (
        fit(USUAL_SIZE.0, room_width),
        fit(USUAL_SIZE.1, room_height),
    )
}

/// A title with no control characters. On macOS, minifb panics at a NUL.
pub(super) fn safe_title(title: &str) -> String {
    title.replace(char::is_control, " ")
}

/// Why there is no window. When Wayland fails, minifb tries X11, and gives only the cause of that.
pub(super) fn opening_error(cause: &str, has_tried_wayland: bool) -> Error {
    if has_tried_wayland {
        Error::new(format!("cannot open a window under Wayland, or under X11 ({cause})")).help(
            "Wayland needs libwayland-client, libxkbcommon, and a seat with a keyboard and a pointer",
        )
    } else {
        Error::new(format!(
            "cannot open a window; is there a display? ({cause})"
        ))
        .help("`tetris run FILE` plays a scenario without one")
    }
}

/// The states that the mouse went through in an update, given the `presses` that were waiting before
/// it. minifb keeps only the last state, which loses a tap on a touchpad.
pub(super) fn with_quick_clicks(last: Mouse, presses: Buttons) -> Vec<Mouse> {
    let buttons = Buttons {
        left: last.buttons.left || presses.left,
        right: last.buttons.right || presses.right,
    };
    if buttons == last.buttons {
        return vec![last];
    }
    let pressed = Mouse {
        buttons,
        scroll: 0,
        ..last
    };
    vec![pressed, last]
}

/// One thing that the keyboard did, as minifb tells it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Keystroke {
    Down(Key),
    /// A press while an Alt key is down that minifb has not reported, as on Windows it never does.
    DownWithAlt(Key),
    Up(Key),
    /// A character, or on Windows and macOS perhaps half of one in UTF-16.
    Code(u32),
}

/// All that one update has brought.
#[derive(Default)]
pub(super) struct Report {
    pub now: Duration,
    pub has_focus: bool,
    pub keystrokes: Vec<Keystroke>,
    pub mouse: Vec<Mouse>,
}

/// The key that repeats while it is held.
struct Repeat {
    key: Key,
    character: Option<char>,
    due: Duration,
}

/// Turns reports into events that mean the same on every desktop.
pub(super) struct Cures {
    desktop: Desktop,
    has_focus: bool,
    /// Only under Wayland, where repeating is the program's job and minifb does not do it.
    repeat: Option<Repeat>,
    /// The code before this one, if that was half of a character.
    surrogate: Option<u16>,
    /// What the next press has typed. Under Wayland the character comes before its key.
    early_character: Option<char>,
}

impl Cures {
    pub fn new(desktop: Desktop) -> Self {
        Self {
            desktop,
            has_focus: false,
            repeat: None,
            surrogate: None,
            early_character: None,
        }
    }

    pub fn apply(&mut self, report: Report) -> Vec<Event> {
        let mut events = Vec::new();
        let had_focus = std::mem::replace(&mut self.has_focus, report.has_focus);
        // A gain of focus goes before the keys and a loss after them, since keys that came in the
        // same update were pressed while the window had the focus.
        if report.has_focus && !had_focus {
            events.push(Event::Focus(true));
        }
        for keystroke in report.keystrokes {
            match keystroke {
                // minifb keeps Alt+F4 from Windows, which would have closed the window.
                Keystroke::DownWithAlt(Key::F4) => events.push(Event::Close),
                Keystroke::Down(key) | Keystroke::DownWithAlt(key) => {
                    self.press(key, report.now, &mut events);
                }
                Keystroke::Up(key) => {
                    self.repeat.take_if(|repeat| repeat.key == key);
                    events.push(Event::Up(key));
                }
                Keystroke::Code(code) => {
                    self.early_character = self.character(code);
                    events.extend(self.early_character.map(Event::Typed));
                }
            }
        }
        self.early_character = None;
        if had_focus && !report.has_focus {
            // No release will come for the keys that are down.
            self.repeat = None;
            events.push(Event::Focus(false));
        }
        self.repeat_if_due(report.now, &mut events);
        events.extend(report.mouse.into_iter().map(Event::Mouse));
        events
    }

    fn press(&mut self, key: Key, now: Duration, events: &mut Vec<Event>) {
        events.push(Event::Down(key));
        let character = self.early_character.take();
        match self.desktop {
            Desktop::Wayland if !is_modifier(key) => {
                self.repeat = Some(Repeat {
                    key,
                    character,
                    due: now + REPEAT_DELAY,
                });
            }
            // Command+Q ends the program without telling it, so the last chance to save is now.
            Desktop::MacOs if matches!(key, Key::LeftSuper | Key::RightSuper) => {
                events.push(Event::SystemKey(key));
            }
            _ => {}
        }
    }

    fn repeat_if_due(&mut self, now: Duration, events: &mut Vec<Event>) {
        if let Some(repeat) = &mut self.repeat
            && repeat.due <= now
        {
            repeat.due = now + REPEAT_INTERVAL;
            events.extend(repeat.character.map(Event::Typed));
            events.push(Event::Down(repeat.key));
        }
    }

    /// The character that a code completes, if it is one that the player meant as text.
    fn character(&mut self, code: u32) -> Option<char> {
        let first_half = self.surrogate.take();
        let character = char::from_u32(code).or_else(|| {
            let half = u16::try_from(code).ok()?;
            self.surrogate = Some(half);
            char::decode_utf16([first_half?, half]).next()?.ok()
        })?;
        // macOS gives these as the characters of the arrows and the function keys.
        let is_function_key = ('\u{f700}'..='\u{f8ff}').contains(&character);
        let is_text = !character.is_control() && !is_function_key;
        is_text.then_some(character)
    }
}

fn is_modifier(key: Key) -> bool {
    use Key::*;
    let pairs = [
        [LeftShift, RightShift],
        [LeftCtrl, RightCtrl],
        [LeftAlt, RightAlt],
        [LeftSuper, RightSuper],
    ];
    pairs.as_flattened().contains(&key) || matches!(key, CapsLock | NumLock)
}

//! The window as minifb gives it, and the cures for its oddities. No other file names minifb.

use std::sync::mpsc::{self, Receiver, Sender};

pub(crate) use minifb::Key;
use minifb::{InputCallback, MouseButton, MouseMode, ScaleMode, WindowOptions};

use crate::app::shell::Shell;
use crate::app::signal::{Signal, Switch};
use crate::render::Canvas;
use crate::source::Error;

const INITIAL_WIDTH: usize = 1200;
const INITIAL_HEIGHT: usize = 700;

/// A window of the desktop, and the devices that work it.
pub(super) struct Window {
    native: minifb::Window,
    input: InputPoller,
}

impl Window {
    pub fn open(title: &str) -> Result<Self, Error> {
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::UpperLeft,
            ..WindowOptions::default()
        };
        let mut native = minifb::Window::new(title, INITIAL_WIDTH, INITIAL_HEIGHT, options)
            .map_err(|cause| {
                let message = format!("cannot open a window; is there a display? ({cause})");
                Error::new(message).help("`tetris run FILE` plays a scenario without one")
            })?;
        // Turn off minifb's frame limiter: it sleeps after reading the keys, which makes them late.
        native.set_target_fps(0);
        let input = InputPoller::new(&mut native);
        Ok(Self { native, input })
    }

    pub fn is_open(&self) -> bool {
        self.native.is_open()
    }

    /// The width and height in pixels.
    pub fn size(&self) -> (usize, usize) {
        self.native.get_size()
    }

    pub fn set_title(&mut self, title: &str) {
        self.native.set_title(title);
    }

    /// Shows a picture, and does an [`update`](Self::update).
    pub fn present(&mut self, canvas: &Canvas) -> Result<(), Error> {
        self.native
            .update_with_buffer(canvas.pixels(), canvas.width(), canvas.height())
            .map_err(|cause| Error::new(format!("cannot draw in the window: {cause}")))
    }

    /// Takes in the desktop's events.
    pub fn update(&mut self) {
        self.native.update();
    }

    /// Passes the input of the last update to the shell. Call it once for each update.
    pub fn deliver_input(&mut self, shell: &mut Shell) {
        self.input.poll(&mut self.native, shell);
    }
}

enum KeyboardEvent {
    Key { key: Key, is_down: bool },
    Typed(char),
}

/// Queues keyboard events as minifb reports them. Only a callback sees a key that goes down and up
/// between two updates.
struct KeyboardCallback {
    events: Sender<KeyboardEvent>,
}

impl InputCallback for KeyboardCallback {
    fn add_char(&mut self, code: u32) {
        if let Some(character) = char::from_u32(code)
            && !character.is_control()
        {
            self.events.send(KeyboardEvent::Typed(character)).ok();
        }
    }

    fn set_key_state(&mut self, key: Key, is_down: bool) {
        self.events.send(KeyboardEvent::Key { key, is_down }).ok();
    }
}

/// Reads the input devices, and turns the states that minifb reports into changes.
struct InputPoller {
    keyboard_events: Receiver<KeyboardEvent>,
    has_focus: bool,
    /// Where the mouse pointer is, if it is in the window or was dragged out of it.
    pointer: Option<(i32, i32)>,
    is_left_down: bool,
    is_right_down: bool,
    #[cfg(feature = "gamepad")]
    gamepads: super::gamepad::Gamepads,
}

impl InputPoller {
    fn new(window: &mut minifb::Window) -> Self {
        let (sender, receiver) = mpsc::channel();
        window.set_input_callback(Box::new(KeyboardCallback { events: sender }));
        Self {
            keyboard_events: receiver,
            has_focus: false,
            pointer: None,
            is_left_down: false,
            is_right_down: false,
            #[cfg(feature = "gamepad")]
            gamepads: super::gamepad::Gamepads::new(),
        }
    }

    /// Passes everything that has changed since the last call to the shell. Call it once for each
    /// update of the window, since that is how long minifb reports a turn of the wheel.
    fn poll(&mut self, window: &mut minifb::Window, shell: &mut Shell) {
        // On macOS, minifb's `is_active` returns the opposite of the truth.
        let has_focus = window.is_active() != cfg!(target_os = "macos");
        let had_focus = std::mem::replace(&mut self.has_focus, has_focus);
        // A gain of focus goes before the keys and a loss after them, since keys that came in the
        // same update were pressed while the window had the focus.
        if has_focus && !had_focus {
            shell.set_focus(true);
        }
        for event in self.keyboard_events.try_iter() {
            match event {
                KeyboardEvent::Key { key, is_down } => shell.set_switch(Switch::Key(key), is_down),
                KeyboardEvent::Typed(character) => shell.signal(Signal::Typed(character)),
            }
        }
        #[cfg(feature = "gamepad")]
        for (switch, is_down) in self.gamepads.poll() {
            shell.set_switch(switch, is_down);
        }
        if had_focus && !has_focus {
            shell.set_focus(false);
        }
        self.poll_mouse(window, shell);
    }

    /// minifb has no callback for the mouse, so a button that goes down and up between two updates
    /// is never seen. A screen that is worked by the mouse should be urgent, and redraw sparingly.
    fn poll_mouse(&mut self, window: &minifb::Window, shell: &mut Shell) {
        let is_left_down = window.get_mouse_down(MouseButton::Left);
        let is_right_down = window.get_mouse_down(MouseButton::Right);
        let was_left_down = std::mem::replace(&mut self.is_left_down, is_left_down);
        let was_right_down = std::mem::replace(&mut self.is_right_down, is_right_down);

        let mode = if was_left_down || was_right_down {
            MouseMode::Pass
        } else {
            MouseMode::Discard
        };
        let pointer = window
            .get_mouse_pos(mode)
            .map(|(x, y)| (x as i32, y as i32));
        let has_moved = pointer != self.pointer;
        self.pointer = pointer;

        // The move goes first, so that a drag reaches the place where it was let go.
        if has_moved && let Some((x, y)) = pointer {
            shell.signal(Signal::Point(x, y));
        }
        if (was_left_down && !is_left_down) || (was_right_down && !is_right_down) {
            shell.signal(Signal::Unclick);
        }
        let Some((x, y)) = pointer else { return };
        if is_left_down && !was_left_down {
            shell.signal(Signal::Click(x, y));
        }
        if is_right_down && !was_right_down {
            shell.signal(Signal::RightClick(x, y));
        }
        if let Some((_, scroll_up)) = window.get_scroll_wheel()
            && scroll_up != 0.0
        {
            shell.signal(Signal::Scroll(-scroll_up.signum() as i32));
        }
    }
}

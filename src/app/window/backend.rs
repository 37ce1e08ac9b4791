//! The window as minifb gives it. No other file calls minifb, and [`super::oddities`] mends what it
//! reports.

use std::env;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

pub(crate) use minifb::Key;
use minifb::{InputCallback, MouseButton, MouseMode, ScaleMode, WindowOptions};

use super::input::{Buttons, Input, Mouse};
use super::oddities::{self, Cures, Desktop, Keystroke, Report};
use super::system::{System, ThisSystem};
use crate::app::shell::Shell;
use crate::render::Canvas;
use crate::source::Error;

/// A window of the desktop, and the devices that work it.
pub(super) struct Window {
    native: minifb::Window,
    system: ThisSystem,
    desktop: Desktop,
    opened: Instant,
    keystrokes: Receiver<Keystroke>,
    cures: Cures,
    input: Input,
    /// Whether the desktop has kept an update waiting, and the shell has yet to be told.
    was_held: bool,
}

impl Window {
    pub fn open(title: &str) -> Result<Self, Error> {
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::UpperLeft,
            ..WindowOptions::default()
        };
        let (width, height) = oddities::initial_size(ThisSystem::room());
        let mut native = minifb::Window::new(title, width, height, options).map_err(|cause| {
            let has_tried_wayland = env::var_os("WAYLAND_DISPLAY").is_some();
            oddities::opening_error(&cause.to_string(), has_tried_wayland)
        })?;
        // Turn off minifb's frame limiter: it sleeps after reading the keys, which makes them late.
        native.set_target_fps(0);
        let (sender, keystrokes) = mpsc::channel();
        native.set_input_callback(Box::new(KeyboardCallback(sender)));
        // On macOS, a picture that comes with the first update is not drawn.
        native.update();
        let system = ThisSystem::attach(&native);
        let desktop = system.desktop();
        Ok(Self {
            native,
            system,
            desktop,
            opened: Instant::now(),
            keystrokes,
            cures: Cures::new(desktop),
            input: Input::default(),
            was_held: false,
        })
    }

    pub fn is_open(&self) -> bool {
        self.native.is_open()
    }

    /// The width and height in pixels.
    pub fn size(&self) -> (usize, usize) {
        self.native.get_size()
    }

    pub fn set_title(&mut self, title: &str) {
        self.native.set_title(&oddities::safe_title(title));
    }

    /// Shows a picture, and does an [`update`](Self::update).
    ///
    /// On Windows, minifb keeps a pointer to the pixels and repaints from it. So a canvas that has
    /// been resized or replaced must be presented before any other update.
    pub fn present(&mut self, canvas: &Canvas) -> Result<(), Error> {
        let (width, height) = (canvas.width(), canvas.height());
        self.update_by(|native| native.update_with_buffer(canvas.pixels(), width, height))
            .map_err(|cause| Error::new(format!("cannot draw in the window: {cause}")))
    }

    /// Sleeps until there may be input. Where the system can wake it for that, it sleeps for up to
    /// `rest`, and elsewhere for `poll_interval`. No system wakes it for a gamepad.
    pub fn wait(&mut self, poll_interval: Duration, rest: Duration) {
        let timeout = if cfg!(feature = "gamepad") {
            poll_interval
        } else {
            rest.max(poll_interval)
        };
        if !self.system.wait_for_input(timeout) {
            std::thread::sleep(poll_interval);
        }
    }

    /// Takes in the desktop's events, and keeps them until they are delivered.
    pub fn update(&mut self) {
        self.update_by(minifb::Window::update);
    }

    fn update_by<T>(&mut self, update: impl FnOnce(&mut minifb::Window) -> T) -> T {
        let presses = self.system.waiting_presses();
        let start = Instant::now();
        let result = update(&mut self.native);
        self.was_held |= self.desktop.has_held_window(start.elapsed());
        let mouse = self.system.take_mouse_states();
        let report = Report {
            now: self.opened.elapsed(),
            has_focus: self
                .system
                .has_focus()
                .unwrap_or_else(|| self.native.is_active()),
            keystrokes: self.keystrokes.try_iter().collect(),
            mouse: mouse.unwrap_or_else(|| oddities::with_quick_clicks(self.mouse(), presses)),
        };
        self.input.queue(self.cures.apply(report));
        result
    }

    fn mouse(&self) -> Mouse {
        let (x, y) = self
            .native
            .get_mouse_pos(MouseMode::Pass)
            .unwrap_or_default();
        let (_, wheel) = self.native.get_scroll_wheel().unwrap_or_default();
        Mouse {
            at: (x as i32, y as i32),
            is_inside: self.native.get_mouse_pos(MouseMode::Discard).is_some(),
            buttons: Buttons {
                left: self.native.get_mouse_down(MouseButton::Left),
                right: self.native.get_mouse_down(MouseButton::Right),
            },
            scroll: self.desktop.scroll(wheel),
        }
    }

    /// Pauses play if the player has been dragging the window about, during which no update returns.
    /// Call it before the shell is told the time, or the game would catch up unseen.
    pub fn pause_if_held(&mut self, shell: &mut Shell) {
        if std::mem::take(&mut self.was_held) {
            shell.set_focus(false);
        }
    }

    /// Passes the input that has come since the last call to the shell.
    pub fn deliver_input(&mut self, shell: &mut Shell) {
        self.input.deliver(shell);
    }
}

/// Queues keystrokes as minifb reports them. Only a callback sees a key that goes down and up
/// between two updates.
struct KeyboardCallback(Sender<Keystroke>);

impl InputCallback for KeyboardCallback {
    fn add_char(&mut self, code: u32) {
        self.0.send(Keystroke::Code(code)).ok();
    }

    fn set_key_state(&mut self, key: Key, is_down: bool) {
        let keystroke = match (is_down, ThisSystem::is_alt_down()) {
            (false, _) => Keystroke::Up(key),
            (true, false) => Keystroke::Down(key),
            (true, true) => Keystroke::DownWithAlt(key),
        };
        self.0.send(keystroke).ok();
    }
}

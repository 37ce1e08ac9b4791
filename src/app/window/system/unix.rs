//! Linux and the BSDs: which display server has the window, and under X11 the mouse and the wait
//! for a key.

use std::time::Duration;

use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ChangeWindowAttributesAux, ConnectionExt, CreateWindowAux, EventMask, WindowClass,
};
use x11rb::rust_connection::RustConnection;

use super::{Desktop, Mouse, System};

/// X11's numbers for the buttons. It counts each notch of the wheel as a press.
const LEFT_BUTTON: u8 = 1;
const RIGHT_BUTTON: u8 = 3;
const WHEEL_UP: u8 = 4;
const WHEEL_DOWN: u8 = 5;

pub(in crate::app::window) struct Unix {
    desktop: Desktop,
    pane: Option<InputPane>,
}

impl System for Unix {
    fn attach(window: &impl HasWindowHandle) -> Self {
        match window.window_handle().map(|handle| handle.as_raw()) {
            Ok(RawWindowHandle::Xlib(handle)) => Self {
                desktop: Desktop::X11,
                pane: InputPane::cover(handle.window as u32),
            },
            _ => Self {
                desktop: Desktop::Wayland,
                pane: None,
            },
        }
    }

    fn desktop(&self) -> Desktop {
        self.desktop
    }

    fn take_mouse_states(&mut self) -> Option<Vec<Mouse>> {
        self.pane.as_mut().map(InputPane::take_states)
    }

    fn wait_for_input(&mut self, timeout: Duration) -> bool {
        self.pane.as_mut().is_some_and(|pane| pane.wait(timeout))
    }
}

/// An unseen window over the game's, which gets every event of the mouse. Only one client can have a
/// window's presses, and minifb has taken those of its own. It also hears of each key, which minifb
/// then reads.
struct InputPane {
    connection: RustConnection,
    mouse: Mouse,
    /// Whether a key has come since the last wait. It may have been too late for minifb's update.
    has_heard_key: bool,
}

impl InputPane {
    fn cover(parent: u32) -> Option<Self> {
        let (connection, _screen) = x11rb::connect(None).ok()?;
        let pane = connection.generate_id().ok()?;
        let events =
            EventMask::BUTTON_PRESS | EventMask::BUTTON_RELEASE | EventMask::POINTER_MOTION;
        // The parent clips it, so it never has to be resized.
        let side = i16::MAX.unsigned_abs();
        let created = connection.create_window(
            x11rb::COPY_DEPTH_FROM_PARENT,
            pane,
            parent,
            0,
            0,
            side,
            side,
            0,
            WindowClass::INPUT_ONLY,
            x11rb::COPY_FROM_PARENT,
            &CreateWindowAux::new().event_mask(events),
        );
        created.ok()?.check().ok()?;
        connection.map_window(pane).ok()?.check().ok()?;
        let keys = EventMask::KEY_PRESS | EventMask::KEY_RELEASE;
        let keys = ChangeWindowAttributesAux::new().event_mask(keys);
        let selected = connection.change_window_attributes(parent, &keys);
        selected.ok()?.check().ok()?;
        // Events come from outside the window only during a drag.
        let mouse = Mouse {
            is_inside: true,
            ..Mouse::default()
        };
        Some(Self {
            connection,
            mouse,
            has_heard_key: false,
        })
    }

    /// Sleeps until the next event or the timeout. Returns whether it could.
    fn wait(&mut self, timeout: Duration) -> bool {
        if std::mem::take(&mut self.has_heard_key) {
            return true;
        }
        let mut socket = [PollFd::new(self.connection.stream(), PollFlags::IN)];
        Timespec::try_from(timeout).is_ok_and(|timeout| poll(&mut socket, Some(&timeout)).is_ok())
    }

    fn take_states(&mut self) -> Vec<Mouse> {
        let mut states = Vec::new();
        while let Ok(Some(event)) = self.connection.poll_for_event() {
            self.mouse.scroll = 0;
            let (x, y) = match event {
                Event::MotionNotify(motion) => (motion.event_x, motion.event_y),
                Event::ButtonPress(press) => {
                    self.set_button(press.detail, true);
                    (press.event_x, press.event_y)
                }
                Event::ButtonRelease(release) => {
                    self.set_button(release.detail, false);
                    (release.event_x, release.event_y)
                }
                Event::KeyPress(_) | Event::KeyRelease(_) => {
                    self.has_heard_key = true;
                    continue;
                }
                _ => continue,
            };
            self.mouse.at = (x.into(), y.into());
            states.push(self.mouse);
        }
        states
    }

    fn set_button(&mut self, button: u8, is_down: bool) {
        match button {
            LEFT_BUTTON => self.mouse.buttons.left = is_down,
            RIGHT_BUTTON => self.mouse.buttons.right = is_down,
            WHEEL_UP if is_down => self.mouse.scroll = -1,
            WHEEL_DOWN if is_down => self.mouse.scroll = 1,
            _ => {}
        }
    }
}

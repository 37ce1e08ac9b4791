//! Asks the operating system for what minifb does not report.

#[cfg(target_os = "macos")]
mod macos;
#[cfg(all(unix, not(target_os = "macos")))]
mod restart;
#[cfg(all(unix, not(target_os = "macos")))]
mod unix;
#[cfg(windows)]
mod windows;

use std::time::Duration;

#[cfg(target_os = "macos")]
pub(super) use macos::MacOs as ThisSystem;
use raw_window_handle::HasWindowHandle;
#[cfg(all(unix, not(target_os = "macos")))]
pub(super) use unix::Unix as ThisSystem;
#[cfg(windows)]
pub(super) use windows::Windows as ThisSystem;

use super::input::{Buttons, Mouse};
use super::oddities::Desktop;

/// Readies the process for a window, which may mean starting it over. So call it before anything is
/// read, printed or launched.
pub(crate) fn prepare_for_window() {
    #[cfg(all(unix, not(target_os = "macos")))]
    restart::restart_if_unsuited();
}

/// The questions. Each system answers only those for which minifb fails it.
pub(super) trait System {
    /// Starts to watch a window, which has had its first update.
    fn attach(window: &impl HasWindowHandle) -> Self;

    fn desktop(&self) -> Desktop;

    /// The width and height of the largest picture that a window on the screen can show.
    fn room() -> Option<(usize, usize)> {
        None
    }

    /// Whether Alt was down at the key that is being reported.
    fn is_alt_down() -> bool {
        false
    }

    fn has_focus(&self) -> Option<bool> {
        None
    }

    /// The mouse buttons whose presses the next update will take in.
    fn waiting_presses(&self) -> Buttons {
        Buttons::default()
    }

    /// Each state that the mouse has been in since the last call, in place of minifb's one.
    fn take_mouse_states(&mut self) -> Option<Vec<Mouse>> {
        None
    }

    /// Sleeps until a key or the mouse moves, or for `timeout`. Returns `false` at once if it cannot
    /// tell when they do.
    fn wait_for_input(&mut self, _timeout: Duration) -> bool {
        false
    }
}

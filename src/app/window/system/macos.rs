//! macOS: the focus, which minifb never finds to be lost, and quick clicks.

use objc2::MainThreadMarker;
use objc2::rc::{Retained, autoreleasepool};
use objc2_app_kit::{NSApplication, NSEventMask};
use objc2_foundation::ns_string;
use raw_window_handle::HasWindowHandle;

use super::{Buttons, Desktop, System};

/// The application, which only the main thread can ask.
pub(in crate::app::window) struct MacOs(Option<Retained<NSApplication>>);

impl System for MacOs {
    fn attach(_window: &impl HasWindowHandle) -> Self {
        Self(MainThreadMarker::new().map(NSApplication::sharedApplication))
    }

    fn desktop(&self) -> Desktop {
        Desktop::MacOs
    }

    fn has_focus(&self) -> Option<bool> {
        Some(
            self.0
                .as_ref()
                .is_none_or(|application| application.isActive()),
        )
    }

    fn waiting_presses(&self) -> Buttons {
        // A click that only brings the window forward is not for the game.
        let Some(application) = self.0.as_ref().filter(|application| application.isActive()) else {
            return Buttons::default();
        };
        // The value of `NSDefaultRunLoopMode`, which cannot be read without `unsafe`.
        let mode = ns_string!("kCFRunLoopDefaultMode");
        // With no date it does not wait, and with `false` it leaves the event in the queue.
        let is_waiting = |mask| {
            let event =
                application.nextEventMatchingMask_untilDate_inMode_dequeue(mask, None, mode, false);
            event.is_some()
        };
        autoreleasepool(|_| Buttons {
            left: is_waiting(NSEventMask::LeftMouseDown),
            right: is_waiting(NSEventMask::RightMouseDown),
        })
    }
}

//! Windows: the Alt key, quick clicks, and the size of the screen.

use raw_window_handle::HasWindowHandle;
use winsafe::{GetKeyState, GetSystemMetrics, MSG, PeekMessage, co};

use super::{Buttons, Desktop, System};

pub(in crate::app::window) struct Windows;

impl System for Windows {
    fn attach(_window: &impl HasWindowHandle) -> Self {
        Self
    }

    fn desktop(&self) -> Desktop {
        Desktop::Windows
    }

    fn room() -> Option<(usize, usize)> {
        // The system gives 0 if it cannot tell.
        let length = |metric| {
            usize::try_from(GetSystemMetrics(metric))
                .ok()
                .filter(|&n| n > 0)
        };
        length(co::SM::CXFULLSCREEN).zip(length(co::SM::CYFULLSCREEN))
    }

    fn is_alt_down() -> bool {
        let (is_down, _is_toggled) = GetKeyState(co::VK::MENU);
        is_down
    }

    fn waiting_presses(&self) -> Buttons {
        let is_waiting = |message: co::WM| {
            let number = message.raw();
            PeekMessage(&mut MSG::default(), None, number, number, co::PM::NOREMOVE)
        };
        Buttons {
            left: is_waiting(co::WM::LBUTTONDOWN),
            right: is_waiting(co::WM::RBUTTONDOWN),
        }
    }
}

//! The real window and the real clock, feeding a [`Shell`].

mod backend;
mod input;
mod oddities;
mod system;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

pub(crate) use backend::Key;
use backend::Window;
pub(crate) use system::prepare_for_window;

use super::deadline::TimeSlice;
use super::shell::Shell;
use crate::source::Error;

/// The time between reads of the keyboard in play.
const URGENT_POLL_INTERVAL: Duration = Duration::from_millis(1);
/// The time between reads of the keyboard out of play.
const IDLE_POLL_INTERVAL: Duration = Duration::from_millis(5);
/// The longest sleep, since not all that happens to a window wakes it.
const MAX_REST: Duration = Duration::from_millis(20);
/// How often an unchanged picture is sent again, since nothing tells us when the window has been
/// uncovered.
const REFRESH_INTERVAL: Duration = Duration::from_millis(400);

/// Opens the window, and runs until it is closed or the player quits.
pub(super) fn run(shell: &mut Shell) -> Result<(), Error> {
    // The title names the screen only once that screen has been drawn.
    let mut title = "tetris".to_owned();
    let mut window = Window::open(&title)?;
    let start = Instant::now();
    let mut last_presented = Instant::now();
    shell.tick(Duration::ZERO);
    while window.is_open() && shell.is_open() {
        let draw_deadline = TimeSlice::WINDOW.start();
        let has_redrawn = shell.draw(window.size());
        let was_draw_slow = draw_deadline.has_passed();
        if has_redrawn || last_presented.elapsed() > REFRESH_INTERVAL {
            window.present(shell.canvas())?;
            last_presented = Instant::now();
            if title != shell.title() {
                title = shell.title();
                window.set_title(&title);
            }
        } else {
            let interval = if shell.is_urgent() {
                URGENT_POLL_INTERVAL
            } else {
                IDLE_POLL_INTERVAL
            };
            let rest = shell.next_work().saturating_sub(start.elapsed());
            window.wait(interval, rest.min(MAX_REST));
            window.update();
        }
        window.pause_if_held(shell);
        // The frames that are due normally run first, so that a key acts on the frame at which it
        // was struck. A key that has already waited for slow work must not wait for more.
        if was_draw_slow {
            window.deliver_input(shell);
        }
        let tick_deadline = TimeSlice::WINDOW.start();
        shell.tick(start.elapsed());
        let was_tick_slow = tick_deadline.has_passed();
        if !was_draw_slow {
            window.deliver_input(shell);
        }
        if was_tick_slow {
            window.update();
            window.deliver_input(shell);
        }
    }
    Ok(())
}

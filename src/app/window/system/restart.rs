//! Chooses the display server and the input method, which minifb takes from the environment alone.
//!
//! Setting a variable in this process would need `unsafe`, so the program starts itself again.

use std::env;
use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::process::Command;

/// Starts the program over, if its environment does not suit the window. If that fails, this returns,
/// and the window takes its chance.
pub(super) fn restart_if_unsuited() {
    let changes = changes(|name| env::var_os(name), || x11rb::connect(None).is_ok());
    if changes.is_empty() {
        return;
    }
    let Ok(program) = env::current_exe() else {
        return;
    };
    let mut arguments = env::args_os();
    let mut command = Command::new(program);
    command.arg0(arguments.next().unwrap_or_default());
    command.args(arguments);
    for (name, value) in changes {
        match value {
            Some(value) => command.env(name, value),
            None => command.env_remove(name),
        };
    }
    let _failure = command.exec();
}

/// The variables to set, or with no value to remove.
fn changes(
    variable: impl Fn(&str) -> Option<OsString>,
    does_x11_answer: impl Fn() -> bool,
) -> Vec<(&'static str, Option<&'static str>)> {
    const NO_INPUT_METHOD: &str = "@im=none";
    let mut changes = Vec::new();
    // If the input method that this names is not running, minifb crashes, and if it is, it takes keys
    // that the game needs.
    if variable("XMODIFIERS").is_some_and(|value| value != NO_INPUT_METHOD) {
        changes.push(("XMODIFIERS", Some(NO_INPUT_METHOD)));
    }
    // minifb prefers Wayland, but draws no title bar there, and GNOME draws none for it. XWayland also
    // has the clipboard, and quick clicks.
    for name in ["WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
        if variable(name).is_some() && does_x11_answer() {
            changes.push((name, None));
        }
    }
    changes
}

#[test]
fn x11_is_preferred_only_where_it_answers_and_nothing_restarts_twice() {
    let changes_for = |variables: &[(&str, &str)], does_x11_answer| {
        let find = |name: &str| variables.iter().find(|(other, _)| *other == name);
        changes(
            |name| find(name).map(|(_, value)| value.into()),
            || does_x11_answer,
        )
    };
    let wayland = [("WAYLAND_DISPLAY", "wayland-0")];
    assert_eq!(changes_for(&wayland, true), [("WAYLAND_DISPLAY", None)]);
    assert_eq!(changes_for(&wayland, false), []);
    assert_eq!(
        changes_for(&[("XMODIFIERS", "@im=ibus")], true),
        [("XMODIFIERS", Some("@im=none"))]
    );
    assert_eq!(changes_for(&[("XMODIFIERS", "@im=none")], true), []);
}

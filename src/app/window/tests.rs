//! Each desktop's reports, from minifb's side, followed to what the screens make of them.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use super::Key;
use super::input::{Buttons, Event, Input, Mouse};
use super::oddities::Keystroke::{self, Code, Down, DownWithAlt, Up};
use super::oddities::{self, Cures, Desktop, Report};
use crate::app::screen::{Context, Screen, Transition};
use crate::app::signal::Signal;
use crate::app::test_window::TestWindow;
use crate::render::Painter;

/// What a window with the focus makes of keystrokes, which come at this millisecond.
fn cure(cures: &mut Cures, milliseconds: u64, keystrokes: &[Keystroke]) -> Vec<Event> {
    let mut events = cures.apply(Report {
        now: Duration::from_millis(milliseconds),
        has_focus: true,
        keystrokes: keystrokes.to_vec(),
        mouse: Vec::new(),
    });
    events.retain(|&event| event != Event::Focus(true));
    events
}

fn deliver(window: &mut TestWindow, events: Vec<Event>) {
    let mut input = Input::default();
    input.queue(events);
    input.deliver(&mut window.shell);
}

fn strike(window: &mut TestWindow, desktop: Desktop, keystrokes: &[Keystroke]) {
    deliver(window, cure(&mut Cures::new(desktop), 0, keystrokes));
}

fn typed_text(desktop: Desktop, keystrokes: &[Keystroke]) -> String {
    let events = cure(&mut Cures::new(desktop), 0, keystrokes);
    let character = |event| match event {
        Event::Typed(character) => Some(character),
        _ => None,
    };
    events.into_iter().filter_map(character).collect()
}

/// The signals that a screen gets while the mouse goes through these states.
fn mouse_signals(states: Vec<Mouse>) -> Vec<Signal> {
    struct Listener(Rc<RefCell<Vec<Signal>>>);
    impl Screen for Listener {
        fn title(&self) -> String {
            String::new()
        }
        fn signal(&mut self, signal: Signal, _: &mut Context) -> Transition {
            self.0.borrow_mut().push(signal);
            Transition::Stay
        }
        fn draw(&mut self, _: &mut Painter, _: &Context) {}
    }
    let signals = Rc::default();
    let mut window = TestWindow::new(&[]);
    window.show(Listener(Rc::clone(&signals)));
    deliver(&mut window, states.into_iter().map(Event::Mouse).collect());
    signals.take()
}

const LEFT: Buttons = Buttons {
    left: true,
    right: false,
};

fn mouse_at(x: i32, is_inside: bool, buttons: Buttons) -> Mouse {
    Mouse {
        at: (x, 5),
        is_inside,
        buttons,
        scroll: 0,
    }
}

#[test]
fn on_macos_an_arrow_types_nothing() {
    let keystrokes = [
        Down(Key::Down),
        Code(0xf701),
        Down(Key::Key7),
        Code('7'.into()),
    ];
    assert_eq!(typed_text(Desktop::MacOs, &keystrokes), "7");
}

#[test]
fn halves_of_a_character_are_joined_and_stray_ones_dropped() {
    let codes = [
        0xd842, 0xdfb7, 0xdfb7, 0xd842, 0x5757, 0xdfb7, 0x8, 0x11_0000,
    ];
    assert_eq!(typed_text(Desktop::Windows, &codes.map(Code)), "𠮷块");
}

#[test]
fn on_windows_f4_steps_and_alt_f4_closes_with_the_replay_kept() {
    let mut window = TestWindow::new(&[]);
    window.race("");
    window.drop_after(100, 1);
    strike(&mut window, Desktop::Windows, &[Down(Key::F4), Up(Key::F4)]);
    window.assert_title_has("paused");
    strike(&mut window, Desktop::Windows, &[DownWithAlt(Key::F4)]);
    assert!(!window.shell.is_open());
    assert_eq!(window.shell.context.store.replays().len(), 1);
}

#[test]
fn on_macos_command_pauses_unless_it_is_one_of_the_players_keys() {
    let bound = [("settings.toml", "[keys]\nhold = ['left_super']\n")];
    let cases = [
        (Desktop::MacOs, &[][..], "paused"),
        (Desktop::MacOs, &bound, "playing"),
        (Desktop::X11, &[], "playing"),
    ];
    for (desktop, files, state) in cases {
        let mut window = TestWindow::new(files);
        window.race("");
        strike(&mut window, desktop, &[Down(Key::LeftSuper)]);
        window.assert_title_has(state);
    }
}

#[test]
fn under_wayland_the_latest_key_repeats_until_it_is_let_go() {
    let mut cures = Cures::new(Desktop::Wayland);
    cure(&mut cures, 0, &[Down(Key::Down)]);
    assert_eq!(cure(&mut cures, 399, &[]), []);
    assert_eq!(cure(&mut cures, 400, &[]), [Event::Down(Key::Down)]);
    assert_eq!(cure(&mut cures, 410, &[]), []);
    assert_eq!(cure(&mut cures, 440, &[]), [Event::Down(Key::Down)]);

    let keystrokes = [
        Code('a'.into()),
        Down(Key::A),
        Up(Key::Down),
        Down(Key::LeftShift),
    ];
    cure(&mut cures, 450, &keystrokes);
    assert_eq!(
        cure(&mut cures, 900, &[]),
        [Event::Typed('a'), Event::Down(Key::A)]
    );
    assert_eq!(cure(&mut cures, 2000, &[Up(Key::A)]), [Event::Up(Key::A)]);
}

#[test]
fn no_key_repeats_once_the_focus_is_lost_or_where_the_desktop_repeats_it() {
    let mut cures = Cures::new(Desktop::Wayland);
    cure(&mut cures, 0, &[Down(Key::Down)]);
    assert_eq!(cures.apply(Report::default()), [Event::Focus(false)]);
    assert_eq!(cure(&mut cures, 1000, &[]), []);

    for desktop in [Desktop::X11, Desktop::Windows, Desktop::MacOs] {
        let mut cures = Cures::new(desktop);
        cure(&mut cures, 0, &[Down(Key::Down)]);
        assert_eq!(cure(&mut cures, 1000, &[]), []);
    }
}

#[test]
fn the_wheel_turned_towards_the_player_goes_down_a_list() {
    let notches = [
        (Desktop::X11, -1.0),
        (Desktop::Wayland, 10.0),
        (Desktop::Windows, -12.0),
        (Desktop::MacOs, -0.1),
    ];
    for (desktop, wheel) in notches {
        assert_eq!(
            [wheel, 0.0, -wheel].map(|it| desktop.scroll(it)),
            [1, 0, -1]
        );
    }
}

#[test]
fn a_press_and_its_release_in_one_update_are_one_click() {
    let released = mouse_at(3, true, Buttons::default());
    assert_eq!(
        mouse_signals(oddities::with_quick_clicks(released, LEFT)),
        [Signal::Point(3, 5), Signal::Click(3, 5), Signal::Unclick]
    );
    assert_eq!(
        mouse_signals(oddities::with_quick_clicks(mouse_at(3, true, LEFT), LEFT)),
        [Signal::Point(3, 5), Signal::Click(3, 5)]
    );
}

#[test]
fn the_pointer_is_followed_out_of_the_window_only_in_a_drag() {
    let states = vec![
        mouse_at(-9, false, Buttons::default()),
        mouse_at(3, true, LEFT),
        mouse_at(-4, false, Buttons::default()),
        mouse_at(-9, false, Buttons::default()),
    ];
    assert_eq!(
        mouse_signals(states),
        [
            Signal::Point(3, 5),
            Signal::Click(3, 5),
            Signal::Point(-4, 5),
            Signal::Unclick
        ]
    );
}

#[test]
fn a_long_update_is_a_drag_only_where_drags_hold_updates() {
    let drag = Duration::from_secs(2);
    assert!(Desktop::Windows.has_held_window(drag) && Desktop::MacOs.has_held_window(drag));
    assert!(!Desktop::Windows.has_held_window(Duration::from_millis(50)));
    assert!(!Desktop::X11.has_held_window(drag));
}

#[test]
fn the_window_opens_no_larger_than_its_screen() {
    // 1920 x 1080 at 150%, less the task bar and the title bar.
    assert_eq!(oddities::initial_size(Some((1280, 650))), (1152, 585));
    assert_eq!(oddities::initial_size(Some((1920, 1010))), (1200, 700));
    assert_eq!(oddities::initial_size(None), (1200, 700));
}

#[test]
fn a_title_has_no_control_characters() {
    assert_eq!(oddities::safe_title("a\0块\n"), "a 块 ");
}

#[test]
fn a_failure_under_wayland_is_not_put_down_to_x11_alone() {
    let message =
        |is_wayland| oddities::opening_error("XOpenDisplay failed", is_wayland).to_string();
    assert!(message(true).contains("keyboard"));
    assert!(!message(false).contains("Wayland"));
}

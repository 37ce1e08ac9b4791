//! Turns a person's keys into the inputs of their game.

use crate::app::play::held::HeldButtons;
use crate::app::signal::Signal;
use crate::app::store::{Action, Profile, Settings};
use crate::engine::{Button, Input};
use crate::game::Game;

/// The game buttons of which a signal is the press, or the repeat.
pub(crate) fn pressed_buttons(
    signal: Signal,
    profile: Profile,
    settings: &Settings,
) -> Vec<Button> {
    let (Signal::Down(switch) | Signal::Repeat(switch)) = signal else {
        return Vec::new();
    };
    let to_button = |action| match action {
        Action::Game(button) => Some(button),
        _ => None,
    };
    let actions = switch.actions_for(profile, settings).into_iter();
    actions.filter_map(to_button).collect()
}

/// Notes which buttons a signal leaves held, and returns the inputs for a game that is running.
pub(crate) fn read_game_buttons(
    signal: Signal,
    profile: Profile,
    held: &mut HeldButtons,
    game: &Game,
    settings: &Settings,
) -> Vec<Input> {
    match signal {
        Signal::Up(switch) => held.release(switch, game),
        Signal::Down(switch) => {
            let buttons = pressed_buttons(signal, profile, settings).into_iter();
            buttons
                .flat_map(|it| held.press(switch, it, game))
                .collect()
        }
        _ => Vec::new(),
    }
}

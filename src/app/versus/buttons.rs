//! Turns a person's keys into the inputs of their game.

use crate::app::play::held::HeldButtons;
use crate::app::signal::Signal;
use crate::app::store::{Profile, Settings};
use crate::engine::Input;
use crate::game::Game;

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
            let buttons = signal.pressed_buttons(profile, settings).into_iter();
            buttons
                .flat_map(|it| held.press(switch, it, game))
                .collect()
        }
        _ => Vec::new(),
    }
}

//! Probes about the moment at which a piece appears, and the top of the well.

use super::boards::{any_pose, paint, place, scatter};
use super::steps::{any_turn, duration, lock_nearby, mash};
use crate::compare::dice::Dice;
use crate::compare::probe::Probe;
use crate::engine::Button;
use crate::scenario::Step;

/// A piece that appears or locks about the top of the visible rows, or of the hidden ones.
pub(super) fn near_the_top(dice: &mut Dice) -> Probe {
    let geometry = &dice.rules.geometry;
    let mut probe = dice.probe();
    let top = dice.pick(&[geometry.height, geometry.height, geometry.rows]);
    let y = (top + dice.between(-5, 2)).max(0);
    let percent = dice.pick(&[15, 50, 100]);
    let bottom = dice.pick(&[0, y - 1, y - 1]);
    scatter(&mut probe, dice, bottom..y, percent);
    if dice.chance(50) {
        let piece = &geometry[dice.kind()];
        let pose = any_pose(dice, piece, y);
        place(&mut probe, piece, pose);
    }
    paint(&mut probe, dice);
    if dice.chance(50) {
        probe.steps.push(lock_nearby(dice));
    }
    mash(&mut probe, dice, 6);
    probe
}

/// Buttons that stay down while one piece locks and the next appears, often among a few cells.
pub(super) fn held_over(dice: &mut Dice) -> Probe {
    let geometry = &dice.rules.geometry;
    let mut probe = dice.probe();
    let percent = dice.pick(&[0, 10, 25]);
    let rows = geometry.height - 3..geometry.height + 3;
    scatter(&mut probe, dice, rows, percent);
    let piece = &geometry[dice.kind()];
    let pose = any_pose(dice, piece, 0);
    place(&mut probe, piece, pose);

    let turn = Button::for_turn(any_turn(dice));
    let (mut wanted, lock_frames) = match lock_nearby(dice) {
        Step::Act(button, _) => (vec![button], 0),
        Step::Keys(buttons, frames) => (buttons, frames),
        _ => (Vec::new(), 0),
    };
    // The button that locks is pressed last.
    wanted.splice(0..0, [turn, dice.button(), dice.button()]);
    let mut down = Vec::new();
    for button in wanted {
        if !down.contains(&button) && dice.chance(75) {
            down.push(button);
        }
    }
    let frames = lock_frames + duration(&probe, dice);
    probe.steps.push(Step::Keys(down, frames));
    mash(&mut probe, dice, 4);
    probe
}

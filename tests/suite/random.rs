//! Seeded random rules and input, for the tests of properties.

use std::fmt::Write;

use tetris::{Button, Event, Game};

use crate::support::Dice;

/// The TOML values that each key is drawn from, separated by `|`.
const CHOICES: &[(&str, &str)] = &[
    ("spawn.row", "'above'|'inside'"),
    ("spawn.lean", "'left'|'right'"),
    ("spawn.raise", "0|0|1|-2"),
    ("spawn.drop", "0|1|50"),
    ("spawn.gravity", "true|false"),
    (
        "queue.randomizer",
        "'bag'|'uniform'|'history'|'pool'|'table'|'sequence'",
    ),
    ("queue.history", "[]|['A']|['A', 'A', 'B']"),
    ("queue.first", "[]|['B']"),
    ("queue.previews", "0|1|5"),
    ("hold.enabled", "true|false"),
    ("hold.uses", "1|3"),
    ("rotation.half_turn", "true|false"),
    ("drops.soft", "'off'|'move'|'lock'"),
    ("drops.hard", "'off'|'move'|'lock'"),
    ("drops.sonic", "'off'|'move'|'lock'"),
    ("timing.frame_rate", "60|60.0988|50"),
    (
        "timing.gravity",
        "'1G'|'20G'|'3/7G'|'40ms'|[[1, '2f'], [2, '1.5G']]",
    ),
    ("timing.lock_delay", "0|2.5|'0.1s'"),
    ("timing.entry_delay", "0|0|1.5"),
    ("timing.clear_delay", "0|3"),
    ("handling.das", "0|2|'55ms'"),
    ("handling.arr", "0|0.4|2"),
    ("handling.das_cut", "0|2"),
    ("handling.soft_drop", "1|20|'1G'|'instant'"),
    ("handling.opposite", "'latest'|'recharge'|'cancel'|'right'"),
    ("handling.initial_rotation", "'off'|'held'|'tapped'"),
    ("handling.initial_hold", "'off'|'held'|'tapped'"),
    ("handling.drop_guard", "0|3"),
    ("handling.spawn_guard", "0|0|2"),
    ("handling.drop_between_shifts", "true|false"),
    ("rotation.initial_kicks", "true|false"),
    ("input.fresh_soft_drop", "true|false"),
    ("input.cancel_delays", "[]|['entry', 'clear']"),
    ("lock.turn_resets", "false|2"),
    ("lock.refill_resets", "true|false"),
    ("lock.reset_by_falling", "true|false"),
    ("lock.count_landing", "true|false"),
    ("top_out.clutch", "true|false"),
    ("input.sampled", "false|false|[]|['drop', 'shift', 'turn']"),
    ("input.charge", "'always'|'entry'|'never'"),
    ("input.shared_charge", "true|false"),
    ("input.wall_charge", "true|false"),
    ("lock.when", "'delay'|'delay'|'failed_fall'"),
    ("lock.reset", "'move'|'step'|'never'"),
    ("lock.resets", "0|3"),
    ("clears.collapse", "'rows'|'none'|'cells'|'linked'|'sticky'"),
    ("top_out.block_out", "true|true|false"),
    ("top_out.lock_out", "'off'|'whole'|'partial'"),
    ("spins.corners", "[]|'all'"),
    ("spins.immobile", "[]|['A']"),
    ("levels.lines_per_level", "false|1"),
    (
        "scoring",
        "{}|{ clears = [1, 5], spins = [2, 9], combo = 1, back_to_back = 1.5, \
         multiplier = 'level' }",
    ),
];

/// A line of TOML for each key, with one of its values.
pub fn random_keys(dice: &mut Dice, choices: &[(&str, &str)]) -> String {
    let mut lines = String::new();
    for (key, values) in choices {
        let values: Vec<_> = values.split('|').collect();
        writeln!(lines, "{key} = {}", dice.pick(&values)).unwrap();
    }
    lines
}

/// A grid with at least one filled cell, as a TOML string.
fn random_grid(dice: &mut Dice, width: i32, height: i32) -> String {
    let always_filled = dice.roll(0, width * height - 1);
    let mut rows = Vec::new();
    for y in 0..height {
        let mut row = String::new();
        for x in 0..width {
            if y * width + x == always_filled {
                row.push('#');
            } else {
                row.push(dice.pick(&['#', '.']));
            }
        }
        rows.push(row);
    }
    format!("{:?}", rows.join("\n"))
}

/// A piece's `shape` as TOML: one grid for the engine to turn, or a list with one for each state.
fn random_shape(dice: &mut Dice) -> String {
    let width = dice.roll(1, 3);
    let height = dice.roll(1, 3);
    let listed_states = dice.pick(&[0, 0, 1, 2, 4]);
    if listed_states == 0 {
        return random_grid(dice, width, height);
    }
    let grids: Vec<_> = (0..listed_states)
        .map(|_| random_grid(dice, width, height))
        .collect();
    format!("[{}]", grids.join(", "))
}

/// One entry of a kick table, as TOML.
fn random_kick(dice: &mut Dice) -> String {
    let condition = dice.pick(&[
        "",
        "",
        ", when = 'resting'",
        ", when = 'touching'",
        ", when = 'off_center'",
        ", limit = 1",
    ]);
    let dx = dice.roll(-2, 2);
    let dy = dice.roll(-2, 2);
    format!("{{ offset = [{dx}, {dy}]{condition} }}")
}

/// A whole ruleset as TOML, with the pieces A, B and C.
pub fn random_rules(dice: &mut Dice) -> String {
    let width = dice.pick(&[3, 3, 4, 5, 10, 64]);
    let height = dice.roll(4, 24);
    let hidden = dice.roll(0, 4);
    let mut rules =
        format!("board = {{ width = {width}, height = {height}, hidden = {hidden} }}\n");
    rules += &random_keys(dice, CHOICES);
    for name in ["A", "B", "C"] {
        let shape = random_shape(dice);
        writeln!(rules, "pieces.{name} = {{ kicks = 'k', shape = {shape} }}").unwrap();
    }
    let kicks: Vec<_> = (0..4).map(|_| random_kick(dice)).collect();
    writeln!(rules, "kicks.k.any = [[0, 0], {}]", kicks.join(", ")).unwrap();
    rules
}

/// The buttons that are down on each frame. On every frame each one that is down has a one in four
/// chance of coming up, and then a random one goes down.
pub fn random_input(dice: &mut Dice, frames: usize) -> Vec<Vec<Button>> {
    let mut input = Vec::new();
    let mut down = Vec::new();
    for _ in 0..frames {
        let pressed = dice.pick(Button::ALL);
        down.retain(|_| dice.roll(0, 3) > 0);
        if !down.contains(&pressed) {
            down.push(pressed);
        }
        input.push(down.clone());
    }
    input
}

/// Runs one frame with exactly these buttons down, and returns its events.
pub fn play_frame(game: &mut Game, down: &[Button]) -> Vec<Event> {
    let mut events = Vec::new();
    for &button in Button::ALL.iter().filter(|button| !down.contains(button)) {
        events.extend_from_slice(game.release(button));
    }
    for &button in down {
        events.extend_from_slice(game.press(button));
    }
    events.extend_from_slice(game.step());
    events
}

//! Shows which buttons a replay's player is pressing.

use crate::app::play::buttons::has_effect;
use crate::app::ui;
use crate::engine::{Button, Entry, Input};
use crate::game::Game;
use crate::render::{Face, Painter, Rect, TextStyle};

/// How long a press stays lit. A tap can begin and end between two frames.
const GLOW_SECONDS: f64 = 0.08;
/// How far back in the log presses are looked for.
const MAX_RECENT_ENTRIES: usize = 64;

/// Whether a button is down, or was pressed a moment ago.
pub(super) fn is_lit(button: Button, game: &Game) -> bool {
    let glow_frames = (GLOW_SECONDS * game.rules().frame_rate()).ceil() as u64;
    let log = game.log();
    let mut recent = log.iter_from(log.len().saturating_sub(MAX_RECENT_ENTRIES));
    game.is_down(button)
        || recent.any(|(frame, entry)| {
            frame + glow_frames > game.frame()
                && matches!(entry, Entry::Input(Input::Press(it) | Input::Act(it)) if it == button)
        })
}

fn symbol(button: Button) -> &'static str {
    match button {
        Button::Left => "←",
        Button::Right => "→",
        Button::SoftDrop => "↓",
        Button::HardDrop => "⇊",
        Button::SonicDrop => "↧",
        Button::Cw => "↻",
        Button::Ccw => "↺",
        Button::Half => "180",
        Button::Hold => "⇄",
        Button::Extra1 => "1",
        Button::Extra2 => "2",
    }
}

/// Draws a keycap for each button that does something in the game, in so many rows in the middle of
/// an area.
pub(super) fn draw(painter: &mut Painter, area: Rect, rows: usize, game: &Game) {
    let unit = ui::unit(painter);
    let theme = painter.theme().clone();
    let mut buttons = Button::ALL.to_vec();
    buttons.retain(|&button| has_effect(button, game));
    let columns = buttons.len().div_ceil(rows);
    let room = area.slot(0, columns, rows);
    let size = unit.pixels(1.25).min(room.w).min(room.h);
    let grid = area.centered(size * columns as i32, size * rows as i32);
    for (index, &button) in buttons.iter().enumerate() {
        let keycap = grid
            .slot(index, columns, rows)
            .inset(unit.pixels(0.07), unit.pixels(0.07));
        let (fill, ink) = if is_lit(button, game) {
            (theme.accent.alpha(1.0), theme.panel)
        } else {
            (theme.frame.alpha(0.16), theme.muted)
        };
        painter.scene.fill_rounded(keycap, unit.pixels(0.2), fill);
        let text = symbol(button);
        let text_size = if text.chars().count() > 1 {
            size * 2 / 5
        } else {
            size * 3 / 5
        };
        painter.draw_text(
            keycap,
            text,
            TextStyle::new(Face::Bold, text_size, ink).centered(),
        );
    }
}

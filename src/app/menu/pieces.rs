//! Drawing a game's pieces and the main facts about it.

use crate::app::ui;
use crate::game::PieceView;
use crate::language::tr;
use crate::render::{Face, Painter, Rect, TextStyle};
use crate::ruleset::Ruleset;

/// Draws a ruleset's pieces, above a summary of its rules, as far as there is room.
pub(super) fn draw_rules(painter: &mut Painter, mut area: Rect, rules: &Ruleset) {
    let unit = ui::unit(painter);
    let theme = painter.theme();
    let style = TextStyle::new(Face::Regular, unit.pixels(0.5), theme.muted).centered();
    let background = theme.frame.alpha(0.05);
    if area.h < unit.pixels(1.0) {
        return;
    }
    painter.draw_text(area.cut_bottom(unit.pixels(1.0)), &summarize(rules), style);
    if area.h < unit.pixels(1.5) {
        return;
    }
    painter
        .scene
        .fill_rounded(area, unit.pixels(0.3), background);
    draw_pieces(
        painter,
        area.inset(unit.pixels(0.3), unit.pixels(0.3)),
        rules,
    );
}

/// The main facts about a ruleset in one line, as in `10 × 20  ·  5 next  ·  hold`.
fn summarize(rules: &Ruleset) -> String {
    let mut facts = vec![
        format!("{} × {}", rules.geometry.width, rules.geometry.height),
        tr!("menu-fact-previews", count = rules.tuning.queue.previews.0),
    ];
    if rules.tuning.hold.enabled {
        facts.push(tr!("menu-fact-hold"));
    }
    if rules.tuning.handling.fixed {
        facts.push(tr!("menu-fact-handling"));
    }
    facts.join("  ·  ")
}

/// Draws the pieces that the randomiser deals, in whichever grid shows them largest.
fn draw_pieces(painter: &mut Painter, rect: Rect, rules: &Ruleset) {
    let geometry = &rules.geometry;
    let dealt = &rules.tuning.randomizer_rules.pieces;
    let kinds: Vec<_> = geometry
        .kinds()
        .filter(|kind| dealt.is_empty() || dealt.contains(kind))
        .collect();
    let mut widest = 1;
    let mut tallest = 1;
    for &kind in &kinds {
        let shape = &geometry[kind].states[0];
        widest = shape.width.max(widest);
        tallest = shape.height.max(tallest);
    }

    let max_cell_size = ui::unit(painter).pixels(0.7);
    let rows_for = |columns: usize| kinds.len().div_ceil(columns);
    let cell_size_for = |columns: usize| {
        let slot = rect.slot(0, columns, rows_for(columns));
        (slot.w / (widest + 1))
            .min(slot.h / (tallest + 1))
            .min(max_cell_size)
    };
    let best_columns = (1..=kinds.len())
        .max_by_key(|&columns| cell_size_for(columns))
        .unwrap_or(1);
    // Keep the number of rows, but even out their lengths.
    let columns = kinds.len().div_ceil(rows_for(best_columns));
    let rows = rows_for(columns);
    let cell_size = cell_size_for(columns);

    let grid_height = rect.h.min(rows as i32 * cell_size * (tallest + 2));
    let grid = rect.centered(rect.w, grid_height);
    for (row, row_kinds) in kinds.chunks(columns).enumerate() {
        let line = grid.slot(row, 1, rows);
        let line = line.centered(line.w * row_kinds.len() as i32 / columns as i32, line.h);
        for (index, &kind) in row_kinds.iter().enumerate() {
            let piece = PieceView::at_origin(geometry, &kind.into());
            painter.draw_piece(line.slot(index, row_kinds.len(), 1), &piece, cell_size, 1.0);
        }
    }
}

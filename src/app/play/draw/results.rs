//! Draws the results at the end of a game: a summary on the right, and the breakdown on the left.

use super::breakdown;
use crate::app::results::Results;
use crate::app::ui::{self, ListWidget};
use crate::render::{Face, Layout, Painter, Rect, TextStyle};
use crate::ruleset::Color;
use crate::source::Error;

/// The width of each of the two panels, in units.
const PANEL_WIDTH: f32 = 13.0;

/// What the summary has beside the results themselves.
#[derive(Default)]
pub(crate) struct Extras<'a> {
    /// A line that compares the result with the best so far.
    pub standing: Option<(String, Color)>,
    /// The failure that ended the game, which is shown in place of the figures.
    pub error: Option<&'a Error>,
    /// How many rows of choices to leave room for.
    pub choice_count: usize,
}

/// Draws the results of the game that has this layout, and returns the room for the choices.
pub(crate) fn draw(
    painter: &mut Painter,
    layout: &Layout,
    results: &Results,
    extras: &Extras,
) -> Rect {
    let unit = ui::unit(painter);
    let stats_height = ui::stats_height(results.script_stats.len());
    let mut area = match extras.error {
        Some(_) => ui::dialog(painter, 26.0, 16.2),
        None => {
            let [left, right] = two_panels(painter, layout, 18.2 + stats_height);
            breakdown::draw(painter, left, results);
            right
        }
    };
    let ending = &results.ending;
    let banner = area.cut_top(unit.pixels(3.2));
    draw_banner(
        painter,
        banner,
        &ending.headline,
        &ending.reason,
        ending.is_success,
    );
    area.cut_top(unit.pixels(0.5));
    let choices_area = area.cut_bottom(extras.choice_count as i32 * ListWidget::row_height(unit));
    area.cut_bottom(unit.pixels(0.4));
    if let Some(error) = extras.error {
        ui::error(painter, area, error);
        return choices_area;
    }

    let (label, value) = &results.lead;
    draw_label(painter, area.cut_top(unit.pixels(0.8)), label);
    draw_value(painter, area.cut_top(unit.pixels(2.2)), value, 1.9);
    let standing_line = area.cut_top(unit.pixels(1.0));
    if let Some((text, color)) = &extras.standing {
        let style = TextStyle::new(Face::Bold, unit.pixels(0.56), *color).centered();
        painter.draw_text(standing_line, text, style);
    }
    area.cut_top(unit.pixels(0.4));
    draw_tiles(painter, area.cut_top(unit.pixels(4.6)), results);
    area.cut_top(unit.pixels(0.2));
    ui::stats(
        painter,
        area.cut_top(unit.pixels(stats_height)),
        &results.script_stats,
    );
    choices_area
}

fn draw_label(painter: &mut Painter, line: Rect, label: &str) {
    let size = ui::unit(painter).pixels(0.42);
    let style = TextStyle::new(Face::Bold, size, painter.theme().muted);
    painter.draw_text(line, &label.to_uppercase(), style.spaced().centered());
}

fn draw_value(painter: &mut Painter, line: Rect, value: &str, size: f32) {
    let size = ui::unit(painter).pixels(size);
    let style = TextStyle::new(Face::Display, size, painter.theme().text);
    painter.draw_text(line, value, style.centered());
}

/// Draws the counters and rates as two rows of tiles.
fn draw_tiles(painter: &mut Painter, area: Rect, results: &Results) {
    let unit = ui::unit(painter);
    let background = painter.theme().frame.alpha(0.07);
    let rows = results.counters.chunks(results.counters.len().div_ceil(2));
    for (row_index, row) in rows.enumerate() {
        for (column, (label, value)) in row.iter().enumerate() {
            let slot = area.slot(row_index, 1, 2).slot(column, row.len(), 1);
            let tile = slot.inset(unit.pixels(0.08), unit.pixels(0.08));
            painter
                .scene
                .fill_rounded(tile, unit.pixels(0.24), background);
            let mut text_area = tile.centered(tile.w - unit.pixels(0.3), unit.pixels(1.7));
            draw_label(painter, text_area.cut_top(unit.pixels(0.7)), label);
            draw_value(painter, text_area, value, 0.78);
        }
    }
}

/// Draws a box with a headline over a line of explanation, in the colours of a win or of a loss.
pub(crate) fn draw_banner(
    painter: &mut Painter,
    banner: Rect,
    headline: &str,
    reason: &str,
    is_win: bool,
) {
    let unit = ui::unit(painter);
    let theme = painter.theme().clone();
    let (background, headline_color, reason_color) = if is_win {
        (theme.win.alpha(1.0), theme.panel, theme.panel)
    } else {
        (theme.danger.alpha(0.12), theme.danger, theme.text)
    };
    painter
        .scene
        .fill_rounded(banner, unit.pixels(0.3), background);

    let mut area = banner.inset(unit.pixels(0.3), unit.pixels(0.3));
    let headline_style = TextStyle::new(Face::Display, unit.pixels(1.4), headline_color).centered();
    painter.draw_text(area.cut_top(unit.pixels(1.7)), headline, headline_style);
    let reason_style = TextStyle::new(Face::Regular, unit.pixels(0.56), reason_color).centered();
    painter.draw_text(area, reason, reason_style);
}

/// Draws two empty panels of at least this height in units, and returns the room inside them. They
/// go on either side of the board, to leave the last position in sight, if the window has room.
fn two_panels(painter: &mut Painter, layout: &Layout, height: f32) -> [Rect; 2] {
    let unit = ui::unit(painter);
    let window = painter.scene.bounds();
    let width = unit.pixels(PANEL_WIDTH);
    let column = layout.next.unwrap_or(layout.meters);
    let column_height = layout.meters.bottom() - column.y;
    let right = Rect::new(
        column.x,
        column.y,
        width,
        unit.pixels(height).max(column_height),
    );
    let left = Rect {
        x: layout.counters.right() - width,
        ..right
    };
    let mut panels = [left, right];
    if panels
        .iter()
        .any(|&panel| panel.intersection(window) != panel)
    {
        ui::dim(painter);
        let mut both = window.centered(2 * width + unit.pixels(0.4), unit.pixels(height));
        panels = [both.cut_left(width), both.cut_right(width)];
    }
    panels.map(|panel| {
        painter.draw_panel(panel, unit.pixels(0.35));
        panel.inset(unit.pixels(0.8), unit.pixels(0.7))
    })
}

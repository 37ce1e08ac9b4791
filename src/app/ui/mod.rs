//! The widgets and layout helpers that screens are made of.

mod back_button;
mod list;
mod list_group;
mod text_field;

pub(crate) use back_button::BackButton;
pub(crate) use list::{ListEvent, ListWidget, Row, RowKind};
pub(crate) use list_group::ListGroup;
pub(crate) use text_field::{PasteKeys, TextField};

use crate::render::{Face, Painter, Rect, TextStyle, Unit};
use crate::source::Error;

/// The length that screens are laid out in. Every window is at least 33 units wide and 25 high.
pub(crate) fn unit(painter: &Painter) -> Unit {
    Unit::fitting(painter.scene.bounds(), 33.0, 25.0)
}

/// Clears the window, and draws a title at the top and key hints at the bottom. Returns the header,
/// which is the space beside the title, and the body, which lies between it and the hints.
pub(crate) fn page(painter: &mut Painter, title: &str, keys: &[(&str, &str)]) -> (Rect, Rect) {
    painter.clear();
    let unit = unit(painter);
    let window = painter.scene.bounds();
    let page_width = (window.w - unit.pixels(2.0)).min(unit.pixels(44.0));
    let mut body = window.centered(page_width, unit.pixels(24.0));
    let mut header = body.cut_top(unit.pixels(2.8));
    let style = TextStyle::new(Face::Display, unit.pixels(1.3), painter.theme().text);
    let title_width = painter.text_width(title, style).min(header.w);
    painter.draw_text(header.cut_left(title_width), title, style);
    hints(painter, body.cut_bottom(unit.pixels(1.2)), keys);
    body.cut_bottom(unit.pixels(0.4));
    (header, body)
}

/// Draws a panel with a small heading, and returns the space left in it.
pub(crate) fn section(painter: &mut Painter, rect: Rect, heading: &str) -> Rect {
    let unit = unit(painter);
    painter.draw_panel(rect, unit.pixels(0.4));
    let mut inside = rect.inset(unit.pixels(0.35), unit.pixels(0.3));
    let style = TextStyle::new(Face::Bold, unit.pixels(0.46), painter.theme().muted).spaced();
    let heading_line = inside.cut_top(unit.pixels(1.2)).inset(unit.pixels(0.45), 0);
    painter.draw_text(heading_line, heading, style);
    inside
}

/// Draws an empty panel, with a message that says what will appear in it.
pub(crate) fn empty_state(painter: &mut Painter, rect: Rect, message: &str) {
    let unit = unit(painter);
    painter.draw_panel(rect, unit.pixels(0.4));
    let style = TextStyle::new(Face::Regular, unit.pixels(0.7), painter.theme().muted).centered();
    painter.draw_text(rect, message, style);
}

/// Hints in the form that [`page`] and [`hints`] take.
pub(crate) fn borrowed(hints: &[(String, String)]) -> Vec<(&str, &str)> {
    hints
        .iter()
        .map(|(key, what)| (key.as_str(), what.as_str()))
        .collect()
}

/// Draws a centred line of hints. Each is a key's name and what that key does. They are made
/// smaller if they would not fit.
pub(crate) fn hints(painter: &mut Painter, line: Rect, keys: &[(&str, &str)]) {
    let unit = unit(painter);
    let theme = painter.theme();
    let keycap_color = theme.frame.alpha(0.16);
    let key_style = TextStyle::new(Face::Bold, unit.pixels(0.44), theme.text).centered();
    let action_style = TextStyle::new(Face::Regular, unit.pixels(0.5), theme.muted);
    let gap = unit.pixels(0.3);

    let mut widths = Vec::new();
    for (key, action) in keys {
        let key_width = painter.text_width(key, key_style) + 2 * gap;
        widths.push((key_width, painter.text_width(action, action_style)));
    }
    let text_width: i32 = widths.iter().map(|(key, action)| key + action).sum();
    // The space round each caption gives way first, and then the text.
    let spare_width = (line.w - text_width) / keys.len().max(1) as i32;
    let padding = spare_width.clamp(gap, 4 * gap);
    let total_width = text_width + padding * keys.len() as i32;
    let fitted = |width: i32| width * line.w.min(total_width) / total_width.max(1);
    let mut line = line.centered(fitted(total_width), unit.pixels(0.86));
    for ((key, action), (key_width, action_width)) in keys.iter().zip(widths) {
        let keycap = line.cut_left(fitted(key_width));
        painter
            .scene
            .fill_rounded(keycap, unit.pixels(0.18), keycap_color);
        painter.draw_text(keycap, key, key_style);
        let mut caption = line.cut_left(fitted(action_width + padding));
        caption.cut_left(gap.min(padding / 2));
        painter.draw_text(caption, action, action_style);
    }
}

/// How many columns so many stats are drawn in. A few get a whole line each.
fn stats_columns(count: usize) -> usize {
    if count <= 4 { 1 } else { 2 }
}

/// The height in units that [`stats`] needs for so many.
pub(crate) fn stats_height(count: usize) -> f32 {
    0.72 * count.div_ceil(stats_columns(count)) as f32
}

/// Draws a script's stats, each as its label and its value.
pub(crate) fn stats(painter: &mut Painter, rect: Rect, stats: &[(String, String)]) {
    let unit = unit(painter);
    let theme = painter.theme();
    let label_style = TextStyle::new(Face::Regular, unit.pixels(0.5), theme.muted);
    let value_style = TextStyle::new(Face::Bold, unit.pixels(0.5), theme.text);
    let columns = stats_columns(stats.len());
    for (index, (label, value)) in stats.iter().enumerate() {
        let slot = rect.slot(index, columns, stats.len().div_ceil(columns));
        let mut line = slot.inset(unit.pixels(0.25), 0);
        let label_width = painter.text_width(label, label_style).min(line.w * 3 / 4);
        let value_width = painter
            .text_width(value, value_style)
            .min((line.w - label_width).max(line.w / 2));
        painter.draw_text(line.cut_right(value_width), value, value_style);
        line.cut_right(unit.pixels(0.15));
        painter.draw_text(line, label, label_style);
    }
}

/// Dims what has been drawn, for something to be drawn over it.
pub(crate) fn dim(painter: &mut Painter) {
    let dimming = painter.theme().background.alpha(0.55);
    painter.scene.fill(painter.scene.bounds(), dimming);
}

/// Dims what has been drawn, and draws a panel over it whose size is given in units. Returns the
/// space inside the panel.
pub(crate) fn dialog(painter: &mut Painter, width: f32, height: f32) -> Rect {
    let unit = unit(painter);
    let window = painter.scene.bounds();
    dim(painter);
    let panel = window.centered(unit.pixels(width), unit.pixels(height));
    painter.draw_panel(panel, unit.pixels(0.5));
    panel.inset(unit.pixels(0.8), unit.pixels(0.7))
}

/// Draws an error as the terminal would show it, with its file and line, in the largest text at
/// which the quoted source fits.
pub(crate) fn error(painter: &mut Painter, mut rect: Rect, error: &Error) {
    let unit = unit(painter);
    let text = error.to_string();
    let (headline, details) = text.split_once('\n').unwrap_or((&text, ""));

    let headline = headline.trim_start_matches("error: ");
    let style = TextStyle::new(Face::Bold, unit.pixels(0.58), painter.theme().danger);
    let top_half = Rect {
        h: rect.h / 2,
        ..rect
    };
    let used_height = painter.draw_paragraph(top_half, headline, style);
    rect.cut_top(used_height + unit.pixels(0.3));

    let source_lines = details.lines().filter(|line| line.contains('|'));
    let longest_line = source_lines.map(|line| line.chars().count()).max();
    // A monospaced character is about 5/8 as wide as the text's size.
    let fitting_size = rect.w * 8 / 5 / longest_line.unwrap_or(1) as i32;
    let size = fitting_size.clamp(unit.pixels(0.4), unit.pixels(0.52));
    let style = TextStyle::new(Face::Mono, size, painter.theme().text);
    painter.draw_paragraph(rect, details, style);
}

/// Draws a short-lived message at the foot of the window.
pub(crate) fn notice(painter: &mut Painter, message: &str) {
    let unit = unit(painter);
    let mut window = painter.scene.bounds();
    let style = TextStyle::new(Face::Bold, unit.pixels(0.52), painter.theme().panel).centered();
    let background = painter.theme().text;
    let width = (painter.text_width(message, style) + unit.pixels(1.2)).min(window.w);
    let footer = window.cut_bottom(unit.pixels(1.6));
    let banner = footer.centered(width, unit.pixels(1.1));
    painter
        .scene
        .fill_rounded(banner, unit.pixels(0.3), background);
    painter.draw_text(banner.inset(unit.pixels(0.4), 0), message, style);
}

/// The choice after (1) or before (-1) the current one, going round at the ends.
pub(crate) fn neighbour<T>(choices: &[T], is_current: impl Fn(&T) -> bool, direction: i32) -> &T {
    let index = choices.iter().position(is_current).unwrap_or(0);
    &choices[(index as i32 + direction).rem_euclid(choices.len() as i32) as usize]
}

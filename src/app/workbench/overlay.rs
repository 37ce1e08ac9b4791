//! The overlay that explains play: a panel of the game's state and latest events, and marks on the
//! cells that blocked a turn.

use std::collections::VecDeque;

use crate::app::ui;
use crate::engine::{DropKind, Event, Happening, Refusal};
use crate::game::{Game, View};
use crate::language::tr;
use crate::render::{Face, Layout, Painter, Rect, TextStyle};
use crate::scenario::explain;

/// How many events are kept: more than the tallest window shows.
const MAX_EVENTS: usize = 80;
/// An event whose text wraps to more lines than this is cut short.
const MAX_LINES_PER_EVENT: usize = 4;

/// Keeps a game's latest events, and draws them. They are kept while the overlay is hidden too,
/// since an author opens it only after something surprising has happened.
#[derive(Default)]
pub(crate) struct EventOverlay {
    events: VecDeque<Event>,
    /// What the last reload changed.
    pub(super) reload_message: Option<String>,
}

/// One line of an event's wrapped text.
struct EventLine {
    /// The event's frame, on its first line only.
    frame: Option<u64>,
    text: String,
    style: TextStyle,
}

impl EventOverlay {
    /// Adds the events that are worth listing, and drops the oldest to make room.
    pub fn record(&mut self, events: &[Event]) {
        let listed = events.iter().filter(|event| !is_routine(&event.what));
        self.events.extend(listed.cloned());
        let excess = self.events.len().saturating_sub(MAX_EVENTS);
        self.events.drain(..excess);
    }

    /// The cell that was in the way of each refused kick of the last turn. There are none once
    /// anything but a print has happened since.
    pub(super) fn blocked_cells(&self) -> Vec<(i32, i32)> {
        let mut newest_first = self.events.iter().rev().map(|event| &event.what);
        let latest = newest_first.find(|what| !matches!(what, Happening::Print { .. }));
        if !matches!(latest, Some(Happening::Turn { .. })) {
            return Vec::new();
        }
        let refusals = newest_first.map_while(|what| match what {
            Happening::KickRefused { why, .. } => Some(why),
            _ => None,
        });
        let blocked_cell = |refusal: &Refusal| match *refusal {
            Refusal::Blocked(cell) | Refusal::Center(cell) => Some(cell),
            _ => None,
        };
        refusals.filter_map(blocked_cell).collect()
    }

    pub fn draw(&self, painter: &mut Painter, game: &Game, view: &View) {
        let layout = Layout::new(painter.scene.bounds(), view);
        self.draw_blocked_cells(painter, &layout);
        self.draw_panel(painter, &layout, game);
    }

    fn draw_blocked_cells(&self, painter: &mut Painter, layout: &Layout) {
        let color = painter.theme().danger;
        let thickness = (layout.cell_size / 9).max(1);
        for (x, y) in self.blocked_cells() {
            let square = layout.cell_rect(x, y);
            painter.scene.stroke_rounded(square, 0, thickness, color);
        }
    }

    /// Draws the panel at the left of the window: the game's state, and under it the events.
    fn draw_panel(&self, painter: &mut Painter, layout: &Layout, game: &Game) {
        let theme = painter.theme().clone();
        let unit = ui::unit(painter);
        let mut window = painter
            .scene
            .bounds()
            .inset(unit.pixels(0.3), unit.pixels(0.3));
        let width =
            (layout.counters.x - unit.pixels(0.6)).clamp(unit.pixels(9.0), unit.pixels(15.0));
        let panel = window.cut_left(width);
        let background = theme.panel.alpha(0.92);
        painter
            .scene
            .fill_rounded(panel, unit.pixels(0.3), background);

        let mut area = panel.inset(unit.pixels(0.35), unit.pixels(0.3));
        let text_size = unit.pixels(0.45);
        let mut draw_paragraph = |text: &str, face, color| {
            let height = painter.draw_paragraph(area, text, TextStyle::new(face, text_size, color));
            area.cut_top(height + unit.pixels(0.1));
        };
        // A Fluent number is a float, which cannot hold every seed.
        let seed = game.setup().seed.to_string();
        let heading = tr!(
            "practice-overlay-heading",
            frame = game.frame(),
            seed = seed
        );
        draw_paragraph(&heading, Face::Bold, theme.accent);
        if let Some(message) = &self.reload_message {
            draw_paragraph(message, Face::Regular, theme.accent);
        }
        for line in explain::state(game) {
            draw_paragraph(&line, Face::Regular, theme.text);
        }

        // Pad to a fixed height, so that the events do not move as the lines above them change.
        let events_top = panel.y + unit.pixels(5.6);
        area.cut_top((events_top - area.y).max(0));
        let divider = area.cut_top(1);
        painter.scene.fill(divider, theme.frame.alpha(0.3));
        self.draw_events(painter, area.inset(0, unit.pixels(0.2)), text_size);
    }

    /// Draws as many of the latest events as fit, oldest first, each beside its frame number.
    fn draw_events(&self, painter: &mut Painter, mut area: Rect, text_size: i32) {
        let frame_style = TextStyle::new(Face::Regular, text_size, painter.theme().muted);
        let line_height = frame_style.line_height();
        let gutter_width = painter.text_width("00000 ", frame_style);

        let mut bottom_up = Vec::new();
        for event in self.events.iter().rev() {
            let lines = wrap_event(painter, event, area.w - gutter_width, text_size);
            if (bottom_up.len() + lines.len()) as i32 * line_height > area.h {
                break;
            }
            bottom_up.extend(lines.into_iter().rev());
        }
        for line in bottom_up.into_iter().rev() {
            let mut row = area.cut_top(line_height);
            let gutter = row.cut_left(gutter_width);
            let frame = line.frame.map(|frame| frame.to_string());
            painter.draw_text(gutter, &frame.unwrap_or_default(), frame_style);
            painter.draw_text(row, &line.text, line.style);
        }
    }
}

/// Whether an event is a shift, a soft drop or a sound. Those are obvious without the overlay, and
/// would push out the rest.
fn is_routine(what: &Happening) -> bool {
    matches!(
        what,
        Happening::Shift { .. }
            | Happening::Sound { .. }
            | Happening::Drop {
                kind: DropKind::Soft,
                ..
            }
    )
}

/// Describes an event in lines no wider than `width`, in a colour for its kind.
fn wrap_event(painter: &mut Painter, event: &Event, width: i32, text_size: i32) -> Vec<EventLine> {
    let theme = painter.theme();
    let color = match event.what {
        Happening::KickRefused { .. } | Happening::Loss { .. } => theme.danger,
        Happening::Score { .. } | Happening::Print { .. } => theme.accent,
        _ => theme.text,
    };
    let style = TextStyle::new(Face::Regular, text_size, color);
    let text = keep_coordinates_together(&explain::event(&event.what));
    let lines = painter.wrap(&text, width, style);
    lines
        .into_iter()
        .take(MAX_LINES_PER_EVENT)
        .enumerate()
        .map(|(index, line)| EventLine {
            frame: (index == 0).then_some(event.frame),
            text: line.to_owned(),
            style,
        })
        .collect()
}

/// Puts a no-break space between a comma and a number, so that each `(x, y)` stays on one line.
fn keep_coordinates_together(text: &str) -> String {
    let mut joined = String::new();
    for (index, part) in text.split(", ").enumerate() {
        if index > 0 {
            let is_number = part.starts_with(|c: char| c == '-' || c.is_ascii_digit());
            joined.push_str(if is_number { ",\u{a0}" } else { ", " });
        }
        joined.push_str(part);
    }
    joined
}

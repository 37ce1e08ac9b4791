//! A scrolling list of rows, to choose among with the keyboard or the mouse.

use std::ops::Range;

use crate::app::signal::{Nav, Signal};
use crate::render::{Face, Painter, Rect, TextStyle, Unit};

#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    pub label: String,
    /// Shown at the right.
    pub value: String,
    pub kind: RowKind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum RowKind {
    #[default]
    Plain,
    /// It performs an action. Its value is the shortcut key for that action.
    Button,
    /// Its value can be changed, and has an arrow on each side.
    Adjustable,
    /// It cannot be used.
    Disabled,
    /// Something is wrong with it.
    Error,
    /// The caption of the rows under it. The screen keeps the selection off it.
    Heading,
}

impl Row {
    pub fn new(kind: RowKind, label: impl Into<String>, value: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            value: value.into(),
            kind,
        }
    }
}

/// How many rows a list has, and what makes the one at an index.
pub(crate) type LongRows<'a> = (usize, &'a dyn Fn(usize) -> Row);

/// What a signal did to a list. Each variant applies to the row that is selected afterwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ListEvent {
    Moved,
    Confirmed,
    Clicked,
    /// Left (-1) or right (1), by a key or by a click on one of the row's arrows.
    Sideways(i32),
}

/// Where a row was last drawn, for matching the mouse to it.
#[derive(Clone, Copy, Debug)]
struct RowHitBox {
    index: usize,
    bounds: Rect,
    /// The part that holds the value and its arrows, if the row is adjustable.
    arrows: Option<Rect>,
}

/// How strongly a row is highlighted.
#[derive(Clone, Copy)]
enum RowState {
    Unselected,
    /// Selected, in a list that does not have the focus.
    Selected,
    /// Selected, in the list that has the focus.
    Focused,
}

/// The selection and scroll position of a list. The screen owns the rows, and passes them in.
#[derive(Debug, Default)]
pub(crate) struct ListWidget {
    pub selected: usize,
    is_horizontal: bool,
    first_visible: usize,
    /// Where the mouse was last seen.
    pointer: Option<(i32, i32)>,
    hit_boxes: Vec<RowHitBox>,
}

impl ListWidget {
    /// A list whose rows lie side by side.
    pub fn horizontal() -> Self {
        Self {
            is_horizontal: true,
            ..Self::default()
        }
    }

    /// Handles a signal for a list that has the focus. Returns `None` if it has no use for it.
    pub fn signal(&mut self, signal: Signal, row_count: usize) -> Option<ListEvent> {
        if row_count == 0 {
            return None;
        }
        let is_vertical = !self.is_horizontal;
        match signal.nav() {
            Some(Nav::Up) if is_vertical => self.move_selection(-1, row_count),
            Some(Nav::Down) if is_vertical => self.move_selection(1, row_count),
            Some(Nav::Left) if is_vertical => Some(ListEvent::Sideways(-1)),
            Some(Nav::Right) if is_vertical => Some(ListEvent::Sideways(1)),
            Some(Nav::Left) => self.move_selection(-1, row_count),
            Some(Nav::Right) => self.move_selection(1, row_count),
            Some(Nav::Confirm) => Some(ListEvent::Confirmed),
            _ => self.handle_mouse(signal, row_count),
        }
    }

    /// Handles a signal from the mouse, which is all that a list without the focus responds to.
    pub fn handle_mouse(&mut self, signal: Signal, row_count: usize) -> Option<ListEvent> {
        if let Signal::Point(x, y) | Signal::Click(x, y) = signal {
            self.pointer = Some((x, y));
        }
        let pointer = self.pointer?;
        let hovered = *self
            .hit_boxes
            .iter()
            .find(|row| row.index < row_count && row.bounds.contains(pointer))?;
        match signal {
            Signal::Scroll(offset) => self.move_selection(offset, row_count),
            Signal::Click(x, _) => {
                self.selected = hovered.index;
                match hovered.arrows {
                    Some(arrows) if arrows.contains(pointer) => {
                        let middle = arrows.x + arrows.w / 2;
                        Some(ListEvent::Sideways(if x < middle { -1 } else { 1 }))
                    }
                    _ => Some(ListEvent::Clicked),
                }
            }
            _ => None,
        }
    }

    /// Moves the selection by `offset` rows, unless that would take it out of the list.
    fn move_selection(&mut self, offset: i32, row_count: usize) -> Option<ListEvent> {
        let index = self.selected.checked_add_signed(offset as isize)?;
        if index >= row_count {
            return None;
        }
        self.selected = index;
        Some(ListEvent::Moved)
    }

    /// The height of a row.
    pub fn row_height(unit: Unit) -> i32 {
        unit.pixels(1.15)
    }

    /// The indices of the rows that were last drawn.
    pub fn visible_rows(&self) -> Range<usize> {
        self.first_visible..self.first_visible + self.hit_boxes.len()
    }

    /// Draws the rows that fit in `rect`, scrolled so that the selected one is among them.
    pub fn draw(
        &mut self,
        painter: &mut Painter,
        rect: Rect,
        unit: Unit,
        rows: &[Row],
        has_focus: bool,
    ) {
        let row_at = |index: usize| rows[index].clone();
        self.draw_long(painter, rect, unit, (rows.len(), &row_at), has_focus);
    }

    /// Like [`Self::draw`], and makes only the rows that are in view.
    pub fn draw_long(
        &mut self,
        painter: &mut Painter,
        rect: Rect,
        unit: Unit,
        (row_count, row_at): LongRows,
        has_focus: bool,
    ) {
        let row_height = Self::row_height(unit);
        let slot_count = if self.is_horizontal {
            row_count.max(1)
        } else {
            ((rect.h / row_height) as usize).max(1)
        };
        self.scroll_to_selection((row_count, row_at), slot_count);
        self.hit_boxes.clear();
        let visible = (self.first_visible..row_count).take(slot_count);
        for (slot, index) in visible.enumerate() {
            let bounds = if self.is_horizontal {
                rect.slot(slot, slot_count, 1).inset(unit.pixels(0.1), 0)
            } else {
                Rect {
                    y: rect.y + slot as i32 * row_height,
                    h: row_height,
                    ..rect
                }
            };
            let state = if index != self.selected {
                RowState::Unselected
            } else if has_focus {
                RowState::Focused
            } else {
                RowState::Selected
            };
            let arrows = self.draw_row(painter, bounds, unit, &row_at(index), state);
            self.hit_boxes.push(RowHitBox {
                index,
                bounds,
                arrows,
            });
        }
        if row_count > slot_count {
            self.draw_scrollbar(painter, rect, unit, row_count, slot_count);
        }
    }

    /// Keeps the selection inside the list, and scrolls as little as brings it into view, with any
    /// heading just above it.
    fn scroll_to_selection(&mut self, (row_count, row_at): LongRows, slot_count: usize) {
        self.selected = self.selected.min(row_count.saturating_sub(1));
        let last_page = row_count.saturating_sub(slot_count);
        let earliest = (self.selected + 1).saturating_sub(slot_count);
        let above = self.selected.saturating_sub(1);
        if above < row_count && row_at(above).kind == RowKind::Heading {
            self.first_visible = self.first_visible.min(above);
        }
        self.first_visible = self.first_visible.min(last_page);
        self.first_visible = self.first_visible.clamp(earliest, self.selected);
    }

    fn draw_scrollbar(
        &self,
        painter: &mut Painter,
        rect: Rect,
        unit: Unit,
        row_count: usize,
        slot_count: usize,
    ) {
        let to_pixels = |rows: usize| (rect.h as usize * rows / row_count) as i32;
        let top = rect.y + to_pixels(self.first_visible);
        let height = to_pixels(slot_count).max(unit.pixels(0.4));
        let thumb = Rect::new(
            rect.right() + unit.pixels(0.08),
            top,
            unit.pixels(0.12),
            height,
        );
        let color = painter.theme().muted.alpha(0.6);
        painter.scene.fill_rounded(thumb, thumb.w, color);
    }

    /// Draws one row, and returns the hit box of its arrows if it has any.
    fn draw_row(
        &self,
        painter: &mut Painter,
        rect: Rect,
        unit: Unit,
        row: &Row,
        state: RowState,
    ) -> Option<Rect> {
        let theme = painter.theme();
        if row.kind == RowKind::Heading {
            draw_heading(painter, rect, unit, &row.label);
            return None;
        }
        let is_hovered = self.pointer.is_some_and(|pointer| rect.contains(pointer));
        let highlight = match row.kind {
            RowKind::Error => theme.danger,
            RowKind::Disabled => theme.muted,
            _ => theme.accent,
        };
        let (background, text_color) = match (state, row.kind) {
            (RowState::Focused, _) => (highlight.alpha(1.0), theme.panel),
            (RowState::Selected, RowKind::Plain | RowKind::Disabled | RowKind::Error) => {
                (highlight.alpha(0.16), highlight)
            }
            (_, kind) => {
                let is_button = kind == RowKind::Button;
                let opacity = 0.1 * f32::from(is_hovered) + 0.1 * f32::from(is_button);
                let text_color = match kind {
                    RowKind::Disabled => theme.muted.mix(theme.panel, 0.45),
                    RowKind::Error => theme.danger,
                    _ => theme.text,
                };
                (theme.frame.alpha(opacity), text_color)
            }
        };
        let fill = rect.inset(0, unit.pixels(0.06));
        painter
            .scene
            .fill_rounded(fill, unit.pixels(0.24), background);

        let padding = unit.pixels(0.45);
        let mut line = rect.inset(padding, 0);
        let style = TextStyle::new(Face::Bold, unit.pixels(0.58), text_color);
        let mut arrows_hit_box = None;
        if row.kind == RowKind::Adjustable {
            let arrows = line.cut_right(line.w * 9 / 20);
            painter.draw_text(arrows, "‹", style);
            painter.draw_text(arrows, "›", style.right_aligned());
            painter.draw_text(
                arrows.inset(unit.pixels(0.4), 0),
                &row.value,
                style.centered(),
            );
            arrows_hit_box = Some(arrows.inset(-padding, 0));
        } else if !row.value.is_empty() {
            let style = TextStyle::new(Face::Regular, unit.pixels(0.54), text_color.alpha(0.8));
            let width = painter.text_width(&row.value, style).min(line.w * 3 / 5);
            painter.draw_text(line.cut_right(width), &row.value, style);
            line.cut_right(unit.pixels(0.3));
        }
        let label_style = if self.is_horizontal {
            style.centered()
        } else {
            style
        };
        painter.draw_text(line, &row.label, label_style);
        arrows_hit_box
    }
}

/// Draws a small caption, with a rule from its end to the edge of the list.
fn draw_heading(painter: &mut Painter, rect: Rect, unit: Unit, caption: &str) {
    let theme = painter.theme();
    let rule_color = theme.frame.alpha(0.2);
    let style = TextStyle::new(Face::Regular, unit.pixels(0.48), theme.muted);
    let mut line = rect.inset(unit.pixels(0.45), 0);
    line.cut_top(unit.pixels(0.25));
    let width = painter.text_width(caption, style).min(line.w);
    painter.draw_text(line.cut_left(width), caption, style);
    line.cut_left(unit.pixels(0.3));
    painter.scene.fill(line.centered(line.w, 1), rule_color);
}

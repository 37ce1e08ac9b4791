//! Draws what is beside the board: hold, previews, counters, goals, and the scripts' stats and
//! meters.

use super::layout::{HEADING_HEIGHT, Previews};
use super::paint::{Paint, from_percent};
use super::{Face, Layout, Painter, Rect, TextStyle, Unit, format_counter};
use crate::game::View;
use crate::language::{tr, word};
use crate::ruleset::Counter;

/// The height of a meter with its label, in units, where there is room.
pub(super) const METER_HEIGHT: f32 = 1.5;

/// A counter or a script's stat, as it is shown: a label and a value.
struct Readout {
    label: String,
    value: String,
    goal: Option<GoalProgress>,
}

/// A counter's goal, and how near the player is to it.
struct GoalProgress {
    /// The value that wins, as it is shown.
    target: String,
    /// The fraction of that value that has been reached.
    fraction: f32,
}

impl Painter {
    /// Draws the columns on both sides of the board.
    pub(super) fn draw_side_panels(&mut self, layout: &Layout, view: &View) {
        let unit = layout.unit;
        let Previews {
            columns,
            rows,
            cell_size,
            ..
        } = layout.previews;
        if let Some(panel) = layout.hold
            && let Some(piece) = &view.hold
        {
            let opacity = if view.can_hold { 1.0 } else { 0.35 };
            self.draw_piece(below_heading(panel, unit), piece, cell_size, opacity);
        }
        if let Some(panel) = layout.next {
            let grid = below_heading(panel, unit);
            for (index, piece) in view.queue.iter().enumerate() {
                self.draw_piece(grid.slot(index, columns, rows), piece, cell_size, 1.0);
            }
        }
        self.draw_readouts(layout.counters, unit, &readouts(view));
        self.draw_meters(layout.meters, unit, view);
    }

    /// Draws the ruleset's name, and says if the rules overrule the player's handling.
    pub(super) fn draw_caption(&mut self, layout: &Layout, view: &View) {
        let mut caption = to_label(&view.name);
        if view.fixed_handling {
            caption = format!("{caption}  ·  {}", tr!("board-fixed-handling"));
        }
        let style = TextStyle::new(Face::Bold, layout.unit.pixels(0.48), self.theme.muted)
            .spaced()
            .centered();
        self.draw_text(layout.caption, &caption, style);
    }

    /// Draws readouts at the bottom of a column. Each takes two lines, or one if there are too
    /// many for that.
    fn draw_readouts(&mut self, mut column: Rect, unit: Unit, readouts: &[Readout]) {
        let height = unit
            .pixels(2.3)
            .min(column.h / readouts.len().max(1) as i32);
        let has_two_lines = height >= unit.pixels(1.4);
        let one_line_size = (height * 3 / 4).min(unit.pixels(0.62));
        let label_size = unit.pixels(0.44).min(one_line_size);
        let value_size = if has_two_lines {
            height / 2
        } else {
            one_line_size
        };
        let label_style = TextStyle::new(Face::Bold, label_size, self.theme.muted);
        let value_style =
            TextStyle::new(Face::Display, value_size, self.theme.text).right_aligned();
        let target_style = TextStyle::new(Face::Bold, value_size / 2, self.theme.muted);

        for Readout { label, value, goal } in readouts.iter().rev() {
            let mut row = column.cut_bottom(height);
            if let Some(goal) = goal {
                let bar = row.cut_bottom(unit.pixels(0.12).min(height / 6));
                self.draw_progress_bar(bar, goal.fraction, self.theme.accent.into());
            }
            if has_two_lines {
                let mut value_rect = row.cut_bottom(height * 11 / 20);
                let label_rect = row.cut_bottom(height * 3 / 10);
                self.draw_text(label_rect, label, label_style.spaced().right_aligned());
                if let Some(goal) = goal {
                    let target = format!(" / {}", goal.target);
                    let width = self.text_width(&target, target_style).min(value_rect.w / 2);
                    let target_rect = value_rect.cut_right(width).moved(0, value_size / 6);
                    self.draw_text(target_rect, &target, target_style);
                }
                self.draw_running_figure(value_rect, value, value_style);
            } else {
                let value_width = self.text_width(value, value_style) + unit.pixels(0.2);
                let label_rect = row.cut_left(row.w - value_width.min(row.w / 2));
                self.draw_text(label_rect, label, label_style);
                self.draw_running_figure(row, value, value_style);
            }
        }
    }

    /// Draws the scripts' meters at the bottom of a column. Each has its label over its bar, or
    /// beside it if there are too many for that.
    fn draw_meters(&mut self, mut column: Rect, unit: Unit, view: &View) {
        let meters = &view.hud.meters;
        let height = unit
            .pixels(METER_HEIGHT)
            .min(column.h / meters.len().max(1) as i32);
        let has_two_lines = height >= unit.pixels(0.9);
        let label_size = unit.pixels(0.44).min(height * 9 / 10);
        let style = TextStyle::new(Face::Bold, label_size, self.theme.muted).spaced();
        for meter in meters.iter().rev() {
            let mut row = column.cut_bottom(height);
            let bar = if has_two_lines {
                row.cut_bottom(height / 4)
            } else {
                row.cut_right(row.w * 2 / 5).inset(0, height / 4)
            };
            let label_rect = if has_two_lines {
                row.cut_bottom(height * 3 / 5)
            } else {
                row
            };
            let fraction = meter.value as f32 / meter.max as f32;
            let color = meter.color.unwrap_or(self.theme.accent);
            self.draw_progress_bar(bar, fraction, color.alpha(from_percent(meter.alpha)));
            self.draw_text(label_rect, &to_label(&meter.label), style);
        }
    }

    /// Draws each waiting packet as a bar as high as its rows, the oldest at the floor. The rows that
    /// would rise now are in the colour of danger.
    pub(super) fn draw_garbage_meter(&mut self, layout: &Layout, view: &View) {
        let Some(garbage) = &view.garbage else {
            return;
        };
        let mut track = layout.garbage_meter();
        let radius = track.w / 3;
        self.scene.fill(track, self.theme.frame.alpha(0.1));
        let height_of = |rows: i64| rows.clamp(0, view.height.into()) as i32 * layout.cell_size;
        let mut due = garbage.due;
        for &rows in &garbage.packets {
            let mut bar = track.cut_bottom(height_of(rows));
            bar.cut_top(layout.unit.pixels(0.1));
            let due_part = bar.cut_bottom(height_of(due.min(rows)));
            self.scene.fill_rounded(bar, radius, self.theme.win);
            self.scene.fill_rounded(due_part, radius, self.theme.danger);
            due -= rows;
        }
    }

    /// Draws a bar that is filled from the left by a fraction from 0 to 1.
    fn draw_progress_bar(&mut self, rect: Rect, fraction: f32, paint: Paint) {
        let radius = rect.h / 2;
        let track = self.theme.frame.alpha(0.18);
        self.scene.fill_rounded(rect, radius, track);
        let w = (rect.w as f32 * fraction.clamp(0.0, 1.0)).ceil() as i32;
        self.scene.fill_rounded(Rect { w, ..rect }, radius, paint);
    }
}

/// The part of the hold or next panel that is left for pieces.
fn below_heading(mut panel: Rect, unit: Unit) -> Rect {
    panel.cut_top(unit.pixels(HEADING_HEIGHT));
    panel.cut_bottom(unit.pixels(0.3));
    panel.inset(unit.pixels(0.2), 0)
}

/// Puts text in capitals, and cuts it short if it is very long.
fn to_label(text: &str) -> String {
    const MAX_LABEL_CHARS: usize = 200;
    text.chars()
        .take(MAX_LABEL_CHARS)
        .flat_map(char::to_uppercase)
        .collect()
}

/// The readouts from top to bottom: the scripts' stats, any attack, any counter that has a goal but
/// that the rules do not list, and the counters that they do list.
fn readouts(view: &View) -> Vec<Readout> {
    let stats = view.hud.stats.iter().map(|(label, value)| Readout {
        label: to_label(label),
        value: value.clone(),
        goal: None,
    });
    let unlisted = view
        .goals
        .iter()
        .map(|&(counter, _)| counter)
        .filter(|counter| !view.counters.contains(counter));
    let counters = unlisted.chain(view.counters.iter().copied());
    let counters = counters.map(|counter| Readout {
        label: to_label(&word("counter", counter.name())),
        value: format_counter(counter, view.counter(counter)),
        goal: goal_progress(view, counter),
    });
    let attack = view.garbage.as_ref().map(|garbage| Readout {
        label: tr!("board-attack"),
        value: garbage.totals.attack.to_string(),
        goal: None,
    });
    stats.chain(attack).chain(counters).collect()
}

/// The progress towards a counter's goal, if it has one.
fn goal_progress(view: &View, counter: Counter) -> Option<GoalProgress> {
    let &(_, goal) = view.goals.iter().find(|(other, _)| *other == counter)?;
    let mut target = format_counter(counter, goal);
    if counter == Counter::Time {
        target = target.trim_end_matches(".00").to_owned();
    }
    Some(GoalProgress {
        target,
        fraction: view.counter(counter) as f32 / goal as f32,
    })
}

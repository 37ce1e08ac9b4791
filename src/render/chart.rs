//! Draws a small chart: a line or dots over a scale from bottom to top.

use super::{Face, Painter, Rect, TextStyle, Unit};

/// Values in order from left to right, evenly spaced.
pub(crate) struct Chart<'a> {
    /// The values that a line joins.
    pub line: &'a [f64],
    /// As many again, or none, to be drawn as dots.
    pub dots: &'a [f64],
    /// The value at the bottom edge, and its label. It may be the higher one.
    pub bottom: (f64, String),
    pub top: (f64, String),
    /// The labels under the left and right ends.
    pub ends: [String; 2],
}

impl Painter {
    pub(crate) fn draw_chart(&mut self, mut rect: Rect, unit: Unit, chart: &Chart) {
        let theme = self.theme.clone();
        let style = TextStyle::new(Face::Regular, unit.pixels(0.44), theme.muted);
        let line_height = unit.pixels(0.7);
        let (bottom, bottom_label) = &chart.bottom;
        let (top, top_label) = &chart.top;
        let label_width = self.text_width(top_label, style);
        let label_width = label_width.max(self.text_width(bottom_label, style));
        let mut scale = rect.cut_left(label_width);
        rect.cut_left(unit.pixels(0.25));
        let ends = rect.cut_bottom(line_height);
        scale.cut_bottom(line_height);
        self.draw_text(scale.cut_top(line_height), top_label, style.right_aligned());
        self.draw_text(
            scale.cut_bottom(line_height),
            bottom_label,
            style.right_aligned(),
        );
        self.draw_text(ends, &chart.ends[0], style);
        self.draw_text(ends, &chart.ends[1], style.right_aligned());
        self.scene
            .fill_rounded(rect, unit.pixels(0.2), theme.frame.alpha(0.07));

        let plot = rect.inset(unit.pixels(0.3), unit.pixels(0.3));
        let place = |index: usize, values: &[f64]| {
            let across = fraction(index as f64, 0.0, (values.len() - 1) as f64);
            let up = fraction(values[index], *bottom, *top);
            let x = plot.x as f32 + across * plot.w as f32;
            (x, plot.bottom() as f32 - up * plot.h as f32)
        };
        let dot_size = unit.pixels(0.22);
        for index in 0..chart.dots.len() {
            let (x, y) = place(index, chart.dots);
            let dot = Rect::new(x as i32, y as i32, 0, 0).centered(dot_size, dot_size);
            self.scene
                .fill_rounded(dot, dot_size, theme.text.alpha(0.6));
        }
        let thickness = unit.pixels(0.08) as f32;
        for index in 0..chart.line.len() {
            let ends = [index.saturating_sub(1), index].map(|index| place(index, chart.line));
            self.scene
                .stroke_line(ends, thickness, theme.accent.into(), rect);
        }
    }
}

/// How far a value lies from `start` towards `end`, from 0 to 1. With no way to go, it is half way.
fn fraction(value: f64, start: f64, end: f64) -> f32 {
    if start == end {
        return 0.5;
    }
    ((value - start) / (end - start)).clamp(0.0, 1.0) as f32
}

//! Draws each visual effect, given its progress from 0 when it starts to 1 when it ends.

use super::effects::{Callout, Effect, Effects, Trail};
use super::{Face, Layout, Painter, Rect, TextStyle, Theme, visibility};
use crate::game::View;
use crate::language::tr;
use crate::ruleset::Color;
use crate::script::HudElement;

/// A cubic easing from 0 to 1: quick at first, and then slowing to a stop.
pub(super) fn ease_out(progress: f32) -> f32 {
    1.0 - (1.0 - progress.clamp(0.0, 1.0)).powi(3)
}

/// A number from -1 to 1 that looks random, but is the same for the same particle in every picture.
fn noise(x: i32, y: i32, salt: i32) -> f32 {
    let seed = (x * 127 + y * 311 + salt * 74) as u32;
    let hash = seed.wrapping_pow(2).wrapping_mul(0x9e37_79b9) as i32;
    hash as f32 / i32::MAX as f32
}

impl Painter {
    /// Draws the effects that go beneath the cells: the trails, which must hide none of them.
    pub(super) fn draw_effects_beneath(&mut self, layout: &Layout, view: &View, effects: &Effects) {
        if self.reduced_motion {
            return;
        }
        for (effect, progress) in effects.iter() {
            if let Effect::Trail(trail) = effect {
                self.draw_trail(layout, view, trail, progress);
            }
        }
    }

    /// Draws the effects that go over the cells. With reduced motion, only text is drawn.
    pub(super) fn draw_effects_above(&mut self, layout: &Layout, view: &View, effects: &Effects) {
        for (effect, progress) in effects.iter() {
            let is_text = matches!(effect, Effect::Callout(_) | Effect::Headline(_));
            if self.reduced_motion && !is_text {
                continue;
            }
            match effect {
                Effect::Callout(callout) => self.draw_callout(layout, callout, progress),
                Effect::Headline(_) if !view.hud.notices.is_empty() => {}
                Effect::Headline(text) => self.draw_headline(layout, text, progress),
                Effect::Lock { cells } => self.draw_lock_flash(layout, view, cells, progress),
                Effect::Clear { rows, is_special } => {
                    self.draw_clear_burst(layout, view, rows, *is_special, progress)
                }
                Effect::Confetti => self.draw_confetti(layout, progress),
                Effect::Trail(_) => {}
            }
        }
    }

    /// Draws a streak above each column of a dropped piece, which shortens as it fades.
    fn draw_trail(&mut self, layout: &Layout, view: &View, trail: &Trail, progress: f32) {
        const MAX_TRAIL_ROWS: i32 = 12;
        let full_length = layout.cell_size * trail.rows_dropped.min(MAX_TRAIL_ROWS);
        let length = (full_length as f32 * (1.0 - 0.6 * progress)) as i32;
        let (own_color, _) = self.theme.color_and_pattern(trail.letter, trail.color);
        let plain_color = view.hud.plain_elements.get(&HudElement::Piece);
        let color = plain_color.copied().unwrap_or(own_color);
        let opacity = 0.4 * (1.0 - progress) * visibility::of_element(view, HudElement::Piece);
        for &(x, y) in &trail.top_cells {
            let square = layout.cell_rect(x, y);
            let streak = Rect {
                y: square.y - length,
                h: length,
                ..square
            };
            let opacity = opacity * visibility::of_place(view, (x, y));
            self.scene.fill_gradient(streak, color, 0.0, opacity);
        }
    }

    fn draw_lock_flash(
        &mut self,
        layout: &Layout,
        view: &View,
        cells: &[(i32, i32)],
        progress: f32,
    ) {
        let flash = Color::WHITE.alpha(0.65 * (1.0 - progress));
        for &(x, y) in cells {
            let square = Self::inside_grid_lines(layout.cell_rect(x, y));
            self.scene
                .fill(square, flash.faded(visibility::of_place(view, (x, y))));
        }
    }

    /// Draws each cleared row as a bar of light that thins to nothing and throws off sparks.
    fn draw_clear_burst(
        &mut self,
        layout: &Layout,
        view: &View,
        rows: &[i32],
        is_special: bool,
        progress: f32,
    ) {
        let cell = layout.cell_size as f32;
        let color = if is_special {
            self.theme.win
        } else {
            self.theme.accent
        };
        let bar_progress = ease_out(progress * 1.6);
        let bar_width = layout.well.w + (cell * bar_progress) as i32;
        let bar_height = (cell * (1.0 - bar_progress)) as i32;
        let bar_color = self.theme.text.mix(color, 2.0 * bar_progress);
        let bar_paint = bar_color.alpha(0.9 - 0.5 * bar_progress);
        let spark_progress = ease_out(progress);
        for &y in rows {
            let opacity = visibility::of_cleared_row(view, y);
            let row = Rect {
                w: layout.well.w,
                ..layout.cell_rect(0, y)
            };
            let bar = row.centered(bar_width, bar_height);
            self.scene.fill(bar, bar_paint.faded(opacity));
            for x in 0..layout.well.w / layout.cell_size {
                let size = (cell * (0.2 + 0.1 * noise(x, y, 3)) * (1.0 - progress)).ceil() as i32;
                let dx = 2.2 * noise(x, y, 1) * spark_progress;
                let dy = (1.3 * noise(x, y, 2) - 1.0) * spark_progress + 1.2 * progress * progress;
                let start = layout.cell_rect(x, y).centered(size, size);
                let spark = start.moved((dx * cell) as i32, (dy * cell) as i32);
                let spark_color = color.mix(self.theme.text, noise(x, y, 4));
                let spark_paint = spark_color.alpha(2.0 - 2.0 * progress);
                self.scene.fill(spark, spark_paint.faded(opacity));
            }
        }
    }

    /// Draws a fountain of confetti from the floor of the well.
    fn draw_confetti(&mut self, layout: &Layout, progress: f32) {
        const PARTICLES: i32 = 120;
        let Layout { unit, well, .. } = *layout;
        let height = self.scene.bounds().h as f32;
        let floor = Rect {
            y: well.bottom(),
            h: 0,
            ..well
        };
        let theme = &self.theme;
        let colors = [theme.win, theme.accent, theme.win, theme.text];
        for index in 0..PARTICLES {
            let dx = 0.8 * noise(index, 0, 1) * ease_out(progress);
            let fall = 0.7 * progress * progress;
            let rise = (0.7 + 0.35 * noise(index, 0, 2)) * ease_out(1.5 * progress);
            let dy = fall - rise;
            let flutter = (progress * 9.0 + noise(index, 0, 3)).rem_euclid(1.0) - 0.5;
            let start = floor.centered(unit.pixels(0.32), unit.pixels(0.64 * flutter.abs()));
            let particle = start.moved((dx * height) as i32, (dy * height) as i32);
            let color = colors[index as usize % colors.len()];
            self.scene.fill(particle, color.alpha(3.0 - 3.0 * progress));
        }
    }

    /// Draws a callout, which slides out from the wall, stays, and fades.
    fn draw_callout(&mut self, layout: &Layout, callout: &Callout, progress: f32) {
        let unit = layout.unit;
        let opacity = self.text_opacity(progress);
        let slide = if self.reduced_motion {
            0.0
        } else {
            1.0 - ease_out(progress * 9.0)
        };
        let dx = (slide * unit.pixels(0.7) as f32) as i32;
        let mut area = layout.callouts.moved(dx, 0);

        let Theme {
            win,
            text,
            accent,
            muted,
            ..
        } = self.theme;
        let mut draw_line = |words: &str, size: f32, color: Color| {
            if words.is_empty() {
                return;
            }
            let line = area.cut_top(unit.pixels(size * 1.15));
            if line.h >= unit.pixels(size) {
                let style = TextStyle::new(Face::Display, unit.pixels(size), color.alpha(opacity));
                self.draw_text(line, words, style.right_aligned());
            }
        };
        let clear_color = if callout.is_special { win } else { text };
        let extra_color = accent.mix(text, 0.5);
        draw_line(&callout.spin, 0.72, accent);
        draw_line(&callout.clear, 1.1, clear_color);
        if callout.attack > 0 {
            draw_line(&tr!("callout-attack", rows = callout.attack), 0.56, win);
        } else {
            draw_line(&callout.points, 0.56, muted);
        }
        for extra in &callout.extras {
            draw_line(extra, 0.56, extra_color);
        }
    }

    /// Draws a headline across the board, a word to a line. It shows only when the board is empty,
    /// so it hides nothing.
    fn draw_headline(&mut self, layout: &Layout, text: &str, progress: f32) {
        let Layout { unit, well, .. } = *layout;
        let paint = self.theme.win.alpha(self.text_opacity(progress));
        let style = TextStyle::new(Face::Display, unit.pixels(1.8), paint).centered();
        let rise = if self.reduced_motion {
            0
        } else {
            (ease_out(progress) * unit.pixels(1.0) as f32) as i32
        };
        let start = well.centered(well.w.max(unit.pixels(8.0)), unit.pixels(4.0));
        let mut area = start.moved(0, -rise);
        for word in text.split(' ') {
            self.draw_text(area.cut_top(unit.pixels(2.0)), word, style);
        }
    }

    /// The opacity of a callout or a headline. It fades in the last quarter of its life, unless
    /// motion is reduced.
    fn text_opacity(&self, progress: f32) -> f32 {
        if self.reduced_motion {
            1.0
        } else {
            (4.0 - 4.0 * progress).min(1.0)
        }
    }
}

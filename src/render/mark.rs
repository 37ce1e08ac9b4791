//! One thing that is drawn, kept as data until it is known which pixels need painting.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::font::Glyph;
use super::paint::{OPAQUE, Paint, alpha_from_byte, blend};
use super::rect::Rect;
use super::sprite::Sprite;
use super::surface::Surface;

/// Marks that hash alike paint alike.
#[derive(Hash)]
pub(super) struct Mark {
    /// It paints nothing outside this.
    pub rect: Rect,
    pub shape: Shape,
}

#[derive(Hash)]
pub(super) enum Shape {
    Fill(Paint),
    Gradient(Gradient),
    Corner(Corner),
    Line(Line),
    Glyph(Arc<Glyph>, Paint),
    /// With an alpha from 0 to [`OPAQUE`].
    Sprite(Arc<Sprite>, u32),
}

/// A paint whose opacity changes evenly from the top of its rectangle to the bottom.
pub(super) struct Gradient {
    pub paint: Paint,
    pub top_opacity: f32,
    pub bottom_opacity: f32,
}

/// A corner of a rounded rectangle.
#[derive(Clone, Copy, Hash)]
pub(super) struct Corner {
    pub paint: Paint,
    /// The whole rectangle.
    pub outline: Rect,
    pub radius: i32,
    /// The thickness of its edge, if only that is painted.
    pub thickness: Option<i32>,
}

/// A smooth line with round ends, which may lie between pixels.
pub(super) struct Line {
    pub paint: Paint,
    pub ends: [(f32, f32); 2],
    pub thickness: f32,
}

impl Hash for Gradient {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let opacities = [self.top_opacity, self.bottom_opacity];
        (self.paint, opacities.map(f32::to_bits)).hash(state);
    }
}

impl Hash for Line {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let [(from_x, from_y), (to_x, to_y)] = self.ends;
        let numbers = [from_x, from_y, to_x, to_y, self.thickness];
        (self.paint, numbers.map(f32::to_bits)).hash(state);
    }
}

impl Mark {
    pub fn paint(&self, surface: &mut Surface) {
        let rect = self.rect;
        match &self.shape {
            Shape::Fill(paint) => {
                for row in surface.rows(rect) {
                    fill_row(row.pixels, *paint);
                }
            }
            Shape::Gradient(gradient) => gradient.paint(rect, surface),
            Shape::Corner(corner) => {
                paint_coverage(rect, corner.paint, surface, |x, y| corner.coverage(x, y));
            }
            Shape::Line(line) => line.paint(rect, surface),
            Shape::Glyph(glyph, paint) => paint_mask(rect, &glyph.mask, *paint, surface),
            Shape::Sprite(sprite, alpha) => sprite.paint(rect, *alpha, surface),
        }
    }
}

impl Gradient {
    fn paint(&self, rect: Rect, surface: &mut Surface) {
        let change = self.bottom_opacity - self.top_opacity;
        for row in surface.rows(rect) {
            let opacity = self.top_opacity + change * row.dy as f32 / rect.h as f32;
            fill_row(row.pixels, self.paint.faded(opacity));
        }
    }
}

impl Corner {
    fn coverage(&self, x: i32, y: i32) -> f32 {
        let whole = self.outline.coverage(self.radius, x, y);
        let Some(thickness) = self.thickness else {
            return whole;
        };
        let hole = self.outline.inset(thickness, thickness);
        whole - hole.coverage(self.radius - thickness, x, y)
    }
}

impl Line {
    /// How far from the line the middle of a pixel can be, and still get some paint.
    fn reach(&self) -> f32 {
        self.thickness / 2.0 + 0.5
    }

    /// A rectangle that holds all its pixels.
    pub fn bounds(&self) -> Rect {
        let [(from_x, from_y), (to_x, to_y)] = self.ends;
        let (left, width) = self.span(from_x, to_x);
        let (top, height) = self.span(from_y, to_y);
        Rect::new(left, top, width, height)
    }

    /// The first pixel within reach of the stretch between two coordinates, and how many are.
    fn span(&self, from: f32, to: f32) -> (i32, i32) {
        let first = (from.min(to) - self.reach()).floor() as i32;
        let end = (from.max(to) + self.reach()).ceil() as i32;
        (first, end - first)
    }

    fn paint(&self, rect: Rect, surface: &mut Surface) {
        let [(from_x, from_y), (to_x, to_y)] = self.ends;
        let dx = to_x - from_x;
        let dy = to_y - from_y;
        let length_squared = (dx * dx + dy * dy).max(f32::EPSILON);
        let reach = self.reach();
        let coverage = |x: i32, y: i32| {
            let x = x as f32 + 0.5 - from_x;
            let y = y as f32 + 0.5 - from_y;
            let along = ((x * dx + y * dy) / length_squared).clamp(0.0, 1.0);
            reach - (x - along * dx).hypot(y - along * dy)
        };
        let visible = rect.intersection(surface.clip);
        for y in visible.y..visible.bottom() {
            let middle = y as f32 + 0.5;
            // Only the stretch of the line that is within reach of this row can touch it.
            let [first_x, last_x] = if dy == 0.0 {
                [from_x, to_x]
            } else {
                [middle - reach, middle + reach]
                    .map(|y| from_x + dx * ((y - from_y) / dy).clamp(0.0, 1.0))
            };
            let (left, width) = self.span(first_x, last_x);
            let row = Rect::new(left, y, width, 1).intersection(visible);
            paint_coverage(row, self.paint, surface, coverage);
        }
    }
}

/// Paints a rectangle with the opacity, from 0 to 1, that `coverage` gives at each x and y.
fn paint_coverage(
    rect: Rect,
    paint: Paint,
    surface: &mut Surface,
    coverage: impl Fn(i32, i32) -> f32,
) {
    for row in surface.rows(rect) {
        let y = rect.y + row.dy as i32;
        for (x, pixel) in (rect.x + row.dx as i32..).zip(row.pixels) {
            *pixel = paint.faded(coverage(x, y)).over(*pixel);
        }
    }
}

/// Paints through a mask that has a byte of opacity for each pixel of the rectangle.
fn paint_mask(rect: Rect, mask: &[u8], paint: Paint, surface: &mut Surface) {
    for row in surface.rows(rect) {
        let mask_row = &mask[row.dy * rect.w as usize + row.dx..];
        for (pixel, &byte) in row.pixels.iter_mut().zip(mask_row) {
            let mask_alpha = alpha_from_byte(byte);
            *pixel = blend(*pixel, paint.pixel, mask_alpha * paint.alpha / OPAQUE);
        }
    }
}

fn fill_row(row: &mut [u32], paint: Paint) {
    match paint.alpha {
        0 => {}
        OPAQUE => row.fill(paint.pixel),
        _ => {
            for pixel in row {
                *pixel = paint.over(*pixel);
            }
        }
    }
}

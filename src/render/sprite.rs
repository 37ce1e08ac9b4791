//! The picture of one cell, which is shaded once and then copied wherever it is needed.

use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

use super::mark::Shape;
use super::paint::{OPAQUE, alpha_from_byte, blend};
use super::rect::Rect;
use super::scene::Scene;
use super::silhouette::Silhouette;
use super::surface::{ClippedRow, Surface};
use super::theme::{Finish, Pattern};
use crate::game::Joins;
use crate::ruleset::Color;

/// All that decides how a cell looks, and so the key of the sprite cache.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct CellStyle {
    /// The side of the cell, in pixels.
    pub size: i32,
    pub color: Color,
    pub finish: Finish,
    pub pattern: Pattern,
    /// Whether the cell stays where it is when others fall. A rivet in each corner shows that.
    pub fixed: bool,
    pub joins: Joins,
    /// The width of the grid lines above the cell and to its left, which a join bridges.
    pub gap: i32,
    /// Whether only the edges are drawn.
    pub outline: bool,
}

/// A square picture of a cell, with transparent corners.
pub(super) struct Sprite {
    style: CellStyle,
    size: i32,
    /// How far it reaches above the cell and to its left, over the grid lines.
    overhang: i32,
    /// Each pixel as `0xTTRRGGBB`, row by row from the top. `TT` is its transparency, so an opaque
    /// pixel is just as a canvas holds it.
    pixels: Vec<u32>,
    row_plans: Vec<RowPlan>,
}

/// The quickest way to draw one row of a sprite at full opacity.
struct RowPlan {
    /// The first run of opaque pixels, which is copied.
    solid: Range<usize>,
    /// The other pixels that show at all.
    blended: Vec<usize>,
}

impl Sprite {
    pub fn new(style: CellStyle) -> Self {
        let overhang = if style.joins.is_empty() { 0 } else { style.gap };
        let size = style.size + overhang;
        let shape = Silhouette::new(style.size, style.joins);
        let pixel_at =
            |index: i32| style.pixel_at(&shape, index % size - overhang, index / size - overhang);
        let pixels: Vec<_> = (0..size * size).map(pixel_at).collect();
        Self {
            style,
            size,
            overhang,
            row_plans: pixels.chunks(size as usize).map(RowPlan::new).collect(),
            pixels,
        }
    }

    /// Draws the sprite with the cell's top left corner at `x`, `y`.
    pub fn draw(self: &Arc<Self>, scene: &mut Scene, x: i32, y: i32, opacity: f32) {
        let alpha = (opacity.clamp(0.0, 1.0) * OPAQUE as f32) as u32;
        let rect = Rect::new(x - self.overhang, y - self.overhang, self.size, self.size);
        scene.add(rect, Shape::Sprite(Arc::clone(self), alpha));
    }

    pub fn paint(&self, rect: Rect, alpha: u32, surface: &mut Surface) {
        let size = self.size as usize;
        for ClippedRow { dx, dy, pixels } in surface.rows(rect) {
            let source = &self.pixels[dy * size + dx..][..pixels.len()];
            if alpha == OPAQUE && pixels.len() == size {
                self.row_plans[dy].paint(source, pixels);
                continue;
            }
            for (beneath, &pixel) in pixels.iter_mut().zip(source) {
                *beneath = blend(*beneath, pixel, alpha_of(pixel) * alpha / OPAQUE);
            }
        }
    }
}

impl Hash for Sprite {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.style.hash(state);
    }
}

impl RowPlan {
    fn new(row: &[u32]) -> Self {
        let solid = solid_run(row);
        let blended = (0..row.len())
            .filter(|x| !solid.contains(x) && alpha_of(row[*x]) > 0)
            .collect();
        Self { solid, blended }
    }

    /// Paints a whole row at full opacity. Most of it can be copied, and only its edges need blending.
    fn paint(&self, source: &[u32], pixels: &mut [u32]) {
        pixels[self.solid.clone()].copy_from_slice(&source[self.solid.clone()]);
        for &x in &self.blended {
            pixels[x] = blend(pixels[x], source[x], alpha_of(source[x]));
        }
    }
}

/// The alpha of a sprite's pixel, from 0 to [`OPAQUE`].
fn alpha_of(pixel: u32) -> u32 {
    let [transparency, ..] = pixel.to_be_bytes();
    alpha_from_byte(!transparency)
}

/// The first run of opaque pixels in a row, which is empty if there are none.
fn solid_run(row: &[u32]) -> Range<usize> {
    let is_opaque = |pixel: &u32| pixel >> 24 == 0;
    let start = row.iter().position(is_opaque).unwrap_or(0);
    let length = row[start..]
        .iter()
        .take_while(|pixel| is_opaque(pixel))
        .count();
    start..start + length
}

impl CellStyle {
    /// One pixel of a cell of this shape, as a [`Sprite`] holds it.
    fn pixel_at(self, shape: &Silhouette, x: i32, y: i32) -> u32 {
        let radius = if self.size < 8 {
            0
        } else {
            (self.size + 4) / 9
        };
        let mut coverage = shape.coverage(radius, x, y);
        let color = if self.outline {
            let thickness = (self.size / 12).max(1);
            coverage -= shape.inset(thickness).coverage(radius - thickness, x, y);
            self.color
        } else {
            self.color_at(shape, x, y, radius)
        };
        let alpha = (coverage * 255.0) as u32;
        (!alpha << 24) | color.pixel()
    }

    /// The colour of one pixel of a cell whose corners have this radius.
    fn color_at(self, shape: &Silhouette, x: i32, y: i32, radius: i32) -> Color {
        let size = self.size as f32;
        // `u` runs from -1 to 1 across the cell, and `v` from -1 to 1 down it.
        let u = (2 * x + 1) as f32 / size - 1.0;
        let v = (2 * y + 1) as f32 / size - 1.0;
        let body = if self.size < 6 {
            self.color
        } else {
            match self.finish {
                Finish::Shaded => self.shaded_color(shape, x, y, radius, v),
                Finish::Flat => self.flat_color(shape, x, y, radius),
            }
        };
        let rivet_distance = if self.fixed {
            (u.abs() - 0.58).hypot(v.abs() - 0.58) - 0.13
        } else {
            f32::MAX
        };
        let distance = self.pattern.signed_distance(u, v).min(rivet_distance);
        let coverage = (0.5 - distance * size / 2.0).clamp(0.0, 1.0);
        body.mix(self.pattern_color(), 0.7 * coverage)
    }

    /// A pixel of the flat finish: one colour, with a darker border.
    fn flat_color(self, shape: &Silhouette, x: i32, y: i32, radius: i32) -> Color {
        let border = (self.size / 20).max(1);
        let in_face = shape.inset(border).coverage(radius - border, x, y);
        self.color.mix(Color::BLACK, 0.3 * (1.0 - in_face))
    }

    /// A pixel of the shaded finish: a rim lit from above, round a face that is a little sunken.
    /// `v` runs from -1 to 1 down the cell.
    fn shaded_color(self, shape: &Silhouette, x: i32, y: i32, radius: i32, v: f32) -> Color {
        let lit = |light: f32| {
            let tint = if light > 0.0 {
                Color::WHITE
            } else {
                Color::BLACK
            };
            self.color.mix(tint, light.abs())
        };
        let edge = (self.size / 22).max(1);
        let rim = (self.size + 3) / 6;
        let in_face = shape.inset(rim).coverage(radius / 2, x, y);
        let is_inside_at = |dy: i32| shape.coverage(radius, x, y + dy);
        let in_top_edge = 1.0 - is_inside_at(-edge);
        let in_bottom_edge = 1.0 - is_inside_at(edge);
        // A gradient down each cell would leave seams in a joined shape, so there the face is
        // even, and the rim is lit by the way that it faces.
        let (rim_v, face_v) = if self.joins.is_empty() {
            (v, v)
        } else {
            (0.85 * (is_inside_at(-rim) - is_inside_at(rim)), 0.0)
        };
        let rim_color = lit(0.04 - 0.24 * rim_v);
        let face_color = lit(0.09 * face_v - 0.06);
        rim_color
            .mix(face_color, in_face)
            .mix(Color::WHITE, 0.45 * in_top_edge)
            .mix(Color::BLACK, 0.3 * in_bottom_edge)
    }

    /// The colour of the pattern and the rivets: black or white, whichever shows on the cell.
    pub fn pattern_color(self) -> Color {
        self.color.contrasting()
    }
}

impl Pattern {
    /// How far a point is outside the pattern, or negative if it is inside. The cell runs from -1
    /// to 1 both ways.
    fn signed_distance(self, x: f32, y: f32) -> f32 {
        const HALF_STROKE: f32 = 0.13;
        let square = x.abs().max(y.abs());
        let stroke = |from_line: f32| (from_line.abs() - HALF_STROKE).max(square - 0.52);
        match self {
            Self::None | Self::Letter => f32::MAX,
            Self::Dot => x.hypot(y) - 0.3,
            Self::Ring => (x.hypot(y) - 0.42).abs() - HALF_STROKE,
            Self::Square => (square - 0.4).abs() - HALF_STROKE,
            Self::Bar => stroke(y),
            Self::Plus => stroke(x).min(stroke(y)),
            Self::Slash => stroke((x + y) / 1.4),
            Self::Backslash => stroke((x - y) / 1.4),
            Self::Cross => stroke((x + y) / 1.4).min(stroke((x - y) / 1.4)),
            Self::Triangle => (x.abs() * 0.87 - y * 0.5 - 0.26).max(y - 0.4),
        }
    }
}

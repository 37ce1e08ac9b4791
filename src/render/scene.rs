//! What a picture is to show: a backdrop, and the marks that are drawn over it.
//!
//! Screens draw everything for every picture. That only lists marks, and [`Scene::paint_changes`]
//! then paints the tiles whose marks are not those of the picture before.

use std::hash::BuildHasher;
use std::mem::take;

use foldhash::fast::FixedState;

use super::canvas::Canvas;
use super::mark::{Corner, Gradient, Line, Mark, Shape};
use super::paint::Paint;
use super::rect::Rect;
use super::surface::Surface;
use super::tiles::{Tiles, chain};
use crate::ruleset::Color;

pub(crate) struct Scene {
    bounds: Rect,
    backdrop: Canvas,
    marks: Vec<Mark>,
    /// Where the marks lie.
    tiles: Tiles,
    /// The hash of each tile as it was last painted. There are none after a change of backdrop.
    painted: Vec<u64>,
    /// A hash of all the marks but those of running figures, now and as they were last painted.
    pub(super) action: u64,
    painted_action: Option<u64>,
}

impl Scene {
    /// The greatest width or height, in pixels.
    const MAX_SIDE: usize = 16_384;

    /// The nearest bounds that a picture can have to this size.
    pub(super) fn bounds_for(width: usize, height: usize) -> Rect {
        let [width, height] = [width, height].map(|side| side.clamp(1, Self::MAX_SIDE) as i32);
        Rect::new(0, 0, width, height)
    }

    pub(super) fn new(bounds: Rect) -> Self {
        Self {
            bounds,
            backdrop: Canvas::new(bounds),
            marks: Vec::new(),
            tiles: Tiles::new(bounds),
            painted: Vec::new(),
            action: 0,
            painted_action: None,
        }
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Takes away all but the backdrop.
    pub(super) fn clear(&mut self) {
        self.marks.clear();
        self.tiles.clear();
        self.action = 0;
    }

    /// The backdrop, to paint on.
    pub(super) fn backdrop(&mut self) -> Surface<'_> {
        self.painted.clear();
        self.painted_action = None;
        self.backdrop.surface(self.bounds)
    }

    /// Makes the marks so far a part of the backdrop.
    pub(super) fn keep_as_backdrop(&mut self) {
        let marks = take(&mut self.marks);
        let mut backdrop = self.backdrop();
        for mark in marks {
            mark.paint(&mut backdrop);
        }
        self.clear();
    }

    /// Brings up to date the canvas that it last painted. Returns whether any of it has changed.
    pub(super) fn paint_changes(&mut self, canvas: &mut Canvas) -> bool {
        let changes = self.tiles.changed_since(&self.painted);
        for &rect in &changes {
            self.paint(&mut canvas.surface(rect));
        }
        self.painted.clone_from(&self.tiles.hashes);
        self.painted_action = Some(self.action);
        !changes.is_empty()
    }

    /// Whether anything but running figures has changed since it was last painted.
    pub fn has_new_action(&self) -> bool {
        self.painted_action != Some(self.action)
    }

    /// Paints a surface that lies within one row of tiles. So few pixels stay in the processor's
    /// cache from the first mark to the last.
    fn paint(&self, surface: &mut Surface) {
        let clip = surface.clip;
        surface.copy_from(&self.backdrop);
        for &index in self.tiles.marks_in_row_of(clip.y) {
            let mark = &self.marks[index];
            if mark.rect.x < clip.right() && clip.x < mark.rect.right() {
                mark.paint(surface);
            }
        }
    }

    /// The colour so far in the middle of a rectangle, or black if that is out of bounds.
    pub(super) fn color_in(&self, rect: Rect) -> Color {
        let middle = rect.centered(1, 1).intersection(self.bounds);
        let mut pixel = [0];
        if !middle.is_empty() {
            self.paint(&mut Surface::new(&mut pixel, 1, middle));
        }
        let [_, red, green, blue] = pixel[0].to_be_bytes();
        Color(red, green, blue)
    }

    pub(super) fn add(&mut self, rect: Rect, shape: Shape) {
        let visible = rect.intersection(self.bounds);
        if !visible.is_empty() {
            let mark = Mark { rect, shape };
            let hash = FixedState::default().hash_one(&mark);
            self.tiles.add(visible, hash, self.marks.len());
            self.action = chain(self.action, hash);
            self.marks.push(mark);
        }
    }

    pub fn fill(&mut self, rect: Rect, paint: impl Into<Paint>) {
        self.add(rect, Shape::Fill(paint.into()));
    }

    /// Fills a rectangle with a paint whose opacity changes evenly from its top to its bottom.
    pub fn fill_gradient(
        &mut self,
        rect: Rect,
        paint: impl Into<Paint>,
        top_opacity: f32,
        bottom_opacity: f32,
    ) {
        let gradient = Gradient {
            paint: paint.into(),
            top_opacity,
            bottom_opacity,
        };
        self.add(rect, Shape::Gradient(gradient));
    }

    /// Fills a rectangle with rounded corners.
    pub fn fill_rounded(&mut self, rect: Rect, radius: i32, paint: impl Into<Paint>) {
        let paint = paint.into();
        let radius = radius.min(rect.w / 2).min(rect.h / 2).max(0);
        self.fill(rect.inset(0, radius), paint);
        for y in [rect.y, rect.bottom() - radius] {
            let between_corners = Rect::new(rect.x + radius, y, rect.w - 2 * radius, radius);
            self.fill(between_corners, paint);
        }
        let corner = Corner {
            paint,
            outline: rect,
            radius,
            thickness: None,
        };
        self.add_corners(radius, corner);
    }

    /// Draws a line of this thickness just inside the edge of a rounded rectangle.
    pub fn stroke_rounded(
        &mut self,
        rect: Rect,
        radius: i32,
        thickness: i32,
        paint: impl Into<Paint>,
    ) {
        let paint = paint.into();
        let corner = radius.max(thickness).min(rect.w / 2).min(rect.h / 2);
        let hole = rect.inset(thickness, thickness);
        for y in [rect.y, hole.bottom()] {
            let edge = Rect::new(rect.x + corner, y, rect.w - 2 * corner, thickness);
            self.fill(edge, paint);
        }
        for x in [rect.x, hole.right()] {
            let edge = Rect::new(x, rect.y + corner, thickness, rect.h - 2 * corner);
            self.fill(edge, paint);
        }
        let ring = Corner {
            paint,
            outline: rect,
            radius,
            thickness: Some(thickness),
        };
        self.add_corners(corner, ring);
    }

    /// Adds a square of this size in each corner of a rounded rectangle.
    fn add_corners(&mut self, size: i32, corner: Corner) {
        let outline = corner.outline;
        for top in [outline.y, outline.bottom() - size] {
            for left in [outline.x, outline.right() - size] {
                self.add(Rect::new(left, top, size, size), Shape::Corner(corner));
            }
        }
    }

    /// Draws a smooth line with round ends, as far as it is inside `clip`.
    pub(super) fn stroke_line(
        &mut self,
        ends: [(f32, f32); 2],
        thickness: f32,
        paint: Paint,
        clip: Rect,
    ) {
        let line = Line {
            paint,
            ends,
            thickness,
        };
        self.add(line.bounds().intersection(clip), Shape::Line(line));
    }
}

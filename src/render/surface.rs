//! A rectangle of pixels that is being painted. Whatever falls outside it is clipped.

use super::canvas::Canvas;
use super::rect::Rect;

pub(super) struct Surface<'a> {
    /// From the top left pixel of `clip` on.
    pixels: &'a mut [u32],
    /// How many pixels lie between the starts of two rows.
    stride: usize,
    pub clip: Rect,
}

/// The part of one row of a rectangle that is on the surface.
pub(super) struct ClippedRow<'a> {
    /// How far the first pixel is from the rectangle's left edge.
    pub dx: usize,
    /// How far the row is from the rectangle's top edge.
    pub dy: usize,
    pub pixels: &'a mut [u32],
}

impl<'a> Surface<'a> {
    pub fn new(pixels: &'a mut [u32], stride: usize, clip: Rect) -> Self {
        Self {
            pixels,
            stride,
            clip,
        }
    }

    /// The rows of a rectangle from the top down. All painting goes through here.
    pub fn rows(&mut self, rect: Rect) -> impl Iterator<Item = ClippedRow<'_>> {
        let visible = rect.intersection(self.clip);
        let left = (visible.x - self.clip.x) as usize;
        let top = (visible.y - self.clip.y) as usize;
        let row_count = if visible.w > 0 { visible.h as usize } else { 0 };
        let dx = (visible.x - rect.x) as usize;
        let first_dy = (visible.y - rect.y) as usize;
        let rows = self.pixels.chunks_mut(self.stride).skip(top);
        rows.take(row_count)
            .zip(first_dy..)
            .map(move |(row, dy)| ClippedRow {
                dx,
                dy,
                pixels: &mut row[left..left + visible.w as usize],
            })
    }

    /// Takes its pixels from the same places of a picture.
    pub fn copy_from(&mut self, picture: &Canvas) {
        let clip = self.clip;
        for (row, y) in self.rows(clip).zip(clip.y..) {
            let source = &picture.row_from(clip.x, y)[..row.pixels.len()];
            row.pixels.copy_from_slice(source);
        }
    }
}

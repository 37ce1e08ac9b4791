//! A finished picture.

use std::io::{self, Write};

use super::rect::Rect;
use super::surface::Surface;

/// A picture that a [`Painter`](super::Painter) has drawn.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Canvas {
    bounds: Rect,
    pixels: Vec<u32>,
}

impl Canvas {
    /// A black picture.
    pub(super) fn new(bounds: Rect) -> Self {
        Self {
            bounds,
            pixels: vec![0; bounds.w as usize * bounds.h as usize],
        }
    }

    /// The width in pixels.
    pub fn width(&self) -> usize {
        self.bounds.w as usize
    }

    /// The height in pixels.
    pub fn height(&self) -> usize {
        self.bounds.h as usize
    }

    /// Each pixel as `0x00RRGGBB`, row by row from the top.
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    /// Writes the picture as a PNG file.
    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(out, self.bounds.w as u32, self.bounds.h as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut bytes = Vec::with_capacity(3 * self.pixels.len());
        for pixel in &self.pixels {
            bytes.extend_from_slice(&pixel.to_be_bytes()[1..]);
        }
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&bytes)?;
        Ok(writer.finish()?)
    }

    /// The part of it inside a rectangle, to paint on. The rectangle must be on the canvas.
    pub(super) fn surface(&mut self, clip: Rect) -> Surface<'_> {
        let stride = self.width();
        let start = self.index_of(clip.x, clip.y);
        Surface::new(&mut self.pixels[start..], stride, clip)
    }

    /// Its pixels from a place to the end of that row.
    pub(super) fn row_from(&self, x: i32, y: i32) -> &[u32] {
        &self.pixels[self.index_of(x, y)..self.index_of(0, y + 1)]
    }

    fn index_of(&self, x: i32, y: i32) -> usize {
        y as usize * self.width() + x as usize
    }
}

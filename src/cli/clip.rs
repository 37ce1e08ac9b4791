//! Writes part of a replay as an animated GIF.

use std::collections::HashMap;
use std::io::Write;
use std::ops::RangeInclusive;
use std::time::Duration;

use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use indicatif::ProgressIterator;

use crate::app::Show;
use crate::render::{Canvas, Painter};

/// How long each picture is shown, in hundredths of a second, which is the unit of GIF.
const DELAY: u16 = 4;
/// How long the last picture is shown before the clip starts again, in the same unit.
const LAST_DELAY: u16 = 200;
/// The transparent palette index, for a pixel that is the same as in the picture before.
const UNCHANGED: u8 = 255;
/// How many pictures, spread evenly from the first to the last, the palette is chosen from.
const PALETTE_SAMPLES: usize = 7;

/// Writes these frames of a replay as a GIF that loops.
pub(super) fn write_gif(
    show: &mut dyn Show,
    frames: RangeInclusive<u64>,
    out: impl Write,
) -> Result<(), EncodingError> {
    let frames_per_picture = show.rules().frame_rate() * f64::from(DELAY) / 100.0;
    let length = frames.end() - frames.start();
    let last_picture = (length as f64 / frames_per_picture).ceil() as usize;
    let frame_of = |picture: usize| {
        let offset = (picture as f64 * frames_per_picture).round() as u64;
        (frames.start() + offset).min(*frames.end())
    };

    let (width, height) = show.clip_size();
    let mut painter = Painter::new(width, height);
    let whole_picture = painter.scene.bounds();
    let mut sampled_pixels = Vec::new();
    for sample in 0..PALETTE_SAMPLES {
        seek(
            show,
            frame_of(last_picture * sample / (PALETTE_SAMPLES - 1)),
        );
        show.draw(&mut painter, whole_picture);
        sampled_pixels.extend_from_slice(painter.finish().pixels());
    }
    let mut palette = Palette::new(sampled_pixels);

    let mut encoder = Encoder::new(out, width as u16, height as u16, &palette.colors())?;
    encoder.set_repeat(Repeat::Infinite)?;
    let mut previous = vec![u32::MAX; width * height];
    seek(show, frame_of(0));
    for picture in (0..last_picture + 1).progress() {
        show.advance_effects(Duration::from_millis(10 * u64::from(DELAY)));
        while show.advance(frame_of(picture), true).is_some() {}
        let is_last = picture == last_picture;
        if is_last {
            // The last picture stays for a while, and a flash would look wrong frozen.
            show.advance_effects(Duration::MAX);
        }
        show.draw(&mut painter, whole_picture);
        encoder.write_frame(&Frame {
            delay: if is_last { LAST_DELAY } else { DELAY },
            ..diff_frame(&previous, painter.finish(), &mut palette)
        })?;
        previous.copy_from_slice(painter.picture().pixels());
    }
    Ok(encoder.into_inner()?.flush()?)
}

fn seek(show: &mut dyn Show, frame: u64) {
    show.jump_to_keyframe(frame);
    while show.advance(frame, false).is_some() {}
}

/// A GIF frame that turns `previous` into what is on the canvas. It spans only the rows from the first that has
/// changed to the last.
fn diff_frame(previous: &[u32], canvas: &Canvas, palette: &mut Palette) -> Frame<'static> {
    let current = canvas.pixels();
    let width = canvas.width();
    let row_differs = |&y: &usize| previous[y * width..][..width] != current[y * width..][..width];
    let top = (0..canvas.height()).find(row_differs).unwrap_or(0);
    let bottom = (0..canvas.height()).rfind(row_differs).unwrap_or(0) + 1;
    let changed = top * width..bottom * width;
    let pixels = previous[changed.clone()].iter().zip(&current[changed]);
    let indices = pixels.map(|(&old, &new)| {
        if old == new {
            UNCHANGED
        } else {
            palette.index_of(new)
        }
    });
    Frame {
        top: top as u16,
        width: width as u16,
        height: (bottom - top) as u16,
        dispose: DisposalMethod::Keep,
        transparent: Some(UNCHANGED),
        buffer: indices.collect::<Vec<_>>().into(),
        ..Frame::default()
    }
}

/// One set of colours for the whole clip, so that what stands still does not flicker.
struct Palette {
    quantizer: NeuQuant,
    /// The index of each colour that has been looked up.
    cache: HashMap<u32, u8>,
}

/// Converts a `0xRRGGBB` pixel to opaque RGBA bytes.
fn to_rgba(pixel: u32) -> [u8; 4] {
    ((pixel << 8) | 0xff).to_be_bytes()
}

impl Palette {
    /// Chooses the colours that best stand for these pixels.
    fn new(mut pixels: Vec<u32>) -> Self {
        // Count a run of one colour once. Otherwise the background's sheer area would take most of
        // the colours from the pieces.
        pixels.dedup();
        let bytes: Vec<_> = pixels.into_iter().flat_map(to_rgba).collect();
        Self {
            quantizer: NeuQuant::new(4, UNCHANGED.into(), &bytes),
            cache: HashMap::new(),
        }
    }

    /// The GIF's colour table as RGB bytes, with a last entry for [`UNCHANGED`].
    fn colors(&self) -> Vec<u8> {
        [self.quantizer.color_map_rgb(), vec![0; 3]].concat()
    }

    /// The index of the colour nearest to a pixel's.
    fn index_of(&mut self, pixel: u32) -> u8 {
        *self
            .cache
            .entry(pixel)
            .or_insert_with(|| self.quantizer.index_of(&to_rgba(pixel)) as u8)
    }
}

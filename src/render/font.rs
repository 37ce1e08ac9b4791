//! Rasterises characters and caches the results.
//!
//! They come from DejaVu. What that lacks, as it does Chinese and Japanese, comes from a fallback
//! font if one has been set, and otherwise from Unifont's bitmaps.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use ab_glyph::{Font, FontRef, FontVec, GlyphId, ScaleFont};
use foldhash::HashMap;
use foldhash::fast::FixedState;

use super::rect::Rect;

/// The glyph that a font gives for a character that it lacks.
const MISSING_GLYPH: GlyphId = GlyphId(0);

/// A typeface.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Face {
    Regular,
    Bold,
    /// Slanted, for headlines.
    Display,
    /// Monospaced, for errors, whose carets must line up.
    Mono,
}

impl Face {
    fn is_bold(self) -> bool {
        matches!(self, Self::Bold | Self::Display)
    }
}

/// An outline font for the characters that DejaVu lacks.
pub(crate) struct FallbackFont {
    pub regular: FontVec,
    pub bold: FontVec,
}

/// A character at one size.
pub(super) struct Glyph {
    /// Where the mask lies relative to the pen, which is on the baseline.
    pub rect: Rect,
    /// The opacity of each pixel of `rect`, row by row from the top.
    pub mask: Vec<u8>,
    mask_hash: u64,
    /// How far the character moves the pen.
    pub advance: f32,
}

/// Glyphs with one shape hash alike. Hashing the mask itself for every picture would be slow.
impl Hash for Glyph {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.mask_hash.hash(state);
    }
}

impl Glyph {
    fn new(rect: Rect, mask: Vec<u8>, advance: f32) -> Self {
        Self {
            rect,
            mask_hash: FixedState::default().hash_one(&mask),
            mask,
            advance,
        }
    }
}

/// The bundled fonts, and a cache of their glyphs.
pub(super) struct Fonts {
    /// One for each [`Face`], in order.
    faces: [FontRef<'static>; 4],
    fallback: Option<Box<FallbackFont>>,
    /// Whether a character has come from a bitmap, for want of an outline.
    pub has_used_bitmap: bool,
    /// The glyphs by face, size and character.
    cache: HashMap<(Face, i32, char), Arc<Glyph>>,
    cache_bytes: usize,
}

impl Fonts {
    /// The cache is emptied when it grows past this. Dragging a window's corner asks for every
    /// size in turn.
    const MAX_CACHE_BYTES: usize = 4 << 20;

    pub fn new() -> Self {
        use dejavu::{sans_condensed, sans_mono};
        let files = [
            sans_condensed::regular(),
            sans_condensed::bold(),
            sans_condensed::bold_oblique(),
            sans_mono::regular(),
        ];
        let faces =
            files.map(|file| FontRef::try_from_slice(file).expect("the bundled fonts are valid"));
        Self {
            faces,
            fallback: None,
            has_used_bitmap: false,
            cache: HashMap::default(),
            cache_bytes: 0,
        }
    }

    pub fn set_fallback(&mut self, font: FallbackFont) {
        self.fallback = Some(Box::new(font));
        self.clear_cache();
    }

    fn clear_cache(&mut self) {
        self.cache.clear();
        self.cache_bytes = 0;
    }

    /// The glyph of a character, with an em of `size` pixels.
    pub fn glyph(&mut self, face: Face, size: i32, character: char) -> &Arc<Glyph> {
        if self.cache_bytes > Self::MAX_CACHE_BYTES {
            self.clear_cache();
        }
        let key = (face, size, character);
        self.cache.entry(key).or_insert_with(|| {
            let font = &self.faces[face as usize];
            let fallback = self.fallback.as_ref().map(|font| font.in_weight_of(face));
            let glyph = if has_glyph(font, character) {
                rasterize_outline(font, size, character)
            } else if let Some(font) = fallback.filter(|font| has_glyph(*font, character)) {
                rasterize_outline(font, legible_size(size), character)
            } else if let Some(bitmap) = unifont::get_glyph(character) {
                self.has_used_bitmap = true;
                rasterize_bitmap(bitmap, face, legible_size(size))
            } else {
                rasterize_outline(font, size, character)
            };
            self.cache_bytes += size_of::<Glyph>() + glyph.mask.len();
            Arc::new(glyph)
        })
    }
}

impl FallbackFont {
    fn in_weight_of(&self, face: Face) -> &FontVec {
        if face.is_bold() {
            &self.bold
        } else {
            &self.regular
        }
    }
}

fn has_glyph(font: &impl Font, character: char) -> bool {
    font.glyph_id(character) != MISSING_GLYPH
}

/// The size at which to draw a character of many strokes, among Latin text of this size. Below a
/// dozen pixels its strokes run together. Text that is smaller still has no room to grow.
fn legible_size(size: i32) -> i32 {
    match size {
        8..=10 => 11,
        11..=12 => size + 1,
        _ => size,
    }
}

/// Makes a glyph from a font's outline of a character.
fn rasterize_outline(font: &impl Font, size: i32, character: char) -> Glyph {
    let scale = size as f32 * font.height_unscaled() / font.units_per_em().unwrap_or(1.0);
    let font = font.as_scaled(scale);
    let glyph = font.scaled_glyph(character);
    let advance = font.h_advance(glyph.id);
    let Some(outline) = font.outline_glyph(glyph) else {
        return Glyph::new(Rect::default(), Vec::new(), advance);
    };
    let bounds = outline.px_bounds();
    let rect = Rect::new(
        bounds.min.x as i32,
        bounds.min.y as i32,
        bounds.width() as i32,
        bounds.height() as i32,
    );
    let mut mask = vec![0; (rect.w * rect.h) as usize];
    outline.draw(|x, y, coverage| {
        let index = y * rect.w as u32 + x;
        mask[index as usize] = (coverage * 255.0) as u8;
    });
    Glyph::new(rect, mask, advance)
}

/// Makes a glyph by scaling a Unifont bitmap. It is enlarged by blurring its dots and cutting a
/// contour through them, which rounds off their steps.
fn rasterize_bitmap(bitmap: &unifont::Glyph, face: Face, size: i32) -> Glyph {
    const ROWS: i32 = 16;
    let columns = bitmap.get_width() as i32;
    // Near its own size, a bitmap is clearest left as it is.
    let scale = if (13..=19).contains(&size) {
        1.0
    } else {
        size as f32 / ROWS as f32
    };
    let w = (columns as f32 * scale).ceil() as i32;
    let h = (ROWS as f32 * scale).ceil() as i32;
    // A lower contour makes thicker strokes.
    let contour = if face.is_bold() { 0.33 } else { 0.4 };

    let dot = |x: i32, y: i32| {
        let is_inside = (0..columns).contains(&x) && (0..ROWS).contains(&y);
        f32::from(is_inside && bitmap.get_pixel(x as usize, y as usize))
    };
    let bilinear = |x: f32, y: f32| {
        let left = x.floor() as i32;
        let top = y.floor() as i32;
        let x_fraction = x - x.floor();
        let y_fraction = y - y.floor();
        let row = |y| dot(left, y) * (1.0 - x_fraction) + dot(left + 1, y) * x_fraction;
        row(top) * (1.0 - y_fraction) + row(top + 1) * y_fraction
    };
    let coverage = |index: i32| {
        let x = (index % w) as f32;
        let y = (index / w) as f32;
        let sample = |dx: f32, dy: f32| bilinear((x + dx) / scale - 0.5, (y + dy) / scale - 0.5);
        if scale < 1.0 {
            let sum =
                sample(0.25, 0.25) + sample(0.75, 0.25) + sample(0.25, 0.75) + sample(0.75, 0.75);
            sum * 0.35
        } else {
            (sample(0.5, 0.5) - contour) * scale.max(1.6) + 0.5
        }
    };
    let mask = (0..w * h)
        .map(|index| (coverage(index) * 255.0) as u8)
        .collect();
    Glyph::new(Rect::new(0, (-13.5 * scale) as i32, w, h), mask, w as f32)
}

//! Draws lines and paragraphs of text, and makes them fit their rectangles.

use std::sync::Arc;

use super::font::Face;
use super::mark::Shape;
use super::paint::Paint;
use super::painter::Painter;
use super::rect::Rect;

/// The most characters of a line that are measured or drawn. No line has room for so many, but a
/// name can be as long as its file.
const MAX_LINE_CHARS: usize = 1000;

/// How text is drawn. It is aligned to the left by default.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TextStyle {
    face: Face,
    size: i32,
    paint: Paint,
    /// The fraction of the spare width that goes to the left of the text.
    align: f32,
    /// The space added between letters, as a fraction of the size.
    spacing: f32,
}

impl TextStyle {
    /// A style whose em is `size` pixels.
    pub fn new(face: Face, size: i32, paint: impl Into<Paint>) -> Self {
        Self {
            face,
            size: size.clamp(1, 1000),
            paint: paint.into(),
            align: 0.0,
            spacing: 0.0,
        }
    }

    pub fn centered(self) -> Self {
        Self { align: 0.5, ..self }
    }

    /// This style aligned to the right.
    pub fn right_aligned(self) -> Self {
        Self { align: 1.0, ..self }
    }

    /// This style with its letters spread out, as small capitals need to be.
    pub fn spaced(self) -> Self {
        Self {
            spacing: 0.12,
            ..self
        }
    }

    pub fn line_height(self) -> i32 {
        (self.size * 7 + 4) / 5
    }
}

impl Painter {
    /// Draws one line, centred vertically in `rect`. A line that is too long is made smaller and,
    /// if that is not enough, cut short with an ellipsis.
    pub(crate) fn draw_text(&mut self, rect: Rect, text: &str, mut style: TextStyle) {
        #[cfg(test)]
        self.drawn_text.push(text.to_owned());
        let max_width = rect.w as f32;
        let mut width = self.measure(text, style);
        let min_size = (style.size / 2).max(style.size.min(11));
        while width > max_width && style.size > min_size {
            let scaled = (style.size as f32 * max_width / width) as i32;
            style.size = scaled.clamp(min_size, style.size - 1);
            width = self.measure(text, style);
        }
        if width <= max_width {
            self.draw_glyphs(rect, text, style, width);
            return;
        }
        let ellipsis_width = self.measure("…", style);
        let prefix = &text[..self.fitting_len(text, max_width - ellipsis_width, style)];
        let width = self.measure(prefix, style) + ellipsis_width;
        self.draw_glyphs(rect, &format!("{prefix}…"), style, width);
    }

    /// Like [`Self::draw_text`], for a figure that may change on every frame, as a clock does. The
    /// window need not show each of its values.
    pub(crate) fn draw_running_figure(&mut self, rect: Rect, text: &str, style: TextStyle) {
        let action = self.scene.action;
        self.draw_text(rect, text, style);
        self.scene.action = action;
    }

    /// The width of a line, rounded up to whole pixels.
    pub(crate) fn text_width(&mut self, text: &str, style: TextStyle) -> i32 {
        self.measure(text, style).ceil() as i32
    }

    /// Breaks text into lines no wider than `width`: where Unicode allows it, and anywhere in a word
    /// that is wider than that.
    pub(crate) fn wrap<'a>(&mut self, text: &'a str, width: i32, style: TextStyle) -> Vec<&'a str> {
        const MAX_LINES: usize = 100;
        let mut lines = Vec::new();
        for mut rest in text.lines() {
            while lines.len() < MAX_LINES {
                // A line takes at least one character, even if that is too wide.
                let min_end = rest.ceil_char_boundary(1);
                let mut end = self.fitting_len(rest, width as f32, style).max(min_end);
                if end < rest.len() {
                    end = last_break(rest, end).filter(|&at| at > 0).unwrap_or(end);
                }
                let (line, after) = rest.split_at(end);
                lines.push(line);
                rest = after.trim_start();
                if rest.is_empty() {
                    break;
                }
            }
        }
        lines
    }

    /// Draws as much wrapped text as fits from the top of `rect`, and returns the height used.
    pub(crate) fn draw_paragraph(&mut self, mut rect: Rect, text: &str, style: TextStyle) -> i32 {
        let top = rect.y;
        let lines = self.wrap(text, rect.w, style);
        let max_lines = (rect.h / style.line_height()) as usize;
        for (index, line) in lines.iter().enumerate().take(max_lines) {
            let is_cut_off = index + 1 == max_lines && lines.len() > max_lines;
            let ellipsis = if is_cut_off { " …" } else { "" };
            let line_rect = rect.cut_top(style.line_height());
            self.draw_text(line_rect, &format!("{line}{ellipsis}"), style);
        }
        rect.y - top
    }

    /// How far a character moves the pen, with the spacing after it.
    fn char_advance(&mut self, character: char, style: TextStyle) -> f32 {
        let glyph = self.fonts.glyph(style.face, style.size, character);
        glyph.advance + style.spacing * style.size as f32
    }

    /// The exact width of a line, in pixels.
    fn measure(&mut self, text: &str, style: TextStyle) -> f32 {
        text.chars()
            .take(MAX_LINE_CHARS)
            .map(|character| self.char_advance(character, style))
            .sum()
    }

    /// The length in bytes of as much of the text as fits in `max_width`.
    fn fitting_len(&mut self, text: &str, max_width: f32, style: TextStyle) -> usize {
        let mut remaining = max_width;
        for (index, character) in text.char_indices() {
            remaining -= self.char_advance(character, style);
            if remaining < 0.0 {
                return index;
            }
        }
        text.len()
    }

    /// Draws a line as it is, aligned in `rect` by its measured `width`.
    fn draw_glyphs(&mut self, rect: Rect, text: &str, style: TextStyle, width: f32) {
        /// The height of a capital letter, as a fraction of the em.
        const CAP_HEIGHT: f32 = 0.73;
        let cap_height = CAP_HEIGHT * style.size as f32;
        let baseline = rect.y + ((rect.h as f32 + cap_height) / 2.0).round() as i32;
        let mut pen = rect.x as f32 + (rect.w as f32 - width) * style.align;
        for character in text.chars().take(MAX_LINE_CHARS) {
            let glyph = self.fonts.glyph(style.face, style.size, character);
            let glyph_rect = glyph.rect.moved(pen.round() as i32, baseline);
            self.scene
                .add(glyph_rect, Shape::Glyph(Arc::clone(glyph), style.paint));
            pen += glyph.advance + style.spacing * style.size as f32;
        }
    }
}

/// The last place within `max_bytes` at which a line of this text may end, without its spaces. Terms
/// such as `T-spin`, flags and paths are kept whole.
fn last_break(text: &str, max_bytes: usize) -> Option<usize> {
    // Only the next character bears on it, and the text may be as long as its file.
    let text = &text[..text.ceil_char_boundary(max_bytes + 1)];
    let lines = unicode_linebreak::linebreaks(text).map(|(at, _)| &text[..at]);
    let lines = lines.filter(|line| !line.ends_with(['-', '/']));
    let ends = lines.map(|line| line.trim_end().len());
    ends.take_while(|&end| end <= max_bytes).last()
}

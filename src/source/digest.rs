//! A hash that stored files can rely on: the same on every platform and in every release.

/// It catches accidents, and is no defence against a forger. `docs/formats.md` specifies it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Digest(u64);

const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

impl Digest {
    pub fn new() -> Self {
        Self(GOLDEN_RATIO)
    }

    pub fn number(&mut self, number: impl Into<i64>) {
        self.0 = (self.0.rotate_left(23) ^ number.into() as u64).wrapping_mul(GOLDEN_RATIO);
    }

    /// The length of a list, which comes before its items.
    pub fn length(&mut self, length: usize) {
        self.number(length as i64);
    }

    pub fn text(&mut self, text: &str) {
        self.length(text.len());
        text.bytes().for_each(|byte| self.number(byte));
    }

    pub fn finish(self) -> u64 {
        self.0
    }
}

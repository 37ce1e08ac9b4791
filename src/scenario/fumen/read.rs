//! Reads a fumen's digits as the pages that they store.

use super::{CELLS, COMMENT_CHARACTERS, DIGITS, FLAGS_SCALE, FumenError, HAS_COMMENT, UNCHANGED};

/// A page as it is stored, which depends on the one before it.
pub(super) struct StoredPage {
    /// Each cell's difference from the page before. Empty if the page has no field of its own.
    pub differences: Vec<usize>,
    /// The kind, state and position of its piece, as one number.
    pub piece: usize,
    pub flags: usize,
    /// Without one, the comment of the page before stands.
    pub comment: Option<String>,
}

/// Reads a fumen's digits one page at a time.
pub(super) struct PageReader<'a> {
    rest: std::str::Chars<'a>,
    /// How many of the coming pages have no field of their own.
    unchanged_pages: usize,
}

pub(super) fn corrupt(cause: impl Into<String>) -> FumenError {
    FumenError::Corrupt(cause.into())
}

impl<'a> PageReader<'a> {
    pub fn new(digits: &'a str) -> Self {
        Self {
            rest: digits.chars(),
            unchanged_pages: 0,
        }
    }

    pub fn has_more(&self) -> bool {
        !self.rest.as_str().is_empty() || self.unchanged_pages > 0
    }

    /// Reads a number of this many digits.
    fn read_number(&mut self, digits: u32) -> Result<usize, FumenError> {
        let mut number = 0;
        for place in 0..digits {
            let digit = self
                .rest
                .next()
                .ok_or_else(|| corrupt("it ends too soon"))?;
            let value = DIGITS
                .iter()
                .position(|&known| char::from(known) == digit)
                .ok_or_else(|| corrupt(format!("`{digit}` cannot be part of one")))?;
            number += value << (6 * place);
        }
        Ok(number)
    }

    pub fn read_page(&mut self) -> Result<StoredPage, FumenError> {
        let differences = if self.unchanged_pages > 0 {
            self.unchanged_pages -= 1;
            Vec::new()
        } else {
            self.read_field()?
        };
        let action = self.read_number(3)?;
        let flags = action / FLAGS_SCALE;
        let comment = if (flags & HAS_COMMENT) != 0 {
            Some(self.read_comment()?)
        } else {
            None
        };
        Ok(StoredPage {
            differences,
            piece: action % FLAGS_SCALE,
            flags,
            comment,
        })
    }

    /// Reads a comment: its length, then five digits for every four characters of escaped text.
    fn read_comment(&mut self) -> Result<String, FumenError> {
        let length = self.read_number(2)?;
        let mut escaped = String::new();
        for _ in 0..length.div_ceil(4) {
            let mut group = self.read_number(5)?;
            for _ in 0..4 {
                escaped.push(char::from(b' ' + (group % COMMENT_CHARACTERS) as u8));
                group /= COMMENT_CHARACTERS;
            }
        }
        escaped.truncate(length);
        Ok(unescape(&escaped))
    }

    /// Reads a field as each cell's difference from the page before.
    fn read_field(&mut self) -> Result<Vec<usize>, FumenError> {
        let mut field = Vec::with_capacity(CELLS);
        while field.len() < CELLS {
            let run = self.read_number(2)?;
            let difference = run / CELLS;
            let length = run % CELLS + 1;
            field.extend(std::iter::repeat_n(difference, length));
        }
        if field.len() > CELLS {
            return Err(corrupt("a page has too many cells"));
        }
        if field.iter().all(|&difference| difference == UNCHANGED) {
            self.unchanged_pages = self.read_number(1)?;
        }
        Ok(field)
    }
}

/// Undoes JavaScript's `escape`, which writes a UTF-16 unit as `%XX` or `%uXXXX`. The text is ASCII.
fn unescape(mut text: &str) -> String {
    let escaped_unit = |text: &str, prefix: &str, digits: usize| {
        let unit = u16::from_str_radix(text.strip_prefix(prefix)?.get(..digits)?, 16).ok()?;
        Some((unit, prefix.len() + digits))
    };
    let mut units = Vec::new();
    while let Some(byte) = text.bytes().next() {
        let (unit, length) = escaped_unit(text, "%u", 4)
            .or_else(|| escaped_unit(text, "%", 2))
            .unwrap_or((byte.into(), 1));
        units.push(unit);
        text = &text[length..];
    }
    String::from_utf16_lossy(&units)
}

//! The word that a guest must know to be let in.

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::str::FromStr;

use crate::source::printable;

/// The characters of a code that is made up. None can be mistaken for another.
const ALPHABET: &[u8] = b"abcdefghjkmnpqrstuvwxyz23456789";
const MADE_UP_LENGTH: u32 = 8;
const MAX_BYTES: usize = 64;

/// Letter case, and spaces around it, do not matter.
#[derive(Clone, Debug)]
pub(crate) struct Code(String);

impl Code {
    /// One of about 2^39. A `RandomState` has a secret key from the system's secure source.
    pub fn random() -> Self {
        let number = RandomState::new().hash_one("code");
        let base = ALPHABET.len() as u64;
        let digit = |place| char::from(ALPHABET[(number / base.pow(place) % base) as usize]);
        Self((0..MADE_UP_LENGTH).map(digit).collect())
    }

    /// Compares hashes under a fresh secret key, so that the time taken says nothing of how near
    /// the guess was.
    pub(super) fn matches(&self, guess: &str) -> bool {
        let key = RandomState::new();
        let hash = |text: &str| key.hash_one(text.trim().to_lowercase());
        hash(&self.0) == hash(guess)
    }
}

impl FromStr for Code {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        if !(1..=MAX_BYTES).contains(&text.len()) || printable(text) != text {
            return Err(format!("a code is from 1 to {MAX_BYTES} bytes of text"));
        }
        Ok(Self(text.to_owned()))
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

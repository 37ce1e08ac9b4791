//! A fumen's quiz: a comment such as `#Q=[T](I)SZ`, from which each page takes the piece it plays.

use std::fmt;

use super::{GREY, LETTERS};

/// The pieces that a page has to play with, by their letters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Quiz {
    pub hold: Option<char>,
    /// The piece in play, and then those to come.
    pub pieces: String,
}

impl Quiz {
    /// Whether a quiz can name a piece by this letter.
    pub fn has_piece(letter: char) -> bool {
        LETTERS[1..GREY].contains(&letter)
    }

    /// Reads a comment that starts with a quiz. Returns that, and what follows its `;`.
    pub(super) fn parse(comment: &str) -> Option<(Self, &str)> {
        let text = comment.strip_prefix("#Q=")?;
        let (text, remark) = text.split_once(';').unwrap_or((text, ""));
        let text = text.replace(char::is_whitespace, "").to_uppercase();
        let (hold, text) = text.strip_prefix('[')?.split_once(']')?;
        let (piece, rest) = text.strip_prefix('(')?.split_once(')')?;
        let quiz = Self {
            hold: hold.chars().next(),
            pieces: format!("{piece}{rest}"),
        };
        let mut letters = hold.chars().chain(quiz.pieces.chars());
        let is_valid = hold.len() <= 1 && letters.all(Self::has_piece);
        is_valid.then_some((quiz, remark))
    }

    pub(super) fn is_used_up(&self) -> bool {
        self.hold.is_none() && self.pieces.is_empty()
    }

    /// Takes out a piece that has been played, using hold if that was needed. One that could not
    /// have been played changes nothing.
    pub(super) fn play(&mut self, letter: char) {
        let mut coming = self.pieces.chars();
        let in_play = coming.next();
        if in_play != Some(letter) {
            let replacement = self.hold.or_else(|| coming.next());
            if replacement != Some(letter) {
                return;
            }
            self.hold = in_play;
        }
        self.pieces = coming.collect();
    }
}

impl fmt::Display for Quiz {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hold = String::from_iter(self.hold);
        let (in_play, rest) = self.pieces.split_at(self.pieces.ceil_char_boundary(1));
        write!(f, "[{hold}]({in_play}){rest}")
    }
}

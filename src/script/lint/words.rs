//! Checks the fixed words that a script passes, returns and compares with, such as buttons' names.

use rhai::{Array, Dynamic, Expr, Position, Token};

use super::inputs::Known;
use super::walker::Walker;
use crate::engine::{Button, Loss, Sound, Status};
use crate::ruleset::{Collapse, Spin, State, Turn};
use crate::script::hud::HudElement;
use crate::script::tokens::{depth_change, starting_at};
use crate::source::Fault;

/// A fixed set of words.
#[derive(Clone, Copy)]
pub(super) struct Words {
    /// What one of them is called, as in "unknown button".
    what: &'static str,
    list: fn() -> Vec<&'static str>,
}

impl PartialEq for Words {
    fn eq(&self, other: &Self) -> bool {
        self.what == other.what
    }
}

impl Eq for Words {}

/// The [`Words`] of an enum that `choice!` declares.
macro_rules! words_of {
    ($choice:ty, $what:literal) => {
        Words {
            what: $what,
            list: || <$choice>::ALL.iter().map(|value| value.name()).collect(),
        }
    };
}

impl Words {
    /// The words that a parameter or a property of this name holds, anywhere in the API.
    pub fn of_name(name: &str) -> Option<Self> {
        Some(match name {
            "button" => words_of!(Button, "button"),
            "element" => words_of!(HudElement, "element"),
            "sound" => words_of!(Sound, "sound"),
            "spin" => words_of!(Spin, "spin"),
            "state" => words_of!(State, "state"),
            "status" => words_of!(Status, "status"),
            "style" => words_of!(Collapse, "collapse style"),
            "turn" | "way" => words_of!(Turn, "turn"),
            _ => return None,
        })
    }

    /// The words that a hook's parameter of this name holds. A method's `reason` is free text.
    pub fn of_hook_parameter(name: &str) -> Option<Self> {
        match name {
            "reason" => Some(Self {
                what: "reason",
                list: || Loss::RESCUABLE.iter().map(Loss::name).collect(),
            }),
            _ => Self::of_name(name),
        }
    }

    /// Checks a word that the API will read, which it does in any letter case.
    pub fn check_argument(self, word: &str) -> Result<(), Fault> {
        let words = (self.list)();
        let is_word = |known: &&str| known.eq_ignore_ascii_case(word.trim());
        if words.iter().any(is_word) {
            return Ok(());
        }
        Err(Fault::unknown(self.what, word, words))
    }

    /// Checks a value that one of these words is compared with, and so must be exactly.
    fn check_compared(self, value: &Dynamic) -> Result<(), Fault> {
        let words = (self.list)();
        let word = value.to_string();
        let is_known = words.contains(&word.as_str());
        if value.is_int() && is_known {
            let message = format!("a {} is text, so it never equals {word}", self.what);
            return Err(Fault::new(message).help(format!("write \"{word}\"")));
        }
        // Empty text may be the script's own mark for "none yet".
        if value.is_string() && !is_known && !word.is_empty() {
            let mut fault = Fault::unknown(self.what, &word, words);
            fault.message += ", so this never matches";
            return Err(fault);
        }
        Ok(())
    }
}

impl Walker<'_> {
    /// Checks `word == "a"`, `word != "a"` and `word in ["a", "b"]`, which Rhai reads as `contains`.
    pub fn check_comparison(&mut self, operator: &str, operands: &[Expr], known: &[Known]) {
        match (operator, operands, known) {
            ("==" | "!=", [_, other], &[Known::Word(words), _])
            | ("==" | "!=", [other, _], &[_, Known::Word(words)]) => {
                self.check(
                    other.position(),
                    &|walker| match walker.variables.literal(other) {
                        Some(value) => words.check_compared(&value),
                        None => Ok(()),
                    },
                );
            }
            ("contains", [list, _], &[_, Known::Word(words)]) => self.check_list(words, list),
            _ => {}
        }
    }

    /// Checks the items of a list in which one of these words is looked for.
    pub fn check_list(&mut self, words: Words, list: &Expr) {
        self.check(list.position(), &|walker| {
            let items = walker
                .variables
                .literal(list)
                .and_then(Dynamic::try_cast::<Array>);
            let mut items = items.iter().flatten();
            items.try_for_each(|item| words.check_compared(item))
        });
    }

    /// Checks the cases of the `switch` at `position`. Rhai's tree keeps only their hashes, so they
    /// are read from the tokens.
    pub fn check_cases(&mut self, words: Words, position: Position) {
        let tokens = starting_at(&self.script.tokens, position);
        let mut depth = 0;
        let mut is_in_pattern = false;
        for (token, position) in tokens {
            depth += depth_change(token);
            match (token, depth) {
                (Token::RightBrace, 0) => break,
                (Token::LeftBrace | Token::RightBrace | Token::Comma, 1) => is_in_pattern = true,
                (Token::StringConstant(word), 1) if is_in_pattern => {
                    self.check(*position, &|_| words.check_compared(&word.as_str().into()));
                }
                (&Token::IntegerConstant(number), 1) if is_in_pattern => {
                    self.check(*position, &|_| words.check_compared(&number.into()));
                }
                (Token::Pipe, _) => {}
                _ => is_in_pattern = false,
            }
        }
    }
}

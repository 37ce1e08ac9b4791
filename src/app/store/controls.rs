//! The keys and gamepad buttons that actions can be bound to, and what files call them.

use crate::app::window::Key;
use crate::language::tr;
use crate::source::{Fault, choice};

/// A key, or a gamepad's button.
pub(crate) trait Control: Copy + Eq {
    /// Its name in the settings file, as in `left_shift`.
    fn name(self) -> String;

    /// Reads a name. It can stand for several controls: `shift` is both shift keys.
    fn parse(word: &str) -> Result<Vec<Self>, Fault>;

    /// Its name on the screen, as in `Left Shift`.
    fn label(self) -> String {
        capitalize_words(&self.name())
    }
}

/// Makes `Left Shift` of `left_shift`.
fn capitalize_words(name: &str) -> String {
    let capitalize = |word: &str| word[..1].to_uppercase() + &word[1..];
    let words: Vec<_> = name.split('_').map(capitalize).collect();
    words.join(" ")
}

/// Every key, with its name in the settings file.
#[rustfmt::skip]
pub(super) const KEY_NAMES: &[(Key, &str)] = {
    use Key::*;
    &[
        (A, "a"), (B, "b"), (C, "c"), (D, "d"), (E, "e"), (F, "f"), (G, "g"), (H, "h"), (I, "i"),
        (J, "j"), (K, "k"), (L, "l"), (M, "m"), (N, "n"), (O, "o"), (P, "p"), (Q, "q"), (R, "r"),
        (S, "s"), (T, "t"), (U, "u"), (V, "v"), (W, "w"), (X, "x"), (Y, "y"), (Z, "z"),
        (Key0, "0"), (Key1, "1"), (Key2, "2"), (Key3, "3"), (Key4, "4"), (Key5, "5"), (Key6, "6"),
        (Key7, "7"), (Key8, "8"), (Key9, "9"),
        (F1, "f1"), (F2, "f2"), (F3, "f3"), (F4, "f4"), (F5, "f5"), (F6, "f6"), (F7, "f7"),
        (F8, "f8"), (F9, "f9"), (F10, "f10"), (F11, "f11"), (F12, "f12"), (F13, "f13"),
        (F14, "f14"), (F15, "f15"),
        (Left, "left"), (Right, "right"), (Up, "up"), (Down, "down"),
        (Space, "space"), (Enter, "enter"), (Escape, "escape"), (Tab, "tab"),
        (Backspace, "backspace"),
        (Insert, "insert"), (Delete, "delete"), (Home, "home"), (End, "end"), (PageUp, "page_up"),
        (PageDown, "page_down"), (Menu, "menu"), (Pause, "pause"),
        (CapsLock, "caps_lock"), (NumLock, "num_lock"), (ScrollLock, "scroll_lock"),
        (LeftShift, "left_shift"), (RightShift, "right_shift"), (LeftCtrl, "left_ctrl"),
        (RightCtrl, "right_ctrl"), (LeftAlt, "left_alt"), (RightAlt, "right_alt"),
        (LeftSuper, "left_super"), (RightSuper, "right_super"),
        (Apostrophe, "'"), (Backquote, "`"), (Backslash, "\\"), (Comma, ","), (Equal, "="),
        (Minus, "-"), (LeftBracket, "["), (RightBracket, "]"), (Period, "."), (Semicolon, ";"),
        (Slash, "/"),
        (NumPad0, "numpad_0"), (NumPad1, "numpad_1"), (NumPad2, "numpad_2"), (NumPad3, "numpad_3"),
        (NumPad4, "numpad_4"), (NumPad5, "numpad_5"), (NumPad6, "numpad_6"), (NumPad7, "numpad_7"),
        (NumPad8, "numpad_8"), (NumPad9, "numpad_9"),
        (NumPadDot, "numpad_dot"), (NumPadSlash, "numpad_slash"),
        (NumPadAsterisk, "numpad_asterisk"), (NumPadMinus, "numpad_minus"),
        (NumPadPlus, "numpad_plus"), (NumPadEnter, "numpad_enter"),
    ]
};

/// Takes the case and the separators out of a key's name, so that `Left Shift`, `left-shift` and
/// `LeftShift` are equal. A single character is kept, since `-` is itself a name.
fn normalize(word: &str) -> String {
    let word = word.trim().to_lowercase();
    if word.len() == 1 {
        word
    } else {
        word.replace([' ', '_', '-'], "")
    }
}

impl Control for Key {
    /// A key whose cap has a word or a clear sign on it goes by that, in every language.
    fn label(self) -> String {
        let cap = |name: &str| capitalize_words(name.rsplit('_').next().unwrap_or(name));
        match self {
            Self::Left => tr!("key-left"),
            Self::Right => tr!("key-right"),
            Self::Up => tr!("key-up"),
            Self::Down => tr!("key-down"),
            Self::Space => tr!("key-space"),
            Self::Comma => tr!("key-comma"),
            Self::Period => tr!("key-period"),
            Self::Apostrophe => tr!("key-apostrophe"),
            Self::Backquote => tr!("key-backquote"),
            Self::LeftShift | Self::LeftCtrl | Self::LeftAlt | Self::LeftSuper => {
                tr!("key-left-of-pair", key = cap(&self.name()))
            }
            Self::RightShift | Self::RightCtrl | Self::RightAlt | Self::RightSuper => {
                tr!("key-right-of-pair", key = cap(&self.name()))
            }
            _ => capitalize_words(&self.name()),
        }
    }

    fn name(self) -> String {
        KEY_NAMES
            .iter()
            .find(|(key, _)| *key == self)
            .map_or("unknown", |(_, name)| name)
            .to_owned()
    }

    fn parse(word: &str) -> Result<Vec<Self>, Fault> {
        Ok(match &*normalize(word) {
            "shift" => vec![Self::LeftShift, Self::RightShift],
            "ctrl" | "control" => vec![Self::LeftCtrl, Self::RightCtrl],
            "alt" => vec![Self::LeftAlt, Self::RightAlt],
            "esc" => vec![Self::Escape],
            "return" => vec![Self::Enter],
            normalized => {
                // minifb's own names count too. They spell the punctuation out, as in `Comma`.
                let is_match = |(key, name): &&(Key, &str)| {
                    normalize(name) == normalized
                        || format!("{key:?}").eq_ignore_ascii_case(normalized)
                };
                let Some(&(key, _)) = KEY_NAMES.iter().find(is_match) else {
                    let names = KEY_NAMES.iter().map(|(_, name)| name);
                    return Err(Fault::unknown("key name", word, names));
                };
                vec![key]
            }
        })
    }
}

choice! {
    /// A gamepad's button, by its place. The left stick counts as the direction pad.
    pub(crate) enum Pad as "gamepad button" {
        Left = "left",
        Right = "right",
        Up = "up",
        Down = "down",
        South = "south",
        East = "east",
        West = "west",
        North = "north",
        L1 = "l1",
        R1 = "r1",
        L2 = "l2",
        R2 = "r2",
        L3 = "l3",
        R3 = "r3",
        Select = "select",
        Start = "start",
    }
}

impl Control for Pad {
    fn name(self) -> String {
        self.to_string()
    }

    fn parse(word: &str) -> Result<Vec<Self>, Fault> {
        Self::named(word).map(|button| vec![button])
    }
}

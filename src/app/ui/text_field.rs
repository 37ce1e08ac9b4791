//! One line of text that is typed or pasted.

use crate::app::clipboard::{self, ClipboardError, Request};
use crate::app::signal::{Signal, Switch};
use crate::app::window::Key;
use crate::language::tr;
use crate::render::{Face, Painter, Rect, TextStyle};

/// A line of text with a caret. It is drawn as a box of its own, or shown as a list row's value.
pub(crate) struct TextField {
    characters: Vec<char>,
    max_characters: usize,
    /// How many characters are before the caret.
    caret: usize,
    /// Whether all of the text is selected, so that typing replaces it.
    is_selected: bool,
    /// Whether the last thing typed or pasted was refused for its length.
    has_overflowed: bool,
}

impl TextField {
    /// Offers a text, which may be empty. The first thing typed replaces it.
    pub fn new(text: &str, max_characters: usize) -> Self {
        let characters: Vec<_> = text.chars().take(max_characters).collect();
        Self {
            caret: characters.len(),
            is_selected: !characters.is_empty(),
            characters,
            max_characters,
            has_overflowed: false,
        }
    }

    /// The text, without the spaces round it.
    pub fn text(&self) -> String {
        String::from_iter(&self.characters).trim().to_owned()
    }

    /// What to tell the player if the last thing typed or pasted did not fit.
    pub fn overflow_message(&self) -> Option<String> {
        self.has_overflowed
            .then(|| tr!("common-too-long", most = self.max_characters))
    }

    /// Puts text in at the caret, with a space for each line break. Too much is refused whole,
    /// since part of an address or a queue would pass for all of it.
    pub fn insert(&mut self, text: &str) {
        let kept = if self.is_selected {
            0
        } else {
            self.characters.len()
        };
        let added = text.chars().count();
        self.has_overflowed = kept + added > self.max_characters;
        if self.has_overflowed {
            return;
        }
        self.delete_selection();
        let on_one_line = text.chars().map(|c| if c.is_control() { ' ' } else { c });
        self.characters.splice(self.caret..self.caret, on_one_line);
        self.caret += added;
    }

    fn delete_selection(&mut self) {
        if self.is_selected {
            *self = Self::new("", self.max_characters);
        }
    }

    /// Handles a signal while the field has the focus. Returns whether it was meant for the field.
    pub fn signal(&mut self, signal: Signal) -> bool {
        match signal {
            Signal::Typed(character) => {
                self.insert(&character.to_string());
                true
            }
            Signal::Down(Switch::Key(key)) | Signal::Repeat(Switch::Key(key)) => self.press(key),
            _ => false,
        }
    }

    /// Moves the caret or deletes. Returns whether the key is one of the field's.
    fn press(&mut self, key: Key) -> bool {
        let length = self.characters.len();
        match key {
            Key::Backspace | Key::Delete if self.is_selected => self.delete_selection(),
            Key::Backspace if self.caret > 0 => {
                self.caret -= 1;
                self.characters.remove(self.caret);
            }
            Key::Delete if self.caret < length => {
                self.characters.remove(self.caret);
            }
            Key::Backspace | Key::Delete => {}
            Key::Left if !self.is_selected => self.caret = self.caret.saturating_sub(1),
            Key::Left | Key::Home => self.caret = 0,
            Key::Right => self.caret = length.min(self.caret + 1),
            Key::End => self.caret = length,
            // Its character comes as a signal of its own, and it must not confirm meanwhile.
            Key::Space => return true,
            _ => return false,
        }
        self.is_selected = false;
        self.has_overflowed = false;
        true
    }

    /// The text as a list row's value: with its caret if it has the focus, or else the placeholder
    /// if it is empty.
    pub fn row_value(&self, has_focus: bool, placeholder: String) -> String {
        let mut characters = self.characters.clone();
        if has_focus {
            characters.insert(self.caret, '|');
        } else if characters.is_empty() {
            return placeholder;
        }
        String::from_iter(characters)
    }

    /// Draws a box with as much of the text as fits, and the caret in view.
    pub fn draw(&self, painter: &mut Painter, rect: Rect) {
        let unit = super::unit(painter);
        let theme = painter.theme().clone();
        let radius = unit.pixels(0.24);
        painter.scene.fill_rounded(rect, radius, theme.well);
        painter.scene.stroke_rounded(rect, radius, 1, theme.accent);
        let line = rect.inset(unit.pixels(0.4), unit.pixels(0.25));
        let style = TextStyle::new(Face::Mono, unit.pixels(0.75), theme.text);

        // Even in this face, Chinese is wider than Latin.
        let slice = |start: usize, end: usize| String::from_iter(&self.characters[start..end]);
        let mut fits = |start, end| painter.text_width(&slice(start, end), style) <= line.w;
        let mut start = self.caret;
        while start > 0 && fits(start - 1, self.caret) {
            start -= 1;
        }
        let mut end = self.caret;
        while end < self.characters.len() && fits(start, end + 1) {
            end += 1;
        }

        let width = painter.text_width(&slice(start, self.caret), style);
        if self.is_selected {
            let selection = Rect { w: width, ..line };
            painter.scene.fill(selection, theme.accent.alpha(0.35));
        }
        painter.draw_text(line, &slice(start, end), style);
        let caret = Rect::new(line.x + width, line.y, unit.pixels(0.07), line.h);
        painter.scene.fill(caret, theme.accent);
    }
}

/// Fetches the clipboard's text on Ctrl+V, Command+V or Insert. A screen has one for all its
/// fields, and decides where the text goes.
#[derive(Default)]
pub(crate) struct PasteKeys {
    is_modifier_down: bool,
    request: Option<Request<String>>,
}

impl PasteKeys {
    /// Handles a signal before any field does. Returns whether it was part of a paste.
    pub fn signal(&mut self, signal: Signal) -> bool {
        use Key::*;
        let is_modifier = |key| matches!(key, LeftCtrl | RightCtrl | LeftSuper | RightSuper);
        match signal {
            Signal::Down(Switch::Key(key)) if is_modifier(key) => self.is_modifier_down = true,
            Signal::Up(Switch::Key(key)) if is_modifier(key) => self.is_modifier_down = false,
            Signal::Down(Switch::Key(key))
                if key == Insert || (key == V && self.is_modifier_down) =>
            {
                self.request = Some(clipboard::paste());
            }
            // Other characters pass, since Windows reports AltGr as Ctrl.
            Signal::Typed('v' | 'V') if self.is_modifier_down => {}
            _ => return false,
        }
        true
    }

    /// The pasted text, trimmed, once it has come. Call it on each tick.
    pub fn poll(&mut self) -> Option<Result<String, ClipboardError>> {
        let outcome = self.request.as_ref()?.poll()?;
        self.request = None;
        Some(outcome.map(|text| text.trim_start_matches('\u{feff}').trim().to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn down(key: Key) -> Signal {
        Signal::Down(Switch::Key(key))
    }

    fn shown(field: &TextField) -> String {
        field.row_value(true, String::new())
    }

    #[test]
    fn an_offered_text_is_replaced_by_typing_but_kept_by_an_arrow() {
        let mut field = TextField::new("old", 9);
        field.signal(Signal::Typed('新'));
        assert_eq!(shown(&field), "新|");

        let mut field = TextField::new("a块cd", 9);
        for key in [
            Key::Left,
            Key::Right,
            Key::Right,
            Key::Backspace,
            Key::Delete,
        ] {
            assert!(field.signal(down(key)));
        }
        field.insert("x\ny");
        assert_eq!(shown(&field), "ax y|d");
        assert!(field.signal(down(Key::Space)));
        assert!(!field.signal(down(Key::Enter)));
    }

    #[test]
    fn too_much_is_refused_whole() {
        let mut field = TextField::new("abc", 4);
        field.insert("12345");
        assert_eq!(field.text(), "abc");
        assert!(field.overflow_message().unwrap().contains('4'));
        field.insert("1234");
        assert_eq!(field.text(), "1234");
        assert_eq!(field.overflow_message(), None);
    }

    #[test]
    fn the_caret_stays_in_view_in_a_long_text() {
        let mut painter = Painter::new(640, 480);
        let mut field = TextField::new(&format!("A{}Z", "块".repeat(200)), 500);
        let mut draw = |field: &TextField| {
            field.draw(&mut painter, Rect::new(0, 0, 300, 30));
            painter.drawn_text.pop().unwrap()
        };
        let text = draw(&field);
        assert!(text.starts_with('块') && text.ends_with('Z'), "{text}");
        field.signal(down(Key::Home));
        let text = draw(&field);
        assert!(text.starts_with('A') && text.ends_with('块'), "{text}");
    }

    #[test]
    fn a_paste_takes_only_its_own_keys() {
        clipboard::copy("\u{feff} [::1]:7 \r\n".into());
        let mut keys = PasteKeys::default();
        assert!(!keys.signal(down(Key::V)) && keys.poll().is_none());
        for signal in [down(Key::LeftCtrl), down(Key::V), Signal::Typed('v')] {
            assert!(keys.signal(signal));
        }
        assert!(!keys.signal(Signal::Typed('[')));
        assert_eq!(keys.poll(), Some(Ok("[::1]:7".into())));
        assert_eq!(keys.poll(), None);
    }
}

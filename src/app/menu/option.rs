//! One value that the player can change, with the arrows or by typing.

use toml::Value;

use crate::app::ui::neighbour;
use crate::app::wording;
use crate::language::tr;
use crate::script::{Amount, Choice, Range};
use crate::source::printable;

/// How much may be typed into an option.
const MAX_TYPED_CHARS: usize = 64;

/// What a key does to an option.
#[derive(Clone, Copy)]
pub(super) enum Edit {
    /// Left (-1) or right (1).
    Step(i32),
    Type(char),
    Erase,
    Reset,
}

/// The values that an option takes, besides its default.
pub(super) enum Domain {
    Amounts(Range),
    Choices(Vec<Choice>),
    Text,
}

/// The words and the value of an option, whatever it does to the game.
pub(super) struct GameOption {
    /// In the player's language, as are the help and the names of any choices.
    pub label: String,
    pub help: String,
    domain: Domain,
    default: String,
    /// The current value, as it is typed.
    text: String,
    /// Whether the next typed character adds to the text rather than replacing it.
    is_typing: bool,
}

impl Domain {
    pub fn on_or_off() -> Self {
        Self::Choices(vec![
            Choice::new("false", wording::on_or_off(false)),
            Choice::new("true", wording::on_or_off(true)),
        ])
    }
}

impl GameOption {
    pub fn new(label: String, help: String, mut domain: Domain, default: String) -> Self {
        if let Domain::Choices(choices) = &mut domain
            && !choices.iter().any(|choice| choice.value == default)
        {
            choices.insert(0, Choice::new(&default, &default));
        }
        Self {
            label,
            help,
            domain,
            text: default.clone(),
            default,
            is_typing: false,
        }
    }

    /// The current value, as the menu shows it.
    pub fn shown_value(&self) -> &str {
        match &self.domain {
            Domain::Choices(choices) => &choices[self.index_among(choices)].name,
            Domain::Amounts(_) | Domain::Text => &self.text,
        }
    }

    /// Whether it is free text that stands as the rules wrote it, and so may have a translation.
    pub fn shows_default_text(&self) -> bool {
        matches!(self.domain, Domain::Text) && self.text == self.default
    }

    fn index_among(&self, choices: &[Choice]) -> usize {
        let is_current = |choice: &Choice| choice.value == self.text;
        choices.iter().position(is_current).unwrap_or(0)
    }

    /// The value as the rules would write it, or a sentence that says what it should be.
    pub fn value(&self) -> Result<String, String> {
        let Domain::Amounts(range) = &self.domain else {
            return Ok(self.text.clone());
        };
        let amount = self.amount(range);
        if self.text == self.default || (amount.is_some() && amount == Amount::parse(&self.default))
        {
            return Ok(self.default.clone());
        }
        let label = &self.label;
        match amount {
            Some(amount) if range.contains(amount) => Ok(amount.to_string()),
            Some(amount) if range.starts_above(amount) => Err(tr!(
                "menu-too-little",
                label = label,
                min = range.min.to_string()
            )),
            Some(_) => Err(tr!(
                "menu-too-much",
                label = label,
                max = range.max.to_string()
            )),
            None if range.min.is_duration() => Err(tr!("menu-not-a-time", label = label)),
            None => Err(tr!("menu-not-a-number", label = label)),
        }
    }

    /// The value, if it is a valid one other than the default.
    pub fn changed_value(&self) -> Option<String> {
        self.value().ok().filter(|value| *value != self.default)
    }

    /// What the text says. A time that is typed with no unit has the default's.
    fn amount(&self, range: &Range) -> Option<Amount> {
        let default = Amount::parse(&self.default).unwrap_or(range.min);
        default.parse_like(&self.text)
    }

    /// Takes a remembered value, unless the option no longer offers it.
    pub fn restore(&mut self, value: &str) {
        self.text = printable(value);
        let is_offered = match &self.domain {
            Domain::Choices(choices) => choices.iter().any(|choice| choice.value == value),
            Domain::Amounts(_) => self.value().is_ok(),
            Domain::Text => value.chars().count() <= MAX_TYPED_CHARS,
        };
        if !is_offered {
            self.text.clone_from(&self.default);
        }
    }

    pub fn edit(&mut self, edit: Edit) {
        match (&self.domain, edit) {
            (_, Edit::Reset) | (Domain::Choices(_), Edit::Erase) => {
                self.text.clone_from(&self.default);
            }
            (Domain::Choices(choices), Edit::Step(step)) => {
                let next = neighbour(choices, |choice| choice.value == self.text, step);
                self.text.clone_from(&next.value);
            }
            (Domain::Choices(choices), Edit::Type(initial)) => {
                if let Some(choice) = next_with_initial(choices, self.index_among(choices), initial)
                {
                    self.text.clone_from(&choice.value);
                }
            }
            (Domain::Amounts(range), Edit::Step(step)) => {
                self.text = match self.amount(range) {
                    Some(amount) => range.step_from(amount, step).to_string(),
                    None => self.default.clone(),
                };
            }
            (Domain::Text, Edit::Step(_)) => {}
            (_, Edit::Type(character)) => self.type_char(character),
            (_, Edit::Erase) => drop(self.text.pop()),
        }
        self.is_typing = matches!(edit, Edit::Type(_) | Edit::Erase);
    }

    /// Adds a character to the text. The first one that is typed replaces the text.
    fn type_char(&mut self, character: char) {
        if !self.is_typing {
            self.text.clear();
        }
        if self.text.chars().count() < MAX_TYPED_CHARS {
            self.text.push(character);
        }
    }

    /// Lets the next typed character replace the text, as when the focus has been elsewhere.
    pub fn stop_typing(&mut self) {
        self.is_typing = false;
    }
}

/// The next choice after `current`, going round, whose name starts with this character.
fn next_with_initial(choices: &[Choice], current: usize, initial: char) -> Option<&Choice> {
    let initial = initial.to_lowercase().to_string();
    let (up_to_current, after) = choices.split_at(current + 1);
    let mut onward = after.iter().chain(up_to_current);
    onward.find(|choice| choice.name.to_lowercase().starts_with(&initial))
}

/// A value as it is typed: a string has no quotes.
pub(super) fn to_text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), printable)
}

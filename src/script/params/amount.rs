//! The numbers and durations that a player can step through, and their ranges.

use std::fmt;

/// A whole number, or a duration with its unit. It only feeds the menu, so it need not be exact.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Amount {
    number: f64,
    /// A whole number has none.
    unit: Option<TimeUnit>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct TimeUnit {
    suffix: &'static str,
    milliseconds: f64,
    /// What an arrow adds, unless the range says.
    step: f64,
}

/// Frames count as sixtieths of a second, which matters only against a bound in another unit.
const TIME_UNITS: [TimeUnit; 4] = [
    TimeUnit::new("f", 1000.0 / 60.0, 1.0),
    TimeUnit::new("ms", 1.0, 50.0),
    TimeUnit::new("s", 1000.0, 1.0),
    TimeUnit::new("min", 60_000.0, 1.0),
];

impl TimeUnit {
    const fn new(suffix: &'static str, milliseconds: f64, step: f64) -> Self {
        Self {
            suffix,
            milliseconds,
            step,
        }
    }
}

impl Amount {
    pub fn whole(number: i64) -> Self {
        Self {
            number: number as f64,
            unit: None,
        }
    }

    pub fn seconds(seconds: u32) -> Self {
        Self {
            number: seconds.into(),
            unit: TIME_UNITS.into_iter().find(|unit| unit.suffix == "s"),
        }
    }

    /// Reads `12`, `-3` or `1.5s`.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let digits = text.trim_end_matches(char::is_alphabetic);
        let suffix = text[digits.len()..].to_lowercase();
        if suffix.is_empty() {
            return digits.parse().ok().map(Self::whole);
        }
        let unit = TIME_UNITS.into_iter().find(|it| it.suffix == suffix)?;
        let digits = digits.trim_end();
        if !digits.chars().all(|c| c.is_ascii_digit() || c == '.') {
            return None;
        }
        Some(Self {
            number: digits.parse().ok()?,
            unit: Some(unit),
        })
    }

    /// Reads an amount of the same kind as this one. A duration with no unit takes this one's.
    pub fn parse_like(self, text: &str) -> Option<Self> {
        let amount = match self.unit {
            Some(unit) if !text.ends_with(char::is_alphabetic) => {
                Self::parse(&format!("{text}{}", unit.suffix))
            }
            _ => Self::parse(text),
        };
        amount.filter(|amount| amount.is_duration() == self.is_duration())
    }

    pub fn is_duration(self) -> bool {
        self.unit.is_some()
    }

    /// What amounts are compared by: the number, or the milliseconds.
    fn size(self) -> f64 {
        round(self.number * self.unit_size())
    }

    fn unit_size(self) -> f64 {
        self.unit.map_or(1.0, |unit| unit.milliseconds)
    }
}

/// Rounds away the error that adding tenths leaves.
fn round(number: f64) -> f64 {
    number.trunc() + (number.fract() * 1e6).round() / 1e6
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = format!("{:.6}", self.number);
        let digits = digits.trim_end_matches('0').trim_end_matches('.');
        write!(f, "{digits}{}", self.unit.map_or("", |unit| unit.suffix))
    }
}

/// The amounts from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Range {
    pub min: Amount,
    pub max: Amount,
    /// What an arrow adds, if not the usual for the unit.
    pub step: Option<Amount>,
}

impl Range {
    pub fn new(min: Amount, max: Amount) -> Self {
        Self {
            min,
            max,
            step: None,
        }
    }

    pub fn whole(min: i64, max: i64) -> Self {
        Self::new(Amount::whole(min), Amount::whole(max))
    }

    /// Whether it is of one kind throughout, holds anything, and has a step that moves.
    pub(super) fn is_sound(&self) -> bool {
        let is_step =
            |step: Amount| step.is_duration() == self.min.is_duration() && step.size() > 0.0;
        self.contains(self.max) && self.step.is_none_or(is_step)
    }

    pub fn contains(&self, amount: Amount) -> bool {
        amount.is_duration() == self.min.is_duration()
            && (self.min.size()..=self.max.size()).contains(&amount.size())
    }

    pub fn starts_above(&self, amount: Amount) -> bool {
        amount.size() < self.min.size()
    }

    /// The amount one step down (-1) or up (1), in the same unit. Where that would leave the range
    /// it stays, and from outside it goes to the nearer end.
    pub fn step_from(&self, amount: Amount, direction: i32) -> Amount {
        if self.starts_above(amount) {
            return self.min;
        }
        if amount.size() > self.max.size() {
            return self.max;
        }
        let step = match self.step {
            Some(step) => step.size() / amount.unit_size(),
            None => amount.unit.map_or(1.0, |unit| unit.step),
        };
        let stepped = Amount {
            number: round(amount.number + step * f64::from(direction)),
            ..amount
        };
        if self.contains(stepped) {
            stepped
        } else {
            amount
        }
    }
}

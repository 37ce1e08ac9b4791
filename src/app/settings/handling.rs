//! The rows for the keys of `[handling]`: how their values read, step and are typed.

use toml::Value;

use crate::app::wording::on_or_off;
use crate::language::{tr, word};
use crate::ruleset::{FRAME, Initial, Opposite, Ruleset, TimeSpan};

/// A key of `[handling]`.
#[derive(Clone, Copy)]
pub(super) struct HandlingKey {
    pub name: &'static str,
    kind: Kind,
}

#[derive(Clone, Copy)]
enum Kind {
    /// A time, which the arrows change by single milliseconds up to `fine_until`, and by fives up
    /// to `most`.
    Time {
        fine_until: u32,
        most: u32,
    },
    SoftDrop,
    Opposite,
    Initial,
    Switch,
}

pub(super) const HANDLING_KEYS: [HandlingKey; 10] = {
    const fn key(name: &'static str, kind: Kind) -> HandlingKey {
        HandlingKey { name, kind }
    }
    const fn time(fine_until: u32, most: u32) -> Kind {
        Kind::Time { fine_until, most }
    }
    [
        key("das", time(0, 400)),
        key("arr", time(35, 150)),
        key("das_cut", time(0, 300)),
        key("soft_drop", Kind::SoftDrop),
        key("opposite", Kind::Opposite),
        key("initial_rotation", Kind::Initial),
        key("initial_hold", Kind::Initial),
        key("drop_guard", time(0, 300)),
        key("spawn_guard", time(0, 300)),
        key("drop_between_shifts", Kind::Switch),
    ]
};

impl HandlingKey {
    /// The value that these rules give it. Of a curve, that is the first step.
    pub fn value_in(self, rules: &Ruleset) -> Value {
        let value = rules.value(&format!("handling.{}", self.name));
        let value = value.unwrap_or(false.into());
        let first_step = value.get(0).and_then(|step| step.get(1)).cloned();
        first_step.unwrap_or(value)
    }

    /// A value as the screen shows it. A time is in milliseconds, however it was written.
    pub fn format(self, value: &Value, rules: &Ruleset) -> String {
        let text = unquoted(value).trim().to_lowercase();
        match (self.kind, value) {
            (Kind::Time { .. }, _) => {
                let milliseconds =
                    frames(value, rules).unwrap_or(0.0) * 1000.0 / rules.frame_rate();
                tr!("settings-milliseconds", count = one_decimal(milliseconds))
            }
            (_, Value::Integer(factor)) => format!("× {factor}"),
            (_, &Value::Boolean(is_on)) => on_or_off(is_on),
            (Kind::SoftDrop, _) if text != "instant" => crate::source::printable(&unquoted(value)),
            _ => word("handling", &text),
        }
    }

    /// A time as a number of these rules' frames. Other values have none.
    pub fn format_frames(self, value: &Value, rules: &Ruleset) -> Option<String> {
        let Kind::Time { .. } = self.kind else {
            return None;
        };
        let count = one_decimal(frames(value, rules)?);
        Some(tr!("settings-frames", count = count))
    }

    /// The values that the arrows offer, from left to right.
    fn presets(self) -> Vec<Value> {
        match self.kind {
            Kind::Time { fine_until, most } => {
                let milliseconds = (0..fine_until).chain((fine_until..=most).step_by(5));
                milliseconds
                    .map(|count| format!("{count}ms").into())
                    .collect()
            }
            Kind::SoftDrop => {
                let factors = [1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 40, 60, 100];
                let factors = factors.into_iter().map(Value::from);
                factors.chain(["instant".into()]).collect()
            }
            Kind::Opposite => Opposite::ALL.iter().map(|it| it.name().into()).collect(),
            Kind::Initial => Initial::ALL.iter().map(|it| it.name().into()).collect(),
            Kind::Switch => vec![false.into(), true.into()],
        }
    }

    /// The preset to the left (-1) or right (1) of `current`, which may lie between two. At either
    /// end it stays as it is.
    pub fn step(self, current: &Value, direction: i32, rules: &Ruleset) -> Value {
        let presets = self.presets();
        let is_current =
            |preset: &Value| unquoted(preset).eq_ignore_ascii_case(unquoted(current).trim());
        let next = if let Some(index) = presets.iter().position(is_current) {
            presets.get(index.wrapping_add_signed(direction as isize))
        } else {
            // A factor reads as a number of frames, which puts factors in order too.
            let size = |value: &Value| frames(value, rules).unwrap_or(f64::INFINITY);
            match direction {
                ..0 => presets.iter().rfind(|preset| size(preset) < size(current)),
                _ => presets.iter().find(|preset| size(preset) > size(current)),
            }
        };
        next.unwrap_or(current).clone()
    }

    /// Whether this character can be part of a value that is typed for it.
    pub fn takes(self, character: char) -> bool {
        match self.kind {
            Kind::Time { .. } => character.is_ascii_digit() || ".fF".contains(character),
            Kind::SoftDrop => character.is_ascii_digit(),
            _ => false,
        }
    }

    /// The value that has been typed: a factor, or a time in milliseconds or, with `f`, in frames.
    pub fn parse(self, typed: &str) -> Option<Value> {
        let value = match self.kind {
            Kind::SoftDrop => Value::Integer(typed.parse().ok()?),
            _ if typed.ends_with(['f', 'F']) => typed.to_lowercase().into(),
            _ => format!("{typed}ms").into(),
        };
        let table = toml::Table::from_iter([(self.name.to_owned(), value.clone())]);
        crate::app::store::check_handling(&table).ok()?;
        Some(value)
    }
}

/// A time as a number of these rules' frames.
fn frames(value: &Value, rules: &Ruleset) -> Option<f64> {
    let ticks = TimeSpan::parse(&unquoted(value))?.ticks(rules.tuning.timing.frame_rate);
    Some(ticks as f64 / FRAME as f64)
}

/// A number to one decimal place, without a last zero.
fn one_decimal(number: f64) -> String {
    ((number * 10.0).round() / 10.0).to_string()
}

/// A value as text, with no quotes around a string.
fn unquoted(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), str::to_owned)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ruleset::Handling;

    #[test]
    fn every_key_of_handling_has_a_row_and_every_preset_is_valid_and_has_words() {
        let rules = Ruleset::built_in("simple").unwrap();
        let mut names = vec!["fixed"];
        for key in HANDLING_KEYS {
            names.push(key.name);
            for value in key.presets().into_iter().chain([key.value_in(&rules)]) {
                assert!(!key.format(&value, &rules).is_empty());
                toml::Table::from_iter([(key.name.to_owned(), value)])
                    .try_into::<Handling>()
                    .unwrap();
            }
        }
        let schema = schemars::schema_for!(Handling);
        let properties = schema.get("properties").unwrap().as_object().unwrap();
        assert!(properties.keys().eq(names));
    }

    #[test]
    fn a_value_steps_from_between_two_presets_and_stays_at_the_ends() {
        let rules = Ruleset::built_in("guideline").unwrap();
        let [das, _, _, soft_drop, ..] = HANDLING_KEYS;
        let steps = |key: HandlingKey, from: Value| {
            [-1, 1].map(|way| unquoted(&key.step(&from, way, &rules)))
        };
        assert_eq!(steps(das, 10.into()), ["165ms", "170ms"]);
        assert_eq!(steps(das, 6.into()), ["95ms", "105ms"]);
        assert_eq!(steps(das, "0ms".into()), ["0ms", "5ms"]);
        assert_eq!(steps(das, "1s".into()), ["400ms", "1s"]);
        assert_eq!(steps(soft_drop, 25.into()), ["20", "30"]);
        assert_eq!(steps(soft_drop, 100.into()), ["60", "instant"]);
        assert_eq!(steps(soft_drop, "Instant".into()), ["100", "Instant"]);
    }
}

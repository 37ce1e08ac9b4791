//! The part of the rules that a script may change during a game, and the setter that changes it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::attack::{Attack, Garbage};
use super::board::Spawn;
use super::display::DisplayKeys;
use super::file::RulesetKeys;
use super::geometry::Geometry;
use super::goal::Goal;
use super::handling::Handling;
use super::input::InputKeys;
use super::locking::{Clears, Lock, TopOut};
use super::moves::{Drops, Hold, Rotation};
use super::queue::{QueueKeys, RandomizerRules};
use super::scoring::{Scoring, SpinRule, Spins};
use super::section::Section;
use super::timing::{Levels, Timing};
use crate::source::{Fault, Within};

/// Declares [`Tuning`] with one field for each section, and its access to sections by name.
macro_rules! tuning {
    ($($name:ident: $section:ty,)+) => {
        /// The sections that can change during a game, and what is worked out from them.
        #[derive(Clone, Debug)]
        pub(crate) struct Tuning {
            $(pub $name: $section,)+
            /// Resolved from `queue`.
            pub randomizer_rules: Arc<RandomizerRules>,
            /// Resolved from `spins`, and indexed by kind of piece.
            pub spin_rules: Vec<SpinRule>,
            /// Whether a layer or a script has set any of `attack`. If not, no clear attacks.
            pub has_attack: bool,
            /// The values that scripts have set, by dotted key.
            pub changed: BTreeMap<String, toml::Value>,
        }

        impl Tuning {
            pub const SECTIONS: &[&str] = &[$(stringify!($name)),+];

            pub fn new(keys: &RulesetKeys, geometry: &Geometry) -> Result<Self, Fault> {
                Ok(Self {
                    $($name: keys.$name.clone(),)+
                    randomizer_rules: Arc::new(keys.queue.resolve(geometry).within("queue")?),
                    spin_rules: keys.spins.resolve(geometry).within("spins")?,
                    has_attack: false,
                    changed: BTreeMap::new(),
                })
            }

            /// The default of a key, or `None` if there is no such key.
            pub fn default_of(section: &str, key: &str) -> Option<serde_json::Value> {
                match section {
                    $(stringify!($name) => <$section>::default_of(key),)+
                    _ => None,
                }
            }

            fn set_key(
                &mut self,
                section: &str,
                key: &str,
                value: toml::Value,
            ) -> Result<(), Fault> {
                match section {
                    $(stringify!($name) => self.$name.set(key, value),)+
                    _ => Err(Fault::unknown("section", section, Self::SECTIONS)),
                }
            }

            pub(super) fn keys_of(section: &str) -> &'static [&'static str] {
                match section {
                    $(stringify!($name) => <$section>::KEYS,)+
                    _ => &[],
                }
            }
        }
    };
}

tuning! {
    spawn: Spawn,
    queue: QueueKeys,
    hold: Hold,
    rotation: Rotation,
    drops: Drops,
    timing: Timing,
    handling: Handling,
    input: InputKeys,
    lock: Lock,
    clears: Clears,
    top_out: TopOut,
    spins: Spins,
    scoring: Scoring,
    attack: Attack,
    garbage: Garbage,
    levels: Levels,
    goal: Goal,
    display: DisplayKeys,
}

impl Tuning {
    /// The value that a key such as `timing.gravity` has once it is set to `value`. That is `value`
    /// itself, unless it is a `false` that resets the key to a default.
    pub fn value_after_set(path: &str, value: &toml::Value) -> toml::Value {
        if value.as_bool() == Some(false)
            && let Some((section, key)) = path.split_once('.')
            && let Some(default) = Self::default_of(section, key)
            && !default.is_boolean()
            && let Ok(default) = toml::Value::try_from(default)
        {
            return default;
        }
        value.clone()
    }

    /// Sets a key such as `timing.gravity`, or from a table the keys of a section such as `goal`.
    /// A value that is refused changes nothing.
    pub fn set(
        &mut self,
        path: &str,
        value: toml::Value,
        geometry: &Geometry,
    ) -> Result<(), Fault> {
        let (section, key) = match path.split_once('.') {
            Some((section, key)) => (section, Some(key)),
            None => (path, None),
        };
        // A single key cannot fail half way, unless its section has to be resolved afterwards. So
        // it needs no copy, which matters because scripts set such keys for every piece.
        if let Some(key) = key
            && !matches!(section, "queue" | "spins")
        {
            return self.set_and_record(section, key, value);
        }
        check_changeable(section, key.unwrap_or_default())?;
        let entries = match key {
            Some(key) => toml::Table::from_iter([(key.to_owned(), value)]),
            None => Self::section_entries(section, value)?,
        };
        let mut updated = self.clone();
        for (key, value) in entries {
            updated.set_and_record(section, &key, value)?;
        }
        updated.randomizer_rules = Arc::new(updated.queue.resolve(geometry)?);
        updated.spin_rules = updated.spins.resolve(geometry)?;
        *self = updated;
        Ok(())
    }

    /// The keys to set when a whole section is given `value`. A new `goal` replaces the old one, so
    /// all of its keys are first reset with `false`.
    pub(super) fn section_entries(section: &str, value: toml::Value) -> Result<toml::Table, Fault> {
        if !Self::SECTIONS.contains(&section) {
            return Err(Self::unknown_section(section));
        }
        let resets = Self::keys_of(section)
            .iter()
            .map(|&key| (key.to_owned(), false.into()));
        match value {
            toml::Value::Boolean(false) if section == "goal" => Ok(resets.collect()),
            toml::Value::Table(table) if section == "goal" => Ok(resets.chain(table).collect()),
            toml::Value::Table(table) => Ok(table),
            _ => Err(Fault::new(format!("`{section}` is a section"))
                .help("name a key in it, or give a map of keys")),
        }
    }

    /// The fault for a name that is no section. If it is a key, the help gives its whole path.
    pub(super) fn unknown_section(name: &str) -> Fault {
        let section_with_key = Self::SECTIONS
            .iter()
            .find(|section| Self::keys_of(section).contains(&name));
        match section_with_key {
            Some(section) => Fault::unknown("key", name, [format!("{section}.{name}")]),
            None => Fault::unknown("section", name, Self::SECTIONS),
        }
    }

    /// Sets one key, and records its new value in `changed`.
    pub(super) fn set_and_record(
        &mut self,
        section: &str,
        key: &str,
        value: toml::Value,
    ) -> Result<(), Fault> {
        check_changeable(section, key)?;
        self.set_key(section, key, value.clone())?;
        self.has_attack |= section == "attack";
        self.changed.insert(format!("{section}.{key}"), value);
        Ok(())
    }
}

/// Refuses a key that is fixed once a game starts. An empty `key` stands for the whole section.
pub(super) fn check_changeable(section: &str, key: &str) -> Result<(), Fault> {
    let is_fixed = matches!(
        (section, key),
        ("board" | "pieces" | "kicks" | "cells" | "params", _) | ("timing", "frame_rate")
    );
    if is_fixed {
        let path = format!("{section}.{key}");
        let path = path.trim_end_matches('.');
        let message = format!("`{path}` is fixed once a game starts");
        return Err(Fault::new(message).help("set it in the ruleset"));
    }
    Ok(())
}

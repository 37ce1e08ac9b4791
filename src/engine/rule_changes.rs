//! Changing the rules in the middle of a game, by setting a key or by a change of level.

use std::sync::Arc;

use super::level_timing::LevelTiming;
use super::world::World;
use crate::source::Fault;

impl World {
    /// Sets a ruleset key for the rest of this game. If that changes the randomizer's rules, the
    /// randomizer starts afresh.
    pub fn set_key(&mut self, key: &str, value: toml::Value) -> Result<(), Fault> {
        let old_rules = self.tuning().randomizer_rules.clone();
        Arc::make_mut(&mut self.rules.tuning).set(key, value, &self.rules.geometry)?;
        let new_rules = &self.rules.tuning.randomizer_rules;
        if !Arc::ptr_eq(&old_rules, new_rules) && old_rules != *new_rules {
            self.randomizer.change_rules(new_rules);
        }
        self.update_level_timing();
        Ok(())
    }

    /// Recomputes the speeds and delays for the current level and rules. The piece in play keeps
    /// the fraction of a row that it has fallen.
    pub(super) fn update_level_timing(&mut self) {
        let old = self.level_timing;
        let mut new = LevelTiming::new(&self.rules.tuning, self.level());
        if !self.has_gravity {
            new.remove_gravity(&self.rules.tuning);
        }
        self.level_timing = new;
        let Some(piece) = &mut self.piece else { return };
        let scaled = u128::from(piece.gravity_progress) * u128::from(new.gravity.frames);
        piece.gravity_progress = (scaled / u128::from(old.gravity.frames)) as u64;
        if old.soft_drop.map(|speed| speed.frames) != new.soft_drop.map(|speed| speed.frames) {
            piece.soft_drop_progress = 0;
        }
    }
}

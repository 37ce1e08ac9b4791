//! Every way in which the same files played differently in an earlier release.
//!
//! A correction applies to new games. A replay states the revision that made it, and goes on playing
//! that way. So each correction is a method here, which the corrected code asks, and no other code
//! compares revisions.

use serde::{Deserialize, Serialize};

use crate::source::Fault;

/// A numbered state of the engine's behaviour. A file that states none is of the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Revision(u32);

/// The shipped games and modes whose files have been corrected, by `name`, with the revision that
/// did it. Their new files have a new identity, and so a new table of records.
const CORRECTED_GAMES: &[(&str, Revision)] = &[
    ("TGM", Revision::SECOND),
    ("TGM Death", Revision::SECOND),
    ("Finesse", Revision::SECOND),
];

impl Default for Revision {
    fn default() -> Self {
        Self::FIRST
    }
}

impl std::fmt::Display for Revision {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl Revision {
    pub const FIRST: Self = Self(1);
    pub const SECOND: Self = Self(2);
    /// The revision of every new game.
    pub const CURRENT: Self = Self::SECOND;

    /// Checks that this program can play a replay of this revision.
    pub fn check(self) -> Result<(), Fault> {
        if self < Self::FIRST {
            let message = format!("there is no revision {self} of the engine");
            return Err(Fault::new(message).help("revisions count from 1"));
        }
        if self > Self::CURRENT {
            let message = format!(
                "this replay was made by revision {self} of the engine, and is from a newer tetris"
            );
            let help = format!(
                "this one plays revisions 1 to {}, so update it",
                Self::CURRENT
            );
            return Err(Fault::new(message).help(help));
        }
        Ok(())
    }

    /// Whether this revision has the hooks that were added in that one.
    pub fn has_hook_of(self, added_in: Self) -> bool {
        self >= added_in
    }

    /// Whether a later revision has corrected a shipped game or mode with this name, so that
    /// results from this one cannot be set beside new ones.
    pub fn has_older_rules_for(self, name: &str) -> bool {
        self.is_before_correction(name, CORRECTED_GAMES)
    }

    fn is_before_correction(self, name: &str, corrections: &[(&str, Self)]) -> bool {
        corrections.iter().any(|&(corrected, revision)| {
            self < revision && name.split(" / ").any(|part| part == corrected)
        })
    }

    /// Whether `game.get` gave `false`, and not the default, for a key that a script had reset.
    pub fn get_gives_false_after_reset(self) -> bool {
        self < Self::SECOND
    }

    /// Whether a script's search always ran to its end, however far over the limits that took it.
    /// The script was stopped only at its next operation, so a hook that ended there passed.
    pub fn search_outlasts_budget(self) -> bool {
        self < Self::SECOND
    }

    /// Whether a piece lost its spin when it was lifted by a rising stack.
    pub fn lift_cancels_spin(self) -> bool {
        self < Self::SECOND
    }

    /// Whether the cells given to `find_clears` stayed where they were when it moved their rows.
    pub fn found_cells_ignore_row_moves(self) -> bool {
        self < Self::SECOND
    }

    /// Whether a piece at 20G passed over a gap when it was shifted twice within a frame.
    pub fn shifts_skip_gaps_at_20g(self) -> bool {
        self < Self::SECOND
    }

    /// Whether `filter_input` failed if it returned `true`.
    pub fn filter_input_refuses_true(self) -> bool {
        self < Self::SECOND
    }

    /// Whether `map.key ?? default` failed if the map lacked the key.
    pub fn missing_key_fails_before_coalesce(self) -> bool {
        self < Self::SECOND
    }

    /// Whether a piece, a cell or the like became its type's name as text, which `this` may keep.
    pub fn objects_print_as_type_names(self) -> bool {
        self < Self::SECOND
    }

    /// Whether a script failed if it wrote a grid as other tools do, with `X` or `_`.
    pub fn script_grids_refuse_other_notations(self) -> bool {
        self < Self::SECOND
    }

    /// Whether a `draw` hook that failed ended the game, so that a replay may end in such an error.
    pub fn failed_draw_ends_game(self) -> bool {
        self < Self::SECOND
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_correction_outdates_only_earlier_results_of_its_own_game() {
        let corrections = [("Classic", Revision::SECOND)];
        let is_older = |revision: Revision, name| revision.is_before_correction(name, &corrections);
        assert!(is_older(Revision::FIRST, "Classic"));
        assert!(is_older(Revision::FIRST, "Classic / Sprint"));
        assert!(!is_older(Revision::FIRST, "Classic Plus"));
        assert!(!is_older(Revision::SECOND, "Classic"));
    }
}

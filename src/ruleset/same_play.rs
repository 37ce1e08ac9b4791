//! Shipped files that have been edited without changing how they play.
//!
//! A game's records are found by a hash of its files, which any edit would change, even one to a
//! label. So the text from before such an edit is kept, and the hash is taken of that.

use super::Ruleset;
use crate::source::{Origin, Source};

/// The keys that are taken out of a layer as it is loaded.
const LOADING_KEYS: [&str; 5] = ["extends", "scripts", "drop_scripts", "menu", "translations"];

/// A shipped ruleset, mode or script that plays as an earlier text did.
pub(crate) struct SamePlay {
    pub current: &'static str,
    /// Empty for a script that is new, and only informs the player.
    pub earlier: &'static str,
}

/// Each `earlier` is a copy of the file, in `src/ruleset/same_play/`, as it was last released.
pub(crate) const SAME_PLAY: &[SamePlay] = &[
    SamePlay {
        current: include_str!("../../scripts/four-wide.rhai"),
        earlier: include_str!("same_play/four-wide.rhai"),
    },
    SamePlay {
        current: include_str!("../../scripts/puzzle.rhai"),
        earlier: include_str!("same_play/puzzle.rhai"),
    },
    SamePlay {
        current: include_str!("../../scripts/tgm-grades.rhai"),
        earlier: include_str!("same_play/tgm-grades.rhai"),
    },
];

impl Ruleset {
    /// These rules with the earlier texts in place of the current ones. It is `None` if they use no
    /// such file, or set something that only the current text has.
    pub(crate) fn with_earlier_texts(&self, files: &[SamePlay]) -> Option<Self> {
        let earlier = |source: &Source| {
            let file = files
                .iter()
                .find(|file| file.current.lines().eq(source.text.lines()))?;
            Some(Source::new(&source.name, file.earlier, Origin::BuiltIn))
        };
        let mut layers = self.source.layers.clone();
        let mut is_changed = false;
        for layer in &mut layers.layers {
            if let Some(file) = earlier(&layer.place.source) {
                layer.replace_table(file.table().ok()?);
                layer.table.retain(|key, _| !LOADING_KEYS.contains(&key));
                is_changed = true;
            }
        }
        layers.scripts.retain_mut(|script| {
            let Some(file) = earlier(script) else {
                return true;
            };
            *script = file;
            is_changed = true;
            !script.text.is_empty()
        });
        if !is_changed {
            return None;
        }
        Self::new(self.source.title.clone(), layers).ok()
    }
}

//! A hash of what a game is played under. Results can be compared only if theirs are equal.

use toml::{Table, Value};

use super::Game;
use crate::ruleset::{Ruleset, SAME_PLAY, SamePlay, Tuning};
use crate::script::Scripts;
use crate::source::Digest;

/// The keys of `[display]` that stored fingerprints already depend on. Any other only informs the
/// player, and is left out.
const HASHED_DISPLAY_KEYS: [&str; 3] = ["ghost", "counters", "rank"];

impl Game {
    pub(crate) fn start_level(&self) -> i64 {
        self.setup()
            .level
            .unwrap_or(self.rules().tuning.levels.start)
            .0
    }

    /// A hash of the rules, scripts, params and start level. It leaves out names, comments, the
    /// order of keys, keys at their defaults, and whatever handling a player is free to change.
    pub(crate) fn fingerprint(&self) -> u64 {
        self.fingerprint_given(SAME_PLAY)
    }

    /// The keys that its fingerprint depends on, but for its scripts, params and start level.
    pub(crate) fn keys_that_decide_play(&self) -> Table {
        hashed_keys(self.rules())
    }

    fn fingerprint_given(&self, edited_files: &[SamePlay]) -> u64 {
        if let Some(rules) = self.rules().with_earlier_texts(edited_files)
            && let Ok(scripts) = Scripts::compile(&rules)
        {
            return hash_rules(&rules, &scripts, self.start_level());
        }
        hash_rules(self.rules(), self.host.scripts(), self.start_level())
    }
}

fn hash_rules(rules: &Ruleset, scripts: &Scripts, start_level: i64) -> u64 {
    let mut digest = Digest::new();
    digest.number(start_level);
    add_value(&hashed_keys(rules).into(), &mut digest);
    for (script, (_, params)) in rules.scripts().iter().zip(scripts.params()) {
        add_text(&script.text, &mut digest);
        add_value(&params.into(), &mut digest);
    }
    digest.finish()
}

/// The keys of the rules that go into the fingerprint as they are. The scripts, the params and the
/// start level go in separately.
fn hashed_keys(rules: &Ruleset) -> Table {
    let mut table = rules.to_table();
    table.retain(|key, _| match key {
        "name" | "about" | "scripts" | "params" => false,
        "handling" => rules.tuning.handling.fixed,
        _ => true,
    });
    for (section, keys) in table.iter_mut() {
        if let Value::Table(keys) = keys {
            keys.retain(|key, value| is_hashed(section, key, value));
        }
    }
    table.retain(|_, keys| !keys.as_table().is_some_and(Table::is_empty));
    table
}

fn is_hashed(section: &str, key: &str, value: &Value) -> bool {
    let is_start_level = section == "levels" && key == "start";
    let only_informs = section == "display" && !HASHED_DISPLAY_KEYS.contains(&key);
    let default =
        Tuning::default_of(section, key).and_then(|default| Value::try_from(default).ok());
    !is_start_level && !only_informs && default.as_ref() != Some(value)
}

/// Hashes a value with its type, taking a table's keys in sorted order.
fn add_value(value: &Value, digest: &mut Digest) {
    digest.text(value.type_str());
    match value {
        Value::Table(table) => {
            let mut entries: Vec<_> = table.iter().collect();
            entries.sort_by_key(|&(key, _)| key);
            digest.length(entries.len());
            for (key, value) in entries {
                digest.text(key);
                add_value(value, digest);
            }
        }
        Value::Array(list) => {
            digest.length(list.len());
            for item in list {
                add_value(item, digest);
            }
        }
        Value::String(text) => add_text(text, digest),
        Value::Integer(number) => digest.number(*number),
        Value::Float(number) => digest.number(number.to_bits() as i64),
        Value::Boolean(flag) => digest.number(*flag),
        Value::Datetime(time) => digest.text(&time.to_string()),
    }
}

/// Hashes a grid or a script, without its indentation, blank lines and comments.
fn add_text(text: &str, digest: &mut Digest) {
    for line in text.lines() {
        let code = strip_comment(line).trim();
        if !code.is_empty() {
            digest.text(code);
        }
    }
    digest.text("");
}

/// A line without its `//` comment. Two slashes after a quote may be inside a string, so they stay.
fn strip_comment(line: &str) -> &str {
    match line.split_once("//") {
        Some((code, _)) if !code.contains(['"', '`']) => code,
        _ => line,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ruleset::Recipe;
    use crate::source::Library;

    fn built_in(ruleset: &str) -> Recipe {
        Recipe {
            library: Library::default(),
            ..Recipe::built_in(ruleset)
        }
    }

    fn start(recipe: Recipe) -> Game {
        Game::new(&recipe.load().unwrap(), 0).unwrap()
    }

    /// If this fails, players have lost sight of their records. `docs/architecture.md` says how to
    /// edit a shipped file.
    #[test]
    fn shipped_games_keep_their_released_identities_unless_corrected() {
        let released: Table = include_str!("../../tests/released/identities.toml")
            .parse()
            .unwrap();
        let mut count = 0;
        for (ruleset, modes) in &released {
            for (mode, identity) in modes.as_table().unwrap() {
                let game = match mode.as_str() {
                    "none" => start(built_in(ruleset)),
                    mode => start(built_in(ruleset).mode(mode)),
                };
                let is_kept = identity.as_str() == Some(&format!("{:016x}", game.fingerprint()));
                let is_corrected =
                    crate::ruleset::Revision::FIRST.has_older_rules_for(game.rules().name());
                assert_eq!(is_kept, !is_corrected, "{ruleset} with {mode}");
                count += 1;
            }
        }
        assert_eq!(count, 184);
    }

    #[test]
    fn an_edit_that_plays_the_same_keeps_the_identity_of_every_variant() {
        const EARLIER: &str = "extends = 'guideline'\ngoal.lines = 9";
        const CURRENT: &str = "extends = 'guideline'\ngoal.lines = 9\ndisplay.counters = ['level']";
        const EARLIER_SCRIPT: &str =
            "const PARAMS = #{ a: 1 }; fn draw(game, hud) { hud.stat(`A`, 1); }";
        const CURRENT_SCRIPT: &str =
            "const PARAMS = #{ a: 1, b: 2 }; fn draw(game, hud) { hud.stat(`B`, 1); }";
        let edits = [
            SamePlay {
                current: CURRENT,
                earlier: EARLIER,
            },
            SamePlay {
                current: CURRENT_SCRIPT,
                earlier: EARLIER_SCRIPT,
            },
        ];
        let game = |rules: &str, script: &str, set: &str| {
            let script = format!("scripts = [{{ name = 's', text = '{script}' }}]");
            start(Recipe::from_toml("game", rules).set(script).set(set))
        };
        let mut identities = Vec::new();
        for set in ["goal.lines=9", "goal.lines=5", "params.s.a=3"] {
            let before = game(EARLIER, EARLIER_SCRIPT, set).fingerprint_given(&[]);
            let after = game(CURRENT, CURRENT_SCRIPT, set);
            assert_ne!(after.fingerprint_given(&[]), before);
            assert_eq!(after.fingerprint_given(&edits), before, "{set}");
            identities.push(before);
        }
        let with_new_param = game(CURRENT, CURRENT_SCRIPT, "params.s.b=3");
        assert!(!identities.contains(&with_new_param.fingerprint_given(&edits)));
    }
}

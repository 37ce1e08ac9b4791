//! Warnings about rules that load, but are probably not what their author meant.

use super::file::RulesetKeys;
use super::kick_table::{KickTable, resolve_tables};
use super::kicks::{KickEntry, State, Turn};
use super::merge::lookup;
use super::piece::PieceRule;
use super::{Ruleset, Title};
use crate::source::{Error, Fault, Source, TomlPath, decode};

/// The most warnings to report. More would bury the first, and each one parses its file again to
/// find its line.
const MAX_WARNINGS: usize = 20;

impl Ruleset {
    /// Lists the probable mistakes. `file` is the one being checked: an unused kick table is
    /// reported only if it is written there.
    pub(crate) fn warnings(&self, file: &Source) -> Vec<Error> {
        let keys: RulesetKeys = decode(self.source.merged.clone().into()).unwrap_or_default();
        let own_keys = file.table().unwrap_or_default();
        let pieces = &self.geometry.pieces;
        let mut faults: Vec<_> = pieces.iter().filter_map(uneven_states).collect();
        let resolved_tables = resolve_tables(&keys.kicks).unwrap_or_default();
        for ((name, table), resolved) in keys.kicks.iter().zip(resolved_tables.values()) {
            let users = self.pieces_using_table(name, &keys);
            let is_own = lookup(&own_keys, &["kicks", name]).is_some();
            let mut table_faults = Vec::new();
            if users.is_empty() && is_own && !is_mirrored_by_another(name, &keys) {
                table_faults.push(unused_table(name));
            }
            table_faults.extend(self.unlisted_turns(name, resolved, &users));
            table_faults.extend(lists_without_zero_offset(table));
            for fault in table_faults {
                faults.push(fault.within(name).within("kicks"));
            }
        }
        let in_rules = faults.into_iter().map(|fault| self.locate(fault));
        let idle_follows = Title::of(file).map(|title| self.idle_follows(&title));
        let place = TomlPath::from(file.clone());
        let in_menu = idle_follows.into_iter().flatten();
        in_rules
            .chain(in_menu.map(|fault| place.locate(fault)))
            .take(MAX_WARNINGS)
            .map(Error::warning)
            .collect()
    }

    /// The pieces whose `kicks` key names this table.
    fn pieces_using_table(&self, name: &str, keys: &RulesetKeys) -> Vec<&PieceRule> {
        let mut users = Vec::new();
        for (piece_keys, piece) in keys.pieces.values().zip(self.geometry.pieces.iter()) {
            if let Some(kicks) = &piece_keys.kicks
                && kicks.eq_ignore_ascii_case(name)
            {
                users.push(piece);
            }
        }
        users
    }

    /// Warns of turns that a table's `users` can make, but that it has no list for. Half turns
    /// count only if the table lists one, since most systems make them without kicks.
    fn unlisted_turns(&self, name: &str, table: &KickTable, users: &[&PieceRule]) -> Option<Fault> {
        let lists_half_turn = State::ALL.iter().any(|&from| {
            let to = from.after(Turn::Half, 4);
            table.list(from, to, Turn::Half).is_some()
        });
        let turns = if lists_half_turn && self.tuning.rotation.half_turn {
            Turn::ALL
        } else {
            &[Turn::Cw, Turn::Ccw]
        };
        let mut unlisted = Vec::new();
        for piece in users {
            for &from in &State::ALL[..piece.states.len()] {
                for &turn in turns {
                    let to = piece.turn(from, turn).to;
                    let key = format!("\"{from}>{to}\"");
                    let is_listed = table.list(from, to, turn).is_some();
                    if from != to && !is_listed && !unlisted.contains(&key) {
                        unlisted.push(key);
                    }
                }
            }
        }
        if unlisted.is_empty() {
            return None;
        }
        let unlisted = unlisted.join(", ");
        let message = format!("the kick table `{name}` has no list for {unlisted}");
        let help = "such a turn is made in place or not at all; \
                    if that is meant, add `any = [[0, 0]]`";
        Some(Fault::new(message).help(help).in_key())
    }
}

/// Warns of a piece whose states do not all have the same number of cells.
fn uneven_states(piece: &PieceRule) -> Option<Fault> {
    let mut counts = piece.states.iter().map(|shape| shape.cells.len());
    let first_count = piece.states[0].cells.len();
    let index = counts.position(|count| count != first_count)?;
    let count = piece.states[index].cells.len();
    let name = &piece.name;
    let state = State::ALL[index];
    let message =
        format!("`{name}` has {first_count} cells in state 0, but {count} in state {state}");
    let fault = Fault::new(message)
        .help("the piece will grow and shrink as it turns")
        .within(index)
        .within("shape")
        .within(name)
        .within("pieces");
    Some(fault)
}

fn is_mirrored_by_another(name: &str, keys: &RulesetKeys) -> bool {
    let others = keys.kicks.iter().filter(|(other, _)| *other != name);
    others
        .filter_map(|(_, table)| table.mirror.as_ref())
        .any(|original| original.eq_ignore_ascii_case(name))
}

/// The warning for a kick table that no piece uses.
fn unused_table(name: &str) -> Fault {
    let quoted_name = toml::Value::from(name);
    Fault::new(format!("no piece uses the kick table `{name}`"))
        .help(format!("give a piece `kicks = {quoted_name}`"))
        .in_key()
}

/// Warns of each kick list that lacks `[0, 0]`. An empty list gets no warning, since it can only be
/// meant to forbid the turn.
fn lists_without_zero_offset(table: &KickTable) -> impl Iterator<Item = Fault> {
    let is_zero = |KickEntry(kick): &KickEntry| kick.offset.iter().all(|axis| axis.0 == 0);
    table
        .lists()
        .filter(move |(_, list)| !list.is_empty() && !list.iter().any(is_zero))
        .map(|(turn, _)| {
            Fault::new("this kick list lacks [0, 0], so the piece cannot turn in place")
                .help("[0, 0] is not implied; most lists start with it")
                .within(turn)
        })
}

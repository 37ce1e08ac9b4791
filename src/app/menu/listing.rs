//! The rulesets or the modes, in order and under their headings.

use super::catalog::CatalogEntry;

/// One line of a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Line {
    /// A group's name as its files give it, or `None` for the files that name no group.
    Heading(Option<String>),
    /// The ruleset's own game.
    NoMode,
    /// A file, by its index in the catalogue.
    Entry(usize),
}

/// Sorts files by their `menu.order`, and gathers each group where its first member stands. Files
/// that state no order follow those that do, and files that name no group come last of all.
pub(super) fn lines_of(entries: &[CatalogEntry]) -> Vec<Line> {
    let mut indices: Vec<_> = (0..entries.len()).collect();
    indices.sort_by_key(|&index| {
        let entry = &entries[index];
        (entry.group().is_none(), entry.order())
    });
    let mut groups: Vec<(Option<&str>, Vec<usize>)> = Vec::new();
    for index in indices {
        let group = entries[index].group();
        let folded = group.map(str::to_lowercase);
        match (groups.iter_mut()).find(|(name, _)| name.map(str::to_lowercase) == folded) {
            Some((_, members)) => members.push(index),
            None => groups.push((group, vec![index])),
        }
    }
    let mut lines = Vec::new();
    for (name, members) in groups {
        lines.push(Line::Heading(name.map(str::to_owned)));
        lines.extend(members.into_iter().map(Line::Entry));
    }
    lines
}

impl Line {
    pub fn entry(&self) -> Option<usize> {
        match self {
            Self::Entry(index) => Some(*index),
            Self::Heading(_) | Self::NoMode => None,
        }
    }
}

/// The row to select after a move from one row to another: past a heading, in the same direction.
/// There is none above the first heading.
pub(super) fn skip_heading(lines: &[Line], from: usize, to: usize) -> Option<usize> {
    match lines.get(to) {
        Some(Line::Heading(_)) if to + 1 == from => to.checked_sub(1),
        Some(Line::Heading(_)) => Some(to + 1),
        _ => Some(to),
    }
}

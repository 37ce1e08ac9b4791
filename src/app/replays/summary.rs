//! One replay's file, as the list shows it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::format_result;
use crate::app::headline::Headline;
use crate::app::screen::Context;
use crate::app::ui::{Row, RowKind};
use crate::app::wording::translate_stored;
use crate::engine::Status;
use crate::game::{GameResult, ReplaySummary, is_match_replay, read_opening};
use crate::language::tr;
use crate::source::{Error, Source, printable};
use crate::versus::read_wins;

pub(super) struct Summary {
    pub path: PathBuf,
    /// The name of its game in the player's language, unless the file cannot be read.
    pub game: Option<String>,
    pub row: Row,
    /// What a filter is looked for in, in lower case: its row, and its file's name, which has the
    /// date and the game's untranslated name.
    searched_text: String,
}

impl Summary {
    pub fn read(age: Duration, path: PathBuf, context: &Context) -> Self {
        let file_name = printable(&path.file_name().unwrap_or_default().to_string_lossy());
        let (game, row) = match read_row(age, &path, context) {
            Ok((game, row)) => (Some(game), row),
            Err(_) => (
                None,
                Row::new(RowKind::Error, &file_name, tr!("replays-unreadable")),
            ),
        };
        Self {
            searched_text: format!("{}\n{}\n{file_name}", row.label, row.value).to_lowercase(),
            path,
            game,
            row,
        }
    }

    /// `text` must be in lower case.
    pub fn mentions(&self, text: &str) -> bool {
        self.searched_text.contains(text)
    }
}

/// The name of a replay's game, and its row.
fn read_row(age: Duration, path: &Path, context: &Context) -> Result<(String, Row), Error> {
    let file = Source::read_appended(path)?;
    let ReplaySummary { name, result } = ReplaySummary::read(&file)?;
    let name = translate_stored(&name, context);
    let mut label = name.clone();
    let figures = match &result {
        _ if is_match_replay(&file)? => format_names_and_wins(&read_wins(&file)),
        Some(result) => {
            if has_star(result, &file) {
                label.push_str("  ★");
            }
            format_figures(result, context)
        }
        None => tr!("replays-cut-off"),
    };
    let details = format!("{figures}  ·  {}", format_age(age));
    Ok((name, Row::new(RowKind::Plain, label, details)))
}

/// A win has a star, unless it only sat out a time limit. A result does not count cleared cells, so
/// in a game that has no lines its points stand for those.
fn has_star(result: &GameResult, file: &Source) -> bool {
    if result.status != Status::Won {
        return false;
    }
    result.lines > 0
        || read_opening(file).is_ok_and(|(rules, ..)| {
            let tuning = &rules.tuning;
            tuning.goal.time.is_none() || (!tuning.clears.full_rows && result.score > 0)
        })
}

/// Formats the rounds that each seat of a match has won. Of many seats, only the best is named.
fn format_names_and_wins(seats: &[(String, u32)]) -> String {
    if let [(first, first_wins), (second, second_wins)] = seats {
        return format!("{first}  {first_wins} – {second_wins}  {second}");
    }
    let count = seats.len();
    match seats.iter().rev().max_by_key(|(_, wins)| wins) {
        Some((name, wins @ 1..)) => tr!(
            "replays-seats-and-best",
            count = count,
            name = name,
            wins = wins
        ),
        _ => tr!("replays-seats", count = count),
    }
}

/// Formats a game's figures on one line, starting with any by which a script ranked it.
fn format_figures(result: &GameResult, context: &Context) -> String {
    let counters = format_result(result, None);
    let Some(rank) = result.rank.as_ref().map(Headline::of_rank) else {
        return counters;
    };
    let [label, value] = [rank.label, rank.value].map(|text| translate_stored(&text, context));
    format!("{label} {value}  ·  {counters}")
}

/// Says how long ago something was: in minutes up to two hours, then in hours up to two days, and
/// then in days.
fn format_age(age: Duration) -> String {
    let minutes = age.as_secs() / 60;
    let hours = minutes / 60;
    if minutes == 0 {
        tr!("replays-just-now")
    } else if hours < 2 {
        tr!("replays-minutes-ago", count = minutes)
    } else if hours < 48 {
        tr!("replays-hours-ago", count = hours)
    } else {
        tr!("replays-days-ago", count = hours / 24)
    }
}

//! Draws the results of a match.

use crate::app::play::draw::results::draw_banner;
use crate::app::ui::{self, ListWidget};
use crate::language::tr;
use crate::render::{Face, Painter, Rect, TextStyle};
use crate::source::Error;
use crate::versus::{MatchResults, Verdict};

/// The height of a line of a table, in units.
pub(super) const LINE_HEIGHT: f32 = 0.85;

/// One line of a table: a label, and then a value for each column.
pub(super) type Line = Vec<String>;

/// How a match has ended, in a few words.
pub(crate) fn describe_verdict(results: &MatchResults) -> String {
    match results.verdict {
        Some(Verdict::Winner(seat)) => tr!("match-wins", name = results.seats[seat].name),
        Some(Verdict::Draw) => tr!("match-state-draw"),
        Some(Verdict::Failed) => tr!("match-state-script-error"),
        None => tr!("match-state-no-result"),
    }
}

/// What the dialog has beside the results themselves.
#[derive(Default)]
pub(crate) struct MatchExtras<'a> {
    /// Why the match ended, if not by play.
    pub reason: Option<String>,
    /// The failure that ended it, which is shown in place of the figures.
    pub error: Option<&'a Error>,
    /// Whether it is shown in the colours of a win.
    pub is_win: bool,
    /// How many rows of choices to leave room for.
    pub choice_count: usize,
}

/// Draws the dialog, and returns the room for its choices.
pub(crate) fn draw_results(
    painter: &mut Painter,
    results: &MatchResults,
    extras: MatchExtras,
) -> Rect {
    let MatchExtras {
        reason,
        error,
        is_win,
        choice_count,
    } = extras;
    let unit = ui::unit(painter);
    let lines = figure_lines(results);
    let height = 5.9 + LINE_HEIGHT * lines.len() as f32 + 1.15 * choice_count as f32;
    let mut area = match error {
        Some(_) => ui::dialog(painter, 26.0, 16.2),
        None => ui::dialog(painter, 26.0, height),
    };
    let headline = describe_verdict(results).to_uppercase();
    let reason = reason.unwrap_or_else(|| describe_length(results));
    let banner = area.cut_top(unit.pixels(3.2));
    draw_banner(painter, banner, &headline, &reason, is_win);
    area.cut_top(unit.pixels(0.5));
    let choices_area = area.cut_bottom(choice_count as i32 * ListWidget::row_height(unit));
    match error {
        Some(error) => ui::error(painter, area, error),
        None => draw_table(painter, area, &lines),
    }
    choices_area
}

/// How long the match went on, and whether it was cut short by a forfeit.
fn describe_length(results: &MatchResults) -> String {
    let rounds = tr!("match-after-rounds", count = results.round_count);
    if results.is_by_forfeit() {
        return tr!("match-by-forfeit", rounds = rounds);
    }
    rounds
}

/// A heading, and each seat's figures over the match.
fn figure_lines(results: &MatchResults) -> Vec<Line> {
    let mut lines = vec![vec![
        String::new(),
        tr!("match-column-wins"),
        tr!("figure-pieces_per_second"),
        tr!("figure-attack_per_minute"),
        tr!("match-column-versus"),
    ]];
    for seat in results.ranking() {
        lines.push(vec![
            seat.name.clone(),
            seat.wins.to_string(),
            format!("{:.2}", seat.totals.pieces_per_second()),
            format!("{:.1}", seat.totals.attack_per_minute()),
            format!("{:.1}", seat.totals.versus_score()),
        ]);
    }
    lines
}

/// Draws a table whose first line is its heading.
pub(super) fn draw_table(painter: &mut Painter, mut area: Rect, lines: &[Line]) {
    let unit = ui::unit(painter);
    let theme = painter.theme().clone();
    let plain = TextStyle::new(Face::Regular, unit.pixels(0.56), theme.muted);
    let bold = TextStyle::new(Face::Bold, unit.pixels(0.56), theme.text);
    let label_width = unit.pixels(5.0).max(area.w / 3);
    for (index, line) in lines.iter().enumerate() {
        let Some((label, values)) = line.split_first() else {
            continue;
        };
        let row = area.cut_top(unit.pixels(LINE_HEIGHT));
        let mut row = row.inset(unit.pixels(0.45), 0);
        painter.draw_text(row.cut_left(label_width), label, plain);
        let style = if index == 0 { plain } else { bold };
        for (column, value) in values.iter().enumerate() {
            let cell = row.slot(column, values.len(), 1);
            painter.draw_text(cell, value, style.right_aligned());
        }
    }
}

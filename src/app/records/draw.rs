//! Draws the records screen.

use super::progress::day_of;
use super::{CONTEST_LIST, RECORD_LIST, RecordsPage};
use crate::app::headline::Headline;
use crate::app::replays::format_result;
use crate::app::screen::Context;
use crate::app::store::{Contest, Record};
use crate::app::ui::{self, Row, RowKind};
use crate::app::wording::translate_stored;
use crate::language::{tr, word};
use crate::render::{Face, Painter, Rect, TextStyle};
use crate::ruleset::Counter;
use crate::source::printable;

const SEPARATOR: &str = "  ·  ";

impl RecordsPage {
    pub(super) fn draw_page(&mut self, painter: &mut Painter, context: &Context) {
        let unit = ui::unit(painter);
        let hints: [(&str, &str); 4] = [
            ("↑ ↓", &tr!("hint-choose")),
            ("← →", &tr!("records-hint-list")),
            ("Enter", &tr!("hint-watch")),
            ("Esc", &tr!("hint-back")),
        ];
        let (mut header, mut body) = ui::page(painter, &tr!("records-title"), &hints);
        self.back_button.draw(painter, &mut header);
        let Some(contest) = self.selected_contest().cloned() else {
            self.draw_empty(painter, body);
            return;
        };
        self.draw_contests(painter, body.cut_left(body.w * 9 / 20), context);
        body.cut_left(unit.pixels(0.4));
        self.draw_records(painter, body, &contest, context);
    }

    /// Draws the reason that there is nothing to list.
    fn draw_empty(&self, painter: &mut Painter, body: Rect) {
        match &self.contests {
            Ok(_) => ui::empty_state(painter, body, &tr!("records-empty")),
            Err(error) => {
                let unit = ui::unit(painter);
                let inside = ui::section(painter, body, &tr!("records-unreadable"));
                ui::error(painter, inside.inset(unit.pixels(0.45), 0), error);
            }
        }
    }

    fn draw_contests(&mut self, painter: &mut Painter, rect: Rect, context: &Context) {
        let contests = self.contests.as_deref().unwrap_or_default();
        let row_at = |index: usize| {
            let contest = &contests[index];
            let name = format_name(contest, context);
            let variant = self
                .variants
                .get(&index)
                .into_iter()
                .flat_map(|it| it.parts());
            let parts: Vec<_> = [name.as_str()].into_iter().chain(variant).collect();
            Row::new(
                RowKind::Plain,
                parts.join(" · "),
                format_best(contest, context),
            )
        };
        let inside = ui::section(painter, rect, &tr!("records-game"));
        self.lists
            .draw(CONTEST_LIST, painter, inside, (contests.len(), &row_at));
    }

    /// Draws a contest's best result in large figures, then what was played, its chart, its records,
    /// and last the selected record's stats.
    fn draw_records(
        &mut self,
        painter: &mut Painter,
        rect: Rect,
        contest: &Contest,
        context: &Context,
    ) {
        let unit = ui::unit(painter);
        let theme = painter.theme().clone();
        let figure = match contest.records.first() {
            Some(best) => {
                translate_stored(&Headline::of(&best.result, contest.rank).label, context)
            }
            None => word("counter", contest.rank.name()),
        };
        let heading = tr!("records-best", figure = figure.to_uppercase());
        let mut inside = ui::section(painter, rect, &heading);
        let mut line = |height| {
            inside
                .cut_top(unit.pixels(height))
                .inset(unit.pixels(0.45), 0)
        };

        let style = TextStyle::new(Face::Display, unit.pixels(1.7), theme.win);
        painter.draw_text(line(1.9), &format_best(contest, context), style);
        let style = TextStyle::new(Face::Bold, unit.pixels(0.56), theme.text);
        painter.draw_text(line(0.9), &format_name(contest, context), style);
        let style = TextStyle::new(Face::Regular, unit.pixels(0.54), theme.muted);
        painter.draw_text(line(0.9), &self.details().join(SEPARATOR), style);
        if let Some(progress) = &self.progress {
            progress.draw(painter, line(5.0).inset(0, unit.pixels(0.2)));
        }

        if let Some(record) = self.selected_record() {
            let translate = |text: &str| translate_stored(&printable(text), context);
            let stats = record
                .stats
                .iter()
                .map(|(label, value)| (translate(label), translate(value)));
            let stats: Vec<_> = stats.collect();
            let area = inside.cut_bottom(unit.pixels(ui::stats_height(stats.len())));
            ui::stats(painter, area.inset(unit.pixels(0.45), 0), &stats);
        }
        let row_at =
            |index: usize| record_row(contest, index + 1, &contest.records[index], context);
        self.lists.draw(
            RECORD_LIST,
            painter,
            inside,
            (contest.records.len(), &row_at),
        );
    }

    /// What sets the selected table apart, and how many games have counted in it.
    fn details(&self) -> Vec<String> {
        let variant = self.variants.get(&self.lists.selected_row(CONTEST_LIST));
        let parts = variant.into_iter().flat_map(|variant| variant.parts());
        let count = self
            .progress
            .as_ref()
            .map_or(self.records().len(), |it| it.game_count);
        parts
            .map(str::to_owned)
            .chain([tr!("records-games", count = count)])
            .collect()
    }
}

/// The value of a contest's best record, as text. It is empty if there is no record.
pub(super) fn format_best(contest: &Contest, context: &Context) -> String {
    match contest.records.first() {
        Some(best) => translate_stored(&Headline::of(&best.result, contest.rank).value, context),
        None => String::new(),
    }
}

pub(super) fn format_name(contest: &Contest, context: &Context) -> String {
    let name = translate_stored(&printable(&contest.name), context);
    if contest.has_older_rules() {
        tr!("records-older-rules", name = name)
    } else {
        name
    }
}

fn record_row(contest: &Contest, place: usize, record: &Record, context: &Context) -> Row {
    let headline = Headline::of(&record.result, contest.rank);
    // U+2007 is a space as wide as a digit, which lines the places up.
    let label = format!(
        "{place:\u{2007}>2}    {}",
        translate_stored(&headline.value, context)
    );
    // There is room for two counters. Beside a script's figure, they are the score and the time.
    let left_out = headline.counter.unwrap_or(Counter::Lines);
    let outcome = format_result(&record.result, Some(left_out));
    Row::new(
        RowKind::Plain,
        label,
        format!("{outcome}{SEPARATOR}{}", day_of(record)),
    )
}

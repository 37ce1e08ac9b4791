//! Draws the details of a game's results: its clears and spins, its other figures and its pace.

use crate::app::results::{Results, Stat};
use crate::app::{figures, ui};
use crate::language::tr;
use crate::render::{Chart, Face, Painter, Rect, TextStyle, format_counter};
use crate::ruleset::{Counter, Figure};

// Heights in units.
const HEADING_HEIGHT: f32 = 1.0;
const MIN_CHART_HEIGHT: f32 = 3.2;
const MAX_CHART_HEIGHT: f32 = 6.5;

pub(super) fn draw(painter: &mut Painter, mut area: Rect, results: &Results) {
    let unit = ui::unit(painter);
    let nothing = [(tr!("results-no-clears"), String::new())];
    let clears: &[Stat] = match &results.clears[..] {
        [] => &nothing,
        clears => clears,
    };
    let mut tables = vec![
        (tr!("results-clears"), clears),
        (tr!("results-figures"), &results.figures),
    ];
    if !results.sections.is_empty() {
        tables.push((figures::label(Figure::Sections), &results.sections));
    }
    // Long tables take from the chart's room down to its least, and then their lines close up.
    let headings_height = unit.pixels(HEADING_HEIGHT) * (tables.len() as i32 + 1);
    let height_of = |stats: &[Stat]| unit.pixels(ui::stats_height(stats.len()) + 0.3);
    let wanted: i32 = tables.iter().map(|(_, stats)| height_of(stats)).sum();
    let given = wanted.min(area.h - headings_height - unit.pixels(MIN_CHART_HEIGHT));
    for (heading, stats) in tables {
        draw_heading(painter, &mut area, &heading);
        let mut table = area.cut_top(height_of(stats) * given / wanted);
        table.cut_bottom(unit.pixels(0.3));
        ui::stats(painter, table.inset(-unit.pixels(0.25), 0), stats);
    }
    if results.pace.len() > 1 {
        draw_heading(painter, &mut area, &tr!("results-pace"));
        draw_pace(
            painter,
            area.cut_top(unit.pixels(MAX_CHART_HEIGHT)),
            results,
        );
    }
}

fn draw_heading(painter: &mut Painter, area: &mut Rect, heading: &str) {
    let unit = ui::unit(painter);
    let style = TextStyle::new(Face::Bold, unit.pixels(0.44), painter.theme().accent).spaced();
    painter.draw_text(
        area.cut_top(unit.pixels(HEADING_HEIGHT)),
        &heading.to_uppercase(),
        style,
    );
}

/// Charts the pieces a second, from none up to the next half above the fastest.
fn draw_pace(painter: &mut Painter, rect: Rect, results: &Results) {
    let fastest = results.pace.iter().copied().fold(0.5, f64::max);
    let top = (2.0 * fastest).ceil() / 2.0;
    let chart = Chart {
        line: &results.pace,
        dots: &[],
        bottom: (0.0, "0".to_owned()),
        top: (top, top.to_string()),
        ends: [0, results.milliseconds_played as i64]
            .map(|time| format_counter(Counter::Time, time)),
    };
    painter.draw_chart(rect, ui::unit(painter), &chart);
}

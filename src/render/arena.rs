//! Works out where each board of a match goes.

use super::{Layout, Rect};
use crate::game::View;
use crate::versus::MatchView;

/// The most boards that are all drawn with their columns, when none is featured.
pub(crate) const MAX_FULL_BOARDS: usize = 4;
/// The width of a column of compact boards, against that of a featured board.
const COMPACT_WIDTH: f32 = 0.3;

type LayOut = fn(Rect, &View) -> Layout;

/// A layout for each seat. Featured boards are large and come first, and the rest are compact. Two
/// boards are always alike.
pub(crate) fn lay_out_match(mut area: Rect, view: &MatchView) -> Vec<Layout> {
    let seats = 0..view.seats.len();
    let (featured, others): (Vec<_>, Vec<_>) = seats
        .clone()
        .partition(|&seat| view.seats[seat].is_featured);
    if featured.is_empty() || others.is_empty() || seats.len() == 2 {
        let lay_out = if seats.len() <= MAX_FULL_BOARDS || others.is_empty() {
            Layout::new
        } else {
            Layout::compact
        };
        return grid(area, view, &Vec::from_iter(seats), lay_out);
    }
    let compact_columns = others.len().div_ceil(2).max(others.len().min(2));
    let featured_width = featured.len() as f32;
    let share = featured_width / (featured_width + COMPACT_WIDTH * compact_columns as f32);
    let featured_area = area.cut_left((area.w as f32 * share) as i32);
    let mut layouts: Vec<_> = featured
        .iter()
        .zip(grid(featured_area, view, &featured, Layout::new))
        .chain(
            others
                .iter()
                .zip(grid(area, view, &others, Layout::compact)),
        )
        .collect();
    layouts.sort_by_key(|&(seat, _)| seat);
    layouts.into_iter().map(|(_, layout)| layout).collect()
}

/// Lays these seats out in as many rows as give the largest cells. A short last row is centred.
fn grid(area: Rect, view: &MatchView, seats: &[usize], lay_out: LayOut) -> Vec<Layout> {
    let in_rows = |rows: usize| -> Vec<Layout> {
        let columns = seats.len().div_ceil(rows);
        let mut layouts = Vec::new();
        for (row, row_seats) in seats.chunks(columns).enumerate() {
            let width = area.w * row_seats.len() as i32 / columns as i32;
            let line = area.slot(row, 1, rows);
            let line = line.centered(width, line.h);
            for (column, &seat) in row_seats.iter().enumerate() {
                let slot = line.slot(column, row_seats.len(), 1);
                layouts.push(lay_out(slot, &view.seats[seat].view));
            }
        }
        layouts
    };
    // Of two that are equal the last is taken, and that should be the one with fewer rows.
    let candidates = (1..=seats.len()).rev().map(in_rows);
    let best = candidates.max_by_key(|layouts| layouts[0].cell_size);
    best.unwrap_or_default()
}

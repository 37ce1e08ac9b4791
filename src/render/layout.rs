//! Works out where each part of a game goes, for any board in any window.

use super::rect::Rect;
use crate::game::View;

/// The width of a column beside the board, in [`Unit`]s.
const SIDE_WIDTH: f32 = 5.0;
/// The gap between the board and such a column, in [`Unit`]s.
const SIDE_GAP: f32 = 0.9;
/// The height of the heading of the hold or next panel, in [`Unit`]s.
pub(super) const HEADING_HEIGHT: f32 = 1.15;

/// The length, in pixels, by which text and panels are measured. It scales with the window,
/// whatever the size of a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Unit(f32);

impl Unit {
    /// The largest unit at which `bounds` has room for this many units across and down.
    pub fn fitting(bounds: Rect, across: f32, down: f32) -> Self {
        Self((bounds.w as f32 / across).min(bounds.h as f32 / down))
    }

    pub fn scaled(self, factor: f32) -> Self {
        Self(self.0 * factor)
    }

    /// Converts a length in units to pixels, of which there is at least one.
    pub fn pixels(self, units: f32) -> i32 {
        ((self.0 * units).round() as i32).max(1)
    }
}

/// The place and size of each part of a game's picture, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Layout {
    pub unit: Unit,
    /// The side of a cell of the board.
    pub cell_size: i32,
    /// The visible rows of the board.
    pub well: Rect,
    /// The thickness of the walls and floor.
    pub wall_thickness: i32,
    /// The hold panel, if the rules have hold.
    pub hold: Option<Rect>,
    /// The panel of previews, if the rules show any.
    pub next: Option<Rect>,
    pub(super) previews: Previews,
    /// In the left column, under the hold panel.
    pub callouts: Rect,
    /// The rest of the left column, for the counters and the scripts' stats.
    pub counters: Rect,
    /// The rest of the right column, for the scripts' meters.
    pub meters: Rect,
    /// The line under the floor, for the ruleset's name.
    pub caption: Rect,
    /// Whether there are no columns beside the board.
    pub is_compact: bool,
}

/// The grid of slots in the next panel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Previews {
    pub columns: usize,
    pub rows: usize,
    /// The side of a cell of a previewed or held piece.
    pub cell_size: i32,
    slot_height: i32,
}

impl Layout {
    pub fn new(bounds: Rect, view: &View) -> Self {
        let side_units = 2.0 * (SIDE_WIDTH + SIDE_GAP + 0.5);
        let unit = Unit::fitting(bounds, side_units + board_units(view), 24.6);

        let mut board_area = bounds.inset(unit.pixels(side_units / 2.0), unit.pixels(0.45));
        board_area.cut_bottom(unit.pixels(1.3));
        let (cell, well) = fit_well(board_area, view, unit);

        // The well with a column on each side, raised if it would reach below the board's area.
        let width = well.w + 2 * unit.pixels(SIDE_WIDTH + SIDE_GAP);
        let with_sides = well.centered(width, well.h.max(unit.pixels(20.0)));
        let overhang = (with_sides.bottom() - board_area.bottom()).max(0);
        let mut with_sides = with_sides.moved(0, -overhang);
        let mut left = with_sides.cut_left(unit.pixels(SIDE_WIDTH));
        let mut right = with_sides.cut_right(unit.pixels(SIDE_WIDTH));

        let previews = Previews::new(view, unit, right);
        let padding = unit.pixels(HEADING_HEIGHT + 0.3);
        let hold_height = padding + previews.slot_height.max(unit.pixels(2.4));
        let next_height = padding + previews.slot_height * previews.rows as i32;
        let hold = view.has_hold.then(|| left.cut_top(hold_height));
        let next = (view.previews > 0).then(|| right.cut_top(next_height));
        left.cut_top(unit.pixels(0.5));
        right.cut_top(unit.pixels(0.5));
        let callouts = left.cut_top(unit.pixels(4.6));

        let line = Rect::new(
            bounds.x,
            well.bottom() + unit.pixels(0.4),
            bounds.w,
            unit.pixels(1.0),
        );
        let mut caption = line.centered(well.w + 2 * unit.pixels(SIDE_GAP - 0.2), line.h);
        // If the columns end above the caption, it can spread under them.
        if with_sides.bottom() <= caption.y {
            caption = caption.inset(-unit.pixels(SIDE_WIDTH), 0);
        }

        Self {
            unit,
            cell_size: cell,
            well,
            wall_thickness: unit.pixels(0.11),
            hold,
            next,
            previews,
            callouts,
            counters: left,
            meters: right,
            caption,
            is_compact: false,
        }
    }

    /// The layout of a board with only its garbage meter beside it, and its caption under it.
    pub fn compact(bounds: Rect, view: &View) -> Self {
        let unit = Unit::fitting(bounds, board_units(view) + 2.4, 25.4);
        let mut board_area = bounds.inset(unit.pixels(1.2), unit.pixels(0.3));
        board_area.cut_bottom(unit.pixels(2.2));
        let (cell_size, well) = fit_well(board_area, view, unit);
        let below = well.bottom() + unit.pixels(0.4);
        let nowhere = Rect::default();
        Self {
            unit,
            cell_size,
            well,
            wall_thickness: unit.pixels(0.11),
            hold: None,
            next: None,
            previews: Previews::new(view, unit, nowhere),
            callouts: nowhere,
            counters: nowhere,
            meters: nowhere,
            caption: Rect::new(well.x, below, well.w, unit.pixels(1.7)),
            is_compact: true,
        }
    }

    /// The strip along the left wall in which waiting garbage is shown.
    pub(super) fn garbage_meter(&self) -> Rect {
        let w = self.unit.pixels(0.42);
        let x = self.well.x - self.wall_thickness - self.unit.pixels(0.12) - w;
        Rect { x, w, ..self.well }
    }

    /// This layout with the board moved and sized to fill `rect`.
    pub fn with_well_in(self, rect: Rect, view: &View) -> Self {
        let (cell, well) = fit_well(rect, view, self.unit);
        Self {
            cell_size: cell,
            well,
            ..self
        }
    }

    /// The well with its last grid lines, and the rows above it in which pieces appear.
    pub(super) fn board_area(&self, view: &View) -> Rect {
        let above = spawn_rows(view) * self.cell_size;
        let well = self.well;
        Rect::new(well.x, well.y - above, well.w + 1, well.h + above + 1)
    }

    /// The pixels of the board's cell at `x`, `y`.
    pub fn cell_rect(&self, x: i32, y: i32) -> Rect {
        let left = self.well.x + x * self.cell_size;
        let top = self.well.bottom() - (y + 1) * self.cell_size;
        Rect::new(left, top, self.cell_size, self.cell_size)
    }
}

impl Previews {
    /// Fits the previews into the top two thirds of a column, which leaves room for meters below.
    fn new(view: &View, unit: Unit, column: Rect) -> Self {
        let columns = if view.previews > 7 { 2 } else { 1 };
        let rows = view.previews.div_ceil(columns).max(1);
        let (widest, tallest) = view.largest_piece;
        let max_slot_height = unit.pixels((0.8 * tallest as f32 + 0.9).min(4.5));
        let slot_height = (column.h * 2 / 3 / rows as i32).min(max_slot_height);
        let piece_width = (column.w - unit.pixels(0.4)) / columns as i32 - unit.pixels(0.4);
        let piece_height = slot_height * 4 / 5;
        let cell_size = unit
            .pixels(0.8)
            .min(piece_width / widest)
            .min(piece_height / tallest)
            .max(1);
        Self {
            columns,
            rows,
            cell_size,
            slot_height,
        }
    }
}

/// The width that the board is given, in [`Unit`]s.
fn board_units(view: &View) -> f32 {
    let rows = view.height + spawn_rows(view);
    (22.0 * view.width as f32 / rows as f32).clamp(6.0, 26.0)
}

/// How many hidden rows are given room above the well, so that a piece can be seen as it appears.
fn spawn_rows(view: &View) -> i32 {
    view.headroom.max(view.hidden.min(2))
}

/// Centres the board in an area. Returns the side of a cell and the rectangle of the visible rows.
fn fit_well(area: Rect, view: &View, unit: Unit) -> (i32, Rect) {
    let rows = view.height + spawn_rows(view);
    let cell = (area.w / view.width)
        .min(area.h / rows)
        .min(unit.pixels(2.0))
        .max(1);
    let mut well = area.centered(view.width * cell, rows * cell);
    well.cut_top(spawn_rows(view) * cell);
    (cell, well)
}

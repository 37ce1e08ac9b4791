//! Draws the backdrop, which is all that stays the same from frame to frame.
//!
//! It is drawn once, and each picture is drawn over it.

use super::layout::{HEADING_HEIGHT, Layout};
use super::painter::Painter;
use super::rect::Rect;
use super::{Face, TextStyle, Theme, Unit, visibility};
use crate::game::View;
use crate::language::tr;
use crate::script::HudElement;

/// One game's part in a backdrop: its panels, and perhaps its empty well.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct BackdropBoard {
    layout: Layout,
    has_well: bool,
}

impl BackdropBoard {
    pub fn new(layout: Layout, view: &View) -> Self {
        // A well that is fading stays out of the backdrop, which would be drawn anew each frame.
        let has_well = visibility::of_element(view, HudElement::Well) == 1.0;
        Self { layout, has_well }
    }
}

impl Painter {
    /// Starts a frame with the theme's background, and the parts of these games that stay the same.
    pub(super) fn draw_backdrop(&mut self, boards: &[BackdropBoard]) {
        self.scene.clear();
        if self.backdrop_boards.as_deref() == Some(boards) {
            return;
        }
        self.draw_glow();
        self.draw_skyline();
        for BackdropBoard { layout, has_well } in boards {
            if *has_well {
                self.draw_empty_well(layout, 1.0);
            }
            if let Some(hold) = layout.hold {
                self.draw_titled_panel(hold, layout.unit, &tr!("board-hold"));
            }
            if let Some(next) = layout.next {
                self.draw_titled_panel(next, layout.unit, &tr!("board-next"));
            }
        }
        self.scene.keep_as_backdrop();
        self.backdrop_boards = Some(boards.to_vec());
    }

    /// Fills the canvas with the background, and a pool of light a little above the middle.
    fn draw_glow(&mut self) {
        let bounds = self.scene.bounds();
        let Theme {
            background, glow, ..
        } = self.theme;
        let shades: Vec<_> = (0..=255)
            .map(|step| background.mix(glow, step as f32 / 255.0).pixel())
            .collect();
        // A bell curve from 0 to 255, whose peak is that fraction of the way along the length.
        let brightness = |position: usize, length: i32, peak: f32| {
            let distance = position as f32 / length as f32 - peak;
            let falloff = 1.0 - 2.2 * distance * distance;
            (255.0 * falloff * falloff) as usize
        };
        let by_column: Vec<_> = (0..bounds.w as usize)
            .map(|x| brightness(x, bounds.w, 0.5))
            .collect();
        for row in self.scene.backdrop().rows(bounds) {
            let row_brightness = brightness(row.dy, bounds.h, 0.4);
            for (pixel, column_brightness) in row.pixels.iter_mut().zip(&by_column) {
                *pixel = shades[(column_brightness * row_brightness) >> 8];
            }
        }
    }

    /// Draws faint stacks of large cells, which rise towards the sides of the window.
    fn draw_skyline(&mut self) {
        const JITTER: [i32; 11] = [0, 1, 0, 2, 1, -1, 1, 0, 2, -1, 1];
        let jitter = |index: i32| JITTER[index.rem_euclid(JITTER.len() as i32) as usize];
        let bounds = self.scene.bounds();
        let unit = Unit::fitting(bounds, 24.0, 24.0);
        let size = unit.pixels(2.0).max(bounds.w / 64).max(8);
        let gap = unit.pixels(0.07);
        let columns_per_side = bounds.w / 2 / size + 1;
        for column in -columns_per_side..columns_per_side {
            let parabola = 7 * column * column / (columns_per_side * columns_per_side);
            let height = parabola + jitter(column) - 1;
            for row in 0..height {
                let x = bounds.w / 2 + column * size;
                let y = bounds.h - (row + 1) * size;
                let square = Rect::new(x, y, size, size).inset(gap, gap);
                let opacity = 0.03 + 0.008 * jitter(3 * column + 5 * row) as f32;
                self.scene
                    .fill_rounded(square, size / 8, self.theme.frame.alpha(opacity));
            }
        }
    }

    /// Draws the well's background, which fades out above it, and its grid lines.
    pub(super) fn draw_empty_well(&mut self, layout: &Layout, opacity: f32) {
        let fill = self.theme.well.alpha(opacity);
        let grid = self.theme.grid.alpha(opacity);
        let Layout {
            well,
            cell_size: cell,
            ..
        } = *layout;
        let above = Rect {
            y: well.y - 2 * cell,
            h: 2 * cell,
            ..well
        };
        self.scene.fill_gradient(above, fill, 0.0, 0.5);
        let background = Rect {
            w: well.w + 1,
            h: well.h + 1,
            ..well
        };
        self.scene.fill(background, fill);
        if self.has_grid && cell >= Self::MIN_CELL_FOR_GRID_LINES {
            for x in (well.x + cell..well.right()).step_by(cell as usize) {
                self.scene.fill(Rect { x, w: 1, ..well }, grid);
            }
            for y in (well.y..well.bottom()).step_by(cell as usize) {
                self.scene.fill(Rect { y, h: 1, ..well }, grid);
            }
        }
    }

    fn draw_titled_panel(&mut self, mut rect: Rect, unit: Unit, heading: &str) {
        self.draw_panel(rect, unit.pixels(0.35));
        let style = TextStyle::new(Face::Bold, unit.pixels(0.48), self.theme.muted)
            .spaced()
            .centered();
        let line = rect
            .cut_top(unit.pixels(HEADING_HEIGHT))
            .moved(0, unit.pixels(0.1));
        self.draw_text(line, heading, style);
    }
}

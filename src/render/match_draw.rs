//! Draws a match: its boards with their names and wins, how each has ended, and flying attacks.

use super::arena::lay_out_match;
use super::backdrop::BackdropBoard;
use super::effects_draw::ease_out;
use super::match_effects::{Flight, MatchEffects};
use super::{Canvas, Effects, Face, Layout, Painter, Rect, TextStyle, loss_text};
use crate::engine::Status;
use crate::language::tr;
use crate::versus::{MatchView, SeatView};

/// The most wins that are shown as a dot each, and not as a number.
const MAX_WIN_DOTS: u32 = 5;

impl Painter {
    /// Draws every board of a match, side by side.
    pub fn draw_match(&mut self, view: &MatchView, effects: &MatchEffects) -> &Canvas {
        self.draw_match_in(self.scene.bounds(), view, effects);
        self.finish()
    }

    /// Like [`Self::draw_match`], with the boards in a part of the picture.
    pub(crate) fn draw_match_in(&mut self, area: Rect, view: &MatchView, effects: &MatchEffects) {
        let layouts = lay_out_match(area, view);
        let boards = || layouts.iter().zip(&view.seats);
        let backdrop: Vec<_> = boards()
            .map(|(&layout, board)| BackdropBoard::new(layout, &board.view))
            .collect();
        self.draw_backdrop(&backdrop);
        let no_effects = Effects::default();
        for (seat, (layout, board)) in boards().enumerate() {
            self.draw_nameplate(layout, board, view.wins_needed);
            let effects = effects.boards.get(seat).unwrap_or(&no_effects);
            self.draw_game(layout, &board.view, effects);
            self.draw_ending(layout, board);
        }
        if self.reduced_motion {
            return;
        }
        for &flight in &effects.flights {
            if let (Some(from), Some(to)) = (layouts.get(flight.from), layouts.get(flight.to)) {
                self.draw_flight(from, to, flight);
            }
        }
    }

    /// Draws a seat's name and wins under its board.
    fn draw_nameplate(&mut self, layout: &Layout, board: &SeatView, wins_needed: u32) {
        let mut line = layout.caption;
        line = line.centered(layout.well.w.max(layout.unit.pixels(6.0)), line.h);
        let style = TextStyle::new(Face::Bold, line.h * 7 / 10, self.theme.text);
        if wins_needed > MAX_WIN_DOTS {
            let wins = format!(" {}/{wins_needed}", board.wins);
            let style = TextStyle::new(Face::Bold, line.h * 7 / 10, self.theme.win);
            let width = self.text_width(&wins, style);
            self.draw_text(line.cut_right(width), &wins, style);
        } else {
            let pitch = (line.h * 4 / 5).min(line.w / 2 / MAX_WIN_DOTS as i32);
            for round in (0..wins_needed).rev() {
                let dot = line.cut_right(pitch).centered(pitch * 3 / 4, pitch * 3 / 4);
                let paint = if round < board.wins {
                    self.theme.win.alpha(1.0)
                } else {
                    self.theme.frame.alpha(0.3)
                };
                self.scene.fill_rounded(dot, dot.w, paint);
            }
        }
        self.draw_text(line, &board.name, style);
    }

    /// Says across a board that it has won, or that it is out and why.
    fn draw_ending(&mut self, layout: &Layout, board: &SeatView) {
        let view = &board.view;
        let (word, color) = match view.status {
            Status::Playing => return,
            Status::Won => (tr!("match-winner"), self.theme.win),
            Status::Lost => (tr!("match-out"), self.theme.danger),
            Status::Error => (tr!("match-error"), self.theme.danger),
        };
        let Layout { unit, well, .. } = *layout;
        let forfeit = board.has_forfeited.then(|| tr!("match-forfeited"));
        let reason = forfeit.or_else(|| view.loss.as_ref().map(loss_text));
        let reason = reason.filter(|_| !layout.is_compact);
        let height = if reason.is_some() { 3.6 } else { 2.8 };
        let panel = well.centered(well.w.max(unit.pixels(8.0)), unit.pixels(height));
        self.scene.fill(panel, self.theme.panel.alpha(0.85));
        let mut area = panel.inset(unit.pixels(0.2), unit.pixels(0.3));
        let style = TextStyle::new(Face::Display, unit.pixels(1.7), color).centered();
        self.draw_text(area.cut_top(unit.pixels(2.2)), &word, style);
        if let Some(reason) = reason {
            let style = TextStyle::new(Face::Regular, unit.pixels(0.52), self.theme.text);
            self.draw_text(area, &reason, style.centered());
        }
    }

    /// Draws an attack as a ball with a tail, which arcs from the sender's well to the target's
    /// meter. More rows make a larger ball.
    fn draw_flight(&mut self, from: &Layout, to: &Layout, flight: Flight) {
        const TAIL_BALLS: i32 = 5;
        let start = from.well.centered(0, 0);
        let meter = to.garbage_meter();
        let end = Rect::new(meter.x + meter.w / 2, meter.bottom() - to.cell_size, 0, 0);
        let lift = self.scene.bounds().h as f32 / 5.0;
        let ball_at = |progress: f32, size: i32| {
            let along = ease_out(progress);
            let dx = (end.x - start.x) as f32 * along;
            let dy = (end.y - start.y) as f32 * along - 4.0 * lift * along * (1.0 - along);
            start.moved(dx as i32, dy as i32).centered(size, size)
        };
        let unit = if from.is_compact { to.unit } else { from.unit };
        let size = unit.pixels(0.9 + 0.1 * flight.rows.min(10) as f32);
        for index in 1..=TAIL_BALLS {
            let strength = 1.0 - index as f32 / (TAIL_BALLS + 1) as f32;
            let progress = flight.progress() - 0.025 * index as f32;
            let ball = ball_at(progress, (size as f32 * strength) as i32);
            let paint = self.theme.danger.alpha(0.6 * strength);
            self.scene.fill_rounded(ball, ball.w, paint);
        }
        let ball = ball_at(flight.progress(), size);
        self.scene.fill_rounded(ball, size, self.theme.win);
        let style = TextStyle::new(Face::Bold, size * 3 / 5, self.theme.panel).centered();
        self.draw_text(ball, &flight.rows.to_string(), style);
    }
}

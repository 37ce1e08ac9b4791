//! Draws the countdown before play.

use std::time::Duration;

use crate::app::play::clock::COUNTDOWN_BEAT;
use crate::app::screen::Context;
use crate::app::store::Action;
use crate::app::ui;
use crate::language::tr;
use crate::render::{Face, Layout, Painter, Rect, TextStyle, Unit};

/// Draws the number of beats left before `until`, in a disc in the middle of `area`.
pub(crate) fn draw(
    painter: &mut Painter,
    area: Rect,
    unit: Unit,
    until: Duration,
    context: &Context,
) {
    let theme = painter.theme().clone();
    let time_left = until.saturating_sub(context.now);
    let beats_left = time_left.div_duration_f32(COUNTDOWN_BEAT).max(0.01);

    let disc = area.centered(unit.pixels(4.4), unit.pixels(4.4));
    painter
        .scene
        .fill_rounded(disc, disc.w, theme.panel.alpha(0.9));

    // A ring grows from the disc and fades during each beat, unless motion is reduced.
    let (ring, opacity) = if painter.reduced_motion {
        (disc, 1.0)
    } else {
        let fraction_left = beats_left + 1.0 - beats_left.ceil();
        let growth = unit.pixels(0.5 - 0.5 * fraction_left);
        (disc.inset(-growth, -growth), 0.3 + fraction_left)
    };
    let paint = theme.accent.alpha(opacity);
    let radius = ring.w / 2;
    painter
        .scene
        .stroke_rounded(ring, radius, unit.pixels(0.12), paint);

    let style = TextStyle::new(Face::Bold, unit.pixels(2.8), theme.text).centered();
    painter.draw_text(disc, &beats_left.ceil().to_string(), style);
}

/// Says what the game asks for, under the disc: its goal if it has one, and its description.
pub(super) fn draw_goal(painter: &mut Painter, layout: &Layout, goal: Option<&str>, about: &str) {
    const MAX_ABOUT_LINES: usize = 3;
    let Layout { unit, well, .. } = *layout;
    let theme = painter.theme().clone();
    let width = (well.w - unit.pixels(0.6)).clamp(unit.pixels(9.0), unit.pixels(14.0));
    let padding = unit.pixels(0.4);
    let about_style = TextStyle::new(Face::Regular, unit.pixels(0.56), theme.text).centered();
    let line_count = painter.wrap(about, width - 2 * padding, about_style).len();
    let about_height = about_style.line_height() * line_count.min(MAX_ABOUT_LINES) as i32;
    let goal_height = goal.map_or(0, |_| unit.pixels(1.4));
    if goal_height + about_height == 0 {
        return;
    }
    let middle = well.centered(width, 0);
    let height = goal_height + about_height + 2 * padding;
    let panel = Rect::new(middle.x, middle.y + unit.pixels(3.0), width, height);
    painter
        .scene
        .fill_rounded(panel, padding, theme.panel.alpha(0.9));
    let mut area = panel.inset(padding, padding);
    if let Some(goal) = goal {
        let style = TextStyle::new(Face::Display, unit.pixels(0.95), theme.accent).centered();
        painter.draw_text(area.cut_top(goal_height), goal, style);
    }
    painter.draw_paragraph(area, about, about_style);
}

/// Says in a corner of the window how to pause.
pub(crate) fn draw_pause_hint(painter: &mut Painter, context: &Context) {
    let unit = ui::unit(painter);
    let corner = Rect::new(
        unit.pixels(0.4),
        unit.pixels(0.4),
        unit.pixels(10.0),
        unit.pixels(1.0),
    );
    let pause_key = context.settings.keys.labels(Action::Pause, 1);
    ui::hints(painter, corner, &[(&pause_key, &tr!("play-hint-pause"))]);
}

//! Draws what the workbench shows in place of the pause or the results.

use crate::app::screen::Context;
use crate::app::store::Action;
use crate::app::ui;
use crate::language::tr;
use crate::render::{Face, Painter, TextStyle};
use crate::source::Error;

/// Draws a dialog with the error that keeps the saved rules from loading.
pub(super) fn draw_broken_rules(painter: &mut Painter, error: &Error) {
    let unit = ui::unit(painter);
    let mut area = ui::dialog(painter, 26.0, 12.0);
    let style = TextStyle::new(Face::Display, unit.pixels(1.0), painter.theme().text);
    painter.draw_text(
        area.cut_top(unit.pixels(1.9)),
        &tr!("play-broken-rules"),
        style,
    );
    let hints: [(&str, &str); 2] = [
        (&tr!("play-hint-save"), &tr!("play-hint-mended")),
        ("M", &tr!("play-hint-menu")),
    ];
    ui::hints(painter, area.cut_bottom(unit.pixels(1.0)), &hints);
    ui::error(painter, area, error);
}

/// Draws the keys for stepping frame by frame, along the top of the window.
pub(super) fn draw_stepping_hints(painter: &mut Painter, context: &Context) {
    let unit = ui::unit(painter);
    let line = painter.scene.bounds().cut_top(unit.pixels(1.4));
    let pause_key = context.settings.keys.labels(Action::Pause, 1);
    let hints: [(&str, &str); 2] = [
        ("F4", &tr!("play-hint-next-frame")),
        (&pause_key, &tr!("play-hint-resume")),
    ];
    ui::hints(painter, line, &hints);
}

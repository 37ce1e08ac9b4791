//! The Back button, which leaves a screen.

use super::{ListWidget, unit};
use crate::app::signal::{Nav, Signal};
use crate::language::tr;
use crate::render::{Face, Painter, Rect, TextStyle};

/// A Back button, which does for the mouse what Escape does for the keyboard.
#[derive(Debug, Default)]
pub(crate) struct BackButton {
    /// Where it was last drawn.
    bounds: Rect,
}

impl BackButton {
    /// Whether a signal means going back: it is the key for that, or a click on this button.
    pub fn is_activated_by(&self, signal: Signal) -> bool {
        signal.nav() == Some(Nav::Back)
            || matches!(signal, Signal::Click(x, y) if self.bounds.contains((x, y)))
    }

    /// Draws the button at the right of `header`, and cuts the space that it takes from there.
    pub fn draw(&mut self, painter: &mut Painter, header: &mut Rect) {
        let unit = unit(painter);
        let theme = painter.theme();
        let background = theme.frame.alpha(0.1);
        let style = TextStyle::new(Face::Bold, unit.pixels(0.58), theme.text);
        let width = unit.pixels(3.2);
        self.bounds = header
            .cut_right(width)
            .centered(width, ListWidget::row_height(unit));
        header.cut_right(unit.pixels(0.4));
        let button = self.bounds.inset(0, unit.pixels(0.06));
        painter
            .scene
            .fill_rounded(button, unit.pixels(0.24), background);
        painter.draw_text(self.bounds, &tr!("common-back"), style.centered());
    }
}

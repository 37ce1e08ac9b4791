//! Draws the viewer's header and control bar over the game.

use super::Viewer;
use crate::app::replays::keys;
use crate::app::ui;
use crate::engine::Status;
use crate::language::tr;
use crate::render::{Face, Painter, Rect, TextStyle};

/// The height of the control bar, in units.
pub(super) const CONTROLS_HEIGHT: f32 = 1.5;

impl Viewer {
    /// Draws the name of the rules, the buttons that are down and the back button, along the top of
    /// the window.
    pub(super) fn draw_header(&mut self, painter: &mut Painter) {
        let unit = ui::unit(painter);
        let theme = painter.theme().clone();
        let strip = painter.scene.bounds().cut_top(unit.pixels(1.8));
        let mut header = strip.inset(unit.pixels(0.5), 0);
        if let Some((playback, _)) = self.show.only_game() {
            keys::draw(
                painter,
                header.centered(header.w * 2 / 5, header.h),
                1,
                playback.game(),
            );
        }
        self.exit.draw(painter, &mut header);

        let mut title = header.cut_left(header.w / 3);
        title.cut_top(unit.pixels(0.2));
        let label_style = TextStyle::new(Face::Bold, unit.pixels(0.42), theme.muted).spaced();
        painter.draw_text(
            title.cut_top(unit.pixels(0.7)),
            &tr!("viewer-title").to_uppercase(),
            label_style,
        );
        let name_style = TextStyle::new(Face::Bold, unit.pixels(0.58), theme.text);
        painter.draw_text(title.cut_top(unit.pixels(0.8)), &self.name, name_style);
    }

    /// Draws the timeline and the status line, along the bottom of the window.
    pub(super) fn draw_control_bar(&mut self, painter: &mut Painter) {
        let unit = ui::unit(painter);
        let background = painter.theme().panel;
        let mut bar = painter
            .scene
            .bounds()
            .cut_bottom(unit.pixels(CONTROLS_HEIGHT));
        painter.scene.fill(bar, background);

        let track = bar.cut_top(unit.pixels(0.22));
        self.timeline = track.inset(0, -unit.pixels(0.5));
        self.draw_timeline(painter, track);
        self.draw_status_line(painter, bar.inset(unit.pixels(0.5), 0));
    }

    /// Draws the track with the part that has been played and a knob at its end. If the game stops
    /// matching the recording, the track is in the colour of danger from there on.
    fn draw_timeline(&self, painter: &mut Painter, track: Rect) {
        let unit = ui::unit(painter);
        let theme = painter.theme().clone();
        let x_of = |frame: u64| (track.w as u64 * frame / self.transport.length.max(1)) as i32;
        painter.scene.fill(track, theme.frame.alpha(0.25));
        if let Some(frame) = self.show.difference() {
            let x = x_of(frame);
            painter.scene.fill(Rect { x, ..track }, theme.danger);
        }

        let x = x_of(self.show.frame());
        let played = Rect { w: x, ..track };
        painter.scene.fill(played, theme.accent);
        let playhead = Rect { x, w: 0, ..track };
        let knob = playhead.centered(unit.pixels(0.5), unit.pixels(0.5));
        painter.scene.fill_rounded(knob, knob.w, theme.text);
    }

    /// Draws the state and speed at the left, the clock at the right, and the keys between them.
    fn draw_status_line(&self, painter: &mut Painter, mut line: Rect) {
        let unit = ui::unit(painter);
        let theme = painter.theme().clone();
        let side_width = (line.w - unit.pixels(22.0)) / 2;

        let state = self.state_label().to_uppercase();
        let status = format!("{state}  {}×", self.transport.speed());
        let color = if self.show.status() == Status::Won {
            theme.win
        } else {
            theme.accent
        };
        let status_style = TextStyle::new(Face::Bold, unit.pixels(0.5), color);
        painter.draw_text(line.cut_left(side_width), &status, status_style);

        let elapsed = self.format_time(self.show.frame());
        let total = self.format_time(self.transport.length);
        let clock = format!("{elapsed} / {total}");
        let clock_style = TextStyle::new(Face::Bold, unit.pixels(0.5), theme.text).right_aligned();
        painter.draw_running_figure(line.cut_right(side_width), &clock, clock_style);

        ui::hints(painter, line, &ui::borrowed(&self.hints()));
    }

    fn hints(&self) -> Vec<(String, String)> {
        let space = if self.transport.is_playing() {
            tr!("viewer-hint-pause")
        } else if self.transport.is_at_end() {
            tr!("viewer-hint-again")
        } else {
            tr!("viewer-hint-play")
        };
        let mut hints = vec![
            (tr!("key-space"), space),
            ("← →".to_owned(), tr!("viewer-hint-seek")),
            ("↑ ↓".to_owned(), tr!("viewer-hint-speed")),
            (", .".to_owned(), tr!("viewer-hint-step")),
        ];
        if self.show.only_game().is_some() {
            hints.push(("T".to_owned(), tr!("viewer-hint-take-over")));
        }
        if self.show.can_enlarge_a_board() {
            hints.push(("Tab".to_owned(), tr!("viewer-hint-board")));
        }
        hints.push(("Esc".to_owned(), tr!("hint-back")));
        hints
    }
}

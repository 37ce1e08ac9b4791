//! The stack of screens, with no window: signals and time go in, and pictures come out.

use std::time::Duration;

use super::menu::Menu;
use super::screen::{Context, Screen, Transition};
use super::signal::{Signal, Switch};
use super::system_font::FontSearch;
use super::ui;
use crate::render::{Canvas, Painter};

/// How much of a screen's title goes in the title bar.
const MAX_TITLE_BYTES: usize = 200;
/// The least time between pictures in which only running figures, such as the clock, have changed.
/// Sending a picture costs far more than all else that the program does.
const FIGURE_INTERVAL: Duration = Duration::from_millis(60);

/// Holds the open screens, and runs the top one.
pub(crate) struct Shell {
    pub context: Context,
    screens: Vec<Box<dyn Screen>>,
    /// The keys and gamepad buttons that are down.
    held: Vec<Switch>,
    painter: Painter,
    /// Whether the painter has been drawn on since it last painted.
    has_unpainted_marks: bool,
    /// When the picture last changed.
    last_changed: Duration,
    /// Unless there is one, the picture is the same on every machine.
    font_search: Option<FontSearch>,
}

impl Shell {
    /// Starts at the `first` screen, or else at the menu.
    pub fn new(context: Context, first: Option<Box<dyn Screen>>) -> Self {
        let mut screens: Vec<Box<dyn Screen>> = vec![Box::new(Menu::default())];
        screens.extend(first);
        Self {
            context,
            screens,
            held: Vec::new(),
            painter: Painter::new(1, 1),
            has_unpainted_marks: false,
            last_changed: Duration::ZERO,
            font_search: None,
        }
    }

    /// Draws what the bundled fonts have no outline for with one of the system's fonts.
    pub fn use_system_font(&mut self) {
        self.font_search = Some(FontSearch::default());
    }

    /// Whether any screen is still open.
    pub fn is_open(&self) -> bool {
        !self.screens.is_empty()
    }

    /// Whether the top screen needs the keys to be read with no delay.
    pub fn is_urgent(&self) -> bool {
        self.screens.last().is_some_and(|screen| screen.is_urgent())
    }

    /// The time before which the top screen has nothing to do, unless there is input.
    pub fn next_work(&self) -> Duration {
        let screen = self.screens.last().filter(|_| !self.context.redraw);
        screen
            .and_then(|screen| screen.next_work())
            .unwrap_or(self.context.now)
    }

    /// The text for the window's title bar.
    pub fn title(&self) -> String {
        let title = self
            .screens
            .last()
            .map(|screen| screen.title())
            .unwrap_or_default();
        let end = title.floor_char_boundary(MAX_TITLE_BYTES);
        format!("tetris - {}", &title[..end])
    }

    /// Sets the clock to `now`, removes the notice if it has expired, and ticks the top screen.
    pub fn tick(&mut self, now: Duration) {
        self.context.now = now;
        if let Some(notice) = &self.context.notice
            && notice.until <= now
        {
            self.context.notice = None;
            self.context.redraw = true;
        }
        if let Some(screen) = self.screens.last_mut() {
            screen.tick(&mut self.context);
            let transition = screen.take_transition(&mut self.context);
            self.follow(transition);
        }
    }

    /// Takes the new state of a key or button, and signals the change. A press of one that is
    /// already down is a repeat.
    pub fn set_switch(&mut self, switch: Switch, is_down: bool) {
        let was_down = self.held.contains(&switch);
        self.held.retain(|&other| other != switch);
        if is_down {
            self.held.push(switch);
        }
        match (was_down, is_down) {
            (false, true) => self.signal(Signal::Down(switch)),
            (true, true) => self.signal(Signal::Repeat(switch)),
            (true, false) => self.signal(Signal::Up(switch)),
            (false, false) => {}
        }
    }

    /// Handles a gain or loss of the keyboard focus. Either way every key counts as released,
    /// since no release is reported while another window has the keyboard.
    pub fn set_focus(&mut self, has_focus: bool) {
        for switch in self.held.clone() {
            self.set_switch(switch, false);
        }
        if !has_focus {
            self.signal(Signal::Blur);
        }
    }

    /// Sends a signal to the top screen, and follows the transition that it returns.
    pub fn signal(&mut self, signal: Signal) {
        let Some(screen) = self.screens.last_mut() else {
            return;
        };
        // In play, redrawing for each of these would only delay the reading of the keys.
        let is_minor = matches!(
            signal,
            Signal::Repeat(_) | Signal::Up(_) | Signal::Typed(_) | Signal::Point(..)
        );
        let skips_redraw = is_minor && screen.is_urgent();
        if !skips_redraw {
            self.context.redraw = true;
        }
        let transition = screen.signal(signal, &mut self.context);
        self.follow(transition);
    }

    /// Changes the screen as the top one has asked, and ticks whichever is then on top.
    pub(super) fn follow(&mut self, transition: Transition) {
        match transition {
            Transition::Stay => return,
            Transition::Open(next) => {
                self.release_held_on_top_screen();
                self.screens.push(next);
            }
            Transition::Back => self.close_top_screen(),
            Transition::Menu => {
                while self.screens.len() > 1 {
                    self.close_top_screen();
                }
            }
            Transition::Quit => self.quit(),
        }
        self.context.redraw = true;
        self.tick(self.context.now);
    }

    /// Tells the top screen that the held keys are up, as it will not be on top when they are.
    fn release_held_on_top_screen(&mut self) {
        if let Some(screen) = self.screens.last_mut() {
            for &switch in &self.held {
                screen.signal(Signal::Up(switch), &mut self.context);
            }
        }
    }

    fn close_top_screen(&mut self) {
        if let Some(mut screen) = self.screens.pop() {
            screen.close(&mut self.context);
        }
    }

    /// Closes every screen, from the top down.
    pub fn quit(&mut self) {
        while self.is_open() {
            self.close_top_screen();
        }
    }

    /// Redraws the canvas at this size if it is out of date, and returns whether it has changed.
    pub fn draw(&mut self, (width, height): (usize, usize)) -> bool {
        let was_resized = self.painter.resize(width, height);
        if self.painter.has_drawn_bitmap_glyph()
            && let Some(font) = self.font_search.as_mut().and_then(FontSearch::poll)
        {
            self.painter.set_fallback_font(font);
            self.context.redraw = true;
        }
        let is_stale = self.context.redraw || was_resized;
        self.context.redraw = false;
        if is_stale && let Some(screen) = self.screens.last_mut() {
            self.painter.set_theme(&self.context.theme);
            self.painter.set_grid(self.context.settings.grid);
            screen.draw(&mut self.painter, &self.context);
            if let Some(notice) = &self.context.notice {
                ui::notice(&mut self.painter, &notice.text);
            }
        }
        self.has_unpainted_marks |= is_stale;
        self.paint_if_due()
    }

    /// Paints what has been drawn, unless it can wait. Returns whether the picture has changed.
    fn paint_if_due(&mut self) -> bool {
        let is_due = self.painter.scene.has_new_action()
            || self.context.now >= self.last_changed + FIGURE_INTERVAL;
        if !self.has_unpainted_marks || !is_due {
            return false;
        }
        self.has_unpainted_marks = false;
        let has_changed = self.painter.paint_changes();
        if has_changed {
            self.last_changed = self.context.now;
        }
        has_changed
    }

    /// Draws the top screen, and returns every line of text on it.
    #[cfg(test)]
    pub fn text_on_screen(&mut self) -> Vec<String> {
        self.painter.drawn_text.clear();
        self.context.redraw = true;
        self.draw((1200, 700));
        std::mem::take(&mut self.painter.drawn_text)
    }

    /// The picture as it was last drawn.
    pub fn canvas(&self) -> &Canvas {
        self.painter.picture()
    }
}

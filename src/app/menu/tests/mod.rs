//! Tests of the menu, which run without a window.

mod lists;
mod memory;
mod options;
mod shipped;

use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::demo::Demo;
use super::{Column, Menu};
use crate::app::screen::{Context, Screen, Transition};
use crate::app::signal::{Signal, Switch};
use crate::app::test_window::context_with;
use crate::app::ui::{Row, RowKind};
use crate::app::window::Key;
use crate::game::Game;
use crate::render::Painter;

/// A menu on a temporary user folder.
struct Fixture {
    menu: Menu,
    context: Context,
    home: TempDir,
}

impl Fixture {
    /// Opens the menu with these files, by name and text, in the `rulesets` folder.
    fn with_files(files: &[(&str, &str)]) -> Self {
        let (context, home) = context_with(&[]);
        for folder in ["rulesets/modes", "rulesets/parts"] {
            std::fs::create_dir_all(home.path().join(folder)).unwrap();
        }
        for (name, text) in files {
            std::fs::write(home.path().join("rulesets").join(name), text).unwrap();
        }
        let mut fixture = Self {
            menu: Menu::default(),
            context,
            home,
        };
        fixture.tick();
        fixture
    }

    /// Closes the menu, and opens it as the next run would.
    fn reopen(&mut self) {
        self.menu.close(&mut self.context);
        self.menu = Menu::default();
        self.tick();
    }

    fn tick(&mut self) {
        self.menu.tick(&mut self.context);
    }

    fn press(&mut self, key: Key) -> Transition {
        self.menu
            .signal(Signal::Down(Switch::Key(key)), &mut self.context)
    }

    fn rows(&self, column: Column) -> Vec<Row> {
        self.menu.rows(column, &self.context)
    }

    /// Selects the row with this label, and returns its kind.
    fn select(&mut self, column: Column, label: &str) -> RowKind {
        let is_wanted = |row: &Row| row.label == label && row.kind != RowKind::Heading;
        let index = self.rows(column).iter().position(is_wanted).expect(label);
        self.menu.focus = column;
        self.menu.lists[column as usize].selected = index;
        if column != Column::Options {
            self.menu.load_selection(&self.context);
        }
        self.rows(column)[index].kind
    }

    fn type_text(&mut self, text: &str) {
        for character in text.chars() {
            self.menu
                .signal(Signal::Typed(character), &mut self.context);
        }
    }

    /// Types a new value into the option with this label.
    fn set(&mut self, label: &str, text: &str) {
        self.select(Column::Options, label);
        self.press(Key::Delete);
        self.type_text(text);
    }

    /// What the option with this label shows.
    fn value(&self, label: &str) -> String {
        let mut rows = self.rows(Column::Options).into_iter();
        rows.find(|row| row.label == label).expect(label).value
    }

    /// Starts the selected game, or gives the sentence that says why not.
    fn start_game(&self) -> Result<Game, String> {
        let chosen = self.menu.chosen.as_ref().unwrap();
        let game = chosen.start(&self.menu.catalog, &self.context);
        game.map_err(|problem| problem.sentence())
    }

    fn text_on_screen(&mut self) -> Vec<String> {
        let mut painter = Painter::new(1200, 700);
        self.menu.draw(&mut painter, &self.context);
        painter.drawn_text
    }

    /// Whether these words are on the screen, on one line or wrapped.
    fn shows(&mut self, words: &str) -> bool {
        self.text_on_screen().join(" ").contains(words)
    }

    fn demo(&self) -> &Demo {
        self.menu.chosen.as_ref().unwrap().demo.as_ref().unwrap()
    }

    /// Ticks, with no time passing, until the background threads have brought something about.
    fn tick_until(&mut self, condition: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !condition(self) {
            assert!(start.elapsed().as_secs() < 60, "it never happened");
            self.menu.tick(&mut self.context);
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    /// Lets 100 ms pass, and ticks until the demo has been told so or has been given up.
    fn advance_demo(&mut self) {
        self.context.now += Duration::from_millis(100);
        self.tick_until(|fixture| {
            let last_submitted = fixture.demo().last_submitted();
            last_submitted.is_none_or(|time| time == fixture.context.now)
        });
    }
}

//! The means to test the practice board with no window: keys, clicks and time are handed in.

mod fumens;
mod painting;
mod pieces;
mod playing;
mod properties;
mod saving;
mod screen;

use std::time::Duration;

use super::panel::Target;
use super::tools::Tool;
use super::{Launch, Practice};
use crate::app::screen::{Context, Screen, Transition};
use crate::app::signal::{Signal, Switch};
use crate::app::test_window::context_with;
use crate::app::window::Key;
use crate::engine::{Pos, World, write_pieces};
use crate::game::Game;
use crate::render::Painter;
use crate::ruleset::Recipe;
use crate::scenario::{Capture, Scenario};
use crate::source::Library;

/// A practice board with a temporary home folder, and the means to work it.
struct User {
    practice: Practice,
    context: Context,
    painter: Painter,
    home: tempfile::TempDir,
}

fn built_in(ruleset: &str) -> Recipe {
    Recipe {
        library: Library::default(),
        ..Recipe::built_in(ruleset)
    }
}

impl User {
    fn guideline() -> Self {
        Self::on(built_in("guideline"))
    }

    fn on(recipe: Recipe) -> Self {
        let launch = Launch {
            recipe,
            level: None,
            seed: Some(1),
        };
        Self::open(&|context| Practice::from_launch(launch.clone(), context).unwrap())
    }

    fn from_scenario(text: &str) -> Self {
        let scenario = Scenario::from_toml("s", text).unwrap();
        Self::open(&|context| Practice::from_scenario(&scenario, None, context).unwrap())
    }

    fn open(make_practice: &dyn Fn(&Context) -> Practice) -> Self {
        let (context, home) = context_with(&[]);
        let mut user = Self {
            practice: make_practice(&context),
            context,
            painter: Painter::new(640, 480),
            home,
        };
        user.text_on_screen();
        user
    }

    fn text_on_screen(&mut self) -> Vec<String> {
        self.practice.draw(&mut self.painter, &self.context);
        std::mem::take(&mut self.painter.drawn_text)
    }

    #[track_caller]
    fn assert_shows(&mut self, text: &str) {
        let lines = self.text_on_screen();
        let is_shown = lines.iter().any(|line| line.contains(text));
        assert!(is_shown, "`{text}` is not in {lines:?}");
    }

    fn notice(&self) -> &str {
        self.context
            .notice
            .as_ref()
            .map_or("", |notice| &notice.text)
    }

    /// Lets so many sixtieths of a second pass.
    fn wait(&mut self, frames: u32) {
        for _ in 0..frames {
            self.context.now += Duration::from_secs(1) / 60 + Duration::from_nanos(1);
            self.practice.tick(&mut self.context);
        }
    }

    fn signal(&mut self, signal: Signal) -> Transition {
        self.practice.signal(signal, &mut self.context)
    }

    fn tap(&mut self, keys: &[Key]) {
        for &key in keys {
            self.hold(key, 0);
        }
    }

    fn hold(&mut self, key: Key, frames: u32) {
        let transition = self.signal(Signal::Down(Switch::Key(key)));
        assert!(matches!(transition, Transition::Stay), "{key:?} left");
        self.wait(frames);
        self.signal(Signal::Up(Switch::Key(key)));
    }

    /// Taps these keys, and then waits out the delays that follow.
    fn play(&mut self, keys: &[Key]) {
        self.tap(keys);
        self.wait(1);
        while !self.world().in_control() && !self.practice.editor.is_over() {
            self.wait(1);
        }
    }

    /// Opens a dialog by its key, types over its text and presses Enter.
    fn enter(&mut self, key: Key, text: &str) {
        self.tap(&[key, Key::Backspace]);
        for character in text.chars() {
            self.signal(Signal::Typed(character));
        }
        self.tap(&[Key::Enter]);
    }

    /// The pixel in the middle of a place.
    fn pixel(&self, (x, y): Pos) -> (i32, i32) {
        let middle = self.practice.layout.unwrap().cell_rect(x, y).centered(0, 0);
        (middle.x, middle.y)
    }

    /// Presses a mouse button at the first place, moves through the rest, and lets go.
    fn drag(&mut self, button: fn(i32, i32) -> Signal, places: &[Pos]) {
        for (index, &place) in places.iter().enumerate() {
            let (x, y) = self.pixel(place);
            self.signal(Signal::Point(x, y));
            if index == 0 {
                self.signal(button(x, y));
            }
        }
        self.signal(Signal::Unclick);
    }

    fn paint(&mut self, places: &[Pos]) {
        self.drag(Signal::Click, places);
    }

    fn click_on(&mut self, target: Target) -> Transition {
        self.text_on_screen();
        let mut targets = self.practice.targets.iter();
        let (rect, _) = targets.find(|(_, other)| *other == target).unwrap();
        let middle = rect.centered(0, 0);
        self.signal(Signal::Click(middle.x, middle.y))
    }

    fn click(&mut self, tool: Tool) -> Transition {
        self.click_on(Target::Tool(tool))
    }

    fn game(&self) -> &Game {
        self.practice.editor.game()
    }

    fn world(&self) -> &World {
        &self.game().world
    }

    fn rows(&self) -> Vec<String> {
        self.world().board.to_rows()
    }

    fn piece_row(&self) -> i32 {
        self.world().piece.as_ref().unwrap().pose.y
    }

    /// The held piece in brackets, the piece in play and the queue.
    fn pieces(&self) -> String {
        let world = self.world();
        let geometry = &world.rules.geometry;
        let in_play = world.piece.iter().map(|piece| &piece.spec);
        let queue: Vec<_> = in_play.chain(&world.queue).cloned().collect();
        let hold = write_pieces(world.hold.as_slice(), geometry);
        format!("[{hold}]{}", write_pieces(&queue, geometry))
    }

    /// The text of the scenario that saving would write.
    fn scenario(&mut self) -> String {
        let game = &mut self.practice.editor.session.game;
        let capture = Capture::of(game, &self.practice.launch.recipe, "rules.toml").unwrap();
        assert_eq!(capture.rules, None);
        capture.scenario
    }

    /// All that decides how the game goes on, but for gravity, the buttons and the time.
    fn state(&self) -> String {
        let world = self.world();
        let pose = world.piece.as_ref().map(|piece| piece.pose);
        let counters = [world.score, world.lines, world.pieces, world.holds_used];
        let streams = (
            &world.randomizer,
            &world.script_random,
            &world.garbage_random,
        );
        let scripts = self.game().this_by_script();
        let status = world.status();
        let (rows, pieces) = (self.rows(), self.pieces());
        format!("{status:?} {rows:?} {pieces} {pose:?} {counters:?} {scripts:?} {streams:?}")
    }
}

//! The means to test the play screen, with no window: keys and time are handed in.

mod draw_hooks;
mod figures;
mod keys;
mod pace;
mod reload;

use std::fs;
use std::time::Duration;

use super::clock::COUNTDOWN_BEAT;
use super::{Launch, Play};
use crate::app::deadline::TimeSlice;
use crate::app::screen::{Context, Screen, Transition};
use crate::app::signal::{Signal, Switch};
use crate::app::test_window::context_with;
use crate::app::window::Key;
use crate::engine::{Entry, Input};
use crate::game::{Playback, Replay, View};
use crate::render::Painter;
use crate::ruleset::Recipe;

/// A play screen with a temporary home folder, and the means to work it.
struct Player {
    play: Play,
    context: Context,
    home: tempfile::TempDir,
}

impl Player {
    /// Starts at the beginning of the countdown, with `rules` on top of the guideline.
    fn ready(rules: &str) -> Self {
        Self::open(|home, context| {
            write_rules(home, rules);
            let launch = Launch {
                recipe: Recipe::new(&*home.path().join("test.toml").to_string_lossy()),
                level: None,
                seed: Some(1),
            };
            Play::new(launch, context).unwrap()
        })
    }

    fn open(make_play: impl FnOnce(&tempfile::TempDir, &mut Context) -> Play) -> Self {
        let (mut context, home) = context_with(&[]);
        let play = make_play(&home, &mut context);
        Self {
            play,
            context,
            home,
        }
    }

    /// Starts just after the countdown.
    fn playing(rules: &str) -> Self {
        let mut player = Self::ready(rules);
        player.wait(3 * COUNTDOWN_BEAT);
        player
    }

    fn wait(&mut self, time: Duration) {
        self.context.now += time;
        self.play.tick(&mut self.context);
    }

    fn signal(&mut self, signal: fn(Switch) -> Signal, key: Key) -> Transition {
        self.play
            .signal(signal(Switch::Key(key)), &mut self.context)
    }

    /// Presses and releases each key in turn. None of them may leave the screen.
    fn tap(&mut self, keys: &[Key]) {
        for &key in keys {
            assert!(
                matches!(self.signal(Signal::Down, key), Transition::Stay),
                "{key:?} left the game"
            );
            self.signal(Signal::Up, key);
        }
    }

    /// The inputs that the game has had, each with its frame.
    fn inputs(&self) -> Vec<(u64, Input)> {
        let as_input = |(frame, entry)| match entry {
            Entry::Input(input) => (frame, input),
            other => panic!("{other:?} is not an input"),
        };
        self.play.session.game.log().iter().map(as_input).collect()
    }

    fn view(&mut self) -> View {
        self.play.session.game.view()
    }

    /// From now on, each tick has time for only one frame or input.
    fn slow_down(&mut self) {
        self.context.slice = TimeSlice::ONE_STEP;
    }

    /// Ticks so many times, this many milliseconds apart.
    fn tick_every(&mut self, milliseconds: u64, times: usize) {
        for _ in 0..times {
            self.wait(Duration::from_millis(milliseconds));
        }
    }

    /// Saves other rules, and lets the screen notice.
    fn save(&mut self, rules: &str) {
        write_rules(&self.home, rules);
        self.wait(Duration::from_millis(100));
    }

    fn draw(&mut self) {
        self.play.draw(&mut Painter::new(200, 200), &self.context);
    }

    fn frame(&self) -> u64 {
        self.play.session.game.frame()
    }

    /// Takes the notice off the screen, and returns its text.
    fn take_notice(&mut self) -> Option<String> {
        self.context.notice.take().map(|notice| notice.text)
    }

    fn has_record(&self) -> bool {
        !self.context.store.records().unwrap().contests.is_empty()
    }

    #[track_caller]
    fn assert_title_starts(&self, text: &str) {
        let title = self.play.title();
        assert!(title.starts_with(text), "`{title}` is not `{text}`");
    }

    /// Checks that the game's replay is finished and plays as it was recorded.
    #[track_caller]
    fn assert_replay_verifies(&self) {
        let path = self.play.session.archive.replay_path.as_ref().unwrap();
        let mut playback = Playback::new(Replay::load(path).unwrap()).unwrap();
        assert!(playback.replay().is_whole());
        assert_eq!(playback.replay().frames(), self.frame());
        assert_eq!(playback.first_difference(), None);
    }

    fn piece_column(&mut self) -> i32 {
        self.view().piece.unwrap().tiles[0].x
    }
}

fn write_rules(home: &tempfile::TempDir, rules: &str) {
    let text = format!("extends = 'guideline'\n{rules}");
    fs::write(home.path().join("test.toml"), text).unwrap();
}

const SECOND: Duration = Duration::from_secs(1);

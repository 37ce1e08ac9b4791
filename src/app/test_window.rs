//! The whole window for tests, with a temporary home folder and no display: keys and time are
//! handed in, and its title and text are read out.

use std::fs;
use std::time::Duration;

use tempfile::TempDir;

use super::play::{Launch, Play};
use super::screen::{Context, Screen, Transition};
use super::shell::Shell;
use super::signal::{Signal, Switch};
use crate::app::window::Key;
use crate::app::{Lineup, MatchScreen};
use crate::bot::Player;
use crate::ruleset::Recipe;
use crate::source::Library;

/// A race to three lines, in which every hard drop clears one.
pub(super) const RACE: &str = "extends = 'guideline'\nboard.width = 4\nqueue.pieces = ['I']\n\
                               goal.lines = 3\ntiming.gravity = '0G'\n";
/// How long the countdown takes, in milliseconds.
pub(super) const COUNTDOWN: u64 = 1200;

pub(super) struct TestWindow {
    pub shell: Shell,
    pub home: TempDir,
}

/// A temporary home folder with these files, by name and text, and a context that has read it. It is
/// for a test that looks inside one screen, and so has no [`TestWindow`].
pub(super) fn context_with(files: &[(&str, &str)]) -> (Context, TempDir) {
    let home = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = home.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    (context_in(&home), home)
}

fn context_in(home: &TempDir) -> Context {
    Context::new(Library::with_folder(home.path()))
}

impl TestWindow {
    /// Opens at the menu. `files` are the names and texts of files to put in the home folder first.
    pub fn new(files: &[(&str, &str)]) -> Self {
        let (context, home) = context_with(files);
        let shell = Shell::new(context, None);
        Self { shell, home }
    }

    /// Closes the window, and opens it as the next run would.
    pub fn reopen(mut self) -> Self {
        self.shell.quit();
        self.shell = Shell::new(context_in(&self.home), None);
        self
    }

    /// Opens a screen as another would, with a function such as `SettingsPage::open`.
    pub fn open(&mut self, open: impl FnOnce(&mut Context) -> Transition) {
        let transition = open(&mut self.shell.context);
        self.shell.follow(transition);
    }

    pub fn show(&mut self, screen: impl Screen + 'static) {
        self.open(|_| Transition::Open(Box::new(screen)));
    }

    /// The play screen for a recipe, which is not yet shown.
    pub fn prepare_game(&mut self, recipe: Recipe) -> Play {
        let launch = Launch {
            recipe,
            level: None,
            seed: None,
        };
        Play::new(launch, &mut self.shell.context).unwrap()
    }

    /// Opens a match to one win between two people, which waits for Enter.
    pub fn open_duel(&mut self, recipe: Recipe) {
        self.open_match(recipe, 2);
    }

    /// Like [`Self::open_duel`], for any number of people.
    pub fn open_match(&mut self, recipe: Recipe, people: usize) {
        let launch = Launch {
            recipe,
            level: None,
            seed: Some(1),
        };
        let players = vec![Player::Keys; people];
        let lineup = Lineup {
            players,
            wins_needed: 1,
        };
        let screen = MatchScreen::new(launch, &lineup, &|_, _| Ok(None), &mut self.shell.context);
        self.show(screen.unwrap());
    }

    /// Starts a game, and waits out the countdown.
    pub fn play(&mut self, recipe: Recipe) {
        let play = self.prepare_game(recipe);
        self.show(play);
        self.wait(COUNTDOWN);
    }

    /// Starts a [`RACE`] with more keys.
    pub fn race(&mut self, keys: &str) {
        self.play(Recipe::from_toml("Race", &format!("{RACE}{keys}")));
    }

    /// Lets time pass, in ticks of at most 100 ms.
    pub fn wait(&mut self, milliseconds: u64) {
        for left in (1..=milliseconds).rev().step_by(100) {
            let step = Duration::from_millis(left.min(100));
            self.shell.tick(self.shell.context.now + step);
        }
    }

    pub fn tap(&mut self, keys: &[Key]) {
        for &key in keys {
            self.shell.set_switch(Switch::Key(key), true);
            self.shell.set_switch(Switch::Key(key), false);
        }
    }

    pub fn type_text(&mut self, text: &str) {
        for character in text.chars() {
            self.shell.signal(Signal::Typed(character));
        }
    }

    /// Waits and then hard drops, so many times over.
    pub fn drop_after(&mut self, milliseconds: u64, times: usize) {
        for _ in 0..times {
            self.wait(milliseconds);
            self.tap(&[Key::Space]);
        }
    }

    /// Takes the notice off the screen, and returns its text.
    pub fn take_notice(&mut self) -> Option<String> {
        self.shell.context.notice.take().map(|notice| notice.text)
    }

    /// Checks the window's title. Screens work in time slices, so the top one is first given as
    /// many ticks as it needs.
    #[track_caller]
    pub fn assert_title_has(&mut self, text: &str) {
        for _ in 0..1000 {
            self.shell.tick(self.shell.context.now);
        }
        let title = self.shell.title();
        assert!(title.contains(text), "`{title}` lacks `{text}`");
    }

    /// The lines of text on the screen in the order of their drawing, with ` | ` around each.
    pub fn text(&mut self) -> String {
        format!(" | {} | ", self.shell.text_on_screen().join(" | "))
    }

    #[track_caller]
    pub fn assert_shows(&mut self, wanted: &str) {
        let text = self.text();
        assert!(text.contains(wanted), "`{wanted}` is not in{text}");
    }

    #[track_caller]
    pub fn assert_hides(&mut self, unwanted: &str) {
        let text = self.text();
        assert!(!text.contains(unwanted), "`{unwanted}` is in{text}");
    }

    /// The text of a file in the home folder.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.home.path().join(name)).unwrap()
    }
}

//! The [`Screen`] trait, and the [`Context`] that all screens share.

use std::io::Write;
use std::time::Duration;

use super::deadline::TimeSlice;
use super::signal::Signal;
use super::sound::Speaker;
use super::store::{Settings, Store};
use crate::language::{Language, Offer};
use crate::render::{Painter, Theme};
use crate::source::{Error, Library};

/// One page of the window, such as the menu or a game. Screens lie in a stack with the menu at the
/// bottom, and only the top one runs.
pub(crate) trait Screen {
    /// The text for the title bar.
    fn title(&self) -> String;

    /// Handles input from the player. The screen is drawn again after every signal.
    fn signal(&mut self, signal: Signal, context: &mut Context) -> Transition;

    /// Catches up with `context.now`, as far as `context.slice` allows. A screen that then looks
    /// different sets `context.redraw`.
    fn tick(&mut self, _context: &mut Context) {}

    /// Asked after each tick, for a change of screen that had to wait for that tick's work.
    fn take_transition(&mut self, _context: &mut Context) -> Transition {
        Transition::Stay
    }

    fn draw(&mut self, painter: &mut Painter, context: &Context);

    /// Whether a millisecond's delay in reading the keys would matter.
    fn is_urgent(&self) -> bool {
        false
    }

    /// When it next needs a tick, if it can tell that it has nothing to do until then.
    fn next_work(&self) -> Option<Duration> {
        None
    }

    /// Called just before the screen is removed, also when the whole window closes.
    fn close(&mut self, _context: &mut Context) {}
}

/// The change of screen that a signal leads to.
pub(crate) enum Transition {
    Stay,
    Open(Box<dyn Screen>),
    Back,
    /// Back past every screen but the menu.
    Menu,
    Quit,
}

/// A line of text that shows over any screen for a while.
pub(crate) struct Notice {
    pub text: String,
    pub until: Duration,
}

/// The state that all screens share.
pub(crate) struct Context {
    /// The time since the window opened. No screen reads any other clock.
    pub now: Duration,
    /// How long a tick may work. There is no limit until a window opens.
    pub slice: TimeSlice,
    /// Whether the picture is out of date.
    pub redraw: bool,
    pub library: Library,
    pub store: Store,
    pub settings: Settings,
    pub theme: Theme,
    /// The tags of the languages that the system asks for, the first choice first. There are none
    /// without a real window.
    pub system_languages: Vec<String>,
    pub speaker: Speaker,
    pub notice: Option<Notice>,
    /// Whether a script or an outside bot has failed in play. The exit status reports it.
    pub script_failed: bool,
}

impl Context {
    const NOTICE_DURATION: Duration = Duration::from_secs(6);

    /// Loads the player's settings and theme. If either cannot be read, the error is reported and
    /// the default is used.
    pub fn new(library: Library) -> Self {
        let mut context = Self {
            now: Duration::ZERO,
            slice: TimeSlice::UNLIMITED,
            redraw: true,
            store: Store::new(library.user.clone()),
            library,
            settings: Settings::default(),
            theme: Theme::default(),
            system_languages: Vec::new(),
            speaker: Speaker::default(),
            notice: None,
            script_failed: false,
        };
        let settings = context.store.settings();
        context.settings = context.or_report(settings).unwrap_or_default();
        context.load_theme();
        if context.settings.language.is_some() {
            context.load_language();
        }
        context
    }

    /// That of a real window, with the player's own folder. The system's language is loaded now, since
    /// the first screen is made before the window opens.
    pub fn for_window() -> Self {
        let mut context = Self::new(Library::with_user_folder());
        context.system_languages = sys_locale::get_locales().collect();
        if context.settings.language.is_none() {
            context.load_language();
        }
        context
    }

    /// Loads the theme that the settings name, or else the default one.
    pub fn load_theme(&mut self) {
        self.theme = match &self.settings.theme {
            Some(name) => {
                let theme = Theme::load(name, self.library.user.as_deref());
                self.or_report(theme).unwrap_or_default()
            }
            None => Theme::default(),
        };
    }

    /// Speaks the language that the settings name, or else the system's, or else English.
    pub fn load_language(&mut self) {
        let offers = Offer::all(self.library.user.as_deref());
        let offer = match &self.settings.language {
            Some(tag) => self.or_report(Offer::named(&offers, tag).map_err(Error::from)),
            None => Offer::best(&offers, &self.system_languages),
        };
        let language = offer.and_then(|offer| self.or_report(offer.load()));
        language.unwrap_or_else(Language::english).install();
    }

    /// Shows a notice over the screen for a few seconds.
    pub fn notify(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice {
            text: text.into(),
            until: self.now + Self::NOTICE_DURATION,
        });
        self.redraw = true;
    }

    /// Reports an error that does not stop play: one line on the screen, and the whole error on the
    /// terminal.
    pub fn report(&mut self, error: &Error) {
        writeln!(std::io::stderr(), "{error}").ok();
        let location = error.location().map(|(path, line, _)| {
            let file_name = path.rsplit(['/', '\\']).next().unwrap_or(path);
            format!("{file_name}:{line}: ")
        });
        self.notify(location.unwrap_or_default() + error.message());
    }

    /// Reports the failure of a script or an outside bot, which also sets the exit status.
    pub fn report_script_failure(&mut self, error: &Error) {
        self.report(error);
        self.script_failed = true;
    }

    /// Returns the value of a result, or else reports its error.
    pub fn or_report<T>(&mut self, result: Result<T, Error>) -> Option<T> {
        result.inspect_err(|error| self.report(error)).ok()
    }
}

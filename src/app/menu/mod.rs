//! The first screen: choosing a ruleset, a mode and their options.

mod catalog;
mod demo;
mod draw;
mod opponents;
mod options;
mod rotation;
#[cfg(test)]
mod tests;
mod worker;

use catalog::{Catalog, Selection};
use demo::Demo;
use minifb::Key;
use opponents::MatchOptions;
use options::GameOption;
use rotation::RotationOption;

use super::lobby;
use super::play::{Launch, Play};
use super::practice::Practice;
use super::records::RecordsPage;
use super::replays::ReplayList;
use super::screen::{Context, Screen, Transition};
use super::settings::SettingsPage;
use super::signal::{Nav, Signal, Switch};
use super::ui::{ListEvent, ListWidget};
use super::versus::MatchScreen;
use crate::bot::{Bot, Player};
use crate::game::Game;
use crate::render::Painter;
use crate::source::Error;

/// A button at the top of the menu that leads away from it.
struct Link {
    label: &'static str,
    follow: fn(&Menu, &mut Context) -> Transition,
}

const LINKS: &[Link] = &[
    Link {
        label: "Records",
        follow: |_, context| RecordsPage::open(context),
    },
    Link {
        label: "Replays",
        follow: |_, context| ReplayList::open(context),
    },
    Link {
        label: "Settings",
        follow: |_, context| SettingsPage::open(context),
    },
    Link {
        label: "Network",
        follow: |menu, context| lobby::open(menu.playable_launch(), context),
    },
    Link {
        label: "Quit",
        follow: |_, _| Transition::Quit,
    },
];

/// The Play and Practice buttons stand above the options.
const BUTTON_COUNT: usize = 2;
const PRACTICE_ROW: usize = 1;

/// One of the menu's lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Column {
    #[default]
    Rulesets,
    /// The first row stands for no mode, and the rest are the modes.
    Modes,
    /// The Play and Practice buttons, then any options of a match, the game's own, and last any
    /// Rotation.
    Options,
    Links,
}

impl Column {
    const ALL: [Self; 4] = [Self::Rulesets, Self::Modes, Self::Options, Self::Links];

    /// The column that Tab leads to.
    fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }

    /// The column to the left (-1) or right (1). It stops at the ends, and leaves out the links.
    fn neighbour(self, direction: i32) -> Self {
        let index = (self as i32 + direction).clamp(0, Self::Options as i32);
        Self::ALL[index as usize]
    }
}

/// What a key does to an option.
#[derive(Clone, Copy)]
enum Edit {
    /// Left (-1) or right (1).
    Step(i32),
    Type(char),
    Erase,
}

pub(crate) struct Menu {
    catalog: Catalog,
    /// The column that has the keyboard focus.
    focus: Column,
    /// Indexed by `Column`.
    lists: [ListWidget; 4],
    options: Vec<GameOption>,
    match_options: MatchOptions,
    /// Whether the selected game is played as a match.
    is_match: bool,
    rotation: RotationOption,
    /// Whether the selected game has the Rotation option.
    offers_rotation: bool,
    /// A demo of the selected game, shown beside the lists, or the reason that it cannot be played.
    /// `None` until the menu is first shown.
    preview: Option<Result<Demo, Error>>,
    /// The selection that the options and the preview are of.
    loaded: Option<Selection>,
    /// Whether an option has changed since the preview was started.
    has_option_changed: bool,
}

impl Default for Menu {
    fn default() -> Self {
        let lists = [
            ListWidget::default(),
            ListWidget::default(),
            ListWidget::default(),
            ListWidget::horizontal(),
        ];
        Self {
            catalog: Catalog::default(),
            focus: Column::default(),
            lists,
            options: Vec::new(),
            match_options: MatchOptions::default(),
            is_match: false,
            rotation: RotationOption::default(),
            offers_rotation: false,
            preview: None,
            loaded: None,
            has_option_changed: false,
        }
    }
}

impl Menu {
    fn selected_row(&self, column: Column) -> usize {
        self.lists[column as usize].selected
    }

    fn selection(&self) -> Selection {
        Selection {
            ruleset: self.selected_row(Column::Rulesets),
            mode: self.selected_row(Column::Modes).checked_sub(1),
        }
    }

    fn row_count(&self, column: Column) -> usize {
        match column {
            Column::Rulesets => self.catalog.rulesets.len(),
            Column::Modes => 1 + self.catalog.modes.len(),
            Column::Options => {
                BUTTON_COUNT
                    + self.match_option_count()
                    + self.options.len()
                    + usize::from(self.offers_rotation)
            }
            Column::Links => LINKS.len(),
        }
    }

    fn match_option_count(&self) -> usize {
        if self.is_match { opponents::COUNT } else { 0 }
    }

    /// The index of the option that has the focus, if one has.
    fn focused_option(&self) -> Option<usize> {
        if self.focus != Column::Options {
            return None;
        }
        self.selected_row(Column::Options).checked_sub(BUTTON_COUNT)
    }

    /// What to launch: the selected game, with its options as they are set.
    fn to_launch(&self) -> Result<Launch, Error> {
        let mut recipe = self.catalog.recipe(self.selection())?;
        if let Some(system) = self.rotation.chosen() {
            recipe.parts.push(system.file.clone());
        }
        options::apply(recipe, &self.options)
    }

    /// The selected game, if it starts.
    fn playable_launch(&self) -> Option<Launch> {
        self.preview.as_ref()?.as_ref().ok()?;
        self.to_launch().ok()
    }

    /// Brings the options and the preview up to date. That starts a game, which runs its scripts,
    /// so it is left until they are needed: a burst of keys then starts one game, and not one each.
    fn refresh(&mut self, context: &Context) {
        if self.loaded != Some(self.selection()) {
            self.load_selection(context);
        } else if self.has_option_changed {
            let game = self.start_game(context);
            self.show_preview(game, context);
        }
    }

    /// Loads the options and the preview of a new selection. A change of ruleset keeps the mode
    /// only if the two go together.
    fn load_selection(&mut self, context: &Context) {
        let selection = self.selection();
        let is_new_ruleset = self
            .loaded
            .is_none_or(|loaded| loaded.ruleset != selection.ruleset);
        self.loaded = Some(selection);
        self.options.clear();
        self.rotation.reset();
        self.offers_rotation = false;
        self.is_match = false;
        self.lists[Column::Options as usize].selected = 0;

        let game = self.start_game(context);
        self.catalog.set_playable(selection, game.is_ok());
        if game.is_err() && is_new_ruleset && selection.mode.is_some() {
            self.lists[Column::Modes as usize].selected = 0;
            return self.load_selection(context);
        }
        if let Ok(game) = &game {
            self.options = GameOption::all(game);
            self.is_match = game.rules().has_attack();
            self.offers_rotation = game.rules().has_the_seven_tetrominoes();
        }
        self.show_preview(game, context);
    }

    fn start_game(&self, context: &Context) -> Result<Game, Error> {
        self.to_launch()?.start(context)
    }

    fn show_preview(&mut self, game: Result<Game, Error>, context: &Context) {
        self.preview = Some(game.map(|game| Demo::new(&game, context.now)));
        self.has_option_changed = false;
    }

    /// Whether a signal might act on the options, which must then be those of the selection. Only
    /// running up and down the rulesets or the modes is sure not to.
    fn needs_options(&self, signal: Signal) -> bool {
        let is_browsing = matches!(self.focus, Column::Rulesets | Column::Modes)
            && matches!(signal.nav(), Some(Nav::Up | Nav::Down));
        !is_browsing && !matches!(signal, Signal::Up(_))
    }

    /// Changes the option that has the focus, if one has.
    fn edit_option(&mut self, edit: Edit) {
        let Some(index) = self.focused_option() else {
            return;
        };
        let Some(index) = index.checked_sub(self.match_option_count()) else {
            if let Edit::Step(step) = edit {
                self.match_options.adjust(index, step);
            }
            return;
        };
        match (self.options.get_mut(index), edit) {
            (Some(option), Edit::Step(step)) => option.adjust(step),
            (Some(option), Edit::Type(character)) => option.type_char(character),
            (Some(option), Edit::Erase) => option.backspace(),
            (None, Edit::Step(step)) => self.rotation.adjust(step),
            (None, Edit::Type(character)) => self.rotation.type_char(character),
            (None, Edit::Erase) => self.rotation.reset(),
        }
        self.has_option_changed = true;
    }

    /// Starts the selected game, or shows why it cannot start.
    fn play(&mut self, context: &mut Context) -> Transition {
        match self.start_screen(context) {
            Ok(screen) => Transition::Open(screen),
            Err(error) => {
                self.preview = Some(Err(error));
                Transition::Stay
            }
        }
    }

    fn start_screen(&self, context: &mut Context) -> Result<Box<dyn Screen>, Error> {
        let launch = self.to_launch()?;
        if self.focus == Column::Options && self.selected_row(Column::Options) == PRACTICE_ROW {
            return Practice::open(launch, context);
        }
        if !self.is_match {
            return Ok(Box::new(Play::new(launch, context)?));
        }
        let create_bot = |player, game: &Game| match player {
            Player::BuiltIn(level) => Ok(Some(Bot::at_level(game, level, None))),
            Player::Keys | Player::Outside => Ok(None),
        };
        let lineup = self.match_options.lineup();
        Ok(Box::new(MatchScreen::new(
            launch,
            &lineup,
            &create_bot,
            context,
        )?))
    }

    /// Passes a signal to every list. The first that responds gets the focus, which therefore
    /// follows a click or the wheel.
    fn send_to_lists(&mut self, signal: Signal) -> Option<ListEvent> {
        let mut response = None;
        for column in Column::ALL {
            let row_count = self.row_count(column);
            let list = &mut self.lists[column as usize];
            let pick = if column == self.focus {
                list.signal(signal, row_count)
            } else {
                list.handle_mouse(signal, row_count)
            };
            if response.is_none() {
                response = pick.map(|pick| (column, pick));
            }
        }
        let (column, pick) = response?;
        self.focus = column;
        Some(pick)
    }

    /// Handles a signal that no list responded to: typing into an option, or moving the focus.
    fn handle_unused_signal(&mut self, signal: Signal) {
        const BACKSPACE: Switch = Switch::Key(Key::Backspace);
        match (signal, signal.nav()) {
            (Signal::Typed(character), _) if character != ' ' => {
                self.edit_option(Edit::Type(character));
            }
            (Signal::Down(BACKSPACE) | Signal::Repeat(BACKSPACE), _) => {
                self.edit_option(Edit::Erase);
            }
            (_, Some(Nav::Next)) => self.focus = self.focus.next(),
            (Signal::Down(_), Some(Nav::Up)) => self.focus = Column::Links,
            (_, Some(Nav::Down)) if self.focus == Column::Links => self.focus = Column::Rulesets,
            (_, Some(Nav::Back)) => self.focus = Column::Rulesets,
            _ => {}
        }
    }
}

impl Screen for Menu {
    fn title(&self) -> String {
        match &self.preview {
            Some(Ok(demo)) => format!("menu - {}", demo.rules.name()),
            Some(Err(_)) => "menu - unavailable".to_owned(),
            None => "menu".to_owned(),
        }
    }

    fn signal(&mut self, signal: Signal, context: &mut Context) -> Transition {
        if self.needs_options(signal) && self.loaded != Some(self.selection()) {
            self.load_selection(context);
        }
        let Some(pick) = self.send_to_lists(signal) else {
            self.handle_unused_signal(signal);
            return Transition::Stay;
        };
        let is_on_option = self.focused_option().is_some();
        match (pick, self.focus) {
            (ListEvent::Confirmed | ListEvent::Clicked, Column::Links) => {
                let link = &LINKS[self.selected_row(Column::Links)];
                return (link.follow)(self, context);
            }
            (ListEvent::Confirmed, _) => return self.play(context),
            (ListEvent::Clicked, Column::Options) if !is_on_option => return self.play(context),
            (ListEvent::Sideways(direction), _) if is_on_option => {
                self.edit_option(Edit::Step(direction));
            }
            (ListEvent::Sideways(direction), column) => self.focus = column.neighbour(direction),
            (ListEvent::Moved | ListEvent::Clicked, _) => {}
        }
        Transition::Stay
    }

    fn tick(&mut self, context: &mut Context) {
        if self.preview.is_none() {
            self.catalog = Catalog::read(&context.library);
            self.rotation = RotationOption::read(&context.library);
        }
        self.refresh(context);
        if let Some(Ok(demo)) = &mut self.preview {
            context.redraw |= demo.tick(context);
        }
        context.redraw |= self.catalog.check_next(self.selected_row(Column::Rulesets));
    }

    fn draw(&mut self, painter: &mut Painter, context: &Context) {
        if self.preview.is_some() {
            self.refresh(context);
        }
        self.draw_page(painter);
    }
}

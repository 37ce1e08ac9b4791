//! The first screen: choosing a ruleset, a mode and their options.

mod catalog;
mod chosen;
mod demo;
mod details;
mod draw;
mod input;
mod last_game;
mod listing;
mod offer;
mod option;
mod options;
mod pieces;
#[cfg(test)]
mod tests;
mod worker;

use catalog::{Catalog, Selection};
use chosen::{ChosenGame, Problem, Sources};
use last_game::Memory;
use listing::Line;

use super::play::{Launch, Play};
use super::practice::Practice;
use super::records::RecordsPage;
use super::replays::ReplayList;
use super::screen::{Context, Screen, Transition};
use super::settings::SettingsPage;
use super::signal::Signal;
use super::store::Records;
use super::ui::ListWidget;
use super::versus::MatchScreen;
use super::{lobby, wording};
use crate::bot::{Bot, Player};
use crate::game::Game;
use crate::language::tr;
use crate::render::Painter;
use crate::source::Error;

/// A button at the top of the menu that leads away from it.
struct Link {
    label: fn() -> String,
    follow: fn(&Menu, &mut Context) -> Transition,
}

const LINKS: &[Link] = &[
    Link {
        label: || tr!("menu-records"),
        follow: |_, context| RecordsPage::open(context),
    },
    Link {
        label: || tr!("menu-replays"),
        follow: |_, context| ReplayList::open(context),
    },
    Link {
        label: || tr!("menu-settings"),
        follow: |_, context| SettingsPage::open(context),
    },
    Link {
        label: || tr!("menu-network"),
        follow: |menu, context| lobby::open(menu.playable_launch(), context),
    },
    Link {
        label: || tr!("menu-quit"),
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
    Modes,
    /// The Play and Practice buttons, and then the options.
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

#[derive(Default)]
pub(crate) struct Menu {
    /// Empty until the menu is first shown.
    catalog: Catalog,
    memory: Memory,
    /// `None` if they cannot be read, which the page of records reports.
    records: Option<Records>,
    /// The column that has the keyboard focus.
    focus: Column,
    /// Indexed by `Column`.
    lists: [ListWidget; 4],
    /// The game that was selected when one was last needed. `None` until the menu is first shown.
    chosen: Option<ChosenGame>,
    /// Whether another screen has been open, and may have changed the records, the keys or the
    /// language.
    has_been_away: bool,
    /// Whether an error is shown as an author needs it, in place of a player's sentence.
    shows_details: bool,
}

impl Menu {
    /// Reads the files on offer, and selects the game that was last chosen.
    fn open(&mut self, context: &mut Context) {
        wording::read_library(&context.library);
        self.catalog = Catalog::read(&context.library);
        let memory = Memory::load(&context.store);
        self.memory = context.or_report(memory).unwrap_or_default();
        self.records = context.store.records().ok();
        let (ruleset_row, mode_row) = self.catalog.rows_of(self.memory.last_game());
        self.lists[Column::Rulesets as usize].selected = ruleset_row;
        self.lists[Column::Modes as usize].selected = mode_row;
        self.lists[Column::Links as usize] = ListWidget::horizontal();
        self.load_selection(context);
        self.memory.start_at(self.catalog.id_of(self.selection()));
    }

    fn selected_row(&self, column: Column) -> usize {
        self.lists[column as usize].selected
    }

    /// The lines of the rulesets or of the modes. The other columns have none.
    fn lines(&self, column: Column) -> &[Line] {
        match column {
            Column::Rulesets => &self.catalog.ruleset_lines,
            Column::Modes => &self.catalog.mode_lines,
            Column::Options | Column::Links => &[],
        }
    }

    fn selection(&self) -> Selection {
        let entry = |column| self.lines(column).get(self.selected_row(column))?.entry();
        Selection {
            ruleset: entry(Column::Rulesets).unwrap_or(0),
            mode: entry(Column::Modes),
        }
    }

    fn row_count(&self, column: Column) -> usize {
        match column {
            Column::Rulesets | Column::Modes => self.lines(column).len(),
            Column::Options => BUTTON_COUNT + self.chosen.as_ref().map_or(0, |it| it.options.len()),
            Column::Links => LINKS.len(),
        }
    }

    /// The index of the option that has the focus, if one has.
    fn focused_option(&self) -> Option<usize> {
        if self.focus != Column::Options {
            return None;
        }
        self.selected_row(Column::Options).checked_sub(BUTTON_COUNT)
    }

    fn is_on_practice(&self) -> bool {
        self.focus == Column::Options && self.selected_row(Column::Options) == PRACTICE_ROW
    }

    fn problem(&self) -> Option<&Problem> {
        self.chosen.as_ref()?.problem.as_ref()
    }

    /// The selected game, if it starts.
    fn playable_launch(&self) -> Option<Launch> {
        let chosen = self.chosen.as_ref().filter(|it| it.problem.is_none())?;
        chosen.launch(&self.catalog).ok()
    }

    fn is_selection_loaded(&self) -> bool {
        let chosen = self.chosen.as_ref();
        chosen.is_some_and(|chosen| chosen.selection == self.selection())
    }

    /// Brings the chosen game up to date. That starts a game, which runs its scripts, so it is left
    /// until it is needed: a burst of keys then starts one game, and not one each.
    fn refresh(&mut self, context: &Context) {
        if std::mem::take(&mut self.has_been_away) {
            self.records = context.store.records().ok();
            self.chosen = Some(self.load(self.selection(), context));
        } else if !self.is_selection_loaded() {
            self.load_selection(context);
        } else if let Some(chosen) = self.chosen.as_mut().filter(|it| it.is_outdated) {
            chosen.restart(Sources {
                catalog: &self.catalog,
                records: self.records.as_ref(),
                context,
            });
        }
    }

    fn load(&mut self, selection: Selection, context: &Context) -> ChosenGame {
        let remembered = self.memory.options(&self.catalog.id_of(selection));
        let sources = Sources {
            catalog: &self.catalog,
            records: self.records.as_ref(),
            context,
        };
        let chosen = ChosenGame::load(selection, &remembered, sources);
        self.catalog
            .set_playable(selection, chosen.works_by_default());
        chosen
    }

    /// Loads a new selection. A change of ruleset keeps the mode only if the two go together.
    fn load_selection(&mut self, context: &Context) {
        let selection = self.selection();
        let previous = self.chosen.as_ref().map(|chosen| chosen.selection);
        let is_new_ruleset = previous.is_none_or(|it| it.ruleset != selection.ruleset);
        let mut chosen = self.load(selection, context);
        if !chosen.works_by_default() && is_new_ruleset && selection.mode.is_some() {
            self.lists[Column::Modes as usize].selected = 0;
            chosen = self.load(self.selection(), context);
        }
        self.chosen = Some(chosen);
        self.lists[Column::Options as usize].selected = 0;
    }

    /// Starts the selected game or its practice board, or shows why it cannot start.
    fn play(&mut self, context: &mut Context) -> Transition {
        // The files may have been mended since they were last tried.
        if self
            .problem()
            .is_some_and(|problem| matches!(problem, Problem::Rules(_)))
        {
            self.chosen = Some(self.load(self.selection(), context));
        }
        self.refresh(context);
        let is_practice = self.is_on_practice();
        let Some(chosen) = self.chosen.as_mut().filter(|it| it.problem.is_none()) else {
            return Transition::Stay;
        };
        let screen = chosen.launch(&self.catalog).and_then(|launch| {
            start_screen(launch, chosen, is_practice, context).map_err(Problem::Rules)
        });
        match screen {
            Ok(screen) => Transition::Open(screen),
            Err(problem) => {
                chosen.problem = Some(problem);
                Transition::Stay
            }
        }
    }

    /// Stores the selected game and any changed options, for the next run.
    fn remember(&mut self, context: &mut Context) {
        if self.chosen.is_some() {
            let game = self.catalog.id_of(self.selection());
            let saved = self.memory.save(game, &context.store);
            context.or_report(saved);
        }
    }
}

fn start_screen(
    launch: Launch,
    chosen: &ChosenGame,
    is_practice: bool,
    context: &mut Context,
) -> Result<Box<dyn Screen>, Error> {
    if is_practice {
        return Practice::open(launch, context);
    }
    let Some(lineup) = chosen.options.lineup() else {
        return Ok(Box::new(Play::new(launch, context)?));
    };
    let create_bot = |player, game: &Game| match player {
        Player::BuiltIn(level) => Ok(Some(Bot::at_level(game, level, None))),
        Player::Keys | Player::Outside => Ok(None),
    };
    let screen = MatchScreen::new(launch, &lineup, &create_bot, context)?;
    Ok(Box::new(screen))
}

impl Screen for Menu {
    fn title(&self) -> String {
        let Some(chosen) = &self.chosen else {
            return tr!("menu-title");
        };
        match chosen.problem {
            None => tr!("menu-title-game", game = chosen.name),
            Some(_) => tr!("menu-title-unavailable"),
        }
    }

    fn signal(&mut self, signal: Signal, context: &mut Context) -> Transition {
        if self.chosen.is_none() {
            self.open(context);
        }
        let transition = self.handle(signal, context);
        if matches!(transition, Transition::Open(_)) {
            self.has_been_away = true;
            // The letter that leads back here must not be typed into an option.
            if self.focused_option().is_some() {
                self.lists[Column::Options as usize].selected = 0;
            }
            self.remember(context);
        }
        transition
    }

    fn tick(&mut self, context: &mut Context) {
        if self.chosen.is_none() {
            self.open(context);
        }
        self.refresh(context);
        if let Some(demo) = self.chosen.as_mut().and_then(|it| it.demo.as_mut()) {
            context.redraw |= demo.tick(context);
        }
        context.redraw |= self.catalog.check_next(self.selection().ruleset);
    }

    fn draw(&mut self, painter: &mut Painter, context: &Context) {
        if self.chosen.is_some() {
            self.refresh(context);
        }
        self.draw_page(painter, context);
    }

    fn close(&mut self, context: &mut Context) {
        self.remember(context);
    }
}

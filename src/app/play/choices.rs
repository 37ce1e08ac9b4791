//! The choices in the pause dialog and the results dialog, and the keys that make them.

use std::time::Duration;

use super::clock::Phase;
use crate::app::screen::Context;
use crate::app::signal::{Nav, Signal, Switch};
use crate::app::store::Action;
use crate::app::ui::{self, ListEvent, ListWidget, Row, RowKind};
use crate::app::window::Key;
use crate::language::tr;
use crate::render::{Painter, Rect};

/// How long the game's keys do nothing on the results, so that a late drop does not dismiss them.
const RESULTS_GRACE_PERIOD: Duration = Duration::from_millis(800);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    Resume,
    Retry,
    Menu,
    Watch,
    Settings,
}

impl Choice {
    /// Those of a phase's dialog. There are none during the countdown or in play.
    pub fn offered(phase: Phase, has_replay: bool) -> &'static [Self] {
        match phase {
            Phase::Paused => &[Self::Resume, Self::Retry, Self::Menu, Self::Settings],
            Phase::Over { .. } if has_replay => &[Self::Retry, Self::Menu, Self::Watch],
            Phase::Over { .. } => &[Self::Retry, Self::Menu],
            Phase::Countdown { .. } | Phase::Running { .. } => &[],
        }
    }

    /// Its row of the list, with its shortcut key.
    pub fn row(self, context: &Context) -> Row {
        let keys = &context.settings.keys;
        let (label, shortcut) = match self {
            Self::Resume => (tr!("play-resume"), keys.labels(Action::Pause, 1)),
            Self::Retry => (tr!("action-retry"), keys.labels(Action::Retry, 1)),
            Self::Menu => (tr!("play-menu"), "M".to_owned()),
            Self::Watch => (tr!("play-watch"), String::new()),
            Self::Settings => (tr!("settings-title"), String::new()),
        };
        Row::new(RowKind::Button, label, shortcut)
    }
}

/// Whether the press of a game button must be kept from the dialogs: any just after play has ended,
/// and Space or M at all times. Only a key that is meant for the dialog may throw a game away.
pub(crate) fn could_dismiss_by_accident(signal: Signal, phase: Phase, now: Duration) -> bool {
    let has_just_ended = match phase {
        Phase::Over { since } => now < since + RESULTS_GRACE_PERIOD,
        _ => false,
    };
    has_just_ended || matches!(signal, Signal::Down(Switch::Key(Key::Space | Key::M)))
}

/// The selection among the open dialog's choices.
#[derive(Default)]
pub(crate) struct ChoiceList(ListWidget);

impl ChoiceList {
    pub fn select_first(&mut self) {
        self.0.selected = 0;
    }

    /// Returns the choice that a signal makes, in the list or by a shortcut key. The key for a retry
    /// also works with no dialog open.
    pub fn read(
        &mut self,
        signal: Signal,
        choices: &[Choice],
        context: &Context,
    ) -> Option<Choice> {
        match self.0.signal(signal, choices.len()) {
            Some(ListEvent::Confirmed | ListEvent::Clicked) => {
                return choices.get(self.0.selected).copied();
            }
            Some(ListEvent::Moved) => return None,
            _ => {}
        }
        if signal.triggers(Action::Retry, &context.settings) {
            return Some(Choice::Retry);
        }
        if choices.is_empty() {
            return None;
        }
        let is_back = signal.nav() == Some(Nav::Back);
        let is_paused = choices.contains(&Choice::Resume);
        if is_paused && (is_back || signal.triggers(Action::Pause, &context.settings)) {
            Some(Choice::Resume)
        } else if is_back || signal == Signal::Down(Switch::Key(Key::M)) {
            Some(Choice::Menu)
        } else {
            None
        }
    }

    pub fn draw(&mut self, painter: &mut Painter, rect: Rect, rows: &[Row]) {
        self.0.draw(painter, rect, ui::unit(painter), rows, true);
    }
}

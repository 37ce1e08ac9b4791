//! The screen that shows the best results of each game.

mod draw;
mod progress;
#[cfg(test)]
mod tests;
mod variant;

use std::collections::HashMap;

use progress::Progress;
use variant::Variant;

use super::replays::Viewer;
use super::screen::{Context, Screen, Transition};
use super::signal::Signal;
use super::store::{Contest, Record};
use super::ui::{BackButton, ListEvent, ListGroup};
use crate::language::tr;
use crate::render::Painter;
use crate::source::Error;

/// The index of the list of contests, on the left.
const CONTEST_LIST: usize = 0;
/// The index of the list of the selected contest's records, on the right.
const RECORD_LIST: usize = 1;

pub(crate) struct RecordsPage {
    contests: Result<Vec<Contest>, Error>,
    /// What each contest is for, by its index, for those that have been in view.
    variants: HashMap<usize, Variant>,
    /// The index of the contest that `progress` and `subject` are of.
    shown_contest: Option<usize>,
    progress: Option<Progress>,
    /// The game and its best result, for the title bar.
    subject: String,
    lists: ListGroup<2>,
    back_button: BackButton,
}

impl RecordsPage {
    pub fn open(context: &mut Context) -> Transition {
        let contests = context.store.records().map(|records| records.contests);
        Transition::Open(Box::new(Self {
            contests,
            variants: HashMap::new(),
            shown_contest: None,
            progress: None,
            subject: tr!("replays-none"),
            lists: ListGroup::default(),
            back_button: BackButton::default(),
        }))
    }

    /// The contests, or none if they could not be read.
    fn contests(&self) -> &[Contest] {
        self.contests.as_deref().unwrap_or_default()
    }

    fn selected_contest(&self) -> Option<&Contest> {
        self.contests().get(self.lists.selected_row(CONTEST_LIST))
    }

    /// The records of the selected contest.
    fn records(&self) -> &[Record] {
        match self.selected_contest() {
            Some(contest) => &contest.records,
            None => &[],
        }
    }

    fn selected_record(&self) -> Option<&Record> {
        self.records().get(self.lists.selected_row(RECORD_LIST))
    }

    /// Opens the replay of the selected record.
    fn watch_replay(&self, context: &mut Context) -> Transition {
        let Some(record) = self.selected_record() else {
            return Transition::Stay;
        };
        let Some(path) = context.store.replay_path(record) else {
            context.notify(tr!("records-replay-gone"));
            return Transition::Stay;
        };
        Viewer::open(&path, context)
    }

    /// Reads the history of the selected contest, if the selection has changed.
    fn show_selected_contest(&mut self, context: &mut Context) {
        let index = self.lists.selected_row(CONTEST_LIST);
        let Some(contest) = self
            .selected_contest()
            .filter(|_| self.shown_contest != Some(index))
        else {
            return;
        };
        let history = context.store.history(contest);
        let progress = Progress::of(contest, context.or_report(history).unwrap_or_default());
        let name = draw::format_name(contest, context);
        self.subject = format!("{name} - {}", draw::format_best(contest, context));
        self.progress = progress;
        self.shown_contest = Some(index);
        context.redraw = true;
    }

    /// Works out what the contests in view are for, as far as time allows. Each takes two loads of
    /// its rules, so the rest wait until they are scrolled to.
    fn describe_visible_contests(&mut self, context: &mut Context) {
        let deadline = context.slice.start();
        for index in self.lists.visible_rows(CONTEST_LIST) {
            if !self.variants.contains_key(&index) {
                let variant = Variant::of(&self.contests()[index], context);
                self.variants.insert(index, variant);
                context.redraw = true;
                if deadline.has_passed() {
                    break;
                }
            }
        }
    }
}

impl Screen for RecordsPage {
    fn title(&self) -> String {
        format!("{} - {}", tr!("records-title").to_lowercase(), self.subject)
    }

    fn signal(&mut self, signal: Signal, context: &mut Context) -> Transition {
        let row_counts = [self.contests().len(), self.records().len()];
        let pick = self.lists.signal(signal, row_counts);
        match (pick, self.lists.focus) {
            (Some(ListEvent::Confirmed), _) | (Some(ListEvent::Clicked), RECORD_LIST) => {
                return self.watch_replay(context);
            }
            (Some(ListEvent::Sideways(..0)), _) => self.lists.focus = CONTEST_LIST,
            (Some(ListEvent::Sideways(_)), _) => self.lists.focus = RECORD_LIST,
            (Some(_), CONTEST_LIST) => self.lists.select_row(RECORD_LIST, 0),
            (None, _) if self.back_button.is_activated_by(signal) => return Transition::Back,
            _ => {}
        }
        Transition::Stay
    }

    fn tick(&mut self, context: &mut Context) {
        self.show_selected_contest(context);
        self.describe_visible_contests(context);
    }

    fn draw(&mut self, painter: &mut Painter, context: &Context) {
        self.draw_page(painter, context);
    }
}

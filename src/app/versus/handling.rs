//! Gives each person in a match their own handling, and lets them change it from the pause.

use super::MatchScreen;
use super::table::Controller;
use crate::app::screen::{Context, Transition};
use crate::app::settings::SettingsPage;
use crate::app::store::{Profile, Settings};
use crate::language::tr;
use crate::versus::Seat;

/// A seat with its person's handling. A bot, which has no profile, has that of the rules.
pub(super) fn seat_for(name: &str, profile: Option<Profile>, settings: &Settings) -> Seat {
    let handling = profile.map(|profile| settings.handling_of(profile).clone());
    Seat::new(name).with_handling(handling.unwrap_or_default())
}

impl MatchScreen {
    /// This match's seats, with the handling that the settings have now.
    pub(super) fn seats_now(&self, settings: &Settings) -> Vec<Seat> {
        let seats = self.table.the_match.terms().seats.iter();
        seats
            .zip(&self.table.controllers)
            .map(|(seat, controller)| seat_for(&seat.name, controller.profile(), settings))
            .collect()
    }

    /// Opens the first person's handling, to be tried on the match's rules.
    pub(super) fn open_settings(&mut self, context: &mut Context) -> Transition {
        self.is_at_settings = true;
        let profile = self.table.controllers.iter().find_map(Controller::profile);
        let rules = self.table.the_match.terms().rules.clone();
        SettingsPage::open_for_game(rules, profile.unwrap_or_default(), context)
    }

    /// Shows the boards as the settings now say. A match keeps the handling that its replay names,
    /// so a change waits for the next, unless play has yet to begin.
    pub(super) fn return_from_settings(&mut self, context: &mut Context) {
        self.boards.forget_view();
        let terms = self.table.the_match.terms();
        if terms.rules.tuning.handling.fixed || terms.seats == self.seats_now(&context.settings) {
            return;
        }
        if self.table.the_match.is_untouched() {
            self.rematch(context);
            self.table.pause();
        } else {
            context.notify(tr!("match-handling-next-match"));
        }
    }
}

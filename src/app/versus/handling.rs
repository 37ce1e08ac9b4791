//! Gives each person in a match their own handling, and lets them change it from the pause.

use super::table::Controller;
use super::{Lineup, MatchScreen};
use crate::app::screen::{Context, Transition};
use crate::app::settings::SettingsPage;
use crate::app::store::Settings;
use crate::app::wording;
use crate::bot::Player;
use crate::language::tr;
use crate::versus::Seat;

impl Lineup {
    /// Its seats, with the names and the handling that the settings now give. A bot has the rules' own.
    pub(super) fn seats(&self, settings: &Settings) -> Vec<Seat> {
        let mut seats = Vec::new();
        for (name, profile) in Player::names(&self.players).iter().zip(self.profiles()) {
            let handling = profile.map(|profile| settings.handling_of(profile).clone());
            seats.push(Seat::new(name).with_handling(handling.unwrap_or_default()));
        }
        seats
    }
}

impl MatchScreen {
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
        self.rules_name = wording::translate(terms.rules.name(), &terms.rules, context);
        let mut seats = terms.seats.iter().zip(self.lineup.seats(&context.settings));
        let is_unchanged = seats.all(|(then, now)| then.handling == now.handling);
        if is_unchanged || terms.rules.tuning.handling.fixed {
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

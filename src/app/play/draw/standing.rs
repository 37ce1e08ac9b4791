//! The line of the results that compares a game with the player's best.

use crate::app::headline::Headline;
use crate::app::play::Play;
use crate::app::results::has_achieved;
use crate::app::screen::Context;
use crate::app::store::Standing;
use crate::app::wording;
use crate::game::{GameResult, View};
use crate::language::tr;
use crate::render::format_counter;
use crate::ruleset::{Color, Counter};

impl Play {
    /// The line, and its colour.
    pub(super) fn standing_line(&self, view: &View, context: &Context) -> (String, Color) {
        let theme = &context.theme;
        let standing = match &self.session.archive.standing {
            _ if view.unranked => return (tr!("results-no-rank"), theme.muted),
            None if self.is_ranked() => return (tr!("results-not-saved"), theme.danger),
            None => return (tr!("results-no-record"), theme.muted),
            Some(standing) => standing,
        };
        let Standing {
            rank,
            place,
            previous_best,
            ..
        } = standing;
        let best = previous_best.as_ref();
        let best = best.map(|best| self.format_best(best, *rank, context));
        let has_earned_place = has_achieved(view, &self.session.tally);
        match (*place, best) {
            (Some(1), _) if !has_earned_place => (tr!("results-nothing-cleared"), theme.muted),
            (Some(1), None) => (tr!("results-first-record"), theme.win),
            (Some(1), Some(best)) => (tr!("results-new-record", best = best), theme.win),
            (Some(place), Some(best)) => (
                tr!("results-place", place = place, best = best),
                theme.accent,
            ),
            (_, Some(best)) => (tr!("results-best", best = best), theme.muted),
            (_, None) => (tr!("results-reach-the-goal"), theme.muted),
        }
    }

    /// The figure that ranks a result. A script's has the time with it, since that breaks ties.
    fn format_best(&self, best: &GameResult, counter: Counter, context: &Context) -> String {
        let value = Headline::of(best, counter).value;
        if best.rank.is_none() {
            return value;
        }
        let value = wording::translate(&value, self.session.game.rules(), context);
        let time = format_counter(Counter::Time, best.counter(Counter::Time));
        tr!("results-value-in-time", value = value, time = time)
    }
}

//! What there is to say about a game that has ended, in the player's words.

use super::figures::{self, Figures};
use super::headline::Headline;
use super::screen::Context;
use super::wording;
use crate::engine::Status;
use crate::figures::{ClearKind, Tally, rates};
use crate::game::{GameResult, View};
use crate::language::{tr, word};
use crate::render::{format_counter, loss_text};
use crate::ruleset::{Counter, Figure, Ruleset, Spin};

/// A label and its value.
pub(crate) type Stat = (String, String);

/// How a game ended.
pub(crate) struct Ending {
    pub headline: String,
    pub reason: String,
    /// Whether it is to be celebrated.
    pub is_success: bool,
}

pub(crate) struct Results {
    pub ending: Ending,
    /// The figure that matters most in this game.
    pub lead: Stat,
    /// The other counters, and the rates.
    pub counters: Vec<Stat>,
    pub script_stats: Vec<Stat>,
    /// How many of each kind of clear and spin there were.
    pub clears: Vec<Stat>,
    pub figures: Vec<Stat>,
    /// The section times, if this player sees those.
    pub sections: Vec<Stat>,
    /// The pieces a second, through the game.
    pub pace: Vec<f64>,
    pub milliseconds_played: u64,
}

impl Results {
    /// The view of `figures` must be as the game made it, with its scripts' own words.
    pub fn new(figures: Figures, context: &Context) -> Self {
        let Figures { game, view, tally } = figures;
        let rules = game.rules();
        let translate = |text: &str| wording::translate(text, rules, context);
        let lead = lead(view, &GameResult::of(game), rules);
        let script_stats = view.other_stats().filter(|(label, _)| *label != lead.label);
        let other_counters = Counter::ALL.iter().filter(|&&it| Some(it) != lead.counter);
        let counters = other_counters.map(|&counter| {
            let value = format_counter(counter, view.counter(counter));
            (word("counter", counter.name()), value)
        });
        let stats = |wanted: &[Figure]| -> Vec<Stat> {
            let texts = wanted.iter().filter_map(|&figure| figures.text(figure));
            texts.map(|text| (text.label, text.value)).collect()
        };
        let mut other_figures =
            stats(&[Figure::Finesse, Figure::QuadRate, Figure::AttackPerMinute]);
        other_figures.push((
            tr!("results-longest-combo"),
            tally.longest_combo.to_string(),
        ));
        let sections = figures.sheet(None, &context.settings).sections;
        let sections = sections.into_iter().flat_map(|(_, sections)| sections);
        let mut ending = Ending::of(view, tally);
        ending.reason = translate(&ending.reason);
        Self {
            ending,
            counters: counters
                .chain(stats(&[Figure::PiecesPerSecond, Figure::KeysPerPiece]))
                .collect(),
            script_stats: script_stats
                .map(|(label, value)| (translate(label), translate(value)))
                .collect(),
            lead: (translate(&lead.label), translate(&lead.value)),
            clears: tally
                .clears
                .iter()
                .map(|(&kind, count)| (clear_label(kind), count.to_string()))
                .collect(),
            figures: other_figures,
            sections: sections.map(|text| (text.label, text.value)).collect(),
            pace: tally.pace(game),
            milliseconds_played: rates::milliseconds_played(game),
        }
    }
}

/// Whether the game ended because it had lasted as long as its goal says.
pub(crate) fn is_time_up(view: &View) -> bool {
    let has_run_out = |&(counter, goal): &(Counter, i64)| {
        counter == Counter::Time && view.counter(counter) >= goal
    };
    view.status == Status::Won && view.goals.iter().any(has_run_out)
}

/// Whether the player has done anything to earn a star: cleared something, or reached a goal that
/// waiting alone does not.
pub(crate) fn has_achieved(view: &View, tally: &Tally) -> bool {
    tally.has_cleared() || (view.status == Status::Won && !is_time_up(view))
}

impl Ending {
    fn of(view: &View, tally: &Tally) -> Self {
        let (headline, reason) = match view.status {
            Status::Won if is_time_up(view) => {
                let time = super::goal::describe(Counter::Time, view.milliseconds as i64);
                (tr!("results-time-up"), time)
            }
            Status::Won => (tr!("results-won"), tr!("results-goal-reached")),
            Status::Error => (tr!("results-error"), tr!("results-no-result")),
            _ => (
                tr!("results-lost"),
                view.loss.as_ref().map(loss_text).unwrap_or_default(),
            ),
        };
        Self {
            headline,
            reason,
            is_success: view.status == Status::Won && has_achieved(view, tally),
        }
    }
}

/// The figure to lead with: the stat that the rules name, or else what ranks the game. The time of
/// a race that was not finished says nothing, so that leads with how far it got.
fn lead(view: &View, result: &GameResult, rules: &Ruleset) -> Headline {
    let of_stat = |(label, value): &Stat| Headline {
        label: label.clone(),
        value: value.clone(),
        counter: None,
    };
    let named = rules.tuning.display.lead.as_deref();
    let is_named =
        |(label, _): &&Stat| named.is_some_and(|name| label.eq_ignore_ascii_case(name.trim()));
    if let Some(stat) = view.hud.stats.iter().find(is_named) {
        return of_stat(stat);
    }
    let ranking = Headline::of(result, rules.rank());
    if ranking.counter != Some(Counter::Time) || view.status == Status::Won {
        return ranking;
    }
    match (view.goals.first(), view.hud.stats.last()) {
        (Some(&(counter, goal)), _) => {
            let mut progress = Headline::of_counter(result, counter);
            progress.value = format!("{} / {}", progress.value, format_counter(counter, goal));
            progress
        }
        (None, Some(stat)) => of_stat(stat),
        (None, None) => ranking,
    }
}

fn clear_label(kind: ClearKind) -> String {
    match kind {
        ClearKind::Lines(count) => tr!("clear-lines", count = count),
        ClearKind::Cells => tr!("results-cell-clears"),
        ClearKind::Spin(Spin::Mini, count) => tr!("results-mini-spin", count = count),
        ClearKind::Spin(_, count) => tr!("results-spin", count = count),
        ClearKind::Chain => tr!("results-chains"),
        ClearKind::BackToBack => figures::label(Figure::BackToBack),
        ClearKind::Perfect => tr!("results-perfect"),
    }
}

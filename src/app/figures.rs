//! Chooses the figures that a player sees beside a game, and puts them into words.

use super::store::Settings;
use crate::figures::{Split, Tally, rates};
use crate::game::{Game, PieceView, View};
use crate::language::{tr, word};
use crate::render::{FigureSheet, FigureText, format_counter};
use crate::ruleset::{Counter, Figure};

/// What stands for a rate while there is nothing to divide by.
const NO_VALUE: &str = "–";

/// A game, with all that its figures are worked out from.
#[derive(Clone, Copy)]
pub(crate) struct Figures<'a> {
    pub game: &'a Game,
    pub view: &'a View,
    pub tally: &'a Tally,
}

impl Figures<'_> {
    /// The figures to draw in play, with the split against the best game if there is one.
    pub fn sheet(self, split: Option<Split>, settings: &Settings) -> FigureSheet {
        let mut sheet = FigureSheet::default();
        for figure in chosen(self.game, settings) {
            match figure {
                Figure::LinesLeft | Figure::TimeLeft => sheet.leading.extend(self.text(figure)),
                Figure::PieceCounts => sheet.piece_counts = self.piece_counts(),
                Figure::Sections => sheet.sections = Some((label(figure), self.sections())),
                _ => sheet.others.extend(self.text(figure)),
            }
        }
        if settings.splits {
            sheet.leading.extend(split.map(split_text));
        }
        sheet
    }

    /// A figure that is one value. `None` if it means nothing in this game.
    pub fn text(self, figure: Figure) -> Option<FigureText> {
        let Self { game, tally, .. } = self;
        let value = match figure {
            Figure::Level if !self.has_counter(Counter::Level) => game.level().to_string(),
            Figure::LinesLeft => self.left_of_goal(Counter::Lines)?,
            Figure::TimeLeft => self.left_of_goal(Counter::Time)?,
            Figure::PiecesPerSecond => format_rate(rates::pieces_per_second(game), 2),
            Figure::KeysPerPiece => format_rate(rates::keys_per_piece(game), 2),
            Figure::Finesse if tally.judged_pieces == 0 => NO_VALUE.to_owned(),
            Figure::Finesse => tally.finesse_faults.to_string(),
            Figure::AttackPerMinute if game.rules().has_attack() => {
                format_rate(rates::attack_per_minute(game), 1)
            }
            Figure::Combo => rates::combo(game).to_string(),
            Figure::BackToBack => rates::back_to_back(game).to_string(),
            Figure::QuadRate => match tally.quad_rate() {
                Some(rate) => format!("{:.0}%", 100.0 * rate),
                None => NO_VALUE.to_owned(),
            },
            Figure::Drought => tally.drought(game)?.to_string(),
            Figure::Burn => tally.burn.to_string(),
            _ => return None,
        };
        Some(FigureText {
            label: label(figure),
            value,
            is_good: None,
        })
    }

    /// Whether the board has this counter beside it already.
    fn has_counter(self, counter: Counter) -> bool {
        self.view.counters.contains(&counter) || self.goal(counter).is_some()
    }

    fn goal(self, counter: Counter) -> Option<i64> {
        let mut goals = self.view.goals.iter();
        goals.find_map(|&(other, goal)| (other == counter).then_some(goal))
    }

    fn left_of_goal(self, counter: Counter) -> Option<String> {
        let left = self.goal(counter)? - self.view.counter(counter);
        Some(format_counter(counter, left.max(0)))
    }

    /// Each section by where it ends, which for the last may be the goal.
    fn sections(self) -> Vec<FigureText> {
        let counter = self.game.world.tuning().display.section_counter;
        let goal = self.goal(counter).unwrap_or(i64::MAX);
        let sections = self.tally.sections(self.game).into_iter();
        let texts = sections.map(|section| FigureText {
            label: format_counter(counter, section.until.min(goal)),
            value: format_counter(Counter::Time, section.milliseconds),
            is_good: None,
        });
        texts.collect()
    }

    fn piece_counts(self) -> Vec<(PieceView, u64)> {
        let rules = &self.game.world.rules;
        let palette = rules.tuning.display.palette_at(self.view.level);
        let mut counts = Vec::new();
        for (kind, count) in self.tally.piece_counts(self.game) {
            let mut piece = PieceView::at_origin(&rules.geometry, &kind.into());
            if let Some(palette) = palette {
                super::presentation::recolor(&mut piece.tiles, palette);
            }
            counts.push((piece, count));
        }
        counts
    }
}

pub(crate) fn label(figure: Figure) -> String {
    word("figure", figure.name())
}

/// The rules' figures that the player has not hidden, and then those that the player has added.
fn chosen(game: &Game, settings: &Settings) -> Vec<Figure> {
    let by_rules = game.world.tuning().display.figures.iter();
    let by_player = Figure::ALL
        .iter()
        .filter(|figure| settings.figures.contains_key(figure));
    let mut figures = Vec::new();
    for figure in by_rules.chain(by_player) {
        let is_hidden = settings.figures.get(figure) == Some(&false);
        if !is_hidden && !figures.contains(figure) {
            figures.push(*figure);
        }
    }
    figures
}

fn format_rate(rate: Option<f64>, decimals: usize) -> String {
    match rate {
        Some(rate) => format!("{rate:.decimals$}"),
        None => NO_VALUE.to_owned(),
    }
}

/// A split as "Ahead" or "Behind", with its sign: a time in seconds, and any other counter whole.
fn split_text(split: Split) -> FigureText {
    let sign = if split.difference < 0 { '−' } else { '+' };
    let size = split.difference.saturating_abs();
    let size = match split.measure {
        Counter::Time => format!("{}.{:02}", size / 1000, size / 10 % 100),
        counter => format_counter(counter, size),
    };
    FigureText {
        label: if split.is_ahead() {
            tr!("play-ahead")
        } else {
            tr!("play-behind")
        },
        value: format!("{sign}{size}"),
        is_good: Some(split.is_ahead()),
    }
}

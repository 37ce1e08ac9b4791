//! The randomizers, which choose the order of the pieces.

use super::random::Random;
use crate::ruleset::{PieceKind, RandomizerKind, RandomizerRules};

/// The state of whichever randomizer the rules name.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Randomizer {
    random: Random,
    /// How many pieces have been dealt.
    dealt: u64,
    /// What is left in the bag, or the pool's slots.
    bag: Vec<PieceKind>,
    /// The most recent pieces, oldest first.
    history: Vec<PieceKind>,
    /// For the pool: each kind that is dealt, starting with the one that has been missing longest.
    drought_order: Vec<PieceKind>,
    /// The piece that was dealt last.
    last: Option<PieceKind>,
}

impl Randomizer {
    pub fn new(random: Random, rules: &RandomizerRules) -> Self {
        let mut drought_order = Vec::new();
        if rules.randomizer == RandomizerKind::Pool {
            for kind in &rules.pieces {
                if !drought_order.contains(kind) {
                    drought_order.push(*kind);
                }
            }
        }
        let mut randomizer = Self {
            random,
            dealt: 0,
            bag: Vec::new(),
            history: rules.history.clone(),
            drought_order,
            last: None,
        };
        randomizer.refill(rules);
        randomizer
    }

    /// Starts afresh with other rules, going on with the same random stream.
    pub fn change_rules(&mut self, rules: &RandomizerRules) {
        *self = Self::new(self.random.clone(), rules);
    }

    /// The next piece, or `None` if the rules deal no pieces.
    pub fn deal(&mut self, rules: &RandomizerRules) -> Option<PieceKind> {
        let restricts_first = self.dealt == 0 && !rules.first.is_empty();
        let kind = match rules.randomizer {
            RandomizerKind::None => return None,
            RandomizerKind::Sequence => {
                let index = self.dealt % rules.pieces.len() as u64;
                rules.pieces[index as usize]
            }
            _ if restricts_first => self.roll_first(rules),
            RandomizerKind::Uniform => self.roll_uniform(rules),
            RandomizerKind::Bag => self.draw_from_bag(rules),
            RandomizerKind::History => self.roll_against_history(rules),
            RandomizerKind::Pool => self.roll_in_pool(rules),
            RandomizerKind::Table => self.roll_by_odds(rules),
        };
        self.remember(kind);
        Some(kind)
    }

    /// Records a piece as dealt.
    fn remember(&mut self, kind: PieceKind) {
        self.dealt += 1;
        self.last = Some(kind);
        if let Some(oldest) = self.history.first_mut() {
            *oldest = kind;
            self.history.rotate_left(1);
        }
        self.end_drought(kind);
    }

    /// Moves a kind to the back of the drought order.
    fn end_drought(&mut self, kind: PieceKind) {
        if let Some(index) = self.drought_order.iter().position(|&other| other == kind) {
            self.drought_order[index..].rotate_left(1);
        }
    }

    fn refill(&mut self, rules: &RandomizerRules) {
        for _ in 0..rules.copies {
            self.bag.extend(&rules.pieces);
        }
    }

    fn roll_uniform(&mut self, rules: &RandomizerRules) -> PieceKind {
        rules.pieces[self.random.index(&rules.pieces)]
    }

    /// Picks the first piece from those that the rules allow. A bag then has one fewer of it.
    fn roll_first(&mut self, rules: &RandomizerRules) -> PieceKind {
        let kind = rules.first[self.random.index(&rules.first)];
        if rules.randomizer == RandomizerKind::Bag
            && let Some(index) = self.bag.iter().position(|&other| other == kind)
        {
            self.bag.swap_remove(index);
        }
        kind
    }

    /// Takes a random piece out of the bag: a Fisher-Yates shuffle, one step at a time.
    fn draw_from_bag(&mut self, rules: &RandomizerRules) -> PieceKind {
        if self.bag.is_empty() {
            self.refill(rules);
        }
        let index = self.random.index(&self.bag);
        self.bag.swap_remove(index)
    }

    /// Rolls until the piece is not a recent one, or the rolls run out.
    fn roll_against_history(&mut self, rules: &RandomizerRules) -> PieceKind {
        let mut kind = self.roll_uniform(rules);
        for _ in 1..rules.rolls {
            if !self.history.contains(&kind) {
                break;
            }
            kind = self.roll_uniform(rules);
        }
        kind
    }

    /// Like [`Self::roll_against_history`], but rolls among the pool's slots, and gives each slot
    /// that comes up to the piece that has been missing longest.
    fn roll_in_pool(&mut self, rules: &RandomizerRules) -> PieceKind {
        let mut slot = self.random.index(&self.bag);
        for _ in 1..rules.rolls {
            if !self.history.contains(&self.bag[slot]) {
                break;
            }
            self.bag[slot] = self.drought_order[0];
            slot = self.random.index(&self.bag);
        }
        let kind = self.bag[slot];
        self.end_drought(kind);
        self.bag[slot] = self.drought_order[0];
        kind
    }

    /// Rolls by the weights that follow the last piece, or uniformly if there are none.
    fn roll_by_odds(&mut self, rules: &RandomizerRules) -> PieceKind {
        let weights: &[u64] = match self.last {
            Some(last) => &rules.odds[last.index()],
            None => &[],
        };
        if weights.is_empty() {
            return self.roll_uniform(rules);
        }
        let mut roll = self.random.below(weights.iter().sum());
        let mut index = 0;
        while roll >= weights[index] {
            roll -= weights[index];
            index += 1;
        }
        rules.pieces[index]
    }
}

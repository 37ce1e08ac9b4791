//! The built-in bot's choice of targets. It thinks in whichever way suits the rules, and a long
//! think is done in slices.

use super::attack::AttackSearch;
use super::level::Skill;
use super::predictor::Predictor;
use super::trial::Trials;
use super::{BotAction, Choice, beam};
use crate::engine::Piece;
use crate::game::Game;

pub(super) struct BuiltIn {
    skill: Skill,
    /// A game to try moves out on, once one has been needed.
    scratch_game: Option<Box<Game>>,
}

/// A think that is under way, while the bot is [`BotAction::Busy`].
pub(super) struct Thought {
    moment: Moment,
    task: Task,
}

enum Task {
    Trials(Box<Trials>),
    Attack(Box<AttackSearch>),
}

/// Tells one point in a game from the next.
#[derive(PartialEq, Eq)]
struct Moment {
    frame: u64,
    log_length: usize,
}

impl Moment {
    fn of(game: &Game) -> Self {
        Self {
            frame: game.frame(),
            log_length: game.log().len(),
        }
    }
}

impl Thought {
    /// Whether the game has stood still since this began.
    pub fn is_for(&self, game: &Game) -> bool {
        self.moment == Moment::of(game)
    }
}

impl BuiltIn {
    pub fn new(skill: Skill) -> Self {
        Self {
            skill,
            scratch_game: None,
        }
    }

    /// Thinks for one slice. `thought` holds what is kept from one call to the next.
    pub fn choose_targets(
        &mut self,
        game: &Game,
        predictor: Predictor,
        piece: &Piece,
        thought: &mut Option<Thought>,
    ) -> Choice {
        let tuning = game.world.tuning();
        let mut task = match thought.take() {
            Some(thought) => thought.task,
            None if !tuning.clears.full_rows => {
                Task::Trials(Box::new(Trials::new(game, predictor, piece)))
            }
            None if tuning.has_attack && AttackSearch::is_affordable(predictor, self.skill) => {
                Task::Attack(Box::new(AttackSearch::new(predictor, piece, self.skill)))
            }
            None => return Choice::Made(beam::rank_targets(predictor, piece)),
        };
        let has_more = match &mut task {
            Task::Trials(trials) => {
                let scratch_game = self.scratch_game.get_or_insert_with(|| game.clone().into());
                trials.try_next(scratch_game)
            }
            Task::Attack(search) => search.run_slice(predictor, piece),
        };
        if has_more {
            let moment = Moment::of(game);
            *thought = Some(Thought { moment, task });
            return Choice::Pending(BotAction::Busy);
        }
        Choice::Made(match task {
            Task::Trials(trials) => trials.into_ranked_targets(),
            Task::Attack(search) => search.into_ranked_targets(&game.world),
        })
    }
}

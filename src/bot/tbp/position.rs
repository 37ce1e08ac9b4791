//! A game as the protocol sees it.

use super::messages::{self, Letter, ROWS, ToBot};
use crate::bot::Target;
use crate::bot::predictor::Predictor;
use crate::engine::{Bitboard, PieceSpec, World};
use crate::ruleset::Spin;
use crate::search::SearchStart;
use crate::source::Error;

/// A stack with no more free rows than this is near the top. A bot that has no move there is
/// beaten, not broken.
const NEAR_TOP_ROWS: i32 = 6;
/// The rows that an outside bot takes to make a clear difficult, whatever our rules say.
const DIFFICULT_LINES: i32 = 4;

/// The parts of a game that an outside bot keeps track of.
#[derive(PartialEq, Eq)]
pub(super) struct Position {
    board: Bitboard,
    /// The piece in play, then the previews.
    queue: Vec<Letter>,
    hold: Option<Letter>,
    streaks: Streaks,
}

/// What earlier clears add to the next.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Streaks {
    /// How many pieces in a row have cleared something.
    combo: i64,
    /// Whether the last clear was difficult.
    back_to_back: bool,
}

impl Position {
    /// Reads the position from a game. This fails if a script has dealt a piece that the protocol
    /// has no letter for.
    pub fn from_world(world: &World) -> Result<Self, Error> {
        let letter = |spec: &PieceSpec| {
            let geometry = &world.rules.geometry;
            let name = &geometry[spec.kind].name;
            let piece = match Letter::named(name) {
                Some(letter) if geometry.base_of(spec.kind) == spec.kind => return Ok(letter),
                Some(_) => "a script's own shape for the piece",
                None => "the piece",
            };
            let message = format!("the Tetris Bot Protocol cannot express {piece} `{name}`");
            Err(Error::new(message))
        };
        let in_play = world.piece.iter().map(|piece| &piece.spec);
        let queue = in_play.chain(world.previews());
        Ok(Self {
            board: world.board.bits().clone(),
            queue: queue.map(letter).collect::<Result<_, _>>()?,
            hold: world.hold.as_ref().map(letter).transpose()?,
            streaks: Streaks {
                combo: world.clear_streak.max(0),
                back_to_back: world.difficult_streak > 0,
            },
        })
    }

    /// The `start` message for this position. A cell that is of no standard piece is sent as
    /// garbage, `G`.
    pub fn start_message(&self, world: &World) -> ToBot {
        let cell = |x: usize, y: usize| {
            let letter = world.board.get((x as i32, y as i32))?.cell_type.letter;
            let is_standard = Letter::named(&letter.to_string()).is_some();
            Some(if is_standard { letter } else { 'G' })
        };
        ToBot::Start {
            board: (0..ROWS)
                .map(|y| std::array::from_fn(|x| cell(x, y)))
                .collect(),
            queue: self.queue.clone(),
            hold: self.hold,
            combo: self.streaks.combo,
            back_to_back: self.streaks.back_to_back,
        }
    }

    /// The pieces revealed since an earlier position, or `None` if anything else has changed.
    pub fn pieces_since(&self, earlier: &Self) -> Option<&[Letter]> {
        if self.board != earlier.board
            || self.hold != earlier.hold
            || self.streaks != earlier.streaks
        {
            return None;
        }
        self.queue.strip_prefix(&earlier.queue[..])
    }

    pub fn is_near_top(&self, world: &World) -> bool {
        self.board.stack_height() + NEAR_TOP_ROWS >= world.rules.geometry.height
    }

    /// The target that a move names, if its piece is in play or comes from hold, and could get
    /// there from where pieces appear.
    pub fn target_for(&self, suggested: messages::TbpMove, predictor: Predictor) -> Option<Target> {
        let world = predictor.world;
        let location = suggested.location;
        let hold = location.piece != *self.queue.first()?;
        let kind = if hold {
            world.hold.as_ref().or(world.previews().next())?.kind
        } else {
            world.piece.as_ref()?.spec.kind
        };
        let rule = &world.rules.geometry[kind];
        let start = SearchStart::at_spawn(world, kind, &self.board);
        let mut placements = Vec::new();
        predictor.search.list_without_spins(
            &self.board,
            start,
            &predictor.allowance,
            &mut placements,
        );
        let pose = placements
            .iter()
            .map(|placement| placement.pose)
            .find(|pose| pose.sorted_cells(rule) == location.cells())?;
        if Letter::named(&rule.name) != Some(location.piece) {
            return None;
        }
        Some(Target {
            hold,
            spin: Some(suggested.spin),
            ..Target::new(kind, pose)
        })
    }

    /// Changes the position as the bot will when it is sent `play` for this target.
    pub fn play(&mut self, target: &Target, world: &World) {
        let Target { kind, pose, .. } = *target;
        let shape = world.rules.geometry[kind].shape(pose.state);
        if self.board.toggle(shape, pose.x, pose.y) {
            let lines = self.board.remove_full_rows();
            let is_spin = target.spin.is_some_and(|spin| spin != Spin::None);
            self.streaks.combo += 1;
            self.streaks.back_to_back = is_spin || lines >= DIFFICULT_LINES;
        } else {
            self.streaks.combo = 0;
        }
        let in_play = self.queue.remove(0);
        if target.hold {
            if self.hold.is_none() {
                // With nothing in hold, the piece played is the first preview.
                self.queue.remove(0);
            }
            self.hold = Some(in_play);
        }
    }
}

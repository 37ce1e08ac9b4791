//! Where a piece can go: the pure rules of fitting and turning, shared with the search.

use super::bitboard::Bitboard;
use super::board::Pos;
use super::button::{Button, Buttons};
use super::event::Refusal;
use crate::ruleset::{Condition, Kick, PieceRule, Shape, State, Turn};

/// Where a piece is: its rotation state, and the least x and least y among its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Pose {
    pub x: i32,
    pub y: i32,
    pub state: State,
}

impl Pose {
    /// This pose, shifted `dx` columns right and `dy` rows up.
    pub fn moved(self, dx: i32, dy: i32) -> Self {
        Self {
            x: self.x + dx,
            y: self.y + dy,
            ..self
        }
    }

    /// The piece's cells, in its shape's order.
    pub fn cells(self, piece: &PieceRule) -> impl Iterator<Item = Pos> {
        piece
            .shape(self.state)
            .cells
            .iter()
            .map(move |(x, y)| (self.x + x, self.y + y))
    }

    /// The piece's cells, by x and then by y.
    pub fn sorted_cells(self, piece: &PieceRule) -> Vec<Pos> {
        let mut cells: Vec<_> = self.cells(piece).collect();
        cells.sort_unstable();
        cells
    }

    /// Where a turn leads before any kick.
    #[inline(always)]
    pub fn turned(self, piece: &PieceRule, turn: Turn) -> Self {
        let rule = piece.turn(self.state, turn);
        let (dx, dy) = rule.base_offset;
        Self {
            state: rule.to,
            ..self.moved(dx, dy)
        }
    }
}

/// A turn that is about to be tried, with all that its kicks' conditions can ask about.
#[derive(Clone, Copy)]
pub(crate) struct TurnAttempt {
    pub from: Pose,
    pub turn: Turn,
    /// How many kicks with a limit the piece has made.
    pub limited_kicks: u8,
    /// The buttons that are down.
    pub held: Buttons,
}

/// Tests the moves of one kind of piece on one board.
#[derive(Clone, Copy)]
pub(crate) struct Mover<'a> {
    pub board: &'a Bitboard,
    pub piece: &'a PieceRule,
}

impl<'a> Mover<'a> {
    fn shape(self, pose: Pose) -> &'a Shape {
        self.piece.shape(pose.state)
    }

    #[inline(always)]
    pub fn fits(self, pose: Pose) -> bool {
        self.board.fits(self.shape(pose), pose.x, pose.y)
    }

    /// Whether the piece cannot move down.
    #[inline(always)]
    pub fn rests(self, pose: Pose) -> bool {
        !self.fits(pose.moved(0, -1))
    }

    /// How many rows the piece can fall, up to `max_rows`.
    #[inline]
    pub fn room_below(self, pose: Pose, max_rows: i32) -> i32 {
        self.board
            .room_below(self.shape(pose), pose.x, pose.y, max_rows)
    }

    /// Tries a turn by the piece's own kicks, with no button down. Returns where the first kick
    /// that is allowed and fits leads, and that kick.
    #[inline(always)]
    pub fn turn(self, from: Pose, turn: Turn, limited_kicks: u8) -> Option<(Pose, &'a Kick)> {
        let attempt = TurnAttempt {
            from,
            turn,
            limited_kicks,
            held: Buttons::default(),
        };
        self.try_kicks(attempt, &self.piece.turn(from.state, turn).kicks, |_, _| {})
    }

    /// Like [`Self::turn`], by any list of kicks. `on_refusal` is called for each that is refused.
    #[inline(always)]
    pub fn try_kicks(
        self,
        attempt: TurnAttempt,
        kicks: &[Kick],
        mut on_refusal: impl FnMut(&Kick, Refusal),
    ) -> Option<(Pose, &Kick)> {
        let unkicked = attempt.from.turned(self.piece, attempt.turn);
        for kick in kicks {
            let (dx, dy) = kick.offset;
            let kicked = unkicked.moved(dx, dy);
            if !kick.is_unconditional()
                && let Some(refusal) = self.unmet_condition(kick, attempt)
            {
                on_refusal(kick, refusal);
            } else if self.fits(kicked) {
                return Some((kicked, kick));
            } else if let Some(cell) = self.first_blocked(kicked) {
                on_refusal(kick, Refusal::Blocked(cell));
            }
        }
        None
    }

    /// Why a kick may not be tried, if its limit or one of its conditions forbids that.
    pub fn unmet_condition(self, kick: &Kick, attempt: TurnAttempt) -> Option<Refusal> {
        if kick
            .limit
            .is_some_and(|limit| attempt.limited_kicks >= limit)
        {
            return Some(Refusal::Limit);
        }
        let holds = |&condition: &Condition| self.holds(condition, attempt);
        match kick.when.iter().find(|condition| !holds(condition)) {
            Some(Condition::Resting) => Some(Refusal::NotResting),
            Some(Condition::Touching) => Some(Refusal::NotTouching),
            Some(Condition::OffCenter) => self.blocked_center(attempt).map(Refusal::Center),
            Some(other) => Some(Refusal::Needs(other.name())),
            None => kick
                .unless
                .iter()
                .find(holds)
                .map(|it| Refusal::BarredBy(it.name())),
        }
    }

    fn holds(self, condition: Condition, attempt: TurnAttempt) -> bool {
        let is_blocked_towards = |dx| !self.fits(attempt.from.moved(dx, 0));
        match condition {
            Condition::Resting => self.rests(attempt.from),
            Condition::Touching => is_blocked_towards(-1) || is_blocked_towards(1),
            Condition::OffCenter => self.blocked_center(attempt).is_none(),
            Condition::BlockedLeft => is_blocked_towards(-1),
            Condition::BlockedRight => is_blocked_towards(1),
            Condition::Wall => {
                let unkicked = attempt.from.turned(self.piece, attempt.turn);
                unkicked.x < 0 || unkicked.x + self.shape(unkicked).width > self.board.width()
            }
            Condition::LeftHeld => attempt.held.contains(Button::Left),
            Condition::RightHeld => attempt.held.contains(Button::Right),
            Condition::SoftDropHeld => attempt.held.contains(Button::SoftDrop),
        }
    }

    /// The first cell in the way of a turn with no kick, if it is in the pivot's column.
    fn blocked_center(self, attempt: TurnAttempt) -> Option<Pos> {
        let unkicked = attempt.from.turned(self.piece, attempt.turn);
        // The pivot is measured in half cells.
        let (pivot_x, _) = self.shape(unkicked).pivot;
        self.first_blocked(unkicked)
            .filter(|&(x, _)| (2 * (x - unkicked.x) - pivot_x).abs() <= self.piece.scale)
    }

    /// The piece's first blocked cell in reading order: from the top row down, left to right.
    #[inline]
    fn first_blocked(self, pose: Pose) -> Option<Pos> {
        pose.cells(self.piece)
            .filter(|&(x, y)| self.board.is_blocked(x, y))
            .min_by_key(|&(x, y)| (-y, x))
    }
}

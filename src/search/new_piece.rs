//! The search as other programs use it: for a new piece, on a board that need belong to no game.

use super::{Move, Placement, RouteFinder, Search, SearchStart, Unlimited};
use crate::engine::{Bitboard, Mover, Pose, spawn_pose};
use crate::ruleset::{PieceKind, PieceRule, Ruleset};

impl Search {
    /// Replaces `found` with one placement for each set of cells on which a new piece can rest.
    ///
    /// The piece starts where it would appear. It has no placements if it is blocked there, or if
    /// the board is not of the rules' size. Nothing is allocated but to grow `found`, and to fill
    /// the cache.
    pub fn placements(&self, board: &Bitboard, piece: PieceKind, found: &mut Vec<Placement>) {
        self.list_new(board, piece, true, found);
    }

    /// Like [`Self::placements`], but gives each no spin. That is quicker for a piece that can spin.
    pub fn placements_without_spins(
        &self,
        board: &Bitboard,
        piece: PieceKind,
        found: &mut Vec<Placement>,
    ) {
        self.list_new(board, piece, false, found);
    }

    /// How many [placements](Self::placements) there are. It is quicker than listing them.
    pub fn count(&self, board: &Bitboard, piece: PieceKind) -> usize {
        let Some((start, stack_height)) = self.start(board, piece) else {
            return 0;
        };
        let window = self.window(stack_height, start, false);
        window.finder.count(&window.query(board, None, &Unlimited)) as usize
    }

    /// Fills a placement's cells. If that fills a row, it removes every full row, and returns how
    /// many there were. `None`, with the board as it was, if the cells are not free.
    ///
    /// Cells above the hidden rows are lost. No other rule of clearing or collapsing applies, and
    /// no script: for those, place the piece in a clone of the game.
    pub fn place(&self, board: &mut Bitboard, placement: Placement) -> Option<usize> {
        let pose = placement.pose;
        let shape = self.rule_of(placement.kind)?.shape(pose.state);
        if !board.fits(shape, pose.x, pose.y) {
            return None;
        }
        let fills_a_row = board.toggle(shape, pose.x, pose.y);
        let lines = if fills_a_row {
            board.remove_full_rows()
        } else {
            0
        };
        Some(lines as usize)
    }

    /// The `(x, y)` of each cell that a placement fills, in no particular order.
    pub fn cells(&self, placement: Placement) -> impl Iterator<Item = (i32, i32)> {
        let rule = self.rule_of(placement.kind);
        rule.into_iter()
            .flat_map(move |rule| placement.pose.cells(rule))
    }

    /// The fewest presses after which a new piece, dropped straight down, makes a placement with
    /// its spin. `None` if it cannot on this board.
    pub fn route(&self, board: &Bitboard, placement: Placement) -> Option<Vec<Move>> {
        let (start, _) = self.start(board, placement.kind)?;
        RouteFinder::new(&self.rules, board, start, &Unlimited).moves_to(placement)
    }

    /// A piece's shapes and kicks, unless it comes from other rules.
    #[inline]
    fn rule_of(&self, kind: PieceKind) -> Option<&PieceRule> {
        (kind.index() < self.pieces.len()).then(|| &self.rules.geometry[kind])
    }

    fn list_new(
        &self,
        board: &Bitboard,
        kind: PieceKind,
        wants_spins: bool,
        found: &mut Vec<Placement>,
    ) {
        found.clear();
        if let Some((start, stack_height)) = self.start(board, kind) {
            let spin_rule = self.spin_rule(kind).filter(|_| wants_spins);
            let window = self.window(stack_height, start, spin_rule.is_some());
            let query = window.query(board, spin_rule, &Unlimited);
            window.finder.list(&query, kind, found);
        }
    }

    /// A new piece, provided that it can appear on this board, and the height of the stack.
    #[inline(always)]
    fn start(&self, board: &Bitboard, kind: PieceKind) -> Option<(SearchStart, i32)> {
        let geometry = &self.rules.geometry;
        if board.width() != geometry.width || board.rows().len() != geometry.rows as usize {
            return None;
        }
        let stack_height = board.stack_height();
        let mut pose = self.pieces.get(kind.index())?.open_start?;
        if pose.y < stack_height {
            pose = start_pose(&self.rules, &geometry[kind], board)?;
        }
        Some((SearchStart::new(kind, pose), stack_height))
    }
}

/// Where a new piece is after `spawn.drop`, unless it is blocked where it appears.
pub(super) fn start_pose(rules: &Ruleset, piece: &PieceRule, board: &Bitboard) -> Option<Pose> {
    let mover = Mover { board, piece };
    let spawn = Some(spawn_pose(rules, piece)).filter(|&pose| mover.fits(pose))?;
    let rows = mover.room_below(spawn, rules.tuning.spawn.drop.0 as i32);
    Some(spawn.moved(0, -rows))
}

//! Chooses the built-in bot's target, by a beam search through the hold slot and the previews.

use std::cmp::Reverse;

use super::Target;
use super::eval::{Eval, PlayStyle, evaluation_work};
use super::predictor::Predictor;
use super::supply::{PieceSupply, prefer_blind_hold, visible_queue};
use super::timed_search::TimedSearch;
use crate::engine::{Bitboard, Piece};
use crate::ruleset::PieceKind;
use crate::search::{Placement, WorkMeter};

/// The most pieces looked ahead, the one in play included.
const MAX_DEPTH: usize = 3;
/// The beam's width times the board's. A narrow board needs more boards kept at each depth, and
/// each costs less.
const BEAM_COLUMNS: usize = 40;
/// The penalty for topping out, which is worse than any stack that leaves the game going.
const TOP_OUT: Eval = -1 << 40;

/// The game after one sequence of moves.
struct BeamNode {
    board: Bitboard,
    supply: PieceSupply,
    /// What those moves earned, apart from the stack that they leave.
    reward: Eval,
    /// The index of the [`FirstMove`] that the sequence began with.
    first_move: usize,
}

/// One more move from a node. It becomes a node, with a board, only if it is among the best.
struct Candidate {
    /// The index of that node in the beam.
    parent: usize,
    target: Target,
    supply: PieceSupply,
    eval: Eval,
}

/// A move that can be made now.
struct FirstMove {
    target: Target,
    /// How deep the best sequence that begins with it went, and then that sequence's evaluation.
    best: (usize, Eval),
}

/// Lists and evaluates the moves from a node.
struct Expander<'a> {
    predictor: Predictor<'a>,
    style: PlayStyle,
    /// The piece in play, then the previews.
    queue: Vec<PieceKind>,
    /// The board that each move is tried on.
    scratch: Bitboard,
    /// The placements of the piece being tried.
    placements: Vec<Placement>,
}

/// Every target for the piece in play, or for the one that hold would bring, best first. If the
/// allowance runs out, the bot has looked less far ahead, or at only some of the targets.
pub(super) fn rank_targets(predictor: Predictor, piece: &Piece) -> Vec<Target> {
    let world = predictor.world;
    let mut expander = Expander {
        predictor,
        style: PlayStyle::choose(predictor),
        queue: visible_queue(world, piece),
        scratch: predictor.board.clone(),
        placements: Vec::new(),
    };
    let mut first_moves = beam_search(&mut expander, piece);
    first_moves.sort_by_key(|first| Reverse(first.best));
    let mut targets: Vec<_> = first_moves.iter().map(|first| first.target).collect();
    prefer_blind_hold(&mut targets, world);
    targets
}

/// Every move that can be made now, with the best that the search found to follow from it.
fn beam_search(expander: &mut Expander, piece: &Piece) -> Vec<FirstMove> {
    let Predictor { world, board, .. } = expander.predictor;
    let beam_width = (BEAM_COLUMNS / board.width() as usize).max(2);
    let mut beam = vec![BeamNode {
        board: board.clone(),
        supply: PieceSupply::of(world),
        reward: 0,
        first_move: 0,
    }];
    let mut candidates = Vec::with_capacity(256);
    let mut first_moves = Vec::new();
    for depth in 0..MAX_DEPTH {
        let in_play = (depth == 0).then_some(piece);
        candidates.clear();
        for (index, node) in beam.iter().enumerate() {
            expander.expand(index, node, in_play, &mut candidates);
        }
        candidates.sort_by_key(|candidate| Reverse(candidate.eval));
        if depth == 0 {
            first_moves.extend(candidates.iter().map(|candidate| FirstMove {
                target: candidate.target,
                best: (0, candidate.eval),
            }));
        }

        let mut next_beam = Vec::with_capacity(beam_width);
        for (rank, candidate) in candidates.iter().take(beam_width).enumerate() {
            let tops_out = candidate.eval <= TOP_OUT / 2;
            if tops_out {
                continue;
            }
            let parent = &beam[candidate.parent];
            let first_move = if depth == 0 { rank } else { parent.first_move };
            let first = &mut first_moves[first_move];
            first.best = first.best.max((depth, candidate.eval));
            let mut board = parent.board.clone();
            let reward = expander
                .style
                .lock_piece(&mut board, world, &candidate.target);
            next_beam.push(BeamNode {
                board,
                supply: candidate.supply,
                reward: parent.reward + reward,
                first_move,
            });
        }
        beam = next_beam;
    }
    first_moves
}

impl Expander<'_> {
    /// Adds a candidate for every move that can follow `node`, which is at `index` in the beam.
    /// For the first move, `in_play` is the real piece.
    fn expand(
        &mut self,
        index: usize,
        node: &BeamNode,
        in_play: Option<&Piece>,
        candidates: &mut Vec<Candidate>,
    ) {
        let predictor = Predictor {
            board: &node.board,
            ..self.predictor
        };
        let world = predictor.world;
        let work_per_candidate = evaluation_work(&node.board);
        for option in node.supply.options(&self.queue, world) {
            if predictor.allowance.is_used_up() {
                return;
            }
            let piece = match in_play {
                Some(piece) if !option.uses_hold => Some(piece.clone()),
                _ => predictor.spawn(option.kind),
            };
            let Some(piece) = piece else {
                continue;
            };
            self.find_placements(predictor, &piece);
            for &Placement { pose, .. } in &self.placements {
                let target = Target {
                    hold: option.uses_hold,
                    ..Target::new(option.kind, pose)
                };
                self.scratch.rows_mut().copy_from_slice(node.board.rows());
                let reward = self.style.lock_piece(&mut self.scratch, world, &target);
                let stack = self.style.evaluate(&self.scratch);
                let penalty = self.top_out_penalty(&target, option.supply);
                candidates.push(Candidate {
                    parent: index,
                    target,
                    supply: option.supply,
                    eval: node.reward + reward + stack + penalty,
                });
                if !predictor.allowance.spend(work_per_candidate) {
                    return;
                }
            }
        }
    }

    /// Replaces `self.placements` with those that the piece can reach.
    fn find_placements(&mut self, predictor: Predictor, piece: &Piece) {
        let Predictor { search, board, .. } = predictor;
        if !predictor.is_gravity_fast() {
            let allowance = predictor.allowance.share(8);
            search.list_without_spins(board, piece.into(), &allowance, &mut self.placements);
            if !allowance.is_used_up() {
                return;
            }
            // There might be no allowance for a route to what it found. The timed search finds the
            // nearest placements first, and their routes are cheap.
        }
        self.placements.clear();
        self.placements
            .extend(TimedSearch::new(predictor.with_share(4), piece).placements());
    }

    /// The penalty if the move just made on the scratch board sticks out at the top, or leaves the
    /// next piece no room to appear.
    fn top_out_penalty(&self, target: &Target, supply: PieceSupply) -> Eval {
        let world = self.predictor.world;
        let geometry = &world.rules.geometry;
        let shape = geometry[target.kind].shape(target.pose.state);
        let sticks_out = target.pose.y + shape.height > geometry.height;
        let is_blocked = |&kind: &PieceKind| {
            let physics = world.physics_on(&self.scratch, kind);
            self.predictor.allowance.spend(2);
            !physics.mover.fits(physics.spawn_pose())
        };
        let blocks_next = match self.queue.get(supply.next) {
            Some(next) => is_blocked(next),
            None => {
                let possible_pieces = &world.tuning().randomizer_rules.pieces;
                self.scratch.stack_height() > geometry.height / 2
                    && possible_pieces.iter().any(is_blocked)
            }
        };
        TOP_OUT * (Eval::from(sticks_out) + 2 * Eval::from(blocks_next))
    }
}

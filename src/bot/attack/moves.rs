//! Lists the moves from a node of the search, and plays each on a copy of its board.

use super::Node;
use super::judge::Judge;
use super::stack::Surface;
use crate::bot::Target;
use crate::bot::eval::Eval;
use crate::bot::level::Skill;
use crate::bot::predictor::Predictor;
use crate::bot::supply::{PieceOption, PieceSupply, visible_queue};
use crate::bot::timed_search::TimedSearch;
use crate::engine::{Bitboard, ClearFacts, Piece, Pose, Random, World};
use crate::ruleset::{LockOut, PieceKind, Shape, Spin};
use crate::search::{Placement, SearchStart, WorkMeter};

/// The penalty for topping out, which is worse than any stack that leaves the game going.
const TOP_OUT: Eval = -1 << 40;
/// The work of listing a piece's placements, besides what the search itself counts.
const LISTING_WORK: u64 = 200;

/// All that the search follows of a game, apart from its board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Standing {
    pub supply: PieceSupply,
    /// How many pieces in a row have cleared something.
    pub clear_streak: i64,
    pub difficult_streak: i64,
    /// The rows of garbage that are waiting to rise.
    pub pending_rows: i64,
    /// The rows that have risen during the search. A player cannot know where their holes will be,
    /// so they are not put on the board, and only count as height.
    pub risen_rows: i32,
    /// How many rows at the bottom of the board came as garbage.
    pub garbage_rows: i32,
}

impl Standing {
    pub fn of(world: &World) -> Self {
        let rows = 0..world.board.bits().stack_height();
        Self {
            supply: PieceSupply::of(world),
            clear_streak: world.clear_streak,
            difficult_streak: world.difficult_streak,
            pending_rows: world.garbage.totals.pending(),
            risen_rows: 0,
            garbage_rows: rows.take_while(|&y| world.is_garbage_row(y)).count() as i32,
        }
    }

    /// Cancels waiting garbage with a lock's attack, and lets the rest rise if the rules say so.
    fn settle_garbage(&mut self, attack: i64, world: &World) {
        let rules = &world.tuning().garbage;
        if rules.cancel {
            self.pending_rows -= attack.min(self.pending_rows);
        }
        let is_blocked = rules.clears_block && self.clear_streak > 0;
        if !is_blocked {
            let rising = self.pending_rows.min(rules.cap.0);
            self.pending_rows -= rising;
            self.risen_rows += rising as i32;
        }
    }
}

/// A move that has been played and evaluated.
pub(super) struct Move {
    pub target: Target,
    pub standing: Standing,
    /// What it and the moves before it earned.
    pub reward: Eval,
    /// That reward, and the worth of the game that it leaves.
    pub eval: Eval,
    pub tops_out: bool,
}

impl Move {
    pub fn board_after(&self, before: &Bitboard, world: &World) -> Bitboard {
        let Target { kind, pose, .. } = self.target;
        let mut board = before.clone();
        if board.toggle(world.rules.geometry[kind].shape(pose.state), pose.x, pose.y) {
            board.remove_full_rows();
        }
        board
    }
}

/// A node whose moves are being tried.
struct Origin<'a> {
    node: &'a Node,
    surface: Surface,
    /// How many moves have led to it.
    depth: usize,
}

pub(super) struct Expander {
    judge: Judge,
    /// The piece in play, then the previews.
    queue: Vec<PieceKind>,
    sight: usize,
    /// The board that each move is tried on.
    scratch: Bitboard,
    /// The placements of the piece being tried.
    placements: Vec<Placement>,
    /// No piece appears below this row.
    lowest_spawn_row: i32,
    carelessness: Eval,
    /// Draws the misjudgements. It is seeded by the count of pieces, so they are the same each time.
    random: Random,
}

impl Expander {
    pub fn new(predictor: Predictor, piece: &Piece, skill: Skill) -> Self {
        let world = predictor.world;
        let queue = visible_queue(world, piece);
        let sight = skill.depth.min(queue.len());
        let kinds = queue.iter().chain(&world.tuning().randomizer_rules.pieces);
        let spawn_rows = kinds.map(|&kind| world.physics(kind).spawn_pose().y);
        let lowest_spawn_row = spawn_rows.min().unwrap_or(0);
        Self {
            judge: Judge::new(predictor, skill, sight, lowest_spawn_row),
            sight,
            queue,
            scratch: predictor.board.clone(),
            placements: Vec::new(),
            lowest_spawn_row,
            carelessness: skill.carelessness,
            random: Random::new(world.pieces as u64),
        }
    }

    /// How many pieces are looked at, the one in play included.
    pub fn sight(&self) -> usize {
        self.sight
    }

    /// Calls `on_move` with each move that can follow `node`, which `depth` moves have led to.
    pub fn expand(
        &mut self,
        predictor: Predictor,
        node: &Node,
        in_play: &Piece,
        depth: usize,
        on_move: &mut dyn FnMut(Move),
    ) {
        let predictor = Predictor {
            board: &node.board,
            ..predictor
        };
        let origin = Origin {
            node,
            surface: Surface::of(&node.board, node.board.stack_height()),
            depth,
        };
        for option in node.standing.supply.options(&self.queue, predictor.world) {
            self.placements.clear();
            if depth == 0 && !option.uses_hold {
                self.list_exact_placements(predictor, in_play);
            } else if depth == 0 || (depth == 1 && predictor.is_gravity_fast()) {
                if let Some(piece) = predictor.spawn(option.kind) {
                    self.list_exact_placements(predictor, &piece);
                }
            } else {
                self.list_likely_placements(predictor, option.kind, &origin.surface);
            }
            for index in 0..self.placements.len() {
                on_move(self.play(predictor, &origin, &option, self.placements[index]));
                if predictor.allowance.is_used_up() {
                    return;
                }
            }
        }
    }

    /// Lists the placements that a piece can reach in time.
    fn list_exact_placements(&mut self, predictor: Predictor, piece: &Piece) {
        let Predictor { search, board, .. } = predictor;
        if !predictor.is_gravity_fast() {
            let allowance = predictor.allowance.share(8);
            search.list_with_spins(board, piece.into(), &allowance, &mut self.placements);
            if !allowance.is_used_up() {
                return;
            }
            // There might be no allowance for a route to what it found.
            self.placements.clear();
        }
        let search = TimedSearch::new(predictor.with_share(4), piece);
        self.placements.extend(search.placements_with_spins());
    }

    /// Lists the placements of a piece that is further off. It would take too long
    /// to follow each through time, so those that gravity rules out are only estimated.
    fn list_likely_placements(&mut self, predictor: Predictor, kind: PieceKind, surface: &Surface) {
        let Predictor {
            world,
            search,
            board,
            ..
        } = predictor;
        let start = SearchStart::at_spawn(world, kind, board);
        predictor.allowance.spend(LISTING_WORK);
        let allowance = predictor.allowance.share(8);
        search.list_with_spins(board, start, &allowance, &mut self.placements);
        if let Some(columns) = self.judge.reachable_columns(surface) {
            let piece = &world.rules.geometry[kind];
            self.placements.retain(|Placement { pose, .. }| {
                columns.start <= pose.x && pose.x + piece.shape(pose.state).width <= columns.end
            });
        }
    }

    /// Plays one move on the scratch board, and evaluates it.
    fn play(
        &mut self,
        predictor: Predictor,
        origin: &Origin,
        option: &PieceOption,
        Placement { pose, spin, .. }: Placement,
    ) -> Move {
        let world = predictor.world;
        let node = origin.node;
        let shape = world.rules.geometry[option.kind].shape(pose.state);
        let mut standing = Standing {
            supply: option.supply,
            ..node.standing
        };
        let mut target = Target {
            hold: option.uses_hold,
            ..Target::new(option.kind, pose)
        };

        self.scratch.rows_mut().copy_from_slice(node.board.rows());
        let mut height = origin.surface.stack_height().max(pose.y + shape.height);
        let mut reward = 0;
        let mut attack = 0;
        if self.scratch.toggle(shape, pose.x, pose.y) {
            let facts = self.clear_rows(spin, &mut standing, world);
            height -= facts.lines as i32;
            attack = facts.attack(world.tuning(), world.frame).total();
            reward += self.judge.clear_reward(facts, attack, origin.depth);
            target.spin = (spin != Spin::None).then_some(spin);
        } else {
            standing.clear_streak = 0;
        }
        standing.settle_garbage(attack, world);
        let is_tucked = origin.surface.covers(shape, pose);
        reward += self.judge.placement_reward(&target, is_tucked);
        if origin.depth == 0 && self.carelessness > 0 {
            reward += self.random.below(self.carelessness as u64) as Eval;
        }

        let coming = self.queue.get(standing.supply.next..).unwrap_or_default();
        let worth = self
            .judge
            .worth(predictor, &self.scratch, height, &standing, coming);
        let tops_out = is_locked_out(shape, pose, &node.standing, world)
            || self.blocks_next_piece(height, &standing, predictor);
        reward += node.reward;
        Move {
            target,
            standing,
            reward,
            eval: reward + worth + TOP_OUT * Eval::from(tops_out),
            tops_out,
        }
    }

    /// Takes the full rows out of the scratch board, and moves the streaks on.
    fn clear_rows(&mut self, spin: Spin, standing: &mut Standing, world: &World) -> ClearFacts {
        let bottom_rows = self
            .scratch
            .rows()
            .iter()
            .take(standing.garbage_rows as usize);
        let full_row = self.scratch.full_row();
        let garbage_lines = bottom_rows.filter(|&&row| row == full_row).count();
        let lines = self.scratch.remove_full_rows() as usize;
        let facts = ClearFacts {
            lines,
            spin,
            combo: standing.clear_streak,
            difficult_streak: standing.difficult_streak,
            is_perfect: standing.risen_rows == 0 && self.scratch.rows().iter().all(|&row| row == 0),
            has_garbage: garbage_lines > 0,
        };
        standing.clear_streak += 1;
        standing.difficult_streak = facts.streak_after(world.tuning());
        standing.garbage_rows -= garbage_lines as i32;
        facts
    }

    /// Whether the scratch board, which is so high, leaves the next piece no room to appear. If
    /// that piece is unknown, there must be room for any.
    fn blocks_next_piece(&self, height: i32, standing: &Standing, predictor: Predictor) -> bool {
        if height + standing.risen_rows <= self.lowest_spawn_row {
            return false;
        }
        let world = predictor.world;
        let is_blocked = |&kind: &PieceKind| {
            let physics = world.physics_on(&self.scratch, kind);
            let pose = physics.spawn_pose().moved(0, -standing.risen_rows);
            predictor.allowance.spend(2);
            !physics.mover.fits(pose)
        };
        match self.queue.get(standing.supply.next) {
            Some(next) => is_blocked(next),
            None => world
                .tuning()
                .randomizer_rules
                .pieces
                .iter()
                .any(is_blocked),
        }
    }
}

/// Whether a piece that locks here loses the game, or loses cells over the top of the board.
fn is_locked_out(shape: &Shape, pose: Pose, standing: &Standing, world: &World) -> bool {
    let geometry = &world.rules.geometry;
    let bottom = pose.y + standing.risen_rows;
    let top = bottom + shape.height;
    match world.tuning().top_out.lock_out {
        LockOut::Off => top > geometry.rows,
        LockOut::Whole => top > geometry.rows || bottom >= geometry.height,
        LockOut::Partial => top > geometry.height,
    }
}

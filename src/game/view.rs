//! A game at one moment, as plain data for whatever draws it.

use std::sync::Arc;

use super::joins::Joins;
use crate::engine::{AttackTotals, Loss, PieceSpec, Pose, Rank, Stage, Status, World};
use crate::ruleset::{CellType, Color, Counter, FRAME, Geometry, State};
use crate::script::Hud;

/// Everything there is to draw.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// The ruleset's name, with the mode's.
    pub name: String,
    /// The number of columns.
    pub width: i32,
    /// The number of visible rows.
    pub height: i32,
    /// The number of hidden rows, above the visible ones.
    pub hidden: i32,
    /// How many of the hidden rows the pieces take up as they appear.
    pub headroom: i32,
    /// The width of the widest piece and the height of the tallest, unturned.
    pub largest_piece: (i32, i32),
    /// The locked cells, from the floor up.
    pub stack: Vec<Tile>,
    /// The piece in play.
    pub piece: Option<PieceView>,
    /// How many rows below the piece its ghost lies, where the rules and the scripts show one.
    pub ghost: Option<i32>,
    /// The previews, each with its least x and y at 0.
    pub queue: Vec<PieceView>,
    /// How many previews there is room for.
    pub previews: usize,
    /// Whether there is a hold slot.
    pub has_hold: bool,
    /// Whether hold would work now.
    pub can_hold: bool,
    /// The held piece, with its least x and y at 0.
    pub hold: Option<PieceView>,
    /// How far the clear delay has run, from 0 to 1, while cells are clearing.
    pub clearing: Option<f32>,
    /// Whether the rules overrule the player's own handling.
    pub fixed_handling: bool,
    /// The counters that the rules show, in order.
    pub counters: Vec<Counter>,
    /// The score.
    pub score: i64,
    /// The lines cleared.
    pub lines: i64,
    /// The level.
    pub level: i64,
    /// The pieces locked.
    pub pieces: i64,
    /// How many buttons have been pressed.
    pub presses: u64,
    /// How many frames have run.
    pub frame: u64,
    /// How long those frames last, in milliseconds, but for any while the clock was stopped.
    pub milliseconds: u64,
    /// The value that each counter must reach to win, with time in milliseconds.
    pub goals: Vec<(Counter, i64)>,
    /// The figure by which a script ranks the game, if it has named one.
    pub rank: Option<Rank>,
    /// Whether a script has said that the game has no rank.
    pub unranked: bool,
    /// Whether the game is still going.
    pub status: Status,
    /// Why it was lost.
    pub loss: Option<Loss>,
    /// What the scripts draw.
    pub hud: Hud,
    /// Attack and garbage, if the rules have attack or any has arrived.
    pub garbage: Option<GarbageView>,
}

/// What a game has attacked with, and what is waiting to rise in it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GarbageView {
    /// The rows so far.
    pub totals: AttackTotals,
    /// The rows of each waiting packet, oldest first.
    pub packets: Vec<i64>,
    /// How many of those rows would rise now, after a piece that clears nothing.
    pub due: i64,
}

/// One filled cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tile {
    /// Its column, from the left wall.
    pub x: i32,
    /// Its row, from the floor.
    pub y: i32,
    /// Its character in a grid.
    pub letter: char,
    /// Its colour.
    pub color: Color,
    /// From 0, which hides it, to 100. It is the product of its colour's own and what scripts ask for.
    pub opacity: u8,
    /// Its colour's own opacity, in percent.
    pub(crate) alpha: u8,
    /// Whether it is removed when the clear delay ends.
    pub clearing: bool,
    /// Whether it stays where it is when others fall.
    pub fixed: bool,
    /// Whether it is drawn flat in its `color`, whatever a theme makes of its letter.
    pub plain: bool,
    /// Whether only those of its edges are drawn at which it is not joined.
    pub outline: bool,
    pub(crate) joins: Joins,
}

/// A piece, wherever it is shown.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PieceView {
    /// Its name.
    pub name: Arc<str>,
    /// How it is turned.
    pub state: State,
    /// Its cells, sorted by x and then by y.
    pub tiles: Vec<Tile>,
}

impl Tile {
    pub(crate) fn new((x, y): (i32, i32), cell_type: &CellType) -> Self {
        Self {
            x,
            y,
            letter: cell_type.letter,
            color: cell_type.color,
            opacity: cell_type.alpha,
            alpha: cell_type.alpha,
            clearing: false,
            fixed: cell_type.fixed,
            plain: false,
            outline: false,
            joins: Joins::default(),
        }
    }

    /// Whether it is drawn as one shape with the neighbour `dx` columns to the right and `dy` rows
    /// up. A diagonal neighbour counts only if the two cells between them do.
    pub fn is_joined_to(&self, dx: i32, dy: i32) -> bool {
        self.joins.has((dx, dy))
    }
}

impl PieceView {
    /// A piece as it appears, with its least x and y at 0, to be drawn beside the board.
    pub(crate) fn at_origin(geometry: &Geometry, spec: &PieceSpec) -> Self {
        let origin = Pose {
            x: 0,
            y: 0,
            state: State::Spawn,
        };
        Self::new(geometry, spec, origin)
    }

    pub(crate) fn new(geometry: &Geometry, spec: &PieceSpec, pose: Pose) -> Self {
        let rule = &geometry[spec.kind];
        let cell_types = spec.cell_types(rule.shape(pose.state));
        let mut tiles: Vec<_> = pose
            .cells(rule)
            .zip(cell_types)
            .map(|(pos, cell_type)| Tile::new(pos, cell_type))
            .collect();
        tiles.sort_by_key(|tile| (tile.x, tile.y));
        Self {
            name: rule.name.clone(),
            state: pose.state,
            tiles,
        }
    }
}

impl View {
    pub(super) fn new(world: &World, hud: Hud) -> Self {
        let geometry = &*world.rules.geometry;
        let tuning = world.tuning();
        let at_origin = |spec| PieceView::at_origin(geometry, spec);
        Self {
            name: world.rules.name().to_owned(),
            width: geometry.width,
            height: geometry.height,
            hidden: geometry.rows - geometry.height,
            headroom: headroom(world),
            largest_piece: largest_piece(geometry),
            stack: stack_tiles(world),
            piece: world
                .piece
                .as_ref()
                .map(|piece| PieceView::new(geometry, &piece.spec, piece.pose)),
            ghost: ghost_distance(world),
            queue: world.previews().map(at_origin).collect(),
            previews: tuning.queue.previews.0 as usize,
            has_hold: tuning.hold.enabled,
            can_hold: world.can_hold(),
            hold: world.hold.as_ref().map(at_origin),
            clearing: clear_progress(world),
            fixed_handling: tuning.handling.fixed,
            counters: tuning.display.counters.to_vec(),
            score: world.score,
            lines: world.lines,
            level: world.level(),
            pieces: world.pieces,
            presses: world.presses,
            frame: world.frame,
            milliseconds: world.milliseconds(),
            goals: goals(world),
            rank: world.rank().cloned(),
            unranked: world.ranking.is_unranked(),
            status: world.status(),
            loss: world.loss().cloned(),
            hud,
            garbage: garbage_view(world),
        }
        .with_looks(world)
    }

    /// The scripts' stats, without any that has the label of the figure that ranks the game.
    pub(crate) fn other_stats(&self) -> impl Iterator<Item = &(String, String)> {
        let is_rank = |label: &str| {
            let rank = self.rank.as_ref();
            rank.is_some_and(|rank| rank.label.eq_ignore_ascii_case(label))
        };
        self.hud
            .stats
            .iter()
            .filter(move |(label, _)| !is_rank(label))
    }

    /// A counter's value, with time in milliseconds.
    pub fn counter(&self, counter: Counter) -> i64 {
        match counter {
            Counter::Score => self.score,
            Counter::Level => self.level,
            Counter::Lines => self.lines,
            Counter::Time => self.milliseconds as i64,
            Counter::Pieces => self.pieces,
        }
    }
}

fn garbage_view(world: &World) -> Option<GarbageView> {
    let queue = &world.garbage;
    let is_shown = world.tuning().has_attack || queue.totals != AttackTotals::default();
    is_shown.then(|| GarbageView {
        totals: queue.totals,
        packets: queue.packets().map(|packet| packet.rows).collect(),
        due: queue.due_rows(&world.tuning().garbage, world.frame),
    })
}

/// How many hidden rows the pieces take up as they appear.
fn headroom(world: &World) -> i32 {
    let geometry = &world.rules.geometry;
    let highest_top = geometry
        .kinds()
        .map(|kind| world.spawn_pose(kind).y + geometry[kind].states[0].height)
        .fold(geometry.height, i32::max);
    highest_top.min(geometry.rows) - geometry.height
}

/// The width of the widest piece and the height of the tallest, unturned.
fn largest_piece(geometry: &Geometry) -> (i32, i32) {
    let mut width = 1;
    let mut height = 1;
    for kind in geometry.kinds() {
        let shape = &geometry[kind].states[0];
        width = shape.width.max(width);
        height = shape.height.max(height);
    }
    (width, height)
}

/// How many rows below the piece its ghost lies, if one is shown.
fn ghost_distance(world: &World) -> Option<i32> {
    if !world.tuning().display.ghost || world.outcome().is_some() {
        return None;
    }
    let piece = world.piece.as_ref()?;
    Some(world.mover(piece.kind()).room_below(piece.pose, i32::MAX))
}

/// How far the clear delay has run, from 0 to 1, while cells are clearing.
fn clear_progress(world: &World) -> Option<f32> {
    let Stage::Clearing { wait, .. } = world.stage else {
        return None;
    };
    let delay = world.level_timing.clear_delay.max(FRAME);
    Some((1.0 - wait as f32 / delay as f32).clamp(0.0, 1.0))
}

/// The locked cells, from the floor up.
fn stack_tiles(world: &World) -> Vec<Tile> {
    let tiles = world.board.cells().map(|(pos, cell)| Tile {
        clearing: cell.clearing,
        ..Tile::new(pos, &cell.cell_type)
    });
    tiles.collect()
}

/// The value that each counter must reach to win, with time in milliseconds.
fn goals(world: &World) -> Vec<(Counter, i64)> {
    let goal = &world.tuning().goal;
    let frame_rate = world.tuning().timing.frame_rate;
    let time_goal = world
        .level_timing
        .last_frame
        .map(|frame| (Counter::Time, frame_rate.milliseconds(frame) as i64));
    goal.counts().chain(time_goal).collect()
}

//! The starting conditions of a game, and the world that they make.

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::board::{Board, Cell};
use super::motion::{Mover, Pose};
use super::piece::{Piece, PieceSpec};
use super::queue_text::read_pieces;
use super::quiz::Quiz;
use super::world::World;
use super::written_piece::{WrittenPiece, paint};
use crate::ruleset::{
    Count, Geometry, Grid, Int, MAX_COUNT, PieceKind, Ruleset, State, read_items,
};
use crate::source::{Fault, Within};

/// A game's seed and start level, and for a scenario the position.
///
/// ```
/// let rules = tetris::Ruleset::built_in("guideline")?;
/// let setup = tetris::Setup::new(7).level(5).queue("IO").board("######....");
/// assert_eq!(tetris::Game::start(&rules, &setup)?.level(), 5);
/// # Ok::<(), tetris::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub(crate) seed: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) level: Option<Count>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) board: Option<String>,
    /// A grid that gives the cells of each piece on the board a character of their own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) board_pieces: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) queue: Option<Queue>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(default, deserialize_with = "read_stored_piece")]
    pub(crate) piece: Option<PlacedPiece>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) hold: Option<WrittenPiece>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) score: Option<Count>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) lines: Option<Count>,
    /// How many pieces in a row have cleared something.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) streak: Option<Count>,
    /// Whether the last line clear was difficult.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) back_to_back: Option<bool>,
    /// Whether pieces fall and lock by themselves at the start.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) gravity: Option<bool>,
    /// For each script, by its name, values for the fields of its `this`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) this: Option<serde_json::Map<String, serde_json::Value>>,
}

/// Pieces that are dealt before the randomizer's, as they were written.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum Queue {
    /// One string, such as `"IOL"`.
    Letters(String),
    /// A list of pieces.
    Names(Vec<WrittenPiece>),
}

impl<'de> Deserialize<'de> for Queue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(QueueVisitor)
    }
}

struct QueueVisitor;

impl<'de> Visitor<'de> for QueueVisitor {
    type Value = Queue;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("the letters of some pieces as one string, or a list of their names")
    }

    fn visit_str<E: Error>(self, letters: &str) -> Result<Queue, E> {
        Ok(Queue::Letters(letters.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, names: A) -> Result<Queue, A::Error> {
        read_items(names).map(Queue::Names)
    }
}

impl Queue {
    /// Looks up each piece in the ruleset.
    pub fn kinds(&self, geometry: &Geometry) -> Result<Vec<PieceKind>, Fault> {
        match self {
            Self::Letters(letters) => geometry.kinds_in(letters),
            Self::Names(pieces) => {
                let names: Vec<_> = pieces.iter().map(|piece| piece.name().to_owned()).collect();
                geometry.kinds_named(&names)
            }
        }
    }

    /// The pieces with their own cells, provided that each can appear on this board.
    fn specs(&self, geometry: &Geometry) -> Result<Vec<PieceSpec>, Fault> {
        if let Self::Letters(text) = self {
            return read_pieces(text, geometry);
        }
        let mut specs = Vec::new();
        for (index, kind) in self.kinds(geometry)?.into_iter().enumerate() {
            geometry.check_fits(&geometry[kind])?;
            let cells = self.listed().get(index).and_then(WrittenPiece::cells);
            specs.push(paint(kind, cells, geometry).within(index)?);
        }
        Ok(specs)
    }

    /// The pieces, if they are written as a list.
    fn listed(&self) -> &[WrittenPiece] {
        match self {
            Self::Letters(_) => &[],
            Self::Names(pieces) => pieces,
        }
    }

    /// Puts the pieces in a new world's queue. A quiz fills the hold slot too.
    fn deal_into(&self, world: &mut World) -> Result<(), Fault> {
        let geometry = world.rules.geometry.clone();
        let quiz = match self {
            Self::Letters(letters) => Quiz::parse(letters, &geometry),
            Self::Names(_) => None,
        };
        let specs = match quiz {
            Some(quiz) => {
                quiz.set_out(world)?;
                read_pieces(quiz.rest, &geometry)?
            }
            None => self.specs(&geometry)?,
        };
        world.queue.extend(specs);
        Ok(())
    }
}

/// A piece that is already in play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table of `name`, `state` and `at`")]
pub(crate) struct PlacedPiece {
    pub name: String,
    #[serde(default)]
    pub state: State,
    /// The least x and y among its cells. Without it, the piece is where it would spawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<[Int<-1000, 1000>; 2]>,
    /// Its own cells, as [`paint`] takes them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cells: Option<String>,
}

/// Reads a piece as a replay stores it. Unlike in a scenario, which is typed by hand, an unknown
/// field is ignored.
fn read_stored_piece<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<PlacedPiece>, D::Error> {
    #[derive(Deserialize)]
    struct StoredPiece {
        name: String,
        #[serde(default)]
        state: State,
        at: Option<[Int<-1000, 1000>; 2]>,
        cells: Option<String>,
    }

    let piece = Option::<StoredPiece>::deserialize(deserializer)?;
    Ok(piece.map(|piece| PlacedPiece {
        name: piece.name,
        state: piece.state,
        at: piece.at,
        cells: piece.cells,
    }))
}

impl Setup {
    /// An empty board, with this seed for every random stream.
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            ..Self::default()
        }
    }

    /// Starts at this level and not at the ruleset's.
    pub fn level(self, level: u32) -> Self {
        Self {
            level: Some(to_count(level)),
            ..self
        }
    }

    /// Fills the bottom rows from a grid.
    pub fn board(self, grid: &str) -> Self {
        Self {
            board: Some(grid.to_owned()),
            ..self
        }
    }

    /// Deals these pieces first: letters, or names with spaces between them. In `[T](I)SZ`, T is
    /// held and I is the first to play.
    pub fn queue(self, pieces: &str) -> Self {
        Self {
            queue: Some(Queue::Letters(pieces.to_owned())),
            ..self
        }
    }

    /// Puts the piece of this name in the hold slot.
    pub fn hold(self, name: &str) -> Self {
        Self {
            hold: Some(name.to_owned().into()),
            ..self
        }
    }

    /// Starts with the piece of this name in play, and its least x and y `at` this place. The queue
    /// follows it.
    pub fn piece(self, name: &str, state: State, at: (i32, i32)) -> Self {
        let piece = PlacedPiece {
            name: name.to_owned(),
            state,
            at: Some([at.0, at.1].map(|it| Int(it.clamp(-1000, 1000).into()))),
            cells: None,
        };
        Self {
            piece: Some(piece),
            ..self
        }
    }

    /// Starts with this score.
    pub fn score(self, score: u32) -> Self {
        Self {
            score: Some(to_count(score)),
            ..self
        }
    }

    /// Starts with so many lines cleared.
    pub fn lines(self, lines: u32) -> Self {
        Self {
            lines: Some(to_count(lines)),
            ..self
        }
    }

    /// Starts as if so many pieces in a row had cleared something.
    pub fn streak(self, pieces: u32) -> Self {
        Self {
            streak: Some(to_count(pieces)),
            ..self
        }
    }

    /// Starts as if the last line clear had been difficult, or not.
    pub fn back_to_back(self, was_difficult: bool) -> Self {
        Self {
            back_to_back: Some(was_difficult),
            ..self
        }
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The level to start at, unless it is the ruleset's. For the position, start a game and ask
    /// that.
    pub fn start_level(&self) -> Option<i64> {
        self.level.map(|level| level.0)
    }

    /// Whether it holds nothing that the first release would pass over, and so play differently.
    pub(crate) fn suits_first_release(&self) -> bool {
        let queued = self.queue.as_ref().map_or(&[][..], Queue::listed);
        let mut waiting = queued.iter().chain(&self.hold);
        waiting.all(|piece| piece.cells().is_none())
            && self.piece.iter().all(|piece| piece.cells.is_none())
            && self.board_pieces.is_none()
            && self.streak.is_none()
            && self.back_to_back.is_none()
            && self.gravity.is_none()
            && self.this.is_none()
    }

    /// Builds the world as it is before `on_start` runs.
    pub(crate) fn world(&self, rules: &Ruleset) -> Result<World, Fault> {
        let geometry = &*rules.geometry;
        let level = self.level.unwrap_or(rules.tuning.levels.start);
        let mut world = World::new(rules, self.seed, level.0);
        if self.gravity == Some(false) {
            world.set_gravity(false);
        }
        if let Some(grid) = &self.board {
            world.board = Board::from_grid(grid, geometry, 0).within("board")?;
        }
        if let Some(grid) = &self.board_pieces {
            world.pieces = number_pieces(&mut world.board, grid).within("board_pieces")?;
        }
        if let Some(piece) = &self.hold {
            let kind = geometry.playable(piece.name()).within("hold")?;
            world.hold = Some(paint(kind, piece.cells(), geometry).within("hold")?);
        }
        if let Some(piece) = &self.piece {
            world.piece = Some(piece.to_piece(&world).within("piece")?);
        }
        if let Some(queue) = &self.queue {
            queue.deal_into(&mut world).within("queue")?;
        }
        world.score = self.score.map_or(0, |score| score.0);
        world.lines = self.lines.map_or(0, |lines| lines.0);
        world.clear_streak = self.streak.map_or(0, |streak| streak.0);
        world.difficult_streak = self.back_to_back.map_or(0, i64::from);
        Ok(world)
    }
}

fn to_count(number: u32) -> Count {
    Int(i64::from(number).min(MAX_COUNT))
}

/// Makes one locked piece of the cells that share a character in `grid`. The pieces are numbered
/// from 1, in the order of their characters. Returns how many there are.
fn number_pieces(board: &mut Board, grid: &str) -> Result<i64, Fault> {
    let is_label = |_| true;
    let grid = Grid::parse(grid, Some(board.bits().width() as usize), &is_label)?;
    let mut places = grid.cells(Ok)?;
    places.sort_by_key(|&(_, _, label)| label);
    let mut piece = 0;
    for places in places.chunk_by(|a, b| a.2 == b.2) {
        piece += 1;
        for &(x, y, label) in places {
            let Some(cell) = board.get((x, y)).cloned() else {
                let message = format!("`{label}` is at [{x}, {y}], where the board is empty");
                let help = "this grid lies over `board`, from the floor up";
                return Err(Fault::new(message).help(help));
            };
            board.set((x, y), Some(Cell { piece, ..cell }));
        }
    }
    Ok(piece)
}

impl PlacedPiece {
    /// Builds the piece, and checks that it fits the board where it is.
    fn to_piece(&self, world: &World) -> Result<Piece, Fault> {
        let geometry = &world.rules.geometry;
        let kind = geometry.playable(&self.name).within("name")?;
        let spawn = world.spawn_pose(kind);
        let (x, y) = match self.at {
            Some([x, y]) => (x.0 as i32, y.0 as i32),
            None => (spawn.x, spawn.y),
        };
        let pose = Pose {
            x,
            y,
            state: geometry[kind].wrap(self.state),
        };
        let mover = Mover {
            board: world.board.bits(),
            piece: &geometry[kind],
        };
        if !mover.fits(pose) {
            let message = format!("the piece overlaps the stack or leaves the board at [{x}, {y}]");
            let help = "`at` is the least x and the least y among its cells, \
                        counted from the left wall and the floor";
            return Err(Fault::new(message).help(help).within("at"));
        }
        let spec = paint(kind, self.cells.as_deref(), geometry)?;
        Ok(Piece::new(spec, pose, 0))
    }
}

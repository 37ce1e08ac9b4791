//! Where the bot would put the piece. It finds out by playing a copy of the game, a time slice at a
//! time, so a hint is always a move that the rules and their scripts allow.

use super::editor::Editor;
use crate::app::deadline::Deadline;
use crate::bot::{Bot, BotAction};
use crate::engine::{Edit, Entry, Happening, Status, World};
use crate::game::{Game, PieceView, Tile};
use crate::source::Error;

/// The most frames that the bot may take over a piece.
const MAX_FRAMES: u64 = 3600;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Hint {
    Thinking,
    /// The bot locks a piece as these tiles, perhaps after using hold.
    Place {
        tiles: Vec<Tile>,
        holds: bool,
    },
    /// There is no piece in play, or the bot could not lock it.
    Nothing,
}

/// Keeps a hint for whichever piece is in play.
pub(super) struct Adviser {
    bot: Bot,
    copy: Game,
    /// What the hint is for.
    situation: Option<Situation>,
    last_frame: u64,
    has_held: bool,
    pub hint: Hint,
}

/// Tells one piece on one board from the next. Moving the piece changes nothing in it.
#[derive(Clone, PartialEq)]
struct Situation {
    revision: u64,
    pieces: i64,
    spawn_count: u64,
    stack: Vec<u64>,
}

impl Situation {
    fn of(editor: &Editor) -> Option<Self> {
        let world = &editor.game().world;
        world.in_control().then(|| Self {
            revision: editor.revision(),
            pieces: world.pieces,
            spawn_count: world.spawn_count,
            stack: world.board.bits().rows().to_vec(),
        })
    }

    /// The situation once hold has been used.
    fn after_hold(&self) -> Self {
        Self {
            spawn_count: self.spawn_count + 1,
            ..self.clone()
        }
    }
}

impl Adviser {
    pub fn new(game: &Game) -> Result<Self, Error> {
        Ok(Self {
            bot: Bot::built_in(game, None),
            copy: game.again(game.setup())?,
            situation: None,
            last_frame: 0,
            has_held: false,
            hint: Hint::Nothing,
        })
    }

    /// Works on the hint until the deadline, and returns whether it has changed.
    pub fn tick(&mut self, editor: &Editor, deadline: Deadline) -> bool {
        let situation = Situation::of(editor);
        let is_new = situation != self.situation;
        if is_new {
            self.turn_to(situation, editor.game());
        }
        let was_thinking = self.hint == Hint::Thinking;
        while self.hint == Hint::Thinking {
            self.hint = self.play_on();
            if deadline.has_passed() {
                break;
            }
        }
        is_new || (was_thinking && self.hint != Hint::Thinking)
    }

    /// Starts on another situation. A player who has held as advised keeps the rest of that advice.
    fn turn_to(&mut self, situation: Option<Situation>, game: &Game) {
        let after_hold = self.situation.as_ref().map(Situation::after_hold);
        self.situation = situation;
        match &mut self.hint {
            _ if self.situation.is_none() => self.hint = Hint::Nothing,
            Hint::Place { holds, .. } if *holds && self.situation == after_hold => *holds = false,
            _ => {
                self.copy.restore(&game.snapshot());
                if !game.world.has_gravity {
                    // This gives back the resets, which the bot would otherwise hurry to save.
                    self.copy.apply(Entry::Edit(Edit::Gravity(false)));
                }
                self.bot.reset();
                self.last_frame = game.frame() + MAX_FRAMES;
                self.has_held = false;
                self.hint = Hint::Thinking;
            }
        }
    }

    /// Lets the bot do one thing in the copy, and returns what is then known.
    fn play_on(&mut self) -> Hint {
        let mut tiles = piece_tiles(&self.copy.world);
        let events = match self.bot.next_action(&self.copy) {
            Ok(BotAction::Input(input)) => self.copy.input(input),
            Ok(BotAction::Frame | BotAction::Thinking) => self.copy.step(),
            Ok(BotAction::Busy) => return Hint::Thinking,
            Err(_) => return Hint::Nothing,
        };
        for event in events {
            match &event.what {
                Happening::Hold { .. } => self.has_held = true,
                Happening::Lock { cells, .. } => {
                    // Both are sorted by x and then by y.
                    for (tile, &(x, y)) in tiles.iter_mut().zip(cells) {
                        *tile = Tile { x, y, ..*tile };
                    }
                    let holds = self.has_held;
                    return Hint::Place { tiles, holds };
                }
                _ => {}
            }
        }
        if self.copy.status() == Status::Playing && self.copy.frame() < self.last_frame {
            Hint::Thinking
        } else {
            Hint::Nothing
        }
    }
}

fn piece_tiles(world: &World) -> Vec<Tile> {
    match &world.piece {
        Some(piece) => PieceView::new(&world.rules.geometry, &piece.spec, piece.pose).tiles,
        None => Vec::new(),
    }
}

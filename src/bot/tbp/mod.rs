//! An outside bot, by the Tetris Bot Protocol. It says where each piece goes, and we find the keys.

mod assumptions;
mod messages;
mod position;
mod process;

use std::time::{Duration, Instant};

pub(super) use assumptions::check;
use messages::{FromBot, Move, ToBot};
use position::Position;
use process::Process;

use super::Target;
use super::flight::Flight;
use crate::engine::World;
use crate::source::Error;

/// How soon a bot that had no move yet is asked again.
const RETRY: Duration = Duration::from_millis(5);
/// How long a bot with no move is asked again, near the top, before it is taken to have resigned.
const RESIGNATION: Duration = Duration::from_secs(1);

/// An outside bot, and the time that it is given.
#[derive(Clone, Debug)]
pub(crate) struct Guest {
    pub command: String,
    /// For each piece.
    pub think: Duration,
    /// For any one answer.
    pub timeout: Duration,
}

pub(super) struct Session {
    process: Process,
    guest: Guest,
    /// The game as the bot has it, if it has been started.
    told: Option<Position>,
    question: Option<Question>,
}

/// Where the first piece of `told` should go.
struct Question {
    /// When the bot's time to think is up.
    due: Instant,
    /// When to send `suggest`; none while its answer is awaited.
    ask_at: Option<Instant>,
}

/// What the bot has to say so far.
pub(super) enum Answer {
    Thinking,
    Play(Target),
    Resign,
}

impl Session {
    /// Launches the bot and waits until it is ready.
    pub fn open(guest: &Guest) -> Result<Self, Error> {
        let process = Process::launch(&guest.command)?;
        let mut session = Self { process, guest: guest.clone(), told: None, question: None };
        session.expect("info", |message| matches!(message, FromBot::Info))?;
        session.process.send(ToBot::Rules);
        session.expect("ready", |message| matches!(message, FromBot::Ready))?;
        Ok(session)
    }

    fn expect(&mut self, name: &str, is_it: fn(&FromBot) -> bool) -> Result<(), Error> {
        let since = Instant::now();
        while !self.listen(name, since, Duration::MAX)?.as_ref().is_some_and(is_it) {}
        Ok(())
    }

    /// Waits up to `wait` for a message, unless the one called `name` is overdue.
    fn listen(&mut self, name: &str, since: Instant, wait: Duration) -> Result<Option<FromBot>, Error> {
        let timeout = self.guest.timeout;
        let left = timeout.saturating_sub(since.elapsed());
        match self.process.receive(wait.min(left))? {
            Some(FromBot::Error { reason }) => Err(Error::new(format!("the bot refused: {reason}"))),
            None | Some(FromBot::Unknown) if left.is_zero() => Err(self.overdue(name)),
            _ if since.elapsed() > 2 * timeout => Err(self.overdue(name)),
            message => Ok(message),
        }
    }

    fn overdue(&self, what: &str) -> Error {
        Error::new(format!("the bot sent no {what} within {} ms", self.guest.timeout.as_millis()))
            .help("a bot must flush after each line; a slow one needs a longer --tbp-timeout")
    }

    /// Moves the conversation about the piece in play on, blocking for no more than `wait`.
    pub fn consult(&mut self, flight: Flight, wait: Duration) -> Result<Answer, Error> {
        let world = flight.world;
        let now = Position::of(world)?;
        let Some(Question { due, ask_at }) = self.question else {
            self.tell(now, world);
            return Ok(Answer::Thinking);
        };
        if let Some(ask_at) = ask_at {
            std::thread::sleep(wait.min(ask_at.saturating_duration_since(Instant::now())));
            if Instant::now() < ask_at {
                return Ok(Answer::Thinking);
            }
            self.process.send(ToBot::Suggest);
            // A game that was paused in the meantime must not count against the bot.
            let due = if ask_at == due { Instant::now() } else { due };
            self.question = Some(Question { due, ask_at: None });
            return Ok(Answer::Thinking);
        }
        match self.listen("suggestion", due, wait)? {
            Some(FromBot::Suggestion { moves }) => self.weigh(&moves, due, now, flight),
            _ => Ok(Answer::Thinking),
        }
    }

    /// Sends the new previews or, if the game is not as the bot has it, the whole game afresh.
    fn tell(&mut self, now: Position, world: &World) {
        match self.told.as_ref().map(|told| now.pieces_since(told)) {
            Some(Some(pieces)) => {
                pieces.iter().for_each(|&piece| self.process.send(ToBot::NewPiece { piece }))
            }
            started => {
                if started.is_some() {
                    self.process.send(ToBot::Stop);
                }
                self.process.send(now.start(world));
            }
        }
        let due = Instant::now() + self.guest.think;
        (self.told, self.question) = (Some(now), Some(Question { due, ask_at: Some(due) }));
    }

    fn weigh(
        &mut self,
        moves: &[Move],
        due: Instant,
        mut now: Position,
        flight: Flight,
    ) -> Result<Answer, Error> {
        let world = flight.world;
        self.question = None;
        // The game went on while the bot thought, and the answer is to an old question.
        if self.told.as_ref() != Some(&now) {
            return Ok(Answer::Thinking);
        }
        let legal = moves.iter().find_map(|&played| Some((played, now.target(played, flight)?)));
        match (legal, moves.first()) {
            (Some((played, target)), _) => {
                self.process.send(ToBot::Play { played });
                now.play(&target, world);
                self.told = Some(now);
                Ok(Answer::Play(target))
            }
            (None, None) if now.is_near_the_top(world) && due.elapsed() > RESIGNATION => Ok(Answer::Resign),
            (None, None) if due.elapsed() > self.guest.timeout => Err(self.overdue("move")),
            (None, None) => {
                self.question = Some(Question { due, ask_at: Some(Instant::now() + RETRY) });
                Ok(Answer::Thinking)
            }
            (None, Some(_)) if now.is_near_the_top(world) => Ok(Answer::Resign),
            (None, Some(first)) => Err(Error::new("the bot suggested no move that can be played")
                .help(format!("its first was {}", serde_json::json!(first)))),
        }
    }
}

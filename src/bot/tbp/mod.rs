//! Talks to an outside bot by the Tetris Bot Protocol (TBP). The bot says where each piece goes,
//! and we find the keys.

mod assumptions;
mod messages;
mod position;
mod process;

use std::time::{Duration, Instant};

pub(super) use assumptions::check_supported;
use messages::{FromBot, ToBot};
use position::Position;
use process::BotProcess;

use super::predictor::Predictor;
use super::{POLL_INTERVAL, Target};
use crate::engine::World;
use crate::source::Error;

/// How soon a bot that had no move yet is asked again.
const RETRY_DELAY: Duration = Duration::from_millis(5);
/// How long a bot with no move is asked again, near the top, before it is taken to have resigned.
const RESIGN_AFTER: Duration = Duration::from_secs(1);
/// The most unwanted messages that are skipped before control returns to the game.
const MAX_SKIPPED_MESSAGES: usize = 64;

/// How to launch an outside bot, and the time that it is given.
#[derive(Clone, Debug)]
pub(crate) struct TbpConfig {
    pub command: String,
    /// How long it may think about each piece.
    pub think: Duration,
    /// How long it may take over any one answer.
    pub timeout: Duration,
}

/// Our side of the conversation with one outside bot.
pub(super) struct TbpClient {
    process: BotProcess,
    config: TbpConfig,
    /// The game as the bot has it, once one has been started.
    bot_position: Option<Position>,
    request: Option<MoveRequest>,
    /// The time since the current request, or the current stage of the handshake, began.
    stopwatch: Stopwatch,
}

/// How far we are with asking where the first piece of `bot_position` should go.
#[derive(Clone, Copy)]
enum MoveRequest {
    /// `suggest` is to be sent at this time on the stopwatch.
    Due(Duration),
    Sent,
}

/// Measures time, but counts little of any long gap between readings, so that a paused game uses up
/// none of a bot's time.
struct Stopwatch {
    elapsed: Duration,
    last_read: Instant,
}

impl Stopwatch {
    fn start() -> Self {
        Self {
            elapsed: Duration::ZERO,
            last_read: Instant::now(),
        }
    }

    fn read(&mut self) -> Duration {
        let now = Instant::now();
        let gap = now.duration_since(self.last_read);
        self.last_read = now;
        self.elapsed += gap.min(4 * POLL_INTERVAL);
        self.elapsed
    }
}

/// The bot's answer so far about the piece in play.
pub(super) enum Answer {
    Thinking,
    Play(Target),
    Resign,
}

impl TbpClient {
    /// Launches the bot and waits until it is ready.
    pub fn launch(config: &TbpConfig) -> Result<Self, Error> {
        let mut client = Self {
            process: BotProcess::launch(&config.command)?,
            config: config.clone(),
            bot_position: None,
            request: None,
            stopwatch: Stopwatch::start(),
        };
        client.wait_for("info", |message| matches!(message, FromBot::Info))?;
        client.process.send(ToBot::Rules);
        client.stopwatch = Stopwatch::start();
        client.wait_for("ready", |message| matches!(message, FromBot::Ready))?;
        Ok(client)
    }

    /// Tells the bot that its game is over, so that it stops thinking. One that owes an answer is
    /// left to give it, or that would be taken for the answer to the next request.
    pub fn stop(&mut self) {
        if matches!(self.request, Some(MoveRequest::Sent)) {
            return;
        }
        self.request = None;
        if self.bot_position.take().is_some() {
            self.process.send(ToBot::Stop);
        }
    }

    /// Blocks until the message called `name` comes, or the bot runs out of time.
    fn wait_for(&mut self, name: &str, is_wanted: fn(&FromBot) -> bool) -> Result<(), Error> {
        while self.receive(name, POLL_INTERVAL, is_wanted)?.is_none() {}
        Ok(())
    }

    /// Waits up to `wait` for the message called `name`, and skips any other.
    fn receive(
        &mut self,
        name: &str,
        mut wait: Duration,
        is_wanted: fn(&FromBot) -> bool,
    ) -> Result<Option<FromBot>, Error> {
        for _ in 0..MAX_SKIPPED_MESSAGES {
            match self.process.receive(wait)? {
                Some(FromBot::Error { reason }) => {
                    return Err(Error::new(format!("the bot refused: {reason}")));
                }
                Some(message) if is_wanted(&message) => return Ok(Some(message)),
                // After the first message, take only those that have already come.
                Some(_) => wait = Duration::ZERO,
                None => break,
            }
        }
        let help = "a bot must flush after each line; a slow one needs a longer --tbp-timeout";
        self.check_timeout(name, help)?;
        Ok(None)
    }

    /// Fails if the bot has run out of time to send what is `awaited`.
    fn check_timeout(&mut self, awaited: &str, help: &str) -> Result<(), Error> {
        let TbpConfig { think, timeout, .. } = self.config;
        let allowed = if self.bot_position.is_some() {
            timeout + think
        } else {
            timeout
        };
        if self.stopwatch.read() <= allowed {
            return Ok(());
        }
        let message = format!(
            "the bot sent no {awaited} within {} ms",
            timeout.as_millis()
        );
        Err(Error::new(message).help(help))
    }

    /// Takes the next step in asking the bot about the piece in play, blocking for no more than
    /// `wait`.
    pub fn poll(&mut self, predictor: Predictor, wait: Duration) -> Result<Answer, Error> {
        let position = Position::from_world(predictor.world)?;
        match self.request {
            None => self.begin_request(position, predictor.world),
            Some(MoveRequest::Due(due)) => {
                let remaining = due.saturating_sub(self.stopwatch.read());
                std::thread::sleep(wait.min(remaining));
                if self.stopwatch.read() >= due {
                    self.process.send(ToBot::Suggest);
                    self.request = Some(MoveRequest::Sent);
                }
            }
            Some(MoveRequest::Sent) => {
                let reply = self.receive("suggestion", wait, |message| {
                    matches!(message, FromBot::Suggestion { .. })
                })?;
                if let Some(FromBot::Suggestion { moves }) = reply {
                    return self.handle_suggestion(&moves, position, predictor);
                }
            }
        }
        Ok(Answer::Thinking)
    }

    /// Brings the bot up to date, and starts its time to think. It is sent the new previews or, if
    /// the game is not as the bot has it, the whole game afresh.
    fn begin_request(&mut self, position: Position, world: &World) {
        let new_pieces = self
            .bot_position
            .as_ref()
            .and_then(|earlier| position.pieces_since(earlier));
        if let Some(pieces) = new_pieces {
            for &piece in pieces {
                self.process.send(ToBot::NewPiece { piece });
            }
        } else {
            if self.bot_position.is_some() {
                self.process.send(ToBot::Stop);
            }
            self.process.send(position.start_message(world));
        }
        self.bot_position = Some(position);
        self.stopwatch = Stopwatch::start();
        self.request = Some(MoveRequest::Due(self.config.think));
    }

    /// Plays the first suggested move that is legal. If there is none, the bot has resigned, is
    /// broken, or is to be asked again.
    fn handle_suggestion(
        &mut self,
        moves: &[messages::TbpMove],
        mut position: Position,
        predictor: Predictor,
    ) -> Result<Answer, Error> {
        self.request = None;
        if self.bot_position.as_ref() != Some(&position) {
            // The game went on while the bot thought, so its suggestion is out of date.
            return Ok(Answer::Thinking);
        }
        let first_legal = moves
            .iter()
            .find_map(|&played| Some((played, position.target_for(played, predictor)?)));
        let is_near_top = position.is_near_top(predictor.world);
        let elapsed = self.stopwatch.read();

        if let Some((played, target)) = first_legal {
            self.process.send(ToBot::Play { played });
            position.play(&target, predictor.world);
            self.bot_position = Some(position);
            return Ok(Answer::Play(target));
        }
        if let Some(first) = moves.first() {
            if is_near_top {
                return Ok(Answer::Resign);
            }
            return Err(Error::new("the bot suggested no move that can be played")
                .help(format!("its first was {}", serde_json::json!(first))));
        }
        if is_near_top && elapsed > self.config.think + RESIGN_AFTER.min(self.config.timeout) {
            return Ok(Answer::Resign);
        }
        self.request = Some(MoveRequest::Due(elapsed + RETRY_DELAY));
        self.check_timeout("move", "each of its suggestions had an empty `moves`")?;
        Ok(Answer::Thinking)
    }
}

//! Plays one match across a network with no window, and prints each round as `sim` does.

use std::io::{self, Write};
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use crate::app::lobby::MatchRecording;
use crate::cli::sim::RoundResult;
use crate::cli::{Failure, print_error};
use crate::game::Game;
use crate::net::{Client, Disconnection, Ending, RemoteMatch, Session};
use crate::source::Error;

/// How long a tick may work before the sockets are seen to again.
const TIME_SLICE: Duration = Duration::from_millis(10);
/// The rest between ticks, in a match and in the lobby.
const MATCH_INTERVAL: Duration = Duration::from_millis(1);
const LOBBY_INTERVAL: Duration = Duration::from_millis(5);

/// Writes out what a client has done.
struct RoundPrinter<'a> {
    out: &'a mut dyn Write,
    recording: Option<MatchRecording>,
    /// Why the replay could not be kept. The match goes on, for the others' sake.
    recording_error: Option<Error>,
    rounds_printed: usize,
    names: Vec<String>,
}

pub(super) fn run(
    mut session: Session,
    replays: Option<&Path>,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let mut printer = RoundPrinter {
        out,
        recording: replays.map(|folder| MatchRecording::in_folder(folder.to_owned())),
        recording_error: None,
        rounds_printed: 0,
        names: Vec::new(),
    };
    let start = Instant::now();
    loop {
        let now = start.elapsed();
        let has_time = || start.elapsed() < now + TIME_SLICE;
        session.tick(now, &has_time);
        let client = session.client_mut();
        printer.write(client)?;
        match client.latest_match().map(RemoteMatch::ending) {
            Some(Some(_)) => break,
            None if client.disconnection().is_some() => break,
            None => thread::sleep(LOBBY_INTERVAL),
            Some(None) if has_time() => thread::sleep(MATCH_INTERVAL),
            Some(None) => {}
        }
    }
    let outcome = outcome(session.client());
    if let Some(closing) = session.leave(start.elapsed(), &|| true) {
        closing.join().ok();
    }
    outcome?;
    printer
        .recording_error
        .map_or(Ok(()), |error| Err(error.into()))
}

impl RoundPrinter<'_> {
    fn write(&mut self, client: &mut Client) -> io::Result<()> {
        for notice in client.take_notices() {
            print_error(notice);
        }
        let Some(remote) = client.latest_match_mut() else {
            self.write_names(client);
            return Ok(());
        };
        // Nothing shows them, and they must not pile up.
        remote.take_events();
        let lines = remote.take_replay_lines();
        let the_match = remote.the_match();
        if let Some(recording) = &mut self.recording
            && let Err(error) = recording.append(lines, the_match)
        {
            self.recording_error = Some(error);
        }
        let is_over =
            the_match.round_verdict().is_some() || remote.ending() == Some(Ending::PieceLimit);
        if is_over && self.rounds_printed <= the_match.round_index() {
            self.rounds_printed = the_match.round_index() + 1;
            let result = RoundResult::of(the_match, remote.players());
            writeln!(self.out, "{}", serde_json::to_string(&result)?)?;
            self.out.flush()?;
        }
        Ok(())
    }

    /// Says who is in the lobby, whenever that changes.
    fn write_names(&mut self, client: &Client) {
        let Some(lobby) = client.lobby() else { return };
        let names = lobby.players.iter().map(|(name, _)| name);
        if names.clone().ne(&self.names) {
            self.names = names.cloned().collect();
            print_error(format!("in the lobby: {}", self.names.join(", ")));
        }
    }
}

/// One who was never let in has given unusable input. A match with no result has failed.
fn outcome(client: &Client) -> Result<(), Failure> {
    let disconnection = client
        .disconnection()
        .map(|disconnection| match disconnection {
            Disconnection::Failed(error) => error.clone(),
            _ => Error::new(disconnection.describe()),
        });
    let error = match client.latest_match() {
        None if client.lobby().is_none() => {
            return disconnection.map_or(Ok(()), |it| Err(it.into()));
        }
        None => disconnection,
        Some(remote) => {
            let the_match = remote.the_match();
            let reason = remote
                .ending()
                .and_then(|it| it.describe(the_match.terms()));
            match remote.ending() {
                Some(Ending::Decided) => the_match.games().iter().find_map(Game::error).cloned(),
                Some(Ending::PieceLimit) => {
                    print_error(reason.unwrap_or_default());
                    None
                }
                Some(Ending::Abandoned) if disconnection.is_some() => disconnection,
                _ => reason.map(Error::new),
            }
        }
    };
    let Some(error) = error else { return Ok(()) };
    print_error(error);
    Err(Failure::Reported)
}

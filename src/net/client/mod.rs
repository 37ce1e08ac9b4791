//! A player's side: the lobby as the host describes it, and each match as the host relays it.

mod endings;
mod entrant;
mod pace;
mod remote_match;

use std::time::Duration;

pub(crate) use endings::{Disconnection, Ending};
pub(crate) use entrant::{Audience, Entrant};
pub(crate) use remote_match::{MatchState, RemoteMatch};

use super::code::Code;
use super::limits::{MAX_HOST_LINE_BYTES, MAX_SILENCE, MAX_STANDSTILL};
use super::lines::{Junk, LineReader, decode, encode};
use super::message::{Hello, Lobby, ToGuest, ToHost, version};
use crate::bot::Player;
use crate::source::shorten;
use crate::versus::{MAX_SEATS, Seat};

/// The most of a host's own words that is shown, such as the name of its rules.
const MAX_TEXT_BYTES: usize = 200;
/// The most notices that are kept for a caller that does not take them.
const MAX_NOTICES: usize = 16;

pub(crate) struct Client {
    entrant: Entrant,
    reader: LineReader,
    outgoing: Vec<u8>,
    /// `None` at the host's own machine, which cannot fall silent.
    last_heard: Option<Duration>,
    /// `None` until the host has let this player in.
    lobby: Option<Lobby>,
    is_ready: bool,
    /// The latest match, which is kept after its end.
    latest_match: Option<RemoteMatch>,
    match_count: usize,
    /// Each seat's round trip to the host, in milliseconds.
    round_trips: Vec<u16>,
    notices: Vec<String>,
    disconnection: Option<Disconnection>,
}

impl Client {
    /// A guest has a `code`, and begins by giving it. A bot is ready at once for its first match.
    pub(super) fn new(entrant: Entrant, code: Option<&Code>, now: Duration) -> Self {
        let hello = code.map(|code| Hello {
            code: code.to_string(),
            version: version(),
            profile: serde_json::json!(entrant.profile()),
        });
        Self {
            is_ready: entrant.player != Player::Keys,
            entrant,
            reader: LineReader::new(MAX_HOST_LINE_BYTES),
            outgoing: hello.as_ref().map(encode).unwrap_or_default(),
            last_heard: code.map(|_| now),
            lobby: None,
            latest_match: None,
            match_count: 0,
            round_trips: Vec::new(),
            notices: Vec::new(),
            disconnection: None,
        }
    }

    pub fn lobby(&self) -> Option<&Lobby> {
        self.lobby.as_ref()
    }

    pub fn is_ready(&self) -> bool {
        self.is_ready
    }

    /// It has no effect during a match.
    pub fn set_ready(&mut self, is_ready: bool) {
        if self.lobby.is_some() && self.running_match().is_none() {
            self.is_ready = is_ready;
            self.send(&ToHost::Ready(is_ready));
        }
    }

    pub fn latest_match(&self) -> Option<&RemoteMatch> {
        self.latest_match.as_ref()
    }

    pub fn latest_match_mut(&mut self) -> Option<&mut RemoteMatch> {
        self.latest_match.as_mut()
    }

    fn running_match(&mut self) -> Option<&mut RemoteMatch> {
        self.latest_match
            .as_mut()
            .filter(|it| it.ending().is_none())
    }

    /// How many matches have been started.
    pub fn match_count(&self) -> usize {
        self.match_count
    }

    /// Each seat's round trip to the host, in milliseconds. It is empty until that is known.
    pub fn round_trips(&self) -> &[u16] {
        &self.round_trips
    }

    /// What has happened since the last call that the player should be told of.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    /// Why this player is no longer with the host, if they are not.
    pub fn disconnection(&self) -> Option<&Disconnection> {
        self.disconnection.as_ref()
    }

    /// Notes that the host is gone, or has been left. A match goes on as far as its logs do.
    pub(super) fn disconnect(&mut self, disconnection: Disconnection) {
        self.disconnection.get_or_insert(disconnection);
        if let Some(running) = self.running_match() {
            running.stop(Ending::Abandoned);
        }
    }

    fn send(&mut self, message: &ToHost) {
        self.outgoing.extend(encode(message));
    }

    pub(super) fn take_outgoing(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.outgoing)
    }

    pub(super) fn is_waiting_for_logs(&self) -> bool {
        self.latest_match()
            .is_some_and(RemoteMatch::is_waiting_for_logs)
    }

    pub(super) fn receive(&mut self, bytes: &[u8], now: Duration) {
        self.last_heard = self.last_heard.map(|_| now);
        if let Err(disconnection) = self.read(bytes, now) {
            self.disconnect(disconnection);
        }
    }

    fn read(&mut self, mut bytes: &[u8], now: Duration) -> Result<(), Disconnection> {
        while self.disconnection.is_none()
            && let Some(line) = self.reader.next_line(&mut bytes)?
        {
            self.handle(decode(&line)?, now)?;
        }
        Ok(())
    }

    fn handle(&mut self, message: ToGuest, now: Duration) -> Result<(), Disconnection> {
        match message {
            ToGuest::WrongCode => return Err(Disconnection::WrongCode),
            ToGuest::Version(theirs) => {
                return Err(Disconnection::OtherVersion(shorten(
                    &theirs,
                    MAX_TEXT_BYTES,
                )));
            }
            ToGuest::Bye(reason) => return Err(Disconnection::SentAway(reason)),
            ToGuest::Lobby(lobby) => {
                if self.lobby.replace(check_lobby(lobby)?).is_none() && self.is_ready {
                    self.set_ready(true);
                }
            }
            ToGuest::Ping(number, mut round_trips) => {
                round_trips.truncate(MAX_SEATS);
                self.round_trips = round_trips;
                self.send(&ToHost::Pong(number));
            }
            ToGuest::Start(_) if self.running_match().is_some() => return Err(Junk.into()),
            ToGuest::Start(start) => {
                self.latest_match = Some(RemoteMatch::new(&start, &self.entrant, now)?);
                self.match_count += 1;
                self.is_ready = false;
            }
            // The rest are of a match, and may still come after this player has seen its end.
            message => {
                if let Some(running) = self.running_match()
                    && let Some(notice) = running.handle(message, now)?
                    && self.notices.len() < MAX_NOTICES
                {
                    self.notices.push(notice);
                }
            }
        }
        Ok(())
    }

    pub(super) fn tick(&mut self, now: Duration, has_time: &dyn Fn() -> bool) {
        if let Some(last_heard) = self.last_heard {
            let last_moved = self.running_match().map(|it| it.last_moved);
            if now >= last_heard + MAX_SILENCE {
                self.disconnect(Disconnection::HostSilent);
            } else if last_moved.is_some_and(|it| now >= it + MAX_STANDSTILL) {
                self.disconnect(Disconnection::Standstill);
            }
        }
        let Some(latest) = &mut self.latest_match else {
            return;
        };
        let round_trip = self.round_trips.get(latest.seat()).copied().unwrap_or(0);
        latest.pace.round_trip = Duration::from_millis(round_trip.into());
        let played = latest.tick(now, has_time);
        for message in latest.take_outgoing() {
            self.send(&message);
        }
        if let Err(error) = played {
            self.disconnect(Disconnection::Failed(error));
        }
    }
}

/// Checks a lobby's numbers, and makes its texts safe to show.
fn check_lobby(mut lobby: Lobby) -> Result<Lobby, Junk> {
    let size = lobby.size.unwrap_or(MAX_SEATS);
    if size > MAX_SEATS || lobby.players.len() > size || lobby.seat >= lobby.players.len() {
        return Err(Junk);
    }
    lobby.rules = shorten(&lobby.rules, MAX_TEXT_BYTES);
    lobby.about = shorten(&lobby.about, MAX_TEXT_BYTES);
    for (name, _) in &mut lobby.players {
        *name = Seat::new(name).name;
    }
    Ok(lobby)
}

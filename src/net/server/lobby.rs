//! The server between matches: who is in, who is ready, and the start of a match.

use std::time::Duration;

use super::member::Member;
use super::{Phase, Server};
use crate::bot::Player;
use crate::engine::Setup;
use crate::net::limits::{MAX_GUEST_LINE_BYTES, MAX_HOST_LINE_BYTES};
use crate::net::lines::encode;
use crate::net::message::{ByeReason, Hello, Lobby, Start, ToGuest, version};
use crate::net::peer::LinkId;
use crate::ruleset::Ruleset;
use crate::source::Error;
use crate::versus::{MAX_SEATS, Match, Seat, Terms, max_lag};

/// The matches that a host offers.
pub(crate) struct Offer {
    pub rules: Ruleset,
    /// Makes the setup of each match.
    pub setup: Box<dyn Fn() -> Setup>,
    pub wins_needed: u32,
    /// How many players to wait for. Without it, any two to eight will do.
    pub size: Option<usize>,
    /// A match of bots alone is stopped once one has locked so many pieces with no round being
    /// won. Equal ones could go on for ever.
    pub max_pieces: u32,
}

impl Offer {
    pub const USUAL_MAX_PIECES: u32 = 1000;

    pub fn new(rules: Ruleset, setup: Box<dyn Fn() -> Setup>, wins_needed: u32) -> Self {
        Self {
            rules,
            setup,
            wins_needed,
            size: None,
            max_pieces: Self::USUAL_MAX_PIECES,
        }
    }

    fn terms(&self, seats: Vec<Seat>) -> Result<Terms, Error> {
        let mut terms = Terms::new(&self.rules, &(self.setup)(), seats, self.wins_needed)?;
        terms.lag = max_lag(&self.rules);
        Ok(terms)
    }

    /// Fails if the rules cannot be played, or cannot be sent.
    pub(super) fn check(&self) -> Result<(), Error> {
        let terms = self.terms(vec![Seat::new(""); 2])?;
        // Names and handling are escaped twice more on their way out.
        let room_for_seats = MAX_SEATS * 4 * MAX_GUEST_LINE_BYTES;
        if encode(&terms.to_opening()?).len() + room_for_seats > MAX_HOST_LINE_BYTES {
            let limit = MAX_HOST_LINE_BYTES >> 20;
            let message =
                format!("the rules and scripts are too large to send: the limit is {limit} MiB");
            return Err(Error::new(message));
        }
        Match::on_terms(terms).map(drop)
    }
}

impl Server {
    /// Seats one who has given the right code, or tells them why not.
    pub(super) fn admit(&mut self, link: LinkId, hello: Hello, now: Duration) {
        let member = if hello.version == version() {
            self.new_member(link, hello, now).map_err(ToGuest::Bye)
        } else {
            Err(ToGuest::Version(version()))
        };
        match member {
            Ok(member) => {
                self.members.push(member);
                self.next_ping = now;
                self.send_lobby();
            }
            Err(refusal) => {
                self.outbox.send(link, &refusal);
                self.outbox.close(link);
            }
        }
    }

    fn new_member(&self, link: LinkId, hello: Hello, now: Duration) -> Result<Member, ByeReason> {
        if !matches!(self.phase, Phase::Lobby) {
            return Err(ByeReason::Busy);
        }
        if self.members.len() >= self.offer.size.unwrap_or(MAX_SEATS) {
            return Err(ByeReason::Full);
        }
        let profile = serde_json::from_value(hello.profile).map_err(|_| ByeReason::Junk)?;
        Member::new(link, &profile, &self.offer.rules, &self.members, now)
    }

    /// A guest's `Ready` for a rematch may arrive before the host's `Done`.
    pub(super) fn set_ready(&mut self, seat: usize, is_ready: bool) {
        self.members[seat].is_ready = is_ready;
        if matches!(self.phase, Phase::Lobby) {
            self.send_lobby();
        }
    }

    /// Gives up the seats of those who have gone.
    pub(super) fn return_to_lobby(&mut self) {
        self.phase = Phase::Lobby;
        self.members.retain(|member| member.link.is_some());
        self.send_lobby();
    }

    pub(super) fn send_lobby(&mut self) {
        let players = self.members.iter();
        let mut lobby = Lobby {
            rules: self.offer.rules.name().to_owned(),
            about: self.offer.rules.about().to_owned(),
            wins: self.offer.wins_needed,
            size: self.offer.size,
            players: players
                .map(|it| (it.seat.name.clone(), it.is_ready))
                .collect(),
            seat: 0,
        };
        for seat in 0..self.members.len() {
            lobby.seat = seat;
            self.send(seat, &ToGuest::Lobby(lobby.clone()));
        }
    }

    pub(super) fn start_if_ready(&mut self, now: Duration) {
        let members = &mut self.members;
        if members.len() < self.offer.size.unwrap_or(2) || !members.iter().all(|it| it.is_ready) {
            return;
        }
        for member in members.iter_mut() {
            member.is_ready = false;
            member.is_prepared = false;
            member.is_done = false;
        }
        let seats = members.iter().map(|it| it.seat.clone()).collect();
        // The rules and each player's handling have been checked, so this is not known to fail.
        let Ok(opening) = self.offer.terms(seats).and_then(|it| it.to_opening()) else {
            return self.send_lobby();
        };
        self.is_hurried = members.iter().all(|it| it.can_hurry);
        let has_person = members.iter().any(|it| it.player == Player::Keys);
        let mut start = Start {
            opening,
            players: members.iter().map(|it| it.player.to_string()).collect(),
            seat: 0,
            is_hurried: self.is_hurried,
            max_pieces: (!has_person).then_some(self.offer.max_pieces),
        };
        self.phase = Phase::Preparing { since: now };
        for seat in 0..self.members.len() {
            start.seat = seat;
            self.send(seat, &ToGuest::Start(start.clone()));
        }
    }
}

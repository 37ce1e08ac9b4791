//! The host's side: it lets players in, relays their logs in one order for all, and keeps time.
//!
//! It runs no game. The host's own client, in seat 0, tells it when a round or the match is over.

mod door;
mod lobby;
mod member;
mod relay;
mod timekeeper;

use std::net::IpAddr;
use std::time::Duration;

pub(crate) use lobby::Offer;

use super::code::Code;
use super::limits::{MAX_SILENCE, PING_INTERVAL};
use super::lines::{Junk, decode};
use super::message::{ByeReason, PlayerInfo, ToGuest, ToHost};
use super::peer::{HOST_LINK, LinkId, Outbox};
use crate::source::Error;
use door::Door;
use member::Member;
use timekeeper::Timekeeper;

const HOST_SEAT: usize = 0;

enum Phase {
    Lobby,
    /// Before a round, until everyone is prepared for it.
    Preparing {
        since: Duration,
    },
    Round(Timekeeper),
    /// A guest has found a foul, and the host's client is to say whose it is.
    Disputed,
}

pub(super) struct Server {
    offer: Offer,
    door: Door,
    /// By seat.
    members: Vec<Member>,
    phase: Phase,
    /// Whether this match does not keep to the clock.
    is_hurried: bool,
    next_ping: Duration,
    pub outbox: Outbox,
}

impl From<Junk> for ByeReason {
    fn from(_: Junk) -> Self {
        Self::Junk
    }
}

impl Server {
    /// Opens a lobby with the host in it. This fails if no match could be played on the offer.
    pub fn new(offer: Offer, code: Code, host: &PlayerInfo, now: Duration) -> Result<Self, Error> {
        offer.check()?;
        let host = Member::new(HOST_LINK, host, &offer.rules, &[], now)
            .map_err(|_| Error::new("your handling cannot be used with these rules"))?;
        let mut server = Self {
            offer,
            door: Door::new(code),
            members: vec![host],
            phase: Phase::Lobby,
            is_hurried: false,
            next_ping: now,
            outbox: Outbox::default(),
        };
        server.send_lobby();
        Ok(server)
    }

    pub fn connect(&mut self, link: LinkId, address: IpAddr, now: Duration) {
        self.door.open(link, address, now, &mut self.outbox);
    }

    pub fn disconnect(&mut self, link: LinkId) {
        self.door.forget(link);
        if let Some(seat) = self.seat_of(link) {
            self.remove(seat, ByeReason::Left);
        }
    }

    pub fn receive(&mut self, link: LinkId, bytes: &[u8], now: Duration) {
        let Some(seat) = self.seat_of(link) else {
            return self.door.receive(link, bytes, &mut self.outbox);
        };
        if let Err(reason) = self.read(seat, bytes, now) {
            self.remove(seat, reason);
        }
    }

    fn seat_of(&self, link: LinkId) -> Option<usize> {
        self.members.iter().position(|it| it.link == Some(link))
    }

    /// `seat` stays right through the loop: only the host's `Done` renumbers the seats, and the host
    /// is always seat 0.
    fn read(&mut self, seat: usize, mut bytes: &[u8], now: Duration) -> Result<(), ByeReason> {
        self.members[seat].last_heard = now;
        while let Some(line) = self.members[seat].reader.next_line(&mut bytes)? {
            let message = decode(&line)?;
            // The timekeeper holds a log to its own limits.
            let is_log = matches!((&self.phase, &message), (Phase::Round(_), ToHost::Play(_)));
            if seat != HOST_SEAT && !is_log {
                self.members[seat].charge(now)?;
            }
            match message {
                ToHost::Ready(is_ready) => self.set_ready(seat, is_ready),
                ToHost::Prepared => self.note_prepared(seat, now),
                ToHost::Play(play) => self.relay(seat, play, now)?,
                ToHost::Done(foul) => self.note_done(seat, foul),
                ToHost::Pong(sent) => {
                    self.members[seat].round_trip = now.saturating_sub(Duration::from_millis(sent));
                }
            }
        }
        Ok(())
    }

    /// Does what is due by `now`. `is_host_waiting` says whether the host's client has played all
    /// that it can of the logs: until then, no guest is what holds up the round.
    pub fn tick(&mut self, now: Duration, is_host_waiting: bool) {
        for (link, hello) in self.door.admit(now, &mut self.outbox) {
            self.admit(link, hello, now);
        }
        self.remove_guests(ByeReason::Silent, &|it| now >= it.last_heard + MAX_SILENCE);
        match self.phase {
            Phase::Lobby => self.start_if_ready(now),
            Phase::Preparing { since } => self.begin_round_if_prepared(since, now),
            Phase::Round(_) => self.remove_late_guests(now, is_host_waiting),
            Phase::Disputed => {}
        }
        if now >= self.next_ping {
            self.next_ping = now + PING_INTERVAL;
            let milliseconds = |it: &Member| it.round_trip.as_millis().min(u16::MAX.into()) as u16;
            let mut round_trips: Vec<_> = self.members.iter().map(milliseconds).collect();
            round_trips[HOST_SEAT] = 0;
            self.broadcast(&ToGuest::Ping(now.as_millis() as u64, round_trips), None);
        }
    }

    /// Tells the guests that the host is leaving.
    pub fn close(&mut self) {
        self.broadcast(&ToGuest::Bye(ByeReason::HostLeft), Some(HOST_SEAT));
    }

    fn send(&mut self, seat: usize, message: &ToGuest) {
        if let Some(link) = self.members[seat].link {
            self.outbox.send(link, message);
        }
    }

    fn broadcast(&mut self, message: &ToGuest, except: Option<usize>) {
        for seat in (0..self.members.len()).filter(|&seat| Some(seat) != except) {
            self.send(seat, message);
        }
    }

    fn remove_guests(&mut self, reason: ByeReason, is_at_fault: &dyn Fn(&Member) -> bool) {
        for seat in (HOST_SEAT + 1..self.members.len()).rev() {
            let member = &self.members[seat];
            if member.link.is_some() && is_at_fault(member) {
                self.remove(seat, reason);
            }
        }
    }

    /// Closes a player's connection, and tells everyone. In a match they forfeit.
    fn remove(&mut self, seat: usize, reason: ByeReason) {
        self.send(seat, &ToGuest::Bye(reason));
        if let Some(link) = self.members[seat].link.take() {
            self.outbox.close(link);
        }
        match self.phase {
            _ if seat == HOST_SEAT => self.close(),
            Phase::Lobby => self.return_to_lobby(),
            // One who has seen the match end is free to go. If it has not, their log will be late.
            _ if self.members[seat].is_done => {}
            _ => self.forfeit(seat, reason),
        }
    }
}

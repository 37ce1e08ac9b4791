//! The connections that have yet to give the code.
//!
//! An answer that is merely late would not slow a guesser, who could take silence for a no. So after
//! a wrong code, the next from that address is not even tried for a while. Other addresses are not
//! held up, and of those that wait the newest goes first, so a heap of guesses delays nobody for long.

use std::net::IpAddr;
use std::time::Duration;

use crate::net::code::Code;
use crate::net::limits::{
    MAX_DELAYED_ADDRESSES, MAX_GUEST_LINE_BYTES, MAX_SILENCE, MAX_STRANGERS, WRONG_CODE_DELAY,
};
use crate::net::lines::{Junk, LineReader, decode};
use crate::net::message::{Hello, ToGuest};
use crate::net::peer::{LinkId, Outbox};

struct Stranger {
    link: LinkId,
    address: IpAddr,
    since: Duration,
    state: State,
}

enum State {
    Reading(LineReader),
    Waiting(Hello),
    /// Its code was wrong, which it is told when its address's delay is over.
    Refused,
}

pub(super) struct Door {
    code: Code,
    /// Oldest first.
    strangers: Vec<Stranger>,
    /// The addresses that have just given a wrong code, and when each may try again.
    delayed: Vec<(IpAddr, Duration)>,
}

impl Door {
    pub fn new(code: Code) -> Self {
        Self {
            code,
            strangers: Vec::new(),
            delayed: Vec::new(),
        }
    }

    /// Takes a new connection. If there are too many, one from the address that has the most is
    /// closed: the oldest of those that have said nothing, or else the oldest.
    pub fn open(&mut self, link: LinkId, address: IpAddr, now: Duration, outbox: &mut Outbox) {
        let rank = |(index, stranger): &(usize, &Stranger)| {
            let alike = self.strangers.iter();
            let count = alike.filter(|it| it.address == stranger.address).count();
            let is_silent = matches!(stranger.state, State::Reading(_));
            (count, is_silent, std::cmp::Reverse(*index))
        };
        if self.strangers.len() == MAX_STRANGERS
            && let Some((index, _)) = self.strangers.iter().enumerate().max_by_key(rank)
        {
            outbox.close(self.strangers.remove(index).link);
        }
        self.strangers.push(Stranger {
            link,
            address,
            since: now,
            state: State::Reading(LineReader::new(MAX_GUEST_LINE_BYTES)),
        });
    }

    /// Anything but one `Hello` closes the connection, with no answer.
    pub fn receive(&mut self, link: LinkId, bytes: &[u8], outbox: &mut Outbox) {
        if let Some(stranger) = self.strangers.iter_mut().find(|it| it.link == link)
            && stranger.read(bytes).is_err()
        {
            self.forget(link);
            outbox.close(link);
        }
    }

    pub fn forget(&mut self, link: LinkId) {
        self.strangers.retain(|it| it.link != link);
    }

    /// Tries the codes that may be tried by now, and returns those who gave the right one.
    pub fn admit(&mut self, now: Duration, outbox: &mut Outbox) -> Vec<(LinkId, Hello)> {
        self.delayed.retain(|&(_, until)| now < until);
        let is_delayed =
            |delayed: &[(IpAddr, _)], address| delayed.iter().any(|it| it.0 == address);
        self.strangers.retain(|it| {
            let is_told =
                matches!(it.state, State::Refused) && !is_delayed(&self.delayed, it.address);
            if is_told {
                outbox.send(it.link, &ToGuest::WrongCode);
            }
            let is_closed = is_told || now >= it.since + MAX_SILENCE;
            if is_closed {
                outbox.close(it.link);
            }
            !is_closed
        });
        let mut admitted = Vec::new();
        for index in (0..self.strangers.len()).rev() {
            let stranger = &mut self.strangers[index];
            let may_try = matches!(stranger.state, State::Waiting(_))
                && self.delayed.len() < MAX_DELAYED_ADDRESSES
                && !is_delayed(&self.delayed, stranger.address);
            if !may_try {
                continue;
            }
            match std::mem::replace(&mut stranger.state, State::Refused) {
                State::Waiting(hello) if self.code.matches(&hello.code) => {
                    admitted.push((self.strangers.remove(index).link, hello));
                }
                _ => self
                    .delayed
                    .push((stranger.address, now + WRONG_CODE_DELAY)),
            }
        }
        // Seats go in the order of arrival.
        admitted.reverse();
        admitted
    }
}

impl Stranger {
    fn read(&mut self, mut bytes: &[u8]) -> Result<(), Junk> {
        if let State::Reading(reader) = &mut self.state
            && let Some(line) = reader.next_line(&mut bytes)?
        {
            self.state = State::Waiting(decode(&line)?);
        }
        bytes.is_empty().then_some(()).ok_or(Junk)
    }
}

//! A peer on real sockets.

use std::thread::JoinHandle;
use std::time::Duration;

use super::address::{HostAddress, ListenAddress};
use super::client::{Client, Entrant};
use super::code::Code;
use super::invitation::format_invitation;
use super::peer::Peer;
use super::server::Offer;
use super::sockets::Sockets;
use crate::source::Error;

/// One machine's part in network play, from hosting or joining until it leaves. It must be ticked
/// every few milliseconds, and never waits.
pub(crate) struct Session {
    peer: Peer,
    sockets: Sockets,
    /// Where the host can be reached, with the likeliest first.
    pub addresses: Vec<String>,
    /// Where it listens, if it is the host.
    pub listening: Option<ListenAddress>,
    pub code: Code,
}

impl Session {
    pub fn host(
        address: ListenAddress,
        code: Code,
        offer: Offer,
        entrant: Entrant,
        now: Duration,
    ) -> Result<Self, Error> {
        let peer = Peer::host(offer, code.clone(), entrant, now)?;
        let (sockets, bound) = Sockets::listen(address).map_err(|cause| {
            Error::new(format!("cannot listen on {address}: {cause}"))
                .help("choose another address or port; port 0 is any that is free")
        })?;
        Ok(Self {
            peer,
            sockets,
            addresses: bound.to_pass_on(),
            listening: Some(bound),
            code,
        })
    }

    pub fn join(
        address: HostAddress,
        code: Code,
        entrant: Entrant,
        now: Duration,
    ) -> Result<Self, Error> {
        let addresses = vec![address.to_string()];
        let sockets = Sockets::connect(address)
            .map_err(|cause| Error::new(format!("cannot start to connect: {cause}")))?;
        Ok(Self {
            peer: Peer::guest(&code, entrant, now),
            sockets,
            addresses,
            listening: None,
            code,
        })
    }

    /// The likeliest of the host's addresses.
    pub fn address(&self) -> &str {
        self.addresses.first().map_or("", String::as_str)
    }

    /// The command with which another player joins.
    pub fn invitation(&self) -> String {
        format_invitation(self.address(), &self.code)
    }

    pub fn client(&self) -> &Client {
        &self.peer.client
    }

    pub fn client_mut(&mut self) -> &mut Client {
        &mut self.peer.client
    }

    /// Reads what has come, plays what is due for as long as there is time, and sends.
    pub fn tick(&mut self, now: Duration, has_time: &dyn Fn() -> bool) {
        for event in self.sockets.poll(now) {
            self.peer.handle(event, now);
        }
        let outputs = self.peer.tick(now, has_time);
        self.sockets.carry_out(outputs, now);
    }

    /// Leaves, and returns the thread that sees the last messages off.
    pub fn leave(&mut self, now: Duration, has_time: &dyn Fn() -> bool) -> Option<JoinHandle<()>> {
        let outputs = self.peer.leave(now, has_time);
        self.sockets.carry_out(outputs, now);
        self.sockets.close()
    }
}

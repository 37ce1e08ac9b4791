//! One machine's part in network play, with no sockets: what happens on its connections goes in, and
//! what to do on them comes out.

use std::net::IpAddr;
use std::time::Duration;

use super::client::{Client, Disconnection, Entrant};
use super::code::Code;
use super::lines::encode;
use super::message::ToGuest;
use super::server::{Offer, Server};
use crate::source::Error;

/// A connection. No number is used twice.
pub(super) type LinkId = u64;
/// The connection between a client and its host. At the host it is no socket.
pub(super) const HOST_LINK: LinkId = 0;

pub(super) enum LinkEvent {
    /// Someone has connected to the host, from this address.
    Opened(LinkId, IpAddr),
    Received(LinkId, Vec<u8>),
    Closed(LinkId),
    /// A guest's connection could not be made, for this reason.
    Unreachable(String),
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Output {
    Send(LinkId, Vec<u8>),
    /// Close it, after what has been sent.
    Close(LinkId),
}

#[derive(Default)]
pub(super) struct Outbox(Vec<Output>);

impl Outbox {
    pub fn send(&mut self, link: LinkId, message: &ToGuest) {
        self.0.push(Output::Send(link, encode(message)));
    }

    pub fn close(&mut self, link: LinkId) {
        self.0.push(Output::Close(link));
    }
}

pub(super) struct Peer {
    pub client: Client,
    /// Only a host has one.
    server: Option<Server>,
}

impl Peer {
    pub fn host(offer: Offer, code: Code, entrant: Entrant, now: Duration) -> Result<Self, Error> {
        Ok(Self {
            server: Some(Server::new(offer, code, &entrant.profile(), now)?),
            client: Client::new(entrant, None, now),
        })
    }

    pub fn guest(code: &Code, entrant: Entrant, now: Duration) -> Self {
        Self {
            client: Client::new(entrant, Some(code), now),
            server: None,
        }
    }

    pub fn handle(&mut self, event: LinkEvent, now: Duration) {
        match (&mut self.server, event) {
            (Some(server), LinkEvent::Opened(link, address)) => server.connect(link, address, now),
            (Some(server), LinkEvent::Received(link, bytes)) => server.receive(link, &bytes, now),
            (Some(server), LinkEvent::Closed(link)) => server.disconnect(link),
            (None, LinkEvent::Received(_, bytes)) => self.client.receive(&bytes, now),
            (None, LinkEvent::Closed(_)) => self.client.disconnect(Disconnection::Cut),
            (None, LinkEvent::Unreachable(cause)) => {
                self.client.disconnect(Disconnection::Unreachable(cause))
            }
            (Some(_), LinkEvent::Unreachable(_)) | (None, LinkEvent::Opened(..)) => {}
        }
    }

    /// Does what is due by `now`, for as long as there is time. A round that ends here is still the
    /// match's round on return, since what the client then says is answered at the next call.
    pub fn tick(&mut self, now: Duration, has_time: &dyn Fn() -> bool) -> Vec<Output> {
        let mut outputs = self.take_server_outputs(now);
        self.client.tick(now, has_time);
        let said = self.client.take_outgoing();
        match &mut self.server {
            Some(server) => {
                let is_host_waiting = self.client.is_waiting_for_logs();
                server.receive(HOST_LINK, &said, now);
                server.tick(now, is_host_waiting);
                let is_remote = |output: &mut Output| !is_for_host(output);
                outputs.extend(server.outbox.0.extract_if(.., is_remote));
            }
            None if said.is_empty() => {}
            None => outputs.push(Output::Send(HOST_LINK, said)),
        }
        if self.server.is_none() && self.client.disconnection().is_some() {
            outputs.push(Output::Close(HOST_LINK));
        }
        outputs
    }

    /// Hands the host's client what the server has for it, and returns the rest.
    fn take_server_outputs(&mut self, now: Duration) -> Vec<Output> {
        let Some(server) = &mut self.server else {
            return Vec::new();
        };
        let mut outputs = std::mem::take(&mut server.outbox.0);
        for output in outputs.extract_if(.., |output| is_for_host(output)) {
            if let Output::Send(_, bytes) = output {
                self.client.receive(&bytes, now);
            }
        }
        outputs
    }

    /// Leaves. The match is played as far as its logs go, and the time allows.
    pub fn leave(&mut self, now: Duration, has_time: &dyn Fn() -> bool) -> Vec<Output> {
        let outputs = if let Some(server) = &mut self.server {
            server.close();
            self.take_server_outputs(now)
        } else {
            vec![Output::Close(HOST_LINK)]
        };
        self.server = None;
        self.client.disconnect(Disconnection::Left);
        self.client.tick(now, has_time);
        outputs
    }
}

fn is_for_host(output: &Output) -> bool {
    matches!(
        output,
        Output::Send(HOST_LINK, _) | Output::Close(HOST_LINK)
    )
}

//! Matches across a network. Only this folder knows sockets, and of it only `sockets` and `address`.
//!
//! The host runs a `Server`, which lets players in, relays their logs and keeps time. It plays no
//! game. Every player, the host too, has a [`Client`], which plays the match from what the server
//! relays. Those two take bytes and the time as arguments, and a `Peer` holds the pair. A
//! [`Session`] is a peer with its sockets.

mod address;
mod client;
mod code;
mod invitation;
mod limits;
mod lines;
mod message;
mod peer;
mod server;
mod session;
mod sockets;
#[cfg(test)]
mod tests;

pub(crate) use address::{DEFAULT_LISTEN_ADDRESS, HostAddress, ListenAddress};
pub(crate) use client::{
    Audience, Client, Disconnection, Ending, Entrant, MatchState, RemoteMatch,
};
pub(crate) use code::Code;
pub(crate) use invitation::parse_invitation;
pub(crate) use message::Lobby;
pub(crate) use server::Offer;
pub(crate) use session::Session;

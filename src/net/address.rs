//! Addresses as people write them: where to listen, where a host is, and what to pass on.

use std::fmt;
use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::str::FromStr;

const DEFAULT_PORT: u16 = 7420;
/// Every IPv4 address of this machine.
pub(crate) const DEFAULT_LISTEN_ADDRESS: &str = "0.0.0.0:7420";

/// A host's name or IP address, and its port.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct HostAddress {
    host: String,
    port: u16,
}

impl HostAddress {
    /// This may wait for a name server.
    pub(super) fn resolve(&self) -> io::Result<Vec<SocketAddr>> {
        Ok((&*self.host, self.port).to_socket_addrs()?.collect())
    }
}

impl FromStr for HostAddress {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // A Chinese keyboard gives these for a colon and a full stop.
        let text = text.trim().replace('：', ":").replace('。', ".");
        let (host, port) = match text.rsplit_once(':') {
            Some((host, port)) if !host.contains(':') || host.ends_with(']') => {
                (host, port.parse().ok())
            }
            _ => (&*text, Some(DEFAULT_PORT)),
        };
        let host = host.trim_start_matches('[').trim_end_matches(']');
        let is_in_name = |c: char| c.is_ascii_alphanumeric() || "-._".contains(c);
        let is_name = !host.is_empty() && host.chars().all(is_in_name);
        match port {
            Some(port) if is_name || host.parse::<IpAddr>().is_ok() => Ok(Self {
                host: host.to_owned(),
                port,
            }),
            _ => Err(format!(
                "write an address with or without a port, as in 192.168.1.20:{DEFAULT_PORT}"
            )),
        }
    }
}

impl fmt::Display for HostAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { host, port } = self;
        if host.contains(':') {
            write!(f, "[{host}]:{port}")
        } else {
            write!(f, "{host}:{port}")
        }
    }
}

/// One of this machine's IP addresses, or all of them, and a port. Port 0 is any that is free.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ListenAddress(pub(super) SocketAddr);

impl ListenAddress {
    /// The addresses at which others may reach it, with the likeliest first.
    pub fn to_pass_on(self) -> Vec<String> {
        let mut interfaces = Vec::new();
        if self.0.ip().is_unspecified() {
            interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        }
        interfaces.retain(|it| it.ip().is_ipv4() == self.0.is_ipv4());
        if interfaces.is_empty() {
            return vec![self.to_string()];
        }
        if interfaces.iter().any(|it| !it.is_loopback()) {
            interfaces.retain(|it| !it.is_loopback());
        }
        interfaces.sort_by_key(|it| !it.is_oper_up());
        let with_port = |it: &if_addrs::Interface| SocketAddr::new(it.ip(), self.0.port());
        let addresses = interfaces.iter().map(with_port);
        addresses.map(|address| address.to_string()).collect()
    }
}

impl FromStr for ListenAddress {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let help = || format!("write an IP address and a port, as in {DEFAULT_LISTEN_ADDRESS}");
        let HostAddress { host, port } = text.parse().map_err(|_| help())?;
        let ip = if host.eq_ignore_ascii_case("localhost") {
            Ipv4Addr::LOCALHOST.into()
        } else {
            host.parse().map_err(|_| help())?
        };
        Ok(Self(SocketAddr::new(ip, port)))
    }
}

impl fmt::Display for ListenAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

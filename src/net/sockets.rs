//! The TCP sockets. None of them blocks, and each has a bound on what it reads and holds.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use super::address::{HostAddress, ListenAddress};
use super::limits::{MAX_STRANGERS, MAX_UNSENT_BYTES};
use super::peer::{HOST_LINK, LinkEvent, LinkId, Output};

/// The most that one poll takes: new connections, and bytes from each.
const ACCEPTS_A_POLL: usize = 8;
const BYTES_A_POLL: usize = 16 << 10;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
/// A guest that is started together with its host may be the quicker, so a refusal is tried again.
/// Windows does that by itself, and takes up to two seconds to report each refusal.
const CONNECT_TRIES: u32 = if cfg!(windows) { 2 } else { 20 };
const RETRY_INTERVAL: Duration = Duration::from_millis(100);
/// How long a connection that is being closed waits for the other end to close. Closing with bytes
/// unread resets it, and the other end may then lose the last that it was sent.
const LINGER_TIME: Duration = Duration::from_secs(3);
const LINGER_POLL_INTERVAL: Duration = Duration::from_millis(5);

struct Link {
    id: LinkId,
    /// `None` while a guest's is being made.
    stream: Option<TcpStream>,
    unsent: VecDeque<u8>,
    has_spoken: bool,
}

impl Link {
    fn new(id: LinkId, stream: Option<TcpStream>) -> Self {
        Self {
            id,
            stream,
            unsent: VecDeque::new(),
            has_spoken: false,
        }
    }

    /// What has come, which may be nothing. The end of the stream is an error.
    fn read<'a>(&mut self, buffer: &'a mut [u8]) -> io::Result<&'a [u8]> {
        match self.stream.as_mut().map(|stream| stream.read(buffer)) {
            Some(Ok(0)) => Err(ErrorKind::UnexpectedEof.into()),
            Some(Ok(count)) => Ok(&buffer[..count]),
            Some(Err(error)) if !is_for_now(&error) => Err(error),
            _ => Ok(&[]),
        }
    }

    /// Sends what the system will take. A connection that has failed is found by reading it, after
    /// what had come on it.
    fn flush(&mut self) {
        while let Some(stream) = &mut self.stream
            && !self.unsent.is_empty()
        {
            match stream.write(self.unsent.as_slices().0) {
                Ok(count @ 1..) => drop(self.unsent.drain(..count)),
                Err(error) if is_for_now(&error) => return,
                _ => self.unsent.clear(),
            }
        }
    }

    /// Goes on closing. Returns whether the other end has yet to close too.
    fn linger(&mut self, buffer: &mut [u8]) -> bool {
        self.flush();
        if let Some(stream) = &self.stream
            && self.unsent.is_empty()
        {
            stream.shutdown(Shutdown::Write).ok();
        }
        self.stream.is_some() && self.read(buffer).is_ok()
    }
}

fn is_for_now(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

fn configure(stream: TcpStream) -> io::Result<TcpStream> {
    stream.set_nonblocking(true)?;
    stream.set_nodelay(true)?;
    Ok(stream)
}

#[derive(Default)]
pub(super) struct Sockets {
    listener: Option<TcpListener>,
    /// A guest's connection, which a thread is making.
    connecting: Option<Receiver<io::Result<TcpStream>>>,
    links: Vec<Link>,
    /// Those that are being closed, each with when to give up. Oldest first.
    closing: Vec<(Link, Duration)>,
    last_id: LinkId,
    buffer: Vec<u8>,
}

impl Sockets {
    /// Starts listening, and returns the address that it has got.
    pub fn listen(address: ListenAddress) -> io::Result<(Self, ListenAddress)> {
        let listener = TcpListener::bind(address.0)?;
        listener.set_nonblocking(true)?;
        let bound = ListenAddress(listener.local_addr()?);
        let sockets = Self {
            listener: Some(listener),
            ..Self::default()
        };
        Ok((sockets, bound))
    }

    /// Starts connecting. What is sent meanwhile is kept.
    pub fn connect(address: HostAddress) -> io::Result<Self> {
        let (sender, receiver) = mpsc::channel();
        thread::Builder::new().spawn(move || sender.send(connect(&address)).ok())?;
        Ok(Self {
            connecting: Some(receiver),
            links: vec![Link::new(HOST_LINK, None)],
            ..Self::default()
        })
    }

    /// What has happened since the last call.
    pub fn poll(&mut self, now: Duration) -> Vec<LinkEvent> {
        let mut events = Vec::new();
        self.open_links(&mut events);
        self.buffer.resize(BYTES_A_POLL, 0);
        self.links
            .retain_mut(|link| match link.read(&mut self.buffer) {
                Ok(bytes) if link.unsent.len() <= MAX_UNSENT_BYTES => {
                    if !bytes.is_empty() {
                        events.push(LinkEvent::Received(link.id, bytes.to_vec()));
                    }
                    true
                }
                _ => {
                    events.push(LinkEvent::Closed(link.id));
                    false
                }
            });
        self.closing
            .retain_mut(|(link, until)| link.linger(&mut self.buffer) && now < *until);
        events
    }

    fn open_links(&mut self, events: &mut Vec<LinkEvent>) {
        if let Some(Ok(result)) = self.connecting.as_ref().map(Receiver::try_recv) {
            self.connecting = None;
            match (result, self.links.first_mut()) {
                (Ok(stream), Some(link)) => link.stream = Some(stream),
                (Ok(_), None) => {}
                (Err(cause), _) => events.push(LinkEvent::Unreachable(cause.to_string())),
            }
        }
        let Some(listener) = &self.listener else {
            return;
        };
        for (stream, address) in (0..ACCEPTS_A_POLL).map_while(|_| listener.accept().ok()) {
            if let Ok(stream) = configure(stream) {
                self.last_id += 1;
                self.links.push(Link::new(self.last_id, Some(stream)));
                events.push(LinkEvent::Opened(self.last_id, address.ip()));
            }
        }
    }

    pub fn carry_out(&mut self, outputs: Vec<Output>, now: Duration) {
        for output in outputs {
            let (Output::Send(id, _) | Output::Close(id)) = output;
            let Some(index) = self.links.iter().position(|link| link.id == id) else {
                continue;
            };
            if let Output::Send(_, bytes) = output {
                self.links[index].unsent.extend(bytes);
                self.links[index].has_spoken = true;
                continue;
            }
            let mut link = self.links.remove(index);
            link.flush();
            if link.has_spoken {
                self.closing.push((link, now + LINGER_TIME));
            }
        }
        self.closing
            .drain(..self.closing.len().saturating_sub(MAX_STRANGERS));
        for link in &mut self.links {
            link.flush();
        }
    }

    /// Stops listening, and closes every connection on a thread, which ends when they have closed.
    pub fn close(&mut self) -> Option<thread::JoinHandle<()>> {
        let Self {
            mut links,
            closing,
            mut buffer,
            ..
        } = std::mem::take(self);
        links.retain(|link| link.has_spoken);
        links.extend(closing.into_iter().map(|(link, _)| link));
        buffer.resize(BYTES_A_POLL, 0);
        let linger = move || {
            for _ in 0..LINGER_TIME.as_millis() / LINGER_POLL_INTERVAL.as_millis() {
                links.retain_mut(|link| link.linger(&mut buffer));
                if links.is_empty() {
                    break;
                }
                thread::sleep(LINGER_POLL_INTERVAL);
            }
        };
        thread::Builder::new().spawn(linger).ok()
    }
}

/// Connects to the first of a host's addresses that answers.
fn connect(address: &HostAddress) -> io::Result<TcpStream> {
    let addresses = address.resolve()?;
    let mut failure = io::Error::from(ErrorKind::AddrNotAvailable);
    for _ in 0..CONNECT_TRIES {
        for address in &addresses {
            match TcpStream::connect_timeout(address, CONNECT_TIMEOUT) {
                Ok(stream) => return configure(stream),
                Err(error) => failure = error,
            }
        }
        if failure.kind() != ErrorKind::ConnectionRefused {
            break;
        }
        thread::sleep(RETRY_INTERVAL);
    }
    Err(failure)
}

//! The end of a line that a virtual or emulated board sits on.

#[cfg(unix)]
mod pty;
#[cfg(any(not(unix), test))]
mod threaded;
#[cfg(unix)]
mod unix;

use std::io;
use std::time::Duration;

#[cfg(not(unix))]
pub use self::threaded::stdio;
#[cfg(unix)]
pub use self::{
    pty::Pty,
    unix::{is_in_background, stdio},
};

/// The most that is read at a time. It bounds the replies that are held in memory at once, and it
/// leaves the rest of a full pipe in the pipe, so that the writer has time to top it up.
const READ_LEN: usize = 4096;

/// How things stand with the other end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Peer {
    /// It may send more.
    Present,
    /// It will send no more, but waits for its replies.
    Finished,
    /// It has left, and all that it sent has been handed over. Another may come.
    Gone,
}

/// A board's end of a line.
pub trait Endpoint {
    /// Adds to `received` what arrives first, waiting for at most `wait`, or without end.
    fn receive(&mut self, wait: Option<Duration>, received: &mut Vec<u8>) -> io::Result<Peer>;

    /// Waits without reading, unless the peer turns out to be [`Peer::Gone`].
    fn pause(&mut self, wait: Duration, _received: &mut Vec<u8>) -> io::Result<Peer> {
        std::thread::sleep(wait);
        Ok(Peer::Present)
    }

    /// Sends everything, waiting for room if need be.
    fn send(&mut self, bytes: &[u8]) -> io::Result<()>;

    /// The speed that the client has set, on a line that has one.
    fn baud(&self) -> Option<u32> {
        None
    }

    /// Sends for a board that also speaks unasked. On a port, what nobody reads is dropped.
    fn offer(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.send(bytes)
    }
}

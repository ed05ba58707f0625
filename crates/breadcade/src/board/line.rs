//! The byte stream on which `breadcade board` meets its client.

use std::io;
use std::time::Duration;

/// The most that is read at a time. It bounds the replies that are held in memory at once, and it
/// leaves the rest of a full pipe in the pipe, so that the writer has time to top it up.
pub(super) const READ_LEN: usize = 4096;

/// How things stand with the other end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Peer {
    /// It may send more.
    Present,
    /// It will send no more, but waits for its replies.
    Finished,
    /// It has left, and all that it sent has been handed over. Another may come.
    #[cfg_attr(
        not(unix),
        expect(dead_code, reason = "only a pseudo-terminal has this")
    )]
    Gone,
}

pub(super) trait Line {
    /// Adds to `received` what arrives first, waiting for at most `wait`, or without end.
    fn receive(&mut self, wait: Option<Duration>, received: &mut Vec<u8>) -> io::Result<Peer>;

    /// Waits without reading, unless the peer turns out to be [`Peer::Gone`].
    fn pause(&mut self, wait: Duration, _received: &mut Vec<u8>) -> io::Result<Peer> {
        std::thread::sleep(wait);
        Ok(Peer::Present)
    }

    /// Sends everything, waiting for room if need be.
    fn send(&mut self, bytes: &[u8]) -> io::Result<()>;
}

//! A virtual board on a virtual clock.

use std::time::Duration;

use breadcade_match3::wire::{Command, Packet, Request};
use breadcade_sim::{Match3Board, Memory};

pub(crate) fn bytes_of(request: Request) -> [u8; 6] {
    request.to_packet().to_bytes()
}

/// Fails unless `bytes` are whole packets.
pub(crate) fn packets(bytes: &[u8]) -> Vec<Packet> {
    let (whole, rest) = bytes.as_chunks();
    assert!(rest.is_empty());
    whole
        .iter()
        .map(|&bytes| Packet::from_bytes(bytes).unwrap())
        .collect()
}

/// A virtual board that is woken whenever it asks to be.
pub(crate) struct Punctual {
    pub(crate) board: Match3Board,
    pub(crate) now: Duration,
    pub(crate) heard: Vec<(Duration, Packet)>,
}

impl Punctual {
    pub(crate) fn new() -> Self {
        Self {
            board: Match3Board::new(1, Memory::erased(Match3Board::FLASH_LEN)),
            now: Duration::ZERO,
            heard: Vec::new(),
        }
    }

    pub(crate) fn send(&mut self, bytes: &[u8]) {
        self.board.update(self.now, bytes).unwrap();
        let sent = packets(&self.board.take_output());
        self.heard
            .extend(sent.into_iter().map(|packet| (self.now, packet)));
    }

    pub(crate) fn wait(&mut self, time: Duration) {
        let until = self.now + time;
        while let Some(at) = self.board.wake_at().filter(|&at| at <= until) {
            self.now = at;
            self.send(&[]);
        }
        self.now = until;
    }

    /// Waits until the board has answered everything, and takes what was heard.
    pub(crate) fn settle(&mut self) -> Vec<(Duration, Packet)> {
        while let Some(at) = self.board.wake_at().filter(|_| !self.board.has_answered()) {
            self.wait(at - self.now);
        }
        std::mem::take(&mut self.heard)
    }

    /// All that is heard until a request is answered.
    pub(crate) fn ask(&mut self, request: Request) -> Vec<Packet> {
        self.send(&bytes_of(request));
        (self.settle().into_iter().map(|(_, packet)| packet)).collect()
    }

    pub(crate) fn hinted_swap(&mut self) -> Request {
        let hint = self.ask(Request::Hint)[0];
        Request::from_packet(Packet::new(Command::SWAP, hint.data)).unwrap()
    }
}

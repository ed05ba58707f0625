//! The two queues between the server and its serial line.

use breadcade_kit::time::Tick;
use heapless::Deque;

use crate::Board;
use crate::wire::{Command, Packet, PacketReader};

/// The protocol promises 32. More can wait as bytes, in the board's own buffer.
const WAITING_REQUESTS: usize = 40;
/// The most that one step sends: a load's reply, the slot's name and the score.
const PACKETS_PER_STEP: usize = 8;

/// Requests that wait for their turn.
#[derive(Debug)]
pub(super) struct Inbox {
    reader: PacketReader,
    requests: Deque<Packet, WAITING_REQUESTS>,
}

impl Inbox {
    pub(super) const fn new() -> Self {
        Self {
            reader: PacketReader::new(),
            requests: Deque::new(),
        }
    }

    /// Takes what has arrived. This goes on during a reply too, so that pauses are seen.
    pub(super) fn fill(&mut self, board: &mut impl Board, tick: &mut Tick) {
        while !self.requests.is_full() {
            let Some(byte) = board.receive() else {
                self.reader.idle(tick);
                return;
            };
            if let Some(Ok(packet)) = self.reader.push(byte, tick.now())
                && packet.command != Command::BREAK
            {
                let _ = self.requests.push_back(packet);
            }
        }
    }

    pub(super) fn next(&mut self) -> Option<Packet> {
        self.requests.pop_front()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.requests.is_empty() && self.reader.is_between_packets()
    }
}

/// Bytes that wait for the transmitter.
#[derive(Debug)]
pub(super) struct Outbox(Deque<u8, { PACKETS_PER_STEP * Packet::LEN }>);

impl Outbox {
    pub(super) const fn new() -> Self {
        Self(Deque::new())
    }

    pub(super) fn push(&mut self, packet: Packet) {
        for byte in packet.to_bytes() {
            let pushed = self.0.push_back(byte);
            debug_assert!(pushed.is_ok(), "a step sent too many packets");
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Sends what the transmitter will take, and says whether that was all.
    pub(super) fn drain(&mut self, board: &mut impl Board) -> bool {
        while self.0.front().is_some_and(|&byte| board.send(byte)) {
            self.0.pop_front();
        }
        self.is_empty()
    }
}

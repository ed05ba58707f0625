//! Cuts a stream of bytes into packets.

use breadcade_kit::time::{Instant, Span, Tick};

use super::Packet;

/// Six bytes whose CRC is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Damaged;

/// Gathers bytes into packets. The protocol has no start byte, so a pause is the only thing that
/// brings two ends back in step.
///
/// A pause counts only when it was *seen*, through [`PacketReader::idle`]. Bytes that piled up while
/// the caller was stalled or busy cannot be dated, and are never taken for late.
#[derive(Clone, Debug)]
pub struct PacketReader {
    bytes: [u8; Packet::LEN],
    held: u8,
    last_byte: Instant,
}

impl PacketReader {
    /// A pause longer than this inside a packet drops the bytes so far.
    pub const TIMEOUT: Span = Span::millis(10);

    /// A reader that is between two packets.
    pub const fn new() -> Self {
        Self {
            bytes: [0; Packet::LEN],
            held: 0,
            last_byte: Instant::from_micros(0),
        }
    }

    /// Takes a byte that was found waiting at `now`. Every sixth one ends a packet.
    pub fn push(&mut self, byte: u8, now: Instant) -> Option<Result<Packet, Damaged>> {
        let [_, b, c, d, e, f] = self.bytes;
        self.bytes = [b, c, d, e, f, byte];
        self.last_byte = now;
        self.held += 1;
        (usize::from(self.held) == Packet::LEN).then(|| {
            self.held = 0;
            Packet::from_bytes(self.bytes).ok_or(Damaged)
        })
    }

    /// Notes that no byte is waiting, and says whether that made it drop part of a packet. While
    /// it still holds a part, `tick` is told when to look again.
    pub fn idle(&mut self, tick: &mut Tick) -> bool {
        let too_late = self.last_byte + Self::TIMEOUT + Span::micros(1);
        let dropped = self.held > 0 && tick.reached(too_late);
        if dropped {
            self.held = 0;
        }
        dropped
    }

    pub(crate) fn is_between_packets(&self) -> bool {
        self.held == 0
    }
}

impl Default for PacketReader {
    fn default() -> Self {
        Self::new()
    }
}

//! What the fuzz targets share.

use std::time::Duration;

use arbitrary::Arbitrary;
use breadcade_match3::wire::{Command, Packet};
use breadcade_sim::Match3Board;

/// Something that happens on a Match-3 line.
#[derive(Arbitrary, Debug)]
pub enum Traffic {
    /// Any one byte.
    Byte(u8),
    /// Any packet with a right CRC, which the fuzzer would be slow to find by itself.
    Packet(u8, [u8; 4]),
    /// So many milliseconds of silence.
    Pause(u16),
}

impl Traffic {
    /// Moves the clock on, and gives the bytes that arrive.
    pub fn play(&self, now: &mut Duration) -> Vec<u8> {
        match *self {
            Self::Byte(byte) => vec![byte],
            Self::Packet(command, data) => Packet::new(Command(command), data).to_bytes().to_vec(),
            Self::Pause(millis) => {
                *now += Duration::from_millis(millis.into());
                Vec::new()
            }
        }
    }
}

/// Gives `board` some bytes, lets it finish, and checks that it has sent whole packets only.
pub fn replies(board: &mut Match3Board, now: &mut Duration, bytes: &[u8]) -> Vec<Packet> {
    board.update(*now, bytes).unwrap();
    while let Some(wake) = board.wake_at() {
        *now = wake;
        board.update(wake, &[]).unwrap();
    }
    let output = board.take_output();
    let (packets, rest) = output.as_chunks();
    assert!(rest.is_empty(), "half a packet was sent");
    let read = |&bytes| Packet::from_bytes(bytes).expect("a wrong CRC was sent");
    packets.iter().map(read).collect()
}

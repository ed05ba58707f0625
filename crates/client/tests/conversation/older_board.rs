//! A board of the first release. The program's tests use it too.

use breadcade_match3::wire::{Command, Packet, Status};

/// Turns what one of today's boards says into what such a board would: it does not know the
/// request for abilities. A client must then send it none of the other new requests.
pub(crate) fn deny_abilities(replies: &mut [u8]) {
    for packet in replies.as_chunks_mut::<{ Packet::LEN }>().0 {
        if packet[0] == Command::ABILITIES.0 {
            *packet = Packet::reply(Command::ABILITIES, [0; 3], Status::Unknown).to_bytes();
        }
    }
}

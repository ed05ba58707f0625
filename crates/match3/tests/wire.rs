//! Properties of the wire format that both ends rely on.

use breadcade_kit::random::Rng;
use breadcade_kit::time::{Instant, Span, Tick};
use breadcade_match3::wire::{
    Abilities, Command, Marker, Packet, PacketReader, Request, Status, Summary, crc8,
};

#[test]
fn the_crc_has_its_catalogued_check_value() {
    assert_eq!(crc8(b"123456789"), 0xF4);
}

#[test]
fn what_is_read_from_a_packet_is_written_as_that_packet() {
    let mut rng = Rng::new(1);
    let (mut requests, mut markers) = (0, 0);
    for _ in 0..200_000 {
        let data =
            [(); 4].map(|()| [0, 0, rng.below(9), rng.bits() as u8][usize::from(rng.below(4))]);
        let packet = Packet::new(Command(rng.below(0x48)), data);
        assert_eq!(Packet::from_bytes(packet.to_bytes()), Some(packet));
        match Request::from_packet(packet) {
            // These two ignore some of their data.
            Ok(Request::Finish | Request::GetScore) | Err(_) => {}
            Ok(request) => {
                assert_eq!(request.to_packet(), packet);
                requests += 1;
            }
        }
        if let Some(marker) = Marker::from_packet(packet) {
            assert_eq!(marker.to_packet(), packet);
            markers += 1;
        }
    }
    assert!(requests > 1000 && markers > 1000);
}

#[test]
fn a_refusal_is_read_neither_as_a_summary_nor_as_abilities() {
    for status in [Status::Refused, Status::Unknown] {
        let refusal = |command| Packet::reply(command, [0; 3], status);
        assert_eq!(Summary::from_packet(refusal(Command::SUMMARY)), None);
        assert_eq!(Abilities::from_packet(refusal(Command::ABILITIES)), None);
    }
    let endless = Summary::from_packet(Packet::new(Command::SUMMARY, [0xFF, 0, 0, 0xEE])).unwrap();
    assert_eq!((endless.moves_left, endless.score.points()), (None, 238));
}

#[test]
fn the_reader_cuts_any_stream_into_sixes_from_each_pause_that_it_sees() {
    let mut rng = Rng::new(1);
    let mut reader = PacketReader::new();
    // The clock wraps on the way.
    let mut now = Instant::from_micros(u32::MAX - 1_000_000);
    let mut held = Vec::new();
    for _ in 0..200_000 {
        let gap = Span::millis(rng.below(13).into());
        now = now + gap;
        let looked = rng.below(2) == 0;
        if looked {
            let late = gap > PacketReader::TIMEOUT && !held.is_empty();
            assert_eq!(reader.idle(&mut Tick::at(now)), late);
            held.retain(|_| !late);
        }
        let sealed = held.len() == 5 && rng.below(2) == 0;
        let byte = if sealed {
            crc8(&held)
        } else {
            rng.bits() as u8
        };
        held.push(byte);
        let whole = <[u8; 6]>::try_from(&held[..])
            .ok()
            .inspect(|_| held.clear());
        assert_eq!(
            reader.push(byte, now).map(Result::ok),
            whole.map(Packet::from_bytes)
        );
    }
}

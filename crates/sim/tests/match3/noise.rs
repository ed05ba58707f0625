//! Whatever arrives on the line, the board stays sound.

use std::time::Duration;

use breadcade_kit::random::Rng;
use breadcade_match3::wire::{Command, GREETING, Packet, Request};

use crate::timing::{Punctual, bytes_of};

/// Raw noise, or a packet with a good CRC and small values, which is often a true request.
fn burst(rng: &mut Rng) -> Vec<u8> {
    if rng.below(4) == 0 {
        return (0..rng.below(20)).map(|_| rng.bits() as u8).collect();
    }
    let command =
        Command([0x00, 0x10, 0x18, 0x20, 0x30, 0x40][usize::from(rng.below(6))] + rng.below(3));
    let used = rng.below(5);
    let data = [0, 1, 2, 3].map(|at| if at < used { rng.below(3) } else { 0 });
    Packet::new(command, data).to_bytes().to_vec()
}

#[test]
fn after_any_bytes_the_board_has_sent_whole_packets_and_a_pause_brings_it_back_in_step() {
    let mut rng = Rng::new(1);
    let mut board = Punctual::new();
    for _ in 0..5000 {
        for _ in 0..rng.below(60) {
            board.send(&burst(&mut rng));
            board.wait(Duration::from_millis(rng.below(14).into()));
        }
        board.settle();
        board.send(&bytes_of(Request::Hello));
        assert!(matches!(board.settle()[..], [(_, GREETING)]));
    }
}

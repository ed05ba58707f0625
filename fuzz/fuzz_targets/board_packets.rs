//! Whatever a board is sent, it keeps to its flash's rules and still answers afterwards.

#![no_main]

use std::time::Duration;

use breadcade_fuzz::{Traffic, replies};
use breadcade_match3::wire::{GREETING, Request};
use breadcade_sim::{Match3Board, Memory};

libfuzzer_sys::fuzz_target!(|traffic: Vec<Traffic>| {
    let mut board = Match3Board::new(1, Memory::erased(Match3Board::FLASH_LEN));
    let mut now = Duration::ZERO;
    for item in &traffic {
        let bytes = item.play(&mut now);
        board.update(now, &bytes).unwrap();
    }
    replies(&mut board, &mut now, &[]);
    let hello = Request::Hello.to_packet().to_bytes();
    assert_eq!(replies(&mut board, &mut now, &hello), [GREETING]);
});

//! A flash image that a later version has written. The arcade's and the program's tests use it too.

use breadcade_sim::{Match3Board, Memory};

/// The header of format 2, as the first thing in the store.
pub(crate) fn newer_store() -> Memory {
    let header = [0xB2, 0x00, 0x00, 0x01, 0xE1, 0x38, 0x69, 0x9B];
    let mut memory = Memory::erased(Match3Board::FLASH_LEN);
    memory.write(0xE800, &header).unwrap();
    memory
}

//! A flash image that a later version has written. The arcade's and the program's tests use it too.

use breadcade_sim::{Match3Board, Memory};

/// The header of format 3, in the first page that a store takes.
pub(crate) fn newer_store() -> Memory {
    let header = [0xB3, 0x00, 0x00, 0x01, 0x59, 0x84, 0x0E, 0xFE];
    let mut memory = Memory::erased(Match3Board::FLASH_LEN);
    memory.write(0xE800, &header).unwrap();
    memory
}

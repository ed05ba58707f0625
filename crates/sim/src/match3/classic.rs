//! Flash images as the classic C firmware leaves them.

use breadcade_match3::Slot;
use breadcade_match3::layout::{CLASSIC_LEADERBOARD, CLASSIC_SLOTS};

use crate::{Match3Board, Memory};

const MAGIC: [u8; 4] = 0xABBA_1234_u32.to_le_bytes();

/// Builds the flash of a board that has only run the classic firmware. A board imports it at
/// power-on, so it is also the way to set up a position.
#[derive(Clone, Debug)]
pub struct ClassicImage {
    bytes: Vec<u8>,
    records: usize,
}

impl ClassicImage {
    /// An erased chip.
    pub fn new() -> Self {
        Self {
            bytes: vec![Memory::ERASED; Match3Board::FLASH_LEN],
            records: 0,
        }
    }

    /// Fills a slot. Nothing is checked, and only 16 bytes of the name are kept.
    pub fn slot(mut self, slot: Slot, name: &[u8], score: u32, cells: [u8; 64]) -> Self {
        let bytes = [&MAGIC[..], &player(name, score), &cells].concat();
        self.put(CLASSIC_SLOTS, slot as usize, &bytes);
        self
    }

    /// Adds a leaderboard record with these names and scores, and zeros for the ranks after them.
    ///
    /// # Panics
    ///
    /// If the page already holds its nine records.
    pub fn leaders(mut self, leaders: &[(&[u8], u32)]) -> Self {
        assert!(self.records < 9, "the page holds only nine records");
        let mut bytes = MAGIC.to_vec();
        for rank in 0..5 {
            let (name, score) = leaders.get(rank).copied().unwrap_or_default();
            bytes.extend(player(name, score));
        }
        self.put(CLASSIC_LEADERBOARD, self.records, &bytes);
        self.records += 1;
        self
    }

    /// The image, as a board's memory.
    pub fn into_memory(self) -> Memory {
        Memory::from_bytes(self.bytes)
    }

    fn put(&mut self, page: u32, index: usize, bytes: &[u8]) {
        let at = page as usize + index * bytes.len();
        self.bytes[at..][..bytes.len()].copy_from_slice(bytes);
    }
}

impl Default for ClassicImage {
    fn default() -> Self {
        Self::new()
    }
}

fn player(name: &[u8], score: u32) -> Vec<u8> {
    let mut bytes = [&score.to_le_bytes(), name].concat();
    bytes.resize(20, 0);
    bytes
}

//! A chip's RAM and ROM, and which addresses lead to them.

use breadcade_kit::random::Rng;

use super::chip::{Kind, Model};

const PAGE: u32 = 4096;
/// Neither chip has memory outside these addresses.
const FIRST: u32 = 0x3C00_0000;
const END: u32 = 0x5001_0000;

/// What is at an address. RAM and ROM come with their place in [`Memory::bytes`].
#[derive(Clone, Copy, Debug)]
pub(super) enum Place {
    Ram(u32),
    Rom(u32),
    Cached,
    Other,
}

#[derive(Debug)]
pub(super) struct Memory {
    pages: Vec<Place>,
    bytes: Vec<u8>,
}

impl Memory {
    pub(super) fn new(model: &Model) -> Self {
        let mut memory = Self {
            pages: vec![Place::Other; page(END)],
            bytes: Vec::new(),
        };
        for region in model.memory {
            for address in region.addresses.clone().step_by(PAGE as usize) {
                memory.pages[page(address)] = match region.kind {
                    Kind::Ram => Place::Ram(memory.grow()),
                    Kind::Rom => Place::Rom(memory.grow()),
                    Kind::Alias(of) => memory.place(address - region.addresses.start + of),
                };
            }
        }
        for window in model.cached {
            memory.pages[page(window.start)..page(window.end)].fill(Place::Cached);
        }
        // A word can then be read at any place.
        memory.grow();
        memory
    }

    fn grow(&mut self) -> u32 {
        let end = self.bytes.len();
        self.bytes.resize(end + PAGE as usize, 0);
        end as u32
    }

    #[inline]
    pub(super) fn place(&self, address: u32) -> Place {
        match self.pages.get(page(address)) {
            Some(Place::Ram(start)) => Place::Ram(start + address % PAGE),
            Some(Place::Rom(start)) => Place::Rom(start + address % PAGE),
            Some(Place::Cached) => Place::Cached,
            _ => Place::Other,
        }
    }

    #[inline]
    pub(super) fn word(&self, at: u32) -> u32 {
        let mut word = [0; 4];
        word.copy_from_slice(&self.bytes[at as usize..][..4]);
        u32::from_le_bytes(word)
    }

    #[inline]
    pub(super) fn set_word(&mut self, at: u32, word: u32) {
        self.bytes[at as usize..][..4].copy_from_slice(&word.to_le_bytes());
    }

    /// Puts `bytes` into the ROM, if that is where `address` is.
    pub(super) fn burn(&mut self, address: u32, bytes: &[u8]) {
        if let Place::Rom(at) = self.place(address) {
            self.bytes[at as usize..][..bytes.len()].copy_from_slice(bytes);
        }
    }

    /// Fills the RAM with what it may hold after a power cut.
    pub(super) fn scramble(&mut self, noise: &mut Rng) {
        for index in 0..self.pages.len() {
            if let Place::Ram(start) = self.pages[index] {
                for at in (start..start + PAGE).step_by(4) {
                    self.set_word(at, noise.bits());
                }
            }
        }
    }
}

#[inline]
fn page(address: u32) -> usize {
    (address.wrapping_sub(FIRST) / PAGE) as usize
}

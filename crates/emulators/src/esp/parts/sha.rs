//! The SHA accelerator, with which the bootloaders check an image. It does SHA-256, in no time.

use super::Block;
use crate::esp::bus::Bus;
use crate::esp::chip::Family;

const INITIAL: [u32; 8] = [
    0x6A09_E667,
    0xBB67_AE85,
    0x3C6E_F372,
    0xA54F_F53A,
    0x510E_527F,
    0x9B05_688C,
    0x1F83_D9AB,
    0x5BE0_CD19,
];
const C3_MODE_SHA256: u32 = 2;

pub(super) fn write(bus: &mut Bus, offset: u32) {
    let base = Block::Sha.base(bus.family());
    // The C3's registers hold bytes in the order of memory, and the ESP32's hold numbers.
    match (bus.family(), offset) {
        (Family::Esp32, 0x90 | 0x94) => {
            let start = if offset == 0x90 {
                INITIAL
            } else {
                bus.parts.digest
            };
            bus.parts.digest = compress(start, words(bus, base));
        }
        (Family::Esp32, 0x98) => set_words(bus, base, bus.parts.digest),
        (Family::C3, 0x10 | 0x14) if bus.held[base] != C3_MODE_SHA256 => {
            bus.fail("only SHA-256 is modelled");
        }
        (Family::C3, 0x10 | 0x14) => {
            let so_far = words(bus, base + 0x40).map(u32::swap_bytes);
            let start = if offset == 0x10 { INITIAL } else { so_far };
            let digest = compress(start, words(bus, base + 0x80).map(u32::swap_bytes));
            set_words(bus, base + 0x40, digest.map(u32::swap_bytes));
        }
        _ => {}
    }
}

fn compress(mut digest: [u32; 8], block: [u32; 16]) -> [u32; 8] {
    let block: [u8; 64] = std::array::from_fn(|at| block[at / 4].to_be_bytes()[at % 4]);
    sha2::block_api::compress256(&mut digest, &[block]);
    digest
}

fn words<const N: usize>(bus: &Bus, first: u32) -> [u32; N] {
    std::array::from_fn(|n| bus.held[first + 4 * n as u32])
}

fn set_words(bus: &mut Bus, first: u32, words: [u32; 8]) {
    for (word, address) in words.into_iter().zip((first..).step_by(4)) {
        bus.held[address] = word;
    }
}

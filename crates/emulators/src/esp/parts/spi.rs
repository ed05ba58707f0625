//! The two controllers that share the flash. A transfer holds the processor for as long as it lasts.

use super::Block;
use super::cache::LINE;
use crate::esp::bus::Bus;
use crate::esp::chip::Family;
use crate::esp::ticks::{MICROSECOND, Ticks};

const ADDR: u32 = 0x04;
const CTRL: u32 = 0x08;
const BUFFER: usize = 64;
/// A program that finds the flash busy only asks again, so each answer may as well take this long.
const BUSY_POLL: Ticks = 20 * MICROSECOND;

/// Offsets of registers.
struct Layout {
    clock: u32,
    user: u32,
    user2: u32,
    mosi_length: u32,
    miso_length: u32,
    status: u32,
    buffer: u32,
}

const ESP32: Layout = Layout {
    clock: 0x18,
    user: 0x1C,
    user2: 0x24,
    mosi_length: 0x28,
    miso_length: 0x2C,
    status: 0x10,
    buffer: 0x80,
};

const C3: Layout = Layout {
    clock: 0x14,
    user: 0x18,
    user2: 0x20,
    mosi_length: 0x24,
    miso_length: 0x28,
    status: 0x2C,
    buffer: 0x58,
};

/// Runs what a write to SPI1's command register asks for.
pub(super) fn command(bus: &mut Bus, command: u32) {
    let (family, layout) = (bus.family(), bus.family().pick(ESP32, C3));
    let base = Block::Spi1.base(family);
    let held = &mut bus.held;
    held[base] = 0;
    let (count, mut address) = (held[base + ADDR] >> 24, held[base + ADDR] & 0xFF_FFFF);
    let mut source = base + layout.buffer;
    // The C3 has a flag in bit 17 that only says what kind of command this is.
    let (opcode, sends, receives) = match (command & !0x3_FFFF).checked_ilog2() {
        None => return,
        Some(31) => (0x03, 0, count),
        Some(30) => (0x06, 0, 0),
        Some(29) => (0x04, 0, 0),
        Some(28) => (0x9F, 0, 3),
        Some(27) => (0x05, 0, 1),
        Some(26) => {
            source = base + layout.status;
            (0x01, 1 + held.bits(base + CTRL, 22..23), 0)
        }
        Some(25) => (0x02, count, 0),
        Some(24) => (0x20, 0, 0),
        Some(23) => (0xD8, 0, 0),
        Some(22) => (0xC7, 0, 0),
        Some(20) => (0xAB, 0, 0),
        Some(18) => {
            if family == Family::Esp32 {
                address = held[base + ADDR] >> 8;
            }
            let bytes = |phase, length| match held.bit(base + layout.user, phase) {
                true => held.bits(base + length, 0..10) / 8 + 1,
                false => 0,
            };
            let opcode = held[base + layout.user2] as u8;
            let (sends, receives) = (bytes(27, layout.mosi_length), bytes(28, layout.miso_length));
            (opcode, sends, receives)
        }
        Some(_) => return bus.fail(format!("SPI command {command:#010x} is not modelled")),
    };
    let (sends, receives) = (sends as usize, receives as usize);
    if sends.max(receives) > BUFFER {
        return bus.fail("a flash transfer is longer than the buffer of 64 bytes");
    }
    let sent: [u8; BUFFER] =
        std::array::from_fn(|at| held[source + at as u32].to_le_bytes()[at % 4]);
    let mut reply = [0; BUFFER];
    bus.now += transfer_time(bus, Block::Spi1, opcode, (sends + receives) as u32);
    bus.parts.used_at = bus.now;
    let (sent, wanted) = (&sent[..sends], &mut reply[..receives]);
    if let Err(message) = bus.flash.obey(bus.now, (opcode, address), sent, wanted) {
        return bus.fail(message);
    }
    if command >> 27 == 1 {
        let status = &mut bus.held[base + layout.status];
        *status = *status & !0xFFFF | u32::from(reply[0]);
    } else {
        let words = reply.as_chunks().0.iter().take(receives.div_ceil(4));
        for (word, at) in words.zip((base + layout.buffer..).step_by(4)) {
            bus.held[at] = u32::from_le_bytes(*word);
        }
    }
    if opcode == 0x05 {
        bus.linger(bus.flash.busy_for(bus.now).min(BUSY_POLL));
    }
}

/// Waits while SPI0 reads a line for the cache.
pub(in crate::esp) fn fill_cache_line(bus: &mut Bus) {
    if bus.flash.busy_for(bus.now) > 0 {
        return bus.fail("the cache read the flash during a write or an erase");
    }
    let control = Block::Spi0.base(bus.family()) + CTRL;
    let modes = [(24, 0xEB), (23, 0xBB), (20, 0x6B), (14, 0x3B)];
    let mode = modes.iter().find(|(bit, _)| bus.held.bit(control, *bit));
    let opcode = mode.map_or(0x0B, |&(_, opcode)| opcode);
    bus.now += transfer_time(bus, Block::Spi0, opcode, LINE);
}

fn transfer_time(bus: &Bus, block: Block, opcode: u8, bytes: u32) -> Ticks {
    // The clocks before the data, for the opcode, the address and the dummy cycles, and for a byte.
    let (lead, byte) = match opcode {
        0xEB => (20, 2),
        0x6B => (40, 2),
        0xBB => (24, 4),
        0x3B => (40, 4),
        0x0B | 0x5A => (40, 8),
        0x03 | 0x02 | 0x32 | 0x20 | 0x52 | 0xD8 => (32, 8),
        _ => (8, 8),
    };
    let clock = block.base(bus.family()) + bus.family().pick(ESP32, C3).clock;
    let count = |bits| bus.held.bits(clock, bits) + 1;
    let divider = match bus.family() {
        _ if bus.held.bit(clock, 31) => 1,
        Family::Esp32 => count(12..18) * count(18..31),
        Family::C3 => count(16..24),
    };
    Ticks::from(lead + byte * bytes) * Ticks::from(divider) * bus.clocks.apb
}

//! The ESP32 of a WROOM-32D, which is revision 1. Its second processor never starts.

mod processor;
mod registers;

pub(super) use self::processor::Esp32;
use super::bus::Bus;
use super::chip::{Clocks, Family, Kind, Model, Region};
use super::ticks::{CRYSTAL, Ticks};

const CPU_PER_CONF: u32 = 0x3FF0_003C;
const PRO_CACHE_CTRL: u32 = 0x3FF0_0040;
const PRO_CACHE_CTRL1: u32 = 0x3FF0_0044;
const APP_CACHE_CTRL: u32 = 0x3FF0_0058;
const INTERRUPT_STATUS_0: u32 = 0x3FF0_00EC;
const INTERRUPT_STATUS_1: u32 = 0x3FF0_00F0;
const MMU: u32 = 0x3FF1_0000;
const CLK_CONF: u32 = 0x3FF4_8070;
const SLC_TX_LINK: u32 = 0x3FF5_8040;
const SYSCLK_CONF: u32 = 0x3FF6_6000;

const PLL_80_MHZ: Ticks = CRYSTAL / 2;

const MODEL: Model = Model {
    family: Family::Esp32,
    // Revision 1 kept the ROM of revision 0.
    rom: "esp32_rev0_rom.elf",
    memory: &[
        Region::new(0x4000_0000..0x4007_0000, Kind::Rom),
        Region::new(0x3FF9_0000..0x3FFA_0000, Kind::Rom),
        Region::new(0x3FFA_E000..0x4000_0000, Kind::Ram),
        // From 0x400A_0000 the chip has the last 128 KB of the RAM above, in reverse. Only the
        // flashers' stubs use those addresses, and never both ways to one word.
        Region::new(0x4007_0000..0x400C_2000, Kind::Ram),
        Region::new(0x3FF8_0000..0x3FF8_2000, Kind::Alias(0x400C_0000)),
        Region::new(0x5000_0000..0x5000_2000, Kind::Ram),
    ],
    cached: &[0x3F40_0000..0x3F80_0000, 0x400D_0000..0x4040_0000],
    cache_lines: 1024,
    registers: registers::ALL,
    read,
    write: |_, _, _| {},
    flash_address,
    clocks,
};

fn read(bus: &mut Bus, address: u32) -> Option<u32> {
    Some(match address {
        // A flush is done as soon as it is asked for.
        PRO_CACHE_CTRL | APP_CACHE_CTRL => {
            bus.held[address] & !(1 << 5) | bus.held.bits(address, 4..5) << 5
        }
        // The ROM's loader also listens on SDIO, and waits for its idle DMA to say so.
        SLC_TX_LINK => bus.held[address] | 1 << 31,
        INTERRUPT_STATUS_0 => bus.sources() as u32,
        INTERRUPT_STATUS_1 => (bus.sources() >> 32) as u32,
        _ => return None,
    })
}

fn flash_address(bus: &Bus, address: u32) -> Option<u32> {
    // Constants and code each have 64 pages, and a bit that cuts their bus off from the cache.
    let (first_page, mask_bit) = if address < 0x4000_0000 {
        (0, 4)
    } else {
        (64, 0)
    };
    let page = bus.held[MMU + 4 * (first_page + (address >> 16 & 0x3F))];
    let is_on = bus.held.bit(PRO_CACHE_CTRL, 3) && !bus.held.bit(PRO_CACHE_CTRL1, mask_bit);
    (is_on && page < 0x100).then_some(page << 16 | address & 0xFFFF)
}

fn clocks(bus: &Bus) -> Option<Clocks> {
    let divided = CRYSTAL * Ticks::from(bus.held.bits(SYSCLK_CONF, 0..10) + 1);
    let speed = bus.held.bits(CPU_PER_CONF, 0..2);
    let (cpu, apb) = match bus.held.bits(CLK_CONF, 27..29) {
        0 => (divided, divided),
        1 if speed < 3 => (PLL_80_MHZ / Ticks::from(speed + 1), PLL_80_MHZ),
        _ => return None,
    };
    Some(Clocks { cpu, apb })
}

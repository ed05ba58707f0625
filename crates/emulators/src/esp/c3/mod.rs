//! The ESP32-C3, revision 0.4.

mod core;
mod registers;

pub(super) use self::core::C3;
use super::bus::Bus;
use super::chip::{Clocks, Family, Kind, Model, Region};
use super::ticks::{CRYSTAL, Ticks};

const SYSTIMER_OP: u32 = 0x6002_3004;
const SYSTIMER_VALUE: u32 = 0x6002_3040;
const CPU_PER_CONF: u32 = 0x600C_0008;
const SYSCLK_CONF: u32 = 0x600C_0058;
const INTERRUPT_STATUS: u32 = 0x600C_20F8;
const ICACHE_CTRL: u32 = 0x600C_4000;
const ICACHE_SYNC_CTRL: u32 = 0x600C_4028;
const ICACHE_PRELOAD_CTRL: u32 = 0x600C_4034;
const ICACHE_AUTOLOAD_CTRL: u32 = 0x600C_4040;
const ICACHE_FREEZE: u32 = 0x600C_40CC;
const MMU: u32 = 0x600C_5000;

/// The system timer counts at 16 MHz.
const SYSTIMER_PERIOD: Ticks = CRYSTAL * 5 / 2;
const PLL_80_MHZ: Ticks = CRYSTAL / 2;

const MODEL: Model = Model {
    family: Family::C3,
    rom: "esp32c3_rev300_rom.elf",
    memory: &[
        Region::new(0x4000_0000..0x4006_0000, Kind::Rom),
        Region::new(0x3FF0_0000..0x3FF2_0000, Kind::Alias(0x4004_0000)),
        Region::new(0x4038_0000..0x403E_0000, Kind::Ram),
        Region::new(0x3FC8_0000..0x3FCE_0000, Kind::Alias(0x4038_0000)),
        Region::new(0x5000_0000..0x5000_2000, Kind::Ram),
    ],
    cached: &[0x3C00_0000..0x3C80_0000, 0x4200_0000..0x4280_0000],
    cache_lines: 512,
    registers: registers::ALL,
    read,
    write,
    flash_address,
    clocks,
};

fn read(bus: &mut Bus, address: u32) -> Option<u32> {
    // The cache's chores are done at once.
    let done = |bit: u32| bus.held[address] | 1 << bit;
    Some(match address {
        ICACHE_SYNC_CTRL | ICACHE_PRELOAD_CTRL => done(1) & !1,
        ICACHE_AUTOLOAD_CTRL => done(3),
        ICACHE_FREEZE => bus.held[address] & 3 | bus.held.bits(address, 0..1) << 2,
        // Two fields cannot be written: the crystal's 40 MHz, and that the divider is on.
        SYSCLK_CONF => bus.held[address] & 0xFFF | 40 << 12 | 1 << 19,
        INTERRUPT_STATUS => bus.sources() as u32,
        _ if address == INTERRUPT_STATUS + 4 => (bus.sources() >> 32) as u32,
        _ => return None,
    })
}

fn write(bus: &mut Bus, address: u32, value: u32) {
    if address == SYSTIMER_OP && value >> 30 & 1 == 1 {
        let count = (bus.now - bus.reset_at) / SYSTIMER_PERIOD;
        bus.held.set_pair(SYSTIMER_VALUE, count.rotate_left(32));
        bus.held[SYSTIMER_OP] = 1 << 29;
    }
}

fn flash_address(bus: &Bus, address: u32) -> Option<u32> {
    let page = bus.held[MMU + 4 * (address >> 16 & 0x7F)];
    (bus.held.bit(ICACHE_CTRL, 0) && page < 0x100).then_some(page << 16 | address & 0xFFFF)
}

fn clocks(bus: &Bus) -> Option<Clocks> {
    let divided = CRYSTAL * Ticks::from(bus.held.bits(SYSCLK_CONF, 0..10) + 1);
    let source = bus.held.bits(SYSCLK_CONF, 10..12);
    let (cpu, apb) = match (source, bus.held.bits(CPU_PER_CONF, 0..2)) {
        (0, _) => (divided, divided),
        (1, 0) => (PLL_80_MHZ, PLL_80_MHZ),
        (1, 1) => (PLL_80_MHZ / 2, PLL_80_MHZ),
        _ => return None,
    };
    Some(Clocks { cpu, apb })
}

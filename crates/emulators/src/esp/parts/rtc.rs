//! The RTC controller: resets, and the count of the slow clock.

use super::Block;
use super::watchdog::Watchdog;
use crate::esp::bus::{Bus, Reset, Stop};
use crate::esp::chip::Family;
use crate::esp::ticks::{SECOND, Ticks};

const OPTIONS0: u32 = 0x00;
const TIME_UPDATE: u32 = 0x0C;
const TIME: u32 = 0x10;
const CLK_CONF: u32 = 0x70;

#[derive(Debug, Default)]
pub(super) struct Rtc {
    started_at: Ticks,
}

/// Whether this register outlasts a reset of the rest of the chip.
pub(super) fn holds(family: Family, address: u32) -> bool {
    address & !0x7FF == Block::Rtc.base(family)
}

/// The period of the slow RC oscillator, at its nominal frequency.
pub(super) fn slow_period(family: Family) -> Ticks {
    SECOND / family.pick(150_000, 136_000)
}

pub(super) fn reset(bus: &mut Bus, cause: Reset) {
    let (family, base) = (bus.family(), Block::Rtc.base(bus.family()));
    if cause.is_whole() {
        bus.held.reset(|address| holds(family, address));
        bus.parts.rtc.started_at = bus.now;
        Watchdog::Rtc.follow_settings(bus);
    }
    if family == Family::Esp32 {
        // The processor starts from the crystal.
        bus.held[base + CLK_CONF] &= !(3 << 27);
    }
    let state = &mut bus.held[base + family.pick(0x34, 0x38)];
    *state = *state & !0xFFF | (cause as u32) << 6 | cause as u32;
}

pub(super) fn write(bus: &mut Bus, offset: u32, value: u32) {
    let base = Block::Rtc.base(bus.family());
    match offset {
        OPTIONS0 if value >> 31 == 1 => {
            bus.held[base] &= !(1 << 31);
            bus.halt(Stop::Reset(Reset::Software));
        }
        OPTIONS0 if value >> 5 & 1 == 1 => {
            bus.fail("a reset of the processor alone is not modelled");
        }
        TIME_UPDATE if value >> 31 == 1 => {
            let count = (bus.now - bus.parts.rtc.started_at) / slow_period(bus.family());
            bus.held.set_pair(base + TIME, count);
            // The ESP32 says in bit 30 that the copy is ready.
            bus.held[base + TIME_UPDATE] = value & !(1 << 31) | 1 << 30;
        }
        _ => {}
    }
}

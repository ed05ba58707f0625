//! A timer group: its first timer, the ESP32's timer for the time of day, and the measuring of the
//! slow clocks against the crystal.

use super::{Block, rtc};
use crate::esp::bus::Bus;
use crate::esp::chip::Family;
use crate::esp::ticks::{CRYSTAL, SECOND, Ticks};

const CONFIG: u32 = 0x00;
const VALUE: u32 = 0x04;
const UPDATE: u32 = 0x0C;
const ALARM: u32 = 0x10;
const LOAD_VALUE: u32 = 0x18;
const LOAD: u32 = 0x20;
const CALIBRATION: u32 = 0x68;
const CALIBRATION_RESULT: u32 = 0x6C;
// Only the ESP32 has these.
const LACT_CONFIG: u32 = 0x70;
const LACT_VALUE: u32 = 0x78;
const LACT_UPDATE: u32 = 0x80;
const LACT_LOAD_VALUE: u32 = 0x8C;
const LACT_LOAD: u32 = 0x94;

const ALARM_ENABLE: u32 = 10;

/// A count that rises with time.
#[derive(Debug, Default)]
pub(super) struct Counter {
    value: u64,
    at: Ticks,
    /// None while it stands still.
    period: Option<Ticks>,
}

impl Counter {
    fn read(&self, now: Ticks) -> u64 {
        let counts = self.period.map_or(0, |period| (now - self.at) / period);
        self.value.wrapping_add(counts)
    }

    pub(super) fn load(&mut self, now: Ticks, value: u64) {
        (self.value, self.at) = (value, now);
    }

    pub(super) fn set_period(&mut self, now: Ticks, period: Option<Ticks>) {
        if period != self.period {
            self.load(now, self.read(now));
            self.period = period;
        }
    }

    pub(super) fn reaches(&self, value: u64) -> Option<Ticks> {
        let wait = value
            .saturating_sub(self.value)
            .saturating_mul(self.period?);
        Some(self.at.saturating_add(wait))
    }
}

#[derive(Debug, Default)]
pub(super) struct Group {
    timer: Counter,
    lact: Counter,
    has_rung: bool,
    calibrated_at: Ticks,
}

/// The first of four registers: enabled, raw, masked and clear.
fn interrupt_registers(family: Family) -> u32 {
    family.pick(0x98, 0x70)
}

pub(super) fn read(bus: &mut Bus, group: usize, offset: u32) -> Option<u32> {
    let (family, state) = (bus.family(), &bus.parts.groups[group]);
    let base = Block::Group(group).base(family);
    let is_calibrated = u32::from(bus.now >= state.calibrated_at);
    let interrupts = interrupt_registers(family);
    Some(match offset {
        CALIBRATION => bus.held[base + offset] & !(1 << 15) | is_calibrated << 15,
        CALIBRATION_RESULT => bus.held[base + offset] * is_calibrated,
        _ if offset == interrupts + 4 => state.has_rung.into(),
        _ if offset == interrupts + 8 => u32::from(state.has_rung) & bus.held[base + interrupts],
        _ => return None,
    })
}

pub(super) fn write(bus: &mut Bus, group: usize, offset: u32, value: u32) {
    let (family, now) = (bus.family(), bus.now);
    let base = Block::Group(group).base(family);
    let (held, state) = (&mut bus.held, &mut bus.parts.groups[group]);
    match (offset, family) {
        (CONFIG, _) | (LACT_CONFIG, Family::Esp32) => follow_settings(bus, group),
        (UPDATE, _) => {
            held.set_pair(base + VALUE, state.timer.read(now));
            held[base + UPDATE] = 0;
        }
        (LOAD, _) => state.timer.load(now, held.pair(base + LOAD_VALUE)),
        (LACT_UPDATE, Family::Esp32) => held.set_pair(base + LACT_VALUE, state.lact.read(now)),
        (LACT_LOAD, Family::Esp32) => state.lact.load(now, held.pair(base + LACT_LOAD_VALUE)),
        (CALIBRATION, _) if value >> 31 == 1 => {
            let period = match held.bits(base + CALIBRATION, 13..15) {
                0 => rtc::slow_period(family),
                1 => 256 * SECOND / family.pick(8_500_000, 17_500_000),
                _ => return bus.fail("the module has no 32 kHz crystal"),
            };
            let time = period * Ticks::from(held.bits(base + CALIBRATION, 16..31));
            state.calibrated_at = now + time;
            held[base + CALIBRATION_RESULT] = ((time / CRYSTAL) as u32) << 7;
        }
        _ if offset == interrupt_registers(family) + 12 => state.has_rung &= value & 1 == 0,
        _ => {}
    }
}

pub(super) fn follow_settings(bus: &mut Bus, group: usize) {
    let base = Block::Group(group).base(bus.family());
    let timer = period(bus, base + CONFIG);
    bus.parts.groups[group].timer.set_period(bus.now, timer);
    if bus.family() == Family::Esp32 {
        let lact = period(bus, base + LACT_CONFIG);
        bus.parts.groups[group].lact.set_period(bus.now, lact);
    }
}

/// The period of the timer with this register of settings, if it runs.
fn period(bus: &mut Bus, config: u32) -> Option<Ticks> {
    if bus.held.bits(config, 30..32) == 0b10 {
        bus.fail("a timer that counts down is not modelled");
    }
    let uses_crystal = bus.family() == Family::C3 && bus.held.bit(config, 9);
    let clock = if uses_crystal {
        CRYSTAL
    } else {
        bus.clocks.apb
    };
    let divider = match bus.held.bits(config, 13..29) {
        0 => 1 << 16,
        divider => Ticks::from(divider.max(2)),
    };
    bus.held.bit(config, 31).then_some(clock * divider)
}

pub(super) fn settle(bus: &mut Bus, group: usize) -> Option<Ticks> {
    let base = Block::Group(group).base(bus.family());
    let (held, state) = (&mut bus.held, &mut bus.parts.groups[group]);
    let alarm = state.timer.reaches(held.pair(base + ALARM));
    let alarm = alarm.filter(|_| held.bit(base + CONFIG, ALARM_ENABLE));
    if let Some(at) = alarm.filter(|&at| at <= bus.now) {
        state.has_rung = true;
        held[base + CONFIG] &= !(1 << ALARM_ENABLE);
        if held.bit(base + CONFIG, 29) {
            state.timer.load(at, held.pair(base + LOAD_VALUE));
        }
    }
    let events = alarm.into_iter().chain([state.calibrated_at]);
    events.filter(|&at| at > bus.now).min()
}

pub(super) fn is_interrupting(bus: &Bus, group: usize) -> bool {
    let base = Block::Group(group).base(bus.family());
    // The ESP32's register of enabled interrupts has no say over a level interrupt.
    let (register, bit) = (bus.family()).pick((CONFIG, 11), (interrupt_registers(Family::C3), 0));
    bus.parts.groups[group].has_rung && bus.held.bit(base + register, bit)
}

//! The pins: the IO MUX, the GPIO matrix, and what the breadboard has wired to them.

use breadcade_boards::Board;
use breadcade_sim::parts::LcdPins;

use super::Block;
use crate::esp::bus::{Bus, Reset};
use crate::esp::chip::Family;
use crate::esp::ticks::Ticks;

// Each of these three is followed by a register that sets bits and one that clears them.
const OUT: u32 = 0x04;
const ENABLE: u32 = 0x20;
const STATUS: u32 = 0x44;
const STRAP: u32 = 0x38;
const IN: u32 = 0x3C;

const PULL_UP: u32 = 8;
const INPUT_ENABLE: u32 = 9;

/// The GPIO number of each signal.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::esp) struct Wiring {
    lcd_rs: u32,
    lcd_e: u32,
    lcd_data: [u32; 4],
    buttons: [u32; 2],
    solved: u32,
    tx: u32,
    rx: u32,
}

impl Wiring {
    /// None for a board that lacks one of Decoder's signals.
    pub(in crate::esp) fn of(board: &Board) -> Option<Self> {
        let pin = |signal| board.pin(signal).map(|pin| u32::from(pin.number));
        Some(Self {
            lcd_rs: pin("lcd_rs")?,
            lcd_e: pin("lcd_e")?,
            lcd_data: [
                pin("lcd_d4")?,
                pin("lcd_d5")?,
                pin("lcd_d6")?,
                pin("lcd_d7")?,
            ],
            buttons: [pin("game")?, pin("setup")?],
            solved: pin("solved")?,
            tx: pin("tx")?,
            rx: pin("rx")?,
        })
    }
}

/// The IO MUX registers of the ESP32's GPIO 0 to 27, which are in the order of its pads.
const ESP32_MUX: [u32; 28] = [
    0x44, 0x88, 0x40, 0x84, 0x48, 0x6C, 0x60, 0x64, 0x68, 0x54, 0x58, 0x5C, 0x34, 0x38, 0x30, 0x3C,
    0x4C, 0x50, 0x70, 0x74, 0x78, 0x7C, 0x80, 0x8C, 0x90, 0x24, 0x28, 0x2C,
];

/// The levels of the wired outputs. A pin of the display that nothing drives is low.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::esp) struct Outputs {
    pub(in crate::esp) lcd: LcdPins,
    pub(in crate::esp) solved: Option<bool>,
}

#[derive(Debug, Default)]
pub(in crate::esp) struct Gpio {
    pub(in crate::esp) wiring: Wiring,
    pub(in crate::esp) is_closed: [bool; 2],
    /// Whether the DevKit's BOOT button is held for the next reset.
    pub(in crate::esp) holds_boot: bool,
    /// Whether it was held at the latest one that read the straps.
    pub(in crate::esp) wants_loader: bool,
    /// The changes that the board has yet to hear of.
    pub(in crate::esp) changes: Vec<(Ticks, Outputs)>,
    outputs: Outputs,
    inputs: u32,
}

pub(super) fn reset(bus: &mut Bus, cause: Reset) {
    let (family, gpio) = (bus.family(), &mut bus.parts.gpio);
    if cause.is_whole() {
        gpio.wants_loader = std::mem::take(&mut gpio.holds_boot);
    }
    bus.held[Block::Gpio.base(family) + STRAP] = match gpio.wants_loader {
        true => family.pick(0x03, 0x04),
        false => family.pick(0x13, 0x0C),
    };
    drive(bus);
}

pub(super) fn read(bus: &mut Bus, offset: u32) -> Option<u32> {
    match offset {
        IN => Some(bus.parts.gpio.inputs),
        _ => (offset == bus.family().pick(0x68, 0x5C)).then(|| interrupts(bus)),
    }
}

pub(super) fn write(bus: &mut Bus, offset: u32, value: u32) {
    let base = Block::Gpio.base(bus.family());
    for register in [OUT, ENABLE, STATUS] {
        match offset.wrapping_sub(register) {
            4 => bus.held[base + register] |= value,
            8 => bus.held[base + register] &= !value,
            _ => {}
        }
    }
    drive(bus);
}

/// Notes the outputs, if they have changed.
pub(super) fn drive(bus: &mut Bus) {
    let (wiring, base) = (bus.parts.gpio.wiring, Block::Gpio.base(bus.family()));
    let by_register = bus.family().pick(256, 128);
    let level = |pin: u32| {
        let is_driven = bus.held.bit(base + ENABLE, pin) && signal(bus, pin) == Some(by_register);
        is_driven.then(|| bus.held.bit(base + OUT, pin))
    };
    let is_high = |pin| level(pin) == Some(true);
    let data = wiring.lcd_data.into_iter().rev();
    let outputs = Outputs {
        lcd: LcdPins {
            rs: is_high(wiring.lcd_rs),
            rw: false,
            e: is_high(wiring.lcd_e),
            data: data.fold(0, |data, pin| data << 1 | u8::from(is_high(pin))),
        },
        solved: level(wiring.solved),
    };
    let gpio = &mut bus.parts.gpio;
    if std::mem::replace(&mut gpio.outputs, outputs) != outputs {
        gpio.changes.push((bus.now, outputs));
    }
}

/// Reads the buttons. One without a pull-up reads as closed.
pub(super) fn settle(bus: &mut Bus) {
    let base = Block::Gpio.base(bus.family());
    for (pin, is_closed) in bus
        .parts
        .gpio
        .wiring
        .buttons
        .into_iter()
        .zip(bus.parts.gpio.is_closed)
    {
        let pad = pad(bus, pin);
        let is_high = !is_closed && bus.held.bit(pad, PULL_UP) && bus.held.bit(pad, INPUT_ENABLE);
        let inputs = &mut bus.parts.gpio.inputs;
        let has_changed = is_high != (*inputs >> pin & 1 == 1);
        *inputs ^= u32::from(has_changed) << pin;
        let is_triggered = match bus.held.bits(pin_settings(bus, pin), 7..10) {
            1 => has_changed && is_high,
            2 => has_changed && !is_high,
            3 => has_changed,
            4 => !is_high,
            5 => is_high,
            _ => false,
        };
        bus.held[base + STATUS] |= u32::from(is_triggered) << pin;
    }
}

pub(super) fn interrupts(bus: &Bus) -> u32 {
    let to_processor = bus.family().pick(15, 13);
    let buttons = bus.parts.gpio.wiring.buttons.into_iter();
    let enabled = buttons.filter(|&pin| bus.held.bit(pin_settings(bus, pin), to_processor));
    let enabled = enabled.fold(0, |pins, pin| pins | 1 << pin);
    bus.held[Block::Gpio.base(bus.family()) + STATUS] & enabled
}

/// Whether UART0's output reaches the console's pin, directly or through the matrix.
pub(super) fn has_tx(bus: &Bus) -> bool {
    let pin = bus.parts.gpio.wiring.tx;
    function(bus, pin) == 0 || signal(bus, pin) == Some(uart_signal(bus.family()))
}

/// Whether the console's pin reaches UART0's input.
pub(super) fn has_rx(bus: &Bus) -> bool {
    let (family, pin) = (bus.family(), bus.parts.gpio.wiring.rx);
    let inputs = Block::Gpio.base(family) + family.pick(0x130, 0x154);
    let through_matrix = family.pick(1 << 7, 1 << 6);
    match bus.held[inputs + 4 * uart_signal(family)] {
        route if route & through_matrix == 0 => function(bus, pin) == 0,
        route => route == through_matrix | pin && bus.held.bit(pad(bus, pin), INPUT_ENABLE),
    }
}

fn uart_signal(family: Family) -> u32 {
    family.pick(14, 6)
}

fn pad(bus: &Bus, pin: u32) -> u32 {
    Block::IoMux.base(bus.family())
        + match bus.family() {
            Family::Esp32 => ESP32_MUX[pin as usize],
            Family::C3 => 4 + 4 * pin,
        }
}

fn function(bus: &Bus, pin: u32) -> u32 {
    bus.held.bits(pad(bus, pin), 12..15)
}

fn pin_settings(bus: &Bus, pin: u32) -> u32 {
    Block::Gpio.base(bus.family()) + bus.family().pick(0x88, 0x74) + 4 * pin
}

/// The signal that the matrix sends to `pin`, if the pad listens to the matrix. An inverted signal
/// has a number of its own.
fn signal(bus: &Bus, pin: u32) -> Option<u32> {
    let family = bus.family();
    let route = Block::Gpio.base(family) + family.pick(0x530, 0x554) + 4 * pin;
    (function(bus, pin) == family.pick(2, 1)).then(|| bus.held.bits(route, 0..family.pick(10, 9)))
}

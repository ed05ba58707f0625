//! UART0, and the line to the computer. The computer keeps to whatever speed the UART is set to.

use std::collections::VecDeque;

use super::{Block, gpio};
use crate::esp::bus::Bus;
use crate::esp::chip::Family;
use crate::esp::ticks::{CRYSTAL, MICROSECOND, SECOND, Ticks};

const FIFO: u32 = 0x00;
const INT_RAW: u32 = 0x04;
const INT_ST: u32 = 0x08;
const INT_ENA: u32 = 0x0C;
const INT_CLR: u32 = 0x10;
const CLKDIV: u32 = 0x14;
const STATUS: u32 = 0x1C;
const CONF0: u32 = 0x20;
const CONF1: u32 = 0x24;
const LOWPULSE: u32 = 0x28;
const HIGHPULSE: u32 = 0x2C;
const RXD_CNT: u32 = 0x30;
const ESP32_AUTOBAUD: u32 = 0x18;
const ESP32_MEM_RX_STATUS: u32 = 0x60;
const C3_MEM_CONF: u32 = 0x60;
const C3_FSM_STATUS: u32 = 0x6C;
const C3_CLK_CONF: u32 = 0x78;
const C3_ID: u32 = 0x80;

const RXFIFO_FULL: u32 = 1 << 0;
const TXFIFO_EMPTY: u32 = 1 << 1;
const FRAME_ERROR: u32 = 1 << 3;
const RXFIFO_OVERFLOW: u32 = 1 << 4;
const BREAK: u32 = 1 << 7;
const RXFIFO_TIMEOUT: u32 = 1 << 8;
const TX_DONE: u32 = 1 << 14;

const FIFO_SIZE: usize = 128;
/// A flasher's bits while the ROM measures them.
const FIRST_BIT_TIME: Ticks = SECOND / 115_200;

/// What the computer can put on the line.
#[derive(Clone, Copy, Debug)]
pub(in crate::esp) enum Symbol {
    Byte(u8),
    /// The line held low for longer than a byte.
    Break,
}

/// A byte on its way to the computer.
#[derive(Clone, Copy, Debug)]
pub(in crate::esp) struct Sent {
    pub(in crate::esp) byte: u8,
    /// It is the application's, and not a bootloader's.
    pub(in crate::esp) is_from_game: bool,
}

/// The part that a reset of the chip leaves alone.
#[derive(Debug, Default)]
pub(in crate::esp) struct Wires {
    pub(in crate::esp) to_chip: VecDeque<Symbol>,
    pub(in crate::esp) from_chip: Vec<Sent>,
    pub(in crate::esp) game_has_begun: bool,
    /// Bytes that found the FIFO full.
    pub(in crate::esp) overruns: u32,
    arriving: Option<(Ticks, Symbol)>,
}

impl Wires {
    /// Forgets what was on its way to the chip.
    pub(in crate::esp) fn drop_input(&mut self) {
        self.to_chip.clear();
        self.arriving = None;
    }
}

#[derive(Debug, Default)]
pub(super) struct Uart {
    rx: VecDeque<u8>,
    tx: VecDeque<Sent>,
    leaving: Option<(Ticks, Sent)>,
    raised: u32,
    times_out_at: Option<Ticks>,
    bytes_read: u32,
    edges: u32,
}

pub(super) fn read(bus: &mut Bus, offset: u32) -> Option<u32> {
    let (family, uart) = (bus.family(), &bus.parts.uart);
    let (waiting, is_sending) = (uart.rx.len() as u32, u32::from(uart.leaving.is_some()));
    // All the lines are idle, and so high.
    let status = 0xE000_C000 | (uart.tx.len() as u32) << 16 | waiting;
    Some(match (offset, family) {
        (FIFO, _) => {
            bus.stir();
            bus.due = 0;
            let byte = bus.parts.uart.rx.pop_front();
            bus.parts.uart.bytes_read += u32::from(byte.is_some());
            byte.unwrap_or(0).into()
        }
        (INT_RAW, _) => uart.raised,
        (INT_ST, _) => interrupts(bus),
        (STATUS, Family::Esp32) => status | is_sending << 25,
        (STATUS, Family::C3) => status,
        (C3_FSM_STATUS, Family::C3) => is_sending << 5,
        (ESP32_MEM_RX_STATUS, Family::Esp32) => {
            let place = |count: u32| count % FIFO_SIZE as u32;
            place(uart.bytes_read) << 2 | place(uart.bytes_read + waiting) << 13
        }
        (LOWPULSE | HIGHPULSE, _) => (FIRST_BIT_TIME / clock(bus)) as u32 - 1,
        (RXD_CNT, _) => uart.edges.min(0x3FF),
        _ => return None,
    })
}

pub(super) fn write(bus: &mut Bus, offset: u32, value: u32) {
    let (family, uart) = (bus.family(), &mut bus.parts.uart);
    match (offset, family) {
        (FIFO, _) if uart.tx.len() == FIFO_SIZE => bus.fail("a write to the UART's full FIFO"),
        (FIFO, _) => uart.tx.push_back(Sent {
            byte: value as u8,
            is_from_game: bus.parts.wires.game_has_begun,
        }),
        (INT_CLR, _) => uart.raised &= !value,
        (CONF0, _) => {
            if value >> 17 & 1 == 1 {
                uart.rx.clear();
            }
            if value >> 18 & 1 == 1 {
                uart.tx.clear();
            }
        }
        // New settings take effect at once.
        (C3_ID, Family::C3) => bus.held[Block::Uart.base(family) + C3_ID] &= !(1 << 31),
        _ => {}
    }
}

pub(super) fn interrupts(bus: &Bus) -> u32 {
    bus.parts.uart.raised & bus.held[Block::Uart.base(bus.family()) + INT_ENA]
}

/// The speed that UART0 is set to, if its frame is 8N1.
pub(in crate::esp) fn baud(bus: &Bus) -> Option<u64> {
    let frame = bus.held.bits(Block::Uart.base(bus.family()) + CONF0, 1..6);
    (frame == 0b01110).then(|| 10 * SECOND / bits_time(bus, 10))
}

pub(super) fn settle(bus: &mut Bus) -> Option<Ticks> {
    send(bus);
    receive(bus);
    let conf1 = Block::Uart.base(bus.family()) + CONF1;
    let thresholds = bus.family().pick([0..7, 8..15], [0..9, 9..18]);
    let [full, empty] = thresholds.map(|bits| bus.held.bits(conf1, bits) as usize);
    let uart = &mut bus.parts.uart;
    if uart.rx.len() >= full.max(1) {
        uart.raised |= RXFIFO_FULL;
    }
    if uart.tx.len() < empty {
        uart.raised |= TXFIFO_EMPTY;
    }
    if uart.times_out_at.take_if(|at| *at <= bus.now).is_some() && !uart.rx.is_empty() {
        uart.raised |= RXFIFO_TIMEOUT;
    }
    let leaves = uart.leaving.map(|(at, _)| at);
    let arrives = bus.parts.wires.arriving.map(|(at, _)| at);
    [leaves, arrives, uart.times_out_at]
        .into_iter()
        .flatten()
        .min()
}

fn send(bus: &mut Bus) {
    loop {
        let mut start = bus.now;
        if let Some((end, byte)) = bus.parts.uart.leaving {
            if end > bus.now {
                return;
            }
            if gpio::has_tx(bus) {
                bus.parts.wires.from_chip.push(byte);
            }
            if bus.parts.uart.tx.is_empty() {
                bus.parts.uart.raised |= TX_DONE;
            }
            start = end;
        }
        let Some(byte) = bus.parts.uart.tx.pop_front() else {
            bus.parts.uart.leaving = None;
            return;
        };
        bus.parts.used_at = bus.now;
        bus.parts.uart.leaving = Some((start + bits_time(bus, 10), byte));
    }
}

fn receive(bus: &mut Bus) {
    loop {
        let mut start = bus.now;
        if let Some((end, symbol)) = bus.parts.wires.arriving {
            if end > bus.now {
                return;
            }
            if gpio::has_rx(bus) {
                take(bus, end, symbol);
            }
            start = end;
        }
        let Some(symbol) = bus.parts.wires.to_chip.pop_front() else {
            bus.parts.wires.arriving = None;
            return;
        };
        let time = if is_measuring(bus) {
            10 * FIRST_BIT_TIME
        } else {
            bits_time(bus, 10)
        };
        bus.parts.used_at = bus.now;
        bus.parts.wires.arriving = Some((start + time, symbol));
    }
}

fn take(bus: &mut Bus, at: Ticks, symbol: Symbol) {
    let (is_measuring, timeout) = (is_measuring(bus), timeout(bus));
    let uart = &mut bus.parts.uart;
    let byte = match symbol {
        Symbol::Byte(byte) => byte,
        Symbol::Break => {
            uart.raised |= FRAME_ERROR | BREAK;
            0
        }
    };
    if is_measuring {
        let levels = 1 | u32::from(byte) << 2 | 1 << 10;
        uart.edges += ((levels ^ levels >> 1) & 0x3FF).count_ones();
    } else if uart.rx.len() == FIFO_SIZE {
        uart.raised |= RXFIFO_OVERFLOW;
        bus.parts.wires.overruns += 1;
    } else {
        uart.rx.push_back(byte);
    }
    uart.times_out_at = timeout.map(|timeout| at + timeout);
}

/// Whether the UART is measuring the computer's speed.
fn is_measuring(bus: &Bus) -> bool {
    let (register, bit) = bus.family().pick((ESP32_AUTOBAUD, 0), (CONF0, 27));
    bus.held.bit(Block::Uart.base(bus.family()) + register, bit)
}

/// The silence after which waiting bytes raise an interrupt.
fn timeout(bus: &Bus) -> Option<Ticks> {
    let base = Block::Uart.base(bus.family());
    let (enable, bits) = match bus.family() {
        Family::Esp32 => (31, 8 * bus.held.bits(base + CONF1, 24..31)),
        Family::C3 => (21, bus.held.bits(base + C3_MEM_CONF, 16..26)),
    };
    (bus.held.bit(base + CONF1, enable)).then(|| bits_time(bus, bits))
}

fn bits_time(bus: &Bus, bits: u32) -> Ticks {
    let divider = Block::Uart.base(bus.family()) + CLKDIV;
    let whole = bus.held.bits(divider, 0..bus.family().pick(20, 12)).max(1);
    let sixteenths = 16 * whole + bus.held.bits(divider, 20..24);
    Ticks::from(bits) * Ticks::from(sixteenths) * clock(bus) / 16
}

/// The period of the clock that the divider counts.
fn clock(bus: &Bus) -> Ticks {
    let base = Block::Uart.base(bus.family());
    match bus.family() {
        Family::Esp32 if bus.held.bit(base + CONF0, 27) => bus.clocks.apb,
        Family::Esp32 => MICROSECOND,
        Family::C3 => {
            let source = match bus.held.bits(base + C3_CLK_CONF, 20..22) {
                1 => bus.clocks.apb,
                2 => SECOND / 17_500_000,
                _ => CRYSTAL,
            };
            source * Ticks::from(bus.held.bits(base + C3_CLK_CONF, 12..20) + 1)
        }
    }
}

//! The Xtensa core on the ESP32's bus, behind its interrupt matrix.

use std::ops::Range;

use crate::esp::bus::Bus;
use crate::esp::chip::{Chip, Model};
use crate::esp::xtensa::{Core, Memory};

/// A register for each interrupt source, which holds the number of the core's line that it drives.
const INTERRUPT_MAP: u32 = 0x3FF0_0104;
/// Data on this bus must be whole, aligned words. Anything else is an exception on the chip.
const INSTRUCTION_BUS: Range<u32> = 0x4000_0000..0x5000_0000;

#[derive(Default)]
pub(in crate::esp) struct Esp32(Core);

impl Chip for Esp32 {
    const MODEL: &'static Model = &super::MODEL;

    fn notice(&mut self, bus: &Bus) {
        let sources = bus.sources();
        let raised = (0..u64::BITS).filter(|source| sources >> source & 1 == 1);
        let lines = raised.map(|source| 1 << bus.held.bits(INTERRUPT_MAP + 4 * source, 0..5));
        self.0.set_lines(lines.fold(0, |all, line| all | line));
    }

    #[inline]
    fn step(&mut self, bus: &mut Bus) {
        match self.0.step(bus) {
            Ok(0) => bus.sleep(),
            Ok(cycles) => bus.spend(cycles),
            Err(message) => bus.fail(message),
        }
    }

    fn pc(&self) -> u32 {
        self.0.pc()
    }

    fn stack_pointer(&self) -> u32 {
        self.0.stack_pointer()
    }

    fn registers(&self) -> &[u32] {
        self.0.registers()
    }
}

impl Memory for Bus {
    #[inline]
    fn fetch(&mut self, address: u32) -> u32 {
        if !INSTRUCTION_BUS.contains(&address) {
            self.fail(format!("{address:#010x} is not on the instruction bus"));
        }
        Bus::fetch(self, address)
    }

    #[inline]
    fn load(&mut self, address: u32, size: u32) -> u32 {
        check_width(self, address, size);
        Bus::load(self, address, size)
    }

    #[inline]
    fn store(&mut self, address: u32, size: u32, value: u32) {
        check_width(self, address, size);
        Bus::store(self, address, size, value);
    }

    fn cycles(&mut self) -> u32 {
        Bus::cycles(self) as u32
    }
}

#[inline]
fn check_width(bus: &mut Bus, address: u32, size: u32) {
    if INSTRUCTION_BUS.contains(&address) && (size != 4 || !address.is_multiple_of(4)) {
        bus.fail(format!("{address:#010x} takes only whole, aligned words"));
    }
}

//! Port A, as far as it routes PA9 and PA10 to USART1.

use anyhow::{Result, ensure};

use super::register::{Clock, Registers, unknown};

const MODER: u32 = 0x00;
const PUPDR: u32 = 0x0C;
const AFRH: u32 = 0x24;

/// PA13 and PA14 start as the debug port, which a probe needs to flash the chip.
const DEBUG_MODES: u32 = 0x2800_0000;
const DEBUG_PINS: u32 = 0x3C00_0000;
const DEBUG_PULLS: u32 = 0x2400_0000;
const ALTERNATE_MODE: u32 = 0b10;
const USART1_FUNCTION: u32 = 1;

pub(super) const TX_PIN: u32 = 9;
pub(super) const RX_PIN: u32 = 10;

pub(super) struct PortA {
    moder: u32,
    pupdr: u32,
    afrh: u32,
}

impl PortA {
    pub(super) fn new() -> Self {
        Self {
            moder: DEBUG_MODES,
            pupdr: DEBUG_PULLS,
            afrh: 0,
        }
    }

    pub(super) fn serves_usart1(&self, pin: u32) -> bool {
        self.moder >> (2 * pin) & 0b11 == ALTERNATE_MODE
            && self.afrh >> (4 * (pin - 8)) & 0xF == USART1_FUNCTION
    }

    fn register(&mut self, offset: u32) -> Result<&mut u32> {
        match offset {
            MODER => Ok(&mut self.moder),
            PUPDR => Ok(&mut self.pupdr),
            AFRH => Ok(&mut self.afrh),
            _ => unknown(),
        }
    }
}

impl Registers for PortA {
    fn read(&mut self, offset: u32, _: Clock) -> Result<u32> {
        self.register(offset).copied()
    }

    fn write(&mut self, offset: u32, value: u32, _: Clock) -> Result<()> {
        *self.register(offset)? = value;
        ensure!(
            self.moder & DEBUG_PINS == DEBUG_MODES,
            "that cuts off the debug port"
        );
        Ok(())
    }
}

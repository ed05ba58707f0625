//! The processor's own registers: the interrupt controller and the reset request.

use anyhow::Result;
use rp2040_emu::bus::ppb::Ppb;
use rp2040_emu::core::Nvic;

use super::register::{Clock, Registers, unknown};

const ISER: u32 = 0x100;
const ICER: u32 = 0x180;
const ICPR: u32 = 0x280;

const AIRCR: u32 = 0xD0C;
const AIRCR_AS_READ: u32 = 0xFA05_0000;
const RESET_REQUEST: u32 = 0x05FA_0004;

#[derive(Default)]
pub(super) struct SystemControl {
    pub(super) nvic: Nvic,
    pub(super) exceptions: Ppb,
    pub(super) wants_reset: bool,
}

impl SystemControl {
    /// Latches interrupt `line`, unless its handler is running. `Nvic::set_pending` knows only the
    /// 26 lines of an RP2040.
    pub(super) fn sample(&mut self, line: u32, high: bool) {
        let active = self.exceptions.active >> (16 + line) & 1 != 0;
        self.nvic.pending |= u32::from(high && !active) << line;
    }

    /// Entering a handler ends its pending state, which `Nvic::clear_pending` misses likewise.
    pub(super) fn note_entry(&mut self) {
        self.nvic.pending &= !(self.exceptions.active >> 16) as u32;
    }
}

impl Registers for SystemControl {
    fn read(&mut self, offset: u32, _: Clock) -> Result<u32> {
        match offset {
            AIRCR => Ok(AIRCR_AS_READ),
            _ => unknown(),
        }
    }

    fn write(&mut self, offset: u32, value: u32, _: Clock) -> Result<()> {
        match offset {
            ISER => self.nvic.enabled |= value,
            ICER => self.nvic.enabled &= !value,
            ICPR => self.nvic.pending &= !value,
            AIRCR if value == RESET_REQUEST => self.wants_reset = true,
            _ => return unknown(),
        }
        Ok(())
    }
}

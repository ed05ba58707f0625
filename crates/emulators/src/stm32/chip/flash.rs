//! The flash interface: wait states, the lock, and how long a write or an erase keeps it busy.

use anyhow::{Result, ensure};

use super::register::{Clock, Registers, flag, only, unknown};
use crate::stm32::ticks::{MICROSECOND, MILLISECOND, Ticks};

const ACR: u32 = 0x00;
const LATENCY: u32 = 1 << 0;
const PREFETCH: u32 = 0b11 << 4;

const KEYR: u32 = 0x04;
const KEYS: [u32; 2] = [0x4567_0123, 0xCDEF_89AB];

const SR: u32 = 0x0C;
const BSY: u32 = 1 << 0;
const ERRORS: u32 = 1 << 2 | 1 << 4;
const EOP: u32 = 1 << 5;

const CR: u32 = 0x10;
const PG: u32 = 1 << 0;
const PER: u32 = 1 << 1;
const STRT: u32 = 1 << 6;
const LOCK: u32 = 1 << 7;

const AR: u32 = 0x14;

/// The datasheet's longest times.
const PROGRAM_TIME: Ticks = 60 * MICROSECOND;
const ERASE_TIME: Ticks = 40 * MILLISECOND;

pub(super) struct FlashInterface {
    acr: u32,
    cr: u32,
    address: u32,
    /// How many of the keys have been given since it was locked.
    keys: usize,
    busy_until: Ticks,
    /// Whether an operation has begun since EOP was cleared.
    begun: bool,
    erase: Option<u32>,
}

impl FlashInterface {
    pub(super) fn new() -> Self {
        Self {
            acr: PREFETCH,
            cr: 0,
            address: 0,
            keys: 0,
            busy_until: 0,
            begun: false,
            erase: None,
        }
    }

    pub(super) fn wait_states(&self) -> Ticks {
        Ticks::from(self.acr & LATENCY)
    }

    /// Until then any fetch or read from flash stalls the processor.
    pub(super) fn busy_until(&self) -> Ticks {
        self.busy_until
    }

    /// The address in a page whose erase has just begun.
    pub(super) fn take_erase(&mut self) -> Option<u32> {
        self.erase.take()
    }

    pub(super) fn begin_write(&mut self, now: Ticks) -> Result<()> {
        ensure!(self.cr == PG, "the flash is not in programming mode");
        self.begin(now, PROGRAM_TIME)
    }

    fn begin(&mut self, now: Ticks, length: Ticks) -> Result<()> {
        ensure!(self.busy_until <= now, "the flash is busy");
        (self.busy_until, self.begun) = (now + length, true);
        Ok(())
    }

    fn control(&mut self, cr: u32, now: Ticks) -> Result<()> {
        ensure!(self.keys == KEYS.len(), "it is locked");
        ensure!(self.busy_until <= now, "the flash is busy");
        if cr & STRT != 0 {
            ensure!(
                self.cr == PER && cr == PER | STRT,
                "STRT needs PER, set before it"
            );
            self.erase = Some(self.address);
            self.begin(now, ERASE_TIME)?;
        }
        if cr & LOCK != 0 {
            self.keys = 0;
        }
        self.cr = cr & (PG | PER);
        Ok(())
    }
}

impl Registers for FlashInterface {
    fn read(&mut self, offset: u32, clock: Clock) -> Result<u32> {
        match offset {
            ACR => Ok(self.acr),
            SR if clock.now < self.busy_until => Ok(BSY),
            SR => Ok(flag(self.begun, EOP)),
            CR => Ok(self.cr | flag(self.keys < KEYS.len(), LOCK)),
            _ => unknown(),
        }
    }

    fn write(&mut self, offset: u32, value: u32, clock: Clock) -> Result<()> {
        match offset {
            ACR => {
                self.acr = only(value, LATENCY | PREFETCH)?;
                ensure!(
                    value & 1 << 4 != 0,
                    "running without prefetch is not modelled"
                );
            }
            KEYR => {
                ensure!(
                    KEYS.get(self.keys) == Some(&value),
                    "a wrong key locks it until reset"
                );
                self.keys += 1;
            }
            SR => self.begun &= only(value, ERRORS | EOP)? & EOP == 0,
            CR => self.control(only(value, PG | PER | STRT | LOCK)?, clock.now)?,
            AR => self.address = value,
            _ => return unknown(),
        }
        Ok(())
    }
}

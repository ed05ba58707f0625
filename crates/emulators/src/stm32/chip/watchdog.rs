//! The independent watchdog.

use anyhow::{Result, ensure};

use super::register::{Clock, Registers, flag, only, unknown};
use crate::stm32::ticks::{NEVER, SECOND, Ticks};

const KR: u32 = 0x00;
const UNLOCK: u32 = 0x5555;
const FEED: u32 = 0xAAAA;
const START: u32 = 0xCCCC;

const PR: u32 = 0x04;
const RLR: u32 = 0x08;
const LONGEST_RELOAD: u32 = 0xFFF;

const SR: u32 = 0x0C;
const UPDATING: u32 = 0b11;

/// Its oscillator runs at 30 to 50 kHz. The fastest is the hardest on firmware.
const LSI_CYCLE: Ticks = SECOND / 50_000;
/// A new setting takes five of those cycles to reach the counter.
const UPDATE_TIME: Ticks = 5 * LSI_CYCLE;

pub(super) struct Watchdog {
    unlocked: bool,
    prescaler: u32,
    reload: u32,
    updated_at: Ticks,
    bites_at: Option<Ticks>,
}

impl Watchdog {
    pub(super) fn new() -> Self {
        Self {
            unlocked: false,
            prescaler: 0,
            reload: LONGEST_RELOAD,
            updated_at: 0,
            bites_at: None,
        }
    }

    pub(super) fn bites_at(&self) -> Ticks {
        self.bites_at.unwrap_or(NEVER)
    }

    fn key(&mut self, key: u32, now: Ticks) -> Result<()> {
        ensure!(
            [UNLOCK, FEED, START].contains(&key),
            "{key:#x} is not a key"
        );
        self.unlocked = key == UNLOCK;
        if key == START || key == FEED && self.bites_at.is_some() {
            ensure!(
                self.updated_at <= now,
                "the new timeout has not reached the counter"
            );
            let cycles = (self.reload + 1) * (4 << self.prescaler.min(6));
            self.bites_at = Some(now + Ticks::from(cycles) * LSI_CYCLE);
        }
        Ok(())
    }
}

impl Registers for Watchdog {
    fn read(&mut self, offset: u32, clock: Clock) -> Result<u32> {
        match offset {
            SR => Ok(flag(clock.now < self.updated_at, UPDATING)),
            _ => unknown(),
        }
    }

    fn write(&mut self, offset: u32, value: u32, clock: Clock) -> Result<()> {
        match offset {
            KR => return self.key(value, clock.now),
            PR => self.prescaler = only(value, 0b111)?,
            RLR => self.reload = only(value, LONGEST_RELOAD)?,
            _ => return unknown(),
        }
        ensure!(self.unlocked, "it is locked");
        ensure!(
            self.bites_at.is_some(),
            "its oscillator runs only once it is started"
        );
        self.updated_at = clock.now + UPDATE_TIME;
        Ok(())
    }
}

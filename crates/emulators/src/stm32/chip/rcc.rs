//! Reset and clock control: the 8 MHz HSI, the PLL, and the peripherals' clock gates.

use anyhow::{Result, ensure};

use super::register::{Clock, Registers, flag, only, unknown};
use crate::stm32::ticks::{MICROSECOND, Ticks};

const CR: u32 = 0x00;
const HSI_AT_RESET: u32 = 0x83;
const PLLON: u32 = 1 << 24;
const PLLRDY: u32 = 1 << 25;

const CFGR: u32 = 0x04;
const SW_PLL: u32 = 0b10;
const SWS: u32 = 0b11 << 2;
const PLLMUL: u32 = 0xF << 18;

const AHBENR: u32 = 0x14;
const SRAM_AND_FLASH: u32 = 0x14;
const APB2ENR: u32 = 0x18;
const APB1ENR: u32 = 0x1C;

const PLL_LOCK_TIME: Ticks = 200 * MICROSECOND;

/// A peripheral's clock gate: its enable register, counted from AHBENR, and its bit.
#[derive(Clone, Copy)]
pub(super) struct Gate(usize, u32);

impl Gate {
    pub(super) const DMA: Self = Self(0, 1 << 0);
    pub(super) const GPIOA: Self = Self(0, 1 << 17);
    pub(super) const ADC: Self = Self(1, 1 << 9);
    pub(super) const USART1: Self = Self(1, 1 << 14);
    pub(super) const TIM2: Self = Self(2, 1 << 0);
}

pub(super) struct Rcc {
    pll_locks_at: Option<Ticks>,
    cfgr: u32,
    gates: [u32; 3],
}

impl Rcc {
    pub(super) fn new() -> Self {
        Self {
            pll_locks_at: None,
            cfgr: 0,
            gates: [SRAM_AND_FLASH, 0, 0],
        }
    }

    pub(super) fn is_open(&self, Gate(register, bit): Gate) -> bool {
        self.gates[register] & bit != 0
    }

    pub(super) fn megahertz(&self) -> Ticks {
        let factor = ((self.cfgr & PLLMUL) >> 18) + 2;
        match self.cfgr & SW_PLL {
            0 => 8,
            // The PLL is fed with half the HSI.
            _ => 4 * Ticks::from(factor),
        }
    }

    fn is_locked(&self, now: Ticks) -> bool {
        self.pll_locks_at.is_some_and(|at| at <= now)
    }

    fn configure(&mut self, cfgr: u32, now: Ticks) -> Result<()> {
        let retuned = (cfgr ^ self.cfgr) & PLLMUL != 0;
        ensure!(
            !retuned || self.pll_locks_at.is_none(),
            "PLLMUL changed while the PLL is on"
        );
        ensure!(
            cfgr & SW_PLL == 0 || self.is_locked(now),
            "the PLL has not locked"
        );
        self.cfgr = cfgr;
        let megahertz = self.megahertz();
        ensure!(
            MICROSECOND.is_multiple_of(megahertz),
            "{megahertz} MHz does not divide the chip's top speed, 48 MHz"
        );
        Ok(())
    }
}

impl Registers for Rcc {
    fn read(&mut self, offset: u32, clock: Clock) -> Result<u32> {
        match offset {
            CR => Ok(HSI_AT_RESET
                | flag(self.pll_locks_at.is_some(), PLLON)
                | flag(self.is_locked(clock.now), PLLRDY)),
            CFGR => Ok(self.cfgr | (self.cfgr & SW_PLL) << 2),
            AHBENR | APB2ENR | APB1ENR => Ok(self.gates[(offset - AHBENR) as usize / 4]),
            _ => unknown(),
        }
    }

    fn write(&mut self, offset: u32, value: u32, clock: Clock) -> Result<()> {
        match offset {
            CR => {
                let on = only(value, HSI_AT_RESET | PLLON | PLLRDY)? & PLLON != 0;
                let locks_at = self.pll_locks_at.unwrap_or(clock.now + PLL_LOCK_TIME);
                self.pll_locks_at = on.then_some(locks_at);
            }
            CFGR => self.configure(only(value & !SWS, SW_PLL | PLLMUL)?, clock.now)?,
            AHBENR => {
                self.gates[0] = only(value, SRAM_AND_FLASH | Gate::DMA.1 | Gate::GPIOA.1)?;
                let kept = value & SRAM_AND_FLASH == SRAM_AND_FLASH;
                ensure!(
                    kept,
                    "stopping the memories' clocks in sleep is not modelled"
                );
            }
            APB2ENR => self.gates[1] = only(value, Gate::ADC.1 | Gate::USART1.1)?,
            APB1ENR => self.gates[2] = only(value, Gate::TIM2.1)?,
            _ => return unknown(),
        }
        Ok(())
    }
}

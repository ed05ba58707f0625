//! The system clock, and TIM2 as a microsecond counter with an alarm.

use breadcade_kit::time::{Instant, Span};
use cortex_m::peripheral::NVIC;
use stm32f0::stm32f0x1::{FLASH, Interrupt, RCC, TIM2};

/// The speed of the processor and of both buses.
pub const HERTZ: u32 = 48_000_000;

/// Goes from the 8 MHz internal oscillator to 8 / 2 × 12 MHz. The Discovery has no crystal fitted.
pub fn run_at_full_speed(rcc: &RCC, flash: &FLASH) {
    flash.acr().write(|w| w.latency().ws1().prftbe().enabled());
    rcc.cfgr().write(|w| w.pllsrc().hsi_div2().pllmul().mul12());
    rcc.cr().modify(|_, w| w.pllon().on());
    while rcc.cr().read().pllrdy().is_not_ready() {}
    rcc.cfgr().modify(|_, w| w.sw().pll());
    while !rcc.cfgr().read().sws().is_pll() {}
}

/// The chip's one 32-bit timer. Unlike a tick interrupt, it keeps time while an erase stalls the
/// processor.
pub struct Clock(TIM2);

impl Clock {
    pub fn start(rcc: &RCC, timer: TIM2) -> Self {
        const PRESCALER: u16 = (HERTZ / 1_000_000 - 1) as u16;
        rcc.apb1enr().modify(|_, w| w.tim2en().enabled());
        timer.psc().write(|w| w.psc().set(PRESCALER));
        // The prescaler takes its value only at an update event.
        timer.egr().write(|w| w.ug().update());
        timer.dier().write(|w| w.cc1ie().enabled());
        timer.cr1().write(|w| w.cen().enabled());
        // SAFETY: PRIMASK stays set, so no handler runs and no critical section is broken.
        unsafe { NVIC::unmask(Interrupt::TIM2) };
        Self(timer)
    }

    pub fn now(&self) -> Instant {
        Instant::from_micros(self.count())
    }

    /// Has `wfi` end `span` from now. False if that moment has already gone by.
    pub fn set_alarm(&mut self, span: Span) -> bool {
        let start = self.count();
        let alarm = start.wrapping_add(span.as_micros());
        self.0.ccr1().write(|w| w.ccr().set(alarm));
        self.0.sr().write(|w| w.cc1if().clear());
        NVIC::unpend(Interrupt::TIM2);
        self.count().wrapping_sub(start) < span.as_micros()
    }

    fn count(&self) -> u32 {
        self.0.cnt().read().bits()
    }
}

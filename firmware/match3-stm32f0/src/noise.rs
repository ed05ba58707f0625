//! A number that differs at each power-on. The chip has no generator, so it comes from the ADC.

use breadcade_kit::random::Rng;
use stm32f0::stm32f0x1::{ADC, RCC};

/// A sample may hold well under one bit of noise, so there are many for each bit of the result.
const SAMPLES: u16 = 512;

/// Folds together samples of the temperature sensor, taken far too quickly for it to settle.
pub fn gather(rcc: &RCC, adc: &ADC) -> u32 {
    rcc.apb2enr().modify(|_, w| w.adcen().enabled());
    // 12 MHz, under the ADC's limit of 14.
    adc.cfgr2().modify(|_, w| w.ckmode().pclk_div4());
    adc.ccr().write(|w| w.tsen().enabled());
    adc.chselr().write(|w| w.chsel16().selected());
    adc.cr().write(|w| w.aden().set_bit());
    while adc.isr().read().adrdy().bit_is_clear() {}

    let noise = (0..SAMPLES).fold(0, |noise, _| Rng::new(noise ^ sample(adc)).bits());

    adc.cr().modify(|_, w| w.addis().set_bit());
    while adc.cr().read().aden().bit_is_set() {}
    adc.ccr().reset();
    rcc.apb2enr().modify(|_, w| w.adcen().disabled());
    noise
}

fn sample(adc: &ADC) -> u32 {
    adc.cr().modify(|_, w| w.adstart().set_bit());
    while adc.isr().read().eoc().bit_is_clear() {}
    adc.dr().read().bits()
}

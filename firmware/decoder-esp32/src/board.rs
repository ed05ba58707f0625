//! The parts on the breadboard, as the game sees them.

use breadcade_decoder::{Board, Key};
use breadcade_kit::console::{Received, Serial};
use breadcade_kit::lcd::{Parallel, Pin};
use esp_hal::gpio::{Flex, Output};
use esp_hal::peripherals::{ADC1, RNG};
use esp_hal::rng::{Rng, TrngSource};
use esp_hal::rom::ets_delay_us;
use esp_hal::time::Instant;

use crate::button::Button;
use crate::console::Console;
use crate::settings::Settings;

pub struct DevKit {
    pub solved: Flex<'static>,
    pub lcd_e: Output<'static>,
    pub lcd_rs: Output<'static>,
    pub lcd_data: [Output<'static>; 4],
    pub game: Button,
    pub setup: Button,
    pub console: Console,
    pub settings: Settings,
    pub generator: RNG<'static>,
    pub adc: ADC1<'static>,
}

impl Board for DevKit {
    type Flash = Settings;

    fn flash(&mut self) -> &mut Settings {
        &mut self.settings
    }

    fn uptime_micros(&mut self) -> u64 {
        Instant::now().duration_since_epoch().as_micros()
    }

    fn is_closed(&mut self, key: Key) -> bool {
        match key {
            Key::Game => self.game.is_closed(),
            Key::Setup => self.setup.is_closed(),
        }
    }

    /// The pin floats until the game has read its settings, since either level may open the lock.
    fn set_solved(&mut self, high: bool) {
        self.solved.set_level(high.into());
        self.solved.set_output_enable(true);
    }

    /// With the radio off, the generator is truly random only while the ADC feeds it noise.
    fn entropy(&mut self) -> u32 {
        let _noise = TrngSource::new(self.generator.reborrow(), self.adc.reborrow());
        (0..16).fold(0, |bits: u32, _| bits.rotate_left(2) ^ Rng::new().random())
    }
}

impl Parallel for DevKit {
    fn set_lcd_pin(&mut self, pin: Pin, high: bool) {
        let output = match pin {
            Pin::Rs => &mut self.lcd_rs,
            Pin::E => &mut self.lcd_e,
            Pin::D4 => &mut self.lcd_data[0],
            Pin::D5 => &mut self.lcd_data[1],
            Pin::D6 => &mut self.lcd_data[2],
            Pin::D7 => &mut self.lcd_data[3],
        };
        output.set_level(high.into());
    }

    /// The ROM's delay counts cycles. That of `esp-hal` counts whole microseconds, and may begin
    /// late in one.
    fn spin_1us(&mut self) {
        ets_delay_us(1);
    }
}

impl Serial for DevKit {
    fn receive(&mut self) -> Option<Received> {
        self.console.receive()
    }

    fn send(&mut self, byte: u8) -> bool {
        self.console.send(byte)
    }
}

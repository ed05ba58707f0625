//! An emulated Uno with its display, LEDs, buttons and console.

use std::time::Duration;

use anyhow::Result;
use breadcade_kit::random::Rng;
use breadcade_sim::parts::{Eeprom, Hd44780, Led, Pcf8574, Transcript, Ws2812};
use breadcade_sim::{Chip as _, Device, Fault, LcdSize, Mastermind, Memory, Options, Program};

use super::chip::{Chip, Event, Request};

/// The wiring guide's pins for buttons 1, 2, 3, 4 and Enter.
const BUTTON_PINS: [u8; 5] = [6, 5, 4, 3, 2];
const ENTER_PIN: u8 = BUTTON_PINS[4];
/// A virtual board starts in no time. To match it, input that comes this soon after a reset waits,
/// and does not count as held at power-on.
const START_UP: Duration = Duration::from_millis(4);
/// The most that runs between two looks at the events.
const SLICE: Duration = Duration::from_secs(1);

/// The real firmware image on an emulated board.
#[derive(Debug)]
pub struct Uno {
    chip: Chip,
    /// For the chip, before it next runs.
    requests: Vec<Request>,
    /// For the chip, once it has started.
    inputs: Vec<Request>,
    started_at: Duration,
    now: Duration,
    closed_pins: u8,
    seeds: Rng,
    lcd: Hd44780,
    leds: Ws2812,
    eeprom: Eeprom,
    transcript: Transcript,
    counters: Counters,
}

/// What the emulator has counted since the first power-on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counters {
    /// Time not spent asleep.
    pub awake: Duration,
    /// The deepest stack of the main loop, plus that of the deepest handler.
    pub stack: usize,
    /// Bytes that the USART lost.
    pub overruns: u32,
    /// Resets by the watchdog.
    pub watchdog_resets: u32,
    /// Bytes written to the backpack.
    pub port_writes: u32,
    /// Bytes written to the EEPROM.
    pub eeprom_writes: u32,
}

impl Uno {
    /// A board set up as `breadcade sim mastermind` sets one up.
    pub fn new(memory: Memory, options: &Options) -> Result<Self> {
        let mut eeprom = Eeprom::holding(memory);
        let size = Mastermind::prepare(&mut eeprom, options)?;
        Self::power_on(eeprom, size, options)
    }

    /// A board with a 20×4 display, whose EEPROM holds `memory` and nothing else.
    pub fn as_flashed(memory: Memory) -> Result<Self> {
        Self::power_on(Eeprom::holding(memory), LcdSize::Large, &Options::default())
    }

    /// A new board with a 20×4 display.
    pub fn seeded(seed: u32) -> Result<Self> {
        Self::new(
            Memory::erased(Mastermind::MEMORY_LEN),
            &Options::seeded(seed),
        )
    }

    fn power_on(eeprom: Eeprom, size: LcdSize, options: &Options) -> Result<Self> {
        let (columns, rows) = size.cells();
        let mut uno = Self {
            chip: Chip::start()?,
            requests: Vec::new(),
            inputs: Vec::new(),
            started_at: Duration::ZERO,
            now: Duration::ZERO,
            closed_pins: u8::from(options.debug) << ENTER_PIN,
            seeds: Rng::new(options.seed),
            lcd: Hd44780::new(columns, rows, Duration::ZERO),
            leds: Ws2812::default(),
            eeprom,
            transcript: Transcript::default(),
            counters: Counters::default(),
        };
        uno.plug_backpack(Some(Pcf8574::ADDRESS));
        uno.restart();
        uno.set_button(4, false);
        Ok(uno)
    }

    /// What has been counted so far.
    pub fn counters(&self) -> Counters {
        self.counters
    }

    /// The green, red and blue of each LED.
    pub fn led_colours(&self) -> [[u8; 3]; 4] {
        self.leds.colours()
    }

    /// Resets the processor while the display keeps its power.
    pub fn reset_processor(&mut self) {
        self.excuse_lcd(self.now);
        self.restart();
    }

    /// Plugs a backpack in at this address, or pulls it out. Its display loses power either way.
    pub fn plug_backpack(&mut self, address: Option<u8>) {
        self.requests.push(Request::Backpack { address });
        self.power_lcd();
    }

    /// Makes the backpack hold SDA low until it has seen so many clocks.
    pub fn hold_sda(&mut self, clocks: u32) {
        self.requests.push(Request::HoldSda { clocks });
    }

    /// Stops the processor for a while, as a hang with interrupts off would.
    pub fn freeze(&mut self, time: Duration) {
        self.requests.push(Request::Freeze {
            cycles: time.into(),
        });
    }

    /// Sends a break, which the USART reads as a zero with a framing error.
    pub fn send_break(&mut self) {
        self.inputs.push(Request::Type { bytes: vec![256] });
    }

    /// The display, to disturb it.
    pub fn lcd_mut(&mut self) -> &mut Hd44780 {
        &mut self.lcd
    }

    fn power_lcd(&mut self) {
        self.lcd.power_cycle(self.now);
        Pcf8574::power_on(self.now, &mut self.lcd);
    }

    /// A reset can leave E high, and the next write then ends that pulse against the rules.
    fn excuse_lcd(&mut self, reset_at: Duration) {
        self.lcd.excuse(reset_at + Duration::from_millis(20));
    }

    fn restart(&mut self) {
        // The firmware shifts 64 readings into its seed. These spell the virtual board's seed, so
        // that both deal the same first secret.
        let seed = u64::from(self.seeds.bits());
        let noise = (0..64).rev().map(|bit| (seed >> bit) as u8 & 1).collect();
        let eeprom = self.eeprom.memory().bytes().to_vec();
        self.requests.push(Request::Buttons {
            closed: self.closed_pins,
        });
        self.requests.push(Request::Reset { eeprom, noise });
        self.inputs.clear();
        self.started_at = self.now + START_UP;
        self.lose_output(self.now);
    }

    fn lose_output(&mut self, at: Duration) {
        self.leds.abandon_frame(at);
        self.transcript.abandon_line();
    }

    fn run(&mut self, mut until: Duration) -> Result<(), Fault> {
        if self.now < self.started_at {
            until = until.min(self.started_at);
        } else {
            self.requests.append(&mut self.inputs);
        }
        self.requests.push(Request::Run {
            until: until.into(),
        });
        let reply = self.chip.ask(&std::mem::take(&mut self.requests));
        let reply = reply.map_err(|error| Fault::Other(format!("{error:#}")))?;
        self.now = until;
        (self.counters.awake, self.counters.stack) = (reply.awake.into(), reply.stack);
        for (cycle, event) in reply.events {
            self.take(cycle.into(), event)?;
        }
        let faults = [
            self.lcd.take_fault(),
            self.leds.take_fault(),
            self.eeprom.take_fault(),
        ];
        faults.into_iter().flatten().next().map_or(Ok(()), Err)
    }

    fn take(&mut self, at: Duration, event: Event) -> Result<(), Fault> {
        match event {
            Event::Port(port) => {
                self.counters.port_writes += 1;
                Pcf8574::write(at, port, &mut self.lcd);
            }
            Event::Leds(is_high) => self.leds.edge(at, is_high),
            Event::Sent(byte) => self.transcript.push(byte),
            Event::Eeprom(address, byte) => {
                self.counters.eeprom_writes += 1;
                self.eeprom.write(at, address, byte);
            }
            Event::Overrun => self.counters.overruns += 1,
            Event::Watchdog => {
                self.counters.watchdog_resets += 1;
                self.excuse_lcd(at);
                self.lose_output(at);
            }
            Event::Fault(cause) => return Err(Fault::Other(format!("at {at:?}, {cause}"))),
        }
        Ok(())
    }
}

impl Device for Uno {
    fn buttons(&self) -> &'static [&'static str] {
        Mastermind::BUTTONS
    }

    fn now(&self) -> Duration {
        self.now
    }

    fn advance(&mut self, by: Duration) -> Result<(), Fault> {
        let end = self.now + by;
        while self.now < end {
            self.run(end.min(self.now + SLICE))?;
        }
        Ok(())
    }

    fn set_button(&mut self, index: usize, closed: bool) {
        if let Some(pin) = BUTTON_PINS.get(index) {
            self.closed_pins = self.closed_pins & !(1 << pin) | u8::from(closed) << pin;
            self.inputs.push(Request::Buttons {
                closed: self.closed_pins,
            });
        }
    }

    fn type_bytes(&mut self, bytes: &[u8]) {
        let bytes = bytes.iter().map(|&byte| byte.into()).collect();
        self.inputs.push(Request::Type { bytes });
    }

    fn power_cycle(&mut self) {
        self.eeprom.power_cycle(self.now);
        self.power_lcd();
        self.restart();
    }

    fn lcd(&self) -> &Hd44780 {
        &self.lcd
    }

    fn leds(&self) -> Vec<Led> {
        self.leds.leds().into()
    }

    fn solved(&self) -> bool {
        false
    }

    fn transcript(&mut self) -> &mut Transcript {
        &mut self.transcript
    }
}

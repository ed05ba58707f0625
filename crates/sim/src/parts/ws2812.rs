//! A chain of four WS2812B, decoded from its data pin.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::Fault;

// The datasheet's pulses in nanoseconds, each with its ±150.
const ZERO_HIGH: RangeInclusive<u128> = 250..=550;
const ONE_HIGH: RangeInclusive<u128> = 650..=950;
const ZERO_LOW: RangeInclusive<u128> = 700..=1000;
const ONE_LOW: RangeInclusive<u128> = 300..=600;
/// Old parts latch after 50 µs and new ones after 280 µs.
const LATCH: Duration = Duration::from_micros(300);

const BITS: u32 = 4 * 24;

/// The colour of an LED, as a player would name it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "plain colours")]
pub enum Led {
    #[default]
    Off,
    Red,
    Green,
    Amber,
}

impl Led {
    pub(crate) fn from_colour([green, red, _blue]: [u8; 3]) -> Self {
        match (red > 0, green > 0) {
            (false, false) => Self::Off,
            (true, false) => Self::Red,
            (false, true) => Self::Green,
            (true, true) => Self::Amber,
        }
    }

    /// The colour's name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Off => "off",
            Self::Red => "red",
            Self::Green => "green",
            Self::Amber => "amber",
        }
    }
}

/// Four LEDs on one data pin. They have their own supply, so they keep their colour through a reset.
#[derive(Debug, Default)]
pub struct Ws2812 {
    colours: [[u8; 3]; 4],
    last_edge: Duration,
    /// The frame so far, its latest bit lowest.
    bits: u128,
    count: u32,
    fault: Option<Fault>,
}

impl Ws2812 {
    /// Takes an edge on the data pin.
    pub fn edge(&mut self, at: Duration, is_rising: bool) {
        let pulse = at - std::mem::replace(&mut self.last_edge, at);
        let nanos = pulse.as_nanos();
        let broken = if !is_rising {
            self.take_bit(ONE_HIGH.contains(&nanos));
            (!ONE_HIGH.contains(&nanos) && !ZERO_HIGH.contains(&nanos))
                .then_some("a high pulse was neither a 0 nor a 1")
        } else if self.count == 0 {
            (pulse < LATCH).then_some("a frame began without 300 µs of low before it")
        } else {
            let allowed = if self.bits & 1 == 1 {
                ONE_LOW
            } else {
                ZERO_LOW
            };
            (!allowed.contains(&nanos)).then_some("a low pulse inside a frame had the wrong length")
        };
        if let Some(rule) = broken {
            self.fault.get_or_insert(Fault::Datasheet {
                part: "WS2812",
                at,
                rule,
            });
        }
    }

    fn take_bit(&mut self, bit: bool) {
        self.bits = self.bits << 1 | u128::from(bit);
        self.count = (self.count + 1) % BITS;
        if self.count == 0 {
            let [_, _, _, _, bytes @ ..] = self.bits.to_be_bytes();
            self.colours.as_flattened_mut().copy_from_slice(&bytes);
        }
    }

    /// The sender has been reset, perhaps in the middle of a frame, and its pin is low.
    pub fn abandon_frame(&mut self, at: Duration) {
        (self.count, self.last_edge) = (0, at);
    }

    /// The green, red and blue of each LED.
    pub fn colours(&self) -> [[u8; 3]; 4] {
        self.colours
    }

    /// The colours by name.
    pub fn leds(&self) -> [Led; 4] {
        self.colours.map(Led::from_colour)
    }

    /// The first broken rule since the last call.
    pub fn take_fault(&mut self) -> Option<Fault> {
        self.fault.take()
    }
}

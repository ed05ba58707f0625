//! A display wired straight to six pins, with R/W tied low.

use super::Transfer;

/// A pin of the display.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the datasheet's names")]
pub enum Pin {
    Rs,
    E,
    D4,
    D5,
    D6,
    D7,
}

/// The six outputs to a display. E must be low at the start.
pub trait Parallel {
    /// Drives one pin.
    fn set_lcd_pin(&mut self, pin: Pin, high: bool);

    /// Spins for at least 1 µs, which covers every set-up, pulse and hold time of the bus.
    fn spin_1us(&mut self);
}

impl Transfer {
    /// Clocks this transfer out, in about 4 µs. The next must wait until [`Lcd::next`](super::Lcd::next)
    /// gives it.
    pub fn send(self, pins: &mut impl Parallel) {
        pins.set_lcd_pin(Pin::Rs, self.is_data);
        send_nibble(pins, self.byte >> 4);
        if !self.is_half {
            send_nibble(pins, self.byte);
        }
    }
}

/// RS must be steady before E rises, and the data only before it falls.
fn send_nibble(pins: &mut impl Parallel, nibble: u8) {
    pins.spin_1us();
    pins.set_lcd_pin(Pin::E, true);
    for (bit, pin) in [Pin::D4, Pin::D5, Pin::D6, Pin::D7].into_iter().enumerate() {
        pins.set_lcd_pin(pin, nibble >> bit & 1 == 1);
    }
    pins.spin_1us();
    pins.set_lcd_pin(Pin::E, false);
}

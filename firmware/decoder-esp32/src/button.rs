//! A button to ground.

use esp_hal::gpio::{AnyPin, Event, Input, InputConfig, Pull};

pub struct Button {
    input: Input<'static>,
    seen_closed: bool,
}

impl Button {
    pub fn new(pin: AnyPin<'static>) -> Self {
        Self {
            input: Input::new(pin, InputConfig::default().with_pull(Pull::Up)),
            seen_closed: false,
        }
    }

    pub fn is_closed(&mut self) -> bool {
        self.seen_closed = self.input.is_low();
        self.seen_closed
    }

    /// Interrupts once, when the contact is not as the game last saw it. Waiting for a level
    /// instead of an edge also catches a change that came before this call.
    pub fn wake_on_change(&mut self) {
        self.input.listen(match self.seen_closed {
            true => Event::HighLevel,
            false => Event::LowLevel,
        });
    }
}

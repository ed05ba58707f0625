//! The HD44780's pins: which nibble a pulse on E carries, and whether its timing was legal.

use std::time::Duration;

// The datasheet's write timing at 2.7–4.5 V, which is the slower of its two tables.
const ENABLE_CYCLE: Duration = Duration::from_nanos(1000);
const ENABLE_PULSE: Duration = Duration::from_nanos(450);
const ADDRESS_SETUP: Duration = Duration::from_nanos(60);
const DATA_SETUP: Duration = Duration::from_nanos(195);
const HOLD: Duration = Duration::from_nanos(20);

/// The levels on a display's pins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LcdPins {
    /// High for data, low for an instruction.
    pub rs: bool,
    /// High for a read.
    pub rw: bool,
    /// The display takes the other pins as this one falls.
    pub e: bool,
    /// D4 to D7, in bits 0 to 3.
    pub data: u8,
}

#[derive(Debug, Default)]
pub(super) struct LcdBus {
    pub(super) pins: LcdPins,
    address_changed: Duration,
    data_changed: Duration,
    rose: Option<Duration>,
    fell: Option<Duration>,
}

impl LcdBus {
    /// Moves the pins, and returns the rule that this breaks, if any.
    pub(super) fn drive(&mut self, at: Duration, pins: LcdPins) -> Option<&'static str> {
        let before = std::mem::replace(&mut self.pins, pins);
        let within = |limit, of: Option<Duration>| of.is_some_and(|then| at < then + limit);
        let (rises, falls) = (pins.e && !before.e, before.e && !pins.e);
        let address_changes = (pins.rs, pins.rw) != (before.rs, before.rw);
        let data_changes = pins.data != before.data;
        if address_changes {
            self.address_changed = at;
        }
        if data_changes {
            self.data_changed = at;
        }
        // A read stores nothing, so no timing can spoil it. A PCF8574 powers up in the middle of one.
        if (before.e && before.rw) || (pins.e && pins.rw) {
            return None;
        }
        if falls {
            self.fell = Some(at);
        }
        let rose = self.rose;
        if rises {
            self.rose = Some(at);
        }
        [
            (
                rises && within(ADDRESS_SETUP, Some(self.address_changed)),
                "RS changed under 60 ns before E rose",
            ),
            (
                rises && within(ENABLE_CYCLE, rose),
                "E rose twice within 1 µs",
            ),
            (before.e && address_changes, "RS changed while E was high"),
            (
                falls && within(ENABLE_PULSE, rose),
                "E was high for under 450 ns",
            ),
            (
                falls && within(DATA_SETUP, Some(self.data_changed)),
                "data changed under 195 ns before E fell",
            ),
            (
                (address_changes || data_changes) && within(HOLD, self.fell),
                "a pin changed under 20 ns after E fell",
            ),
        ]
        .into_iter()
        .find_map(|(is_broken, rule)| is_broken.then_some(rule))
    }
}

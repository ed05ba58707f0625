//! The least time that a response can take, from the debounce and the bus alone.

use std::time::Duration;

use breadcade_match3::wire::BAUD;

/// A contact counts once it has lasted this long.
pub(super) const DEBOUNCE: Duration = Duration::from_millis(1);
/// An HD44780 takes this long over each byte, at its usual 270 kHz.
pub(super) const PARALLEL_WRITE: Duration = Duration::from_micros(37);
/// Each nibble needs E high and then low: four bytes to the backpack, of nine clocks at 100 kHz.
pub(super) const BACKPACK_WRITE: Duration = Duration::from_micros(4 * 90);
/// What an HD44780 needs from power: 40 ms, then 4.1 ms and 100 µs after its first two nibbles.
pub(super) const DISPLAY_POWER_UP: Duration = Duration::from_micros(44_200);
/// The four nibbles and four instructions that set a display up, in bytes.
pub(super) const SET_UP_WRITES: u32 = 6;
/// Both sectors of Decoder's settings, read over two data lines at 40 MHz.
pub(super) const SETTINGS_READ: Duration = Duration::from_nanos(2 * 4096 * 4 * 25);
/// Match-3's six bytes, of ten bits each.
pub(super) const PACKET: Duration = Duration::from_nanos(60_000_000_000 / BAUD as u64);

/// The bytes that turn one screen into another: each cell that differs, and an address for each run
/// of those.
pub(super) fn writes(before: &[String], after: &[String]) -> u32 {
    let mut writes = 0;
    for (before, after) in before.iter().zip(after) {
        let mut is_in_run = false;
        for (old, new) in before.chars().zip(after.chars()) {
            let differs = old != new;
            writes += u32::from(differs) + u32::from(differs && !is_in_run);
            is_in_run = differs;
        }
    }
    writes
}

#[cfg(test)]
mod tests {
    use super::writes;

    #[test]
    fn each_run_of_changed_cells_costs_an_address_too() {
        let before = ["abcde", "fghij"].map(String::from);
        assert_eq!(writes(&before, &before), 0);
        assert_eq!(writes(&before, &["a♥♥d♥", "♥ghij"].map(String::from)), 7);
    }
}

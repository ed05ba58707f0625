//! Emulated time.

use std::time::Duration;

/// A time or a length of time, in cycles of the chip's fastest clock, 48 MHz.
pub(super) type Ticks = u64;

pub(super) const MICROSECOND: Ticks = 48;
pub(super) const MILLISECOND: Ticks = 1000 * MICROSECOND;
pub(super) const SECOND: Ticks = 1000 * MILLISECOND;
pub(super) const NEVER: Ticks = Ticks::MAX;

pub(super) fn from_duration(duration: Duration) -> Ticks {
    duration.as_nanos() as Ticks * MICROSECOND / 1000
}

pub(super) fn to_duration(ticks: Ticks) -> Duration {
    Duration::from_nanos(ticks * 1000 / MICROSECOND)
}

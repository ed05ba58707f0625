//! Time, counted at 480 MHz, which every processor and bus clock of both chips divides.

use std::time::Duration;

pub(super) type Ticks = u64;

pub(super) const MICROSECOND: Ticks = 480;
pub(super) const MILLISECOND: Ticks = 1000 * MICROSECOND;
pub(super) const SECOND: Ticks = 1000 * MILLISECOND;
/// The period of the modules' 40 MHz crystal.
pub(super) const CRYSTAL: Ticks = 12;

pub(super) fn from_duration(time: Duration) -> Ticks {
    (time.as_nanos() * u128::from(MICROSECOND) / 1000) as Ticks
}

pub(super) fn to_duration(time: Ticks) -> Duration {
    Duration::new(time / SECOND, (time % SECOND * 1000 / MICROSECOND) as u32)
}

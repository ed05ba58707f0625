//! The three watchdogs. Each has five registers of settings, one to feed it and one for its key.

use super::timers::Counter;
use super::{Block, rtc};
use crate::esp::bus::{Bus, Reset, Stop};
use crate::esp::chip::Family;
use crate::esp::ticks::{CRYSTAL, Ticks};

const KEY: u32 = 0x50D8_3AA1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Watchdog {
    Group(usize),
    Rtc,
}

/// How far a watchdog has got since it was fed.
#[derive(Debug, Default)]
pub(super) struct Count {
    stage: u32,
    counter: Counter,
}

impl Watchdog {
    pub(super) const ALL: [Self; 3] = [Self::Group(0), Self::Group(1), Self::Rtc];

    fn config(self, family: Family) -> u32 {
        match self {
            Self::Group(group) => Block::Group(group).base(family) + 0x48,
            Self::Rtc => Block::Rtc.base(family) + family.pick(0x8C, 0x90),
        }
    }

    /// The register with the length of the first stage. A group's prescaler comes before it.
    fn first_stage(self, family: Family) -> u32 {
        self.config(family) + if self == Self::Rtc { 4 } else { 8 }
    }

    fn feed(self, family: Family) -> u32 {
        self.first_stage(family) + 16
    }

    fn count(self, bus: &mut Bus) -> &mut Count {
        match self {
            Self::Group(group) => &mut bus.parts.watchdogs[group],
            Self::Rtc => &mut bus.parts.watchdogs[2],
        }
    }

    pub(super) fn locks(self, bus: &Bus, address: u32) -> bool {
        let (config, feed) = (self.config(bus.family()), self.feed(bus.family()));
        (config..=feed).contains(&address) && bus.held[feed + 4] != KEY
    }

    pub(super) fn write(self, bus: &mut Bus, address: u32) {
        let (config, feed) = (self.config(bus.family()), self.feed(bus.family()));
        if address == feed {
            *self.count(bus) = Count::default();
        }
        if (config..=feed).contains(&address) {
            self.follow_settings(bus);
        }
    }

    pub(super) fn follow_settings(self, bus: &mut Bus) {
        let (family, now) = (bus.family(), bus.now);
        let config = self.config(family);
        let period = match self {
            Self::Rtc => rtc::slow_period(family),
            Self::Group(_) => {
                let uses_crystal = family == Family::C3 && bus.held.bit(config, 21);
                let clock = if uses_crystal {
                    CRYSTAL
                } else {
                    bus.clocks.apb
                };
                clock * Ticks::from(bus.held.bits(config + 4, 16..32).max(1))
            }
        };
        match bus.held.bit(config, 31) {
            true => self.count(bus).counter.set_period(now, Some(period)),
            false => *self.count(bus) = Count::default(),
        }
    }

    /// Ends a stage that has run out, and says when the next one does.
    pub(super) fn settle(self, bus: &mut Bus) -> Option<Ticks> {
        let (family, now) = (bus.family(), bus.now);
        let stage = self.count(bus).stage;
        let mut length = u64::from(bus.held[self.first_stage(family) + 4 * stage]);
        if (self, family, stage) == (Self::Rtc, Family::C3, 0) {
            // An eFuse multiplies it, by 2 unless burnt.
            length *= 2;
        }
        let end = self.count(bus).counter.reaches(length.max(1))?;
        if now < end {
            return Some(end);
        }
        let width = if self == Self::Rtc { 3 } else { 2 };
        let top = 31 - width * stage;
        let cause = match (self, bus.held.bits(self.config(family), top - width..top)) {
            (_, 0) => {
                let count = self.count(bus);
                count.stage = (stage + 1) % 4;
                count.counter.load(end, 0);
                return self.settle(bus);
            }
            (_, 1 | 2) => {
                bus.fail("a watchdog ran out, and of its actions only a system reset is modelled");
                return None;
            }
            (Self::Group(0), _) => Reset::Group0Watchdog,
            (Self::Group(_), _) => Reset::Group1Watchdog,
            (Self::Rtc, 3) => Reset::RtcWatchdog,
            (Self::Rtc, _) => Reset::RtcWatchdogWhole,
        };
        *self.count(bus) = Count::default();
        bus.halt(Stop::Reset(cause));
        None
    }
}

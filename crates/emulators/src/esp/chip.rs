//! What makes one ESP32 differ from another: a processor, and a table.

use std::ops::Range;

use super::bus::Bus;
use super::ticks::Ticks;

/// A processor. Its `Default` is the state after a reset.
pub(super) trait Chip: Default {
    const MODEL: &'static Model;

    /// Looks at the interrupt sources again, since they or their routing may have changed.
    fn notice(&mut self, bus: &Bus);

    /// Runs one instruction or enters one interrupt, and spends its cycles.
    fn step(&mut self, bus: &mut Bus);

    fn pc(&self) -> u32;

    fn stack_pointer(&self) -> u32;

    /// The general registers. A loop that comes round to the same values is only waiting.
    fn registers(&self) -> &[u32];
}

/// Which layout the shared peripherals have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Family {
    Esp32,
    C3,
}

/// A chip as data.
#[derive(Debug)]
pub(super) struct Model {
    pub(super) family: Family,
    /// The mask ROM's file among `espflash`'s resources.
    pub(super) rom: &'static str,
    pub(super) memory: &'static [Region],
    /// The addresses that the cache fills from flash.
    pub(super) cached: &'static [Range<u32>],
    /// How many lines of 32 bytes the cache holds.
    pub(super) cache_lines: usize,
    /// Every register that a program may touch. Those that no model acts on only keep their value.
    pub(super) registers: &'static [Registers],
    /// Overrides what a register reads.
    pub(super) read: fn(&mut Bus, u32) -> Option<u32>,
    /// Acts on a value that has just been stored in a register.
    pub(super) write: fn(&mut Bus, u32, u32),
    /// The flash address behind a cached one, unless the cache is off or the page is not mapped.
    pub(super) flash_address: fn(&Bus, u32) -> Option<u32>,
    /// The clocks that the registers now select, if they are modelled.
    pub(super) clocks: fn(&Bus) -> Option<Clocks>,
}

/// A run of registers: the first address, how many there are, and the value of each after a reset.
pub(super) type Registers = (u32, u32, u32);

/// RAM or ROM, in whole pages of 4 KB.
#[derive(Debug)]
pub(super) struct Region {
    pub(super) addresses: Range<u32>,
    pub(super) kind: Kind,
}

impl Region {
    pub(super) const fn new(addresses: Range<u32>, kind: Kind) -> Self {
        Self { addresses, kind }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Kind {
    Ram,
    Rom,
    /// Another view of an earlier region, from this address on.
    Alias(u32),
}

/// The periods of the processor's clock and of the peripherals'.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Clocks {
    pub(super) cpu: Ticks,
    pub(super) apb: Ticks,
}

impl Family {
    pub(super) fn pick<T>(self, esp32: T, c3: T) -> T {
        match self {
            Self::Esp32 => esp32,
            Self::C3 => c3,
        }
    }
}

//! The program flash of an ATmega328P.

use anyhow::Result;
use breadcade_boards::{ARDUINO_BOOTLOADER, AvrBoot};
use breadcade_sim::Memory;

/// What the chip runs.
#[derive(Debug)]
pub struct Flash {
    pub(super) memory: Memory,
    /// Where a reset leads, if not to the game.
    pub(super) boot_start: Option<u32>,
}

impl Flash {
    /// The size of the flash.
    pub const LEN: usize = ARDUINO_BOOTLOADER.flash_len as usize;

    /// A chip that holds `image` and nothing else.
    pub fn holding(image: &[u8]) -> Result<Self> {
        let mut memory = Memory::erased(Self::LEN);
        memory.write(0, image)?;
        Ok(Self::new(memory))
    }

    /// A chip whose whole flash is `memory`, with its fuses set to start at address 0.
    pub fn new(memory: Memory) -> Self {
        Self {
            memory,
            boot_start: None,
        }
    }

    /// Burns a bootloader, as a factory does: its code, and the fuses that lead a reset there.
    pub fn burn(&mut self, bootloader: &AvrBoot, code: &[u8]) -> Result<()> {
        self.boot_start = Some(bootloader.start);
        Ok(self.memory.write(bootloader.start as usize, code)?)
    }
}

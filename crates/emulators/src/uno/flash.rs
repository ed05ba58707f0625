//! The program flash of an ATmega328P.

use anyhow::{Context, Result};
use breadcade_boards::ARDUINO_BOOTLOADER;
use breadcade_sim::Memory;

/// The sizes that the BOOTSZ fuses choose among.
const BOOT_SECTIONS: [usize; 4] = [512, 1024, 2048, 4096];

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

    /// Burns a bootloader into the smallest boot section that holds it, and sets the fuses that
    /// lead a reset there.
    ///
    /// Debian's Optiboot is 20 bytes too long for the 512 that it was linked for. All its jumps
    /// are relative, so it runs unchanged in the next size up.
    pub fn burn(&mut self, bootloader: &[u8]) -> Result<()> {
        let mut sections = BOOT_SECTIONS.into_iter();
        let section = sections.find(|&section| bootloader.len() <= section);
        let start = Self::LEN - section.context("no boot section holds that bootloader")?;
        self.boot_start = Some(start as u32);
        Ok(self.memory.write(start, bootloader)?)
    }
}

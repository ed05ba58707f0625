//! An ESP32's whole flash, made as `espflash save-image --merge --skip-padding` makes it.

use anyhow::{Context, Result, anyhow};
use breadcade_boards::EspRom;
use espflash::flasher::{FlashData, FlashSettings};
use espflash::image_format::idf::{IdfBootloaderFormat, check_idf_bootloader};
use espflash::target::Chip;

/// The second-stage bootloader, the partition table and `elf`, with erased flash between them.
pub(super) fn merge(rom: &EspRom, elf: &[u8]) -> Result<Vec<u8>> {
    const REFUSED: &str = "espflash refuses the image";
    let chip: Chip = rom.chip.parse()?;
    check_idf_bootloader(&elf.to_vec()).map_err(|error| anyhow!("{REFUSED}: {error}"))?;
    let crystal = chip.default_xtal_frequency();
    let data = FlashData::new(FlashSettings::default(), 0, None, chip, crystal);
    let image = IdfBootloaderFormat::new(elf, &data, None, None, None, None).context(REFUSED)?;
    let mut flash = Vec::new();
    for segment in image.flash_segments() {
        flash.resize(segment.addr as usize, 0xFF);
        flash.extend(segment.data());
    }
    Ok(flash)
}

#[cfg(test)]
mod tests {
    use breadcade_boards::Bootloader;

    use crate::firmware::{DECODER_ESP32, DECODER_ESP32C3, Image, carried};

    const APPLICATION: usize = 0x1_0000;
    /// Each image, its chip's id in ESP-IDF, and the lowest revision that espflash's bootloader takes.
    const CHIPS: [(Image, u16, u16); 2] = [(DECODER_ESP32, 0, 0), (DECODER_ESP32C3, 5, 3)];

    /// Reads ESP-IDF's `esp_image_header_t`, of the bootloader and of the application.
    fn assert_accepts_every_revision((image, chip_id, floor): (Image, u16, u16), flash: &[u8]) {
        // A revision is 100 times its major number plus its minor one. These chips end at 3.1 and 1.1.
        let highest = if chip_id == 0 { 301 } else { 101 };
        let Bootloader::EspRom(rom) = image.bootloader else {
            panic!("{} is no ESP32", image.name);
        };
        for (start, lowest) in [(rom.second_stage as usize, floor), (APPLICATION, 0)] {
            let header = &flash[start..];
            let half = |at: usize| u16::from_le_bytes([header[at], header[at + 1]]);
            let place = format!("{} at {start:#x}", image.name);
            assert_eq!((header[0], half(12)), (0xE9, chip_id), "{place}");
            assert_eq!(half(15), lowest, "lowest revision: {place}");
            assert!(half(17) >= highest, "highest revision: {place}");
        }
    }

    #[test]
    fn the_carried_images_accept_every_chip_revision() {
        for chip @ (image, ..) in CHIPS {
            let flash = image.flash_contents(&carried::elf(image).unwrap());
            assert_accepts_every_revision(chip, &flash.unwrap());
        }
    }

    #[test]
    #[ignore = "needs the compilers of both ESP32s"]
    fn freshly_built_images_accept_every_chip_revision() {
        for chip @ (image, ..) in CHIPS {
            assert_accepts_every_revision(chip, &image.build_flash().unwrap());
        }
    }
}

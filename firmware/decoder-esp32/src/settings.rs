//! The settings' flash: the start of the `nvs` partition. Every standard partition table has one,
//! and flashing leaves it alone.

use breadcade_decoder::STORE_SIZE;
use embedded_storage::nor_flash::{self, ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
use esp_bootloader_esp_idf::partitions::{self, PARTITION_TABLE_MAX_LEN};
use esp_hal::peripherals::FLASH;
use esp_storage::FlashStorage;

/// The type and subtype of `nvs` in a partition table.
const DATA_NVS: (u8, u8) = (1, 2);

type Result<T = ()> = core::result::Result<T, NorFlashErrorKind>;

pub struct Settings {
    chip: FlashStorage<'static>,
    /// Without a partition every access fails, and the game plays on its defaults.
    start: Option<u32>,
}

impl Settings {
    pub fn find(flash: FLASH<'static>) -> Self {
        let mut chip = FlashStorage::new(flash);
        let mut buffer = [0; PARTITION_TABLE_MAX_LEN];
        let table = partitions::read_partition_table(&mut chip, &mut buffer);
        let nvs = table.iter().flat_map(|table| table.iter()).find(|entry| {
            (entry.raw_type(), entry.raw_subtype()) == DATA_NVS
                && entry.len() as usize >= STORE_SIZE
        });
        let start = nvs.map(|nvs| nvs.offset());
        Self { chip, start }
    }

    fn address(&self, offset: u32) -> Result<u32> {
        Ok(self.start.ok_or(NorFlashErrorKind::OutOfBounds)? + offset)
    }
}

fn failed(_: esp_storage::FlashStorageError) -> NorFlashErrorKind {
    NorFlashErrorKind::Other
}

impl ErrorType for Settings {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Settings {
    const READ_SIZE: usize = FlashStorage::READ_SIZE;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result {
        nor_flash::check_read(self, offset, bytes.len())?;
        self.chip
            .read_nor(self.address(offset)?, bytes)
            .map_err(failed)
    }

    fn capacity(&self) -> usize {
        STORE_SIZE
    }
}

impl NorFlash for Settings {
    const WRITE_SIZE: usize = FlashStorage::WRITE_SIZE;
    const ERASE_SIZE: usize = FlashStorage::ERASE_SIZE;

    fn erase(&mut self, from: u32, to: u32) -> Result {
        nor_flash::check_erase(self, from, to)?;
        self.chip
            .erase(self.address(from)?, self.address(to)?)
            .map_err(failed)
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result {
        nor_flash::check_write(self, offset, bytes.len())?;
        self.chip
            .write_nor(self.address(offset)?, bytes)
            .map_err(failed)
    }
}

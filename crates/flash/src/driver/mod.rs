//! One driver for each kind of bootloader.

mod esp;
mod stk500;
pub(crate) mod stm32;

use breadcade_boards::{Board, Bootloader};

use crate::{Error, Image, Job, Part};

/// The list of drivers. Each is its bootloader's entry in the table of boards.
pub(crate) fn of(board: &Board) -> Result<&'static dyn Driver, Error> {
    match board.bootloader {
        Bootloader::Stk500(driver) => Ok(driver),
        Bootloader::Stm32Rom(driver) => Ok(driver),
        Bootloader::EspRom(driver) => Ok(driver),
        _ => Err(Error::Unsupported("this board's bootloader has no driver")),
    }
}

/// What differs between bootloaders: which images suit them, and how one is written.
pub(crate) trait Driver {
    /// Where an image may lie.
    fn room(&self) -> Room;

    /// What an ELF file puts in the flash.
    fn parts_of_elf(&self, file: &[u8]) -> Result<Vec<Part>, Error>;

    /// What a raw binary puts there.
    fn parts_of_raw(&self, file: &[u8]) -> Vec<Part> {
        vec![Part::new(self.room().start, file)]
    }

    /// Takes the flash as an image would leave it, from its start and within [`Driver::room`].
    /// If the chip could run that, it gives the parts to write, lowest first.
    fn check(&self, flash: Vec<u8>) -> Result<Vec<Part>, Error>;

    /// The conversation that writes, verifies and starts an image.
    fn job(&'static self, image: &Image) -> Result<Job, Error>;

    /// Does the same on a serial port.
    #[cfg(feature = "desk")]
    fn flash(
        &'static self,
        port: breadcade_port::Serial,
        image: &Image,
        tell: &mut dyn FnMut(crate::desk::News),
    ) -> Result<(), Error> {
        crate::desk::run(&mut { port }, self.job(image)?, tell).map(drop)
    }
}

/// The part of a flash that firmware may take.
pub(crate) struct Room {
    pub(crate) start: u32,
    pub(crate) len: u32,
    /// What comes after it.
    pub(crate) neighbour: &'static str,
}

impl Room {
    /// Checks an image that ends `reach` bytes after the start.
    pub(crate) fn takes(&self, reach: u64) -> Result<(), Error> {
        if reach <= u64::from(self.len) {
            return Ok(());
        }
        Err(Error::TooLarge {
            reach,
            room: self.len,
            neighbour: self.neighbour,
        })
    }
}

/// The little-endian word at `offset`.
fn word(bytes: &[u8], offset: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(offset..)?.first_chunk()?))
}

fn cut_short() -> Error {
    Error::Damaged("it is cut short".into())
}

//! Firmware images: read from a file, and checked against a board before it is touched.

pub(crate) mod elf;
mod hex;

use breadcade_boards::{BOARDS, Board};

use crate::driver::{self, Room};
use crate::{Carried, ERASED, Error};

/// Bytes that belong at an address.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Part {
    /// Where the first one goes, as the bootloader counts.
    pub address: u32,
    /// The bytes.
    pub bytes: Vec<u8>,
}

impl Part {
    pub(crate) fn new(address: u32, bytes: impl Into<Vec<u8>>) -> Self {
        let bytes = bytes.into();
        Self { address, bytes }
    }
}

/// Firmware that suits a board, fits in it, and is whole as far as its format can show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    board: &'static Board,
    /// At least one, lowest first.
    parts: Vec<Part>,
    flash_start: u32,
}

impl Image {
    /// The size of the largest file that is worth reading. An ELF file is mostly debug information.
    pub const LARGEST_FILE: usize = 64 << 20;

    /// The image that the program carries for `board`.
    pub fn carried(board: &'static Board) -> Result<Self, Error> {
        let carried = Carried::of(board).ok_or(Error::NotCarried(board.name))?;
        Self::checked(board, driver::of(board)?.parts_of_raw(carried.bytes))
    }

    /// Reads Intel HEX, ELF or a raw binary, whichever `file` holds.
    pub fn read(board: &'static Board, file: &[u8]) -> Result<Self, Error> {
        Self::read_for(board, file).map_err(|error| {
            let suits = |other: &&&'static Board| Self::read_for(other, file).is_ok();
            match BOARDS.iter().find(suits) {
                Some(other) => Error::OtherBoard(format!("it suits {}", other.name)),
                None => error,
            }
        })
    }

    fn read_for(board: &'static Board, file: &[u8]) -> Result<Self, Error> {
        let driver = driver::of(board)?;
        let parts = if file.starts_with(&object::elf::ELFMAG) {
            driver.parts_of_elf(file)?
        } else if hex::is_text(file) {
            hex::read(file)?
        } else {
            driver.parts_of_raw(file)
        };
        Self::checked(board, parts)
    }

    fn checked(board: &'static Board, parts: Vec<Part>) -> Result<Self, Error> {
        let driver = driver::of(board)?;
        let room = driver.room();
        Ok(Self {
            board,
            parts: driver.check(lay_out(&parts, &room)?)?,
            flash_start: room.start,
        })
    }

    /// The board that it is for.
    pub fn board(&self) -> &'static Board {
        self.board
    }

    /// What flashing it writes. No part reaches into the saves or settings.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// How many bytes flashing it writes.
    pub fn size(&self) -> usize {
        self.parts.iter().map(|part| part.bytes.len()).sum()
    }

    /// A raw binary, from the start of the flash. An ESP32's has a blank where the settings lie.
    pub fn to_raw(&self) -> Vec<u8> {
        let mut raw = Vec::new();
        for part in &self.parts {
            raw.resize((part.address - self.flash_start) as usize, ERASED);
            raw.extend(&part.bytes);
        }
        raw
    }

    /// Intel HEX, which has only the parts.
    pub fn to_hex(&self) -> String {
        hex::write(&self.parts)
    }
}

/// The flash from its start to the last byte of `parts`, erased where they say nothing.
fn lay_out(parts: &[Part], room: &Room) -> Result<Vec<u8>, Error> {
    let parts = parts.iter().filter(|part| !part.bytes.is_empty());
    let lowest = parts.clone().map(|part| part.address).min();
    let lowest = lowest.ok_or(Error::Damaged("it is empty".into()))?;
    if !(room.start..room.start + room.len).contains(&lowest) {
        return Err(Error::OtherBoard(format!(
            "it begins at {lowest:#x}, and this board's flash at {:#x}",
            room.start
        )));
    }
    // Tools pad an image to the size of the chip, and that padding need not be written.
    let reach = |part: &Part| {
        let last = part.bytes.iter().rposition(|&byte| byte != ERASED)?;
        Some(u64::from(part.address - room.start) + last as u64 + 1)
    };
    room.takes(parts.clone().filter_map(reach).max().unwrap_or(0))?;

    let mut flash: Vec<Option<u8>> = Vec::new();
    for part in parts {
        let offsets = (part.address - room.start) as usize..room.len as usize;
        for (offset, &byte) in offsets.zip(&part.bytes) {
            flash.resize(flash.len().max(offset + 1), None);
            if flash[offset].replace(byte).is_some_and(|was| was != byte) {
                let address = room.start as usize + offset;
                return Err(Error::Damaged(format!(
                    "it has two values for {address:#x}"
                )));
            }
        }
    }
    Ok(flash.iter().map(|byte| byte.unwrap_or(ERASED)).collect())
}

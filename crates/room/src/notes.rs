//! What the room must still know of a prop after a restart.
//!
//! The file is [`HEADER`] and ten bytes: the game (1 Decoder, 2 Mastermind), the win (1 stands,
//! 2 stands and is announced), and the time of the last reset as little-endian Unix seconds. A
//! byte of 0xFF, or a time of all such bytes, means none.

use std::io;
use std::path::Path;

use breadcade_prop::PropKind;
use breadcade_sim::{Memory, MemoryError};

const HEADER: &[u8] = b"breadcade prop notes 1\n";
const LEN: usize = 10;
const NONE: u8 = Memory::ERASED;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Notes {
    pub(crate) game: Option<PropKind>,
    pub(crate) is_solved: bool,
    pub(crate) is_announced: bool,
    pub(crate) reset_at: Option<u64>,
}

/// The open file. It is locked, so that one room cannot run twice.
pub(crate) struct Notebook(Memory);

impl Notebook {
    pub(crate) fn open(path: &Path) -> Result<Self, MemoryError> {
        Memory::open(path, HEADER, LEN).map(Self)
    }

    pub(crate) fn read(&self) -> Notes {
        let bytes = self.0.bytes();
        let reset_at = bytes[2..].try_into().map_or(u64::MAX, u64::from_le_bytes);
        Notes {
            game: match bytes[0] {
                1 => Some(PropKind::Decoder),
                2 => Some(PropKind::Mastermind),
                _ => None,
            },
            is_solved: matches!(bytes[1], 1 | 2),
            is_announced: bytes[1] == 2,
            reset_at: Some(reset_at).filter(|&at| at != u64::MAX),
        }
    }

    /// One write in place, so a kill leaves the old notes or the new.
    pub(crate) fn write(&mut self, notes: Notes) -> io::Result<()> {
        let mut bytes = [NONE; LEN];
        bytes[0] = match notes.game {
            Some(PropKind::Decoder) => 1,
            Some(PropKind::Mastermind) => 2,
            _ => NONE,
        };
        if notes.is_solved {
            bytes[1] = 1 + u8::from(notes.is_announced);
        }
        bytes[2..].copy_from_slice(&notes.reset_at.unwrap_or(u64::MAX).to_le_bytes());
        if bytes == self.0.bytes() {
            return Ok(());
        }
        self.0.write(0, &bytes).map_err(io::Error::other)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn format_1_is_read_whole_and_written_to_the_byte() {
        let fixture = include_bytes!("../fixtures/notes-v1.bin");
        let notes = Notes {
            game: Some(PropKind::Mastermind),
            is_solved: true,
            is_announced: true,
            reset_at: Some(1_800_000_000),
        };
        let folder = tempfile::tempdir().unwrap();
        let (old, new) = (folder.path().join("old"), folder.path().join("new"));
        std::fs::write(&old, fixture).unwrap();
        assert_eq!(Notebook::open(&old).unwrap().read(), notes);
        Notebook::open(&new).unwrap().write(notes).unwrap();
        assert_eq!(std::fs::read(new).unwrap(), fixture);
    }
}

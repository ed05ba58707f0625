//! Cuts a script into lines as they arrive, however the file was saved.

use std::io::{self, BufRead, Bytes};

/// The longest line, in bytes of UTF-8 and without its ending.
pub(super) const LONGEST_LINE: usize = 4096;

const UTF8_MARK: &[u8] = "\u{FEFF}".as_bytes();

pub(super) enum LineError {
    TooLong,
    Io(io::Error),
}

#[derive(Clone, Copy)]
enum Encoding {
    Unknown,
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

pub(super) struct Lines<R> {
    bytes: Bytes<R>,
    encoding: Encoding,
    /// The last line ended in CR, so an LF now belongs to that ending.
    follows_cr: bool,
}

impl<R: BufRead> Lines<R> {
    pub(super) fn new(input: R) -> Self {
        Self {
            bytes: input.bytes(),
            encoding: Encoding::Unknown,
            follows_cr: false,
        }
    }

    /// The next line. It reads nothing past that line's ending, so a program can play in lockstep.
    pub(super) fn next(&mut self) -> Result<Option<Vec<u8>>, LineError> {
        let mut line = Vec::new();
        loop {
            if !self.read_character(&mut line).map_err(LineError::Io)? {
                return Ok((!line.is_empty()).then_some(line));
            }
            if line == UTF8_MARK {
                line.clear();
            }
            let follows_cr = std::mem::replace(&mut self.follows_cr, line.ends_with(b"\r"));
            match line.pop_if(|byte| matches!(byte, b'\r' | b'\n')) {
                Some(b'\n') if follows_cr => {}
                Some(_) => return Ok(Some(line)),
                None if line.len() > LONGEST_LINE => return Err(LineError::TooLong),
                None => {}
            }
        }
    }

    /// Appends a byte of UTF-8 or a character of UTF-16, as UTF-8. Returns false at the end.
    fn read_character(&mut self, line: &mut Vec<u8>) -> io::Result<bool> {
        let Some(first) = self.bytes.next().transpose()? else {
            return Ok(false);
        };
        match (self.encoding, first) {
            (Encoding::Utf16(unit), _) => {
                let mut units = vec![unit([first, self.byte()?])];
                if (0xD800..0xDC00).contains(&units[0]) {
                    units.push(unit([self.byte()?, self.byte()?]));
                }
                line.extend(String::from_utf16_lossy(&units).bytes());
            }
            (Encoding::Unknown, 0xFE | 0xFF) => match [first, self.byte()?] {
                [0xFF, 0xFE] => self.encoding = Encoding::Utf16(u16::from_le_bytes),
                [0xFE, 0xFF] => self.encoding = Encoding::Utf16(u16::from_be_bytes),
                bytes => line.extend(bytes),
            },
            _ => {
                self.encoding = Encoding::Utf8;
                line.push(first);
            }
        }
        Ok(true)
    }

    /// The rest of a character; zero if the input ends inside it.
    fn byte(&mut self) -> io::Result<u8> {
        self.bytes.next().unwrap_or(Ok(0))
    }
}

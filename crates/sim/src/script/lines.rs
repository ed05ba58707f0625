//! Cuts a script into lines as they arrive, however the file was saved.

use std::io::{self, BufReader, Bytes, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// The longest line, in bytes of UTF-8 and without its ending.
pub(super) const LONGEST_LINE: usize = 4096;

const UTF8_MARK: &[u8] = "\u{FEFF}".as_bytes();

pub(super) enum LineError {
    TooLong,
    Io(io::Error),
}

pub(super) struct Lines<R> {
    bytes: Bytes<BufReader<DecodeReaderBytes<R, Vec<u8>>>>,
    /// The last line ended in CR, so an LF now belongs to that ending.
    follows_cr: bool,
}

impl<R: Read> Lines<R> {
    /// UTF-16 becomes UTF-8. Other bytes stay as they are, since `send` may have to type any.
    pub(super) fn new(input: R) -> Self {
        let text = (DecodeReaderBytesBuilder::new().utf8_passthru(true)).build(input);
        Self {
            bytes: BufReader::new(text).bytes(),
            follows_cr: false,
        }
    }

    /// The next line. It waits for nothing past that line's ending, so a program can play in lockstep.
    pub(super) fn next(&mut self) -> Result<Option<Vec<u8>>, LineError> {
        let mut line = Vec::new();
        for byte in &mut self.bytes {
            let byte = byte.map_err(LineError::Io)?;
            let follows_cr = std::mem::replace(&mut self.follows_cr, byte == b'\r');
            match byte {
                b'\n' if follows_cr => {}
                b'\r' | b'\n' => return Ok(Some(line)),
                _ if line.len() == LONGEST_LINE => return Err(LineError::TooLong),
                _ => line.push(byte),
            }
            // Files that were joined have one at the start of each.
            if line == UTF8_MARK {
                line.clear();
            }
        }
        Ok((!line.is_empty()).then_some(line))
    }
}

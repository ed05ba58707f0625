//! The terminal at the far end of a board's serial line.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

/// Unread lines beyond this wait in a temporary file, so that a script which never looks takes no
/// more memory than one that does.
const IN_MEMORY: usize = 256 << 10;

/// Gathers bytes into lines.
#[derive(Debug, Default)]
pub struct Transcript {
    /// The oldest unread lines, and how many bytes of the file they are.
    spilled: Option<(File, u64)>,
    finished: Vec<u8>,
    unfinished: Vec<u8>,
}

impl Transcript {
    /// Takes a byte that has arrived.
    pub fn push(&mut self, byte: u8) {
        self.unfinished.push(byte);
        if byte == b'\n' {
            self.finished.append(&mut self.unfinished);
            // With no room on the disk, the lines stay in memory.
            if self.finished.len() > IN_MEMORY && self.spill().is_ok() {
                self.finished.clear();
            }
        }
    }

    fn spill(&mut self) -> io::Result<()> {
        let (file, len) = match &mut self.spilled {
            Some(spilled) => spilled,
            none => none.insert((tempfile::tempfile()?, 0)),
        };
        file.seek(SeekFrom::Start(*len))?;
        file.write_all(&self.finished)?;
        *len += self.finished.len() as u64;
        Ok(())
    }

    /// Forgets a line that a power cut has broken off.
    pub fn abandon_line(&mut self) {
        self.unfinished.clear();
    }

    /// The lines finished since the last call.
    pub fn take_lines(&mut self) -> Vec<String> {
        let mut bytes = Vec::new();
        if let Some((mut file, len)) = self.spilled.take()
            && let Err(error) = file
                .rewind()
                .and_then(|()| file.take(len).read_to_end(&mut bytes))
        {
            bytes = format!("(earlier lines were lost: {error})\n").into();
        }
        bytes.append(&mut self.finished);
        String::from_utf8_lossy(&bytes)
            .lines()
            .map(String::from)
            .collect()
    }
}

//! The terminal at the far end of a board's serial line.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom, Write};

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
    tapped: Option<Vec<u8>>,
}

impl Transcript {
    /// Takes a byte that has arrived.
    pub fn push(&mut self, byte: u8) {
        if let Some(tapped) = &mut self.tapped {
            tapped.push(byte);
        }
        self.unfinished.push(byte);
        if byte == b'\n' {
            self.finished.append(&mut self.unfinished);
            // With no room on the disk, the lines stay in memory.
            if self.finished.len() > IN_MEMORY && self.spill().is_ok() {
                self.finished.clear();
            }
        }
    }

    /// The bytes since the last call, those of unfinished lines too. Before the first, none are kept.
    pub fn take_bytes(&mut self) -> Vec<u8> {
        self.tapped.replace(Vec::new()).unwrap_or_default()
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

    /// The lines finished since the last call, one at a time.
    pub fn take_lines(&mut self) -> impl Iterator<Item = String> + use<> {
        let spilled = self.spilled.take().into_iter().flat_map(|(mut file, len)| {
            let len = file.rewind().map_or(0, |()| len);
            lines(BufReader::new(file.take(len)))
        });
        spilled.chain(lines(Cursor::new(std::mem::take(&mut self.finished))))
    }
}

fn lines(bytes: impl BufRead) -> impl Iterator<Item = String> {
    let text = |line: Vec<u8>| {
        String::from_utf8_lossy(&line)
            .trim_end_matches('\r')
            .to_owned()
    };
    bytes.split(b'\n').map_while(Result::ok).map(text)
}

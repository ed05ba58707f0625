//! The terminal at the far end of a board's serial line.

use std::collections::VecDeque;

/// So that a script which never looks takes no more memory than one that does.
const CAPACITY: usize = 4 << 20;

/// Gathers bytes into lines. Past 4 MiB unread the oldest go, and a line says how many.
#[derive(Debug, Default)]
pub struct Transcript {
    finished: VecDeque<u8>,
    unfinished: Vec<u8>,
    dropped_lines: u64,
}

impl Transcript {
    /// Takes a byte that has arrived.
    pub fn push(&mut self, byte: u8) {
        if byte != b'\r' {
            self.unfinished.push(byte);
        }
        if byte == b'\n' {
            while self.finished.len() + self.unfinished.len() > CAPACITY
                && !self.finished.is_empty()
            {
                while self.finished.pop_front().is_some_and(|byte| byte != b'\n') {}
                self.dropped_lines += 1;
            }
            self.finished.extend(self.unfinished.drain(..));
        }
    }

    /// Forgets a line that a power cut has broken off.
    pub fn abandon_line(&mut self) {
        self.unfinished.clear();
    }

    /// The lines finished since the last call.
    pub fn take_lines(&mut self) -> Vec<String> {
        let dropped = std::mem::take(&mut self.dropped_lines);
        let note = (dropped > 0).then(|| format!("({dropped} earlier lines were dropped)"));
        let bytes = Vec::from(std::mem::take(&mut self.finished));
        note.into_iter()
            .chain(String::from_utf8_lossy(&bytes).lines().map(String::from))
            .collect()
    }
}

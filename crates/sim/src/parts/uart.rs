//! A virtual board's UART.

use std::collections::VecDeque;
use std::time::Duration;

use breadcade_kit::console::Received;

use super::Transcript;

/// Ten bits at 115200 baud.
const BYTE_TIME: Duration = Duration::from_nanos(86_806);
const FIFO_SIZE: usize = 128;

/// Output leaves at 115200 baud. Input is there at once, because typing takes no time in a script.
#[derive(Debug, Default)]
pub(crate) struct Uart {
    pub(crate) input: VecDeque<Received>,
    pub(crate) transcript: Transcript,
    /// Each byte, with the time at which it will have left.
    fifo: VecDeque<(Duration, u8)>,
}

impl Uart {
    pub(crate) fn send(&mut self, now: Duration, byte: u8) -> bool {
        let has_room = self.fifo.len() < FIFO_SIZE;
        if has_room {
            let start = self.fifo.back().map_or(now, |&(sent, _)| sent.max(now));
            self.fifo.push_back((start + BYTE_TIME, byte));
        }
        has_room
    }

    pub(crate) fn deliver(&mut self, now: Duration) {
        while let Some((_, byte)) = self.fifo.pop_front_if(|(sent, _)| *sent <= now) {
            self.transcript.push(byte);
        }
    }

    /// When a full FIFO next has room, or else when a line or the last byte is next finished.
    pub(crate) fn next_event(&self) -> Option<Duration> {
        let is_full = self.fifo.len() == FIFO_SIZE;
        self.fifo
            .iter()
            .find(|&&(_, byte)| is_full || byte == b'\n')
            .or(self.fifo.back())
            .map(|&(sent, _)| sent)
    }

    pub(crate) fn reset(&mut self) {
        self.input.clear();
        self.fifo.clear();
        self.transcript.abandon_line();
    }
}

//! Output that waits for the UART.

use super::{Command, Serial};
use crate::text;
use crate::text::{Text, Write};

/// Up to `N` bytes of output that wait for the UART, so that printing never holds up a game.
#[derive(Debug)]
pub struct Outbox<const N: usize> {
    len: usize,
    sent: usize,
    bytes: [u8; N],
}

impl<const N: usize> Outbox<N> {
    /// An empty outbox.
    pub const NEW: Self = Self {
        len: 0,
        sent: 0,
        bytes: [0; N],
    };

    /// Whether everything has gone to the UART.
    pub const fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// How many more bytes fit.
    pub const fn room(&self) -> usize {
        N - self.len
    }

    /// Writes `ok` and the command that was carried out.
    pub fn confirm(&mut self, command: Command<'_>) {
        self.text(text!("ok"));
        self.word(command.verb);
        self.word(command.argument);
    }

    fn word(&mut self, word: &[u8]) {
        if !word.is_empty() {
            self.byte(b' ');
        }
        word.iter().for_each(|&byte| self.byte(byte));
    }

    /// Writes `error:` and its cause.
    pub fn refuse(&mut self, cause: Text) {
        self.text(text!("error: "));
        self.text(cause);
    }

    /// Ends the line as terminals expect.
    pub fn end_line(&mut self) {
        self.text(text!("\r\n"));
    }

    /// Hands the UART as much as it takes.
    pub fn flush(&mut self, serial: &mut impl Serial) {
        while self.sent < self.len {
            match self.bytes.get(self.sent) {
                Some(&byte) if serial.send(byte) => self.sent += 1,
                _ => return,
            }
        }
        self.clear();
    }

    /// Drops whatever has not gone to the UART.
    pub fn clear(&mut self) {
        (self.len, self.sent) = (0, 0);
    }
}

impl<const N: usize> Write for Outbox<N> {
    #[inline(never)] // Smaller on an Uno.
    fn byte(&mut self, byte: u8) {
        if let Some(place) = self.bytes.get_mut(self.len) {
            *place = byte;
            self.len += 1;
        }
    }
}

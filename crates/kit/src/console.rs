//! A serial console: command lines in, reply lines out.

use crate::text;
use crate::text::{Text, Write};

/// The longest line that a console takes, without its ending.
const LONGEST_LINE: u8 = 64;
/// How much of a line is kept. It is more than any command needs, so a line that is cut is wrong.
const KEPT: usize = 17;

/// What a UART has for the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Received {
    /// A byte.
    Byte(u8),
    /// An overrun, a framing error or a break: bytes may be missing here.
    Lost,
}

/// A UART that never waits.
pub trait Serial {
    /// The oldest input not yet taken. New input must start a turn of the loop.
    fn receive(&mut self) -> Option<Received>;

    /// Queues `byte` if there is room. After a refusal, new room must start a turn of the loop.
    fn send(&mut self, byte: u8) -> bool;
}

/// A command line, in lower case and with single spaces between its words.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// The first word.
    pub verb: &'a [u8],
    /// The rest; empty if there is none.
    pub argument: &'a [u8],
}

/// Gathers input into lines, which CR, LF or both end.
#[derive(Debug)]
pub struct LineReader {
    typed: u8,
    kept_len: u8,
    verb_len: u8,
    space_is_due: bool,
    damaged: bool,
    kept: [u8; KEPT],
}

impl LineReader {
    /// A reader at the start of a line.
    pub const NEW: Self = Self {
        typed: 0,
        kept_len: 0,
        verb_len: 0,
        space_is_due: false,
        damaged: false,
        kept: [0; KEPT],
    };

    /// Takes one input. At the end of a line that is not blank, gives it or what is wrong with it.
    pub fn push(&mut self, input: Received) -> Option<Result<Line<'_>, Text>> {
        let Received::Byte(byte) = input else {
            // A plug going in between lines harms nothing; `code 0451` less a digit would.
            self.damaged |= self.typed > 0;
            return None;
        };
        match byte {
            b'\r' | b'\n' => return self.end_line(),
            b' ' | b'\t' => self.space_is_due = self.kept_len > 0,
            b'!'..=b'~' => self.keep(byte.to_ascii_lowercase()),
            _ => self.damaged = true,
        }
        self.typed = self.typed.saturating_add(1);
        None
    }

    fn keep(&mut self, byte: u8) {
        if core::mem::take(&mut self.space_is_due) {
            if self.verb_len == 0 {
                self.verb_len = self.kept_len;
            } else {
                self.keep(b' ');
            }
        }
        if let Some(place) = self.kept.get_mut(usize::from(self.kept_len)) {
            *place = byte;
            self.kept_len += 1;
        }
    }

    fn end_line(&mut self) -> Option<Result<Line<'_>, Text>> {
        use core::mem::take;
        self.space_is_due = false;
        let (typed, damaged) = (take(&mut self.typed), take(&mut self.damaged));
        let (len, verb_len) = (take(&mut self.kept_len), take(&mut self.verb_len));
        if typed > LONGEST_LINE {
            return Some(Err(text!("line too long, over 64 bytes")));
        }
        if damaged {
            return Some(Err(text!("unreadable or lost byte")));
        }
        let verb_len = if verb_len == 0 { len } else { verb_len };
        let (verb, argument) = self
            .kept
            .get(..len.into())?
            .split_at_checked(verb_len.into())?;
        (len > 0).then_some(Ok(Line { verb, argument }))
    }
}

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
    pub fn confirm(&mut self, line: Line<'_>) {
        self.text(text!("ok"));
        self.word(line.verb);
        self.word(line.argument);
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

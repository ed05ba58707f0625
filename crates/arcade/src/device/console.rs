//! A serial monitor.

use std::collections::VecDeque;

use crate::Input;
use crate::choice::printable;
use crate::field::Field;

const SCROLLBACK: usize = 200;
/// Longer than any board accepts, so that the board is the one to say so.
const LONGEST_COMMAND: usize = 80;

/// What was said on a device's serial line, and the command being typed.
#[derive(Debug, Default)]
pub struct Console {
    lines: VecDeque<String>,
    pub(super) field: Field,
}

impl Console {
    /// The newest lines, oldest first, free of control characters. A command begins with `> `.
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator {
        self.lines.iter().map(String::as_str)
    }

    /// The command so far.
    pub fn draft(&self) -> &str {
        &self.field.text
    }

    pub(super) fn print(&mut self, line: &str) {
        if self.lines.len() == SCROLLBACK {
            self.lines.pop_front();
        }
        self.lines.push_back(printable(line));
    }

    pub(super) fn edit(&mut self, input: &Input) {
        self.field.edit(input, LONGEST_COMMAND);
    }
}

//! A line of text being typed.

use crate::{Input, Key};

/// A line of text being typed.
#[derive(Debug, Default)]
pub(crate) struct Field {
    pub(crate) text: String,
    pub(crate) open: bool,
}

impl Field {
    /// Applies `input` if it edits text, keeping to `limit` printable ASCII characters.
    pub(crate) fn edit(&mut self, input: &Input, limit: usize) {
        match input {
            Input::Edit(text) => self.text.clone_from(text),
            Input::Tap(Key::Char(letter)) => self.text.push(*letter),
            Input::Tap(Key::Backspace) => drop(self.text.pop()),
            _ => {}
        }
        self.text.retain(|letter| matches!(letter, ' '..='~'));
        self.text.truncate(limit);
    }
}

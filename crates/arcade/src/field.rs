//! A line of text being typed.

use crate::{Input, Key};

/// A line of text being typed.
#[derive(Debug, Default)]
pub(crate) struct TextField {
    pub(crate) text: String,
    pub(crate) open: bool,
}

impl TextField {
    /// Applies `input` if it edits text, keeping to `limit` characters.
    pub(crate) fn edit(&mut self, input: &Input, limit: usize) {
        match input {
            Input::Edit(text) => self.text.clone_from(text),
            Input::Paste(text) => self.text.push_str(text),
            Input::Tap(Key::Char(letter)) => self.text.push(*letter),
            Input::Tap(Key::Backspace) => drop(self.text.pop()),
            _ => {}
        }
        self.text = visible(&self.text).take(limit).collect();
    }
}

/// What a reader sees of `text`: any white space is a space, and what has no shape is left out.
pub(crate) fn visible(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter_map(|letter| match letter {
        _ if letter.is_whitespace() => Some(' '),
        _ if letter.is_control() => None,
        // A soft hyphen, joiners, marks of direction and a byte order mark: copied text has them.
        '\u{ad}'
        | '\u{200b}'..='\u{200f}'
        | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{2069}'
        | '\u{feff}' => None,
        _ => Some(letter),
    })
}

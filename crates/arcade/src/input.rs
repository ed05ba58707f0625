//! What a player can do.

use std::fmt;

use crate::Action;
use crate::match3::Cell;

/// A key of the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is named as on the keyboard")]
pub enum Key {
    /// A key that types this character, Space included. Case matters only in text.
    Char(char),
    Enter,
    Escape,
    Backspace,
    Up,
    Down,
    Left,
    Right,
}

impl Key {
    pub(crate) const SPACE: Self = Self::Char(' ');

    pub(crate) fn lower_case(self) -> Self {
        match self {
            Self::Char(letter) => Self::Char(letter.to_ascii_lowercase()),
            other => other,
        }
    }
}

/// The word on the key.
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::SPACE => f.pad("Space"),
            Self::Char(letter) => letter.to_ascii_uppercase().fmt(f),
            Self::Escape => f.pad("Esc"),
            named => f.pad(&format!("{named:?}")),
        }
    }
}

/// One thing that a player did. What makes no sense on the present screen is ignored.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// A key went down, and [`Input::Up`] will follow.
    Down(Key),
    /// A key came up.
    Up(Key),
    /// A key was struck in a front end that never learns of its release.
    Tap(Key),
    /// One of [`Arcade::choices`](crate::Arcade::choices) was picked.
    Choose(Action),
    /// A pointer or a finger took hold of a device's button, or let go of it.
    Button {
        /// Its place in [`Bench::buttons`](crate::device::Bench::buttons).
        index: usize,
        /// Whether it is held now.
        down: bool,
    },
    /// A Match-3 cell was clicked.
    Click(Cell),
    /// A Match-3 piece was dragged from the first cell to the second.
    Drag(Cell, Cell),
    /// The text being typed is now this, for a front end that has a text editor of its own.
    Edit(String),
    /// The front end lost the keyboard, so no release will come for what is held.
    ReleaseAll,
    /// The window's close button, or Ctrl-C. A second one leaves without waiting for an answer.
    Quit,
}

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

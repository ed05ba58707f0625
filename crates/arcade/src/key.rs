//! The keys of the keyboard.

use std::fmt;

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

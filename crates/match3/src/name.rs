//! A player's name.

use core::fmt;

/// Up to 15 printable ASCII characters, with no space at the end.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Name([u8; Self::LONGEST]);

impl Name {
    /// The most characters that a name can have.
    pub const LONGEST: usize = 15;
    /// No name at all.
    pub const EMPTY: Self = Self([0; Self::LONGEST]);
    /// The name of a player who has given none.
    pub const UNNAMED: Self = Self(*b"Player1\0\0\0\0\0\0\0\0");

    /// Whether `byte` may be part of a name.
    pub const fn allows(byte: u8) -> bool {
        matches!(byte, b' '..=b'~')
    }

    /// The name that `bytes` begin with: it ends after 15 characters, or before the first byte that
    /// is not allowed. Spaces at its end are dropped.
    ///
    /// ```
    /// # use breadcade_match3::Name;
    /// assert_eq!(Name::from_bytes(b"Ola  \0junk").as_str(), "Ola");
    /// ```
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let mut name = Self::EMPTY;
        let allowed = bytes.iter().take_while(|&&byte| Self::allows(byte));
        for (place, &byte) in name.0.iter_mut().zip(allowed) {
            *place = byte;
        }
        name.without_trailing(b" ")
    }

    /// The name with any of the `unwanted` characters dropped from its end.
    pub(crate) fn without_trailing(mut self, unwanted: &[u8]) -> Self {
        for byte in self.0.iter_mut().rev() {
            if *byte != 0 && unwanted.iter().all(|other| other != byte) {
                break;
            }
            *byte = 0;
        }
        self
    }

    /// Whether it has no characters.
    pub const fn is_empty(&self) -> bool {
        self.0[0] == 0
    }

    /// This name, or [`Name::UNNAMED`] if it is empty.
    pub const fn or_unnamed(self) -> Self {
        if self.is_empty() { Self::UNNAMED } else { self }
    }

    /// The characters, filled up with NUL, as they are sent and stored.
    pub const fn padded(&self) -> &[u8; Self::LONGEST] {
        &self.0
    }

    /// The five pieces in which a name crosses the wire.
    pub const fn chunks(&self) -> &[[u8; 3]] {
        self.0.as_chunks().0
    }

    /// The name as text.
    pub fn as_str(&self) -> &str {
        let text = str::from_utf8(&self.0).unwrap_or_default();
        text.trim_end_matches('\0')
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

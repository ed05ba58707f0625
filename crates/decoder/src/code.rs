//! The code that a round reveals.

use breadcade_kit::random::Rng;
use breadcade_kit::text::Write;

/// Three to ten digits, which may repeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Code {
    digits: [u8; Self::LONGEST as usize],
    len: u8,
}

impl Code {
    pub(crate) const SHORTEST: u8 = 3;
    pub(crate) const LONGEST: u8 = 10;

    pub(crate) fn random(len: u8, rng: &mut Rng) -> Self {
        let mut digits = [0; _];
        digits
            .iter_mut()
            .take(len.into())
            .for_each(|digit| *digit = rng.below(10));
        Self { digits, len }
    }

    /// The code that `text` spells in ASCII digits.
    pub(crate) fn parse(text: &[u8]) -> Option<Self> {
        let len = u8::try_from(text.len()).ok()?;
        if !(Self::SHORTEST..=Self::LONGEST).contains(&len) {
            return None;
        }
        let mut digits = [0; _];
        for (digit, &byte) in digits.iter_mut().zip(text) {
            *digit = char::from(byte).to_digit(10)? as u8;
        }
        Some(Self { digits, len })
    }

    pub(crate) const fn len(self) -> u8 {
        self.len
    }

    /// The code in ASCII.
    pub(crate) fn text(self) -> impl Iterator<Item = u8> {
        self.digits
            .into_iter()
            .take(self.len.into())
            .map(|digit| b'0' + digit)
    }

    /// Writes the first `revealed` digits, and `*` for each of the others.
    pub(crate) fn write(self, revealed: u8, out: &mut impl Write) {
        for (place, digit) in (0..).zip(self.text()) {
            out.byte(if place < revealed { digit } else { b'*' });
        }
    }
}

//! Finds a guess that fits the marks. It never sees the secret.
//!
//! Every mark speaks of one digit, so ten bytes hold all that is known, and a search that fills
//! one place at a time needs no table of candidates.

use crate::rules::{Digits, Mark, PLACES, Try};

const EVERY_PLACE: u8 = (1 << PLACES) - 1;
const IS_IN_SECRET: u8 = 1 << PLACES;

pub(crate) struct Clues {
    /// For each digit, a bit for each place where it cannot stand, and [`IS_IN_SECRET`].
    digits: [u8; 10],
    /// How many of the secret's digits no mark has found.
    unknown: u8,
}

impl Clues {
    pub(crate) const NONE: Self = Self {
        digits: [0; _],
        unknown: PLACES as u8,
    };

    pub(crate) fn learn(&mut self, made: Try<'_>) {
        let mut place = 1;
        for (&digit, mark) in made.guess.iter().zip(made.marks()) {
            if let Some(clue) = self.digits.get_mut(usize::from(digit)) {
                if mark != Mark::Absent && *clue & IS_IN_SECRET == 0 {
                    self.unknown -= 1;
                }
                *clue |= match mark {
                    Mark::Exact => IS_IN_SECRET | (EVERY_PLACE ^ place),
                    Mark::Elsewhere => IS_IN_SECRET | place,
                    Mark::Absent => EVERY_PLACE,
                };
            }
            place <<= 1;
        }
    }

    /// Sets `guess` to the lowest secret that is still possible.
    pub(crate) fn suggest(&mut self, guess: &mut Digits) {
        self.fill(guess, 1, self.unknown);
    }

    /// Fills `rest`, which begins at the place with bit `place`, using at most `unknown` digits that
    /// no mark has found. That limit is what forces every found digit in.
    fn fill(&mut self, rest: &mut [u8], place: u8, unknown: u8) -> bool {
        // A found digit has no place left. Without this test a search could stall the loop for 80 ms.
        if self
            .digits
            .iter()
            .any(|clue| clue | (place - 1) == IS_IN_SECRET | EVERY_PLACE)
        {
            return false;
        }
        let Some((first, rest)) = rest.split_first_mut() else {
            return true;
        };
        for digit in 0..10 {
            let clue = self.digits[usize::from(digit)];
            let Some(unknown) = unknown.checked_sub(u8::from(clue & IS_IN_SECRET == 0)) else {
                continue;
            };
            if clue & place == 0 {
                *first = digit;
                self.digits[usize::from(digit)] = EVERY_PLACE;
                if self.fill(rest, place << 1, unknown) {
                    return true;
                }
                self.digits[usize::from(digit)] = clue;
            }
        }
        false
    }
}

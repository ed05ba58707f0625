//! Secrets, guesses and their marks.

use breadcade_kit::random::Rng;

pub(crate) const PLACES: usize = 4;

/// A secret or a guess: a digit from 0 to 9 in each place.
pub(crate) type Digits = [u8; PLACES];

/// The verdict on one place, as the character that shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Mark {
    Exact = b'=',
    Elsewhere = b'C',
    Absent = b'-',
}

/// A guess at a secret.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Try<'a> {
    pub(crate) guess: &'a Digits,
    secret: &'a Digits,
}

impl<'a> Try<'a> {
    pub(crate) const fn new(guess: &'a Digits, secret: &'a Digits) -> Self {
        Self { guess, secret }
    }

    /// Each place is marked on its own, so a repeated digit can earn several marks.
    #[inline(never)] // Smaller on an Uno.
    pub(crate) fn mark(self, place: u8) -> Mark {
        let place = usize::from(place) % PLACES;
        let digit = self.guess[place];
        if self.secret[place] == digit {
            Mark::Exact
        } else if self.secret.iter().all(|&other| other != digit) {
            Mark::Absent
        } else {
            Mark::Elsewhere
        }
    }

    pub(crate) fn marks(self) -> impl Iterator<Item = Mark> {
        (0..PLACES as u8).map(move |place| self.mark(place))
    }
}

/// Four different digits. Drawing again on a repeat leaves all 5,040 secrets equally likely.
pub(crate) fn deal(rng: &mut Rng) -> Digits {
    let mut secret = [u8::MAX; PLACES];
    let mut dealt = 0;
    while dealt < PLACES {
        let digit = rng.below(10);
        if secret.iter().all(|&taken| taken != digit) {
            secret[dealt] = digit;
            dealt += 1;
        }
    }
    secret
}

/// The secret that `text` spells in ASCII, if that is four different digits.
pub(crate) fn parse_secret(text: &[u8]) -> Option<Digits> {
    let mut secret = Digits::try_from(text).ok()?;
    for digit in &mut secret {
        if !digit.is_ascii_digit() || text.iter().filter(|&byte| byte == digit).count() > 1 {
            return None;
        }
        *digit -= b'0';
    }
    Some(secret)
}

#[cfg(test)]
mod tests {
    extern crate std;

    use super::*;

    #[test]
    fn each_place_is_marked_on_its_own() {
        let marks = Try::new(&[0, 0, 0, 3], &[1, 0, 2, 3]).marks();
        assert!(marks.map(|mark| mark as u8).eq(*b"C=C="));
    }

    #[test]
    fn all_5040_secrets_are_dealt_and_none_is_favoured() {
        const EACH: u32 = 200;
        let mut counts = std::collections::HashMap::new();
        for seed in 0..5040 * EACH {
            *counts.entry(deal(&mut Rng::new(seed))).or_insert(0_u32) += 1;
        }
        assert_eq!(counts.len(), 5040);
        assert!(
            counts
                .keys()
                .all(|s| (0..PLACES).all(|i| s[i] < 10 && !s[..i].contains(&s[i])))
        );
        // With 5,039 degrees of freedom, chi-squared has a mean of 5,039 and a deviation of 100.
        let chi_squared = counts
            .values()
            .map(|n| n.abs_diff(EACH).pow(2))
            .sum::<u32>()
            / EACH;
        assert!((4_640..5_440).contains(&chi_squared), "{chi_squared}");
    }
}

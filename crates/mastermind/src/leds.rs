//! The LEDs as a function of the round.

use crate::round::Round;
use crate::rules::{Mark, PLACES};

/// A quarter of full brightness.
const LIT: u8 = 64;

/// Green, red and blue for each LED, the order in which a WS2812 takes them.
pub(crate) fn colours(round: &Round, has_amber: bool) -> [[u8; 3]; PLACES] {
    let mut colours = [[0; 3]; PLACES];
    if round.is_won() {
        colours.iter_mut().for_each(|[green, ..]| *green = LIT);
    } else if let Some(newest) = round.nth_try(round.tries) {
        for ([green, red, _], &mark) in colours.iter_mut().zip(&newest.marks) {
            (*green, *red) = match mark {
                Mark::Exact => (LIT, 0),
                Mark::Elsewhere if has_amber => (LIT / 2, LIT),
                _ => (0, LIT),
            };
        }
    }
    colours
}

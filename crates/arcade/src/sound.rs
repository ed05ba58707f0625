//! What can be heard. The front end makes the sound itself.

/// Something that has just happened, and should be heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sound {
    /// Two gems change places.
    Swap,
    /// A swap slides back.
    Refusal,
    /// This wave of a move clears, counted from 1. Each should sound a step higher.
    Wave(u8),
    /// Bombs or stars go off, along with their wave.
    Blast,
    /// So many seconds of Blitz are left, from 10 down to 1.
    LastSecond(u8),
    /// Decoder's countdown shows this digit, from 3 down to 0.
    Countdown(u8),
    /// Decoder's cursor was in the gap.
    Hit,
    /// It was not.
    Miss,
    /// Mastermind has marked a try.
    Marks {
        /// How many digits are in their place.
        placed: u8,
        /// How many belong elsewhere.
        misplaced: u8,
    },
    /// A game is won, or has earned a place on a leaderboard.
    Win,
    /// A game has ended otherwise.
    Loss,
}

//! Small types for the numbers of a game.

/// Which kind of game is played. Each has its own leaderboard. The discriminant is its byte on
/// the wire.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Mode {
    /// Mode 0: play until no move is left.
    #[default]
    Endless,
    /// Mode 1: the same, but for 30 moves at most.
    ThirtyMoves,
}

impl Mode {
    /// Both modes, in the order of their numbers.
    pub const ALL: [Self; 2] = [Self::Endless, Self::ThirtyMoves];

    /// The mode with this number.
    pub fn from_byte(byte: u8) -> Option<Self> {
        Self::ALL.get(usize::from(byte)).copied()
    }

    /// How many moves a new game has, if there is a limit.
    pub const fn moves(self) -> Option<u8> {
        match self {
            Self::Endless => None,
            Self::ThirtyMoves => Some(30),
        }
    }
}

/// One of the three places for a saved game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Slot {
    First,
    Second,
    Third,
}

impl Slot {
    /// The three slots, in the order of their numbers on the wire.
    pub const ALL: [Self; 3] = [Self::First, Self::Second, Self::Third];

    /// The slot with this number, 0 to 2.
    pub fn from_byte(byte: u8) -> Option<Self> {
        Self::ALL.get(usize::from(byte)).copied()
    }
}

/// Points, up to what the three bytes of a leaderboard packet hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(u32);

impl Score {
    /// No points.
    pub const ZERO: Self = Self(0);
    /// The score stops here, at 16,777,215.
    pub const HIGHEST: Self = Self(0xFF_FFFF);

    /// A score of `points`, or [`Score::HIGHEST`] if that is less.
    pub fn capped(points: u32) -> Self {
        Self(points).min(Self::HIGHEST)
    }

    /// The number of points.
    pub const fn points(self) -> u32 {
        self.0
    }

    /// The score in three bytes, most significant first.
    pub const fn to_bytes(self) -> [u8; 3] {
        let [_, bytes @ ..] = self.0.to_be_bytes();
        bytes
    }

    /// The reverse of [`Score::to_bytes`].
    pub const fn from_bytes([high, middle, low]: [u8; 3]) -> Self {
        Self(u32::from_be_bytes([0, high, middle, low]))
    }
}

//! The four levels.

use breadcade_kit::text;
use breadcade_kit::text::Text;
use breadcade_kit::time::Span;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Level {
    #[default]
    Easy,
    Medium,
    Hard,
    Extra,
}

impl Level {
    /// In the order that SETUP steps through them. A level is stored as its place here.
    pub(crate) const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Extra];

    pub(crate) fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }

    pub(crate) const fn digits(self) -> u8 {
        match self {
            Self::Easy => 4,
            Self::Medium => 6,
            Self::Hard => 8,
            Self::Extra => 10,
        }
    }

    /// How long the cursor stays in a column.
    pub(crate) const fn step(self) -> Span {
        Span::millis(match self {
            Self::Easy => 250,
            Self::Medium => 150,
            Self::Hard => 100,
            Self::Extra => 80,
        })
    }

    pub(crate) fn gap_width(self, hits: u8) -> u8 {
        let (at_start, hits_to_shrink) = match self {
            Self::Easy => (6_u8, 1),
            Self::Medium => (6, 2),
            Self::Hard => (5, 2),
            Self::Extra => (4, 2),
        };
        at_start.saturating_sub(hits / hits_to_shrink).max(1)
    }

    /// As the console spells it. The display has it in capitals.
    pub(crate) fn name(self) -> Text {
        match self {
            Self::Easy => text!("easy"),
            Self::Medium => text!("medium"),
            Self::Hard => text!("hard"),
            Self::Extra => text!("extra"),
        }
    }
}

//! What a front end may know of a running game, to offer only what works.

use breadcade_kit::prop::{Stage, Standing};

/// A running game at one moment. What a game lacks is zero or false.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    /// Where the game stands.
    pub stage: Stage,
    /// `lock on`
    pub locked: bool,
    /// Two held buttons reset a locked win.
    pub staff: bool,
    /// A locked loss must stand a while longer, and the buttons do nothing.
    pub waiting: bool,
    /// The tries that Mastermind's game has used.
    pub tries: u8,
    /// Mastermind's layout is 20×4.
    pub large_lcd: bool,
    /// Mastermind speaks Slovak.
    pub slovak: bool,
    /// Mastermind shows amber for a digit that belongs elsewhere.
    pub amber: bool,
    /// Mastermind shows its secret.
    pub debug: bool,
}

impl From<Standing> for Status {
    fn from(standing: Standing) -> Self {
        Self {
            stage: standing.stage,
            locked: standing.is_locked,
            staff: standing.has_staff_reset,
            waiting: standing.wait > 0,
            ..Self::default()
        }
    }
}

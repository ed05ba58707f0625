//! What every game that serves as an escape-room prop has in common.

/// Where a game stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// The level is being chosen.
    Setup,
    /// A press starts a round.
    Ready,
    /// A round is about to begin.
    Countdown,
    /// A round is on.
    #[default]
    Playing,
    /// The round was won.
    Won,
    /// The round was lost.
    Lost,
}

/// What decides which buttons of a prop work now.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// Where the game stands.
    pub stage: Stage,
    /// `lock on`
    pub is_locked: bool,
    /// Two held buttons reset a locked win.
    pub has_staff_reset: bool,
    /// The seconds for which a locked loss must still stand.
    pub wait: u8,
}

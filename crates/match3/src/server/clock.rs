//! The clock of a Blitz game.

use breadcade_kit::time::{Instant, Span, Tick};

/// Counts down while the board listens.
#[derive(Debug)]
pub(super) struct Clock {
    left_micros: u32,
    /// When it last ran, unless it has stood since.
    ran_at: Option<Instant>,
    is_paused: bool,
}

impl Clock {
    /// A clock that stands until it is first run.
    pub(super) fn new(seconds: u8) -> Self {
        Self {
            left_micros: u32::from(seconds) * 1_000_000,
            ran_at: None,
            is_paused: false,
        }
    }

    /// Counts the time since the last run, and says whether time is up. If not, `tick` wakes for it.
    pub(super) fn run(&mut self, tick: &mut Tick) -> bool {
        if self.is_paused {
            return false;
        }
        let now = tick.now();
        let passed = now.since(self.ran_at.replace(now).unwrap_or(now));
        self.left_micros = self.left_micros.saturating_sub(passed.as_micros());
        tick.wake_in(Span::micros(self.left_micros));
        self.left_micros == 0
    }

    /// The time from the last run to the next is not counted.
    pub(super) fn stand(&mut self) {
        self.ran_at = None;
    }

    pub(super) fn set_paused(&mut self, on: bool) {
        self.is_paused = on;
        if on {
            self.stand();
        }
    }

    pub(super) fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Rounded up, so that 0 means that time is up.
    pub(super) fn millis_left(&self) -> u16 {
        self.left_micros.div_ceil(1000) as u16
    }

    /// Rounded up too.
    pub(super) fn seconds_left(&self) -> u8 {
        self.left_micros.div_ceil(1_000_000) as u8
    }
}

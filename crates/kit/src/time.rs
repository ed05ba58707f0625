//! Time on a microsecond counter that wraps.

use core::ops::Add;

/// A length of time, up to 35 minutes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span(u32);

impl Span {
    /// No time at all.
    pub const ZERO: Self = Self(0);

    /// So many microseconds.
    pub const fn micros(micros: u32) -> Self {
        Self(micros)
    }

    /// So many milliseconds.
    pub const fn millis(millis: u32) -> Self {
        Self(millis * 1000)
    }

    /// The length in microseconds.
    pub const fn as_micros(self) -> u32 {
        self.0
    }
}

/// A reading of a microsecond counter that wraps every 71 minutes.
///
/// Instants have no order, only a distance, so code cannot go wrong at the wrap by comparing two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Instant(u32);

impl Instant {
    /// The instant at which the counter reads `micros`.
    pub const fn from_micros(micros: u32) -> Self {
        Self(micros)
    }

    /// The time from `earlier` to this instant.
    pub const fn since(self, earlier: Self) -> Span {
        Span(self.0.wrapping_sub(earlier.0))
    }
}

impl Add<Span> for Instant {
    type Output = Self;

    fn add(self, span: Span) -> Self {
        Self(self.0.wrapping_add(span.0))
    }
}

/// One turn of a game loop: the time now, and how long the loop may sleep afterwards.
///
/// Every wait goes through [`Tick::reached`], so a loop cannot wait for a deadline and forget to
/// wake for it.
#[derive(Debug)]
pub struct Tick {
    now: Instant,
    sleep: Span,
}

impl Tick {
    /// A loop never asks to sleep longer than this, so no deadline can fall a whole wrap behind.
    pub const LONGEST_SLEEP: Span = Span::millis(60_000);

    /// Begins a turn.
    pub const fn at(now: Instant) -> Self {
        Self {
            now,
            sleep: Self::LONGEST_SLEEP,
        }
    }

    /// When this turn began.
    pub const fn now(&self) -> Instant {
        self.now
    }

    /// Whether `deadline` has come. If not, the loop wakes for it.
    #[inline(never)] // Smaller on an Uno.
    pub fn reached(&mut self, deadline: Instant) -> bool {
        let left = deadline.since(self.now);
        let ahead = left.0 as i32 > 0;
        if ahead {
            self.wake_in(left);
        }
        !ahead
    }

    /// Asks for another turn no later than `span` after this one began.
    pub fn wake_in(&mut self, span: Span) {
        self.sleep = self.sleep.min(span);
    }

    /// Asks for another turn at once: there is more to do.
    pub fn again(&mut self) {
        self.sleep = Span::ZERO;
    }

    /// How long the loop may sleep, unless an input changes first.
    pub const fn sleep(&self) -> Span {
        self.sleep
    }
}

/// A deadline that may be set. It clears itself when it passes, so it cannot go stale over a wrap.
#[derive(Clone, Copy, Debug, Default)]
pub struct Alarm(Option<Instant>);

impl Alarm {
    /// An alarm that is not set.
    pub const OFF: Self = Self(None);

    /// Sets the alarm for `deadline`, in place of any earlier setting.
    #[inline(never)] // Smaller on an Uno.
    pub fn set(&mut self, deadline: Instant, tick: &mut Tick) {
        self.0 = Some(deadline);
        tick.again();
    }

    /// Sets the alarm for `span` after this turn began.
    #[inline(never)] // Smaller on an Uno.
    pub fn set_after(&mut self, span: Span, tick: &mut Tick) {
        self.set(tick.now() + span, tick);
    }

    /// Clears the alarm, and tells whether it was set.
    pub fn cancel(&mut self) -> bool {
        self.0.take().is_some()
    }

    /// The deadline, once, in the first turn that reaches it.
    pub fn rings(&mut self, tick: &mut Tick) -> Option<Instant> {
        self.0.take_if(|deadline| tick.reached(*deadline))
    }

    /// Whether the alarm is set and its deadline is still ahead.
    pub fn is_pending(&mut self, tick: &mut Tick) -> bool {
        self.rings(tick);
        self.0.is_some()
    }
}

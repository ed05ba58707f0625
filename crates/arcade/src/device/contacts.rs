//! Turns presses, which may arrive all in one instant, into contacts that a board will count.

use std::collections::VecDeque;
use std::time::Duration;

/// A button is deaf for 50 ms after each change that it counts, and takes up to 5 ms to count one.
const REST: Duration = Duration::from_millis(60);
/// Presses that would wait longer than this come from a stuck key, and are dropped.
const BACKLOG: Duration = Duration::from_secs(6);

/// A contact closing or opening.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Edge {
    pub(super) at: Duration,
    pub(super) button: usize,
    pub(super) closed: bool,
}

/// The edges still to come, in the order in which they were asked for.
pub(super) struct Contacts {
    queue: VecDeque<Edge>,
    /// Each button's last edge, whether it has happened yet or not.
    newest: Vec<Option<Edge>>,
    /// Whether no press has been asked for since the last [`Contacts::hold`].
    ends_with_hold: bool,
}

impl Contacts {
    pub(super) fn new(buttons: usize) -> Self {
        Self {
            queue: VecDeque::new(),
            newest: vec![None; buttons],
            ends_with_hold: false,
        }
    }

    /// Whether `button` is closed once the queue has run out.
    pub(super) fn will_be_closed(&self, button: usize) -> bool {
        self.newest[button].is_some_and(|edge| edge.closed)
    }

    /// Moves a contact at `at`, or as soon after as the board can follow. Returns when that is.
    pub(super) fn set(&mut self, at: Duration, button: usize, closed: bool) -> Duration {
        let rested = self.newest[button].map_or(at, |edge| edge.at + REST);
        let due = at
            .max(rested)
            .max(self.queue.back().map_or(at, |edge| edge.at));
        if closed != self.will_be_closed(button) && (!closed || due <= at + BACKLOG) {
            let edge = Edge {
                at: due,
                button,
                closed,
            };
            self.newest[button] = Some(edge);
            self.queue.push_back(edge);
            self.ends_with_hold &= !closed;
        }
        due
    }

    /// Presses `buttons` in turn, holds them all for `time`, and lets go in the reverse order.
    /// Returns when the last is let go.
    pub(super) fn hold(&mut self, at: Duration, buttons: &[usize], time: Duration) -> Duration {
        let mut next = at;
        let mut closed_at = at;
        for &button in buttons {
            closed_at = self.set(next, button, true);
            next = closed_at + REST;
        }
        next = closed_at + time;
        for &button in buttons.iter().rev() {
            next = self.set(next, button, false) + REST;
        }
        self.ends_with_hold = true;
        next - REST
    }

    pub(super) fn ends_with_hold(&self) -> bool {
        self.ends_with_hold
    }

    /// Whether a press asked for at `at` would be soon enough to count.
    pub(super) fn has_room(&self, at: Duration) -> bool {
        self.queue
            .back()
            .is_none_or(|edge| edge.at + REST <= at + BACKLOG)
    }

    /// Opens every contact at `at`, and forgets the presses that have not happened yet.
    pub(super) fn abandon(&mut self, at: Duration) {
        let open = |button| Edge {
            at,
            button,
            closed: false,
        };
        self.queue = (0..self.newest.len()).map(open).collect();
        self.newest.fill(None);
    }

    pub(super) fn next_at(&self) -> Option<Duration> {
        self.queue.front().map(|edge| edge.at)
    }

    pub(super) fn take_due(&mut self, now: Duration) -> Option<Edge> {
        self.queue.pop_front_if(|edge| edge.at <= now)
    }
}

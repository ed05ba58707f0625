//! Turns the two contacts into short, long and combined presses.

use breadcade_kit::button::{Button, Edge};
use breadcade_kit::time::{Alarm, Instant, Span, Tick};

use crate::board::{Board, Key};
use crate::prop::Press;

/// A press of exactly 500 ms is still short.
const LONG_PRESS: Span = Span::micros(500_001);
const STAFF_RESET: Span = Span::millis(5_000);

#[derive(Debug)]
pub(crate) struct Controls {
    game: Control,
    setup: Control,
    /// Set while SETUP's press could still be short.
    long_press: Alarm,
    staff_reset: Alarm,
}

#[derive(Debug)]
struct Control {
    button: Button,
    /// Down, and pressed in the present state.
    is_live: bool,
}

impl Control {
    fn new(closed: bool) -> Self {
        Self {
            button: Button::new(closed),
            is_live: false,
        }
    }

    fn update(&mut self, closed: bool, tick: &mut Tick) -> Option<(Edge, Instant)> {
        let edge = self.button.update(closed, tick)?;
        self.is_live = edge == Edge::Press;
        Some((edge, self.button.since()))
    }
}

impl Controls {
    pub(crate) fn new(board: &mut impl Board) -> Self {
        Self {
            game: Control::new(board.is_closed(Key::Game)),
            setup: Control::new(board.is_closed(Key::Setup)),
            long_press: Alarm::OFF,
            staff_reset: Alarm::OFF,
        }
    }

    /// The next press and its date. Call it until there is none.
    pub(crate) fn next(
        &mut self,
        board: &mut impl Board,
        tick: &mut Tick,
    ) -> Option<(Press, Instant)> {
        if let Some((edge, at)) = self.game.update(board.is_closed(Key::Game), tick) {
            self.time_both(at, tick);
            if edge == Edge::Press {
                return Some((Press::Game, at));
            }
        }
        if let Some((edge, at)) = self.setup.update(board.is_closed(Key::Setup), tick) {
            self.time_both(at, tick);
            match edge {
                Edge::Press => self.long_press.set(at + LONG_PRESS, tick),
                Edge::Release if !self.long_press.cancel() => {}
                Edge::Release if self.game.is_live => return Some((Press::SetupShortWithGame, at)),
                Edge::Release => return Some((Press::SetupShort, at)),
            }
        }
        if !self.setup.button.is_held() {
            return None;
        }
        if let Some(at) = self.long_press.rings(tick) {
            return Some((Press::SetupLong, at));
        }
        if !self.game.button.is_held() {
            return None;
        }
        self.staff_reset.rings(tick).map(|at| (Press::Both, at))
    }

    /// Whether GAME may be about to count.
    pub(crate) fn expects_shot(&self) -> bool {
        self.game.button.is_changing()
    }

    /// Makes buttons that are down do nothing until they are released.
    pub(crate) fn disarm(&mut self) {
        (self.game.is_live, self.setup.is_live) = (false, false);
        self.long_press.cancel();
        self.staff_reset.cancel();
    }

    fn time_both(&mut self, latest_edge: Instant, tick: &mut Tick) {
        self.staff_reset.cancel();
        if self.game.is_live && self.setup.is_live {
            self.staff_reset.set(latest_edge + STAFF_RESET, tick);
        }
    }
}

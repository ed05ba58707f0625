//! Reflex: press when the display says so, and see how long you took.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "desk")]
mod desk;

use breadcade_kit::button::{Button, Edge};
use breadcade_kit::lcd::{Lcd, Parallel, Pen};
use breadcade_kit::random::Rng;
use breadcade_kit::text;
use breadcade_kit::text::Write;
use breadcade_kit::time::{Alarm, Instant, Span, Tick};

/// A board with a 16×2 display and one button.
pub trait Board: Parallel {
    /// The time.
    fn now(&mut self) -> Instant;
    /// Whether the button's contact is closed. A change must start a turn of the loop.
    fn is_closed(&mut self) -> bool;
}

#[derive(Clone, Copy)]
enum State {
    Welcome,
    Waiting,
    Go { since: Instant },
    Took { millis: u16 },
    FalseStart,
}

impl State {
    fn pressed(self, at: Instant) -> Self {
        match self {
            Self::Waiting => Self::FalseStart,
            Self::Go { since } => match u16::try_from(at.since(since).as_micros() / 1000) {
                Ok(millis) => Self::Took { millis },
                // First contact came just before the signal, or a minute after it.
                Err(_) => Self::FalseStart,
            },
            _ => Self::Waiting,
        }
    }

    fn draw(self, pen: &mut Pen<'_, 16, 2>) {
        match self {
            Self::Welcome => pen.text(text!("Press to start")),
            Self::Waiting => pen.text(text!("Wait...")),
            Self::Go { .. } => pen.text(text!("NOW!")),
            Self::FalseStart => pen.text(text!("False start")),
            Self::Took { millis } => {
                pen.number(millis);
                pen.text(text!(" ms"));
            }
        }
    }
}

/// The whole game.
pub struct Reflex {
    state: State,
    rng: Rng,
    signal: Alarm,
    button: Button,
    lcd: Lcd<16, 2>,
}

impl Reflex {
    /// Powers on.
    pub fn new(seed: u32, board: &mut impl Board) -> Self {
        Self {
            state: State::Welcome,
            rng: Rng::new(seed),
            signal: Alarm::OFF,
            button: Button::new(board.is_closed()),
            lcd: Lcd::NEW,
        }
    }

    /// Takes one turn, and returns how long the board may sleep if no input comes.
    pub fn poll(&mut self, board: &mut impl Board) -> Span {
        let tick = &mut Tick::at(board.now());
        if self.button.update(board.is_closed(), tick) == Some(Edge::Press) {
            self.state = self.state.pressed(self.button.since());
            let delay = Span::millis(1_000 + 10 * u32::from(self.rng.below(200)));
            self.signal.set(tick.now() + delay, tick);
        }
        if let (Some(since), State::Waiting) = (self.signal.rings(tick), self.state) {
            self.state = State::Go { since };
        }
        self.lcd.screen.draw(|pen| self.state.draw(pen));
        if let Some(transfer) = self.lcd.next(&[], tick) {
            transfer.send(board);
        }
        tick.sleep()
    }
}

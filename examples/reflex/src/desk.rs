//! Reflex on a virtual board.

use breadcade_kit::time::{Instant, Span};
use breadcade_sim::{Breadboard, Memory, Options, Program};

use crate::{Board, Reflex};

impl Board for Breadboard {
    fn now(&mut self) -> Instant {
        Breadboard::now(self)
    }

    fn is_closed(&mut self) -> bool {
        Breadboard::is_closed(self, 0)
    }
}

impl Program for Reflex {
    const NAME: &'static str = "reflex";
    const BUTTONS: &'static [&'static str] = &["go"];
    type Chip = Memory;

    fn power_on(board: &mut Breadboard, _: Option<&Options>) -> Self {
        Reflex::new(board.entropy(), board)
    }

    fn poll(&mut self, board: &mut Breadboard) -> Span {
        Reflex::poll(self, board)
    }
}
